"""Strategies that play every game."""

from __future__ import annotations

from typing import Any

import montecarlo as mc


@mc.strategy()
def random(view: Any, moves: mc.Moves, rng: mc.Rng) -> int:
    """Play any legal move."""
    return rng.choice(moves)


@mc.strategy()
def greedy(view: Any, moves: mc.Moves, rng: mc.Rng) -> int:
    """Play for the best score at once; of equal moves, any."""
    best, most = mc.Moves(), 0
    for move in moves:
        gain = view.gain(move)
        if not best or gain > most:
            best, most = mc.Moves([move]), gain
        elif gain == most:
            best |= move
    return rng.choice(best)
