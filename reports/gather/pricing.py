"""What each of a strategy's tips is worth: one side changes its mind about that tip alone, in every seat in turn."""

import math
from dataclasses import dataclass

from montecarlo.analysis.duels import Duel, judging_setup
from montecarlo.analysis.studies import Runner, Study
from montecarlo.core.text import as_typed
from montecarlo.players.protocol import Player
from montecarlo.simulation.measures import ONE
from montecarlo.simulation.setup import Setup
from montecarlo.stats.estimate import Distribution, Estimate
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.intervals import ALPHA, normal_quantile
from montecarlo.stats.planning import planned, planned_distribution
from montecarlo.stats.verdicts import MARGIN, Verdict, verdict_on

from .sizes import rotations_for

_LOOKS = (0.15, 0.3, 0.55)  # the share of the games that each spends, on the tips still undecided
_MOST_GROWTH = 6  # from one look to the next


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
    games: int


@dataclass(frozen=True)
class _Figures:
    win_rate: Estimate
    score: Estimate
    changed: Estimate  # the share of the shuffles that came out otherwise
    scores: Distribution  # of one side


def _switched(adviser: Player, parameter: str) -> Player:
    if adviser.parameters[parameter]:
        return adviser.using(**{parameter: 0})
    if isinstance(adviser.defaults[parameter], bool) or parameter not in adviser.ranges:
        return adviser.using(**{parameter: adviser.defaults[parameter] or 1})
    low, high = adviser.ranges[parameter]
    return adviser.using(**{parameter: adviser.defaults[parameter] or high or low})


def _study(setup: Setup, changed: Player, adviser: Player) -> Study[_Figures]:
    """Against its own kind a strategy wins exactly its fair share of a shuffle's rotations, so that needs no games."""
    setups: list[Setup] = []
    duel = Duel.add_to(setups, setup, changed, adviser)
    first, *others = (games.moves + games.side_score(0) for games in duel.tables)
    alike = math.prod(((other - first).between(0, 0) for other in others), start=duel.score_gain.top.between(0, 0))
    figures = _Figures(
        planned(duel.win_rate - duel.fair),
        planned(duel.score_gain),
        planned(Ratio(ONE - alike, kind="share")),
        planned_distribution(duel.tables[0].side_score(0)),
    )
    return Study(setups, figures)


class TipTrial:
    """Where money is played for, the tips are judged by it in single deals, and elsewhere by matches won."""

    def __init__(self, setup: Setup, adviser: Player) -> None:
        self.setup, self._adviser = judging_setup(setup), adviser
        self._switched = {parameter: _switched(adviser, parameter) for parameter in adviser.tips}
        self._studies = {name: _study(self.setup, changed, adviser) for name, changed in self._switched.items()}
        # The intervals hold for all the tips, both figures and every look at once.
        self._z = normal_quantile(ALPHA / (2 * max(len(self._studies), 1) * len(_LOOKS)))

    def play(self, runner: Runner, games: int) -> None:
        for share in _LOOKS:
            open_ones = [s for name, s in self._studies.items() if not s.n or self._is_open(name)]
            for study in open_ones:
                more = rotations_for(math.ceil(games * share / len(open_ones)), study.job.setups)
                runner.play(study, min(study.n + more, _MOST_GROWTH * study.n or more))

    def _is_open(self, parameter: str) -> bool:
        return self._price(parameter).verdict == Verdict.UNDECIDED

    @property
    def margin(self) -> float:
        """What counts as no difference. In cents a deal, it is what would move the matches won by the usual margin."""
        if not (self.setup.game.for_money and self._studies):
            return MARGIN
        scores = next(iter(self._studies.values())).answer().scores
        spread = math.sqrt(sum(score * score * count for score, count in scores) / sum(count for _, count in scores))
        deals = self.setup.match_length or 1
        return MARGIN * spread * math.sqrt(2 * math.pi / deals)

    def _price(self, parameter: str) -> PricedTip:
        study, followed = self._studies[parameter], bool(self._adviser.parameters[parameter])
        found = study.answer(self._z)
        win_rate, score = (each.rescaled(-1 if followed else 1) for each in (found.win_rate, found.score))
        advice, trial = str(self._adviser.tips[parameter]), as_typed(self._switched[parameter].parameters[parameter])
        verdict = verdict_on(score if self.setup.game.for_money else win_rate, 0, self.margin)
        games = study.n * len(self.setup.sides)
        return PricedTip(parameter, advice, followed, f"{parameter}={trial}", win_rate, score, verdict, games)

    def idle(self) -> list[str]:
        """The tips that changed no game, as one does that the table's rules leave no room for."""
        return [name for name, study in self._studies.items() if not study.answer().changed.or_zero]

    def prices(self) -> list[PricedTip]:
        """Best first."""
        priced = (self._price(name) for name in self._studies if name not in self.idle())
        return sorted(priced, key=lambda tip: -(tip.score if self.setup.game.for_money else tip.win_rate).value)
