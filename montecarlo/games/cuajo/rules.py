"""The rules of Cuajo, under the headings of docs/games/cuajo.md."""

from ...jit.bits import has, only, size
from ...jit.bitset import BitSet
from ...jit.kernel import kernel, routine
from ...jit.lanes import sum_at
from ...jit.memory import clear
from ...jit.structs import Row, Struct, row, struct
from ..base.counters import NONE, TABLE
from ..base.state import DEALT, OWN_ENTRIES, CommonPublic, GameState, stored_rules
from . import DRAW, KING, SECRET, SHOW_DRAWS_ALWAYS, TAKE, about
from .about import HAND, MAX_DISCARDS, WAIT_BAND, WAIT_BANDS
from .cards import companions
from .distance.hand import Hand
from .distance.sorting import Sorting
from .house_rules import CuajoRules

SEATS = 4
STOCK = 50
COMPLETE, READY = 0, 1  # distances
DRAWING, DISCARDING, LOCKING = range(3)
TURNED, DREW, TOOK, LAID, LOCKED, DISCARDED, CALLED, LOST, WON, EXTRA, PAID, DRAWN = range(
    OWN_ENTRIES, OWN_ENTRIES + 12
)


@kernel
def seat_after(seat: int, places: int) -> int:
    return seat + places & SEATS - 1


@kernel
def _has_companions(cards: int, card: int) -> bool:
    return size(cards & companions(card)) >= 2


@kernel
def bonus_for(cards: int, winning_card: int, sowee: int) -> int:
    """Which bonus a set of cards earns, where the winning card was claimed or taken."""
    for_sowee = has(cards, sowee) and _has_companions(cards, sowee)
    if _has_companions(cards, winning_card):
        return about.FOR_BOTH if for_sowee else about.FOR_COMPANIONS
    return about.FOR_SOWEE if for_sowee else about.FOR_NEITHER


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
    rules: CuajoRules = stored_rules(CuajoRules)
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

    def round(self) -> int:
        """The number of the round of turns, from 1."""
        return self.discards // SEATS + 1

    def live(self, seat: int, hand: Hand, card: int) -> int:
        """How many copies the seat cannot place."""
        return hand.copies(card) - hand.owned(card) - self.exposed[card] + self.known[seat].shown[card]

    def live_among(self, seat: int, hand: Hand, cards: int) -> int:
        return hand.lacking_among(cards) - sum_at(self.exposed, cards) + sum_at(self.known[seat].shown, cards)

    @routine
    def live_to_help(self, seat: int, hand: Hand) -> int:
        """How many live cards would lower the distance; of 16 cards, the most after one of the best discards."""
        if hand.size == HAND:
            return self.live_among(seat, hand, hand.helpful())
        most, limit = 0, self.live_among(seat, hand, hand.wanted_after_discard())
        for card in BitSet(hand.spare):
            if most < limit:
                most = max(most, self.live_among(seat, hand, hand.helpful_after(card)))
        return most

    def kings_payment(self, hand: Hand) -> int:
        coins = hand.owned(KING)
        return coins * self.rules.king_of_coins + (hand.kings - coins) * self.rules.king

    def bonus_stake(self, bonus: int) -> int:
        if bonus == about.FOR_DRAWN:
            return self.rules.bonus_drawn
        if bonus == about.FOR_BOTH:
            return self.rules.bonus_both
        if bonus == about.FOR_SOWEE:
            return self.rules.bonus_sowee
        return self.rules.bonus_card if bonus == about.FOR_COMPANIONS else self.rules.bonus_neither


Own = Hand


@struct
class State(Public, GameState):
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
            seat, first = seat_after(self.dealer, 1 + place), HAND * place
            hand, count = self.seats[seat], HAND + (seat == self.dealer)
            hand.empty(self.sowee)
            for position in range(first, first + count):
                hand.add(self.deck[position])
            hand.sort_groups()
            self.log(DEALT, seat, first, count)
        for seat in range(SEATS):
            self.seats[seat].appraise()
            self.count_holdings(seat, self.seats[seat])
        self.log(TURNED, 0, self.sowee, 0)
        if self.seats[self.dealer].distance == COMPLETE:
            self.count_event(about.DEALT_COMPLETE, self.dealer)
            self.win(self.dealer, about.WIN_DRAWN, NONE)
        else:
            self.await_discard(self.seats[self.dealer])

    def legal(self) -> int:
        hand = self.seats[self.turn]
        if self.phase == DRAWING:
            return only(DRAW) | only(TAKE)
        return hand.locks() if self.phase == LOCKING else hand.discards() | hand.secrets() << SECRET

    def play(self, move: int) -> None:
        if move >= DRAW:
            self.pick_up(self.turn, move == TAKE)
        elif move >= SECRET or self.phase == LOCKING:
            self.lay(self.turn, move)
        else:
            self.discard(self.turn, move)

    def turn_number(self) -> int:
        return self.round()

    def next_dealer(self) -> int:
        return self.dealer if self.winner == NONE else self.winner

    @routine
    def pick_up(self, seat: int, taking: bool) -> None:
        """Step 1 of "A turn": draw or take. The card may win, for its drawer or for a purro player."""
        hand, known = self.seats[seat], self.known[seat]
        another_is_purro = self.purro & ~only(seat) != 0
        shown = taking or known.penalised > 0 or another_is_purro or self.rules.show_draws == SHOW_DRAWS_ALWAYS
        card = self.offer if taking else self.draw()
        if not taking:
            self.stock -= 1
            self.exposed[card] += shown
            known.declined |= only(self.offer)
            known.draws += 1
        known.shown[card] += shown
        self.offer = NONE
        self.log(TOOK if taking else DREW, seat, card, shown)
        self.add_to_hand(seat, card)
        if hand.distance == COMPLETE and not known.penalised:
            self.win(seat, about.WIN_TAKEN if taking else about.WIN_DRAWN, card)
        elif taking or not self.purro or not self.claimed(seat, card):
            self.await_discard(hand)

    def claimed(self, drawer: int, card: int) -> bool:
        """See "Purro": the first purro player after the drawer whose hand the card completes wins with it."""
        for later in range(1, SEATS):
            seat = seat_after(drawer, later)
            if has(self.purro, seat) and self.seats[seat].helps(card):
                self.seats[drawer].remove(card)
                self.known[drawer].shown[card] -= 1
                self.known[seat].shown[card] += 1
                self.seats[seat].add(card)
                self.seats[seat].appraise()
                self.seats[drawer].appraise()
                self.win(seat, about.WIN_CLAIMED, card)
                return True
            self.known[seat].passed_over |= only(card)
        return False

    def await_discard(self, hand: Hand) -> None:
        self.phase = DISCARDING
        if not hand.discards():
            self.end_drawn(about.STALLED)

    @routine
    def lay(self, seat: int, move: int) -> None:
        """Step 2 of "A turn": a secret, or the lock that goes with a sowee secret."""
        hand = self.seats[seat]
        if self.phase == LOCKING:
            hand.lock(move)
            self.log(LOCKED, seat, move, 0)
            self.phase = DISCARDING
        else:
            card = move - SECRET
            hand.lay(card)
            self.known[seat].secrets += 1
            self.count_event(about.SECRET_LAID, seat)
            self.log(LAID, seat, card, card == self.sowee)
            self.collect(seat, self.rules.secret, about.FOR_SECRETS)
            if card == self.sowee:
                self.count_event(about.SOWEE_SECRET, seat)
                self.known[seat].sowee_secret, self.phase = True, LOCKING
        hand.appraise()

    @routine
    def discard(self, seat: int, card: int) -> None:
        """Step 3 of "A turn", and then "Purro" and "Drawn deals"."""
        hand, known = self.seats[seat], self.known[seat]
        self.take_from_hand(seat, card)
        was_shown = known.shown[card] > 0
        known.shown[card] -= was_shown
        self.exposed[card] += not was_shown
        known.discarded |= only(card)
        self.log(DISCARDED, seat, card, hand.distance)
        known.would_have_called, known.passed_over = not known.penalised, 0
        if known.penalised:
            known.penalised -= 1
        elif (hand.distance == READY) != has(self.purro, seat):
            self.change_purro(seat)
        self.discards += 1
        self.offer, self.turn, self.phase = card, seat_after(seat, 1), DRAWING
        if not self.stock or self.discards == MAX_DISCARDS:
            self.end_drawn(about.STALLED if self.stock else about.STOCK_OUT)

    @routine
    def change_purro(self, seat: int) -> None:
        self.purro ^= only(seat)  # gained or lost
        if not has(self.purro, seat):
            self.count_event(about.PURRO_LOST, seat)
            self.known[seat].penalised = self.rules.penalty
            self.log(LOST, seat, self.rules.penalty, 0)
            return
        self.count_event(about.PURRO, seat)
        if self.detailed:
            waits = self.seats[seat].helpful()
            self.wait_bands[seat] = min(self.live_among(seat, self.seats[seat], waits) // WAIT_BAND, WAIT_BANDS - 1)
            self.count_detail(about.WAITS + self.wait_bands[seat], seat, 1)
            self.log(CALLED, seat, waits, 0)

    @routine
    def win(self, seat: int, how: int, card: int) -> None:
        """See "Payment"."""
        hand = self.seats[seat]
        self.count_event(how, seat)
        self.log(WON, seat, how, card)
        if self.detailed and has(self.purro, seat):
            self.count_detail(about.PURRO_WON, seat, 1)
            self.count_detail(about.WAITS_WON + self.wait_bands[seat], seat, 1)
        if hand.is_porbis():
            self.count_event(about.PORBIS, seat)
            self.collect(seat, self.rules.porbis, about.FOR_PORBIS)
        else:
            self.collect(seat, self.kings_payment(hand), about.FOR_KINGS)
            source = about.FOR_DRAWN if how == about.WIN_DRAWN else self.bonus(hand, card)
            self.collect(seat, self.bonus_stake(source), source)
        self.winner = seat
        self.finish(only(self.side_of(seat)))

    def bonus(self, hand: Hand, winning_card: int) -> int:
        """The extra cards from the stock count toward it."""
        extra, count = 0, min(self.rules.extra_cards, self.stock)
        for _ in range(count):
            extra |= only(self.draw())
        self.log(EXTRA, 0, self.dealt - count, count)
        return bonus_for(hand.owned_cards() | extra, winning_card, self.sowee)

    @routine
    def collect(self, seat: int, cents: int, source: int) -> None:
        """Each opponent pays; the partner neither pays nor receives."""
        for other, change in ((seat, 2 * cents), (seat_after(seat, 1), -cents), (seat_after(seat, 3), -cents)):
            self.scores[other] += change
            self.count_detail(source, other, change)
        self.log(PAID, seat, cents, source)

    @routine
    def end_drawn(self, reason: int) -> None:
        self.count_event(reason, TABLE)
        self.log(DRAWN, 0, reason, 0)
        self.finish(self.all_sides())

    def finish(self, winners: int) -> None:
        if self.is_match and self.deal_number + 1 >= self.rules.length:
            self.end_match(self.leaders())
        else:
            self.end_deal(winners)

    def count_holdings(self, seat: int, hand: Hand) -> None:
        if self.detailed and self.at_first_hands():
            self.note_first_hand(about.DEALT_DISTANCE, seat, min(hand.distance, HAND + 1))
            self.note_first_hand(about.DEALT_LIVE, seat, self.live_to_help(seat, hand))
        if seat == self.dealer:
            self.count_holding(about.COMPLETE_HAND, seat, int(hand.distance == COMPLETE))
            return
        self.count_event_if(hand.distance == READY, about.DEALT_READY, seat)
        self.count_holding(about.READY_HAND, seat, int(hand.distance == READY))
        self.count_holding(about.DEALT_SECRET, seat, int(hand.whole != 0))
        self.count_holding(about.DEALT_KINGS, seat, hand.kings)

    # No rule is below: these two start fetching what the next player will need, since memory is slow.

    def add_to_hand(self, seat: int, card: int) -> None:
        hand = self.seats[seat]
        hand.pick_up(card, self.foreseen)
        hand.fetch_profiles()
        self.seats[seat_after(seat, 1)].foresee(self.peek(), self.foreseen)
        hand.appraise()

    def take_from_hand(self, seat: int, card: int) -> None:
        next_hand = self.seats[seat_after(seat, 1)]
        if has(next_hand.may_help, card):
            next_hand.foresee(card, self.foreseen)
        self.seats[seat].discard(card)
