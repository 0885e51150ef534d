"""Solves the rest of a deal between two sides, where nothing is hidden any more: minimax over the game's own rules."""

from ..jit.bitset import BitSet
from ..jit.calls import call_at
from ..jit.kernel import address_of, routine
from ..jit.structs import Struct, struct
from ..kit.info import GameInfo
from ..kit.state import MATCH_OVER, State, copy_position, make_quiet, scratch_state
from ..kit.states import address_for
from ..kit.turns import lead_spread_of, step
from .equity import equity

# A value is a side's equity in these parts, plus its lead in points, which only settles ties.
# The number of parts is odd where the match goes on, and the equity is only an estimate.
WHOLE_EQUITY, _A_PART = 1 << 30, 1 << 12
_UNBOUNDED = 1 << 60


@struct
class Solver(Struct):
    side: int  # whose value it is
    # Addresses:
    lead_spread: int
    value_after: int  # Numba cannot cache a function that calls itself by name


@routine
def value_after(state: State, move: int, solver: Solver, floor: int, ceiling: int) -> int:
    """Of a move, with the best play after it. It is exact only between `floor` and `ceiling`."""
    after = scratch_state()
    make_quiet(after)
    copy_position(after, state)
    moves, side = step(after, move), solver.side
    if not moves:
        lead = after.standing(side) - after.standing(1 - side)
        parts = int(equity(after, side, solver.lead_spread) * WHOLE_EQUITY)
        if after.is_match and after.over != MATCH_OVER:
            parts = min(parts, WHOLE_EQUITY - 1) | 1
        return parts * _A_PART + lead
    own_turn = after.side_of(after.turn) == side
    for reply in BitSet(moves):
        value = call_at(solver.value_after, (after, reply, solver, floor, ceiling))
        floor, ceiling = (max(floor, value), ceiling) if own_turn else (floor, min(ceiling, value))
        if floor >= ceiling:
            break
    return floor if own_turn else ceiling


@routine
def exact_value(state: State, move: int, solver: Solver) -> int:
    return value_after(state, move, solver, -_UNBOUNDED, _UNBOUNDED)


def forced_share(value: int) -> float | None:
    """The share of the win that best play forces. None if it leaves the match undecided."""
    parts = (value + _A_PART // 2) // _A_PART
    return None if parts % 2 else parts / WHOLE_EQUITY


def solver_for(game: GameInfo, side: int = 0) -> Solver:
    solver = Solver(side=side)
    solver.value_after = address_of(value_after, State(), 0, solver, 0, 0, announce="the solver of endings")
    solver.lead_spread = address_for(game, lead_spread_of)
    return solver
