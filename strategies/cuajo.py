"""Cuajo strategies."""

from __future__ import annotations

from typing import TYPE_CHECKING

import montecarlo as mc
from montecarlo.games.cuajo import DRAW, KING, SECRET, SUITS, TAKE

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
def card_counter(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Play like greedy, but discard so as to keep the most live cards that would help you."""
    move = greedy(view, moves, rng)
    if view.discarding and move < SECRET:
        return max(view.best_discards, key=lambda card: view.outs_after(card) + rng.random())
    return move


@mc.strategy("cuajo")
def secret_hunter(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Collect identical cards: take a third or fourth copy, lay every secret, and discard single cards first."""
    if view.drawing:
        return TAKE if view.offer in view.helpful or (view.hand[view.offer] >= 2 and view.distance > 2) else DRAW
    if view.locking:
        return safest_lock(view, moves)
    if view.secrets:
        return min(view.secrets)
    return min(view.best_discards, key=lambda card: view.hand[card] + rng.random())


@mc.strategy("cuajo")
def defender(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Play like greedy, but discard what the next player has thrown away or passed over."""
    move = greedy(view, moves, rng)
    safe = view.best_discards & refused_by_next(view)
    return rng.choice(safe) if view.discarding and move < SECRET and safe else move


def safest_lock(view: View, moves: mc.Moves) -> int:
    """A king if there is one, since it can never be discarded anyway."""
    return min(moves, key=lambda card: 2 * view.distance_after(card) - view.is_king(card))


def refused_by_next(view: View) -> mc.Moves:
    return view.discarded(view.next_seat) | view.declined(view.next_seat)


def survives_king(view: View, discard: int) -> bool:
    """Whether the hand left by a discard could draw a king and still be ready."""
    for suit in range(SUITS):
        if view.unseen[view.card(KING, suit)]:
            return view.distance_with(discard, view.card(KING, suit)) <= 1
    return True


@mc.strategy(
    "cuajo",
    ranges={
        "count_live": (0, 2),
        "wide_waits": (0, 2),
        "keep_links": (0, 2),
        "starve_next": (0, 4),
        "starve_purro": (0, 15),
        "king_proof": (0, 10),
        "keep_sowee": (0, 5),
        "chase_secrets": (0, 8),
        "chase_porbis": (0, 8),
    },
    tips={
        "count_live": "Count the cards, and discard so as to keep the most live cards that would help you.",
        "wide_waits": "Prefer a hand that many different cards would help, however few of each are left.",
        "keep_links": "Discard the card that has the fewest partners in your hand for a set or a run.",
        "starve_next": "Discard what the next player has thrown away or passed over.",
        "starve_purro": "Be doubly careful with your discard when the next player is purro.",
        "king_proof": "Go purro with a hand that can draw a king and stay ready.",
        "keep_sowee": "Keep a copy of the sowee, for the bonus.",
        "chase_secrets": "Keep three identical cards while the fourth is live, for a secret.",
        "chase_porbis": "With only one king, keep the jack and horse of its suit, for porbis.",
    },
)
def expert(
    view: View,
    moves: mc.Moves,
    rng: mc.Rng,
    count_live: float = 1.0,
    wide_waits: float = 0.0,
    keep_links: float = 0.5,
    starve_next: float = 1.0,
    starve_purro: float = 5.0,
    king_proof: float = 2.0,
    keep_sowee: float = 1.5,
    chase_secrets: float = 0.0,
    chase_porbis: float = 0.0,
) -> int:
    """Stay as close to complete as you can, with the most live cards to help you, and do not feed the next player."""
    if view.drawing:
        return TAKE if view.offer in view.helpful else DRAW
    if view.locking:
        return safest_lock(view, moves)
    for secret in view.secrets:
        if view.distance_after(secret) <= view.distance:
            return secret
    if len(view.best_discards) == 1:
        return min(view.best_discards)

    def worth(card: int) -> float:
        waits = view.helpful_after(card)
        total = count_live * sum(view.unseen[wait] for wait in waits) + wide_waits * len(waits)
        if card in refused_by_next(view):
            total += starve_next + starve_purro * view.purro[view.next_seat]
        if king_proof and view.distance <= 1:
            total += king_proof * survives_king(view, card)
        if view.hand[card] == 1:
            total -= keep_links * sum(view.hand[mate] > 0 for mate in view.combines_with(card))
            total -= keep_sowee * (card == view.sowee)
        total -= chase_secrets * (view.hand[card] == 3 - (card == view.sowee) and view.unseen[card] == 1)
        if chase_porbis and view.kings <= 1:
            total -= chase_porbis * (view.hand[card] == 1 and len(view.goes_with(card) & view.kings_in_hand) > 0)
        return total

    return max(view.best_discards, key=worth)
