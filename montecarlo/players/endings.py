"""Solves the rest of a deal between two sides, where nothing is hidden any more: minimax over the game's own rules."""

from ..games.base.description import Game
from ..games.base.parts import parts_of
from ..games.base.state import MATCH_OVER, GameState
from ..games.base.turns import step
from ..jit.bitset import BitSet
from ..jit.calls import call_at
from ..jit.kernel import address_of, routine
from ..jit.memory import copy_until, scratch_like
from ..jit.structs import Struct, struct
from .outlook import outlook

# A value is a side's outlook in these parts, plus its lead in points, which only settles ties.
# The number of parts is odd where the match goes on, and the outlook is only an estimate.
WHOLE_OUTLOOK, _A_PART = 1 << 30, 1 << 12
_UNBOUNDED = 1 << 60


@struct
class Solver(Struct):
    side: int  # whose value it is
    # Addresses:
    lead_spread: int
    value_after: int  # Numba cannot cache a function that calls itself by name


@routine
def value_after(state: GameState, move: int, solver: Solver, floor: int, ceiling: int) -> int:
    """Of a move, with the best play after it. It is exact only between `floor` and `ceiling`."""
    after = scratch_like(state)
    copy_until(after, state, "arranged_deals")
    moves, side = step(after, move), solver.side
    if not moves:
        lead = after.standing(side) - after.standing(1 - side)
        parts = int(outlook(after, side, solver.lead_spread) * WHOLE_OUTLOOK)
        if after.is_match and after.over != MATCH_OVER:
            parts = min(parts, WHOLE_OUTLOOK - 1) | 1
        return parts * _A_PART + lead
    own_turn = after.side_of(after.turn) == side
    for reply in BitSet(moves):
        value = call_at(solver.value_after, (after, reply, solver, floor, ceiling))
        floor, ceiling = (max(floor, value), ceiling) if own_turn else (floor, min(ceiling, value))
        if floor >= ceiling:
            break
    return floor if own_turn else ceiling


@routine
def exact_value(state: GameState, move: int, solver: Solver) -> int:
    return value_after(state, move, solver, -_UNBOUNDED, _UNBOUNDED)


def forced_share(value: int) -> float | None:
    """The share of the win that best play forces. None if it leaves the match undecided."""
    parts = (value + _A_PART // 2) // _A_PART
    return None if parts % 2 else parts / WHOLE_OUTLOOK


def solver_for(game: Game, side: int = 0) -> Solver:
    parts = parts_of(game)
    state, solver = parts.blank_state(), Solver(side=side)
    solver.value_after = address_of(value_after, state, 0, solver, 0, 0, announce=f"the endings of {game.title}")
    solver.lead_spread = address_of(parts.lead_spread, state)
    return solver
