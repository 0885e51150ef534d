"""Tallies: exact integer sums over an unbroken run of games."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from .measures import CELL, Measure, Product, product


class Plan:
    """What to tally, and the order in which to work the measures out."""

    def __init__(
        self, products: Iterable[Product], histograms: Iterable[Measure] = (), rows: Iterable[Measure] = ()
    ) -> None:
        self.products = {pair: place for place, pair in enumerate(dict.fromkeys(product(*pair) for pair in products))}
        self.histograms = list(dict.fromkeys(histograms))
        self.rows = list(rows)  # measures kept game by game
        self.registers: dict[Measure, None] = {}  # an ordered set
        self.groupings = list(dict.fromkeys(a.grouping for a, _ in self.products if a.grouping))
        multiplied = (measure for pair in self.products for measure in pair if not measure.grouping)
        for measure in (*multiplied, *self.histograms, *self.kept):
            self._register(measure)
        self.cells = sorted(measure.numbers for measure in self.registers if measure.operation == CELL)

    @property
    def kept(self) -> list[Measure]:
        """The rows' measures, and then those of each grouping."""
        return self.rows + [measure for grouping in self.groupings for measure in grouping.measures]

    def _register(self, measure: Measure) -> None:
        if measure not in self.registers:
            for operand in measure.operands:
                self._register(operand)
            self.registers[measure] = None

    def digest(self) -> str:
        keys = [(a.key, b.key) for a, b in self.products], [measure.key for measure in self.histograms]
        return hashlib.sha256(repr(keys).encode()).hexdigest()

    def empty(self) -> "Tally":
        return Tally(0, (0,) * len(self.products), tuple({} for _ in self.histograms))


@dataclass(frozen=True)
class Tally:
    n: int
    sums: tuple[int, ...]
    histograms: tuple[dict[int, int], ...]

    def __add__(self, later: "Tally") -> "Tally":
        histograms = []
        for mine, theirs in zip(self.histograms, later.histograms, strict=True):
            merged = Counter(mine)
            merged.update(theirs)
            histograms.append(dict(merged))
        return Tally(self.n + later.n, tuple(map(int.__add__, self.sums, later.sums)), tuple(histograms))


@dataclass(frozen=True)
class Sums:
    """A tally, read by measure."""

    plan: Plan
    tally: Tally

    @property
    def n(self) -> int:
        return self.tally.n

    def __call__(self, a: Measure, b: Measure) -> int:
        return self.tally.sums[self.plan.products[product(a, b)]]

    def histogram(self, measure: Measure) -> dict[int, int]:
        return dict(sorted(self.tally.histograms[self.plan.histograms.index(measure)].items()))
