"""Guessing the hidden hands in the fishing games."""

from typing import Any

from ...jit.kernel import kernel, routine
from ...jit.memory import address_in, copy_bytes
from ...kit.state import scratch_state

_TRIES, _RESTARTS = 4000, 20


@kernel
def _drawn(game: Any, count: int) -> Any:
    cards = game.pack._from_word(0)
    for _ in range(count):
        cards += game._state.draw()
    return cards


@routine
def _deal_seat(game: Any, seat: int, spent: Any) -> tuple[bool, Any, Any]:
    """Draws until the seat's batch fits what it announced. Also gives the plays guessed for it, and what is left.

    `spent` are the cards out of play that a typed position credits to nobody. In a real game every play is known.
    """
    state, held, untyped = game._state, game.hand_sizes[seat], game.untyped
    top = state.dealt
    for _ in range(_TRIES):
        state.dealt, game.untyped, left, plays = top, untyped, spent, game.pack._from_word(0)
        if seat != game.turn:
            game.hand[seat]._fill(_drawn(game, held))
        for _ in range(game.HAND - held - len(game.played[seat])):
            place = state.cards.below(len(left) + game.untyped)
            if place < len(left):
                plays, left = plays + left[place], left - left[place]
            else:
                plays, game.untyped = plays + state.draw(), game.untyped - 1
        if game.fewest_alike[seat] <= (game.hand[seat] + plays + game.played[seat]).most_alike <= game.most_alike[seat]:
            return True, plays, left
    return False, spent, spent


@kernel
def _deal_seats(game: Any) -> bool:
    spent = game.seen
    for played in game.played:
        spent -= played
    for announced in (True, False):  # the hardest to fit come first
        for seat in game.seats:
            if (game.fewest_alike[seat] > 1) == announced:
                fits, plays, spent = _deal_seat(game, seat, spent)
                game.played[seat] += plays
                if not fits:
                    return False
    return True


@routine
def guess(game: Any) -> int:
    state, before, had_untyped = game._state, scratch_state(), game.untyped
    for card in game._all_cards - game.seen - game.hand[game.turn]:
        state.add_to_deck(card)
    copy_bytes(address_in(before), address_in(state), game._public_size)
    for _ in range(_RESTARTS):
        state.dealt = 0
        if not game.to_play or _deal_seats(game):
            if had_untyped:  # whatever has left the deck, and is in no hand, has been seen
                _drawn(game, game.untyped)
                gone = game.pack._from_word(0)
                for place in range(state.dealt):
                    gone += state.deck[place]
                for seat in game.seats:
                    if seat != game.turn:
                        gone -= game.hand[seat]
                game.seen, game.untyped = game.seen + gone, 0
                game.pile[0]._put(gone)
            return 0
        copy_bytes(address_in(state), address_in(before), game._public_size)
    return 1
