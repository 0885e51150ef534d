"""The chance that a hidden hand has a rank, given the cards seen and what its player announced."""

from math import comb
from typing import Any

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
from .batches import COPIES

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
def _hands_with_group(played: int, alike: int, unseen: int, size: int) -> int:
    """Those that would complete the announced group, in whichever rank."""
    pool, begun, hands = cards_in(unseen), 15 * one_of_each(played), 0
    for rank in BitSet(ranks_in(unseen & begun)):
        hands += _hands_with(pool, size, count_of(unseen, rank), alike - count_of(played, rank))
    for copies in range(2, COPIES + 1):
        hands += ranks_with(unseen & ~begun, copies) * _hands_with(pool, size, copies, alike)
    return hands


@kernel
def coming_hand_size(game: Any, seat: int) -> int:
    """An empty hand stands for the seat's next one."""
    return min(game.hand_sizes[seat] or game.HAND * (game.batch < game.batches or not game.to_play), 7)


@kernel
def chance_of_rank(game: Any, unseen: int, seat: int, rank: int) -> float:
    played, alike, size = game.played[seat].bits, game.fewest_alike[seat], min(game.hand_sizes[seat], 7)
    if not size:
        return _chance_in_any_hand(cards_in(unseen), count_of(unseen, rank), coming_hand_size(game, seat))
    if alike > 1 and most_of_a_rank(played) < alike:
        hands = _hands_with_group(played, alike, unseen, size)
        if hands:
            return 1 - _hands_with_group(played, alike, without_ranks(unseen, one(rank)), size) / hands
        return _chance_in_any_hand(cards_in(unseen), count_of(unseen, rank), size)
    used_up = (played + (8 - game.most_alike[seat]) * ONE_OF_EACH) >> 3 & ONE_OF_EACH
    possible = without_ranks(unseen, used_up)
    return _chance_in_any_hand(cards_in(possible), count_of(possible, rank), size)
