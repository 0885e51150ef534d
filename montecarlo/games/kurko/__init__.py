"""Kurko's names. A move is a rank, and a joker is an ace."""

from ...kit.counters import NONE as NONE

TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE = range(13)
RANKS = 13
TRICKS = 6

# Values of view.rules.follow, .ties and .last_ace
FOLLOW_BEAT, FOLLOW_FREE, FOLLOW_LED = range(3)
TIES_LAST, TIES_ALL = range(2)
LAST_ACE_LOW, LAST_ACE_HIGH = range(2)
