"""The compiled part of a playbook: its steps become a list of tests and choices, which one routine follows."""

import ctypes
from collections.abc import Sequence

from ..core.conditions import Condition, Within, ranges_in
from ..jit.bits import several
from ..jit.calls import hand_back
from ..jit.kernel import RowType, address_of, routine
from ..jit.memory import pointer_maker
from ..jit.structs import Struct, struct
from ..kit.feature_readers import Reader, best_moves, read_feature, reader_for, scratch_note_cache
from ..kit.info import GameInfo
from ..kit.state import Agent, Own, Public
from .protocol import Bot
from .steps import Step, find_column, read_when


@struct
class Instruction(Struct):
    """A choice if it has a sign, and otherwise a test. One with no feature ends the list."""

    feature: Reader
    sign: int
    minus: Reader
    least: int
    most: int
    if_so: int  # where to go on
    if_not: int


_instructions = pointer_maker(RowType("instructions", Instruction, ctypes.sizeof(Instruction)))


@routine
def narrowed(program: int, public: Public, own: Own, agent: Agent, moves: int) -> int:
    """The moves that are left after the instructions at an address."""
    book, place = scratch_note_cache(), 0
    book.reset()
    while several(moves) and _instructions(program)[place].feature.read:
        instruction = _instructions(program)[place]
        if instruction.sign:
            moves, place = best_moves(instruction.feature, public, own, agent, book, moves, instruction.sign), place + 1
            continue
        value = read_feature(instruction.feature, public, own, agent, book, 0)
        if instruction.minus.read:
            value -= read_feature(instruction.minus, public, own, agent, book, 0)
        place = instruction.if_so if instruction.least <= value <= instruction.most else instruction.if_not
    return moves


@routine
def _choose(public: Public, own: Own, agent: Agent, moves: int) -> int:
    return hand_back(agent.rng.member(narrowed(agent.parameters, public, own, agent, moves)))


def _tests(game: GameInfo, condition: Condition[str], place: int, if_so: int, if_not: int) -> list[Instruction]:
    """`place` is where the first will stand."""
    if isinstance(condition, Within):
        readers = (reader_for(game, find_column(game, name, of_move=False)) for name in condition.names)
        plus, minus, *_ = *readers, Reader()
        return [
            Instruction(
                feature=plus, minus=minus, least=condition.least, most=condition.most, if_so=if_so, if_not=if_not
            )
        ]
    tests: list[Instruction] = []
    for part in condition.parts[:-1]:
        start = place + len(tests)
        onward = start + len(list(ranges_in(part)))
        tests += _tests(game, part, start, *((onward, if_not) if condition.needs_all else (if_so, onward)))
    return tests + _tests(game, condition.parts[-1], place + len(tests), if_so, if_not)


def program_for(game: GameInfo, steps: Sequence[Step]) -> "ctypes.Array[Instruction]":
    program: list[Instruction] = []
    for step in steps:
        if step.when:
            condition = read_when(game, step.when)
            choice = len(program) + len(list(ranges_in(condition)))
            program += _tests(game, condition, len(program), choice, choice + 1)
        feature = reader_for(game, find_column(game, step.feature, of_move=True))
        program.append(Instruction(feature=feature, sign=1 if step.most else -1))
    return (Instruction * (len(program) + 1))(*program)


def playbook_bot(game: GameInfo, steps: Sequence[Step]) -> Bot:
    return Bot(address_of(_choose, Public(), Own(), Agent(), 0), program_for(game, steps))
