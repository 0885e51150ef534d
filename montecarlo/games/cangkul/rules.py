"""The rules of Cangkul. A hand is a set of cards, and a card is 16 * suit + rank."""

from ...jit.bits import either, lowest, size
from ...jit.kernel import kernel, routine
from ...jit.structs import Row, Struct, row, struct
from ..base.counters import NONE, TABLE
from ..base.state import OWN_ENTRIES, CommonPublic, Ledger
from . import ENDING_LAST, RANKS, SUITS
from .about import (
    DEALT_VOID,
    DEEPEST_DIG,
    DIG,
    DIG_DEPTH,
    FOR_CARDS_LEFT,
    HAND,
    MAX_TRICKS,
    PASS,
    STALLED,
    STOCK_OUT,
    STRIDE,
)

SEATS = 5
CARDS = RANKS * SUITS
ALL_CARDS = sum((1 << RANKS) - 1 << STRIDE * suit for suit in range(SUITS))
PLAYED, DUG, PASSED, TRICK_WON, PICKED_UP, WENT_OUT, STALL = range(OWN_ENTRIES, OWN_ENTRIES + 7)


@kernel
def suit_of(card: int) -> int:
    return card >> 4


@kernel
def cards_of(suit: int) -> int:
    return (1 << RANKS) - 1 << STRIDE * suit


@struct
class Rules(Struct):
    read_only = True
    ending: int


@struct
class Known(Struct):
    """What everyone knows of a hand. A card that was never shown is known only by its place in the deck."""

    shown: int  # the cards picked up and still held
    unshown: int  # a set of places
    places_for: Row[int] = row(SUITS)  # those that could hold each suit: all since the hand last lacked it

    def hold(self, count: int) -> None:
        """Nothing is known of these cards."""
        self.shown, self.unshown = 0, (1 << count) - 1
        for suit in range(SUITS):
            self.places_for[suit] = -1

    def size(self) -> int:
        return size(self.shown) + size(self.unshown)

    def room_for(self, suit: int) -> int:
        return size(self.unshown & self.places_for[suit])

    def lose(self, card: int) -> None:
        """An unshown card is taken to be the oldest that could be it, which rules out no possible hand."""
        places = self.unshown & self.places_for[suit_of(card)]
        self.unshown ^= either(self.shown >> card & 1, 0, places & -places)
        self.shown &= ~(1 << card)

    def lack(self, suit: int, next_place: int) -> None:
        self.places_for[suit] = -1 << next_place


@struct
class Public(CommonPublic):
    rules: Rules
    trick: int  # from 1
    leader: int
    head: int  # see `top` and `winning`
    playable: int  # the cards of the suit led, or all before the lead
    in_trick: int
    passes: int
    next_place: int  # of the stock's top card
    holders: int
    seen: int  # the cards set aside or in this trick
    trick_cards: Row[int] = row(SEATS, "int8")
    passers: Row[int] = row(SEATS, "int8")
    known: Row[Known] = row(SEATS, Known)

    def top(self) -> int:
        """NONE before the lead."""
        return self.head >> 3

    def winning(self) -> int:
        return self.head & 7

    def stock(self) -> int:
        return CARDS - self.next_place

    def located(self) -> int:
        """The cards whose place everyone knows."""
        cards = self.seen
        for seat in range(self.players):
            cards |= self.known[seat].shown
        return cards


@struct
class Own(Struct):
    hand: int


@struct
class State(Public, Ledger):
    seats: Row[Own] = row(SEATS, Own)
    # An index of the stock, so that a dig of any depth is one step:
    places_of: Row[int] = row(SUITS)  # by suit
    cards_above: Row[int] = row(CARDS + 1)  # by place

    def deal(self) -> None:
        self.trick, self.seen, self.holders, self.next_place = 0, 0, self.players, HAND * self.players
        self.start_trick(self.after(self.dealer))
        seat = self.dealer
        for _ in range(self.players):
            seat, hand = self.after(seat), 0
            for _ in range(HAND):
                hand |= 1 << self.draw()
            self.seats[seat].hand = hand
            self.known[seat].hold(HAND)
            if self.detailed:
                self.note_hand(seat, hand)
        self.stack_stock()

    def stack_stock(self) -> None:
        """Fixes the order of the stock, and indexes it."""
        top, cards = self.dealt, 0
        for suit in range(SUITS):
            self.places_of[suit] = 1 << CARDS  # where a vain dig ends
        for place in range(self.next_place, CARDS):
            card = self.draw()
            self.places_of[suit_of(card)] |= 1 << place
            self.cards_above[place] = cards
            cards |= 1 << card
        self.cards_above[CARDS], self.dealt, self.shuffling = cards, top, 0

    def legal(self) -> int:
        return self.seats[self.turn].hand & self.playable

    def play(self, card: int) -> None:
        seat, own = self.turn, self.seats[self.turn]
        own.hand ^= 1 << card
        self.known[seat].lose(card)
        self.tell(PLAYED, seat, card, self.in_trick)
        self.add_to_trick(seat, card)
        if not own.hand and self.goes_out(seat):
            return
        seat = self.after(seat)
        while seat != self.leader:
            if self.seats[seat].hand & self.playable:
                self.turn = seat
                return
            if self.seats[seat].hand and not (self.stock() and self.dig(seat, suit_of(card))):
                self.let_pass(seat, suit_of(card))
            seat = self.after(seat)
        self.finish_trick()

    def turn_number(self) -> int:
        return self.trick

    def start_trick(self, leader: int) -> None:
        self.trick += 1
        self.turn = self.leader = leader
        self.head, self.in_trick, self.passes, self.playable = NONE << 3, 0, 0, ALL_CARDS

    def add_to_trick(self, seat: int, card: int) -> None:
        self.trick_cards[self.in_trick] = card
        self.in_trick += 1
        self.seen |= 1 << card
        self.head, self.playable = max(self.head, 8 * card + seat), cards_of(suit_of(card))

    def dig(self, seat: int, suit: int) -> bool:
        """Draws until the suit comes, and plays that card. False if it does not come."""
        first, known = self.next_place, self.known[seat]
        last = lowest(self.places_of[suit] & -1 << first)
        kept, found = self.cards_above[last] ^ self.cards_above[first], last < CARDS
        self.seats[seat].hand |= kept
        known.unshown |= (1 << last) - (1 << first)
        known.lack(suit, last)
        self.next_place = last + found
        self.dealt += self.next_place - first
        self.happen(DIG, seat)
        self.happen_if(not self.stock(), STOCK_OUT, TABLE)
        self.note(DIG_DEPTH + min(self.next_place - first, DEEPEST_DIG), seat, 1)
        self.tell(DUG, seat, kept, self.deck[self.dealt - 1] if found else NONE)
        if found:
            self.add_to_trick(seat, self.deck[self.dealt - 1])
        return found

    def let_pass(self, seat: int, suit: int) -> None:
        self.known[seat].lack(suit, CARDS)
        self.happen(PASS, seat)
        self.tell(PASSED, seat, suit, 0)
        self.passers[self.passes] = seat
        self.passes += 1

    def finish_trick(self) -> None:
        leader = self.winning()
        self.tell(TRICK_WON, leader, self.top(), self.trick)
        if self.passes:
            self.pick_up()
        while not self.seats[leader].hand:
            leader = self.after(leader)
        if self.detailed:
            self.note_who_trails()
        self.start_trick(leader)
        if self.trick > MAX_TRICKS:
            self.happen(STALLED, TABLE)
            self.tell(STALL, 0, 0, 0)
            self.finish(self.all_sides())

    def pick_up(self) -> None:
        passer = 0
        for place in range(SEATS - 1):  # a fixed bound unrolls into straight code
            if place == self.in_trick:
                break
            seat, card = self.passers[passer], self.trick_cards[place]
            self.seats[seat].hand |= 1 << card
            self.known[seat].shown |= 1 << card
            self.seen ^= 1 << card
            self.tell(PICKED_UP, seat, card, 0)
            passer = either(passer + 1 == self.passes, 0, passer + 1)

    def goes_out(self, seat: int) -> bool:
        """Whether that ends the deal."""
        self.tell(WENT_OUT, seat, 0, 0)
        self.holders -= 1
        if self.rules.ending == ENDING_LAST and self.holders > 1:
            return False
        out = 0
        for other in range(self.players):
            out |= (self.seats[other].hand == 0) << other
        self.finish(out)
        return True

    def finish(self, winners: int) -> None:
        for seat in range(self.players):
            self.award(seat, self.known[seat].size(), FOR_CARDS_LEFT)
        self.end_match(winners)

    @routine
    def note_hand(self, seat: int, hand: int) -> None:
        self.tell_dealt(seat, HAND)
        voids = 0
        for suit in range(SUITS):
            voids += not hand & cards_of(suit)
        self.note(DEALT_VOID + voids, seat, 1)

    @routine
    def note_who_trails(self) -> None:
        """There are no scores until the end, so a player trails by holding more cards than another."""
        fewest = self.deck_size
        for seat in range(self.players):
            fewest = min(fewest, self.known[seat].size())
        for seat in range(self.players):
            self.trailed |= (self.known[seat].size() > fewest) << seat
