"""Cuarenta's 53 moves: each rank left on the table, each rank matched, then the sums."""

from itertools import combinations_with_replacement
from typing import NamedTuple

from ...kit import Pack
from ...kit.card_names import ENGLISH, ENGLISH_SUITS, SPANISH, SPANISH_SUITS
from . import JACK, RANKS

RANK_NAMES = ("A", "2", "3", "4", "5", "6", "7", "J", "Q", "K")
PACK = Pack(RANK_NAMES, copies=4, rank_names=[ENGLISH, SPANISH], suit_names=[ENGLISH_SUITS, SPANISH_SUITS])
FIRST_MATCH, FIRST_SUM = RANKS, 2 * RANKS


class Move(NamedTuple):
    rank: int
    takes: tuple[int, ...] = ()  # without the run

    def __str__(self) -> str:
        return RANK_NAMES[self.rank] + ("x" if self.takes else "") + "+".join(RANK_NAMES[rank] for rank in self.takes)


def _sums(rank: int) -> list[Move]:
    groups = (cards for count in range(2, rank + 2) for cards in combinations_with_replacement(range(rank), count))
    return [Move(rank, cards) for cards in groups if sum(cards) + len(cards) == rank + 1 and cards.count(0) <= 4]


MOVES = [
    *(Move(rank) for rank in range(RANKS)),
    *(Move(rank, (rank,)) for rank in range(RANKS)),
    *(move for rank in range(JACK) for move in _sums(rank)),
]
