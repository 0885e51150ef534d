"""The chance that a hidden hand has a rank, given the cards seen and what its player announced."""

from math import comb

from ...core.bits import ONE_OF_EACH, cards_in, count_of, most_of_a_rank, ranks_in
from ...core.bitset import BitSet
from ...core.kernel import kernel
from ...core.memory import lookup
from .rules import COPIES, FishingPublic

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
def _chance_beside_group(public: FishingPublic, unseen: int, seat: int, rank: int) -> float:
    """Weighs each rank that the announced group could have by the hands that would complete it."""
    known, size, pool = public.known[seat], public.cards_held(seat), cards_in(unseen)
    hands, without = 0, 0
    for group in BitSet(ranks_in(unseen)):
        copies, missing = count_of(unseen, group), known.fewest_alike - count_of(known.played, group)
        if missing <= size:
            ways = _hands(copies, missing)
            hands += ways * _hands(pool - copies, size - missing)
            if group != rank:
                without += ways * _hands(pool - copies - count_of(unseen, rank), size - missing)
    return 1 - without / hands if hands else _chance_in_any_hand(pool, count_of(unseen, rank), size)


@kernel
def chance_of_rank(public: FishingPublic, unseen: int, seat: int, rank: int) -> float:
    """An empty hand stands for the seat's next one."""
    known, size = public.known[seat], public.cards_held(seat)
    if not size:
        size = public.hand_size * (public.batch < public.batches or not public.to_play)
        return _chance_in_any_hand(cards_in(unseen), count_of(unseen, rank), size)
    if known.fewest_alike > 1 and most_of_a_rank(known.played) < known.fewest_alike:
        return _chance_beside_group(public, unseen, seat, rank)
    used_up = (known.played + (8 - known.most_alike) * ONE_OF_EACH) >> 3 & ONE_OF_EACH
    possible = unseen & ~(15 * used_up)
    return _chance_in_any_hand(cards_in(possible), count_of(possible, rank), size)
