"""Filling in the cards that a seat cannot see.

A game's `guess(state, seat)` gets a state with only the public part and that seat's own, and an empty deck. It deals
the other hands so that they agree with all that is public, leaves the other cards in the deck, and returns 0, or 1 if
it found no such deal. Its `lead_spread(state)` is the standard deviation of what a lead may still do after a deal.
"""

from ...jit.bits import has
from ...jit.calls import call_at
from ...jit.kernel import kernel, routine
from ...jit.memory import copy_into, scratch_maker
from ...jit.structs import Row, Struct, row, struct
from .state import PLAYING, SHUFFLING, CommonPublic, GameState
from .turns import seed_streams

_MOST_STEPS = 50_000
_SWEEPS = 4


@struct
class Places(Struct):
    """The places of hidden hands, each with the set of cards that may fill it."""

    count: int
    allowed: Row[int] = row(64)

    def add(self, allowed: int) -> None:
        self.allowed[self.count] = allowed
        self.count += 1

    def takes(self, place: int, card: int) -> bool:
        return place >= self.count or has(self.allowed[place], card)


scratch_places = scratch_maker(Places)


@kernel
def add_to_deck(state: GameState, card: int, copies: int) -> None:
    for _ in range(copies):
        state.deck[state.deck_end] = card
        state.deck_end += 1


@routine
def fill_places(state: GameState, places: Places) -> bool:
    """Draws a card for each place. A deal that does not fit is repaired by swaps, then mixed by more of them."""
    deck, steps = state.deck, 0
    for _ in range(places.count):
        state.draw()
    for first in range(places.count):
        place = first
        while place <= first and not places.takes(place, deck[place]):
            other, steps = state.cards.below(state.deck_end), steps + 1
            if steps > _MOST_STEPS:
                return False
            if places.takes(place, deck[other]):
                deck[place], deck[other] = deck[other], deck[place]
                place = other
    for _ in range(_SWEEPS if steps else 0):
        for place in range(places.count):
            other = state.cards.below(state.deck_end)
            if places.takes(place, deck[other]) and places.takes(other, deck[place]):
                deck[place], deck[other] = deck[other], deck[place]
    return True


@routine
def guess_world(state: GameState, public: CommonPublic, own: Struct, guess: int, key: int) -> bool:
    """Makes `state` a whole game that the seat to play could be in."""
    copy_into(state, public)
    copy_into(state.seats[public.turn], own)
    seed_streams(state, key)
    state.over, state.dealt, state.deck_end, state.shuffling = PLAYING, 0, 0, SHUFFLING
    return bool(call_at(guess, (state, public.turn)) == 0)
