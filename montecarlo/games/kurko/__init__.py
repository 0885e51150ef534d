"""Kurko's names. A move is a rank, and a joker is an ace."""

from ..base.counters import NONE as NONE
from .house_rules import KurkoRules as _Rules

TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE = range(13)
RANKS = 13
TRICKS = 6

# Values of view.rules.follow, .ties and .last_ace
FOLLOW_BEAT, FOLLOW_FREE, FOLLOW_LED = _Rules.follow.codes
TIES_LAST, TIES_ALL = _Rules.ties.codes
LAST_ACE_LOW, LAST_ACE_HIGH = _Rules.last_ace.codes
