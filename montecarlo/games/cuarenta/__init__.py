"""Cuarenta's names. A move is a number: ask the view what it plays and takes."""

from ...kit.counters import NONE as NONE

ACE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, JACK, QUEEN, KING = range(10)
RANKS = 10
TARGET = 40

# Values of view.rules.sums and .capture
SUMS_ANY, SUMS_TWO = range(2)
CAPTURE_MUST, CAPTURE_MAY = range(2)
