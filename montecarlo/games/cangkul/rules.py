"""The rules of Cangkul, numbered as in docs/games/cangkul.md. Source: pagat.com, inflation/cangkul."""

from ...kit import (
    NONE,
    Card,
    Cards,
    Game,
    Moves,
    Pack,
    Seat,
    Zone,
    event,
    holding,
    owned,
    points_for,
    public,
    rule,
    statistic,
)
from ...kit.card_names import ENGLISH, ENGLISH_SUITS, INDONESIAN, INDONESIAN_SUITS, NUMBERED
from ...kit.counting import hand_chances
from ...kit.packs import FRENCH_SUITS
from . import JACK, RANKS, SUITS

STRIDE, HAND, SEATS = 16, 7, 5
CARDS = RANKS * SUITS
DEEPEST_DIG = 12  # digs this deep or deeper are counted together
PACK = Pack(
    "2 3 4 5 6 7 8 9 10 J Q K A",
    FRENCH_SUITS,
    stride=STRIDE,
    rank_names=[ENGLISH, INDONESIAN, NUMBERED],
    suit_names=[ENGLISH_SUITS, INDONESIAN_SUITS],
)
ALL_CARDS = PACK.of(PACK.names)
PLACES, NO_PLACE = Moves(range(CARDS)), CARDS  # in the deck
HIGH_CARDS = PACK.of(card for card in PACK.names if PACK.rank_of(card) >= JACK)


class Cangkul(Game):
    """Follow suit or dig for it; the first player out of cards wins."""

    pack = PACK
    player_counts = range(2, SEATS + 1)
    lowest_wins = True
    score_unit = "cards left"
    one_loser = True

    HAND = HAND
    MOST_TRICKS = 1000

    class Rules:
        ending = rule("first", "last", about="last: play on until one player is left holding cards")

    class Sizes:
        deals = 1_000_000
        deals_per_match = 1
        score_swing = 4
        turns = 60
        search_playouts = 300
        training_moves = 50_000_000
        critic_trust = 0.1

    hand = owned(Zone, told="{seat} picks up {cards}.")
    seen = public(Zone, told="{seat} plays {cards}.")  # the cards set aside or in this trick
    trick = public(0)  # its number, from 1
    leader = public(Seat)
    top = public(Card)
    winning = public(Seat)
    playable = public(Cards)  # those of the suit led, or all before the lead
    in_trick = public(0)
    trick_cards = public(Card, length=SEATS)
    passes = public(0)
    passers = public(Seat, length=SEATS)
    holders = public(0)
    # What everyone knows of each hand. A card that was never shown is known only by its place in the deck.
    shown = public(Cards, each_seat=True)  # picked up, and still held
    unshown = public(Moves, each_seat=True)  # the places of the others
    lacked_at = public(0, each_seat=True, length=SUITS)  # by suit, the stock's place when the hand last had none

    DIG = event("a player draws at least one card in a turn", most=CARDS, told="{seat} digs.")
    PASS = event("a player cannot follow suit, and the stock is empty", most=MOST_TRICKS, told="{seat} passes.")
    STOCK_OUT = event("the stock's last card is drawn", of_table=True, most=1, told="The stock has run out.")
    STALLED = event("the deal is drawn, having gone on too long", of_table=True, most=1)
    FOR_CARDS_LEFT = points_for("cards left in hand")
    DIG_DEPTH = statistic(DEEPEST_DIG + 1)
    TRICKS_WON = statistic()
    WENT_OUT = statistic()

    def deal(self) -> None:
        self.deal_each(self.hand, self.HAND)
        for seat in self.seats:
            self.unshown[seat] = PLACES - PLACES.at_least(self.HAND)
        self.holders = self.players
        self.start_trick(self.turn)

    def legal(self) -> Cards:
        """Rule 1: any card to lead, and then the suit led."""
        return self.hand[self.turn] & self.playable

    def play(self, card: int) -> None:
        seat = self.turn
        self.lose(seat, card)
        self.add_to_trick(seat, card)
        if self.hand[seat] or not self.goes_out(seat):  # rule 4
            self.pass_on(seat)

    def pass_on(self, seat: int) -> None:
        """Gives the turn to the next player with a card to choose, or else finishes the trick."""
        seat = self.after(seat)
        while seat != self.leader:
            if self.can_follow(seat):
                self.turn = seat
                return
            seat = self.after(seat)
        self.finish_trick()

    def can_follow(self, seat: int) -> bool:
        """Rule 2: a player who cannot digs or passes, unless they are out."""
        if self.hand[seat] & self.playable:
            return True
        if self.hand[seat] and not (self.stock and self.dig(seat)):
            self.let_pass(seat)
        return False

    def start_trick(self, leader: int) -> None:
        self.trick += 1
        self.turn = self.leader = leader
        self.top, self.in_trick, self.passes, self.playable = NONE, 0, 0, ALL_CARDS

    def add_to_trick(self, seat: int, card: int) -> None:
        self.move(card, self.hand[seat], self.seen)
        self.trick_cards[self.in_trick] = card
        self.in_trick += 1
        heads = self.beats(card)
        self.top, self.winning = card if heads else self.top, seat if heads else self.winning
        self.playable = self.pack.same_suit(card)

    def beats(self, card: int) -> bool:
        return card > self.top

    def dig(self, seat: int) -> bool:
        """Draws until the suit comes, and plays that card. False if it does not come."""
        self.count(self.DIG, seat)
        first, card = CARDS - self.stock, self.draw(self.hand[seat])
        while self.stock and card not in self.playable:
            card = self.draw(self.hand[seat])
        end, found = CARDS - self.stock, card in self.playable
        self.unshown[seat] |= PLACES.at_least(first) - PLACES.at_least(end - found)
        self.lacked_at[seat][self.pack.suit_of(self.playable.lowest)] = end
        self.count(self.STOCK_OUT, NONE, not self.stock)
        self.tally(self.DIG_DEPTH + min(end - first, DEEPEST_DIG), seat)
        if found:
            self.add_to_trick(seat, card)
        return found

    def let_pass(self, seat: int) -> None:
        self.lacked_at[seat][self.pack.suit_of(self.playable.lowest)] = CARDS
        self.count(self.PASS, seat)
        self.passers[self.passes] = seat
        self.passes += 1

    def finish_trick(self) -> None:
        """Rule 3: the highest card leads next, and any passers pick the trick up."""
        leader = self.winning
        self.say("{seat} wins trick {number} with the {card}.", leader, self.trick, self.top)
        self.tally(self.TRICKS_WON, leader)
        if self.passes:
            self.pick_up()
        while not self.hand[leader]:
            leader = self.after(leader)
        self.start_trick(leader)
        if self.trick > self.MOST_TRICKS:  # rule 5
            self.count(self.STALLED)
            self.finish(Moves(self.seats))

    def pick_up(self) -> None:
        passer = 0
        for place in range(self.in_trick):
            seat, card = self.passers[passer], self.trick_cards[place]
            self.move(card, self.seen, self.hand[seat])
            self.shown[seat] += card
            passer = 0 if passer + 1 == self.passes else passer + 1

    def goes_out(self, seat: int) -> bool:
        """Whether that ends the deal."""
        self.say("{seat} is out.", seat)
        self.tally(self.WENT_OUT, seat)
        self.holders -= 1
        if self.rules.ending == "last" and self.holders > 1:
            return False
        self.finish(Moves(other for other in self.seats if not self.hand[other]))
        return True

    def finish(self, winners: Moves) -> None:
        for seat in self.seats:
            self.award(seat, len(self.hand[seat]), self.FOR_CARDS_LEFT)
        self.end_match(winners)

    def places_for(self, seat: int, suit: int) -> Moves:
        """Those of a hand's unshown cards that could be of a suit: all since it last lacked it."""
        return self.unshown[seat].at_least(self.lacked_at[seat][suit])

    def lose(self, seat: int, card: int) -> None:
        """An unshown card is taken to be the oldest that could be it, which rules out no possible hand."""
        oldest = (self.places_for(seat, self.pack.suit_of(card)) | NO_PLACE).lowest
        self.unshown[seat] -= NO_PLACE if card in self.shown[seat] else oldest
        self.shown[seat] -= card

    def possible_cards(self, seat: int, place: int) -> Cards:
        age, cards = place - len(self.shown[seat]), self.pack.cards()
        if age < 0:
            return cards + self.shown[seat][place]
        for suit in range(SUITS):
            if age < len(self.places_for(seat, suit)):
                cards |= self.pack.suit(suit)
        return cards

    @property
    def aim(self) -> str:
        return "not_losing" if self.rules.ending == "last" else "win"

    def turn_number(self) -> int:
        return self.trick

    def standing(self, side: int) -> int:
        """There are no scores until the end, so between tricks a player trails by holding more cards than another."""
        return 0 if self.in_trick else -self.hand_sizes[side]

    def most_score(self, deals: int) -> int:
        return CARDS - 1

    def most_moves(self) -> int:
        return self.MOST_TRICKS * self.players

    @holding(
        0, SUITS - 1, exact=lambda game: hand_chances([RANKS] * SUITS, game.HAND, lambda n, _, held: n + (held == 0))
    )
    def dealt_void(self, seat: int) -> int:
        """A hand is dealt no card of some suit."""
        return sum(not self.hand[seat] & self.pack.suit(suit) for suit in range(SUITS))

    @holding(1, HAND)
    def dealt_longest(self, seat: int) -> int:
        """The cards in a first hand's longest suit."""
        return max(len(self.hand[seat] & self.pack.suit(suit)) for suit in range(SUITS))

    @holding(0, HAND)
    def dealt_high(self, seat: int) -> int:
        """A first hand's jacks, queens, kings and aces."""
        return len(self.hand[seat] & HIGH_CARDS)
