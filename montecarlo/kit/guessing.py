"""Filling in the cards that the seat to play cannot see.

A game may say which cards each place of a hidden hand could hold, or bring a routine of its own. Otherwise the deal is
replayed, as `replaying.py` does.
"""

from typing import TYPE_CHECKING, Any

from ..jit.bits import has, lowest, several
from ..jit.calls import call_at
from ..jit.kernel import address_of, routine
from ..jit.memory import pointer_maker, scratch_maker
from ..jit.structs import Row, Struct, row, struct, struct_type
from .replaying import Testimony, guess_by_replay, prepare_testimony, take_testimony
from .state import MAX_PACK, State, keep_known
from .turns import seed_streams

if TYPE_CHECKING:
    from .info import GameInfo

_MOST_STEPS = 50_000
_SWEEPS = 4


@struct
class Places(Struct):
    """The places of hidden hands, each with the set of cards that may fill it."""

    count: int
    allowed: Row[int] = row(MAX_PACK)

    def add(self, allowed: int) -> None:
        self.allowed[self.count] = allowed
        self.count += 1

    def takes(self, place: int, card: int) -> bool:
        return place >= self.count or has(self.allowed[place], card)


scratch_places = scratch_maker(Places)


@routine
def fill_places(state: State, places: Places) -> bool:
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
def _guess_by_places(game: Any) -> int:
    """A place that only one card fits gets it outright."""
    state, places, rest = game._state, scratch_places(), game._unplaced()
    places.count = 0
    for seat in game.seats:
        known = game.pack._from_word(0)
        for place in range(game._hand_sizes[seat] if seat != state.turn else 0):
            allowed = game.possible_cards(seat, place).bits
            if several(allowed) or lowest(allowed) not in rest:
                places.add(allowed)
            else:
                known, rest = known + lowest(allowed), rest - lowest(allowed)
        if seat != state.turn:
            game._hand[seat]._fill(known)
    for card in rest:
        state.add_to_deck(card)
    if places.count > state.deck_end or not fill_places(state, places):
        return 1
    place = 0
    for seat in game.seats:
        hand = game._hand[seat] + game.pack._from_word(0)
        for _ in range(game._hand_sizes[seat] - len(hand)):
            hand, place = hand + state.deck[place], place + 1
        game._hand[seat]._fill(hand)
    for number in range(game._places):
        zone, cards = game._zone(number), game.pack._from_word(0)
        if game._zone_size(number) > len(zone):
            for _ in range(game._zone_size(number)):
                cards += state.draw()
            zone._fill(cards)
    return 0


@struct
class Guesser(Struct):
    own_guess: int  # an address; it is given a world with just what the seat knows, and returns 0 if it fills that in
    testimony: Testimony


scratch_guesser, guesser_at = scratch_maker(Guesser), pointer_maker(struct_type(Guesser))


def guesser_for(info: "GameInfo") -> Guesser:
    guesser, supplied = Guesser(), info.supplied("guess")
    if supplied or info.trusts("possible_cards"):
        routine = supplied.guess if supplied else _guess_by_places
        guesser.own_guess = address_of(routine, info.playing(State()), announce=f"guesses for {info.title}")
    else:
        prepare_testimony(guesser.testimony, info)
    return guesser


@routine
def study(guesser: Guesser, position: State) -> bool:
    """Once for each position, before any guess. False if it finds that none can be made."""
    return guesser.own_guess != 0 or take_testimony(guesser.testimony, position)


@routine
def guess_world(world: State, position: State, guesser: Guesser, key: int) -> bool:
    """Makes `world` a whole game that the seat to play could be in. It keeps its own code, and its key."""
    world.deck_size, world.swing, world.for_penalty = position.deck_size, position.swing, position.for_penalty
    if not guesser.own_guess:
        guess_by_replay(world, guesser.testimony, key)
        seed_streams(world, key)
        return True
    keep_known(world, position)
    seed_streams(world, key)
    return bool(call_at(guesser.own_guess, (world,)) == 0)
