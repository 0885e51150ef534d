"""What each of a strategy's tips is worth: one side changes its mind about that tip alone, in every seat in turn."""

from dataclasses import dataclass

from montecarlo.core.text import as_typed
from montecarlo.display.charts.frames import rescaled
from montecarlo.display.formats import Estimate
from montecarlo.engine.setup import Setup
from montecarlo.players.function import Strategy
from montecarlo.runs.duels import Duel
from montecarlo.runs.studies import Study
from montecarlo.runs.tournament import MARGIN, Judging
from montecarlo.stats.intervals import ALPHA


@dataclass(frozen=True)
class PricedTip:
    """Its figures are what following the tip gains over ignoring it."""

    parameter: str
    advice: str
    followed: bool  # by the strategy as it stands
    trial: str  # the setting that was tried against it
    win_rate: Estimate
    score: Estimate
    verdict: str  # as in `compare`
    matches: int


def _switched(adviser: Strategy, parameter: str) -> Strategy:
    if adviser.parameters[parameter]:
        return adviser.using(**{parameter: 0})
    if isinstance(adviser.defaults[parameter], bool) or parameter not in adviser.ranges:
        return adviser.using(**{parameter: adviser.defaults[parameter] or 1})
    low, high = adviser.ranges[parameter]
    return adviser.using(**{parameter: adviser.defaults[parameter] or high or low})


class TipTrial:
    """Against its own kind a strategy wins exactly its fair share of a shuffle's rotations, so that needs no games."""

    def __init__(self, table: Setup, adviser: Strategy) -> None:
        self.adviser, self.sides = adviser, len(table.sides)
        self.switched = {parameter: _switched(adviser, parameter) for parameter in adviser.tips}
        self.studies = []
        for changed in self.switched.values():
            setups: list[Setup] = []
            duel = Duel.add_to(setups, table, changed, adviser)
            self.studies.append(Study(setups, {"win_rate": duel.win_rate - duel.fair, "score": duel.score_gain}))

    def prices(self) -> list[PricedTip]:
        """Best first. The intervals hold for all the tips, and both figures, at once."""
        priced, intervals = [], 2 * len(self.studies)  # a win rate and a score each
        for (parameter, changed), study in zip(self.switched.items(), self.studies, strict=True):
            judging, followed = Judging(ALPHA / intervals, MARGIN, False), self.adviser.parameters[parameter]
            answer = study.answer(judging.quantile(study.n))
            win_rate, score = (rescaled(answer[key], -1 if followed else 1) for key in ("win_rate", "score"))
            advice, trial = str(self.adviser.tips[parameter]), f"{parameter}={as_typed(changed.parameters[parameter])}"
            verdict = judging.verdict(dict(win_rate), 0)
            priced.append(
                PricedTip(parameter, advice, bool(followed), trial, win_rate, score, verdict, study.n * self.sides)
            )
        return sorted(priced, key=lambda tip: -tip.win_rate["value"])
