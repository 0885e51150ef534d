"""What each Cuarenta move takes, and which moves a hand and a table allow, as tables built from the list of moves."""

from collections.abc import Callable

import numpy as np

from ...jit.bits import ONE_OF_EACH, contains, either, ranks_in
from ...jit.bitset import BitSet
from ...jit.kernel import kernel
from ...jit.memory import lookup
from ...kit import Cards
from . import CAPTURE_MAY, CAPTURE_MUST, RANKS, SUMS_ANY, SUMS_TWO
from .moves import FIRST_MATCH, MOVES, PACK, Move

_RANK_SETS = np.arange(1 << RANKS)
_PRESENT = _RANK_SETS[:, None] >> np.arange(RANKS) & 1
_AS_COUNTS = 16 ** np.arange(RANKS)


def _moves_where(test: Callable[[Move], bool]) -> int:
    return sum(1 << number for number, move in enumerate(MOVES) if test(move))


def _playable_from_hand() -> np.ndarray:
    return np.sum([(_RANK_SETS >> move.rank & 1) << number for number, move in enumerate(MOVES)], axis=0)


def _possible_on_table(sums: int, capture: int) -> np.ndarray:
    moves = np.full(len(_RANK_SETS), (1 << FIRST_MATCH) - 1)
    for number, move in enumerate(MOVES):
        if move.takes and not _REPEATING >> number & 1 and not (sums == SUMS_TWO and _LONG >> number & 1):
            needed = sum(1 << rank for rank in move.takes)
            possible = _RANK_SETS & needed == needed
            moves[possible] |= 1 << number
            if capture == CAPTURE_MUST:
                moves[possible] &= ~(1 << move.rank)
    return moves


def _most_won(sums: int) -> np.ndarray:
    """By the set of ranks on the table, then by rank: the cards that its largest capture wins, with the run."""
    allowed, most = _possible_on_table(sums, CAPTURE_MAY), np.zeros((len(_RANK_SETS), RANKS), np.int64)
    for number, move in enumerate(MOVES[FIRST_MATCH:], FIRST_MATCH):
        run = np.cumprod(_PRESENT[:, move.rank + 1 :], axis=1).sum(axis=1)
        most[:, move.rank] = np.maximum(most[:, move.rank], (allowed >> number & 1) * (1 + len(move.takes) + run))
    return most


_REPEATING = _moves_where(lambda move: len(set(move.takes)) < len(move.takes))
_LONG = _moves_where(lambda move: len(move.takes) > 2)
_VARIANTS = [(sums, capture) for sums in (SUMS_ANY, SUMS_TWO) for capture in (CAPTURE_MUST, CAPTURE_MAY)]
_from_hand = lookup(_playable_from_hand())
_on_table = lookup(np.concatenate([_possible_on_table(*variant) for variant in _VARIANTS]))
_MOST_WON = np.stack([_most_won(sums) for sums in (SUMS_ANY, SUMS_TWO)])
_hauls = lookup((_MOST_WON @ _AS_COUNTS).ravel())
_clearers = lookup(((_PRESENT.sum(axis=1, keepdims=True) < _MOST_WON) @ _AS_COUNTS).ravel())

_rank_played = lookup(move.rank for move in MOVES)
_cards_taken = lookup(PACK.of(move.takes).bits for move in MOVES)
_cards_won = lookup(len(move.takes) + bool(move.takes) for move in MOVES)


@kernel
def cards_won(move: int) -> int:
    """How many go to the pile, without the run."""
    return _cards_won(move)


@kernel
def rank_played(move: int) -> int:
    return _rank_played(move)


@kernel
def cards_taken(move: int) -> Cards:
    """Without the run."""
    return PACK._from_word(_cards_taken(move))


@kernel
def allowed_moves(ranks_held: BitSet, table: Cards, sums: int, capture: int) -> BitSet:
    playable = _from_hand(ranks_held.bits)
    moves = playable & _on_table((2 * sums + capture << RANKS) + table.kinds.bits)
    if table.bits & ~ONE_OF_EACH:  # several of a rank, which only capture=may leaves
        for move in BitSet(playable & _REPEATING & either(sums == SUMS_TWO, ~_LONG, -1)):
            moves |= contains(table.bits, _cards_taken(move)) << move
    return BitSet(moves)


@kernel
def hauls_on(table: int, sums: int) -> int:
    """As counts: the most cards that each rank could win. It leaves out sums that repeat a rank."""
    return _hauls((sums << RANKS) + ranks_in(table))


@kernel
def clearers_of(table: int, sums: int) -> int:
    """One of each rank that could take the whole table. It too leaves out sums that repeat a rank."""
    return _clearers((sums << RANKS) + ranks_in(table)) * (table & ~ONE_OF_EACH == 0)
