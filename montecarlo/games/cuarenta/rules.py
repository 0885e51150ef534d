"""The rules of Cuarenta, under the headings of docs/games/cuarenta.md. Hands and the table are packed counts."""

from ...jit.bits import (
    cards_in,
    count_of,
    either,
    most_of_a_rank,
    of_ranks_held_thrice,
    one,
    one_of_each,
    only,
    ranks_in,
    size,
)
from ...jit.kernel import kernel, routine
from ...jit.memory import clear
from ...jit.structs import Row, row, struct
from ..base.counters import NONE
from ..base.state import OWN_ENTRIES, GameState, stored_rules
from ..fishing.rules import FishingPublic, Own
from . import JACK, TARGET, about
from .about import HAND
from .captures import allowed_moves, cards_taken, cards_won, rank_played, run_taken
from .house_rules import CuarentaRules
from .moves import FIRST_MATCH

SEATS = 4
PLAYED, OVERLOOKED, TABLE_NOW, FOUR, RONDA_HELD, FELL_ON_RONDA, FORGOTTEN, SWEPT_IN_VAIN, COUNTED = range(
    OWN_ENTRIES, OWN_ENTRIES + 9
)


CAIDA_POINTS, LIMPIA_POINTS, RONDA_CAIDA_POINTS = 2, 2, 10
RONDA_LIMIT, LIMPIA_LIMIT = 30, 38  # a side with this many points scores nothing for one
RONDA_CARDS, WINNING_CARDS = 3, 4  # of a kind
HALF_THE_PACK, FOR_HALF_THE_PACK, FOR_MOST_CARDS = 20, 6, 2


@kernel
def rounded_up_to_even(number: int) -> int:
    return number + number % 2


@kernel
def count_points(cards: int) -> int:
    """For the side that wins the count with this many cards."""
    excess = cards - HALF_THE_PACK
    return either(excess >= 0, FOR_HALF_THE_PACK + rounded_up_to_even(excess), FOR_MOST_CARDS)


@kernel
def side_of(seat: int) -> int:
    return seat & 1


@kernel
def other_side(side: int) -> int:
    return 1 - side


@struct
class Public(FishingPublic):
    rules: CuarentaRules = stored_rules(CuarentaRules)
    fallen: Row[int] = row(SEATS)  # each seat's cards that fell to a caída in this batch
    ronda_caidas: Row[int] = row(2)  # by side, from the batches played out

    def begin_deal(self) -> None:
        self.clear_table(HAND, self.deck_size // (HAND * self.players))
        clear(self.ronda_caidas)

    def allowed(self, ranks_held: int, table: int) -> int:
        return allowed_moves(ranks_held, table, self.rules.sums, self.rules.capture)

    def is_caida(self, move: int) -> bool:
        return move == FIRST_MATCH + self.last

    def limpia_points(self, side: int, caida: bool) -> int:
        """What emptying the table adds to the play's other points."""
        points = either(caida, self.rules.caida_limpia - CAIDA_POINTS, LIMPIA_POINTS)
        return either(self.scores[side] >= LIMPIA_LIMIT, 0, points)


@struct
class State(Public, GameState):
    seats: Row[Own] = row(SEATS, Own)

    def deal(self) -> None:
        self.begin_deal()
        self.deal_batch()

    def legal(self) -> int:
        return self.allowed(ranks_in(self.seats[self.turn].hand), self.table)

    def play(self, move: int) -> None:
        """See "Play": the card captures, with the run, or stays on the table."""
        seat, side, rank = self.turn, side_of(self.turn), rank_played(move)
        taken, run, caida = cards_taken(move), run_taken(self.table, move), self.is_caida(move)
        self.log(PLAYED, seat, move, run)
        if self.detailed and self.last != NONE:
            self.count_detail(about.EXPOSED + self.last, self.before(seat), 1)
            self.count_detail(about.FELL + self.last, self.before(seat), caida)
        self.seats[seat].hand -= one(rank)
        self.show(rank)
        self.land(rank, taken + run)
        overlooked = self.rules.overlook > 0 and run != 0 and self.chance(self.rules.overlook)
        if overlooked:
            self.log(OVERLOOKED, seat, run, 0)
        self.piles[side] += cards_won(move)
        self.piles[either(overlooked, other_side(side), side)] += size(run)
        self.count_detail(about.TAKEN, seat, cards_won(move) + either(overlooked, 0, size(run)))
        self.log(TABLE_NOW, seat, self.table, 0)

        limpia = (self.table == 0) & (not overlooked)
        if caida | limpia:
            self.score_play(seat, rank, caida, limpia)
            if self.scores[side] >= TARGET:
                self.end_match(only(side))
                return
        self.turn = self.after(seat)
        if not self.to_play:
            self.finish_batch()

    def turn_number(self) -> int:
        """A card is shown before its effects, so it already counts as played."""
        return self.batch * HAND - min(self.to_play // self.players, HAND - 1)

    def score_play(self, seat: int, rank: int, caida: bool, limpia: bool) -> None:
        side, previous = side_of(seat), self.before(seat)
        for_limpia = limpia * self.limpia_points(side, caida)
        self.count_event_if(caida, about.CAIDA, seat)
        self.count_event_if(limpia, about.LIMPIA, seat)
        self.count_event_if(caida & limpia, about.CAIDA_LIMPIA, seat)
        self.award(side, CAIDA_POINTS * caida, about.FOR_CAIDA)
        self.award(side, for_limpia, about.FOR_LIMPIA)
        if self.watched and limpia and not for_limpia:
            self.log(SWEPT_IN_VAIN, seat, 0, 0)
        self.fallen[previous] += caida * one(rank)
        dealt_to_previous = self.known[previous].played + self.seats[previous].hand
        if caida & (count_of(dealt_to_previous, rank) == RONDA_CARDS):
            self.count_event(about.RONDA_CAIDA, seat)
            self.log(FELL_ON_RONDA, self.before(seat), rank, 0)

    @routine
    def deal_batch(self) -> None:
        """See "After each batch is handed out"."""
        self.batch += 1
        self.begin_batch()
        clear(self.fallen)
        seat, with_four = self.dealer, NONE
        for _ in range(self.players):
            seat = self.after(seat)
            hand = self.seats[seat].hand = self.draw_ranks(HAND)
            self.announce(seat, 1, RONDA_CARDS)
            if most_of_a_rank(hand) == WINNING_CARDS and with_four == NONE:
                with_four = seat
            if self.detailed:
                self.count_holdings(seat, hand)
        if with_four != NONE:
            self.count_event(about.FOUR_OF_A_KIND, with_four)
            self.log(FOUR, with_four, 0, 0)
            self.end_match(only(side_of(with_four)))
            return
        for _ in range(self.players):
            seat = self.after(seat)
            self.call_ronda(seat)

    def call_ronda(self, seat: int) -> None:
        ronda = most_of_a_rank(self.seats[seat].hand) == RONDA_CARDS
        may_announce = self.scores[side_of(seat)] < RONDA_LIMIT
        if may_announce:  # then silence shows that it has no ronda
            self.announce(seat, either(ronda, RONDA_CARDS, 1), either(ronda, RONDA_CARDS, RONDA_CARDS - 1))
        if ronda:
            self.count_event(about.RONDA, seat)
            self.log(RONDA_HELD, seat, may_announce, 0)
            self.award(side_of(seat), may_announce * self.rules.ronda, about.FOR_RONDA)

    @routine
    def finish_batch(self) -> None:
        for seat in range(self.players):
            fallen_from_ronda = of_ranks_held_thrice(self.fallen[seat], self.known[seat].played)
            self.ronda_caidas[other_side(side_of(seat))] += cards_in(fallen_from_ronda)
        if self.batch < self.batches:
            self.deal_batch()
            return
        for side in range(2):  # see "When the deal ends"
            for _ in range(self.ronda_caidas[side]):
                if self.chance(self.rules.recall):
                    self.award(side, RONDA_CAIDA_POINTS * (self.scores[side] < RONDA_LIMIT), about.FOR_RONDA_CAIDA)
                else:
                    self.log(FORGOTTEN, side, 0, 0)
        self.count_cards()

    def count_cards(self) -> None:
        """Only the side with more cards can score, and a tie goes to the side that did not deal."""
        self.log(COUNTED, 0, self.piles[0], self.piles[1])
        with_more = either(self.piles[1] > self.piles[0], 1, 0)
        side = either(self.piles[0] == self.piles[1], other_side(side_of(self.dealer)), with_more)
        may_score = self.scores[side] < self.rules.count_below
        self.award(side, count_points(self.piles[side]) * may_score, about.FOR_COUNT)
        if self.scores[side] >= TARGET:
            self.end_match(only(side))
        else:
            self.end_deal(self.leaders())

    @routine
    def count_holdings(self, seat: int, hand: int) -> None:
        self.log_dealt(seat, HAND)
        if self.batch == 1:
            self.count_holding(about.DEALT_RONDA, seat, int(most_of_a_rank(hand) == RONDA_CARDS))
            self.count_holding(about.DEALT_FOUR, seat, int(most_of_a_rank(hand) == WINNING_CARDS))
            if self.at_first_hands():
                self.note_first_hand(about.DEALT_PAIRS, seat, size(ranks_in(hand - one_of_each(hand))))
                self.note_first_hand(about.DEALT_FACES, seat, cards_in(hand & -one(JACK)))
