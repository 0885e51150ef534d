"""Porrazo strategies."""

from __future__ import annotations

from typing import TYPE_CHECKING

import montecarlo as mc
from montecarlo.games.porrazo import WAIT

if TYPE_CHECKING:
    from montecarlo.games.porrazo.view import View


@mc.strategy("porrazo")
def greedy(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Wait with the tendido. Make San Benito if you can; else score the most points, then take the most cards."""
    if view.choosing_tendido:
        return WAIT
    return max(
        moves, key=lambda m: 10_000 * view.is_san_benito(m) + 100 * view.points(m) + view.captures(m) + rng.random()
    )


@mc.strategy("porrazo")
def expert(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    return greedy(view, moves, rng)
