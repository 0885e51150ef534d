"""What a variant of Cangkul may change."""

from ...kit.variants import OF_DEALING, OF_PLAY, Changeable, Handmade, NamedRule, Number

CHANGEABLE: Changeable = {
    "HAND": Number("the cards dealt to each player", 5, 10),
    "MOST_TRICKS": Number("the tricks after which a deal is drawn", 10, 1000),
    "deal": NamedRule("dealing, and the first lead", ("Cards", "Leading"), OF_DEALING),
    "legal": NamedRule("what may be played", ("Following",), OF_PLAY),
    "beats": NamedRule("whether a card would head the trick", ("Tricks",), Handmade.REASONS | Handmade.FEATURES),
    "dig": NamedRule("drawing for the suit led; true if a card is played", ("Digging",), OF_PLAY),
    "pick_up": NamedRule("what those who passed pick up", ("Passing",), OF_PLAY),
    "goes_out": NamedRule("a player has no cards left; true if that ends the deal", ("The end",), OF_PLAY),
    "finish": NamedRule("scoring; it ends the match", ("The end",)),
}
