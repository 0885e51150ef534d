"""What the rules ask of a seat's sorted hand: its moves, and the live cards that would help it."""

from typing import Any

from ...jit.bits import has
from ...jit.bitset import BitSet
from ...jit.kernel import kernel, routine
from . import SECRET
from .cards import HAND
from .distance.hand import Hand


@kernel
def discards_and_secrets(hand: Hand) -> BitSet:
    return BitSet(hand.discards() | hand.secrets() << SECRET)


@kernel
def locks(hand: Hand) -> BitSet:
    return BitSet(hand.locks())


@kernel
def waits(hand: Hand) -> BitSet:
    return BitSet(hand.helpful())


@kernel
def live(game: Any, seat: int, card: int) -> int:
    """How many copies the seat cannot place."""
    hand = game.sorted[seat]
    return hand.copies(card) - hand.owned(card) - game.exposed.count(card) + game.shown[seat].count(card)


@kernel
def live_among(game: Any, seat: int, cards: int) -> int:
    return game.sorted[seat].lacking_among(cards) - len((game.exposed - game.shown[seat]) & BitSet(cards))


@routine
def live_to_help(game: Any, seat: int) -> int:
    """How many live cards would lower the distance; of 16 cards, the most after one of the best discards."""
    hand = game.sorted[seat]
    if hand.size == HAND:
        return live_among(game, seat, hand.helpful())
    most, limit = 0, live_among(game, seat, hand.wanted_after_discard())
    for card in BitSet(hand.spare):
        if most < limit:
            most = max(most, live_among(game, seat, hand.helpful_after(card)))
    return most


# These two also start fetching what the next player will need, since memory is slow.


@routine
def sort_in(game: Any, seat: int, card: int) -> None:
    hand = game.sorted[seat]
    hand.pick_up(card, game.foreseen)
    hand.fetch_profiles()
    game.sorted[game.after(seat, 1)].foresee(game._state.peek(), game.foreseen)
    hand.appraise()


@routine
def sort_out(game: Any, seat: int, card: int) -> None:
    next_hand = game.sorted[game.after(seat, 1)]
    if has(next_hand.may_help, card):
        next_hand.foresee(card, game.foreseen)
    game.sorted[seat].discard(card)
