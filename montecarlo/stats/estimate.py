"""What is known of a quantity."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Estimate:
    """A value and its interval. What the games could not tell is NaN, so that no comparison with it holds."""

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan
    exact: float | None = None  # if that very quantity has been counted

    @property
    def defined(self) -> bool:
        return not math.isnan(self.value)

    @property
    def bounded(self) -> bool:
        return not math.isnan(self.low)

    @property
    def or_zero(self) -> float:
        return self.value if self.defined else 0.0

    @property
    def best(self) -> float:
        """The exact value, if there is one."""
        return self.value if self.exact is None else self.exact

    @property
    def reach(self) -> float:
        """How far the interval goes from the value, on its longer side."""
        return max(self.high - self.value, self.value - self.low)

    def sign(self, level: float = 0) -> int:
        """1 if it is shown to be above the level, -1 if below, and otherwise 0."""
        return int(self.low > level) - int(self.high < level)

    def taken_from(self, whole: float) -> "Estimate":
        return Estimate(whole - self.value, whole - self.high, whole - self.low)

    def rescaled(self, factor: float, shift: float = 0) -> "Estimate":
        """Of factor × (quantity + shift)."""
        value, *ends = (factor * (number + shift) for number in (self.value, self.low, self.high))
        return Estimate(value, *(ends if factor >= 0 else ends[::-1]))


UNDEFINED = Estimate()
ZERO = Estimate(0.0, 0.0, 0.0)


def mean_of(estimates: Sequence[Estimate]) -> Estimate:
    """Its interval holds if theirs all hold at once."""
    columns = zip(*((each.value, each.low, each.high) for each in estimates), strict=True)
    return Estimate(*(sum(column) / len(estimates) for column in columns))


class Curve(tuple[Estimate, ...]):
    """A cumulative chance, turn by turn."""

    def trimmed(self) -> "Curve":
        """Up to where it stops changing."""
        points = list(self)
        while points[-2:] == [points[-1]] * 2:
            points.pop()
        return Curve(points)


class Distribution(tuple[tuple[int, int], ...]):
    """Each value that came up, with how often."""
