"""Measures: whole numbers worked out from each game's row. A question is a set of sums of their products."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

GROUPED, CELL, CONSTANT, ADD, SUBTRACT, MULTIPLY, BETWEEN = range(7)
_MOST = 2**31 - 1
Limits = tuple[float, float]  # the least and the most that something can be
UNLIMITED = (-math.inf, math.inf)


@dataclass(frozen=True)
class Measure:
    key: str
    operation: int = field(compare=False)
    operands: tuple["Measure", ...] = field(default=(), compare=False)
    numbers: tuple[int, int] = field(default=(0, 0), compare=False)
    binary: bool = field(default=False, compare=False)  # always 0 or 1
    grouping: "Grouping | None" = field(default=None, compare=False)
    limits: Limits = field(default=UNLIMITED, compare=False)

    def __add__(self, other: "Measure") -> "Measure":
        limits = self.limits[0] + other.limits[0], self.limits[1] + other.limits[1]
        return Measure(f"({self.key}+{other.key})", ADD, (self, other), limits=limits)

    def __sub__(self, other: "Measure") -> "Measure":
        limits = self.limits[0] - other.limits[1], self.limits[1] - other.limits[0]
        return Measure(f"({self.key}-{other.key})", SUBTRACT, (self, other), limits=limits)

    def __mul__(self, other: "Measure | int") -> "Measure":
        other = constant(other) if isinstance(other, int) else other
        if ONE in (self, other):
            return other if self == ONE else self
        ends = [a * b if a and b else 0 for a in self.limits for b in other.limits]
        key, binary = f"({self.key}*{other.key})", self.binary and other.binary
        return Measure(key, MULTIPLY, (self, other), binary=binary, limits=(min(ends), max(ends)))

    def between(self, least: int, most: int = _MOST) -> "Measure":
        return Measure(f"[{least}<={self.key}<={most}]", BETWEEN, (self,), (least, most), binary=True, limits=(0, 1))

    @property
    def happened(self) -> "Measure":
        return self if self.binary else self.between(1)


@dataclass(frozen=True, eq=False)
class Grouping:
    """Sorts some seats of each game into groups, and sums figures over each group's seats in one pass.

    Such a sum can be multiplied only by itself, by its group's `members` or by `within`.
    """

    keys: Sequence[Measure]  # by seat: its group's number from 1, and 0 wherever `within` is 0
    figures: Sequence[Sequence[Measure]]  # by figure, then seat
    groups: int
    within: Measure

    @property
    def measures(self) -> list[Measure]:
        return [*self.keys, *(measure for figure in self.figures for measure in figure)]

    @cached_property
    def _name(self) -> str:
        return hashlib.sha256(repr([measure.key for measure in self.measures]).encode()).hexdigest()[:16]

    def total(self, group: int, figure: int) -> Measure:
        return Measure(f"{self._name}g{group}f{figure}", GROUPED, numbers=(group, figure), grouping=self)

    def members(self, group: int) -> Measure:
        """How many of a game's seats are in the group."""
        return self.total(group, len(self.figures))


class PlainGrouping(Grouping):
    """Its sums are ordinary measures, which can be multiplied by any other."""

    def total(self, group: int, figure: int) -> Measure:
        seats = [key.between(group + 1, group + 1) for key in self.keys]
        return total(seats if figure == len(self.figures) else map(Measure.__mul__, seats, self.figures[figure]))


def constant(value: int) -> Measure:
    return Measure(str(value), CONSTANT, numbers=(value, 0), binary=value in (0, 1), limits=(value, value))


def cell_value(table: int, cell: int, limits: Limits = UNLIMITED) -> Measure:
    """A cell of the row that one of the job's tables wrote."""
    return Measure(f"t{table}c{cell}", CELL, numbers=(table, cell), limits=limits)


def total(measures: Iterable[Measure]) -> Measure:
    first, *rest = [*measures] or [constant(0)]
    return sum(rest, first)


ONE = constant(1)
Product = tuple[Measure, Measure]


def product(a: Measure, b: Measure) -> Product:
    """In a fixed order, with a plain sum as (measure, ONE)."""
    if a == b and a.binary:
        return a, ONE
    for one, other in ((a, b), (b, a)):
        if one.grouping and other == one.grouping.within:
            return one, ONE
    return (a, b) if b == ONE or (a != ONE and a.key <= b.key) else (b, a)
