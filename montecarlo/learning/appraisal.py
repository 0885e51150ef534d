"""What a playbook wins, what each of its steps is worth, and what fewer of them would win."""

from dataclasses import dataclass
from functools import cache

from ..analysis.duels import Duel, DuelFigures
from ..analysis.json_form import column, inline
from ..analysis.studies import Study
from ..players.steps import Step, sentence
from ..simulation.setup import Setup
from ..stats.estimate import Estimate
from ..stats.planning import planned
from .mining import Mined, Mining

_SHARE = 0.6  # of a usual run's matches, for each playbook that is measured


@dataclass(frozen=True, kw_only=True)
class StepFigures:
    """Its worth is what the playbook loses without it."""

    text: str = column("subject")
    when: str | None = None
    most: str | None = None
    least: str | None = None
    worth: Estimate  # in win rate
    score_worth: Estimate


@dataclass(frozen=True, kw_only=True)
class Shortened:
    length: int = column("step")
    kept: list[int]  # the steps' numbers, from 1
    win_rate: Estimate


@dataclass(frozen=True, kw_only=True)
class PlaybookFigures:
    spec: str  # empty if no file was written
    fair: float
    confirmed: DuelFigures = inline()
    trained: bool  # a network was first trained at this table
    steps: list[StepFigures]
    by_length: list[Shortened]


def appraisal(mining: Mining, mined: Mined, spec: str) -> Study[PlaybookFigures]:
    """On fresh shuffles."""
    setups, steps, by_need = list[Setup](), mined.steps, mined.by_need

    @cache
    def duel(places: frozenset[int]) -> Duel:
        return Duel.add_to(
            setups, mining.setup, mining.playbook([steps[place] for place in sorted(places)]), mining.rival
        )

    def step_figures(place: int, step: Step) -> StepFigures:
        lacking = duel(frozenset(by_need) - {place})
        return StepFigures(
            text=sentence(mining.setup.game, step),
            when=step.when or None,
            most=step.feature if step.most else None,
            least=None if step.most else step.feature,
            worth=planned(whole.win_rate - lacking.win_rate),
            score_worth=planned(whole.score_gain - lacking.score_gain),
        )

    def shortened(length: int) -> Shortened:
        kept = sorted(place + 1 for place in by_need[:length])
        return Shortened(length=length, kept=kept, win_rate=planned(duel(frozenset(by_need[:length])).win_rate))

    whole = duel(frozenset(by_need))
    figures = PlaybookFigures(
        spec=spec,
        fair=float(whole.fair),
        confirmed=whole.figures(),
        trained=not mining.setup.is_usual,
        steps=[step_figures(place, step) for place, step in enumerate(steps)],
        by_length=[shortened(length) for length in range(1, len(steps) + 1)],
    )
    return Study(setups, figures, first=mined.shuffles)


def appraisal_shuffles(mining: Mining) -> int:
    return mining.shuffles(mining.setup, _SHARE)
