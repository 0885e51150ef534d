"""Kurko's exact odds."""

from ..base.counting import Chances, count_chances
from ..base.description import Rules
from . import ACE, TRICKS
from .about import GAME


def chances(holding: str, rules: Rules) -> Chances:
    deck = GAME.deck(rules)
    return count_chances(deck.count(ACE), len(deck) - deck.count(ACE), TRICKS)
