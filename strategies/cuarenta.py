"""Cuarenta strategies."""

from __future__ import annotations

from typing import TYPE_CHECKING

import montecarlo as mc

if TYPE_CHECKING:
    from montecarlo.games.cuarenta.view import View


@mc.strategy("cuarenta")
def greedy(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Score the most points, then take the most cards."""
    return max(moves, key=lambda move: 100 * view.points(move) + view.captures(move) + rng.random())


@mc.strategy("cuarenta")
def expert(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    return greedy(view, moves, rng)
