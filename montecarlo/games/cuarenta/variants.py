"""What a variant of Cuarenta may change."""

from ...kit.variants import OF_DEALING, OF_PLAY, Changeable, Handmade, NamedRule, Number

_OF_CAPTURES = Handmade.REASONS | Handmade.FEATURES

CHANGEABLE: Changeable = {
    "HAND": Number("the cards in a batch, for each player; any left over are not used", 3, 10),
    "target": Number("the points that win the match", 10, 200),
    "CAIDA_POINTS": Number("for a caída", 0, 100),
    "LIMPIA_POINTS": Number("for a limpia alone", 0, 100),
    "RONDA_CAIDA_POINTS": Number("for a caída on a card of a ronda", 0, 100),
    "RONDA_LIMIT": Number("from this score a ronda, or a ronda caída, scores nothing", 0, 200),
    "LIMPIA_LIMIT": Number("from this score a limpia scores nothing", 0, 200),
    "HALF_THE_PACK": Number("the cards that score `POINTS_FOR_HALF` in the count", 1, 40),
    "POINTS_FOR_HALF": Number("for that many cards", 0, 100),
    "POINTS_FOR_MOST": Number("for the most cards, if they are fewer", 0, 100),
    "hand_out_batch": NamedRule("dealing a batch", ("Cards",), OF_DEALING),
    "allowed": NamedRule("the moves that some ranks have on a table", ("Capturing",), OF_PLAY),
    "run_taken": NamedRule("the cards that a capture takes as a run", ("Runs",), _OF_CAPTURES),
    "caida_points": NamedRule("what a caída scores", ("Caída",)),
    "limpia_points": NamedRule("what a limpia adds", ("Limpia",)),
    "four_of_a_kind": NamedRule("what being dealt it brings", ("Four of a kind",)),
    "count_points": NamedRule("what the count scores for the side that wins it", ("The count",)),
    "count_cards": NamedRule("who scores in the count", ("The count",)),
    "is_match_over": NamedRule("whether the match ends with the deal", ("The match",)),
}
