"""What a variant of Kurko may change."""

from ...kit.variants import OF_DEALING, OF_PLAY, Changeable, NamedRule, Number
from .rules import MOST_TRICKS

CHANGEABLE: Changeable = {
    "TRICKS": Number("the cards in a hand, and so the tricks", 2, MOST_TRICKS),
    "LOW_ACE_PENALTY": Number("what a low ace costs in the last trick", 0, 100),
    "TWOS_PENALTY": Number("what a 2 costs; each higher rank costs one more", 0, 100),
    "deck": NamedRule("the cards in play", ("Cards",)),
    "deal": NamedRule("dealing, and the first lead", ("Cards", "Leading"), OF_DEALING),
    "legal": NamedRule("what may be played", ("Following",), OF_PLAY),
    "beats": NamedRule("whether a rank would head the trick", ("Tricks",), OF_PLAY),
    "penalty": NamedRule("what a rank costs in the last trick, which orders the cards there", ("The last trick",)),
    "penalise": NamedRule("who is charged for the last trick; it ends the deal", ("The last trick",)),
    "is_match_over": NamedRule("the end of the match", ("The match",)),
}
