"""What a variant of Cuajo may change. Its hands and combinations are fixed, since the distance rests on them."""

from ...kit.variants import OF_DEALING, OF_PLAY, Changeable, Handmade, NamedRule, Number

CHANGEABLE: Changeable = {
    "MOST_DISCARDS": Number("the discards after which a deal is drawn", 60, 400),
    "deal": NamedRule("dealing, and who starts", ("Cards",), OF_DEALING),
    "legal": NamedRule("what may be drawn, taken, laid or discarded", ("A turn",), OF_PLAY),
    "claimed": NamedRule("claiming another's draw; true if somebody wins by it", ("Purro",), OF_PLAY),
    "pay_winner": NamedRule("all that the winner is paid", ("Payment", "The bonus"), Handmade.PAYOUTS),
    "kings_payment": NamedRule("what each opponent pays for the winner's kings", ("Payment",)),
    "bonus_for": NamedRule("which bonus some cards earn", ("The bonus",), Handmade.PAYOUTS),
    "bonus_stake": NamedRule("what each opponent pays for a bonus", ("The bonus",)),
    "collect": NamedRule("who pays", ("Who pays",), Handmade.PAYOUTS),
    "end_drawn": NamedRule("a deal that nobody wins; it ends the deal", ("A draw",)),
    "is_match_over": NamedRule("the end of the match", ("The match",)),
}
