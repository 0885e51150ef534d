"""Compiles a game's features into one function, which writes a decision's numbers as a network's inputs."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, cast, get_type_hints

from ..jit.bits import lowest
from ..jit.bitset import BitSet
from ..jit.kernel import Kernel, address_of, kernel, kernel_with_helpers
from ..jit.memory import address_in, copy_bytes, scratch_maker
from ..jit.structs import Row, Struct, nested_struct, row, struct
from ..jit.views import view_maker
from .features import MOVE_SLOTS, NOTE_LENGTH, SITUATION_SLOTS, Feature
from .info import GameInfo
from .state import Agent, Own, Public

MOST_MOVES = 64


@struct
class Inputs(Struct):
    """Unless there are several moves to choose from, only `count` and `moves` are written."""

    count: int
    moves: Row[int] = row(MOST_MOVES, "int8")
    scores: Row[int] = row(MOST_MOVES)
    situation: Row[int] = row(SITUATION_SLOTS, "int16")
    of_moves: Row[int] = row(MOST_MOVES * MOVE_SLOTS, "int16")


scratch_inputs = scratch_maker(Inputs)

_WRITER = """
def write_inputs(public, own, agent, legal, inputs):
    view, notes = make_view(public, own, agent), scratch_notes()
    moves = {shortlist}
    inputs.count, inputs.moves[0] = 1, lowest(moves.bits)
    if len(moves) > 1:
        {situation}
        inputs.count, last_group = 0, -1
        for move in moves:
            inputs.moves[inputs.count], first = move, inputs.count * MOVE_SLOTS
            inputs.count += 1
            {notes_on_move}
            group = {group}
            if {has_groups} and group == last_group:
                row = address_in(inputs.of_moves) + 2 * first
                copy_bytes(row, row - 2 * MOVE_SLOTS, {row_size})
            else:
                {of_group}
            last_group = group
            {of_move}
    return 0
"""


@cache
def notes_layout(notes: type) -> type[Struct]:
    kinds = get_type_hints(notes)
    lists = {name: row(NOTE_LENGTH, "float64") for name, kind in kinds.items() if kind == list[float]}
    return nested_struct(notes, kinds, lists)


class FeatureCalls:
    """Statements that call a game's features, and the names that they need."""

    def __init__(self, game: GameInfo) -> None:
        self.names: dict[str, Any] = {"__name__": __name__, "make_view": view_maker(game.view, trusted=True)}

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

    def writes(self, features: Sequence[Feature], slot: str, *, of_group: bool = False) -> Iterator[str]:
        """Of those that are of a group, or else of the rest. `slot` has a place for an offset."""
        *starts, end = accumulate((len(feature.inputs) for feature in features), initial=0)
        for feature, at in (each for each in zip(features, starts, strict=True) if each[0].of_group == of_group):
            value, own_slot, item_slot = self.call(feature.function), slot.format(at), slot.format(f"{at} + item")
            if feature.items:
                yield f"for item in range({len(feature.items)}): {item_slot} = {value}"
            else:
                yield f"{own_slot} = {value}"
            if feature.levels:
                yield f"for item in range(1, {feature.levels + 1}): {item_slot} = {own_slot} == item - 1"
        yield f"{slot.format(end)} = 0"  # inputs are read in pairs


@cache
def inputs_writer(game: GameInfo) -> Kernel:
    """Takes (public, own, agent, legal moves, inputs). The features see only what a strategy does."""
    features, source = game.features, FeatureCalls(game)
    if len(features.inputs(of_move=False)) >= SITUATION_SLOTS or len(features.inputs(of_move=True)) >= MOVE_SLOTS:
        raise TypeError(f"{game.title} has more features than a network reads")
    of_situation, of_move = ([f for f in features.declared if f.of_move == kind and f.inputs] for kind in (False, True))
    situation = [*map(source.call, features.once), *source.writes(of_situation, "inputs.situation[{}]")]
    shortlist = "BitSet(legal)" + (f"; moves = {source.call(features.shortlist)}" if features.shortlist else "")
    source.names |= {each.__name__: each for each in (BitSet, lowest, copy_bytes, address_in)}
    source.names |= {"MOVE_SLOTS": MOVE_SLOTS, "scratch_notes": scratch_maker(notes_layout(features.notes))}
    slot = "inputs.of_moves[first + {}]"
    text = _WRITER.format(
        shortlist=shortlist,
        situation="\n        ".join(situation),
        notes_on_move="; ".join(map(source.call, features.for_each_move)),
        group=source.call(features.group) if features.group else "move",
        has_groups=bool(features.group),
        row_size=2 * len(features.inputs(of_move=True)),
        of_group="\n                ".join(source.writes(of_move, slot, of_group=True)),
        of_move="\n            ".join(source.writes(of_move, slot)),
    )
    return source.compiled(text, f"write_{game.key}_inputs")


def inputs_writer_address(game: GameInfo) -> int:
    return address_of(
        inputs_writer(game), Public(), Own(), Agent(), 0, Inputs(), announce=f"the features of {game.title}"
    )
