"""Cangkul strategies."""

from __future__ import annotations

from typing import TYPE_CHECKING

import montecarlo as mc
from montecarlo.games.cangkul import SUITS

if TYPE_CHECKING:
    from montecarlo.games.cangkul.view import View


@mc.strategy("cangkul")
def greedy(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Lead the highest card of a longest suit, and follow with the highest card."""
    if not view.leading:
        return max(moves)
    return max(moves & view.suit(max(range(SUITS), key=lambda suit: view.length[suit] + rng.random())))


@mc.strategy("cangkul")
def expert(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    return greedy(view, moves, rng)
