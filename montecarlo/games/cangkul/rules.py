"""The rules of Cangkul. A hand is a set of cards, and a card is 16 * suit + rank."""

from ...core.bits import either, size
from ...core.kernel import kernel, routine
from ...core.structs import Row, Struct, row, struct
from ..counters import NONE, TABLE
from ..state import OWN_ENTRIES, CommonPublic, Ledger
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
EACH_SUIT = sum(1 << STRIDE * suit for suit in range(SUITS))
ALL_CARDS = EACH_SUIT * ((1 << RANKS) - 1)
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
    """What everyone knows of a hand."""

    size: int
    shown: int  # the cards picked up and still held
    # Sixteen bits a suit: how many of the other cards could be of it. They are always the most recently drawn.
    room: int

    def room_for(self, suit: int) -> int:
        return self.room >> STRIDE * suit & 255

    def lose(self, card: int) -> None:
        """An unshown card is taken to be the oldest that could be it, which rules out no possible hand."""
        guards = EACH_SUIT << 8
        as_roomy = ((self.room | guards) - self.room_for(suit_of(card)) * EACH_SUIT & guards) >> 8
        self.room -= either(self.shown >> card & 1, 0, as_roomy)
        self.shown &= ~(1 << card)
        self.size -= 1

    def lack(self, suit: int, cards_kept: int) -> None:
        self.room = self.room + cards_kept * EACH_SUIT & ~(255 << STRIDE * suit)
        self.size += cards_kept


@struct
class Public(CommonPublic):
    rules: Rules
    trick: int  # from 1
    leader: int
    top: int  # NONE before the lead
    winning: int
    playable: int  # the cards of the suit led, or all before the lead
    in_trick: int
    passes: int
    stock: int
    holders: int
    set_aside: int
    on_table: int
    trick_cards: Row[int] = row(SEATS, "int8")
    passers: Row[int] = row(SEATS, "int8")
    known: Row[Known] = row(SEATS, Known)

    def located(self) -> int:
        """The cards whose place everyone knows."""
        cards = self.set_aside | self.on_table
        for seat in range(self.players):
            cards |= self.known[seat].shown
        return cards


@struct
class Own(Struct):
    hand: int


@struct
class State(Public, Ledger):
    seats: Row[Own] = row(SEATS, Own)

    def deal(self) -> None:
        self.trick, self.set_aside, self.holders = 0, 0, self.players
        self.stock = self.deck_size - HAND * self.players
        self.start_trick(self.after(self.dealer))
        seat = self.dealer
        for _ in range(self.players):
            seat, hand = self.after(seat), 0
            for _ in range(HAND):
                hand |= 1 << self.draw()
            self.seats[seat].hand = hand
            known = self.known[seat]
            known.size, known.shown, known.room = HAND, 0, HAND * EACH_SUIT
            if self.detailed:
                self.note_hand(seat, hand)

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
        suit, seat = self.follow(card), self.after(seat)
        while seat != self.leader:
            if self.seats[seat].hand & self.playable:
                self.turn = seat
                return
            if self.seats[seat].hand:
                self.dig(seat, suit)
            seat = self.after(seat)
        self.finish_trick()

    def turn_number(self) -> int:
        return self.trick

    def start_trick(self, leader: int) -> None:
        self.trick += 1
        self.turn = self.leader = leader
        self.top, self.in_trick, self.passes, self.on_table = NONE, 0, 0, 0
        self.playable = ALL_CARDS

    def follow(self, card: int) -> int:
        """Only this card's suit may be played to the trick. Returns the suit."""
        self.playable = cards_of(suit_of(card))
        return suit_of(card)

    def add_to_trick(self, seat: int, card: int) -> None:
        self.trick_cards[self.in_trick] = card
        self.in_trick += 1
        self.on_table |= 1 << card
        self.winning = either(card > self.top, seat, self.winning)
        self.top = max(card, self.top)

    def dig(self, seat: int, suit: int) -> None:
        """Draws until the suit comes and plays that card, or passes."""
        kept = 0
        while self.stock:
            self.stock -= 1
            card = self.draw()
            if suit_of(card) == suit:
                self.end_dig(seat, suit, kept, card)
                self.add_to_trick(seat, card)
                return
            kept |= 1 << card
        if kept:
            self.end_dig(seat, suit, kept, NONE)
        self.known[seat].lack(suit, 0)
        self.happen(PASS, seat)
        self.tell(PASSED, seat, suit, 0)
        self.passers[self.passes] = seat
        self.passes += 1

    def end_dig(self, seat: int, suit: int, kept: int, found: int) -> None:
        self.seats[seat].hand |= kept
        self.known[seat].lack(suit, size(kept))
        self.happen(DIG, seat)
        self.happen_if(not self.stock, STOCK_OUT, TABLE)
        self.note(DIG_DEPTH + min(size(kept) + (found != NONE), DEEPEST_DIG), seat, 1)
        self.tell(DUG, seat, kept, found)

    def finish_trick(self) -> None:
        self.tell(TRICK_WON, self.winning, self.top, self.trick)
        if self.passes:
            self.pick_up()
        else:
            self.set_aside |= self.on_table
        leader = self.winning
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
            self.known[seat].size += 1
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
            self.award(seat, self.known[seat].size, FOR_CARDS_LEFT)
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
            fewest = min(fewest, self.known[seat].size)
        for seat in range(self.players):
            self.trailed |= (self.known[seat].size > fewest) << seat
