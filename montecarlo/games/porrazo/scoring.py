"""What cards are worth in Porrazo."""

from ...jit.bits import ONE_OF_EACH, count_of, either, lowest, most_of_a_rank, ranks_in
from ...jit.bitset import BitSet
from ...jit.kernel import kernel
from . import ACE, TEN, THREE


@kernel
def value_of(rank: int) -> int:
    """J 2, Q 3, K 4, and the others 1."""
    return max(rank - TEN, 0) + 1


@kernel
def group_points(rank: int, alike: int) -> int:
    """Two of a rank score its value, three score 3 times, and four 6 times."""
    return (alike * (alike - 1) >> 1) * value_of(rank)


@kernel
def _place_points(pair: int, first: int) -> int:
    return (count_of(pair, first) > 0) * (first + 1) + (count_of(pair, first + 1) > 0) * (first + 2)


@kernel
def tendido_points(table: int, pair: int, other_pair: int) -> int:
    """`table` already includes both pairs."""
    one_way = _place_points(pair, ACE) + _place_points(other_pair, THREE)
    points = max(one_way, _place_points(other_pair, ACE) + _place_points(pair, THREE))
    for rank in BitSet(ranks_in(table & ~ONE_OF_EACH)):
        points += group_points(rank, count_of(table, rank))
    return points


@kernel
def _paired_rank(hand: int) -> int:
    return lowest(hand & ONE_OF_EACH << 1) >> 2 & 15


@kernel
def announcement_strength(hand: int) -> int:
    """Any rondine beats any ronda, and then the higher rank. 0 for no announcement."""
    return either(hand & ~ONE_OF_EACH, 16 * most_of_a_rank(hand) + _paired_rank(hand), 0)


@kernel
def announcement_points(hand: int) -> int:
    return group_points(_paired_rank(hand), most_of_a_rank(hand))
