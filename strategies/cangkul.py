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


def cheapest_winner(view: View, moves: mc.Moves) -> int:
    """The lowest card that heads the trick, or else the lowest of all."""
    return min(moves, key=lambda card: card + 100 * (card < view.top))


@mc.strategy("cangkul")
def short_suit(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Lead the highest card of your shortest suit, to be rid of it, and follow with the highest card."""
    if not view.leading:
        return max(moves)
    return max(moves, key=lambda card: view.rank_of(card) - 100 * view.length[view.suit_of(card)] + rng.random())


@mc.strategy("cangkul")
def thrifty(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Lead the lowest card of a longest suit, and head a trick as cheaply as you can."""
    if not view.leading:
        return cheapest_winner(view, moves)
    return max(moves, key=lambda card: 100 * view.length[view.suit_of(card)] - view.rank_of(card) + rng.random())


@mc.strategy("cangkul")
def void_hunter(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Play high, and lead the suit that the most players have dug for or passed on."""
    if not view.leading:
        return max(moves)

    def voids(suit: int) -> int:
        return sum(view.lacks(seat, suit) for seat in range(view.players) if view.hand_sizes[seat])

    return max(moves, key=lambda card: 100 * voids(view.suit_of(card)) + view.rank_of(card) + rng.random())


@mc.strategy(
    "cangkul",
    ranges={
        "lead_long": (0, 3),
        "lead_short": (0, 3),
        "lead_scarce": (0, 2),
        "hunt_voids": (0, 4),
        "stop_leader": (0, 15),
        "keep_high": (0, 0.6),
        "cash_out": (0, 15),
        "take_lead": (0, 1),
    },
    tips={
        "lead_long": "Lead from your long suits, so that you can still follow in every suit.",
        "lead_short": "Lead from your short suits, to be rid of them.",
        "lead_scarce": "Lead the suit with the fewest cards still out.",
        "hunt_voids": "Lead a suit that others have dug for or passed on.",
        "stop_leader": "Lead a suit that the player with the fewest cards is likely to lack.",
        "keep_high": "Play the lowest card that does the job, and keep your high cards to regain the lead.",
        "cash_out": "With few cards left, lead a sure winner so as to lead again.",
        "take_lead": "Head the trick whenever you can, since the leader never has to dig.",
    },
)
def expert(
    view: View,
    moves: mc.Moves,
    rng: mc.Rng,
    lead_long: float = 2.44,
    lead_short: float = 0.0,
    lead_scarce: float = 0.35,
    hunt_voids: float = 0.0,
    stop_leader: float = 5.6,
    keep_high: float = 0.389,
    cash_out: float = 9.9,
    take_lead: bool = True,
) -> int:
    """Lead low from long suits that the others are running out of, and keep high cards to win the lead cheaply."""
    if not view.leading:
        if not keep_high:
            return max(moves)
        return cheapest_winner(view, moves) if take_lead else min(moves)

    def suit_worth(suit: int) -> float:
        total = (lead_long - lead_short) * view.length[suit] - lead_scarce * len(view.suit(suit) - view.seen - moves)
        for seat in range(view.players):
            if seat != view.seat and view.hand_sizes[seat]:
                total += view.chance_lacks(seat, suit) * (hunt_voids + stop_leader / view.hand_sizes[seat])
        return total

    suits = [suit_worth(suit) if view.length[suit] else 0.0 for suit in range(SUITS)]

    def worth(card: int) -> float:
        sure_winner = view.higher_out(card) == 0
        return suits[view.suit_of(card)] - keep_high * view.rank_of(card) + cash_out / len(moves) * sure_winner

    return max(moves, key=worth)
