"""Brings a group of a hand into the form under which its profile is kept, and the profile's cards back from it."""

from ....jit.bits import either, low_product, wrapping_sum
from ....jit.kernel import kernel
from ....jit.memory import lookup
from ....jit.structs import Struct, struct
from .. import RANKS, SUITS
from ..cards import ACES, ALL_ACES, COURT, first_rank
from .covering import EACH_SUIT, excess, total
from .profiles import SOWEE, WANTED, expect

_EACH_CARD = 0x1110 * EACH_SUIT
_STATES = ~(15 * EACH_SUIT)
_SUIT_TAGS = 0x0003000200010000
_BOTH_SETS = 1 | 1 << 32
# From the three ranks' totals, four bits each. Any order is correct, so a total that overflows does no harm.
_rank_order = lookup(
    sum(rank << 16 * place for place, rank in enumerate(sorted(range(3), key=lambda rank: totals >> 4 * rank & 15)))
    for totals in range(16**3)
)
_fixed_ranks = lookup((0xFF0, 0, 0xF00))  # by group: totals that keep a rank where it is


@kernel
def changed(states: int, one_copy: int, steps: int) -> int:
    """The states fill the word, sign bit included."""
    return wrapping_sum(states, low_product(steps, one_copy))


@kernel
def _sorted_suits(states: int) -> int:
    a, b, c, d = states & 65535, states >> 16 & 65535, states >> 32 & 65535, states >> 48 & 65535
    a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
    a, b, c, d = min(a, c), min(b, d), max(a, c), max(b, d)
    return a | min(b, c) << 16 | max(b, c) << 32 | d << 48


@kernel
def _rank_states(states: int, rank: int) -> int:
    return states >> 4 * rank + 4 & 15 * EACH_SUIT


@kernel
def _without_idle_sowee(states: int, mark: int) -> int:
    """With no copy of the sowee held, lacking its fourth matters only beside three or more of another card."""
    plain = changed(states, mark, -SOWEE)
    crowded = plain & ~(3 * _EACH_CARD) | plain & plain >> 1 & _EACH_CARD
    return either(crowded | plain & low_product(15, mark), states, plain)


@kernel
def _without_idle_kings(states: int) -> int:
    """Kings beyond one more than a suit's jacks or horses could only start runs that cover nothing."""
    jacks, horses, kings = _rank_states(states, 0), _rank_states(states, 1), _rank_states(states, 2)
    marked = kings + (16 - SOWEE) * EACH_SUIT & 16 * EACH_SUIT  # the sowee, or laid
    return changed(states, excess(kings, jacks + excess(horses, jacks) + EACH_SUIT + marked) << 12, -1)


@struct
class Sorting(Struct):
    """Suits are interchangeable, and so are 3, 4 and 5, and J and H: sorted, many hands share one profile."""

    states: int  # 16 bits a suit: four unused, then the state of each rank
    sowee: int  # one copy of it, if it is of this group
    key: int  # the sorted states, and the group
    suits: int  # 16 bits for each sorted suit: the real suit's first card
    ranks: int  # 16 bits for each sorted rank: the real rank

    def sort(self, group: int) -> None:
        states = _without_idle_sowee(self.states, self.sowee)
        ranks = self.ranks = _rank_order(total(states) >> 4 | _fixed_ranks(group))
        states = either(group == COURT, _without_idle_kings(states), states)
        by_rank = _SUIT_TAGS
        for place in range(3):
            by_rank |= _rank_states(states, ranks >> 16 * place & 15) << 4 * place + 4
        by_suit = _sorted_suits(by_rank)
        self.key, self.suits = by_suit & _STATES | group, (by_suit & ~_STATES) * RANKS
        expect(self.key)

    def real_cards(self, group: int, yielded: int) -> int:
        """Undoes the sorting: the set of cards left over, and 32 bits up the set of those lacking."""
        cards, by_suit, real = yielded & 0xFFF | (yielded >> WANTED & 0xFFF) << 32, 0, 0
        for place in range(SUITS):
            by_suit |= (cards >> 3 * place & 7 * _BOTH_SETS) << (self.suits >> 16 * place & 63)
        if group == ACES:
            return by_suit
        for place in range(3):
            real |= (by_suit >> place & ALL_ACES * _BOTH_SETS) << (self.ranks >> 16 * place & 63)
        return real << first_rank(group)
