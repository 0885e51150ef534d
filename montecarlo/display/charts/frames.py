"""Estimates as tidy tables: a row for each, with columns that say what it is, then value, low and high."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any

import pandas as pd

from ...stats.estimators import Z
from ...stats.intervals import wilson
from ..formats import Estimate

BOUNDS = ["value", "low", "high"]
Counts = Sequence[Sequence[int]]  # [[value, count], ...]
_MOST_BARS = 36
_TAIL = 0.001


def tidy(rows: Iterable[Sequence[Any]], *keys: str) -> pd.DataFrame:
    """Each row is its keys, then an estimate."""
    entries = [dict(zip(keys, row[:-1], strict=True)) | dict(row[-1]) for row in rows]
    numbers = BOUNDS + ["exact"] * any("exact" in entry for entry in entries)
    return pd.DataFrame(entries, columns=[*keys, *numbers]).astype(dict.fromkeys(numbers, float))


def labelled(estimates: Mapping[Any, Estimate], key: str) -> pd.DataFrame:
    return tidy(estimates.items(), key)


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """Its rows, with None for what is undefined."""
    return [{key: None if pd.isna(value) else value for key, value in row.items()} for row in frame.to_dict("records")]


def rescaled(found: Estimate, factor: float, shift: float = 0) -> Estimate:
    """The estimate of factor × (quantity + shift)."""
    value, *ends = (None if found[key] is None else factor * (found[key] + shift) for key in BOUNDS)
    return dict(zip(BOUNDS, [value, *(ends if factor >= 0 else ends[::-1])], strict=True))


class Spread:
    """A distribution of whole numbers, pooled over the seats or sides of the same games."""

    def __init__(self, histograms: Sequence[Counts]) -> None:
        self.counts = Counter[int]()
        for histogram in histograms:
            self.counts.update({value: count for value, count in histogram})  # noqa: C416
        self.values, self.total = sorted(self.counts), self.counts.total()
        self.games = self.total / len(histograms)

    def share(self, least: float = -math.inf, most: float = math.inf) -> Estimate:
        """One game's seats are not independent, so each game counts once: the interval errs on the wide side."""
        value = sum(count for found, count in self.counts.items() if least <= found <= most) / self.total
        return dict(zip(BOUNDS, (value, *wilson(value, self.games, Z)), strict=True))

    def quantile(self, share: float) -> int:
        running = accumulate(self.counts[value] for value in self.values)
        return next(value for value, below in zip(self.values, running, strict=True) if below >= share * self.total)

    def binned(self) -> pd.DataFrame:
        """Shares of equal ranges, leaving out the farthest thousandth at either end."""
        least, most, step = self.quantile(_TAIL), self.quantile(1 - _TAIL), math.gcd(*self.values) or 1
        width = step * round_step((most - least) / step / min(_MOST_BARS, 2 * math.sqrt(self.total)))
        starts = range(least // width * width, most + 1, width)
        return tidy(((at, at + width - step, self.share(at, at + width - step)) for at in starts), "from", "to")


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20... that is at least this."""
    power = 10 ** math.floor(math.log10(max(least, 1)))
    return int(next(digit * power for digit in (1, 2, 5, 10) if digit * power >= least))
