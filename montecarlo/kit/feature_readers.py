"""Compiles features one at a time, for whatever reads only those that it names."""

import ctypes
import inspect
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from ..jit.bits import either, only
from ..jit.bitset import BitSet
from ..jit.calls import call_at
from ..jit.kernel import Kernel, address_of, kernel, routine
from ..jit.memory import scratch_maker
from ..jit.structs import Row, Struct, row, struct
from .counters import NONE
from .features import NOTE_LENGTH, Column, Feature
from .info import GameInfo
from .network_inputs import FeatureCalls, notes_layout
from .state import Agent, Own, Public

_MOST_NOTES = 12 * NOTE_LENGTH
_UNDER_ALL = -(2**62)
_NOTE_TAKER = """
def take_notes(public, own, agent, notes, move):
    view = make_view(public, own, agent)
    {calls}
    return 0
"""
_READER = """
def best_moves(public, own, agent, notes, reader, book, moves, sign):
    view, item, kept, best = make_view(public, own, agent), reader.item, 0, UNDER_ALL
    for move in BitSet(moves):
        {take_notes}
        value = sign * {call}
        kept, best = either(value > best, 0, kept) | either(value >= best, only(move), 0), max(best, value)
    book.best = best
    return kept
"""


@struct
class Reader(Struct):
    """Addresses, of which the last two are 0 unless the feature needs those notes."""

    read: int
    item: int
    study: int
    consider: int


@struct
class NoteCache(Struct):
    """The notes on one decision, taken only when a feature first asks for them."""

    studied: bool
    considered: int  # a move
    best: int  # the value of the moves last found best
    notes: Row[int] = row(_MOST_NOTES)

    def reset(self) -> None:
        self.studied, self.considered = False, NONE


scratch_note_cache = scratch_maker(NoteCache)


@routine
def _take_notes(reader: Reader, public: Public, own: Own, agent: Agent, book: NoteCache, move: int) -> None:
    if reader.study and not book.studied:
        book.studied = call_at(reader.study, (public, own, agent, book.notes, move)) == 0
    if reader.consider and book.considered != move:
        book.considered = move
        call_at(reader.consider, (public, own, agent, book.notes, move))


@kernel
def best_moves(reader: Reader, public: Public, own: Own, agent: Agent, book: NoteCache, moves: int, sign: int) -> int:
    """Those of a set that have the most of a feature, or with a sign of -1 the least."""
    return moves & call_at(reader.read, (public, own, agent, book.notes, reader, book, moves, sign))


@kernel
def read_feature(reader: Reader, public: Public, own: Own, agent: Agent, book: NoteCache, move: int) -> int:
    best_moves(reader, public, own, agent, book, only(move), 1)
    return book.best


def _needs_notes(feature: Feature) -> bool:
    return "notes" in inspect.signature(feature.function).parameters


@cache
def _note_taker(game: GameInfo, name: str, functions: tuple[Callable[..., Any], ...]) -> Kernel:
    source = FeatureCalls(game)
    return source.compiled(_NOTE_TAKER.format(calls="; ".join(map(source.call, functions))), f"{game.key}_{name}")


@cache
def _reader(game: GameInfo, name: str) -> Kernel:
    source, feature = FeatureCalls(game), next(each for each in game.features.declared if each.columns[0] == name)
    source.names |= {"BitSet": BitSet, "either": either, "only": only, "UNDER_ALL": _UNDER_ALL, "note": _take_notes}
    take_notes = "note(reader, public, own, agent, book, move)" if _needs_notes(feature) else ""
    text = _READER.format(take_notes=take_notes, call=source.call(feature.function))
    return source.compiled(text, f"read_{game.key}_{name}")


def reader_for(game: GameInfo, column: Column) -> Reader:
    features, feature = game.features, column.feature
    examples = [layout() for layout in (Public, Own, Agent, notes_layout(features.notes))]
    if ctypes.sizeof(examples[-1]) > 8 * _MOST_NOTES:
        raise TypeError(f"{game.title} takes more notes than there is room for")

    def note_taker(name: str, functions: Sequence[Callable[..., Any]]) -> int:
        return address_of(_note_taker(game, name, tuple(functions)), *examples, 0) if functions else 0

    reader = Reader(
        read=address_of(_reader(game, feature.columns[0]), *examples, Reader(), NoteCache(), 0, 0), item=column.item
    )
    if _needs_notes(feature):
        reader.study = note_taker("notes_once", features.once)
        reader.consider = note_taker("notes_on_move", features.for_each_move) if feature.of_move else 0
    return reader
