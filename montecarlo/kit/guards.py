"""Guards around a user's game. Where its compiled code trips, the move is made again as Python.

That gives Python's own result, or Python's own error, which is told with the user's file and line.
"""

import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.errors import GameError
from ..core.sources import PACKAGE
from ..jit.callbacks import FAILED, call_back
from ..jit.calls import RAISED, call_at
from ..jit.compiler.references import is_library
from ..jit.kernel import kernel, routine
from ..jit.memory import address_in, copy_bytes
from .compiling import MOST_ROUNDS
from .counters import COLUMNS, NONE
from .state import MATCH_OVER, State, copy_position, scratch_state
from .turns import DEALING, play_moves, step, take_step

if TYPE_CHECKING:
    from .info import GameInfo


@kernel
def _keep(target: State, source: State) -> None:
    copy_position(target, source)
    copy_bytes(address_in(target.cells), address_in(source.cells), 4 * COLUMNS * source.code.counters)


@routine
def python_step(state: State, move: int) -> int:
    moves: int = call_back(state.code.as_python, state, state, state, move)
    if moves == FAILED:  # the error is raised once the compiled code has returned, so it need only end soon
        state.over, state.winners = MATCH_OVER, state.all_sides()
        return 0
    return moves


@routine
def guarded_step(state: State, move: int) -> int:
    before = scratch_state()
    _keep(before, state)
    moves: int = call_at(state.code.bare_step, (state, move))
    if moves != RAISED:
        return moves
    _keep(state, before)
    return python_step(state, move)


@routine
def guarded_loop(state: State) -> int:
    before = scratch_state()
    _keep(before, state)
    finished: int = call_at(state.code.bare_play_deal, (state,))
    if finished != RAISED:
        return finished
    made = state.made
    _keep(state, before)
    while state.made < made and not state.over:
        step(state, state.history[state.made])
    return play_moves(state, state.code.step)


def _line_counter() -> Callable[..., Any]:
    """For one call of a function."""
    visits = Counter[int]()

    def count_line(frame: Any, event: str, _: object) -> Callable[..., Any]:
        visits[frame.f_lineno] += 1
        if visits[frame.f_lineno] > MOST_ROUNDS:
            raise RuntimeError("this loop does not end")
        return count_line

    return count_line


@cache
def _is_authors(file: str) -> bool:
    return not (Path(file).is_relative_to(PACKAGE) or is_library(file))


@contextmanager
def _ending_endless_loops() -> Iterator[None]:
    tracer = sys.gettrace()
    sys.settrace(lambda frame, *_: _line_counter() if _is_authors(frame.f_code.co_filename) else None)
    try:
        yield
    finally:
        sys.settrace(tracer)


def game_error(error: Exception, otherwise: Callable[..., Any]) -> GameError:
    """`otherwise` is the function to point at, if the error arose outside the game's own code."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if _is_authors(frame.filename)]
    code = otherwise.__code__
    file, line = (own[-1].filename, own[-1].lineno) if own else (code.co_filename, code.co_firstlineno)
    is_explained = Path(frames[-1].filename).is_relative_to(PACKAGE)
    what = str(error).rstrip(".") if is_explained else f"{type(error).__name__}: {error}".rstrip(": .")
    return GameError(f"{file}, line {line}: {what}." + (f"\n    {own[-1].line}" if own and own[-1].line else ""))


def step_as_python(info: "GameInfo", state: State, move: int, *, debugging: bool = False) -> int:
    try:
        with nullcontext() if debugging else _ending_endless_loops():
            return take_step(info.playing(state), move)
    except Exception as error:
        in_legal = any(frame.name == "_legal" for frame in traceback.extract_tb(error.__traceback__))
        told = game_error(error, getattr(info.declared, "legal" if in_legal else "deal" if move == DEALING else "play"))
        told.index = None if state.index == NONE else state.index
        raise told from None
