"""Cangkul's names. A move is a card; within a suit, a higher card is a higher number."""

from ...kit.counters import NONE as NONE

TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE = range(13)
CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
RANKS = 13
SUITS = 4

# Values of view.rules.ending
ENDING_FIRST, ENDING_LAST = range(2)
