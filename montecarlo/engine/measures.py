"""Measures: whole numbers worked out from each game's row. A question is a set of sums of their products."""

from collections.abc import Iterable
from dataclasses import dataclass, field

CELL, CONSTANT, ADD, SUBTRACT, MULTIPLY, BETWEEN = range(6)
_MOST = 2**31 - 1


@dataclass(frozen=True)
class Measure:
    key: str
    operation: int = field(compare=False)
    operands: tuple["Measure", ...] = field(default=(), compare=False)
    numbers: tuple[int, int] = field(default=(0, 0), compare=False)
    binary: bool = field(default=False, compare=False)  # always 0 or 1

    def __add__(self, other: "Measure") -> "Measure":
        return Measure(f"({self.key}+{other.key})", ADD, (self, other))

    def __sub__(self, other: "Measure") -> "Measure":
        return Measure(f"({self.key}-{other.key})", SUBTRACT, (self, other))

    def __mul__(self, other: "Measure | int") -> "Measure":
        other = constant(other) if isinstance(other, int) else other
        if ONE in (self, other):
            return other if self == ONE else self
        return Measure(f"({self.key}*{other.key})", MULTIPLY, (self, other), binary=self.binary and other.binary)

    def between(self, least: int, most: int = _MOST) -> "Measure":
        return Measure(f"[{least}<={self.key}<={most}]", BETWEEN, (self,), (least, most), binary=True)

    @property
    def happened(self) -> "Measure":
        return self if self.binary else self.between(1)


def constant(value: int) -> Measure:
    return Measure(str(value), CONSTANT, numbers=(value, 0), binary=value in (0, 1))


def cell_value(table: int, cell: int) -> Measure:
    """A cell of the row that one of the job's tables wrote."""
    return Measure(f"t{table}c{cell}", CELL, numbers=(table, cell))


def total(measures: Iterable[Measure]) -> Measure:
    first, *rest = [*measures] or [constant(0)]
    return sum(rest, first)


ONE = constant(1)
Product = tuple[Measure, Measure]


def product(a: Measure, b: Measure) -> Product:
    """In a fixed order, with a plain sum as (measure, ONE)."""
    if a == b and a.binary:
        return a, ONE
    return (a, b) if b == ONE or (a != ONE and a.key <= b.key) else (b, a)
