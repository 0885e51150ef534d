"""Porrazo's names. A move is a rank, `IN_PLACE + rank`, `TENDIDO` or `WAIT`."""

from ...kit.counters import NONE as NONE

ACE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING = range(13)
RANKS = 13
IN_PLACE = 13
TENDIDO, WAIT = 17, 18

# Values of view.rules.count and .tendido
COUNT_LEAD, COUNT_OVER26 = range(2)
TENDIDO_CHOICE, TENDIDO_LAST = range(2)
