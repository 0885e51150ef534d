"""Guessing the hidden hands in Cangkul."""

from ...jit.bits import size
from ...jit.bitset import BitSet
from ...jit.kernel import routine
from ..base.guessing import add_to_deck, fill_places, scratch_places
from . import SUITS
from .rules import ALL_CARDS, State, cards_of


@routine
def guess(state: State, me: int) -> int:
    for card in BitSet(ALL_CARDS & ~state.located() & ~state.seats[me].hand):
        add_to_deck(state, card, 1)
    places = scratch_places()
    places.count = 0
    for seat in range(state.players):
        known = state.known[seat]
        for age in range(size(known.unshown) * (seat != me)):
            allowed = 0
            for suit in range(SUITS):
                allowed |= cards_of(suit) * (age < known.room_for(suit))
            places.add(allowed)
    if not fill_places(state, places):
        return 1
    place = 0
    for seat in range(state.players):
        if seat != me:
            known = state.known[seat]
            state.seats[seat].hand = known.shown
            for _ in range(size(known.unshown)):
                state.seats[seat].hand |= 1 << state.deck[place]
                place += 1
    state.stack_stock()
    return 0


@routine
def lead_spread(state: State) -> int:
    """A match is one deal."""
    return 0
