"""A whole training: rounds of play, checkpoints on the way, and a confirmation on fresh shuffles."""

import math
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain

from ..analysis.answers import Answer
from ..analysis.duels import DuelFigures, duel_study
from ..analysis.json_form import column, inline
from ..analysis.options import usual_size
from ..analysis.request import Naming, Request
from ..analysis.studies import Progress, Runner
from ..core.errors import InputError
from ..core.files import Output
from ..players.network import Network
from ..players.protocol import Bot, Player
from ..players.weights import Weights
from ..simulation.setup import Setup
from ..simulation.threads import interruptibly
from ..stats.estimate import Estimate
from .self_play import SelfPlay

_CHECKPOINTS = 10
_MOVES_IN_A_ROUND = 250_000
_FEWEST_ROUNDS = 20
_CHECKED, _CONFIRMED = 0.2, 2.0  # shares of a usual run's matches


@dataclass(frozen=True, kw_only=True)
class Checkpoint:
    moves: int = column("step")  # played in training so far
    win_rate: Estimate


@dataclass(frozen=True, kw_only=True)
class TrainingFigures:
    spec: str  # empty if no file was written
    fair: float
    confirmed: DuelFigures = inline()
    best_response: bool  # else it learned by self-play
    moves: int  # played in training by the network that was kept
    curve: list[Checkpoint]


@dataclass(frozen=True, kw_only=True)
class Course:
    """What is to be learned."""

    setup: Setup
    rival: Player  # whom the network is measured against
    best_response: bool  # it also trains against the rival, and not against itself
    start: Weights | None
    effort: float
    any_table: bool
    spec: str

    def network(self, weights: Weights) -> Network:
        table = replace(self.setup.table, any_table=self.any_table)
        return Network(game=self.setup.game.name, spec=self.spec, trained=replace(weights, made_for=table))

    def shuffles(self, share: float) -> int:
        """For a measurement. It grows with the effort, but more slowly."""
        matches = usual_size(replace(self.setup, lineup=(Network(), self.rival))) * share * math.sqrt(self.effort)
        return math.ceil(matches / len(self.setup.sides))

    def sparring_bot(self) -> Bot | None:
        if not self.best_response:
            return None
        if self.rival.is_slow:
            raise InputError(f"{self.rival.label} is too slow to train against. Try champion.")
        bot = self.rival.prepare(self.setup.game)
        if not bot.address:
            raise InputError(f"Training needs a rival that compiles. {bot.notice}")
        return bot


def _best_of(curve: list[Checkpoint]) -> int:
    """The latest, unless an earlier one is clearly better."""
    best = max(range(len(curve)), key=lambda place: curve[place].win_rate.value)
    return best if curve[best].win_rate.low > curve[-1].win_rate.high else len(curve) - 1


def _schedule(setup: Setup, effort: float) -> tuple[int, int]:
    """How many rounds, and of how many moves."""
    moves = setup.game.sizes.training_moves * effort
    rounds = max(round(moves / _MOVES_IN_A_ROUND), _FEWEST_ROUNDS)
    return rounds, math.ceil(moves / rounds)


def self_taught(start: Weights | None, setup: Setup, effort: float, threads: int, progress: Progress) -> Weights:
    """By self-play at this table. Nothing is measured."""
    rounds, each = _schedule(setup, effort)
    play = interruptibly(lambda: SelfPlay(setup, start, None, any_table=False))
    with closing(play.rounds(rounds, each, threads)) as learned:
        for number in learned:
            progress.show(number, rounds)
    return replace(play.weights, made_for=setup.table)


def _checkpoints(course: Course, runner: Runner, progress: Progress) -> Iterator[tuple[Checkpoint, Weights]]:
    """All are measured on the same shuffles. The first is from before any training."""
    rounds, each = _schedule(course.setup, course.effort)
    checked = {part * rounds // _CHECKPOINTS for part in range(_CHECKPOINTS + 1)}
    rival = course.sparring_bot()
    play = interruptibly(lambda: SelfPlay(course.setup, course.start, rival, any_table=course.any_table))
    with closing(play.rounds(rounds, each, runner.executor.threads)) as learned:
        for number in chain([0], learned):
            if number in checked:
                study = duel_study(course.setup, course.network(play.weights), course.rival)
                runner.play(study, course.shuffles(_CHECKED))
                yield Checkpoint(moves=number * each, win_rate=study.answer().win_rate), play.weights
            progress.show(number, rounds)


def train_network(
    course: Course, runner: Runner, progress: Progress, output: Output | None
) -> tuple[Answer[TrainingFigures], Network]:
    """`output` keeps the best weights so far, at each checkpoint after the first."""
    curve, networks, partial = list[Checkpoint](), list[Weights](), False
    try:
        with closing(progress):
            for checkpoint, weights in _checkpoints(course, runner, progress):
                networks.append(weights)
                curve.append(checkpoint)
                if output and checkpoint.moves:
                    output.keep(course.network(networks[_best_of(curve)]).weights.as_file())
    except KeyboardInterrupt:
        if len(curve) < 2:
            raise
        partial = True

    network, checked = course.network(networks[_best_of(curve)]), course.shuffles(_CHECKED)
    if output:
        network = replace(network, spec=output.close(network.weights.as_file(), finished=not partial))
    study = duel_study(course.setup, network, course.rival, first=checked)
    partial |= not runner.play_or_stop(study, checked if partial else course.shuffles(_CONFIRMED))
    if not study.n:
        raise KeyboardInterrupt
    sides = len(course.setup.sides)
    figures = TrainingFigures(
        spec=network.spec,
        fair=1 / sides,
        confirmed=study.answer(),
        best_response=course.best_response,
        moves=curve[_best_of(curve)].moves,
        curve=curve,
    )
    request = Request.of("train", course.setup, Naming.of([network, course.rival]), [network.label, course.rival.label])
    return Answer(request, study.n * sides, partial, figures), network
