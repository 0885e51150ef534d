"""Plays the games behind the look-up charts, with the expert in every seat."""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

import pandas as pd

from montecarlo.analysis.groups import OfSeat, groups_by
from montecarlo.analysis.outcomes import Outcomes
from montecarlo.analysis.studies import Runner, Study
from montecarlo.players.steps import Step
from montecarlo.simulation.setup import Setup
from montecarlo.simulation.tracing import TraceQuery, played_frame, trace_parts
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.intervals import ALPHA, Z, normal_quantile
from montecarlo.stats.planning import planned
from montecarlo.stats.samples import SHARE, mean_of_rows

from .look_up import CHANCES, LookUp, Place

Bands = Mapping[int, str]  # each one's label, by the value at which it starts
_FEWEST = 20
_BY_SCORE = 0.12  # of the usual deals, as matches shared among the cells


def banded(values: pd.Series, bands: Bands) -> pd.Series:
    return pd.cut(values, [*bands, math.inf], right=False, labels=list(bands.values()))


def by_cell(
    frame: pd.DataFrame, rows: pd.Series, columns: pd.Series, figure: str, kind: Ratio
) -> dict[Place, Estimate]:
    """A cell that is not a share gives a verdict, so those intervals hold for all the cells at once."""
    groups = frame.groupby([rows, columns], observed=True)
    z = Z if kind is SHARE else normal_quantile(ALPHA / max(groups.ngroups, 1))
    return {place: mean_of_rows(cell["index"].to_numpy(), cell[figure].to_numpy(), kind, z) for place, cell in groups}


@dataclass(frozen=True)
class Sampler:
    setup: Setup  # of deals
    runner: Runner
    deals: float  # as many as the game's usual number, at this effort and table
    main_steps: Sequence[Step]  # the playbook's, from the one that matters most

    def _count(self, share: float) -> int:
        return max(round(self.deals * share), _FEWEST)

    def decisions(
        self, query: TraceQuery, share: float, keep: Callable[[pd.DataFrame], pd.DataFrame] = lambda frame: frame
    ) -> pd.DataFrame:
        """`keep` is given some whole deals at a time, and picks out what is wanted."""
        parts = trace_parts(self.setup, query, range(self._count(share)), self.runner.local_threads)
        with closing(parts):
            return pd.concat([keep(played_frame(self.setup, query, part)) for part in parts], ignore_index=True)

    def by_hand(
        self, bands: Mapping[str, Bands], figures: Callable[[Outcomes], Mapping[str, OfSeat]], share: float
    ) -> dict[str, dict[Place, Estimate]]:
        """Each figure, by two holdings of the hand first dealt."""
        games, (rows, columns) = Outcomes(replace(self.setup, detailed=True)), bands.values()
        study = Study(
            [games.setup], list(groups_by(games, {name: list(b) for name, b in bands.items()}, figures(games)))
        )
        self.runner.play(study, self._count(share))
        groups = {(rows[group.starts[0]], columns[group.starts[1]]): group for group in study.answer()}
        return {name: {place: group.figures[name] for place, group in groups.items()} for name in figures(games)}

    def by_score(self, marks: Iterable[int]) -> LookUp:
        """The chance of winning the match, for the side that is about to deal."""
        scores, sides = sorted(set(marks)), len(self.setup.sides)
        pairs: Sequence[tuple[int, int]] = list(itertools.product(scores, scores))
        setups = [replace(self.setup, unit="match", scores=(*[theirs] * (sides - 1), ours)) for ours, theirs in pairs]
        study = Study(setups, [planned(Outcomes(setup, k).win_rate(sides - 1)) for k, setup in enumerate(setups)])
        self.runner.play(study, self._count(_BY_SCORE / len(pairs)))
        whose = "your side's" if sides < self.setup.players else "your"
        note = "If they are to deal, swap the scores and take the figure from 100%." if sides == 2 else ""
        return LookUp(
            name="scores",
            title=f"The chance of winning the match from each score, when it is {whose} deal",
            down=f"{whose} score",
            across="their score" if sides == 2 else "each other player's score",
            rows=list(map(str, scores)),
            columns=list(map(str, scores)),
            cells={
                (str(ours), str(theirs)): found for (ours, theirs), found in zip(pairs, study.answer(), strict=True)
            },
            style=CHANCES,
            note=note,
        )
