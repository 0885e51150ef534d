"""Cuajo's cards, and the three groups that they fall into."""

from ...jit.kernel import kernel
from ...jit.memory import lookup
from . import ACE, CARDS, JACK, KING, RANKS, SUITS, THREE

ACES, LOW, COURT = range(3)
ALL_CARDS = (1 << CARDS) - 1
ALL_ACES = sum(1 << RANKS * suit for suit in range(SUITS))
KINGS = ALL_ACES << KING
_GROUPS = [ACES, LOW, LOW, LOW, COURT, COURT, COURT] * SUITS
_FIRST_RANKS = (ACE, THREE, JACK)
group_of, first_rank = lookup(_GROUPS), lookup(_FIRST_RANKS)
one_copy = lookup(
    16 << 16 * (card // RANKS) + 4 * (card % RANKS - _FIRST_RANKS[_GROUPS[card]]) for card in range(CARDS)
)
# The cards that go with a card: the other aces, or the rest of its run.
companions = lookup(
    (ALL_ACES if _GROUPS[card] == ACES else 7 << card - card % RANKS + _FIRST_RANKS[_GROUPS[card]]) & ~(1 << card)
    for card in range(CARDS)
)


@kernel
def is_king(card: int) -> bool:
    return KINGS >> card & 1 != 0
