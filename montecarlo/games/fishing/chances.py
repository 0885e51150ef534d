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
def _grouped_hands(game: Any, unseen: int, seat: int) -> int:
    """How many hands would complete a group that the seat announced, and has yet to play; -1 if it owes none."""
    played, alike, size = game.played[seat].bits, game.fewest_alike[seat], min(game.hand_sizes[seat], 7)
    return _hands_with_group(played, alike, unseen, size) if size and alike > max(most_of_a_rank(played), 1) else -1


@kernel
def _chance_in_grouped_hand(game: Any, unseen: int, seat: int, rank: int, hands: int) -> float:
    played, alike, size = game.played[seat].bits, game.fewest_alike[seat], min(game.hand_sizes[seat], 7)
    return 1 - _hands_with_group(played, alike, without_ranks(unseen, one(rank)), size) / hands


@kernel
def _possible_cards(game: Any, unseen: int, seat: int, hands: int) -> int:
    """A seat has no more of a rank than its announcement, or its silence, allows."""
    used_up = (game.played[seat].bits + (8 - game.most_alike[seat]) * ONE_OF_EACH) >> 3 & ONE_OF_EACH
    return without_ranks(unseen, used_up * (game.hand_sizes[seat] > 0 and hands < 0))


@kernel
def chance_of_rank(game: Any, unseen: int, seat: int, rank: int) -> float:
    hands = _grouped_hands(game, unseen, seat)
    if hands > 0:
        return _chance_in_grouped_hand(game, unseen, seat, rank, hands)
    possible = _possible_cards(game, unseen, seat, hands)
    return _chance_in_any_hand(cards_in(possible), count_of(possible, rank), coming_hand_size(game, seat))


@kernel
def write_chances(game: Any, unseen: int, seat: int, chances: Any) -> None:
    """`chance_of_rank` for every rank."""
    hands = _grouped_hands(game, unseen, seat)
    if hands > 0:
        for rank in range(game._ranks):
            chances[rank] = _chance_in_grouped_hand(game, unseen, seat, rank, hands)
        return
    possible, size = _possible_cards(game, unseen, seat, hands), coming_hand_size(game, seat)
    for rank in range(game._ranks):
        chances[rank] = _chance_in_any_hand(cards_in(possible), count_of(possible, rank), size)
