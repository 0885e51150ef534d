"""Estimates as tidy tables: a row for each, with columns that say what it is, then value, low and high."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any

import pandas as pd

from ...analysis.json_form import to_json
from ...stats.estimate import Distribution, Estimate
from ...stats.intervals import Z, wilson

BOUNDS = ["value", "low", "high"]
_MOST_BARS = 36
_TAIL = 0.001


def estimate_frame(rows: Iterable[Sequence[Any]], *keys: str) -> pd.DataFrame:
    """Each row is its keys, then an estimate."""
    entries = [dict(zip(keys, row[:-1], strict=True)) | to_json(row[-1]) for row in rows]
    numbers = BOUNDS + (["exact"] if any("exact" in entry for entry in entries) else [])
    return pd.DataFrame(entries, columns=[*keys, *numbers]).astype(dict.fromkeys(numbers, float))


def labelled(estimates: Mapping[Any, Estimate], key: str) -> pd.DataFrame:
    return estimate_frame(estimates.items(), key)


def estimates_in(frame: pd.DataFrame) -> list[Estimate]:
    return [Estimate(*row) for row in frame[BOUNDS].to_numpy().tolist()]


class PooledDistribution:
    """A distribution of whole numbers, pooled over the seats or sides of the same games."""

    def __init__(self, histograms: Sequence[Distribution]) -> None:
        self.counts = Counter[int]()
        for histogram in histograms:
            self.counts.update(dict(histogram))
        self.values, self.total = sorted(self.counts), self.counts.total()
        self.games = self.total / len(histograms)

    def share(self, least: float = -math.inf, most: float = math.inf) -> Estimate:
        """One game's seats are not independent, so each game counts once: the interval errs on the wide side."""
        value = sum(count for found, count in self.counts.items() if least <= found <= most) / self.total
        return Estimate(value, *wilson(value, self.games, Z))

    def quantile(self, share: float) -> int:
        running = accumulate(self.counts[value] for value in self.values)
        return next(value for value, below in zip(self.values, running, strict=True) if below >= share * self.total)

    def binned(self) -> pd.DataFrame:
        """Shares of equal ranges, leaving out the farthest thousandth at either end."""
        least, most, step = self.quantile(_TAIL), self.quantile(1 - _TAIL), math.gcd(*self.values) or 1
        width = step * round_step((most - least) / step / min(_MOST_BARS, 2 * math.sqrt(self.total)))
        starts = range(least // width * width, most + 1, width)
        return estimate_frame(
            ((at, at + width - step, self.share(at, at + width - step)) for at in starts), "from", "to"
        )


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20... that is at least this."""
    power = 10 ** math.floor(math.log10(max(least, 1)))
    return int(next(digit * power for digit in (1, 2, 5, 10) if digit * power >= least))
