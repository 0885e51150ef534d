"""A game against the computer, with hint, undo and coach. The terminal and the page both drive it."""

from collections.abc import Iterator, Sequence

from ..analysis.studies import Runner
from ..core.errors import InputError
from ..kit.info import Aim
from ..learning.table_players import all_at_table
from ..players.protocol import Player
from ..simulation.positions import Position
from .citing import Guide
from .evaluation import Evaluation, evaluate_position, usual_playouts, with_players
from .grading import Grade, grade
from .play import Play, position_of
from .reasoning import explained

_HINT_SHARE = 0.25  # of the playouts of `advise`
_COSTLY_CHANCE, _COSTLY_SWING = 0.01, 0.02  # the coach lets a smaller loss pass


def ranked(unseated: Position, share: float, runner: Runner, *, with_reasons: bool = True) -> Evaluation:
    """Every move, on a share of the usual playouts. One position always gets the same answer."""
    position, forced = with_players(unseated, None, unseated.state.moves)
    evaluation = evaluate_position(position, max(round(usual_playouts(position) * share), 10), runner, forced)
    if evaluation.partial:
        raise KeyboardInterrupt
    return explained(position, evaluation, runner, Guide.nearest(position.setup)) if with_reasons else evaluation


def hint_at(position: Position, runner: Runner) -> Evaluation:
    return ranked(position, _HINT_SHARE, runner)


def graded_alone(position: Position, move: int, runner: Runner) -> Grade:
    return grade(position, move, position.state.moves + 1, 1, 1, runner)


def coached(position: Position, move: int, runner: Runner) -> Grade | None:
    """The grade of a move, if it is costly enough to speak up."""
    setup, found = position.setup, graded_alone(position, move, runner)
    is_chance = setup.aim in (Aim.WIN, Aim.NOT_LOSING)
    costly = _COSTLY_CHANCE if is_chance else _COSTLY_SWING * setup.game.sizes.score_swing
    return found if found.mistake and found.loss.value >= costly else None


class Practice:
    def __init__(self, game: Play, seat: int, named: Sequence[Player]) -> None:
        """Those `named` take the other seats in playing order, and the last fills the rest."""
        setup = position_of(game).setup
        if len(named) >= setup.players:
            raise InputError(f"{len(named)} strategies do not fit the {setup.players - 1} other seats.")
        players = all_at_table(setup, list(named))
        self.game, self.seat = game, seat
        self.others = {
            (seat + later) % setup.players: players[min(later, len(players)) - 1] for later in range(1, setup.players)
        }
        self.earlier: list[Play] = []  # at each of the player's own choices

    def replies(self) -> Iterator[None]:
        """Plays for the others until it is the player's turn, pausing after each move."""
        while (seat := self.game.turn) in self.others:
            self.game.play(self.game.choice(self.others[seat]))
            yield

    def play(self, move: str | int) -> None:
        before = self.game.copy()
        self.game.play(move)
        self.earlier += [before] if len(before.moves) > 1 else []

    def undo(self) -> None:
        if not self.earlier:
            raise InputError("There is nothing to undo.")
        self.game = self.earlier.pop()

    def resume(self, moves: Sequence[str]) -> None:
        """Plays every seat's moves so far. The others choose again, to remember what they did."""
        for move in moves:
            if (seat := self.game.turn) in self.others:
                self.game.choice(self.others[seat])
                self.game.play(move)
            else:
                self.play(move)
