"""Estimates in words, with no more digits than their intervals support."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from ..core.text import listed

Estimate = Mapping[str, Any]
MISSING = "n/a"


def _digits(found: Estimate, scale: float) -> int:
    """Enough decimals to show the interval's width in one or two figures."""
    width = 0 if found["low"] is None else (found["high"] - found["low"]) * scale
    if not width > 0:
        return 1 if found["value"] % 1 else 0
    constant = scale == 1 and found["value"] != 0 and found["value"] % 1 == 0  # such as a length that the rules fix
    return min(max(0, math.ceil(-math.log10(width / 3))), 2 if constant else 8)


def _plain(value: float, digits: int, signed: bool) -> str:
    rounded = round(value, digits) + 0.0  # no negative zero
    return f"{rounded:{'+' if signed and rounded else ''},.{digits}f}"


def number(found: Estimate, *, scale: float = 1, unit: str = "", signed: bool = False, interval: bool = True) -> str:
    """As in 26.9% (26.7 to 27.1)."""
    if found["value"] is None:
        return MISSING
    digits = _digits(found, scale)
    text = _plain(found["value"] * scale, digits, signed) + unit
    if not interval:
        return text
    if found["low"] is None:
        return f"{text} (too few to tell)"
    low, high = (_plain(found[key] * scale, digits, signed) for key in ("low", "high"))
    return f"{text} ({low} to {high})"


def percent(found: Estimate, *, interval: bool = True) -> str:
    return number(found, scale=100, unit="%", interval=interval)


def points(found: Estimate, *, interval: bool = True) -> str:
    """A difference of two rates, in percentage points."""
    return number(found, scale=100, signed=True, interval=interval)


def _figures(value: float, count: int) -> str:
    digits = count - 1 - math.floor(math.log10(value))
    return f"{round(value, digits):,.{max(digits, 0)}f}"


def exact_percent(chance: float) -> str:
    return f"{_figures(100 * chance, 5)}%" if chance >= 1e-7 else f"{100 * chance:.3g}%"


def one_in(found: Estimate) -> str:
    """As in "1 in 6,400". It uses the exact value if there is one, and the upper bound for what was never seen."""
    chance = found.get("exact", found["value"])
    if chance is None or ("exact" in found and not chance):
        return MISSING if chance is None else "never"
    if not chance:
        return f"under 1 in {_figures(1 / found['high'], 2)}" if found["high"] < 0.5 else "not seen"
    if chance > 0.95:
        return "nearly always" if chance < 1 else "every time seen"
    if "exact" in found:
        return f"1 in {_figures(1 / chance, 4 if chance < 1e-3 else 3)}"
    doubt = (found["high"] - found["low"]) / chance
    return f"1 in {_figures(1 / chance, 3 if doubt < 0.02 else 2 if doubt < 0.5 or chance > 0.3 else 1)}"


def side_name(seats: Sequence[int]) -> str:
    return f"seat{'s' * (len(seats) > 1)} {listed(seats)}"


def played_by(strategies: Sequence[str], seats: Sequence[int]) -> str:
    return " + ".join(dict.fromkeys(strategies[seat] for seat in seats))


def line_up(strategies: Sequence[str]) -> str:
    return f"{strategies[0]} in every seat" if len(set(strategies)) == 1 else "seated: " + "; ".join(strategies)
