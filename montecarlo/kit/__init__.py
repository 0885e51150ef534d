"""All that a card game is written with. The manual's page "The kit" is its reference."""

from ..jit.bitset import NONE, Moves
from ..jit.cards import Cards
from ..jit.layouts import Zone
from .declarations import Card, Seat, event, feature, hidden, holding, moves, owned, points_for, public, statistic
from .game import Game
from .house_rules import rule
from .packs import FRENCH, SPANISH, Pack
from .tricks import TrickGame

__all__ = [
    "FRENCH", "NONE", "SPANISH", "Card", "Cards", "Game", "Moves", "Pack", "Seat", "TrickGame", "Zone", "event",
    "feature", "hidden", "holding", "moves", "owned", "points_for", "public", "rule", "statistic",
]  # fmt: skip
