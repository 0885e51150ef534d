"""Guessing the hidden hands in Cuajo.

A hand starts as what the seat has shown, its secrets and random cards. It is then improved by as many draws as the seat
has had, and for a purro player until it is ready. That is an approximation: it agrees with all that is public, but
does not weigh each such hand by its true chance.
"""

from typing import Any

from ...jit.bits import has
from ...jit.bitset import BitSet
from ...jit.kernel import kernel, routine
from ...kit.counters import NONE
from ...kit.state import State
from . import CARDS
from .cards import HAND, KINGS
from .outs import live

_RESTARTS, _MOST_DRAWS, _MOST_SWAPS = 5000, 8, 60


@kernel
def _pull(state: State, place: int) -> int:
    card = state.deck[place]
    state.deck_end -= 1
    state.deck[place] = state.deck[state.deck_end]
    return card


@routine
def _pull_one_of(state: State, cards: int) -> int:
    """A random one of the deck's cards that are in the set, or NONE."""
    count = 0
    for place in range(state.deck_end):
        count += has(cards, state.deck[place])
    skip = state.cards.below(count)
    for place in range(state.deck_end):
        skip -= has(cards, state.deck[place])
        if skip < 0:
            return _pull(state, place)
    return NONE


@routine
def _gather_secret(game: Any, seat: int, card: int) -> bool:
    hand = game.sorted[seat]
    while hand.counts[card] < hand.copies(card):
        if hand.size == HAND or _pull_one_of(game._state, 1 << card) == NONE:
            return False
        hand.add(card)
    hand.lay(card)
    return True


@routine
def _lay_secrets(game: Any, seat: int) -> bool:
    hand, state = game.sorted[seat], game._state
    if game.sowee_secret[seat] and not _gather_secret(game, seat, game.sowee):
        return False
    for _ in range(game.secrets[seat] - game.sowee_secret[seat]):
        possible = 0
        for card in range(CARDS):
            copies = hand.counts[card]
            for place in range(state.deck_end):
                copies += state.deck[place] == card
            possible |= (copies == 4) << card
        if not possible or not _gather_secret(game, seat, state.cards.member(possible)):
            return False
    return True


@routine
def _unshown(game: Any, seat: int, cards: int) -> int:
    """Those of the cards of which the hand has a copy that nobody has seen."""
    hand, found = game.sorted[seat], 0
    for card in BitSet(cards & hand.held):
        found |= (hand.owned(card) > game.shown[seat].count(card)) << card
    return found


@routine
def _exchange(game: Any, seat: int, card: int, nearest: int) -> None:
    """Keeps a card in place of a spare one, unless that would bring the hand nearer than `nearest`."""
    hand = game.sorted[seat]
    hand.add(card)
    hand.appraise()
    spare = _unshown(game, seat, hand.spare) if hand.distance >= nearest else 0
    dropped = game._state.cards.member(spare) if spare else card
    hand.remove(dropped)
    game._state.add_to_deck(dropped)


@routine
def _improve(game: Any, seat: int) -> bool:
    """Whether the hand ends up ready just if the seat is purro, and waits for nothing that it let go by."""
    state, hand, purro, passed_over = game._state, game.sorted[seat], seat in game.purro, game.passed_over[seat].bits
    for _ in range(min(game.draws[seat], _MOST_DRAWS) * (state.deck_end > 0)):
        _exchange(game, seat, _pull(state, state.cards.below(state.deck_end)), 1 if purro else 2)
    for _ in range(_MOST_SWAPS if purro and state.deck_end else 0):
        helpful, before = hand.helpful(), hand.distance
        if before == 1 and not helpful & passed_over:
            return True
        card = _pull_one_of(state, helpful) if before > 1 else NONE
        if card != NONE:
            _exchange(game, seat, card, 1)
        hand.appraise()
        loose = _unshown(game, seat, -1)
        if hand.distance >= before and loose:  # stuck, so shake it
            dropped = state.cards.member(loose)
            hand.remove(dropped)
            hand.add(_pull(state, state.cards.below(state.deck_end)))
            state.add_to_deck(dropped)
    hand.appraise()
    if purro:
        return hand.distance == 1 and not hand.helpful() & passed_over
    return hand.distance != 1 or not game.would_have_called[seat]


@kernel
def _fill_hand(game: Any, seat: int) -> bool:
    hand, state = game.sorted[seat], game._state
    while hand.size < HAND:
        hand.add(_pull(state, state.cards.below(state.deck_end)))
    if game.sowee_secret[seat]:
        hand.lock(state.cards.member(hand.held & KINGS or hand.held))
    return _improve(game, seat)


@routine
def _deal_hands(game: Any) -> bool:
    state, others = game._state, BitSet(15 ^ 1 << game.turn)
    state.deck_end = 0
    for card in range(CARDS):
        for _ in range(live(game, game.turn, card)):
            state.add_to_deck(card)
    for seat in others:
        game.sorted[seat].empty(game.sowee)
        for card in game.shown[seat]:
            game.sorted[seat].add(card)
        if not _lay_secrets(game, seat):
            return False
    for purro in (True, False):  # ready hands are the hardest to make, so they choose first
        for seat in others:
            if (seat in game.purro) == purro and not _fill_hand(game, seat):
                return False
    return True


@kernel
def _fill_zones(game: Any, seat: int) -> None:
    sorted_hand, nothing = game.sorted[seat], game.pack._from_word(0)
    hand = nothing
    for card in BitSet(sorted_hand.held):
        for _ in range(sorted_hand.counts[card]):
            hand += card
    game.hand[seat]._fill(hand)
    game.laid[seat]._fill((game._all_cards - game.turned) & BitSet(sorted_hand.laid))
    game.locked[seat]._fill(nothing if sorted_hand.locked == NONE else nothing + sorted_hand.locked)


@routine
def guess(game: Any) -> int:
    game.next_dealer = game.dealer
    for _ in range(_RESTARTS):
        if _deal_hands(game):
            for seat in game.seats:
                _fill_zones(game, seat)
            return 0
    return 1
