"""Strategies that play every game."""

from __future__ import annotations

from typing import Any

import montecarlo as mc


@mc.strategy()
def random(view: Any, moves: mc.Moves, rng: mc.Rng) -> int:
    """Play any legal move."""
    return rng.choice(moves)
