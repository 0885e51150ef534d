"""What a sentence may claim of some estimates, and words that several sections share."""

from collections.abc import Mapping
from typing import Any, TypeVar

from montecarlo.display.formats import Estimate, exact_percent, one_in, percent
from montecarlo.stats.estimators import Z
from montecarlo.stats.intervals import ALPHA, normal_quantile

from ..document import KeyOdds

Data = Mapping[str, Any]
Key = TypeVar("Key")


def opening(text: str) -> str:
    """As the start of a sentence."""
    return text[:1].upper() + text[1:]


def brief_percent(found: Estimate) -> str:
    """For a title, over a chart that shows the interval."""
    return percent(found, interval=False)


def fair_share(sides: int) -> str:
    return f"{100 / sides:.3g}%"


def sign_of(found: Estimate, level: float = 0) -> int:
    """1 if it is shown to be above the level, -1 if below, and otherwise 0."""
    return 0 if found["low"] is None else int(found["low"] > level) - int(found["high"] < level)


def extremes(estimates: Mapping[Key, Estimate]) -> tuple[Key, Key] | None:
    """The highest and the lowest, if they are shown to differ even allowing for their being picked from many."""
    known = {key: found for key, found in estimates.items() if found["low"] is not None}
    if len(known) < 2:
        return None
    highest, lowest = (pick(known, key=lambda key: known[key]["value"]) for pick in (max, min))
    top, bottom = known[highest], known[lowest]
    doubt = (top["value"] - top["low"] + bottom["high"] - bottom["value"]) * normal_quantile(ALPHA / len(known)) / Z
    return (highest, lowest) if top["value"] - bottom["value"] > doubt else None


def key_odds(found: Estimate, of: str, what: str) -> list[KeyOdds]:
    """None where "1 in N" would tell a player nothing."""
    chance = found.get("exact", found["value"])
    if not chance or chance > 0.9:
        return []
    detail = f"exactly {exact_percent(chance)}" if "exact" in found else percent(found)
    return [KeyOdds(one_in(found), of, what, detail)]
