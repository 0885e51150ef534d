"""Guessing the hidden hands in Kurko."""

import math

from ...jit.bits import count_of, one
from ...jit.kernel import routine
from ..base.guessing import add_to_deck, fill_places, scratch_places
from . import RANKS
from .rules import State


@routine
def guess(state: State, me: int) -> int:
    for rank in range(RANKS):
        add_to_deck(state, rank, state.copies(rank) - count_of(state.seen + state.seats[me].hand, rank))
    places = scratch_places()
    places.count = 0
    for seat in range(state.players):
        ranks = state.possible_ranks(seat)
        for _ in range(state.cards_held(seat) * (seat != me)):
            places.add(ranks)
    if not fill_places(state, places):
        return 1
    place = 0
    for seat in range(state.players):
        if seat != me:
            state.seats[seat].hand = 0
            for _ in range(state.cards_held(seat)):
                state.seats[seat].hand += one(state.deck[place])
                place += 1
    return 0


@routine
def lead_spread(state: State) -> int:
    """The match lasts until the runner-up reaches the limit, in penalties of about 8."""
    best, second = 1 << 30, 1 << 30
    for seat in range(state.players):
        best, second = min(best, state.scores[seat]), min(second, max(best, state.scores[seat]))
    return int(math.sqrt(16.0 * (state.rules.limit - second + 4)))
