"""The rules of Kurko, numbered as in docs/games/kurko.md. Hands are packed counts, and a move is a rank."""

from ...jit.bits import all_below, at_least, count_of, either, highest, lowest, one, only_lowest, ranks_in
from ...jit.kernel import routine
from ...jit.memory import clear
from ...jit.structs import Row, Struct, row, struct
from ..base.counters import MAX_SEATS
from ..base.state import OWN_ENTRIES, CommonPublic, GameState, stored_rules
from . import ACE, FOLLOW_FREE, FOLLOW_LED, LAST_ACE_HIGH, RANKS, TIES_ALL, TRICKS, TWO
from .about import ACE_LAST, DEALT_ACES, DEALT_HIGHEST, DEALT_LOWEST, FOR_LAST_TRICK, FORCED_LOW, LAST_TRICK
from .house_rules import KurkoRules

PLAYED, TRICK_WON = range(OWN_ENTRIES, OWN_ENTRIES + 2)
LOW_ACE_PENALTY, TWOS_PENALTY = 1, 2  # each higher rank costs one more
COPIES = 4
ALL_RANKS = (1 << RANKS) - 1


@struct
class Public(CommonPublic):
    rules: KurkoRules = stored_rules(KurkoRules)
    trick: int  # from 1
    to_play: int  # in this trick
    top: int  # the rank to beat; anything is as high as a two
    needed: int  # the rank that a follower must reach, if they can
    winning: int
    seen: int
    history: Row[int] = row(64, "int8")  # see `card_played`
    leaders_of: Row[int] = row(TRICKS + 2, "int8")

    def card_played(self, trick: int, seat: int) -> int:
        """-1 if there is none yet."""
        return self.history[trick * MAX_SEATS + seat] - 1

    def record(self, seat: int, rank: int) -> None:
        self.history[self.trick * MAX_SEATS + seat] = rank + 1
        self.seen += one(rank)

    def penalty(self, rank: int) -> int:
        """Rule 4."""
        low_ace = (rank == ACE) & (self.rules.last_ace != LAST_ACE_HIGH)
        return either(low_ace, LOW_ACE_PENALTY, TWOS_PENALTY + rank)

    def beats(self, rank: int) -> bool:
        """Rules 3 and 4: of equal cards the last played wins, and in the sixth trick a card ranks by its penalty."""
        if self.trick < TRICKS:
            return rank >= self.top
        leading = self.to_play == self.players
        return leading | (self.penalty(rank) >= self.penalty(self.top))

    def copies(self, rank: int) -> int:
        return COPIES + self.rules.jokers * (rank == ACE)

    def cards_held(self, seat: int) -> int:
        return TRICKS + 1 - self.trick - (self.card_played(self.trick, seat) >= 0)

    @routine
    def possible_ranks(self, seat: int) -> int:
        """The ranks that a seat can still hold: a card under the rank needed was its lowest, and perhaps forced."""
        ranks = ALL_RANKS
        for trick in range(1, min(self.trick + 1, TRICKS)):
            needed, other = TWO, self.leaders_of[trick]
            while other != seat:
                if self.rules.follow != FOLLOW_LED or other == self.leaders_of[trick]:
                    needed = max(needed, self.card_played(trick, other))
                other = self.after(other)
            played = self.card_played(trick, seat)
            if 0 <= played < needed:
                ranks = at_least(ranks, played)
                if self.rules.follow != FOLLOW_FREE:
                    ranks -= at_least(ranks, needed)
        return ranks


@struct
class Own(Struct):
    hand: int


@struct
class State(Public, GameState):
    seats: Row[Own] = row(MAX_SEATS, Own)

    def deal(self) -> None:
        self.trick, self.seen = 0, 0
        clear(self.history)
        self.start_trick(self.after(self.dealer))
        seat = self.dealer
        for _ in range(self.players):
            seat = self.after(seat)
            hand = self.seats[seat].hand = self.draw_ranks(TRICKS)
            if self.detailed:
                self.count_holdings(seat, hand)

    def legal(self) -> int:
        """Rule 2: a card as high as the highest in the trick (or the card led), or failing that the lowest."""
        held = ranks_in(self.seats[self.turn].hand)
        high_enough, lowest_card = at_least(held, self.needed), only_lowest(held)
        by_choice = lowest_card * (self.rules.follow == FOLLOW_FREE)
        return either(high_enough, high_enough | by_choice, lowest_card)

    def play(self, rank: int) -> None:
        seat, own = self.turn, self.seats[self.turn]
        forced_low = all_below(own.hand, self.needed) & (self.trick < TRICKS)
        own.hand -= one(rank)
        self.record(seat, rank)
        self.log(PLAYED, seat, rank, forced_low)
        if self.trick < TRICKS:
            self.count_event_if(forced_low, FORCED_LOW, seat)
            if self.completes_trick(seat, rank):
                self.start_trick(self.winning)  # rule 1
        else:
            self.count_event_if(rank == ACE, ACE_LAST, seat)
            if self.completes_trick(seat, rank):
                self.penalise()

    def completes_trick(self, seat: int, rank: int) -> bool:
        """Adds the card to the trick."""
        wins = self.beats(rank)
        self.top, self.winning = either(wins, rank, self.top), either(wins, seat, self.winning)
        stands = (self.rules.follow == FOLLOW_LED) & (self.to_play < self.players)
        self.needed, self.turn = either(stands, self.needed, self.top), self.after(seat)
        self.to_play -= 1
        if not self.to_play:
            self.log(TRICK_WON, self.winning, self.top, self.trick)
        return not self.to_play

    def turn_number(self) -> int:
        return self.trick

    def start_trick(self, leader: int) -> None:
        self.trick += 1
        self.turn = self.winning = self.leaders_of[self.trick] = leader
        self.to_play, self.top, self.needed = self.players, TWO, TWO

    def penalise(self) -> None:
        """Rules 4 and 5: the last trick is charged, and the match ends if at most one player is under the limit."""
        under_limit = 0
        for seat in range(self.players):
            tied = (self.rules.ties == TIES_ALL) & (self.card_played(TRICKS, seat) == self.top)
            loses = tied | (seat == self.winning)
            self.count_event_if(loses, LAST_TRICK, seat)
            self.award(seat, either(loses, self.penalty(self.top), 0), FOR_LAST_TRICK)
            under_limit += self.scores[seat] < self.rules.limit
        if under_limit <= 1:
            self.end_match(self.leaders())
        else:
            self.end_deal(self.leaders())

    @routine
    def count_holdings(self, seat: int, hand: int) -> None:
        self.log_dealt(seat, TRICKS)
        self.count_holding(DEALT_ACES, seat, count_of(hand, ACE))
        if self.at_first_hands():
            self.note_first_hand(DEALT_LOWEST, seat, TWOS_PENALTY + lowest(ranks_in(hand)))
            self.note_first_hand(DEALT_HIGHEST, seat, TWOS_PENALTY + highest(ranks_in(hand)))
