"""Kurko strategies."""

from __future__ import annotations

from typing import TYPE_CHECKING

import montecarlo as mc

if TYPE_CHECKING:
    from montecarlo.games.kurko.view import View


@mc.strategy("kurko")
def greedy(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Play the highest legal card."""
    return max(moves)


@mc.strategy("kurko")
def expert(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    return greedy(view, moves, rng)
