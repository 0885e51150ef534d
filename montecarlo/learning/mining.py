"""Finds a playbook: drafted against a network's choices, then chosen by play, since those are only a proxy."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np
from threadpoolctl import threadpool_limits

from ..analysis.duels import Duel, judging_setup
from ..analysis.options import usual_size
from ..analysis.studies import Progress, Runner, Stage, Study
from ..kit.features import WINS_NOW, Effort
from ..players.network import Network
from ..players.playbook import Playbook, shipped_steps
from ..players.protocol import Player
from ..players.steps import Step, effort_of
from ..simulation.setup import Setup
from ..stats.intervals import Z
from ..stats.planning import planned
from .drafting import Drafter, Drafts, simpler
from .regret import Sample
from .training import self_taught

USUAL_LENGTH = 8
_WINNING = Step(WINS_NOW, True)
_DECISIONS, _FEWEST_DECISIONS = 40_000, 2000
_OTHER_SEED = 2**62  # the sample is of other shuffles than any that are measured
_PROPOSALS = 14
_FIRST_LOOK, _LOOKS = 0.08, 3  # as a share of a usual run's games; each later look doubles them
_TRAINING = 0.5  # the effort spent on a table that is not the usual one
_LITTLE_REGRET = 1.02
# How many standard errors a draft must gain in play, by how it stands to the best so far.
_IF_CLOSER, _IF_FURTHER, _IF_SIMPLER = 0.5, 1.5, -1.0  # closer to the network, or further from it
_BENEFIT_OF_DOUBT = 1.2


@dataclass(frozen=True, kw_only=True)
class Mining:
    """What is to be found."""

    setup: Setup
    teacher: Network
    rival: Player
    length: int
    effort: float
    features: Effort  # the most that a step may ask of a player
    longer: float  # how many times as long as usual a match is here

    def shuffles(self, setup: Setup, share: float) -> int:
        """For a share of a usual run. It grows with the effort, but more slowly."""
        games = usual_size(setup) / (self.longer if setup.unit == "match" and not setup.game.for_money else 1)
        return max(math.ceil(games * share * math.sqrt(self.effort) / len(setup.sides)), 2)

    @property
    def first_steps(self) -> tuple[Step, ...]:
        """A move that wins at once is too rare for any sample to teach."""
        return (_WINNING,) if WINS_NOW in self.setup.game.features.columns(of_move=True) else ()

    def playbook(self, steps: Sequence[Step], spec: str = "") -> Playbook:
        return Playbook(game=self.setup.game.name, spec=spec, written=tuple(steps), table=self.setup.table)


@dataclass(frozen=True)
class Mined:
    steps: tuple[Step, ...]
    by_need: list[int]  # the steps' places, from the one that is missed most
    shuffles: int  # how many of the seed's first ones went into choosing it
    partial: bool


class _Contest:
    """Keeps the best draft so far. A newcomer must show itself against it, on fresh shuffles."""

    def __init__(self, mining: Mining, sample: Sample, first: Drafts, runner: Runner) -> None:
        self._mining, self._sample, self._runner = mining, sample, runner
        self._setup, self._tried = judging_setup(mining.setup), {first}
        self.best, self.shuffles = first, 0

    def offer(self, new: Drafts, bar: float) -> bool:
        """It wins if it gains more than `bar` standard errors. A likely loser is given up early."""
        if new in self._tried:
            return False
        self._tried.add(new)
        mining, setups = self._mining, list[Setup]()
        books = (mining.playbook([*mining.first_steps, *map(self._sample.step, drafts)]) for drafts in (new, self.best))
        newcomer, holder = (Duel.add_to(setups, self._setup, book, mining.rival) for book in books)
        study = Study(setups, planned(newcomer.merit - holder.merit), first=self.shuffles)
        for look in range(_LOOKS):
            self.shuffles = study.first + mining.shuffles(self._setup, _FIRST_LOOK * 2**look)
            self._runner.play(study, self.shuffles - study.first)
            errors = Z * study.answer().value / study.answer().reach
            if not bar - _BENEFIT_OF_DOUBT < errors < bar + Z:
                break
        self.best = new if errors > bar else self.best
        return errors > bar


def _improve(mining: Mining, drafter: Drafter, contest: _Contest, progress: Progress) -> None:
    dice, proposals = np.random.default_rng(mining.setup.seed), round(_PROPOSALS * math.sqrt(mining.effort))
    for number in range(proposals):
        progress.show(number + 1, proposals + 2)
        new = drafter.shaken(contest.best, mining.length - len(mining.first_steps), dice)
        contest.offer(new, _IF_CLOSER if drafter.cost(new) < drafter.cost(contest.best) else _IF_FURTHER)


def _simplify(drafter: Drafter, contest: _Contest) -> None:
    """Of two that play alike, the simpler is kept."""
    while True:
        most = _LITTLE_REGRET * drafter.sample.regret(contest.best)
        plainer = (new for new in sorted(simpler(contest.best), key=drafter.cost) if drafter.sample.regret(new) <= most)
        if not any(contest.offer(new, _IF_SIMPLER) for new in plainer):
            return


def mine(mining: Mining, runner: Runner, progress: Progress) -> Mined:
    """Once there is a first draft, Ctrl-C gives the best so far."""
    setup, threads, partial = mining.setup, runner.local_threads, False
    teacher, training = mining.teacher, 0 if setup.is_usual or mining.teacher.trained else 0.3
    if training:
        stage = Stage(progress, 0, training)
        teacher = replace(
            teacher, trained=self_taught(teacher.weights, setup, _TRAINING * mining.effort, threads, stage)
        )
    decisions, first = round(_DECISIONS * min(math.sqrt(mining.effort), 3)), mining.first_steps
    shipped, length = [step for step in shipped_steps(setup.game) if step not in first], mining.length - len(first)
    shipped = [step for step in shipped if effort_of(setup.game, step).is_within(mining.features)]
    sampled, decisions = replace(setup, seed=setup.seed ^ _OTHER_SEED), max(decisions, _FEWEST_DECISIONS)
    sample = Sample(sampled, teacher, decisions, threads, shipped, effort=mining.features)
    with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
        drafter = Drafter(sample, pool)
        half = drafter.revised(drafter.filled((), length // 2))
        contest = _Contest(mining, sample, drafter.revised(drafter.filled(half, length)), runner)
        try:
            if 0 < len(shipped) <= length:
                contest.offer(tuple(map(sample.draft, shipped)), _IF_FURTHER)
            _improve(mining, drafter, contest, Stage(progress, training, 1))
            _simplify(drafter, contest)
        except KeyboardInterrupt:
            partial = True
    by_need = [*range(len(first)), *(len(first) + place for place in drafter.by_need(contest.best))]
    return Mined((*first, *map(sample.step, contest.best)), by_need, contest.shuffles, partial)
