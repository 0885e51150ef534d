"""Estimators. Each is a ratio of sums over independent shuffles, so that what happens within one may be dependent."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import Literal

from ..simulation.measures import ONE, Limits, Measure, Product, total
from ..simulation.tally import Sums
from .estimate import UNDEFINED, Estimate
from .intervals import Z, count_interval, student, wilson


@dataclass(frozen=True)
class Ratio:
    """Σtop / (scale · Σbottom). A share lies from 0 to `most`, and a count is never negative."""

    top: Measure
    bottom: Measure = ONE
    scale: int = 1
    kind: Literal["share", "count", "amount"] = "amount"
    exact: float | None = None
    most: float = 1
    tie: int | None = None  # in duplicate play, the top of a shuffle on which the strategies do alike
    swing: float = 1  # of a count or an amount: roughly how far it moves when a game goes another way
    each: Limits | None = None  # of what is averaged, where `top` no longer shows them

    @property
    def span(self) -> tuple[float, float]:
        """The values that it can have."""
        return -math.inf if self.kind == "amount" else 0.0, self.most if self.kind == "share" else math.inf

    @property
    def limits(self) -> Limits:
        """Those of the span, narrowed by what the rules allow. They only trim an interval, since they may be loose."""
        least, most = self._each
        return max(least / self.scale, self.span[0]), min(most / self.scale, self.span[1])

    @property
    def _each(self) -> Limits:
        least, most = self.top.limits
        return self.each or ((least, most) if self.bottom == ONE else (min(least, 0), max(most, 0)))

    def over(self, top: Measure, bottom: Measure) -> "Ratio":
        """The same figure of other games, or of some of them."""
        return replace(self, top=top, bottom=bottom, each=self._each)

    def given(self, condition: Measure) -> "Ratio":
        return replace(self.over(self.top * condition, self.bottom * condition), exact=None)

    def __sub__(self, other: "Ratio | Fraction") -> "Difference":
        return Difference(((1, self),)) - other


@dataclass(frozen=True)
class Difference:
    """A signed sum of figures measured on the same shuffles, plus a constant."""

    terms: tuple[tuple[int, Ratio], ...]
    constant: Fraction = Fraction(0)

    @property
    def span(self) -> tuple[float, float]:
        return self._summed([figure.span for _, figure in self.terms])

    @property
    def limits(self) -> Limits:
        return self._summed([figure.limits for _, figure in self.terms])

    def _summed(self, each: Sequence[Limits]) -> Limits:
        spans = [sorted(sign * end for end in ends) for (sign, _), ends in zip(self.terms, each, strict=True)]
        shift = float(self.constant)
        return sum(low for low, _ in spans) + shift, sum(high for _, high in spans) + shift

    def given(self, condition: Measure) -> "Difference":
        return replace(self, terms=tuple((sign, figure.given(condition)) for sign, figure in self.terms))

    def __sub__(self, other: "Difference | Ratio | Fraction") -> "Difference":
        if isinstance(other, Fraction):
            return replace(self, constant=self.constant - other)
        taken = as_contrast(other)
        return Difference((*self.terms, *((-sign, f) for sign, f in taken.terms)), self.constant - taken.constant)


Estimator = Ratio | Difference


def as_contrast(figure: Estimator) -> Difference:
    return figure if isinstance(figure, Difference) else Difference(((1, figure),))


def pooled(figures: Sequence[Ratio]) -> Ratio:
    """One figure over several tables that play the same shuffles. They have one scale."""
    return figures[0].over(total(f.top for f in figures), total(f.bottom for f in figures))


def _differs(figure: Estimator) -> Measure | None:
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


def sums_needed(estimator: Estimator) -> Iterator[Product]:
    measures = dict.fromkeys(m for _, figure in as_contrast(estimator).terms for m in (figure.top, figure.bottom, ONE))
    yield from combinations_with_replacement(measures, 2)
    if differs := _differs(estimator):
        yield differs, ONE


def moments(figure: Estimator, sums: Sums) -> tuple[Fraction, Fraction] | None:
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


def _level(figure: Estimator) -> float:
    """The value of a paired figure if no shuffle differs."""
    contrast = as_contrast(figure)
    ties = (Fraction(sign * (term.tie or 0), term.scale) for sign, term in contrast.terms)
    return float(contrast.constant + sum(ties))


def _sampling_interval(figure: Estimator, value: float, variance: float, units: float, z: float) -> tuple[float, float]:
    kind = figure.kind if isinstance(figure, Ratio) else "amount"
    if kind == "share":  # Wilson's own interval if the outcomes are 0 or 1, else one with the sample's variance
        return wilson(value, value * (1 - value) / variance, z)
    variance, t = variance * units / (units - 1), student(z, units - 1)
    if kind == "count":
        return count_interval(value, variance / value, t)
    return value - t * math.sqrt(variance), value + t * math.sqrt(variance)


def _unseen_interval(figure: Estimator, value: float, units: float, z: float) -> tuple[float, float]:
    """How far the value could be moved by a kind of shuffle that is too rare to have come up yet."""
    swing, rare = max(term.swing for _, term in as_contrast(figure).terms), z * z / (units + z * z)
    down, up = (abs(end - value) if math.isfinite(end) else swing for end in figure.span)
    if math.isinf(figure.span[1]):
        down = min(down, swing)
    return value - rare * down, value + rare * up


def _interval(figure: Estimator, value: float, variance: float, sums: Sums, z: float) -> tuple[float, float]:
    terms, (least, most) = [term for _, term in as_contrast(figure).terms], figure.span
    units = min(sums(term.bottom, ONE) ** 2 / sums(term.bottom, term.bottom) for term in terms)
    if units < 2 and (variance or value not in (least, most)):
        return (float(least), float(most)) if math.isfinite(most) else (math.nan, math.nan)
    low, high = _unseen_interval(figure, value, units, z)
    if variance:
        differs = _differs(figure)
        differing = max(sums(differs, ONE), 1) if differs else math.inf
        # Few differences give a poor estimate of their variance, and one that is too small where they are too few.
        lower, upper = _sampling_interval(figure, value, variance * (1 + z * z / differing), units, z)
        skew = z * z * (value - _level(figure)) / differing
        low, high = min(low, lower + min(skew, 0)), max(high, upper + max(skew, 0))
    least, most = figure.limits
    return min(max(low, float(least)), value), max(min(high, float(most)), value)  # despite rounding


def estimate(figure: Estimator, sums: Sums, z: float = Z) -> Estimate:
    if (found := moments(figure, sums)) is None:
        return UNDEFINED
    value, variance = map(float, found)
    return Estimate(
        value, *_interval(figure, value, variance, sums, z), figure.exact if isinstance(figure, Ratio) else None
    )
