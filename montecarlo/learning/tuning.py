"""Better parameters by CMA-ES, confirmed on shuffles that the search never saw."""

import math
import numbers
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from ..analysis.answers import Answer
from ..analysis.duels import Duel, DuelFigures
from ..analysis.request import Naming, Request
from ..analysis.studies import Runner, Study
from ..core.errors import InputError
from ..core.text import as_list, as_typed, pick
from ..players.protocol import Player
from ..simulation.setup import Setup
from ..stats.estimate import Estimate
from ..stats.planning import differences
from ..stats.verdicts import MARGIN, Verdict, verdict_on

_CONFIRMATION = 20  # times a candidate's games
_FIRST_STEP = 0.2  # of each range


class Objective(StrEnum):
    WIN = "win_rate"
    SCORE = "score_gain"

    def of(self, figures: DuelFigures) -> Estimate:
        return figures.win_rate if self == Objective.WIN else figures.score_gain


@dataclass(frozen=True)
class TunedParameter:
    start: float
    tuned: float
    range: list[float]


@dataclass(frozen=True)
class TuningFigures:
    spec: str
    parameters: dict[str, TunedParameter]
    tuned: DuelFigures
    start: DuelFigures
    gain: DuelFigures
    fair: float
    objective: Objective
    verdict: Verdict
    generations: int


class Space:
    """The tuned parameters, each scaled to [0, 1]."""

    def __init__(self, start: Player, only: object) -> None:
        numeric = start.tunable
        typed = [word for text in as_list(only) for word in as_typed(text).split(",")]
        names = [pick(word, numeric, f"numeric parameter of {start.name}") for word in typed] or list(
            start.ranges or numeric
        )
        if not names:
            raise InputError(f"{start.name} has no parameters to tune. Give it keyword defaults, such as risk=0.5.")
        self.start, self.ranges = (
            start,
            {name: start.ranges.get(name) or _around(start.parameters[name]) for name in names},
        )

    def origin(self) -> list[float]:
        scaled = [(self.start.parameters[name] - low) / (high - low) for name, (low, high) in self.ranges.items()]
        padding = [0.5] if len(scaled) == 1 else []  # CMA-ES needs two
        return [min(max(value, 0.02), 0.98) for value in scaled] + padding

    def strategy_at(self, point: Sequence[float]) -> Player:
        values = {}
        for (name, (low, high)), scaled in zip(self.ranges.items(), point, strict=False):
            value, whole = (
                low + min(max(float(scaled), 0), 1) * (high - low),
                isinstance(self.start.defaults[name], numbers.Integral),
            )
            values[name] = round(value) if whole else round(value, 2 - math.floor(math.log10(high - low)))
        return self.start.using(**values)


def _around(value: Any) -> tuple[float, float]:
    """For a parameter without a declared range."""
    return (0, 1) if isinstance(value, bool) else (value - max(abs(value), 1), value + max(abs(value), 1))


def _trial(setup: Setup, entrants: Sequence[Player], rival: Player, first: int) -> Study[list[DuelFigures]]:
    """Each entrant's figures, and then the first's less the last's."""
    setups: list[Setup] = []
    figures = [Duel.add_to(setups, setup, entrant, rival).figures() for entrant in entrants]
    return Study(setups, [*figures, differences(figures[0], figures[-1])], first=first)


def tune_parameters(
    setup: Setup, space: Space, rival: Player, objective: Objective, generations: int, shuffles: int, runner: Runner
) -> tuple[Answer[TuningFigures], Player]:
    """Each candidate plays that many shuffles."""
    import numpy as np
    from cmaes import CMA

    start, origin, sides = space.start, np.array(space.origin()), len(setup.sides)
    search = CMA(origin, _FIRST_STEP, bounds=np.array([[0.0, 1.0]] * len(origin)), seed=setup.seed % 2**32)
    centres, partial = [origin], False
    runner.expected = shuffles * sides * (generations * search.population_size + 2 * _CONFIRMATION)
    try:
        for generation in range(generations):
            points = [search.ask() for _ in range(search.population_size)]
            study = _trial(setup, [space.strategy_at(point) for point in points], rival, generation * shuffles)
            runner.play(study, shuffles)
            losses = [-objective.of(entrant).value for entrant in study.answer()[:-1]]
            search.tell(list(zip(points, losses, strict=True)))
            centres.append(search.mean.copy())
    except KeyboardInterrupt:
        partial = True
    # The centre still wanders with the noise, so its last quarter is averaged.
    tuned = space.strategy_at(np.mean(centres[-max(len(centres) // 4, 1) :], axis=0))
    check = _trial(setup, [tuned, start], rival, generations * shuffles)
    partial = partial or not runner.play_or_stop(check, _CONFIRMATION * shuffles)
    after, before, gain = check.answer()
    parameters = {
        name: TunedParameter(start.parameters[name], tuned.parameters[name], list(span))
        for name, span in space.ranges.items()
    }
    verdict = verdict_on(objective.of(gain), 0, MARGIN * (objective == Objective.WIN))
    figures = TuningFigures(
        tuned.full_label, parameters, after, before, gain, 1 / sides, objective, verdict, len(centres) - 1
    )
    request = Request.of("tune", setup, Naming.of([start, rival]), [start.label, rival.label])
    return Answer(request, check.n * sides, partial, figures), tuned
