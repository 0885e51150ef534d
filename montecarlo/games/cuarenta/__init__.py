"""Cuarenta's names. A move is a number: ask the view what it plays and takes."""

from ..base.counters import NONE as NONE
from .house_rules import CuarentaRules as _Rules

ACE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, JACK, QUEEN, KING = range(10)
RANKS = 10
TARGET = 40

# Values of view.rules.sums and .capture
SUMS_ANY, SUMS_TWO = _Rules.sums.codes
CAPTURE_MUST, CAPTURE_MAY = _Rules.capture.codes
