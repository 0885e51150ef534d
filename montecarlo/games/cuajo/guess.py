"""Guessing the hidden hands in Cuajo.

A hand starts as what the seat has shown, its secrets and random cards. It is then improved by as many draws as the seat
has had, and for a purro player until it is ready. That is an approximation: it agrees with all that is public, but
does not weigh each such hand by its true chance.
"""

import math

from ...jit.bits import has
from ...jit.bitset import BitSet
from ...jit.kernel import kernel, routine
from ..base.counters import NONE
from ..base.guessing import add_to_deck
from . import CARDS
from .about import HAND
from .cards import KINGS
from .rules import State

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
def _gather_secret(state: State, seat: int, card: int) -> bool:
    hand = state.seats[seat]
    while hand.counts[card] < hand.copies(card):
        if hand.size == HAND or _pull_one_of(state, 1 << card) == NONE:
            return False
        hand.add(card)
    hand.lay(card)
    return True


@routine
def _lay_secrets(state: State, seat: int) -> bool:
    hand, known = state.seats[seat], state.known[seat]
    if known.sowee_secret and not _gather_secret(state, seat, state.sowee):
        return False
    for _ in range(known.secrets - known.sowee_secret):
        possible = 0
        for card in range(CARDS):
            copies = hand.counts[card]
            for place in range(state.deck_end):
                copies += state.deck[place] == card
            possible |= (copies == 4) << card
        if not possible or not _gather_secret(state, seat, state.cards.member(possible)):
            return False
    return True


@routine
def _unshown(state: State, seat: int, cards: int) -> int:
    """Those of the cards of which the hand has a copy that nobody has seen."""
    hand, found = state.seats[seat], 0
    for card in BitSet(cards & hand.held):
        found |= (hand.owned(card) > state.known[seat].shown[card]) << card
    return found


@routine
def _exchange(state: State, seat: int, card: int, nearest: int) -> None:
    """Keeps a card in place of a spare one, unless that would bring the hand nearer than `nearest`."""
    hand = state.seats[seat]
    hand.add(card)
    hand.appraise()
    spare = _unshown(state, seat, hand.spare) if hand.distance >= nearest else 0
    dropped = state.cards.member(spare) if spare else card
    hand.remove(dropped)
    add_to_deck(state, dropped, 1)


@routine
def _improve(state: State, seat: int) -> bool:
    """Whether the hand ends up ready just if the seat is purro, and waits for nothing that it let go by."""
    hand, known, purro = state.seats[seat], state.known[seat], has(state.purro, seat)
    for _ in range(min(known.draws, _MOST_DRAWS) * (state.deck_end > 0)):
        _exchange(state, seat, _pull(state, state.cards.below(state.deck_end)), 1 if purro else 2)
    for _ in range(_MOST_SWAPS if purro and state.deck_end else 0):
        helpful, before = hand.helpful(), hand.distance
        if before == 1 and not helpful & known.passed_over:
            return True
        card = _pull_one_of(state, helpful) if before > 1 else NONE
        if card != NONE:
            _exchange(state, seat, card, 1)
        hand.appraise()
        loose = _unshown(state, seat, -1)
        if hand.distance >= before and loose:  # stuck, so shake it
            dropped = state.cards.member(loose)
            hand.remove(dropped)
            hand.add(_pull(state, state.cards.below(state.deck_end)))
            add_to_deck(state, dropped, 1)
    hand.appraise()
    if purro:
        return hand.distance == 1 and not hand.helpful() & known.passed_over
    return hand.distance != 1 or not known.would_have_called


@kernel
def _fill_hand(state: State, seat: int) -> bool:
    hand = state.seats[seat]
    while hand.size < HAND:
        hand.add(_pull(state, state.cards.below(state.deck_end)))
    if state.known[seat].sowee_secret:
        hand.lock(state.cards.member(hand.held & KINGS or hand.held))
    return _improve(state, seat)


@routine
def _deal_hands(state: State, me: int) -> bool:
    state.deck_end = 0
    for card in range(CARDS):
        add_to_deck(state, card, state.live(me, state.seats[me], card))
    others = BitSet(15 ^ 1 << me)
    for seat in others:
        state.seats[seat].empty(state.sowee)
        for card in range(CARDS):
            for _ in range(state.known[seat].shown[card]):
                state.seats[seat].add(card)
        if not _lay_secrets(state, seat):
            return False
    for purro in (True, False):  # ready hands are the hardest to make, so they choose first
        for seat in others:
            if has(state.purro, seat) == purro and not _fill_hand(state, seat):
                return False
    return True


@routine
def guess(state: State, me: int) -> int:
    state.winner = NONE
    for _ in range(_RESTARTS):
        if _deal_hands(state, me):
            return 0
    return 1


@routine
def lead_spread(state: State) -> int:
    """A typical deal moves the lead by four times what each opponent pays."""
    payment = (
        (state.rules.bonus_drawn + state.rules.bonus_sowee) // 2 + 2 * state.rules.king + state.rules.king_of_coins
    )
    return int(4 * payment * math.sqrt(state.rules.length - state.deal_number - 1.0))
