"""What each of a strategy's tips is worth: one side changes its mind about that tip alone, in every seat in turn."""

from dataclasses import dataclass

from montecarlo.core.text import as_typed
from montecarlo.engine.setup import Setup
from montecarlo.players.protocol import Player
from montecarlo.runs.duels import Duel, DuelFigures
from montecarlo.runs.studies import Study
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.intervals import ALPHA, normal_quantile
from montecarlo.stats.planning import planned
from montecarlo.stats.verdicts import Verdict, verdict_on


@dataclass(frozen=True)
class PricedTip:
    """Its figures are what following the tip gains over ignoring it."""

    parameter: str
    advice: str
    followed: bool  # by the strategy as it stands
    trial: str  # the setting that was tried against it
    win_rate: Estimate
    score: Estimate
    verdict: Verdict
    matches: int


def _switched(adviser: Player, parameter: str) -> Player:
    if adviser.parameters[parameter]:
        return adviser.using(**{parameter: 0})
    if isinstance(adviser.defaults[parameter], bool) or parameter not in adviser.ranges:
        return adviser.using(**{parameter: adviser.defaults[parameter] or 1})
    low, high = adviser.ranges[parameter]
    return adviser.using(**{parameter: adviser.defaults[parameter] or high or low})


class TipTrial:
    """Against its own kind a strategy wins exactly its fair share of a shuffle's rotations, so that needs no games."""

    def __init__(self, setup: Setup, adviser: Player) -> None:
        self.adviser, self.sides = adviser, len(setup.sides)
        self.switched = {parameter: _switched(adviser, parameter) for parameter in adviser.tips}
        self.studies: list[Study[DuelFigures]] = []
        for changed in self.switched.values():
            setups: list[Setup] = []
            duel = Duel.add_to(setups, setup, changed, adviser)
            self.studies.append(
                Study(setups, DuelFigures(planned(duel.win_rate - duel.fair), planned(duel.score_gain)))
            )

    def prices(self) -> list[PricedTip]:
        """Best first. The intervals hold for all the tips, and both figures, at once."""
        priced = []
        for (parameter, changed), study in zip(self.switched.items(), self.studies, strict=True):
            followed = bool(self.adviser.parameters[parameter])
            found = study.answer(normal_quantile(ALPHA / (2 * len(self.studies))))
            win_rate, score = (each.rescaled(-1 if followed else 1) for each in (found.win_rate, found.score_gain))
            advice, trial = str(self.adviser.tips[parameter]), f"{parameter}={as_typed(changed.parameters[parameter])}"
            verdict, matches = verdict_on(win_rate, 0), study.n * self.sides
            priced.append(PricedTip(parameter, advice, followed, trial, win_rate, score, verdict, matches))
        return sorted(priced, key=lambda tip: -tip.win_rate.value)
