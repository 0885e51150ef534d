"""Compiles features one at a time, for whatever reads only those that it names."""

import ctypes
import inspect
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from ...jit.bits import either, only
from ...jit.bitset import BitSet
from ...jit.calls import call_at
from ...jit.kernel import Kernel, address_of, kernel, routine
from ...jit.memory import scratch_maker
from ...jit.structs import Row, Struct, row, struct
from .counters import NONE
from .description import Game
from .feature_sheet import Source, notes_layout
from .features import NOTE_LENGTH, Column, Feature, features_of
from .parts import parts_of
from .state import Chair, CommonPublic

_MOST_NOTES = 12 * NOTE_LENGTH
_UNDER_ALL = -(2**62)
_NOTE_TAKER = """
def take_notes(public, own, chair, notes, move):
    view = make_view(public, own, chair)
    {calls}
    return 0
"""
_READER = """
def best_moves(public, own, chair, notes, reader, book, moves, sign):
    view, item, kept, best = make_view(public, own, chair), reader.item, 0, UNDER_ALL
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
class Notebook(Struct):
    """The notes on one decision, taken only when a feature first asks for them."""

    studied: bool
    considered: int  # a move
    best: int  # the value of the moves last found best
    notes: Row[int] = row(_MOST_NOTES)

    def reset(self) -> None:
        self.studied, self.considered = False, NONE


scratch_notebook = scratch_maker(Notebook)


@routine
def _take_notes(reader: Reader, public: CommonPublic, own: Struct, chair: Chair, book: Notebook, move: int) -> None:
    if reader.study and not book.studied:
        book.studied = call_at(reader.study, (public, own, chair, book.notes, move)) == 0
    if reader.consider and book.considered != move:
        book.considered = move
        call_at(reader.consider, (public, own, chair, book.notes, move))


@kernel
def best_moves(
    reader: Reader, public: CommonPublic, own: Struct, chair: Chair, book: Notebook, moves: int, sign: int
) -> int:
    """Those of a set that have the most of a feature, or with a sign of -1 the least."""
    return moves & call_at(reader.read, (public, own, chair, book.notes, reader, book, moves, sign))


@kernel
def read_feature(reader: Reader, public: CommonPublic, own: Struct, chair: Chair, book: Notebook, move: int) -> int:
    best_moves(reader, public, own, chair, book, only(move), 1)
    return book.best


def _needs_notes(feature: Feature) -> bool:
    return "notes" in inspect.signature(feature.function).parameters


@cache
def _note_taker(game: Game, name: str, functions: tuple[Callable[..., Any], ...]) -> Kernel:
    source = Source(game)
    return source.compiled(_NOTE_TAKER.format(calls="; ".join(map(source.call, functions))), f"{game.name}_{name}")


@cache
def _reader(game: Game, name: str) -> Kernel:
    source, feature = Source(game), next(each for each in features_of(game).declared if each.name == name)
    source.names |= {"BitSet": BitSet, "either": either, "only": only, "UNDER_ALL": _UNDER_ALL, "note": _take_notes}
    take_notes = "note(reader, public, own, chair, book, move)" * _needs_notes(feature)
    text = _READER.format(take_notes=take_notes, call=source.call(feature.function))
    return source.compiled(text, f"read_{game.name}_{name}")


def reader_for(game: Game, column: Column) -> Reader:
    features, feature = features_of(game), column.feature
    examples = [layout() for layout in (*parts_of(game).view.layouts, notes_layout(features.notes))]
    if ctypes.sizeof(examples[-1]) > 8 * _MOST_NOTES:
        raise TypeError(f"{game.title} takes more notes than a notebook holds")

    def note_taker(name: str, functions: Sequence[Callable[..., Any]]) -> int:
        return address_of(_note_taker(game, name, tuple(functions)), *examples, 0) if functions else 0

    reader = Reader(
        read=address_of(_reader(game, feature.name), *examples, Reader(), Notebook(), 0, 0), item=column.item
    )
    if _needs_notes(feature):
        reader.study = note_taker("notes_once", features.once)
        reader.consider = note_taker("notes_on_move", features.for_each_move) if feature.of_move else 0
    return reader
