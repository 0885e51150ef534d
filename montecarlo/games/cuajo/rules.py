"""The rules of Cuajo."""

from ...jit.bits import has, size
from ...jit.bitset import BitSet
from ...jit.kernel import kernel, routine
from ...jit.memory import clear
from ...jit.structs import Row, Struct, row, struct
from ..base.counters import NONE, TABLE
from ..base.state import DEALT, OWN_ENTRIES, CommonPublic, Ledger
from . import DRAW, KING, SECRET, TAKE, about
from .about import HAND, MAX_DISCARDS, WAIT_BAND, WAIT_BANDS
from .cards import companions
from .distance.hand import Hand
from .distance.sorting import Sorting

SEATS = 4
STOCK = 50
DRAWING, DISCARDING, LOCKING = range(3)
TURNED, DREW, TOOK, LAID, LOCKED, DISCARDED, CALLED, LOST, WON, EXTRA, PAID, DRAWN = range(
    OWN_ENTRIES, OWN_ENTRIES + 12
)


@kernel
def _has_companions(cards: int, card: int) -> bool:
    return size(cards & companions(card)) >= 2


@struct
class Rules(Struct):
    read_only = True
    length: int
    penalty: int
    extra_cards: int
    secret: int
    king_of_coins: int
    king: int
    porbis: int


@struct
class Known(Struct):
    """What everyone knows of a seat."""

    shown: Row[int] = row(32, "int8")  # copies that it was seen to take or draw, and not to discard since
    discarded: int  # a set
    declined: int  # the set of discards that it did not take
    passed_over: int  # the set of shown draws that it has not claimed since its last discard
    secrets: int
    penalised: int  # turns still to serve
    draws: int
    sowee_secret: bool
    would_have_called: bool  # its last discard was unpenalised, so it is ready only if purro


@struct
class Public(CommonPublic):
    rules: Rules
    phase: int
    sowee: int
    offer: int  # the discard that may be taken
    stock: int
    discards: int
    purro: int  # a set of seats
    exposed: Row[int] = row(32, "int8")  # copies discarded or shown
    known: Row[Known] = row(SEATS, Known)

    def side_score(self, side: int) -> int:
        return self.scores[side] + self.scores[side + 2]

    def live(self, seat: int, hand: Hand, card: int) -> int:
        """How many copies the seat cannot place."""
        return hand.copies(card) - hand.owned(card) - self.exposed[card] + self.known[seat].shown[card]

    def live_among(self, seat: int, hand: Hand, cards: int) -> int:
        total = 0
        for card in BitSet(cards):
            total += self.live(seat, hand, card)
        return total

    def kings_payment(self, hand: Hand) -> int:
        coins = hand.owned(KING)
        return coins * self.rules.king_of_coins + (hand.kings - coins) * self.rules.king


Own = Hand


@struct
class State(Public, Ledger):
    seats: Row[Hand] = row(SEATS, Hand)
    foreseen: Sorting  # for the card that the next player is likeliest to pick up
    winner: int
    wait_bands: Row[int] = row(SEATS, "int8")

    @routine
    def deal(self) -> None:
        self.phase, self.turn, self.offer, self.winner = DISCARDING, self.dealer, NONE, NONE
        self.stock, self.discards, self.purro = STOCK, 0, 0
        clear(self.exposed)
        clear(self.known)
        for _ in range(SEATS * HAND + 1):
            self.draw()
        self.sowee = self.draw()
        for place in range(SEATS):
            seat, first = (self.dealer + 1 + place) & 3, HAND * place
            hand, count = self.seats[seat], HAND + (seat == self.dealer)
            hand.empty(self.sowee)
            for position in range(first, first + count):
                hand.add(self.deck[position])
            hand.sort_groups()
            self.tell(DEALT, seat, first, count)
        for seat in range(SEATS):
            self.seats[seat].appraise()
            self.note_hand(seat, self.seats[seat])
        self.tell(TURNED, 0, self.sowee, 0)
        if self.seats[self.dealer].distance == 0:
            self.happen(about.DEALT_COMPLETE, self.dealer)
            self.win(self.dealer, about.WIN_DRAWN, NONE)
        else:
            self.await_discard(self.seats[self.dealer])

    def legal(self) -> int:
        hand = self.seats[self.turn]
        if self.phase == DRAWING:
            return 1 << DRAW | 1 << TAKE
        return hand.locks() if self.phase == LOCKING else hand.discards() | hand.secrets() << SECRET

    def play(self, move: int) -> None:
        if move >= DRAW:
            self.pick_up(self.turn, move == TAKE)
        elif move >= SECRET or self.phase == LOCKING:
            self.lay(self.turn, move)
        else:
            self.discard(self.turn, move)

    def turn_number(self) -> int:
        return (self.discards >> 2) + 1

    def next_dealer(self) -> int:
        return self.dealer if self.winner == NONE else self.winner

    @routine
    def pick_up(self, seat: int, taking: bool) -> None:
        hand, known = self.seats[seat], self.known[seat]
        shown = taking or known.penalised > 0 or self.purro & ~(1 << seat) != 0
        card = self.offer if taking else self.draw()
        if not taking:
            self.stock -= 1
            self.exposed[card] += shown
            known.declined |= 1 << self.offer
            known.draws += 1
        known.shown[card] += shown
        self.offer = NONE
        self.tell(TOOK if taking else DREW, seat, card, shown)
        hand.pick_up(card, self.foreseen)
        hand.fetch_profiles()  # they arrive while the next seat's is asked for
        self.seats[(seat + 1) & 3].foresee(self.peek(), self.foreseen)
        hand.appraise()
        if hand.distance == 0 and not known.penalised:
            self.win(seat, about.WIN_TAKEN if taking else about.WIN_DRAWN, card)
        elif taking or not self.purro or not self.claimed(seat, card):
            self.await_discard(hand)

    def claimed(self, drawer: int, card: int) -> bool:
        for later in range(1, SEATS):
            seat = (drawer + later) & 3
            if has(self.purro, seat) and self.seats[seat].helps(card):
                self.seats[drawer].remove(card)
                self.known[drawer].shown[card] -= 1
                self.known[seat].shown[card] += 1
                self.seats[seat].add(card)
                self.seats[seat].appraise()
                self.seats[drawer].appraise()
                self.win(seat, about.WIN_CLAIMED, card)
                return True
            self.known[seat].passed_over |= 1 << card
        return False

    def await_discard(self, hand: Hand) -> None:
        self.phase = DISCARDING
        if not hand.discards():
            self.end_drawn(about.STALLED)

    @routine
    def lay(self, seat: int, move: int) -> None:
        hand = self.seats[seat]
        if self.phase == LOCKING:
            hand.lock(move)
            self.tell(LOCKED, seat, move, 0)
            self.phase = DISCARDING
        else:
            card = move - SECRET
            hand.lay(card)
            self.known[seat].secrets += 1
            self.happen(about.SECRET_LAID, seat)
            self.tell(LAID, seat, card, card == self.sowee)
            self.collect(seat, self.rules.secret, about.FOR_SECRETS)
            if card == self.sowee:
                self.happen(about.SOWEE_SECRET, seat)
                self.known[seat].sowee_secret, self.phase = True, LOCKING
        hand.appraise()

    @routine
    def discard(self, seat: int, card: int) -> None:
        hand, known = self.seats[seat], self.known[seat]
        if has(self.seats[(seat + 1) & 3].may_help, card):
            self.seats[(seat + 1) & 3].foresee(card, self.foreseen)
        hand.discard(card)
        was_shown = known.shown[card] > 0
        known.shown[card] -= was_shown
        self.exposed[card] += not was_shown
        known.discarded |= 1 << card
        self.tell(DISCARDED, seat, card, hand.distance)
        known.would_have_called, known.passed_over = not known.penalised, 0
        if known.penalised:
            known.penalised -= 1
        elif (hand.distance == 1) != has(self.purro, seat):
            self.change_purro(seat)
        self.discards += 1
        self.offer, self.turn, self.phase = card, (seat + 1) & 3, DRAWING
        if not self.stock or self.discards == MAX_DISCARDS:
            self.end_drawn(about.STALLED if self.stock else about.STOCK_OUT)

    @routine
    def change_purro(self, seat: int) -> None:
        self.purro ^= 1 << seat
        if not has(self.purro, seat):
            self.happen(about.PURRO_LOST, seat)
            self.known[seat].penalised = self.rules.penalty
            self.tell(LOST, seat, self.rules.penalty, 0)
            return
        self.happen(about.PURRO, seat)
        if self.detailed:
            waits = self.seats[seat].helpful()
            self.wait_bands[seat] = min(self.live_among(seat, self.seats[seat], waits) // WAIT_BAND, WAIT_BANDS - 1)
            self.note(about.WAITS + self.wait_bands[seat], seat, 1)
            self.tell(CALLED, seat, waits, 0)

    @routine
    def win(self, seat: int, how: int, card: int) -> None:
        hand = self.seats[seat]
        self.happen(how, seat)
        self.tell(WON, seat, how, card)
        if self.detailed and has(self.purro, seat):
            self.note(about.PURRO_WON, seat, 1)
            self.note(about.WAITS_WON + self.wait_bands[seat], seat, 1)
        if hand.is_porbis():
            self.happen(about.PORBIS, seat)
            self.collect(seat, self.rules.porbis, about.FOR_PORBIS)
        else:
            self.collect(seat, self.kings_payment(hand), about.FOR_KINGS)
            cents, source = (110, about.FOR_DRAWN) if how == about.WIN_DRAWN else self.bonus(hand, card)
            self.collect(seat, cents, source)
        self.winner = seat
        self.finish(1 << (seat & 1))

    def bonus(self, hand: Hand, winning_card: int) -> tuple[int, int]:
        """For a card that was claimed or taken."""
        extra = 0
        for _ in range(min(self.rules.extra_cards, self.stock)):
            extra |= 1 << self.draw()
        self.tell(EXTRA, 0, extra, min(self.rules.extra_cards, self.stock))
        cards = hand.owned_cards() | extra
        for_sowee = has(cards, self.sowee) and _has_companions(cards, self.sowee)
        if _has_companions(cards, winning_card):
            return (110, about.FOR_BOTH) if for_sowee else (60, about.FOR_COMPANIONS)
        return (70, about.FOR_SOWEE) if for_sowee else (20, about.FOR_NEITHER)

    @routine
    def collect(self, seat: int, cents: int, source: int) -> None:
        """Each opponent pays; the partner neither pays nor receives."""
        for other, change in ((seat, 2 * cents), ((seat + 1) & 3, -cents), ((seat + 3) & 3, -cents)):
            self.scores[other] += change
            self.note(source, other, change)
        self.tell(PAID, seat, cents, source)

    @routine
    def end_drawn(self, reason: int) -> None:
        self.happen(reason, TABLE)
        self.tell(DRAWN, 0, reason, 0)
        self.finish(self.all_sides())

    def finish(self, winners: int) -> None:
        if self.is_match and self.deal_number + 1 >= self.rules.length:
            self.end_match(self.leaders())
        else:
            self.end_deal(winners)

    def note_hand(self, seat: int, hand: Hand) -> None:
        if seat == self.dealer:
            self.note(about.COMPLETE_HAND + (hand.distance == 0), seat, 1)
            return
        self.happen_if(hand.distance == 1, about.DEALT_READY, seat)
        self.note(about.READY_HAND + (hand.distance == 1), seat, 1)
        self.note(about.DEALT_SECRET + (hand.whole != 0), seat, 1)
        self.note(about.DEALT_KINGS + hand.kings, seat, 1)
