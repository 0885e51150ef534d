"""The rules of Cangkul, numbered as in docs/games/cangkul.md. A hand is a set of cards, each 16 * suit + rank."""

from ...jit.bits import at_least, either, lowest, only, only_lowest, size
from ...jit.kernel import kernel, routine
from ...jit.structs import Row, Struct, row, struct
from ..base.counters import NONE, TABLE
from ..base.state import OWN_ENTRIES, CommonPublic, GameState, stored_rules
from . import ENDING_LAST, JACK, RANKS, SUITS, about
from .about import DEEPEST_DIG, HAND, MAX_TRICKS, STRIDE
from .house_rules import CangkulRules

SEATS = 5
_SEAT_BITS = 3
CARDS = RANKS * SUITS
ALL_CARDS = sum((1 << RANKS) - 1 << STRIDE * suit for suit in range(SUITS))
PLAYED, DUG, PASSED, TRICK_WON, PICKED_UP, WENT_OUT, STALL = range(OWN_ENTRIES, OWN_ENTRIES + 7)


@kernel
def suit_of(card: int) -> int:
    return card >> 4


@kernel
def cards_of(suit: int) -> int:
    return (1 << RANKS) - 1 << STRIDE * suit


@kernel
def _with_player(card: int, seat: int) -> int:
    """Both in one number, which is higher for a higher card."""
    return (card << _SEAT_BITS) + seat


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
        self.unshown ^= either(self.shown & only(card), 0, only_lowest(places))
        self.shown &= ~only(card)

    def gain(self, first: int, end: int) -> None:
        """The hand keeps the cards from these places of the stock."""
        self.unshown |= (1 << end) - (1 << first)

    def lack(self, suit: int, next_place: int) -> None:
        self.places_for[suit] = -1 << next_place


@struct
class Public(CommonPublic):
    rules: CangkulRules = stored_rules(CangkulRules)
    trick: int  # from 1
    leader: int
    head: int  # the highest card in the trick, with its player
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
        return self.head >> _SEAT_BITS

    def winning(self) -> int:
        return self.head & (1 << _SEAT_BITS) - 1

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
class State(Public, GameState):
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
                hand |= only(self.draw())
            self.seats[seat].hand = hand
            self.known[seat].hold(HAND)
            if self.detailed:
                self.count_holdings(seat, hand)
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
        """Rule 1: any card to lead, and then the suit led."""
        return self.seats[self.turn].hand & self.playable

    def play(self, card: int) -> None:
        seat, own = self.turn, self.seats[self.turn]
        own.hand -= only(card)
        self.known[seat].lose(card)
        self.log(PLAYED, seat, card, self.in_trick)
        self.add_to_trick(seat, card)
        if not own.hand and self.goes_out(seat):  # rule 4
            return
        seat = self.after(seat)
        while seat != self.leader:
            hand = self.seats[seat].hand
            if hand & self.playable:  # rule 1: it must follow, and chooses with what
                self.turn = seat
                return
            if hand:  # rule 2; a player who is out is skipped
                found = self.stock() > 0 and self.dig(seat, suit_of(card))
                if not found:
                    self.let_pass(seat, suit_of(card))
            seat = self.after(seat)
        self.finish_trick()

    def turn_number(self) -> int:
        return self.trick

    def start_trick(self, leader: int) -> None:
        self.trick += 1
        self.turn = self.leader = leader
        self.head, self.in_trick, self.passes, self.playable = _with_player(NONE, 0), 0, 0, ALL_CARDS

    def add_to_trick(self, seat: int, card: int) -> None:
        self.trick_cards[self.in_trick] = card
        self.in_trick += 1
        self.seen |= only(card)
        self.head, self.playable = max(self.head, _with_player(card, seat)), cards_of(suit_of(card))

    def dig(self, seat: int, suit: int) -> bool:
        """Draws until the suit comes, and plays that card. False if it does not come."""
        first, known = self.next_place, self.known[seat]
        last = lowest(at_least(self.places_of[suit], first))  # where in the stock the next of the suit lies
        kept, found = self.cards_above[last] - self.cards_above[first], last < CARDS
        self.seats[seat].hand |= kept
        known.gain(first, last)
        known.lack(suit, last)
        self.next_place = last + found
        self.dealt += self.next_place - first
        self.count_event(about.DIG, seat)
        self.count_event_if(not self.stock(), about.STOCK_OUT, TABLE)
        self.count_detail(about.DIG_DEPTH + min(self.next_place - first, DEEPEST_DIG), seat, 1)
        self.log(DUG, seat, kept, self.deck[self.dealt - 1] if found else NONE)
        if found:
            self.add_to_trick(seat, self.deck[self.dealt - 1])
        return found

    def let_pass(self, seat: int, suit: int) -> None:
        self.known[seat].lack(suit, CARDS)
        self.count_event(about.PASS, seat)
        self.log(PASSED, seat, suit, 0)
        self.passers[self.passes] = seat
        self.passes += 1

    def finish_trick(self) -> None:
        """Rule 3: the highest card leads next, and any passers pick the trick up."""
        leader = self.winning()
        self.log(TRICK_WON, leader, self.top(), self.trick)
        self.count_detail(about.TRICKS_WON, leader, 1)
        if self.passes:
            self.pick_up()
        while not self.seats[leader].hand:
            leader = self.after(leader)
        if self.detailed:
            self.mark_who_trails()
        self.start_trick(leader)
        if self.trick > MAX_TRICKS:  # rule 5
            self.count_event(about.STALLED, TABLE)
            self.log(STALL, 0, 0, 0)
            self.finish(self.all_sides())

    def pick_up(self) -> None:
        passer = 0
        for place in range(SEATS - 1):  # a fixed bound unrolls into straight code
            if place == self.in_trick:
                break
            seat, card = self.passers[passer], self.trick_cards[place]
            self.seats[seat].hand |= only(card)
            self.known[seat].shown |= only(card)
            self.seen -= only(card)
            self.log(PICKED_UP, seat, card, 0)
            passer = either(passer + 1 == self.passes, 0, passer + 1)

    def goes_out(self, seat: int) -> bool:
        """Whether that ends the deal."""
        self.log(WENT_OUT, seat, 0, 0)
        self.count_detail(about.WENT_OUT, seat, 1)
        self.holders -= 1
        if self.rules.ending == ENDING_LAST and self.holders > 1:
            return False
        out = 0
        for other in range(self.players):
            out |= only(other) * (self.seats[other].hand == 0)
        self.finish(out)
        return True

    def finish(self, winners: int) -> None:
        for seat in range(self.players):
            self.award(seat, self.known[seat].size(), about.FOR_CARDS_LEFT)
        self.end_match(winners)

    @routine
    def count_holdings(self, seat: int, hand: int) -> None:
        self.log_dealt(seat, HAND)
        voids, longest, high = 0, 0, 0
        for suit in range(SUITS):
            voids += not hand & cards_of(suit)
            longest = max(longest, size(hand & cards_of(suit)))
            high += size(at_least(hand & cards_of(suit), STRIDE * suit + JACK))
        self.count_holding(about.DEALT_VOID, seat, voids)
        if self.at_first_hands():
            self.note_first_hand(about.DEALT_LONGEST, seat, longest)
            self.note_first_hand(about.DEALT_HIGH, seat, high)

    @routine
    def mark_who_trails(self) -> None:
        """There are no scores until the end, so a player trails by holding more cards than another."""
        fewest = self.deck_size
        for seat in range(self.players):
            fewest = min(fewest, self.known[seat].size())
        for seat in range(self.players):
            self.trailed |= (self.known[seat].size() > fewest) << seat
