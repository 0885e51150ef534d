"""The rules of Cuarenta."""

from ...jit.bits import ONE_OF_EACH, cards_in, count_of, either, most_of_a_rank, one, ranks_in, size
from ...jit.kernel import routine
from ...jit.memory import clear
from ...jit.structs import Row, Struct, row, struct
from ..base.counters import NONE
from ..base.state import OWN_ENTRIES, Ledger
from ..fishing.rules import FishingPublic, Own
from . import TARGET
from .about import (
    CAIDA,
    CAIDA_LIMPIA,
    DEALT_FOUR,
    DEALT_RONDA,
    EXPOSED,
    FELL,
    FOR_CAIDA,
    FOR_COUNT,
    FOR_LIMPIA,
    FOR_RONDA,
    FOR_RONDA_CAIDA,
    FOUR_OF_A_KIND,
    HAND,
    LIMPIA,
    RONDA,
    RONDA_CAIDA,
)
from .captures import allowed_moves, cards_taken, cards_won, rank_played, run_taken
from .moves import FIRST_MATCH

SEATS = 4
RONDA_LIMIT, LIMPIA_LIMIT, HALF_THE_PACK = 30, 38, 20
PLAYED, OVERLOOKED, TABLE_NOW, FOUR, RONDA_HELD, FELL_ON_RONDA, FORGOTTEN, SWEPT_IN_VAIN, COUNTED = range(
    OWN_ENTRIES, OWN_ENTRIES + 9
)


@struct
class Rules(Struct):
    read_only = True
    ronda: int
    caida_limpia: int
    count_below: int
    sums: int
    capture: int
    overlook: float
    recall: float


@struct
class Public(FishingPublic):
    rules: Rules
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
        return either(self.scores[side] >= LIMPIA_LIMIT, 0, either(caida, self.rules.caida_limpia - 2, 2))


@struct
class State(Public, Ledger):
    seats: Row[Own] = row(SEATS, Own)

    def deal(self) -> None:
        self.begin_deal()
        self.deal_batch()

    def legal(self) -> int:
        return self.allowed(ranks_in(self.seats[self.turn].hand), self.table)

    def play(self, move: int) -> None:
        seat, side, rank = self.turn, self.turn & 1, rank_played(move)
        taken, run, caida = cards_taken(move), run_taken(self.table, move), self.is_caida(move)
        self.tell(PLAYED, seat, move, run)
        if self.detailed and self.last != NONE:
            self.note(EXPOSED + self.last, self.before(seat), 1)
            self.note(FELL + self.last, self.before(seat), caida)
        self.seats[seat].hand -= one(rank)
        self.show(rank)
        self.land(rank, taken + run)
        overlooked = self.rules.overlook > 0 and run != 0 and self.chance(self.rules.overlook)
        if overlooked:
            self.tell(OVERLOOKED, seat, run, 0)
        self.piles[side] += cards_won(move)
        self.piles[side ^ overlooked] += size(run)
        self.tell(TABLE_NOW, seat, self.table, 0)

        limpia = (self.table == 0) & (not overlooked)
        if caida | limpia:
            self.score_play(seat, rank, caida, limpia)
            if self.scores[side] >= TARGET:
                self.end_match(1 << side)
                return
        self.turn = self.after(seat)
        if not self.to_play:
            self.finish_batch()

    def turn_number(self) -> int:
        """A card is shown before its effects, so it already counts as played."""
        return self.batch * HAND - min(self.to_play // self.players, HAND - 1)

    def score_play(self, seat: int, rank: int, caida: bool, limpia: bool) -> None:
        side, previous = seat & 1, self.before(seat)
        for_limpia = limpia * self.limpia_points(side, caida)
        self.happen_if(caida, CAIDA, seat)
        self.happen_if(limpia, LIMPIA, seat)
        self.happen_if(caida & limpia, CAIDA_LIMPIA, seat)
        self.award(side, 2 * caida, FOR_CAIDA)
        self.award(side, for_limpia, FOR_LIMPIA)
        if self.watched and limpia and not for_limpia:
            self.tell(SWEPT_IN_VAIN, seat, 0, 0)
        self.fallen[previous] += caida * one(rank)
        if caida & (count_of(self.known[previous].played + self.seats[previous].hand, rank) == 3):
            self.happen(RONDA_CAIDA, seat)
            self.tell(FELL_ON_RONDA, seat, rank, 0)

    @routine
    def deal_batch(self) -> None:
        self.batch += 1
        self.begin_batch()
        clear(self.fallen)
        seat, with_four = self.dealer, NONE
        for _ in range(self.players):
            seat = self.after(seat)
            hand = self.seats[seat].hand = self.draw_ranks(HAND)
            self.announce(seat, 1, 3)
            if most_of_a_rank(hand) == 4 and with_four == NONE:
                with_four = seat
            if self.detailed:
                self.tell_dealt(seat, HAND)
                self.note(DEALT_RONDA + (most_of_a_rank(hand) == 3), seat, self.batch == 1)
                self.note(DEALT_FOUR + (most_of_a_rank(hand) == 4), seat, self.batch == 1)
        if with_four != NONE:
            self.happen(FOUR_OF_A_KIND, with_four)
            self.tell(FOUR, with_four, 0, 0)
            self.end_match(1 << (with_four & 1))
            return
        for _ in range(self.players):
            seat = self.after(seat)
            self.call_ronda(seat)

    def call_ronda(self, seat: int) -> None:
        ronda, may_announce = most_of_a_rank(self.seats[seat].hand) == 3, self.scores[seat & 1] < RONDA_LIMIT
        if may_announce:
            self.announce(seat, either(ronda, 3, 1), 2 + ronda)
        if ronda:
            self.happen(RONDA, seat)
            self.tell(RONDA_HELD, seat, may_announce, 0)
            self.award(seat & 1, may_announce * self.rules.ronda, FOR_RONDA)

    @routine
    def finish_batch(self) -> None:
        for seat in range(self.players):
            played = self.known[seat].played
            ronda_rank = 15 * (played & played >> 1 & ONE_OF_EACH)
            self.ronda_caidas[1 - (seat & 1)] += cards_in(self.fallen[seat] & ronda_rank)
        if self.batch < self.batches:
            self.deal_batch()
            return
        for side in range(2):
            for _ in range(self.ronda_caidas[side]):
                if self.chance(self.rules.recall):
                    self.award(side, 10 * (self.scores[side] < RONDA_LIMIT), FOR_RONDA_CAIDA)
                else:
                    self.tell(FORGOTTEN, side, 0, 0)
        self.count_cards()

    def count_cards(self) -> None:
        """Only the side with more cards can score, and a tie goes to the side that did not deal."""
        self.tell(COUNTED, 0, self.piles[0], self.piles[1])
        side = either(self.piles[0] == self.piles[1], 1 - (self.dealer & 1), self.piles[1] > self.piles[0])
        excess = self.piles[side] - HALF_THE_PACK
        points = either(excess >= 0, 6 + (excess + 1 & ~1), 2)
        self.award(side, points * (self.scores[side] < self.rules.count_below), FOR_COUNT)
        if self.scores[side] >= TARGET:
            self.end_match(1 << side)
        else:
            self.end_deal(self.leaders())
