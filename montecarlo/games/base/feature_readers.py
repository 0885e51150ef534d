"""Compiles features one at a time, for whatever reads only those that it names."""

import ctypes
import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from ...jit.calls import call_at
from ...jit.kernel import Kernel, address_of, kernel
from ...jit.memory import scratch_maker
from ...jit.structs import Row, Struct, row, struct
from .counters import NONE
from .description import Game
from .feature_sheet import Source, notes_layout
from .features import NOTE_LENGTH, Column, features_of
from .parts import parts_of
from .state import Chair, CommonPublic

_MOST_NOTES = 8 * NOTE_LENGTH
_READER = """
def read(public, own, chair, notes, move, item):
    view = make_view(public, own, chair)
    {statements}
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
    notes: Row[int] = row(_MOST_NOTES)

    def reset(self) -> None:
        self.studied, self.considered = False, NONE


scratch_notebook = scratch_maker(Notebook)


@kernel
def read_feature(reader: Reader, public: CommonPublic, own: Struct, chair: Chair, book: Notebook, move: int) -> int:
    if reader.study and not book.studied:
        book.studied = call_at(reader.study, (public, own, chair, book.notes, move, 0)) == 0
    if reader.consider and book.considered != move:
        book.considered = move
        call_at(reader.consider, (public, own, chair, book.notes, move, 0))
    return call_at(reader.read, (public, own, chair, book.notes, move, reader.item))


@cache
def _compiled(game: Game, name: str, functions: tuple[Callable[..., Any], ...], gives_value: bool) -> Kernel:
    source = Source(game)
    calls = list(map(source.call, functions))
    statements = f"return 0 + {calls[0]}" if gives_value else "; ".join([*calls, "return 0"])
    return source.compiled(_READER.format(statements=statements), f"read_{game.name}_{name}")


def reader_for(game: Game, column: Column) -> Reader:
    features, feature = features_of(game), column.feature
    examples = [layout() for layout in (*parts_of(game).view.layouts, notes_layout(features.notes))]
    if ctypes.sizeof(examples[-1]) > 8 * _MOST_NOTES:
        raise TypeError(f"{game.title} takes more notes than a notebook holds")

    def address(name: str, *functions: Callable[..., Any], gives_value: bool = False) -> int:
        return address_of(_compiled(game, name, functions, gives_value), *examples, 0, 0) if functions else 0

    reader = Reader(read=address(feature.name, feature.function, gives_value=True), item=column.item)
    if "notes" in inspect.signature(feature.function).parameters:
        reader.study = address("notes_once", *features.once)
        reader.consider = address("notes_on_move", *features.for_each_move) if feature.of_move else 0
    return reader
