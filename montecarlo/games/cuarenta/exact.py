"""Cuarenta's exact odds."""

from ..base.counting import Chances, alike_chances
from ..base.description import Rules
from . import RANKS
from .about import HAND


def chances(holding: str, rules: Rules) -> Chances:
    return alike_chances(RANKS, HAND, {"dealt_ronda": 3, "dealt_four": 4}[holding])
