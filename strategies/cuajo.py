"""Cuajo strategies."""

from __future__ import annotations

from typing import TYPE_CHECKING

import montecarlo as mc
from montecarlo.games.cuajo import DRAW, SECRET, TAKE

if TYPE_CHECKING:
    from montecarlo.games.cuajo.view import View


@mc.strategy("cuajo")
def greedy(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Take a discard that brings you closer, lay secrets that cost nothing, and discard so as to stay closest."""
    if view.drawing:
        return TAKE if view.offer in view.helpful else DRAW
    if view.locking:
        return min(view.kings_in_hand)
    for secret in view.secrets:
        card = secret - SECRET
        can_lock_a_king = any(king != card for king in view.kings_in_hand)
        if (card != view.sowee or can_lock_a_king) and view.distance_after(secret) <= view.distance:
            return secret
    return rng.choice(view.best_discards)


@mc.strategy("cuajo")
def expert(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    return greedy(view, moves, rng)
