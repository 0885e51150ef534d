"""A side's prospects once a deal is over."""

from ..games.base.state import MATCH_OVER, GameState
from ..jit.bits import has, size
from ..jit.calls import call_at
from ..jit.kernel import kernel, routine

LOG_ODDS_A_SPREAD = 1.7  # makes a logistic curve close to a normal one


@kernel
def _odds(gap: float) -> float:
    """Close to exp(gap), from operations that every processor rounds alike."""
    root = 1 + abs(gap) / 8
    square = root * root
    odds = square * square * square * square
    return odds if gap >= 0 else 1 / odds


@routine
def outlook(state: GameState, side: int, spread_address: int) -> float:
    """A side's share of the win after a deal; in a match that goes on, an estimate from the scores."""
    if state.over == MATCH_OVER or not state.is_match:
        return has(state.winners, side) / size(state.winners)
    spread, against = max(call_at(spread_address, (state,)), 1), 0.0
    for other in range(state.sides):
        against += _odds(LOG_ODDS_A_SPREAD * (state.standing(other) - state.standing(side)) / spread)
    return 1 / against
