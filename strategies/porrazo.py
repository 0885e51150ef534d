"""Porrazo strategies."""

from __future__ import annotations

from typing import TYPE_CHECKING

import montecarlo as mc
from montecarlo.games.porrazo import FOUR, RANKS, TENDIDO, WAIT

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
def card_counter(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Score and capture when you can. Otherwise leave the rank of which you have seen the most."""
    if view.choosing_tendido:
        return WAIT

    def worth(move: int) -> float:
        gain = 100 * view.is_san_benito(move) + view.points(move) + view.captures(move)
        return 10 * gain - view.unseen[view.rank_of(move)] + rng.random()

    return max(moves, key=worth)


@mc.strategy("porrazo")
def baiter(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Lay the tendido at once. Take any points on offer, and otherwise lead from a pair, hoping to counter."""
    if view.choosing_tendido:
        return TENDIDO

    def worth(move: int) -> float:
        bait = view.hand[view.rank_of(move)] > 1 and not view.captures(move)
        return 1000 * view.is_san_benito(move) + 10 * view.points(move) + 5 * bait + view.captures(move) + rng.random()

    return max(moves, key=worth)


@mc.strategy("porrazo")
def cautious(view: View, moves: mc.Moves, rng: mc.Rng) -> int:
    """Never make a porrazo against an announced ronda, and leave your cheapest card rather than a court card."""
    if view.choosing_tendido:
        return WAIT

    def worth(move: int) -> float:
        if view.is_porrazo(move) and view.announced(view.next_seat):
            return -100.0
        if not view.captures(move):
            return view.points(move) - view.value(view.rank_of(move)) + rng.random()
        return 1000 * view.is_san_benito(move) + view.points(move) + view.captures(move) + rng.random()

    return max(moves, key=worth)


def tendido_prospects(view: View) -> float:
    """The points that the cards now on the table are likely to add to a tendido."""
    return sum(
        view.table[rank] * view.value(rank) * (4 * view.unseen[rank] / view.unseen_cards + (view.table[rank] - 1) / 2)
        for rank in range(RANKS)
    )


@mc.strategy(
    "porrazo",
    ranges={
        "take_cards": (0, 2),
        "no_setups": (0, 3),
        "keep_captures": (0, 2),
        "guard_courts": (0, 4),
        "lead_pairs": (0, 2),
        "fear_counter": (0, 3),
        "san_benito": (0, 80),
        "in_place": (0, 2),
        "time_tendido": (0, 1),
    },
    tips={
        "take_cards": "Take as many cards as you can: each is worth a point in the count.",
        "no_setups": "Count the cards, and do not leave runs or a limpia that the next player may take.",
        "keep_captures": "Leave yourself a capture for your next turn, and do not hurry one that nobody can steal.",
        "guard_courts": "Do not leave a card, least of all a court card, that the next player may hit with a porrazo.",
        "lead_pairs": "With two players, lead from a pair, to invite a porrazo that you can counter.",
        "fear_counter": "Decline a porrazo if the next player is likely to counter it.",
        "san_benito": "Do not counter if the next player may hold the fourth card, and set that trap yourself.",
        "in_place": "Play in place when you can, and do not let the next player do so.",
        "time_tendido": "Lay the tendido when the table is full of cards that it could pair, court cards above all.",
    },
)
def expert(
    view: View,
    moves: mc.Moves,
    rng: mc.Rng,
    take_cards: float = 0.08,
    no_setups: float = 2.11,
    keep_captures: float = 0.38,
    guard_courts: float = 3.0,
    lead_pairs: float = 0.97,
    fear_counter: float = 2.57,
    san_benito: float = 51.8,
    in_place: float = 1.12,
    time_tendido: float = 0.27,
) -> int:
    """Weigh the points and cards that a play takes against what the next player is likely to do to it."""
    if view.choosing_tendido:
        return TENDIDO if time_tendido * tendido_prospects(view) >= 1 else WAIT
    after = view.next_seat

    def worth(move: int) -> float:
        if view.is_san_benito(move):
            return 1000.0
        rank, cards, points = view.rank_of(move), view.captures(move), view.points(move)
        value, can_answer = view.value(rank), view.players == 2 and view.hand[rank] > 1
        matched = view.chance_holds(after, rank) if view.to_play > 1 else 0.0
        total = points + take_cards * cards if cards else in_place * points
        if view.is_counter(move):
            total -= san_benito * matched
        elif view.is_porrazo(move):
            total += matched * (san_benito if can_answer else -fear_counter * (2 * points + 2 * value + cards))
        elif not cards:
            total += matched * value * (lead_pairs if can_answer else -guard_courts)
        for reply in view.replies(move):
            if not (can_answer and reply == rank and not cards):
                haul = 1 + view.reply_captures(move, reply) + view.reply_points(move, reply)
                total -= no_setups * haul * view.chance_holds(after, reply)
        for kept in view.kept(move) & view.left(move):
            total += keep_captures * (1 + view.reply_captures(move, kept) * (1 - view.chance_holds(after, kept)))
        next_place = view.table_size_after(move)  # as a rank: an ace is in place on an empty table
        if next_place <= FOUR and next_place not in view.left(move):
            total -= in_place * view.reply_points(move, next_place) * view.chance_holds(after, next_place)
        return total

    return max(moves, key=worth)
