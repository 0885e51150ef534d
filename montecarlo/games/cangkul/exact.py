"""Cangkul's exact odds."""

from ..base.counting import Chances, hand_chances
from ..base.description import Rules
from . import RANKS, SUITS
from .about import HAND


def chances(holding: str, rules: Rules) -> Chances:
    return hand_chances([RANKS] * SUITS, HAND, lambda voids, suit, held: voids + (held == 0))
