"""What may be concluded from estimates."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TypeVar

from .estimate import Estimate
from .intervals import ALPHA, Z, normal_quantile

Key = TypeVar("Key")
MARGIN = 0.005  # a gap in win rate that counts as none


class Verdict(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    EQUAL = "equal"
    UNDECIDED = "undecided"
    # Only of two pairings, played both ways round:
    ODD_ONE_GAINS = "odd_one_gains"
    ODD_ONE_LOSES = "odd_one_loses"


def verdict_on(found: Estimate, fair: float, margin: float = MARGIN) -> Verdict:
    if sign := found.sign(fair):
        return Verdict.BETTER if sign > 0 else Verdict.WORSE
    return Verdict.EQUAL if fair - margin < found.low and found.high < fair + margin else Verdict.UNDECIDED


def extremes(estimates: Mapping[Key, Estimate]) -> tuple[Key, Key] | None:
    """The highest and the lowest, if they are shown to differ even allowing for their being picked from many."""
    known = {key: found for key, found in estimates.items() if found.bounded}
    if len(known) < 2:
        return None
    highest, lowest = (choose(known, key=lambda key: known[key].value) for choose in (max, min))
    top, bottom = known[highest], known[lowest]
    noise = (top.value - top.low + bottom.high - bottom.value) * normal_quantile(ALPHA / len(known)) / Z
    return (highest, lowest) if top.value - bottom.value > noise else None
