"""What cards are worth in Porrazo."""

from ...jit.bits import ONE_OF_EACH, count_of, either, lowest, most_of_a_rank, ranks_in
from ...jit.bitset import BitSet
from ...jit.kernel import kernel
from . import ACE, TEN, THREE

COUNTER_FACTOR = 3


@kernel
def value_of(rank: int) -> int:
    """J 2, Q 3, K 4, and the others 1."""
    return max(rank - TEN, 0) + 1


@kernel
def blow_points(rank: int, is_counter: bool) -> int:
    """For a porrazo or a counter porrazo, without any limpia."""
    return value_of(rank) * either(is_counter, COUNTER_FACTOR, 1)


@kernel
def group_points(rank: int, alike: int) -> int:
    """Two of a rank score its value, three score 3 times, and four 6 times."""
    pairs = alike * (alike - 1) // 2
    return pairs * value_of(rank)


@kernel
def _repeated(cards: int) -> int:
    """Counts that are above 0 just for the ranks that are there more than once."""
    return cards & ~ONE_OF_EACH


@kernel
def _place_points(pair: int, first: int) -> int:
    """For a pair laid in the places of rank `first` and the next. A rank's number is one more than its index."""
    return (count_of(pair, first) > 0) * (first + 1) + (count_of(pair, first + 1) > 0) * (first + 2)


@kernel
def tendido_points(table: int, pair: int, other_pair: int) -> int:
    """`table` already includes both pairs."""
    one_way = _place_points(pair, ACE) + _place_points(other_pair, THREE)
    points = max(one_way, _place_points(other_pair, ACE) + _place_points(pair, THREE))
    for rank in BitSet(ranks_in(_repeated(table))):
        points += group_points(rank, count_of(table, rank))
    return points


@kernel
def _paired_rank(hand: int) -> int:
    """The rank of which the three cards have two or three."""
    return lowest(hand & ONE_OF_EACH << 1) >> 2 & 15


@kernel
def announcement_strength(hand: int) -> int:
    """Any rondine beats any ronda, and then the higher rank. 0 for no announcement."""
    return either(_repeated(hand), 16 * most_of_a_rank(hand) + _paired_rank(hand), 0)


@kernel
def announcement_points(hand: int) -> int:
    return group_points(_paired_rank(hand), most_of_a_rank(hand))
