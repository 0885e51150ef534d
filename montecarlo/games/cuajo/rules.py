"""The rules of Cuajo, under the headings of docs/games/cuajo.md. Source: pagat.com, rummy/cuajo."""

import math

from ...kit import (
    NONE,
    Card,
    Cards,
    Game,
    Moves,
    Zone,
    event,
    hidden,
    holding,
    moves,
    owned,
    points_for,
    public,
    rule,
    statistic,
)
from ...kit.counters import FollowUp
from . import CARDS, KING, exact
from .cards import HAND, PACK, goes_with
from .distance.hand import Hand
from .distance.sorting import Sorting
from .outs import discards_and_secrets, live_to_help, locks, sort_in, sort_out, waits

SEATS, STOCK, MAX_DISCARDS = 4, 50, 400
COMPLETE, READY = 0, 1  # distances
WAIT_BAND, WAIT_BANDS = 3, 7  # purros are counted by their live cards: 0-2, 3-5, ... 18 or more


class Cuajo(Game):
    """Partnership rummy for money: complete 16 cards, calling purro when one card short."""

    pack = PACK
    partners = True
    for_money = True
    card_move = "discard {}"
    turned_card = "sowee"
    seat_wins = ("win_drawn", "win_claimed", "win_taken")

    MOST_DISCARDS = MAX_DISCARDS

    class Rules:
        length = rule(10, span=(1, 1000), about="deals in a match")
        penalty = rule(2, span=(0, 9), about="turns without winning after losing purro")
        extra_cards = rule(15, span=(0, 50), about="stock cards that count toward the bonus")
        secret = rule(50, cents=True, about="cents from each opponent for a secret")
        king_of_coins = rule(50, cents=True, about="cents for each king of coins")
        king = rule(20, cents=True, about="cents for each other king")
        porbis = rule(300, cents=True, about="cents for porbis")
        bonus_drawn = rule(110, cents=True, about="cents for drawing the winning card")
        bonus_both = rule(110, cents=True, about="cents for both conditions of the bonus")
        bonus_card = rule(60, cents=True, about="cents for only two cards that go with the winning card")
        bonus_sowee = rule(70, cents=True, about="cents for only the sowee and two cards that go with it")
        bonus_neither = rule(20, cents=True, about="cents for neither condition")
        show_draws = rule("purro", "always", about="always: every drawn card is shown to all")

    class Sizes:
        deals = 200_000
        deals_per_match = 10
        score_swing = 500
        turns = 50
        search_playouts = 120
        training_moves = 35_000_000
        search_caution = 2.0

    SECRET = moves("secret {}", PACK)
    DRAW = moves("draw", told="")
    TAKE = moves("take", told="")
    LOCK = moves("lock {}", PACK, phase="locking")

    hand = owned(Zone)
    laid = owned(Zone, told="{seat} lays a secret: {cards}.")
    locked = owned(Zone, told="{seat} locks {cards} with it.")
    discards = public(Zone, told="{seat} discards {cards}.")
    turned = public(Zone, told="The sowee is {cards}.")
    extra = public(Zone, told="The extra cards from the stock: {cards}.")
    sorted = owned(Hand)  # all of a seat's cards again, kept so that their distance is quick to find
    foreseen = hidden(Sorting)  # for the card that the next player is likeliest to pick up
    wait_band = hidden(0, each_seat=True)

    phase = public("discarding", "drawing", "locking")
    sowee = public(Card)
    offer = public(Card)  # the discard that may be taken
    discards_made = public(0)
    purro = public(Moves)  # the seats that are
    exposed = public(Cards)  # those discarded or shown
    # What everyone knows of each seat:
    shown = public(Cards, each_seat=True)  # what it was seen to take or draw, and not to discard since
    discarded = public(Moves, each_seat=True)
    declined = public(Moves, each_seat=True)  # the discards that it did not take
    passed_over = public(Moves, each_seat=True)  # the shown draws that it has not claimed since its last discard
    secrets = public(0, each_seat=True)
    sowee_secret = public(False, each_seat=True)
    penalised = public(0, each_seat=True)  # turns still to serve
    draws = public(0, each_seat=True)
    would_have_called = public(False, each_seat=True)  # its last discard was unpenalised, so it is ready only if purro

    PURRO = event(
        "a player becomes purro: one card from winning",
        most=MAX_DISCARDS // 8,
        timed=True,
        follow_ups=(
            FollowUp("then_wins", "goes on to win", "purro_won"),
            FollowUp("then_lost", "is lost", "purro_lost"),
        ),
        told="{seat} calls purro.",
    )
    PURRO_LOST = event("a purro player is no longer ready", most=MAX_DISCARDS // 8, told="{seat} loses purro.")
    DEALT_READY = event("a non-dealer's 15 dealt cards are ready", most=1, holding="dealt_ready", told="")
    DEALT_COMPLETE = event(
        "the dealer's 16 cards are complete", most=1, holding="dealt_complete", told="{seat} was dealt a complete hand."
    )
    SECRET_LAID = event("a secret is laid", name="secret", most=4, told="")
    SOWEE_SECRET = event("the three copies of the sowee are laid", most=1, told="That is the sowee secret.")
    WIN_DRAWN = event("a player draws the winning card", most=1, told="{seat} wins.")
    WIN_CLAIMED = event("a purro player claims another's draw", most=1, told="{seat} claims that card, and wins.")
    WIN_TAKEN = event("a player wins with the previous discard", most=1, told="{seat} wins with it.")
    PORBIS = event("the winner has no king, or only one, in a run", most=1, told="")
    STOCK_OUT = event("the deal is drawn with the stock empty", of_table=True, most=1)
    STALLED = event("the deal is drawn: no discard is possible, or too many were made", of_table=True, most=1)
    FOR_KINGS = points_for("kings")
    FOR_DRAWN = points_for("the bonus for drawing")
    FOR_BOTH = points_for("the bonus for both conditions")
    FOR_SOWEE = points_for("the bonus for the sowee")
    FOR_COMPANIONS = points_for("the bonus for the winning card")
    FOR_NEITHER = points_for("the lowest bonus")
    FOR_PORBIS = points_for("porbis")
    FOR_SECRETS = points_for("secrets")
    PURRO_WON = statistic()
    WAITS = statistic(WAIT_BANDS)
    WAITS_WON = statistic(WAIT_BANDS)

    @property
    def deals(self) -> int:
        return self.rules.length

    def deal(self) -> None:
        for place in self.seats:
            seat = self.after(self.turn, place)
            self.draw(self.hand[seat], HAND + (seat == self.dealer))
        self.sowee, self.turn, self.next_dealer = self.draw(self.turned), self.dealer, self.dealer
        for seat in self.seats:
            self.sorted[seat].empty(self.sowee)
            for card in self.hand[seat]:
                self.sorted[seat].add(card)
            self.sorted[seat].sort_groups()
        for seat in self.seats:
            self.sorted[seat].appraise()
            self.count(self.DEALT_READY, seat, seat != self.dealer and self.sorted[seat].distance == READY)
        if self.sorted[self.dealer].distance == COMPLETE:
            self.count(self.DEALT_COMPLETE, self.dealer)
            self.win(self.dealer, self.WIN_DRAWN, NONE)
        else:
            self.await_discard()

    def legal(self) -> Moves:
        if self.phase == "drawing":
            return Moves([self.DRAW, self.TAKE])
        return (
            locks(self.sorted[self.turn]) if self.phase == "locking" else discards_and_secrets(self.sorted[self.turn])
        )

    def play(self, move: int) -> None:
        if self.phase == "drawing":
            self.pick_up(self.turn, move == self.TAKE)
        elif self.phase == "locking":
            self.lock(self.turn, move)
        elif move >= self.SECRET:
            self.lay(self.turn, move - self.SECRET)
        else:
            self.discard(self.turn, move)

    def pick_up(self, seat: int, taking: bool) -> None:
        """Step 1 of "A turn": draw or take. The card may win, for its drawer or for a purro player."""
        card, self.offer = self.offer, NONE
        if taking:
            self.move(card, self.discards, self.hand[seat])
            self.shown[seat] += card
        else:
            self.declined[seat] |= card
            self.draws[seat] += 1
            card = self.draw(self.hand[seat])
            if self.penalised[seat] or self.purro - seat or self.rules.show_draws == "always":
                self.say("It is the {card}, shown to all.", card)
                self.exposed += card
                self.shown[seat] += card
        sort_in(self, seat, card)
        if self.sorted[seat].distance == COMPLETE and not self.penalised[seat]:
            self.win(seat, self.WIN_TAKEN if taking else self.WIN_DRAWN, card)
        elif taking or not self.purro or not self.claimed(seat, card):
            self.await_discard()

    def claimed(self, drawer: int, card: int) -> bool:
        """See "Purro": the first purro player after the drawer whose hand the card completes wins with it."""
        for later in range(1, SEATS):
            seat = self.after(drawer, later)
            if seat in self.purro and self.sorted[seat].helps(card):
                self.move(card, self.hand[drawer], self.hand[seat])
                self.shown[drawer] -= card
                self.shown[seat] += card
                self.sorted[drawer].remove(card)
                self.sorted[seat].add(card)
                self.sorted[seat].appraise()
                self.sorted[drawer].appraise()
                self.win(seat, self.WIN_CLAIMED, card)
                return True
            self.passed_over[seat] |= card
        return False

    def await_discard(self) -> None:
        self.phase = "discarding"
        if not self.sorted[self.turn].discards():
            self.end_drawn(self.STALLED)

    def lay(self, seat: int, card: int) -> None:
        """Step 2 of "A turn": a secret."""
        self.move(Moves([card]), self.hand[seat], self.laid[seat])
        self.sorted[seat].lay(card)
        self.sorted[seat].appraise()
        self.secrets[seat] += 1
        self.count(self.SECRET_LAID, seat)
        if card == self.sowee:
            self.count(self.SOWEE_SECRET, seat)
            self.sowee_secret[seat], self.phase = True, "locking"
        self.collect(seat, self.rules.secret, self.FOR_SECRETS)

    def lock(self, seat: int, card: int) -> None:
        """The card that goes with a sowee secret."""
        self.move(card, self.hand[seat], self.locked[seat])
        self.sorted[seat].lock(card)
        self.sorted[seat].appraise()
        self.phase = "discarding"

    def discard(self, seat: int, card: int) -> None:
        """Step 3 of "A turn", and then "Purro" and "Drawn deals"."""
        self.move(card, self.hand[seat], self.discards)
        sort_out(self, seat, card)
        distance = self.sorted[seat].distance
        if distance <= HAND + 1:
            self.say("{seat} is then {number:card} from complete.", seat, distance, only=seat)
        if card in self.shown[seat]:
            self.shown[seat] -= card
        else:
            self.exposed += card
        self.discarded[seat] |= card
        self.would_have_called[seat], self.passed_over[seat] = not self.penalised[seat], Moves()
        if self.penalised[seat]:
            self.penalised[seat] -= 1
        elif (distance == READY) != (seat in self.purro):
            self.change_purro(seat)
        self.discards_made += 1
        self.offer, self.turn, self.phase = card, self.after(seat), "drawing"
        if not self.stock or self.discards_made == self.MOST_DISCARDS:
            self.end_drawn(self.STALLED if self.stock else self.STOCK_OUT)

    def change_purro(self, seat: int) -> None:
        if seat in self.purro:
            self.purro -= seat
            self.count(self.PURRO_LOST, seat)
            self.penalised[seat] = self.rules.penalty
            if self.rules.penalty:
                self.say("{seat} is penalised for {number:turn}.", seat, self.rules.penalty)
            return
        self.purro |= seat
        self.count(self.PURRO, seat)
        self.say("{seat} waits for {kinds}.", seat, waits(self.sorted[seat]), only=seat)
        if self.is_tallied:
            self.wait_band[seat] = min(live_to_help(self, seat) // WAIT_BAND, WAIT_BANDS - 1)
            self.tally(self.WAITS + self.wait_band[seat], seat)

    def win(self, seat: int, how: int, card: int) -> None:
        self.count(how, seat)
        if seat in self.purro:
            self.tally(self.PURRO_WON, seat)
            self.tally(self.WAITS_WON + self.wait_band[seat], seat)
        self.count(self.PORBIS, seat, self.sorted[seat].is_porbis())
        self.pay_winner(seat, how == self.WIN_DRAWN, card)
        self.next_dealer = seat
        self.end_deal(seat)

    def pay_winner(self, seat: int, was_drawn: bool, card: int) -> None:
        """See "Payment". The winning card is NONE for a hand that was dealt complete."""
        if self.sorted[seat].is_porbis():
            self.collect(seat, self.rules.porbis, self.FOR_PORBIS)
        else:
            self.collect(seat, self.kings_payment(seat), self.FOR_KINGS)
            bonus = self.FOR_DRAWN
            if not was_drawn:  # the extra cards from the stock count toward it
                self.draw(self.extra, min(self.rules.extra_cards, self.stock))
                bonus = self.bonus_for(self.cards_of(seat) | self.extra, card)
            self.collect(seat, self.bonus_stake(bonus), bonus)

    def cards_of(self, seat: int) -> Moves:
        return self.hand[seat].kinds | self.laid[seat] | self.locked[seat]

    def kings_payment(self, seat: int) -> int:
        coins = self.sorted[seat].owned(KING)
        return coins * self.rules.king_of_coins + (self.sorted[seat].kings - coins) * self.rules.king

    def bonus_for(self, cards: Moves, winning_card: int) -> int:
        """Which bonus some cards earn, where the winning card was claimed or taken."""
        for_sowee = self.sowee in cards and len(cards & goes_with(self.sowee)) >= 2
        if len(cards & goes_with(winning_card)) >= 2:
            return self.FOR_BOTH if for_sowee else self.FOR_COMPANIONS
        return self.FOR_SOWEE if for_sowee else self.FOR_NEITHER

    def bonus_stake(self, bonus: int) -> int:
        if bonus == self.FOR_DRAWN:
            return self.rules.bonus_drawn
        if bonus == self.FOR_BOTH:
            return self.rules.bonus_both
        if bonus == self.FOR_SOWEE:
            return self.rules.bonus_sowee
        return self.rules.bonus_card if bonus == self.FOR_COMPANIONS else self.rules.bonus_neither

    def collect(self, seat: int, cents: int, source: int) -> None:
        """Each opponent pays; the partner neither pays nor receives."""
        for opponent in (self.after(seat), self.before(seat)):
            self.pay(opponent, seat, cents, source)

    def end_drawn(self, reason: int) -> None:
        self.count(reason)
        self.end_deal(self.seats)

    def turn_number(self) -> int:
        """The number of the round of turns, from 1."""
        return self.discards_made // SEATS + 1

    def lead_spread(self) -> int:
        """A typical deal moves the lead by four times what each opponent pays."""
        rules = self.rules
        payment = (rules.bonus_drawn + rules.bonus_sowee) // 2 + 2 * rules.king + rules.king_of_coins
        return int(4 * payment * math.sqrt(max(rules.length - self.deal_number - 1, 0)))

    def most_score(self, deals: int) -> int:
        rules = self.rules
        bonus = max(rules.bonus_drawn, rules.bonus_both, rules.bonus_card, rules.bonus_sowee, rules.bonus_neither)
        return deals * 2 * (4 * rules.secret + max(rules.porbis, 4 * rules.king_of_coins + 12 * rules.king + bonus))

    def most_moves(self) -> int:
        return 2 * MAX_DISCARDS + 5 * self.players

    @holding(0, 1, whose="others", exact=lambda game: exact.chances("dealt_ready"))
    def dealt_ready(self, seat: int) -> int:
        """A non-dealer's 15 dealt cards are ready."""
        return self.sorted[seat].distance == READY

    @holding(0, 1, whose="dealer", exact=lambda game: exact.chances("dealt_complete"))
    def dealt_complete(self, seat: int) -> int:
        """The dealer's 16 cards are complete."""
        return self.sorted[seat].distance == COMPLETE

    @holding(0, 1, whose="others", exact=lambda game: exact.chances("dealt_secret"))
    def dealt_secret(self, seat: int) -> int:
        """A non-dealer's 15 dealt cards hold a secret."""
        return self.sorted[seat].whole != 0

    @holding(0, HAND, whose="others", exact=lambda game: exact.chances("dealt_kings"))
    def dealt_kings(self, seat: int) -> int:
        """A non-dealer's 15 dealt cards hold kings."""
        return self.sorted[seat].kings

    @holding(0, HAND + 1)
    def dealt_distance(self, seat: int) -> int:
        """A first hand's distance, in cards from complete."""
        return min(self.sorted[seat].distance, HAND + 1)

    @holding(0, 4 * CARDS - HAND - 1)
    def dealt_live(self, seat: int) -> int:
        """The live cards that would help a first hand; the dealer's after its best discard."""
        return live_to_help(self, seat)
