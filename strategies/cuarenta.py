"""Cuarenta strategies."""

from __future__ import annotations

from typing import TYPE_CHECKING

import montecarlo as mc
from montecarlo.games.cuarenta import JACK

if TYPE_CHECKING:
    from montecarlo.games.cuarenta.view import View


@mc.strategy("cuarenta")
def greedy(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Score the most points, then take the most cards."""
    return max(moves, key=lambda move: 100 * view.points(move) + view.captures(move) + rng.random())


@mc.strategy("cuarenta")
def collector(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Play for the count: take the most cards, and only then look at the points."""
    return max(moves, key=lambda move: 100 * view.captures(move) + view.points(move) + rng.random())


@mc.strategy("cuarenta")
def card_counter(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Score and capture when you can. Otherwise leave the rank of which you have seen the most."""

    def worth(move: int) -> float:
        return 1000 * view.points(move) + 10 * view.captures(move) - view.unseen[view.rank_of(move)] + rng.random()

    return max(moves, key=worth)


@mc.strategy("cuarenta")
def cautious(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Score when you can. Otherwise take cards so as to leave the next player the smallest haul."""

    def worth(move: int) -> float:
        haul = max((view.reply_captures(move, reply) for reply in view.replies(move)), default=0)
        return 100 * view.points(move) + view.captures(move) - haul + rng.random()

    return max(moves, key=worth)


def may_be_ronda(view: View, seat: int, rank: int) -> bool:
    """Whether a seat announced a ronda that could be of this rank."""
    return view.announced(seat) > 0 and view.unseen[rank] + view.played(seat, rank) >= 3


@mc.strategy(
    "cuarenta",
    ranges={
        "take_cards": (0, 2),
        "count_cards": (0, 6),
        "lead_pairs": (0, 2),
        "face_cards": (0, 1),
        "no_setups": (0, 1.5),
        "guard_limpia": (0, 8),
        "keep_table": (0, 4),
        "keep_captures": (0, 2),
        "low_first": (0, 0.2),
        "keep_caidas": (0, 3),
        "hunt_ronda": (0, 12),
    },
    tips={
        "take_cards": "Take as many cards as you can: they win the count.",
        "count_cards": "Count the cards, and leave a rank that the next player is unlikely to hold.",
        "lead_pairs": "When you must leave a card, leave one of a pair.",
        "face_cards": "Leave a face card rather than a number: no sum can take it.",
        "no_setups": "Do not leave sums or runs that the next player may take.",
        "guard_limpia": "Do not leave a table that one card can clear.",
        "keep_table": "Do not empty the table, even for a limpia.",
        "keep_captures": "Keep cards that match the table: they will capture later.",
        "low_first": "Play low cards first, and keep the high numbers, which can take sums.",
        "keep_caidas": "Keep the ranks that the previous player is likely to hold, for a caída.",
        "hunt_ronda": "When the previous player announces a ronda, keep the cards that could caída it.",
    },
)
def expert(
    view: View,
    moves: mc.Moves,
    rng: mc.Rng,
    take_cards: float = 1.53,
    count_cards: float = 2.82,
    lead_pairs: float = 0.78,
    face_cards: float = 0.61,
    no_setups: float = 0.72,
    guard_limpia: float = 4.97,
    keep_table: float = 0.73,
    keep_captures: float = 0.91,
    low_first: float = 0.16,
    keep_caidas: float = 1.07,
    hunt_ronda: float = 2.9,
) -> int:
    """Weigh the points and cards that a play takes against what it is likely to give the next player."""
    after, before = view.next_seat, view.previous_seat

    def worth(move: int) -> float:
        rank = view.rank_of(move)
        total = view.points(move) + take_cards * view.captures(move) - keep_table * view.is_limpia(move)
        total -= low_first * rank
        if not view.is_capture(move):
            total += lead_pairs * (view.hand[rank] > 1) + face_cards * (rank >= JACK)
            if view.to_play > 1:
                total -= count_cards * view.chance_holds(after, rank)
        for reply in view.replies(move):
            loss = no_setups * view.reply_captures(move, reply) + guard_limpia * view.reply_is_limpia(move, reply)
            total -= loss * view.chance_holds(after, view.rank_of(reply))
        total += keep_captures * len(view.kept(move) & view.left(move))
        bait = keep_caidas + hunt_ronda * may_be_ronda(view, before, rank)
        if bait and view.hand[rank] == 1 and view.hand_sizes[before] and not view.is_caida(move):
            total -= bait * view.chance_holds(before, rank)
        return total

    return max(moves, key=worth)
