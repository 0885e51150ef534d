"""Guessing the hidden hands in the fishing games."""

import math
from typing import Any

from ...core.bits import cards_in, count_of, most_of_a_rank
from ...core.kernel import kernel, routine
from ...core.memory import scratch_maker
from ...core.structs import Row, Struct, row, struct
from ..counters import NONE
from ..guessing import add_to_deck
from .rules import COPIES, SEATS

_TRIES, _RESTARTS = 4000, 20


@struct
class _BySeat(Struct):
    cards: Row[int] = row(SEATS)


_scratch_by_seat = scratch_maker(_BySeat)


@kernel
def _deal_seat(state: Any, seat: int, me: int) -> int:
    """Draws until the seat's batch fits what it announced. Plays that a typed position left out are drawn too,
    and returned; NONE if nothing fits."""
    known, held, top = state.known[seat], state.cards_held(seat), state.dealt
    untold = state.hand_size - held - cards_in(known.played)
    for _ in range(_TRIES):
        state.dealt = top
        hand = state.seats[me].hand if seat == me else state.draw_ranks(held)
        earlier = state.draw_ranks(untold)
        if known.fewest_alike <= most_of_a_rank(hand + earlier + known.played) <= known.most_alike:
            state.seats[seat].hand = hand
            return earlier
    return NONE


@routine
def guess(state: Any, me: int) -> int:
    for rank in range(state.deck_size // COPIES):
        add_to_deck(state, rank, COPIES - count_of(state.seen + state.seats[me].hand, rank))
    if not state.to_play:
        for seat in range(state.players):
            state.seats[seat].hand = 0
        return 0
    earlier = _scratch_by_seat()
    for _ in range(_RESTARTS):
        state.dealt, fits = 0, True
        for announced in (True, False):  # the hardest to fit come first
            for seat in range(state.players):
                if fits and (state.known[seat].fewest_alike > 1) == announced:
                    earlier.cards[seat] = _deal_seat(state, seat, me)
                    fits = earlier.cards[seat] != NONE
        if fits:
            for seat in range(state.players):
                state.known[seat].played += earlier.cards[seat]
                state.seen += earlier.cards[seat]
            return 0
    return 1


@kernel
def race_doubt(state: Any, target: int) -> int:
    """In a race, the lead swings with the square root of the points still to score."""
    most = 0
    for side in range(state.sides):
        most = max(most, state.scores[side])
    return int(math.sqrt(6.0 * (target - most + 1)))
