"""Evaluates a position: every legal move, played out many times over the same guesses at the hidden cards."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..analysis.json_form import column
from ..analysis.options import read_strategies, seated
from ..analysis.outcomes import Outcomes
from ..analysis.studies import Runner, Study
from ..core.text import as_list
from ..kit.info import Aim
from ..kit.typed_position import Payout
from ..learning.table_players import all_at_table
from ..players.protocol import cost_of
from ..players.specs import CHAMPION, SOLVER
from ..simulation.positions import Position
from ..simulation.setup import Opening, Setup
from ..simulation.threads import interruptibly
from ..stats.estimate import ZERO, Estimate
from ..stats.estimators import Ratio
from ..stats.intervals import ALPHA, normal_quantile
from ..stats.planning import differences, filled, planned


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
    reasons: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Evaluation:
    moves: list[MoveValue]  # best first
    n: int  # playouts of each
    partial: bool
    solved: bool  # the ranking is exact


@dataclass(frozen=True)
class _MoveFigures:
    win: Estimate
    score: Estimate
    objective: Estimate


def _ratios(games: Outcomes, side: int) -> list[Ratio]:
    """Those of a move's figures."""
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
    deals = game.sizes.deals // max(cost_of(position.setup.lineup), 2) // max(len(position.moves()), 4)
    return max(int(float(f"{deals / (game.sizes.deals_per_match if position.state.is_match else 1):.1g}")), 10)


def _knowing(figures: _MoveFigures, share: float) -> _MoveFigures:
    certain = Estimate(share, share, share)
    return replace(figures, win=certain, objective=certain)


def with_players(position: Position, strategies: object, seed: int) -> tuple[Position, dict[int, float]]:
    """Seats those who play on, from the seat to play; by default the champion, and then open endings are solved.

    The second is the share of the win, for each move that forces one.
    """
    solving = not as_list(strategies) and interruptibly(position.is_open)
    named = read_strategies(position.setup.game, as_list(strategies) or (SOLVER if solving else CHAMPION))
    lineup, me = seated(position.setup, all_at_table(position.setup, named)).lineup, position.seat
    setup = replace(position.setup, seed=seed, lineup=lineup[-me:] + lineup[:-me])
    return Position(setup, position.state), interruptibly(position.forced_shares) if solving else {}


def _openings(position: Position, moves: Iterable[int]) -> list[Setup]:
    return [replace(position.setup, opening=Opening(bytes(position.state), move)) for move in moves]


def _sign(setup: Setup) -> int:
    return -1 if setup.aim == Aim.LOW_PENALTY else 1


def likeliest_best(position: Position, moves: Sequence[int], playouts: int, runner: Runner, first: int) -> list[int]:
    """The moves in order, by a quick look at the playouts from `first`."""
    setups, side = _openings(position, moves), position.state.side_of(position.seat)
    study = Study(
        setups, [planned(_ratios(Outcomes(setup, k), side)[-1]) for k, setup in enumerate(setups)], first=first
    )
    runner.play(study, playouts)
    merits = {move: _sign(position.setup) * found.value for move, found in zip(moves, study.answer(), strict=True)}
    return sorted(moves, key=merits.__getitem__, reverse=True)


def evaluate_position(
    position: Position,
    playouts: int,
    runner: Runner,
    forced: Mapping[int, float],
    only: Collection[int] = (),
    alpha: float = ALPHA,
) -> Evaluation:
    """Of `only` some moves, or of all. The set-up's line-up plays on. `forced` has the known shares of the win."""
    setup, side = position.setup, position.state.side_of(position.seat)
    moves = {move: name for move, name in position.moves().items() if move in only or not only}
    setups, forced = _openings(position, moves), {move: share for move, share in forced.items() if move in moves}
    ratios = [_ratios(Outcomes(opened, place), side) for place, opened in enumerate(setups)]
    planned_figures = dict(zip(moves, (_MoveFigures(*map(planned, each)) for each in ratios), strict=True))
    gaps = {best: {move: differences(planned_figures[move], planned_figures[best]) for move in moves} for best in moves}
    study = Study(setups, gaps)
    partial = not runner.play_or_stop(study, playouts)
    if not study.n:
        raise KeyboardInterrupt

    # The best move is picked from these same games, so the intervals hold at once for every move, pair and figure.
    z = normal_quantile(alpha / (len({ratio.top for ratio in ratios[0]}) * len(moves) * (len(moves) + 1) // 2))
    found, sign = filled(planned_figures, study.sums, z), _sign(setup)
    forced = {move: share for move, share in forced.items() if found[move].win.value == share}  # in every guess
    found |= {move: _knowing(found[move], share) for move, share in forced.items()}
    merits = {move: (sign * o.objective.value, forced.get(move) == 1, o.score.value) for move, o in found.items()}
    order = sorted(moves, key=merits.__getitem__, reverse=True)
    gains = filled(gaps[order[0]], study.sums, z) | {order[0]: _MoveFigures(ZERO, ZERO, ZERO)}
    if order[0] in forced:
        gains |= {move: _knowing(gains[move], share - forced[order[0]]) for move, share in forced.items()}
    values = [
        MoveValue(
            move=moves[move],
            win_rate=found[move].win,
            score_gain=gains[move].score,
            win_gain=gains[move].win,
            close=gains[move].objective.sign() == 0,
            about=setup.game.describe_move(position.view(), move),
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
    remarks: list[str]  # on the position
    payout: list[Payout] | None = None  # of a hand that has already won, which has no moves
