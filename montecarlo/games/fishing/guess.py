"""Guessing the hidden hands in the fishing games."""

import math
from typing import Any

from ...jit.bits import cards_in, count_of, most_of_a_rank, one, ranks_in
from ...jit.bitset import BitSet
from ...jit.kernel import kernel, routine
from ...jit.memory import scratch_maker
from ...jit.structs import Row, Struct, row, struct
from ..base.guessing import add_to_deck
from .rules import COPIES, SEATS

_TRIES, _RESTARTS = 4000, 20


@struct
class _Spent(Struct):
    """The cards out of play that a typed position credits to nobody. In a real game every play is known."""

    typed: int
    untyped: int  # how many; they are still in the deck
    plays: Row[int] = row(SEATS)  # those guessed to be each seat's plays in this batch


_scratch_spent = scratch_maker(_Spent)


@kernel
def _draw_spent(state: Any, spent: _Spent) -> int:
    place = state.cards.below(cards_in(spent.typed) + spent.untyped)
    for rank in BitSet(ranks_in(spent.typed)):
        place -= count_of(spent.typed, rank)
        if place < 0:
            spent.typed -= one(rank)
            return rank
    spent.untyped -= 1
    return int(state.draw())


@routine
def _deal_seat(state: Any, spent: _Spent, seat: int, me: int) -> bool:
    """Draws until the seat's batch fits what it announced."""
    known, held = state.known[seat], state.cards_held(seat)
    top, typed, untyped = state.dealt, spent.typed, spent.untyped
    for _ in range(_TRIES):
        state.dealt, spent.typed, spent.untyped, plays = top, typed, untyped, 0
        hand = state.seats[me].hand if seat == me else state.draw_ranks(held)
        for _ in range(state.hand_size - held - cards_in(known.played)):
            plays += one(_draw_spent(state, spent))
        if known.fewest_alike <= most_of_a_rank(hand + plays + known.played) <= known.most_alike:
            state.seats[seat].hand, spent.plays[seat] = hand, plays
            return True
    return False


@kernel
def _deal_seats(state: Any, spent: _Spent, me: int) -> bool:
    state.dealt, spent.typed, spent.untyped = 0, state.seen, state.untyped
    for seat in range(state.players):
        spent.typed -= state.known[seat].played
    for announced in (True, False):  # the hardest to fit come first
        for seat in range(state.players):
            if (state.known[seat].fewest_alike > 1) == announced and not _deal_seat(state, spent, seat, me):
                return False
    return True


@kernel
def _spend_untyped(state: Any, me: int, count: int) -> None:
    """Whatever has now left the deck, and is in no hand, has been seen."""
    for _ in range(count):
        state.draw()
    for place in range(state.dealt):
        state.seen += one(state.deck[place])
    for seat in range(state.players):
        state.seen -= state.seats[seat].hand * (seat != me)
    state.untyped = 0


@routine
def guess(state: Any, me: int) -> int:
    for rank in range(state.deck_size // COPIES):
        add_to_deck(state, rank, COPIES - count_of(state.seen + state.seats[me].hand, rank))
    if not state.to_play:
        for seat in range(state.players):
            state.seats[seat].hand = 0
        _spend_untyped(state, me, state.untyped)
        return 0
    spent = _scratch_spent()
    for _ in range(_RESTARTS):
        if _deal_seats(state, spent, me):
            if state.untyped:
                _spend_untyped(state, me, spent.untyped)
            for seat in range(state.players):
                state.known[seat].played += spent.plays[seat]
            return 0
    return 1


@kernel
def race_spread(state: Any, target: int) -> int:
    """In a race, the lead swings with the square root of the points still to score."""
    most = 0
    for side in range(state.sides):
        most = max(most, state.scores[side])
    return int(math.sqrt(6.0 * (target - most + 1)))
