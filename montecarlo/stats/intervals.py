"""Confidence intervals, fixed-size and valid under repeated looks."""

import math
from collections.abc import Callable
from functools import lru_cache
from statistics import NormalDist

ALPHA = 0.05
_BETS = [0.9 * 2.0**-k for k in range(20)]
_MIXING = 0.02  # this variance makes the normal-mixture bound narrowest near 400 units


def normal_quantile(alpha: float) -> float:
    """Two-sided."""
    return round(NormalDist().inv_cdf(1 - alpha / 2), 10)  # rounded, as maths libraries differ in the last bit


Z = normal_quantile(ALPHA)


@lru_cache
def student(z: float, freedom: float) -> float:
    """The quantile of Student's t that matches the normal quantile z."""
    if freedom >= 100:
        return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    from scipy.special import stdtrit

    return round(-float(stdtrit(freedom, math.erfc(min(z, 12) / math.sqrt(2)) / 2)), 8)


def wilson(share: float, trials: float, z: float) -> tuple[float, float]:
    centre, half = share + z * z / (2 * trials), z * math.sqrt((share * (1 - share) + z * z / (4 * trials)) / trials)
    low, high = ((centre + sign * half) / (1 + z * z / trials) for sign in (-1, 1))
    return (0.0 if share == 0 else low), (1.0 if share == 1 else high)


def count_interval(mean: float, step: float, z: float) -> tuple[float, float]:
    """The score interval of a mean whose variance is `step` times itself. It never reaches below zero."""
    centre, half = mean + z * z * step / 2, z * math.sqrt(step * (mean + z * z * step / 4))
    return (0.0 if mean == 0 else centre - half), centre + half


def anytime_quantile(n: int, alpha: float) -> float:
    """Standard errors of a normal-mixture confidence sequence, for unbounded figures of a run that may stop early."""
    spread = n * _MIXING + 1
    return round(math.sqrt(2 * spread / (spread - 1) * math.log(math.sqrt(spread) / alpha)), 10)


def confidence_sequence(n: int, total: float, squares: float, alpha: float) -> tuple[float, float]:
    """The means of values in [0, 1] that a mixture of empirical-Bernstein bets does not reject."""

    def rejected(mean: float) -> bool:
        gap, spread = abs(total - n * mean), max(squares - 2 * mean * total + n * mean * mean, 0.0)
        winnings = (math.exp(min(bet * gap + (math.log1p(-bet) + bet) * spread, 50.0)) for bet in _BETS)
        return sum(winnings) / len(_BETS) >= 2 / alpha

    return _edge(total / n, 0.0, rejected), _edge(total / n, 1.0, rejected)


def _edge(inside: float, outside: float, rejected: Callable[[float], bool]) -> float:
    if rejected(outside):
        for _ in range(32):
            middle = (inside + outside) / 2
            inside, outside = (inside, middle) if rejected(middle) else (middle, outside)
    return outside


def next_look(n: int, first: int) -> int:
    """Looks come at fixed counts, which depend on neither time nor any cap."""
    look = first
    while look <= n:
        look += look // 8
    return look
