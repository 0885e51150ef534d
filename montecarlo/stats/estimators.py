"""Figures: what to estimate. Each is a ratio of sums over independent units, so events within a unit may be dependent.

A question is a tree of dicts and lists with figures as leaves. It becomes a plan of sums, and then the same tree with
estimates as leaves.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import Any, Literal

from ..engine.measures import ONE, Measure, Product, total
from ..engine.tally import Plan, Sums
from .intervals import ALPHA, count_interval, normal_quantile, student, wilson

Estimate = dict[str, Any]
Z = normal_quantile(ALPHA)
UNDEFINED = {"value": None, "low": None, "high": None}


@dataclass(frozen=True)
class Figure:
    """Σtop / (scale · Σbottom). A share lies from 0 to `most`, and a count is never negative."""

    top: Measure
    bottom: Measure = ONE
    scale: int = 1
    kind: Literal["share", "count", "amount"] = "amount"
    exact: float | None = None
    most: float = 1
    tie: int | None = None  # in duplicate play, the top of a shuffle on which the strategies do alike
    swing: float = 1  # of a count or an amount: roughly how far it moves when a game goes another way

    @property
    def span(self) -> tuple[float, float]:
        """The values that it can have."""
        return -math.inf if self.kind == "amount" else 0.0, self.most if self.kind == "share" else math.inf

    def given(self, condition: Measure) -> "Figure":
        return replace(self, top=self.top * condition, bottom=self.bottom * condition, exact=None)

    def __sub__(self, other: "Figure | Fraction") -> "Contrast":
        return Contrast(((1, self),)) - other


@dataclass(frozen=True)
class Contrast:
    """A signed sum of figures measured on the same shuffles, plus a constant."""

    terms: tuple[tuple[int, Figure], ...]
    constant: Fraction = Fraction(0)

    @property
    def span(self) -> tuple[float, float]:
        spans = [sorted(sign * end for end in figure.span) for sign, figure in self.terms]
        shift = float(self.constant)
        return sum(low for low, _ in spans) + shift, sum(high for _, high in spans) + shift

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


def pooled(figures: Sequence[Figure]) -> Figure:
    """One figure over several tables that play the same shuffles. They have one scale."""
    return replace(figures[0], top=total(f.top for f in figures), bottom=total(f.bottom for f in figures))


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


def _differs(figure: Figure | Contrast) -> Measure | None:
    """For a paired figure, 1 on the shuffles where its sides differ. They may be few, however many are played."""
    terms = as_contrast(figure).terms
    if len(terms) == 1:
        only = terms[0][1]
        return None if only.tie is None else ONE - only.top.between(only.tie, only.tie)
    common = math.lcm(*(term.scale for _, term in terms))
    gained, lost = (total(t.top * (common // t.scale) for sign, t in terms if sign == side) for side in (1, -1))
    alike = (gained - lost).between(0, 0)
    for bottom in dict.fromkeys(term.bottom for _, term in terms if term.bottom != terms[0][1].bottom):
        alike *= (bottom - terms[0][1].bottom).between(0, 0)
    return ONE - alike


def _products(leaf: Leaf) -> Iterator[Product]:
    if isinstance(leaf, Histogram):
        yield leaf.condition, ONE
        return
    measures = dict.fromkeys(m for _, figure in as_contrast(leaf).terms for m in (figure.top, figure.bottom, ONE))
    yield from combinations_with_replacement(measures, 2)
    if differs := _differs(leaf):
        yield differs, ONE


def plan_for(tree: Any, rows: Iterable[Measure] = ()) -> Plan:
    found = list(leaves(tree))
    histograms = [leaf.measure * leaf.condition for leaf in found if isinstance(leaf, Histogram)]
    return Plan((pair for leaf in found for pair in _products(leaf)), histograms, rows)


def moments(figure: Figure | Contrast, sums: Sums) -> tuple[Fraction, Fraction] | None:
    """The value and, by the delta method, its variance. None if a denominator is zero."""
    contrast = as_contrast(figure)
    terms = [(sign, term, sums(term.top, ONE), sums(term.bottom, ONE)) for sign, term in contrast.terms]
    if not all(bottom for *_, bottom in terms):
        return None
    common = math.lcm(*(term.scale * bottom * bottom for _, term, _, bottom in terms))  # whole numbers are quicker
    value, weights = 0, defaultdict[Measure, int](int)
    for sign, term, top, bottom in terms:
        factor = sign * common // (term.scale * bottom * bottom)
        value += factor * top * bottom
        weights[term.top] += factor * bottom
        weights[term.bottom] -= factor * top
    variance = sum(x * y * sums(a, b) for a, x in weights.items() for b, y in weights.items())
    return contrast.constant + Fraction(value, common), Fraction(variance, common * common)


def _level(figure: Figure | Contrast) -> float:
    """The value of a paired figure if no shuffle differs."""
    contrast = as_contrast(figure)
    ties = (Fraction(sign * (term.tie or 0), term.scale) for sign, term in contrast.terms)
    return float(contrast.constant + sum(ties))


def _sampling_interval(
    figure: Figure | Contrast, value: float, variance: float, units: float, z: float
) -> tuple[float, float]:
    kind = figure.kind if isinstance(figure, Figure) else "amount"
    if kind == "share":  # Wilson's own interval if the outcomes are 0 or 1, else one with the sample's variance
        return wilson(value, value * (1 - value) / variance, z)
    variance, t = variance * units / (units - 1), student(z, units - 1)
    if kind == "count":
        return count_interval(value, variance / value, t)
    return value - t * math.sqrt(variance), value + t * math.sqrt(variance)


def _unseen_interval(figure: Figure | Contrast, value: float, units: float, z: float) -> tuple[float, float]:
    """How far the value could be moved by a kind of shuffle that is too rare to have come up yet."""
    swing, rare = max(term.swing for _, term in as_contrast(figure).terms), z * z / (units + z * z)
    down, up = (abs(end - value) if math.isfinite(end) else swing for end in figure.span)
    if math.isinf(figure.span[1]):
        down = min(down, swing)
    return value - rare * down, value + rare * up


def _interval(figure: Figure | Contrast, value: float, variance: float, sums: Sums, z: float) -> tuple[Any, Any]:
    terms, (least, most) = [term for _, term in as_contrast(figure).terms], figure.span
    units = min(sums(term.bottom, ONE) ** 2 / sums(term.bottom, term.bottom) for term in terms)
    if units < 2 and (variance or value not in (least, most)):
        return (float(least), float(most)) if math.isfinite(most) else (None, None)
    low, high = _unseen_interval(figure, value, units, z)
    if variance:
        differs = _differs(figure)
        differing = max(sums(differs, ONE), 1) if differs else math.inf
        # Few differences give a poor estimate of their variance, and one that is too small where they are too few.
        lower, upper = _sampling_interval(figure, value, variance * (1 + z * z / differing), units, z)
        skew = z * z * (value - _level(figure)) / differing
        low, high = min(low, lower + min(skew, 0)), max(high, upper + max(skew, 0))
    return min(max(low, float(least)), value), max(min(high, float(most)), value)  # despite rounding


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
