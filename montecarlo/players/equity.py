"""A side's prospects once a deal is over."""

from ..jit.bits import has, size
from ..jit.calls import call_at
from ..jit.kernel import kernel, routine
from ..kit.state import MATCH_OVER, State

_SWINGS = 64  # so many that no score is beyond the scale
LOG_ODDS_A_SPREAD = 1.7  # makes a logistic curve close to a normal one


@kernel
def _odds(gap: float) -> float:
    """Close to exp(gap), from operations that every processor rounds alike."""
    root = 1 + abs(gap) / 8
    square = root * root
    odds = square * square * square * square
    return odds if gap >= 0 else 1 / odds


@routine
def equity(state: State, side: int, spread_address: int) -> float:
    """A side's share of the win after a deal; in a match that goes on, an estimate from the scores.

    Where each side minds only its own penalty, it is that, on the same scale.
    """
    if state.for_penalty:
        return min(max(0.5 + state.standing(side) / (_SWINGS * max(state.swing, 1)), 0.0), 1.0)
    if state.over == MATCH_OVER or not state.is_match:
        return has(state.winners, side) / size(state.winners)
    spread, against = max(call_at(spread_address, (state,)), 1), 0.0
    for other in range(state.sides):
        against += _odds(LOG_ODDS_A_SPREAD * (state.standing(other) - state.standing(side)) / spread)
    return 1 / against
