"""Kurko strategies."""

from __future__ import annotations

from typing import TYPE_CHECKING

import montecarlo as mc
from montecarlo.games.kurko import ACE, NONE, TRICKS

if TYPE_CHECKING:
    from montecarlo.games.kurko.view import View


@mc.strategy("kurko")
def greedy(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Play the highest legal card."""
    return max(moves)


@mc.strategy("kurko")
def ducker(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Save your lowest card, and otherwise play the cheapest that will do."""
    return min(moves, key=lambda rank: rank + 100 * (rank == view.lowest and view.hand[rank] == 1))


@mc.strategy("kurko")
def ace_keeper(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Play high, but save one ace for the last trick."""
    return max(moves, key=lambda rank: -1 if rank == ACE and view.hand[ACE] == 1 else rank)


@mc.strategy("kurko")
def guarded(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Save your highest card to guard your lowest, and play the highest of the others."""
    if view.hand_size == 2:
        return max(moves, key=lambda rank: view.penalty(rank))
    return max(moves, key=lambda rank: rank if rank <= view.cards[-2] else -1)


def leader_is_to_follow(view: View) -> bool:
    """Whether an opponent with no more penalty points than anyone else has yet to play to this trick."""
    fewest = min(view.scores[seat] for seat in range(view.players) if seat != view.seat)
    return any(
        seat != view.seat and view.scores[seat] == fewest and view.played(view.trick, seat) == NONE
        for seat in range(view.players)
    )


@mc.strategy(
    "kurko",
    ranges={
        "keep_low": (0, 8),
        "spare_low": (0, 4),
        "keep_guard": (0, 8),
        "keep_ace": (0, 30),
        "patience": (0, 2),
        "squeeze": (0, 1.5),
        "duck_last": (0, 2),
        "hunt_leader": (0, 1.5),
    },
    tips={
        "keep_low": "Keep your lowest card for the last trick.",
        "spare_low": "Keep your second-lowest card too, in case the lowest is forced out.",
        "keep_guard": "Keep your highest card as a guard, so that a high trick cannot force out your lowest.",
        "keep_ace": "Keep one ace to the end: it guards every trick, and is the lowest card in the last.",
        "patience": "Spend middling cards in the first tricks, and save the high ones for the later tricks.",
        "squeeze": "Play higher the more players follow you, to force out their low cards.",
        "duck_last": "When you play last to a trick, win it as cheaply as you can.",
        "hunt_leader": "Play high when the opponent with the best score has yet to follow.",
    },
)
def expert(
    view: View,
    moves: mc.Moves,
    rng: mc.Rng,
    keep_low: float = 6.15,
    spare_low: float = 2.3,
    keep_guard: float = 3.5,
    keep_ace: float = 18.0,
    patience: float = 1.7,
    squeeze: float = 0.21,
    duck_last: float = 0.66,
    hunt_leader: float = 0.21,
) -> int:
    """Keep a low card for the end and a high one to guard it, and spend the rest to force out the others' low cards."""
    cards, low_ace = view.cards, view.penalty(ACE) == 1
    if view.hand_size == 2:
        return min(moves) if keep_ace and low_ace and view.highest == ACE else max(moves)
    urge = 1 + squeeze * view.to_follow - patience * (TRICKS - 3 - view.trick)
    urge -= duck_last * (view.to_follow == 0)
    if hunt_leader and leader_is_to_follow(view):
        urge += hunt_leader

    def worth(rank: int) -> float:
        total = urge * rank
        total -= keep_low * (cards[1] - cards[0]) * (rank == cards[0])
        total -= spare_low * (cards[2] - cards[1]) * (rank <= cards[1])
        total -= keep_guard * (rank - cards[-2]) * (rank == cards[-1])
        return total - keep_ace * (low_ace and rank == ACE and view.hand[ACE] == 1)

    return max(moves, key=worth)
