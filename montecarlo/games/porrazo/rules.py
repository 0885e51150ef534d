"""The rules of Porrazo, under the headings of docs/games/porrazo.md. Hands and the table are packed counts."""

from ...jit.bits import all_below, cards_in, either, highest, most_of_a_rank, one, only, ranks_in, size
from ...jit.kernel import kernel, routine
from ...jit.memory import lookup
from ...jit.structs import Row, Struct, row, struct
from ..base.counters import NONE
from ..base.state import OWN_ENTRIES, GameState, stored_rules
from ..fishing.rules import SEATS, FishingPublic, Own, run_from
from . import ACE, COUNT_OVER26, FOUR, IN_PLACE, JACK, KING, TENDIDO, TENDIDO_CHOICE, WAIT, about
from .about import HAND, TENDIDO_CARDS, batches_for
from .house_rules import PorrazoRules
from .scoring import announcement_points, announcement_strength, blow_points, tendido_points, value_of

RONDA_CARDS, RONDINE_CARDS = 2, 3  # of a kind
HALF_THE_PACK = 26
_batches = lookup(batches_for(max(players, 1)) for players in range(SEATS + 1))
PLAYED, TABLE_NOW, WAITED, LAID, SPARE, ANNOUNCED, STRUCK, COUNTERED, SAINTED, TOO_LATE, SWEPT, COUNTED = range(
    OWN_ENTRIES, OWN_ENTRIES + 12
)


@kernel
def rank_of(move: int) -> int:
    return either(move >= IN_PLACE, move - IN_PLACE, move)


@kernel
def _last_taken(rank: int, taken: int) -> int:
    """The rank that ends the run from `rank`."""
    round_the_corner = taken & one(rank) - 1
    return highest(either(round_the_corner, round_the_corner, taken)) >> 2


@kernel
def limpia_points(table: int, rank: int, taken: int, is_last_play: bool) -> int:
    if not taken or taken != table or is_last_play:
        return 0
    return value_of(_last_taken(rank, taken))


@kernel
def _fitting_rank(table_size: int) -> int:
    """As a set: the one rank that would be in place, an ace on an empty table up to a 4 beside three cards."""
    return either(table_size <= FOUR, only(min(table_size, FOUR)), 0)


@kernel
def in_place_points(table_size: int, rank: int, taken: int) -> int:
    return either((taken == 0) & (_fitting_rank(table_size) == only(rank)), rank + 1, 0)


@struct
class Held(Struct):
    """A porrazo or counter porrazo that waits for the next play."""

    rank: int  # NONE if there is none
    seat: int
    cards: int
    limpia: int
    countered: bool

    def points(self) -> int:
        """Without the limpia."""
        return blow_points(self.rank, self.countered)


@struct
class Public(FishingPublic):
    rules: PorrazoRules = stored_rules(PorrazoRules)
    held: Held
    table_size: int
    last_taker: int
    tendido_due: bool
    choosing: bool  # the dealer decides on the tendido; the batch is not dealt until then, so nobody sees it

    def begin_deal(self) -> None:
        self.clear_table(HAND, _batches(self.players))
        self.table_size, self.last_taker, self.tendido_due, self.held.rank = 0, 0, True, NONE

    def is_last_play(self, plays_later: int) -> bool:
        return (self.to_play == plays_later + 1) & (self.batch == self.batches)

    def spare_cards(self) -> int:
        return self.deck_size - TENDIDO_CARDS - self.batches * HAND * self.players

    def run_on(self, table: int, rank: int) -> int:
        run = run_from(table, rank)
        round_the_corner = self.rules.wrap & (not all_below(run, KING))
        return run | either(round_the_corner, run_from(table, ACE), 0)

    def taken_by(self, move: int) -> int:
        return either(move < IN_PLACE, self.run_on(self.table, rank_of(move)), 0)

    def is_porrazo(self, rank: int, taken: int) -> bool:
        return (taken != 0) & (rank == self.last)

    def counter_limpia(self) -> int:
        return either(self.is_last_play(0), 0, self.held.limpia)


@struct
class State(Public, GameState):
    seats: Row[Own] = row(SEATS, Own)

    def deal(self) -> None:
        self.begin_deal()
        for seat in range(self.players):
            self.seats[seat].hand = 0
        self.open_batch()

    def legal(self) -> int:
        if self.choosing:
            return only(TENDIDO) | only(WAIT)
        ranks = ranks_in(self.seats[self.turn].hand)
        may_decline = ranks & ranks_in(self.table) & _fitting_rank(self.table_size)
        would_counter = self.held.rank == self.table_size  # and a counter is never in place
        return ranks | either(would_counter, 0, may_decline << IN_PLACE)

    def play(self, move: int) -> None:
        if self.choosing:
            self.choosing = False
            if move == WAIT:
                self.log(WAITED, self.dealer, 0, 0)
            self.deal_batch(move == TENDIDO)
            return
        seat, rank = self.turn, rank_of(move)
        self.seats[seat].hand -= one(rank)
        if self.held.rank == NONE or self.resolve_held(seat, rank):
            self.play_to_table(seat, move)
        self.show(rank)
        self.turn = self.after(seat)
        if not self.to_play and not self.over:
            self.finish_batch()

    def turn_number(self) -> int:
        """A card is shown after its effects, so it still counts as to play."""
        cards_each = (self.to_play + self.players - 1) // self.players
        return self.batch * HAND + 1 - max(cards_each, 1)

    def score(self, seat: int, points: int, source: int) -> None:
        side = self.side_of(seat)
        self.award(side, points, source)
        if self.scores[side] >= self.rules.target:
            self.end_match(only(side))

    def capture(self, seat: int, cards: int) -> None:
        self.piles[self.side_of(seat)] += cards
        self.last_taker = either(cards, seat, self.last_taker)

    def play_to_table(self, seat: int, move: int) -> None:
        """See "Play": the card captures, with the run, or stays on the table."""
        rank, taken = rank_of(move), self.taken_by(move)
        porrazo, limpia = self.is_porrazo(rank, taken), limpia_points(self.table, rank, taken, self.is_last_play(0))
        in_place, cards = in_place_points(self.table_size, rank, taken), size(taken) + (taken != 0)
        self.land(rank, taken)
        self.table_size += 1 - cards
        self.count_detail(about.TAKEN, seat, cards)
        self.log(PLAYED, seat, rank, taken)
        self.log(TABLE_NOW, seat, self.table, 0)
        if porrazo:
            self.count_event(about.PORRAZO, seat)
            held = self.held
            held.rank, held.seat, held.cards, held.limpia, held.countered = rank, seat, cards, limpia, False
            self.log(STRUCK, seat, held.points() + limpia, 0)
            return
        self.capture(seat, cards)
        if limpia + in_place:  # never both
            self.count_event(either(limpia, about.LIMPIA, about.PLAYED_IN_PLACE), seat)
            self.score(seat, limpia + in_place, either(limpia, about.FOR_LIMPIA, about.FOR_IN_PLACE))

    @routine
    def resolve_held(self, seat: int, rank: int) -> bool:
        """The next card counters what is held, or lets it be awarded. True if the card goes on to the table."""
        held = self.held
        if rank != held.rank:
            self.award_held()
            if self.over:
                self.log(TOO_LATE, seat, rank, 0)
            return not self.over
        self.count_detail(about.TAKEN, seat, held.cards + 1)
        if held.countered:
            self.count_event(about.SAN_BENITO, seat)
            self.log(SAINTED, seat, rank, 0)
            self.end_match(only(self.side_of(seat)))
        else:
            self.count_event(about.COUNTER_PORRAZO, seat)
            held.seat, held.cards, held.limpia, held.countered = seat, held.cards + 1, self.counter_limpia(), True
            self.log(COUNTERED, seat, rank, held.points() + held.limpia)
        return False

    @routine
    def award_held(self) -> None:
        held = self.held
        self.capture(held.seat, held.cards)
        self.count_event_if(held.limpia > 0, about.LIMPIA, held.seat)
        self.score(held.seat, held.points(), about.FOR_COUNTER if held.countered else about.FOR_PORRAZO)
        self.score(held.seat, held.limpia, about.FOR_LIMPIA)
        held.rank = NONE

    def open_batch(self) -> None:
        self.batch += 1
        last_batch = self.batch == self.batches
        self.choosing = self.tendido_due and not last_batch and self.rules.tendido == TENDIDO_CHOICE
        if self.choosing:
            self.turn, self.last = self.dealer, NONE
            for seat in range(self.players):
                self.announce(seat, 0, 0)
        else:
            self.deal_batch(self.tendido_due and last_batch)

    @routine
    def deal_batch(self, with_tendido: bool) -> None:
        """See "After each batch is handed out"."""
        self.begin_batch()
        seat = self.dealer
        for _ in range(self.players):
            seat = self.after(seat)
            hand = self.seats[seat].hand = self.draw_ranks(HAND)
            if self.detailed:
                self.count_holdings(seat, hand)
        if with_tendido:
            self.lay_tendido()
            if self.over:
                return
        if self.batch == self.batches and self.spare_cards():
            spare = self.draw_ranks(self.spare_cards())
            self.spread(spare)
            self.log(SPARE, seat, spare, self.table)
        for _ in range(self.players):
            seat = self.after(seat)
            alike = most_of_a_rank(self.seats[seat].hand)
            self.announce(seat, alike, alike)
            self.count_event_if(alike == RONDA_CARDS, about.RONDA, seat)
            self.count_event_if(alike == RONDINE_CARDS, about.RONDINE, seat)
            if self.watched and alike > 1:
                self.log(ANNOUNCED, seat, alike, 0)

    def spread(self, cards: int) -> None:
        self.table += cards
        self.seen += cards
        self.table_size += cards_in(cards)

    def lay_tendido(self) -> None:
        pair = self.draw_ranks(2)
        other_pair = self.draw_ranks(2)
        self.tendido_due = False
        self.spread(pair + other_pair)
        points = tendido_points(self.table, pair, other_pair)
        self.log(LAID, self.dealer, pair, other_pair)
        self.log(TABLE_NOW, self.dealer, self.table, 0)
        self.count_event_if(points > 0, about.TENDIDO_SCORED, self.dealer)
        self.count_detail(about.TENDIDO_LAID + self.batch - 1, self.dealer, 1)
        self.count_detail(about.TENDIDO_POINTS + self.batch - 1, self.dealer, points)
        self.score(self.dealer, points, about.FOR_TENDIDO)

    @routine
    def finish_batch(self) -> None:
        if self.held.rank != NONE:
            self.award_held()
        if not self.over:
            self.score_announcements()
        if self.over:
            return
        if self.batch < self.batches:
            self.open_batch()
        else:
            self.count_cards()

    def score_announcements(self) -> None:
        """See "When a batch ends"."""
        seat, best, strongest = self.dealer, 0, 0
        for _ in range(self.players):
            seat = self.after(seat)
            strength = announcement_strength(self.known[seat].played)
            best, strongest = either(strength > strongest, seat, best), max(strength, strongest)
        points = announcement_points(self.known[best].played)
        if self.rules.teams:
            partner = self.after(self.after(best))
            points += announcement_points(self.known[partner].played)
        self.score(best, points, about.FOR_RONDA)

    def count_cards(self) -> None:
        """See "When the deal ends"."""
        self.log(SWEPT, self.last_taker, self.table, 0)
        self.capture(self.last_taker, self.table_size)
        self.table, self.table_size = 0, 0
        leader, most, runner_up = 0, 0, 0
        for side in range(self.sides):
            cards = self.piles[side]
            self.log(COUNTED, side, cards, 0)
            leader, runner_up = either(cards > most, side, leader), max(runner_up, min(cards, most))
            most = max(most, cards)
        self.score(leader, most - (HALF_THE_PACK if self.rules.count == COUNT_OVER26 else runner_up), about.FOR_COUNT)
        if not self.over:
            self.end_deal(self.leaders())

    @routine
    def count_holdings(self, seat: int, hand: int) -> None:
        self.log_dealt(seat, HAND)
        if self.batch == 1:
            self.count_holding(about.DEALT_RONDA, seat, int(most_of_a_rank(hand) == RONDA_CARDS))
            self.count_holding(about.DEALT_RONDINE, seat, int(most_of_a_rank(hand) == RONDINE_CARDS))
            if self.at_first_hands():
                self.note_first_hand(about.DEALT_PAIRS, seat, int(most_of_a_rank(hand) >= RONDA_CARDS))
                self.note_first_hand(about.DEALT_FACES, seat, cards_in(hand & -one(JACK)))
