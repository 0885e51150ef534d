"""Compiles a game's features into one function, which writes a decision's numbers on a sheet."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, cast, get_type_hints

from ...jit.bits import lowest
from ...jit.bitset import BitSet
from ...jit.kernel import Kernel, address_of, kernel, kernel_with_helpers
from ...jit.memory import scratch_maker
from ...jit.structs import Row, Struct, nested_struct, row, struct
from ...jit.views import view_maker
from .description import Game
from .features import NOTE_LENGTH, Feature, features_of
from .parts import parts_of

MOST_MOVES, SITUATION_SLOTS, MOVE_SLOTS = 64, 192, 96


@struct
class Sheet(Struct):
    """Unless there are several moves to choose from, only `count` and `moves` are written."""

    count: int
    moves: Row[int] = row(MOST_MOVES, "int8")
    scores: Row[int] = row(MOST_MOVES)
    situation: Row[int] = row(SITUATION_SLOTS, "int16")
    of_moves: Row[int] = row(MOST_MOVES * MOVE_SLOTS, "int16")


scratch_sheet = scratch_maker(Sheet)

_WRITER = """
def write_sheet(public, own, chair, legal, sheet):
    view, notes = make_view(public, own, chair), scratch_notes()
    moves = {shortlist}
    sheet.count, sheet.moves[0] = 1, lowest(moves.bits)
    if len(moves) > 1:
        {situation}
        sheet.count = 0
        for move in moves:
            sheet.moves[sheet.count], first = move, sheet.count * MOVE_SLOTS
            sheet.count += 1
            {of_move}
    return 0
"""


@cache
def notes_layout(notes: type) -> type[Struct]:
    kinds = get_type_hints(notes)
    lists = {name: row(NOTE_LENGTH, "float64") for name, kind in kinds.items() if kind == list[float]}
    return nested_struct(notes, kinds, lists)


class Source:
    """Statements that call a game's features, and the names that they need."""

    def __init__(self, game: Game) -> None:
        self.names: dict[str, Any] = {"__name__": __name__, "make_view": view_maker(parts_of(game).view)}

    def compiled(self, text: str, name: str) -> Kernel:
        """The one function that the text defines. `name` tells it apart in the cache."""
        defined: dict[str, Any] = {}
        exec(text, self.names, defined)
        (function,) = defined.values()
        function.__qualname__ = name
        return cast(Kernel, kernel(function))

    def call(self, function: Callable[..., Any]) -> str:
        name = f"call_{len(self.names)}"
        self.names[name] = kernel_with_helpers(function)
        return f"{name}({', '.join(inspect.signature(function).parameters)})"

    def writes(self, features: Iterable[Feature], slot: str) -> Iterator[str]:
        """`slot` has a place for an offset."""
        at = 0
        for feature in features:
            value, own_slot, item_slot = self.call(feature.function), slot.format(at), slot.format(f"{at} + item")
            if feature.items:
                yield f"for item in range({len(feature.items)}): {item_slot} = {value}"
            else:
                yield f"{own_slot} = {value}"
            if feature.levels:
                yield f"for item in range(1, {feature.levels + 1}): {item_slot} = {own_slot} == item - 1"
            at += len(feature.inputs)
        yield f"{slot.format(at)} = 0"  # inputs are read in pairs


@cache
def sheet_writer(game: Game) -> Kernel:
    """Takes (public, own, chair, legal moves, sheet). The features get a view, and so see only what a strategy does."""
    features, source = features_of(game), Source(game)
    if len(features.inputs(of_move=False)) >= SITUATION_SLOTS or len(features.inputs(of_move=True)) >= MOVE_SLOTS:
        raise TypeError(f"{game.title} has more features than a sheet holds")
    of_situation, of_move = ([f for f in features.declared if f.of_move == kind and f.inputs] for kind in (False, True))
    situation = [*map(source.call, features.once), *source.writes(of_situation, "sheet.situation[{}]")]
    each_move = [*map(source.call, features.for_each_move), *source.writes(of_move, "sheet.of_moves[first + {}]")]
    shortlist = "BitSet(legal)" + (f"; moves = {source.call(features.shortlist)}" if features.shortlist else "")
    source.names |= {"BitSet": BitSet, "lowest": lowest, "MOVE_SLOTS": MOVE_SLOTS}
    source.names["scratch_notes"] = scratch_maker(notes_layout(features.notes))
    parts = {"situation": "\n        ".join(situation), "of_move": "\n            ".join(each_move)}
    return source.compiled(_WRITER.format(shortlist=shortlist, **parts), f"write_{game.name}_sheet")


def sheet_writer_address(game: Game) -> int:
    parts = (layout() for layout in parts_of(game).view.layouts)
    return address_of(sheet_writer(game), *parts, 0, Sheet(), announce=f"the features of {game.title}")
