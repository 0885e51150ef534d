"""Figures: what to estimate. Each is a ratio of sums over independent units, so events within a unit may be dependent.

A question is a tree of dicts and lists with figures as leaves. It becomes a plan of sums, and then the same tree with
estimates as leaves.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import Any, Literal

from ..engine.measures import ONE, Measure, Product
from ..engine.tally import Plan, Sums
from .intervals import ALPHA, count_interval, normal_quantile, student, wilson

Estimate = dict[str, Any]
Z = normal_quantile(ALPHA)
UNDEFINED = {"value": None, "low": None, "high": None}


@dataclass(frozen=True)
class Figure:
    """Σtop / (scale · Σbottom). A share lies in [0, 1], and a count is never negative."""

    top: Measure
    bottom: Measure = ONE
    scale: int = 1
    kind: Literal["share", "count", "amount"] = "amount"
    exact: float | None = None

    def given(self, condition: Measure) -> "Figure":
        return replace(self, top=self.top * condition, bottom=self.bottom * condition, exact=None)

    def __sub__(self, other: "Figure | Fraction") -> "Contrast":
        return Contrast(((1, self),)) - other


@dataclass(frozen=True)
class Contrast:
    """A signed sum of figures measured on the same shuffles, plus a constant."""

    terms: tuple[tuple[int, Figure], ...]
    constant: Fraction = Fraction(0)

    def given(self, condition: Measure) -> "Contrast":
        return replace(self, terms=tuple((sign, figure.given(condition)) for sign, figure in self.terms))

    def __sub__(self, other: "Contrast | Figure | Fraction") -> "Contrast":
        if isinstance(other, Fraction):
            return replace(self, constant=self.constant - other)
        taken = as_contrast(other)
        return Contrast((*self.terms, *((-sign, f) for sign, f in taken.terms)), self.constant - taken.constant)


@dataclass(frozen=True)
class Histogram:
    """Evaluates to [[value, count], ...]."""

    measure: Measure
    condition: Measure = ONE

    def given(self, condition: Measure) -> "Histogram":
        return replace(self, condition=self.condition * condition)


Leaf = Figure | Contrast | Histogram


def as_contrast(figure: Figure | Contrast) -> Contrast:
    return figure if isinstance(figure, Contrast) else Contrast(((1, figure),))


def leaves(tree: Any) -> Iterator[Leaf]:
    if isinstance(tree, Leaf):
        yield tree
    elif isinstance(tree, dict | list):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from leaves(branch)


def transformed(tree: Any, change: Any) -> Any:
    if isinstance(tree, dict):
        return {key: transformed(branch, change) for key, branch in tree.items()}
    if isinstance(tree, list):
        return [transformed(branch, change) for branch in tree]
    return change(tree) if isinstance(tree, Leaf) else tree


def differences(tree: Any, first: Any) -> Any:
    """`tree` less `first`, wherever both have a figure."""
    if isinstance(tree, dict):
        shared = {key: differences(tree[key], first[key]) for key in tree if key in first}
        return {key: branch for key, branch in shared.items() if any(leaves(branch))}
    if isinstance(tree, list):
        return [differences(*pair) for pair in zip(tree, first, strict=False)]
    return as_contrast(tree) - first if isinstance(tree, Figure | Contrast) else None


def _products(leaf: Leaf) -> Iterator[Product]:
    if isinstance(leaf, Histogram):
        yield leaf.condition, ONE
        return
    measures = dict.fromkeys(m for _, figure in as_contrast(leaf).terms for m in (figure.top, figure.bottom, ONE))
    yield from combinations_with_replacement(measures, 2)


def plan_for(tree: Any, rows: Iterable[Measure] = ()) -> Plan:
    found = list(leaves(tree))
    histograms = [leaf.measure * leaf.condition for leaf in found if isinstance(leaf, Histogram)]
    return Plan((pair for leaf in found for pair in _products(leaf)), histograms, rows)


def moments(figure: Figure | Contrast, sums: Sums) -> tuple[Fraction, Fraction] | None:
    """The value and, by the delta method, its variance. None if a denominator is zero."""
    contrast = as_contrast(figure)
    value, weights = contrast.constant, Counter[Measure]()
    for sign, term in contrast.terms:
        top, bottom = sums(term.top, ONE), sums(term.bottom, ONE)
        if not bottom:
            return None
        slope = Fraction(sign, bottom * term.scale)
        value += slope * top
        weights.update({term.top: slope})
        weights.update({term.bottom: -slope * top / bottom})
    return value, Fraction(sum(weights[a] * weights[b] * sums(a, b) for a in weights for b in weights))


def _interval(figure: Figure | Contrast, value: float, variance: float, sums: Sums, z: float) -> tuple[Any, Any]:
    terms = [term for _, term in as_contrast(figure).terms]
    units = min(sums(term.bottom, ONE) ** 2 / sums(term.bottom, term.bottom) for term in terms)
    kind = figure.kind if isinstance(figure, Figure) else "amount"
    if kind == "share" and value in (0, 1):
        return wilson(value, units, z)
    if kind == "count" and value == 0:
        return count_interval(0, 1 / units, z)
    if units < 2:
        return (0.0, 1.0) if kind == "share" else (None, None)
    if not variance:  # never seen to vary, which does not show that it cannot
        least, most = (0.0, 1.0) if kind == "share" else (0.0 if kind == "count" else -math.inf, math.inf)
        return max(value - z * z / units, least), min(value + z * z / units, most)
    if kind == "share":  # Wilson's own interval if the outcomes are 0 or 1, else one with the sample's variance
        return wilson(value, value * (1 - value) / variance, z)
    variance, t = variance * units / (units - 1), student(z, units - 1)
    if kind == "count":
        return count_interval(value, variance / value, t)
    return value - t * math.sqrt(variance), value + t * math.sqrt(variance)


def estimate(figure: Figure | Contrast, sums: Sums, z: float = Z) -> Estimate:
    found = moments(figure, sums)
    if found is None:
        return dict(UNDEFINED)
    value = float(found[0])
    low, high = _interval(figure, value, float(found[1]), sums, z)
    result = {"value": value, "low": low, "high": high}
    return result | {"exact": figure.exact} if isinstance(figure, Figure) and figure.exact is not None else result


def _histogram(leaf: Histogram, sums: Sums) -> list[list[int]]:
    counts = sums.histogram(leaf.measure * leaf.condition)
    left_out = sums.n - sums(leaf.condition, ONE)  # these were counted as zeros
    return [[value, kept] for value, count in counts.items() if (kept := count - left_out * (value == 0))]


def evaluate(tree: Any, sums: Sums, z: float = Z) -> Any:
    return transformed(
        tree, lambda leaf: _histogram(leaf, sums) if isinstance(leaf, Histogram) else estimate(leaf, sums, z)
    )
