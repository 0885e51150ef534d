"""Grades a move that was played, on what its seat could know."""

from dataclasses import dataclass

from ..analysis.json_form import column, unlisted
from ..analysis.studies import Runner
from ..kit.info import Aim
from ..kit.scenes import Picture, picture_of
from ..simulation.positions import Position
from ..stats.estimate import ZERO, Estimate
from ..stats.intervals import ALPHA
from .citing import Guide
from .evaluation import evaluate_position, likeliest_best, usual_playouts, with_players
from .reasoning import explained

_SHARE, _FEWEST = 0.25, 60  # of the playouts that advice would give a move
_FIRST_LOOK = 0.4  # of those, for each move that might be the best
_FINALISTS = 3
_OTHER_PLAYOUTS = 2**40  # the best is picked on other playouts than those that measure the loss


@dataclass(frozen=True, kw_only=True)
class Grade:
    move: int = column("step")  # its number in the game, from 1
    seat: int = column("seat")
    player: str
    played: str
    best: str
    loss: Estimate  # of what the moves are ranked by
    mistake: bool  # the loss is beyond the noise
    outlook: Estimate  # the chance of winning after it, or what stands for that
    reasons: list[str]
    position: list[str]
    picture: Picture | None = unlisted()


def _rival(position: Position, played: int, playouts: int, runner: Runner, forced: dict[int, float]) -> int:
    """The likeliest to be better than the move played."""
    others = [move for move in position.moves() if move != played]
    others = [move for move in others if forced.get(move) == 1] or others
    if len(others) > _FINALISTS:
        others = likeliest_best(position, others, round(playouts * _FIRST_LOOK / 2), runner, 2 * _OTHER_PLAYOUTS)[
            :_FINALISTS
        ]
    return (
        likeliest_best(position, others, round(playouts * _FIRST_LOOK), runner, _OTHER_PLAYOUTS)[0]
        if others[1:]
        else others[0]
    )


def grade(
    unseated: Position, played: int, seed: int, effort: float, among: int, runner: Runner, player: str = ""
) -> Grade:
    """`among` is how many decisions are graded, so that the noise is allowed for in all of them at once."""
    position, forced = with_players(unseated, None, seed)
    playouts, name = max(round(usual_playouts(position) * _SHARE * effort), _FEWEST), position.moves()[played]
    pair = (played, _rival(position, played, playouts, runner, forced))
    evaluation = evaluate_position(position, playouts, runner, forced, pair, min(2 * ALPHA / among, ALPHA))
    if evaluation.partial:
        raise KeyboardInterrupt
    if evaluation.moves[0].move != name:
        evaluation = explained(position, evaluation, runner, Guide.nearest(position.setup))
    best, own = evaluation.moves[0], next(move for move in evaluation.moves if move.move == name)
    gap = own.objective_gain.rescaled(1 if position.setup.aim == Aim.LOW_PENALTY else -1)
    loss = Estimate(gap.value, max(gap.low, 0.0), gap.high) if gap.value > 0 else ZERO
    picture = picture_of(position.view(), position.setup.game.scene(position.view()))
    return Grade(
        move=position.state.moves + 1,
        seat=position.seat,
        player=player or f"seat {position.seat}",
        played=name,
        best=best.move if loss.value else name,
        loss=loss,
        mistake=loss.low > 0,
        outlook=own.win_rate if position.setup.aim == Aim.MONEY else own.objective,
        reasons=own.reasons if loss.value else [],
        position=list(picture.lines()),
        picture=picture,
    )
