"""Estimates in words, with no more digits than their intervals support."""

import math
from collections.abc import Sequence

from ..core.text import listed
from ..kit.info import GameInfo
from ..stats.estimate import Estimate
from .layout import Cell

MISSING = "n/a"


def digits_for(found: Estimate, scale: float) -> int:
    """Enough decimals to show the interval's width in one or two figures."""
    width = (found.high - found.low) * scale
    if not width > 0:
        return 1 if found.value % 1 else 0
    constant = scale == 1 and found.value != 0 and found.value % 1 == 0  # such as a length that the rules fix
    return min(max(0, math.ceil(-math.log10(width / 3))), 2 if constant else 8)


def _plain(value: float, digits: int, signed: bool) -> str:
    rounded = round(value, digits) + 0.0  # no negative zero
    return f"{rounded:{'+' if signed and rounded else ''},.{digits}f}"


def number(
    found: Estimate,
    *,
    scale: float = 1,
    unit: str = "",
    signed: bool = False,
    between: str = " to ",
    zero_matters: bool = False,
) -> Cell:
    """As in 26.9% (26.7 to 27.1). Its `text` is the value alone.

    If `zero_matters`, a low end that only rounds to 0 is told from one that is 0.
    """
    if not found.defined:
        return Cell(MISSING, numbers=(math.nan,))
    digits = digits_for(found, scale)
    value, low, high = (_plain(each * scale, digits, signed) for each in (found.value, found.low, found.high))
    if zero_matters and found.low > 0 and not round(found.low * scale, digits):
        low = f"over {low},"
    aside, numbers = f"({low}{between}{high})" if found.bounded else "(too few to tell)", found.rescaled(scale)
    return Cell(value + unit, aside, numbers=(numbers.value, numbers.low, numbers.high), unit=unit)


def percent(found: Estimate) -> Cell:
    return number(found, scale=100, unit="%")


def rough_percent(chance: float) -> str:
    """As a player would say it."""
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def points(found: Estimate) -> Cell:
    """A difference of two rates, in percentage points."""
    return number(found, scale=100, signed=True)


def signed(found: Estimate) -> Cell:
    return number(found, signed=True)


def fair_share(sides: int) -> str:
    return f"{100 / sides:.3g}%"


def _figures(value: float, count: int) -> str:
    digits = count - 1 - math.floor(math.log10(value))
    return f"{round(value, digits):,.{max(digits, 0)}f}"


def exact_percent(found: Estimate) -> Cell:
    if found.exact is None:
        return Cell(MISSING, numbers=(math.nan,))
    text = _figures(100 * found.exact, 5) if found.exact >= 1e-7 else f"{100 * found.exact:.3g}"
    return Cell(f"{text}%", numbers=(100 * found.exact,), unit="%")


def odds_cell(found: Estimate) -> Cell:
    return Cell(one_in(found), numbers=(1 / found.best if found.best else math.nan,), unit="1 in")


def one_in(found: Estimate) -> str:
    """As in "1 in 6,400". It uses the exact value if there is one, and the upper bound for what was never seen."""
    chance, is_exact = found.best, found.exact is not None
    if math.isnan(chance) or (is_exact and not chance):
        return "never" if is_exact else MISSING
    if not chance:
        return f"under 1 in {_figures(1 / found.high, 2)}" if found.high < 0.5 else "not seen"
    if chance > 0.95:
        return "nearly always" if chance < 1 else "every time seen"
    if is_exact:
        return f"1 in {_figures(1 / chance, 4 if chance < 1e-3 else 3)}"
    error = (found.high - found.low) / chance
    return f"1 in {_figures(1 / chance, 3 if error < 0.02 else 2 if error < 0.5 or chance > 0.3 else 1)}"


def opening(text: str) -> str:
    """As the start of a sentence."""
    return text[:1].upper() + text[1:]


def gain_words(game: GameInfo) -> str:
    return f"{game.score_unit} {'saved' if game.lowest_wins else 'gained'}"


def side_name(seats: Sequence[int]) -> str:
    return f"seat{'s' if len(seats) > 1 else ''} {listed(seats)}"


def played_by(strategies: Sequence[str], seats: Sequence[int]) -> str:
    return " + ".join(dict.fromkeys(strategies[seat] for seat in seats))


def line_up(strategies: Sequence[str]) -> str:
    return f"{strategies[0]} in every seat" if len(set(strategies)) == 1 else "seated: " + "; ".join(strategies)
