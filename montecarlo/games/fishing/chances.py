"""The chance that a hidden hand has a rank, given the cards seen and what its player announced."""

from math import comb

from ...jit.bits import (
    ONE_OF_EACH,
    cards_in,
    count_of,
    most_of_a_rank,
    one,
    one_of_each,
    ranks_in,
    ranks_with,
    without_ranks,
)
from ...jit.bitset import BitSet
from ...jit.kernel import kernel
from ...jit.memory import lookup
from .rules import COPIES, FishingPublic, Known

_binomial = lookup(comb(cards, size) for cards in range(53) for size in range(8))
_chance_of_any = lookup(
    1 - comb(max(pool - copies, 0), size) / comb(pool, size) if size <= pool else 0.0
    for size in range(8)
    for pool in range(53)
    for copies in range(COPIES + 1)
)


@kernel
def _hands(cards: int, size: int) -> int:
    return _binomial(8 * cards + size)


@kernel
def _chance_in_any_hand(pool: int, copies: int, size: int) -> float:
    return _chance_of_any((53 * size + pool) * (COPIES + 1) + copies)


@kernel
def _hands_with(pool: int, size: int, copies: int, missing: int) -> int:
    """Those that have just `missing` of a rank's copies."""
    return (missing <= size) * _hands(copies, missing) * _hands(max(pool - copies, 0), max(size - missing, 0))


@kernel
def _hands_with_group(known: Known, unseen: int, size: int) -> int:
    """Those that would complete the announced group, in whichever rank."""
    pool, begun, hands = cards_in(unseen), 15 * one_of_each(known.played), 0
    for rank in BitSet(ranks_in(unseen & begun)):
        hands += _hands_with(pool, size, count_of(unseen, rank), known.fewest_alike - count_of(known.played, rank))
    for copies in range(2, COPIES + 1):
        hands += ranks_with(unseen & ~begun, copies) * _hands_with(pool, size, copies, known.fewest_alike)
    return hands


@kernel
def coming_hand_size(public: FishingPublic, seat: int) -> int:
    """An empty hand stands for the seat's next one."""
    return public.cards_held(seat) or public.hand_size * (public.batch < public.batches or not public.to_play)


@kernel
def chance_of_rank(public: FishingPublic, unseen: int, seat: int, rank: int) -> float:
    known, size = public.known[seat], public.cards_held(seat)
    if not size:
        return _chance_in_any_hand(cards_in(unseen), count_of(unseen, rank), coming_hand_size(public, seat))
    if known.fewest_alike > 1 and most_of_a_rank(known.played) < known.fewest_alike:
        hands = _hands_with_group(known, unseen, size)
        if hands:
            return 1 - _hands_with_group(known, without_ranks(unseen, one(rank)), size) / hands
        return _chance_in_any_hand(cards_in(unseen), count_of(unseen, rank), size)
    used_up = (known.played + (8 - known.most_alike) * ONE_OF_EACH) >> 3 & ONE_OF_EACH
    possible = without_ranks(unseen, used_up)
    return _chance_in_any_hand(cards_in(possible), count_of(possible, rank), size)
