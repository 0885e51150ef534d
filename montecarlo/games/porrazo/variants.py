"""What a variant of Porrazo may change."""

from ...kit.variants import OF_DEALING, OF_PLAY, Changeable, Handmade, NamedRule, Number

CHANGEABLE: Changeable = {
    "HAND": Number("the cards in a batch, for each player; any left over go on the table", 2, 6),
    "COUNTER_FACTOR": Number("a counter porrazo scores so many times the value", 0, 100),
    "HALF_THE_PACK": Number("with `count=over26`, the cards beyond so many score", 0, 26),
    "hand_out_batch": NamedRule("dealing a batch", ("Cards",), OF_DEALING),
    "legal": NamedRule("what may be played", ("Capturing", "In place"), OF_PLAY),
    "run_on": NamedRule("the cards that a rank takes", ("Capturing",), Handmade.REASONS | Handmade.FEATURES),
    "value": NamedRule("a rank's value", ("Values",)),
    "group_points": NamedRule("what cards of one rank score, announced or in the tendido", ("Ronda", "Tendido")),
    "blow_points": NamedRule("what a porrazo or a counter scores", ("Porrazo",)),
    "limpia_points": NamedRule("what a limpia scores", ("Limpia",), OF_PLAY),
    "in_place_points": NamedRule("what a card in place scores", ("In place",), Handmade.INFERENCE),
    "san_benito": NamedRule("what the fourth card brings, beside the cards", ("San Benito",), Handmade.REASONS),
    "count_cards": NamedRule("the count; it ends the deal", ("The count",)),
}
