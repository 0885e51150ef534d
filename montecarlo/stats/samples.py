"""Estimates from rows in memory, such as decisions. Those of one game may depend on each other."""

from collections.abc import Sequence
from dataclasses import replace
from operator import mul

import numpy as np

from ..simulation.measures import ONE, cell_value
from ..simulation.tally import Plan, Sums, Tally
from .estimate import Estimate
from .estimators import Ratio, estimate, sums_needed
from .intervals import Z

_TOP, _BOTTOM = cell_value(0, 0), cell_value(0, 1)
_PARTS = 2520  # every share of a win, and every mean of a few scores, is a whole number of these
SHARE, AMOUNT = Ratio(_TOP, _BOTTOM, kind="share"), Ratio(_TOP, _BOTTOM)


def ratio_by_game(tops: Sequence[int], bottoms: Sequence[int], ratio: Ratio, z: float = Z) -> Estimate:
    columns, plan = {_TOP: tops, _BOTTOM: bottoms, ONE: [1] * len(tops)}, Plan(sums_needed(ratio))
    sums = tuple(sum(map(mul, columns[a], columns[b])) for a, b in plan.products)
    return estimate(ratio, Sums(plan, Tally(len(tops), sums, ())), z)


def mean_of_rows(games: np.ndarray, values: np.ndarray, kind: Ratio = AMOUNT, z: float = Z) -> Estimate:
    """`games` tells each row's game."""
    places = np.unique(games, return_inverse=True)[1]
    tops = np.bincount(places, np.rint(np.asarray(values, float) * _PARTS)).astype(np.int64)
    return ratio_by_game(tops.tolist(), np.bincount(places).tolist(), replace(kind, scale=_PARTS), z)
