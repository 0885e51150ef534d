"""Evaluates a position: every legal move, played out many times over the same guesses at the hidden cards."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..engine.positions import Position
from ..engine.setup import Opening
from ..games.base.description import Aim
from ..games.base.parts import parts_of
from ..players.protocol import cost_of
from ..stats.estimate import ZERO, Estimate
from ..stats.estimators import Ratio
from ..stats.intervals import ALPHA, normal_quantile
from ..stats.planning import differences, filled, planned
from .json_form import column
from .outcomes import Outcomes
from .studies import Runner, Study


@dataclass(frozen=True, kw_only=True)
class MoveValue:
    """Gains are over the best move."""

    move: str = column("subject")
    win_rate: Estimate
    score_gain: Estimate
    win_gain: Estimate
    close: bool  # not shown to be worse than the best
    about: str
    objective: Estimate  # what the moves are ranked by
    objective_gain: Estimate


@dataclass(frozen=True)
class Evaluation:
    moves: list[MoveValue]  # best first
    n: int  # playouts of each
    partial: bool
    solved: bool  # the ranking is exact


@dataclass(frozen=True)
class _Outlook:
    win: Estimate
    score: Estimate
    objective: Estimate


def _ratios(games: Outcomes, side: int) -> list[Ratio]:
    """Those of an outlook."""
    objectives = {
        Aim.WIN: games.win_rate(side),
        Aim.MONEY: games.mean_lead(side),
        Aim.LOW_PENALTY: games.mean_score(games.side_score(side)),
        Aim.NOT_LOSING: Ratio(games.win(side).happened, kind="share"),
    }
    return [games.win_rate(side), games.mean_lead(side), objectives[games.setup.aim]]


def usual_playouts(position: Position) -> int:
    """For each move, so as to take a few seconds."""
    game = position.setup.game
    deals = game.default_deals // max(cost_of(position.setup.lineup), 2) // max(len(position.moves()), 4)
    return max(int(float(f"{deals / (game.deals_per_match if position.state.is_match else 1):.1g}")), 10)


def _knowing(outlook: _Outlook, share: float) -> _Outlook:
    certain = Estimate(share, share, share)
    return replace(outlook, win=certain, objective=certain)


def evaluate_position(position: Position, playouts: int, runner: Runner, forced: Mapping[int, float]) -> Evaluation:
    """The line-up of the position's set-up plays on after each move. `forced` has the known shares of the win."""
    setup, moves, side = position.setup, position.moves(), position.state.side_of(position.seat)
    setups = [replace(setup, opening=Opening(bytes(position.state), move)) for move in moves]
    ratios = [_ratios(Outcomes(opened, place), side) for place, opened in enumerate(setups)]
    outlooks = dict(zip(moves, (_Outlook(*map(planned, each)) for each in ratios), strict=True))
    gaps = {best: {move: differences(outlooks[move], outlooks[best]) for move in moves} for best in moves}
    study = Study(setups, gaps)
    partial = not runner.play_or_stop(study, playouts)
    if not study.n:
        raise KeyboardInterrupt

    # The best move is picked from these same games, so the intervals hold at once for every move, pair and figure.
    z = normal_quantile(ALPHA / (len({ratio.top for ratio in ratios[0]}) * len(moves) * (len(moves) + 1) // 2))
    found, sign = filled(outlooks, study.sums, z), -1 if setup.aim == Aim.LOW_PENALTY else 1
    forced = {move: share for move, share in forced.items() if found[move].win.value == share}  # in every guess
    found |= {move: _knowing(found[move], share) for move, share in forced.items()}
    merits = {move: (sign * o.objective.value, forced.get(move) == 1, o.score.value) for move, o in found.items()}
    order = sorted(moves, key=merits.__getitem__, reverse=True)
    gains = filled(gaps[order[0]], study.sums, z) | {order[0]: _Outlook(ZERO, ZERO, ZERO)}
    if order[0] in forced:
        gains |= {move: _knowing(gains[move], share - forced[order[0]]) for move, share in forced.items()}
    values = [
        MoveValue(
            move=moves[move],
            win_rate=found[move].win,
            score_gain=gains[move].score,
            win_gain=gains[move].win,
            close=gains[move].objective.sign() == 0,
            about=parts_of(setup.game).describe_move(position.view(), move),
            objective=found[move].objective,
            objective_gain=gains[move].objective,
        )
        for move in order
    ]
    return Evaluation(values, study.n, partial, solved=len(forced) == len(moves) or forced.get(order[0]) == 1)


@dataclass(frozen=True)
class AdviceFigures:
    moves: list[MoveValue]
    cards: dict[str, str]  # those typed, as they were understood
    assumed: list[str]
    position: list[str]
    ranked_by: Aim
    solved: bool  # nothing is hidden, and the ranking is exact
