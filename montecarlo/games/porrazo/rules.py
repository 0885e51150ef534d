"""The rules of Porrazo, under the headings of docs/games/porrazo.md. Source: pagat.com, fishing/porrazo."""

from ...kit import (
    NONE,
    Card,
    Cards,
    Moves,
    Pack,
    Seat,
    Zone,
    event,
    holding,
    moves,
    points_for,
    public,
    rule,
    statistic,
)
from ...kit.card_names import ENGLISH, ENGLISH_SUITS, SPANISH, SPANISH_SUITS
from ...kit.counting import alike_chances
from ..fishing.batches import FishingGame
from . import ACE, FOUR, JACK, KING, RANKS, TEN, THREE

PACK = Pack(
    "A 2 3 4 5 6 7 8 9 10 J Q K", copies=4, rank_names=[ENGLISH, SPANISH], suit_names=[ENGLISH_SUITS, SPANISH_SUITS]
)
HAND, TENDIDO_CARDS = 3, 4
RONDA_CARDS, RONDINE_CARDS = 2, 3  # of a kind


def batches_for(players: int, hand: int) -> int:
    return (4 * RANKS - TENDIDO_CARDS) // (hand * players)


MOST_BATCHES = batches_for(2, HAND)


def place_points(one: int, other: int, first: int) -> int:
    """For a pair laid in the places of rank `first` and the next. A rank's number is one more than its index."""
    return (first in (one, other)) * (first + 1) + (first + 1 in (one, other)) * (first + 2)


class Porrazo(FishingGame):
    """Capture by rank and run, with porrazos, counters and the dealer's tendido; first to 61."""

    pack = PACK
    player_counts = range(2, 6)
    players = 2

    HAND = HAND
    COUNTER_FACTOR = 3
    HALF_THE_PACK = 26

    class Rules:
        teams = rule(False, about="four players play as two partnerships")
        target = rule(61, span=(1, 1000), about="the points that win the match")
        count = rule("lead", "over26", about="over26: the count scores the cards beyond 26 (two sides only)")
        wrap = rule(True, about="a run goes round the corner, K-A-2")
        tendido = rule("choice", "last", about="last: the tendido is automatic at the last batch")

    class Sizes:
        deals = 1_000_000
        deals_per_match = 4
        score_swing = 10
        turns = 24
        search_playouts = 250
        training_moves = 50_000_000
        critic_trust = 0.2

    IN_PLACE = moves("{} in place", PACK.ranks[:4], told="")
    TENDIDO = moves("tendido", told="")
    WAIT = moves("wait", told="{seat}, the dealer, waits with the tendido.")

    last_taker = public(0)
    tendido_due = public(True)
    choosing = public(False)  # the dealer decides on the tendido; the batch is not dealt until then, so nobody sees it
    # A porrazo or counter porrazo that waits for the next play:
    held = public(Zone, told="{seat} holds {cards}.")
    held_rank = public(Card)
    held_seat = public(Seat)
    held_cards = public(0)
    held_limpia = public(0)
    countered = public(False)

    RONDA = event(
        "a player announces a pair", most=MOST_BATCHES, holding="dealt_ronda", told="{seat} announces a ronda."
    )
    RONDINE = event(
        "a player announces three of a kind",
        most=MOST_BATCHES,
        holding="dealt_rondine",
        told="{seat} announces a rondine.",
    )
    PORRAZO = event("the card just left on the table is captured", most=HAND * MOST_BATCHES, told="")
    COUNTER_PORRAZO = event("a porrazo is answered with the third card", most=RANKS, told="")
    SAN_BENITO = event("the fourth card follows a counter", most=1, label="San Benito", told="San Benito!")
    LIMPIA = event("emptying the table is scored", most=HAND * MOST_BATCHES, told="")
    PLAYED_IN_PLACE = event("an A, 2, 3 or 4 makes the table that many cards", name="in_place", most=16, told="")
    TENDIDO_SCORED = event("the dealer's tendido scores", most=1, told="")
    FOR_TENDIDO = points_for("the tendido")
    FOR_RONDA = points_for("the best announcement")
    FOR_IN_PLACE = points_for("a card in place")
    FOR_LIMPIA = points_for("limpia")
    FOR_PORRAZO = points_for("porrazo")
    FOR_COUNTER = points_for("counter porrazo")
    FOR_COUNT = points_for("the count")
    TENDIDO_LAID = statistic(MOST_BATCHES)
    TENDIDO_POINTS = statistic(MOST_BATCHES)
    TAKEN = statistic()

    @property
    def partners(self) -> bool:
        return self.rules.teams

    @property
    def target(self) -> int:
        return self.rules.target

    def conflict(self) -> str:
        if self.rules.teams and self.players != 4:
            return "teams=true needs four players"
        if self.rules.count == "over26" and self.players != 2 and not self.rules.teams:
            return "count=over26 needs two sides: two players, or teams=true"
        return ""

    def deal(self) -> None:
        self.batches = batches_for(self.players, self.HAND)
        self.open_batch()

    def legal(self) -> Moves:
        if self.choosing:
            return Moves([self.TENDIDO, self.WAIT])
        ranks, fitting = self.hand[self.turn].kinds, len(self.table)
        may_decline = fitting <= FOUR and fitting in ranks and fitting in self.table
        return ranks | (self.IN_PLACE + fitting) if may_decline and fitting != self.held_rank else ranks

    def play(self, move: int) -> None:
        if self.choosing:
            self.choosing = False
            self.deal_batch(move == self.TENDIDO)
            return
        seat, rank = self.turn, self.rank_of(move)
        if self.held_rank == NONE or self.resolve_held(seat, rank):
            self.play_to_table(seat, move)
        self.show(rank)
        self.turn = self.after(seat)
        if not self.to_play and not self.over:
            self.finish_batch()

    def rank_of(self, move: int) -> int:
        return move - self.IN_PLACE if move >= self.IN_PLACE else move

    def value(self, rank: int) -> int:
        """J 2, Q 3, K 4, and the others 1."""
        return max(rank - TEN, 0) + 1

    def group_points(self, rank: int, alike: int) -> int:
        """Two of a rank score its value, three score 3 times, and four 6 times."""
        return alike * (alike - 1) // 2 * self.value(rank)

    def blow_points(self, rank: int, is_counter: bool) -> int:
        """For a porrazo or a counter porrazo, without any limpia."""
        return self.value(rank) * (self.COUNTER_FACTOR if is_counter else 1)

    def run_on(self, table: Cards, rank: int) -> Cards:
        run, from_ace = table.run_from(rank), table.run_from(ACE)
        return run | from_ace if self.rules.wrap & (KING in run) else run

    def taken_by(self, move: int) -> Cards:
        run = self.run_on(self.table, self.rank_of(move))
        return run if move < self.IN_PLACE else self.pack.cards()

    def is_porrazo(self, rank: int, taken: Cards) -> bool:
        return bool(taken) & (rank == self.last)

    def is_last_play(self, plays_later: int) -> bool:
        return self.to_play == plays_later + 1 and self.batch == self.batches

    def limpia_points(self, table: Cards, rank: int, taken: Cards, plays_later: int) -> int:
        """The value of the rank that ends the run."""
        if not taken or taken != table or self.is_last_play(plays_later):
            return 0
        round_the_corner = taken - taken.at_least(rank)
        return self.value((round_the_corner or taken).highest)

    def in_place_points(self, table: Cards, rank: int, taken: Cards) -> int:
        """An ace on an empty table, up to a 4 beside three cards."""
        return rank + 1 if (not taken) & (rank <= FOUR) & (len(table) == rank) else 0

    def counter_limpia(self) -> int:
        return 0 if self.is_last_play(0) else self.held_limpia

    def score(self, seat: int, points: int, source: int) -> None:
        self.award(seat, points, source)
        if self.scores[self.side_of(seat)] >= self.target:
            self.end_match(seat)

    def play_to_table(self, seat: int, move: int) -> None:
        """See "Play": the card captures, with the run, or stays on the table."""
        rank, taken = self.rank_of(move), self.taken_by(move)
        limpia, in_place = self.limpia_points(self.table, rank, taken, 0), self.in_place_points(self.table, rank, taken)
        is_porrazo = self.is_porrazo(rank, taken)
        won = self.land(rank, taken)
        self.tally(self.TAKEN, seat, len(won))
        if is_porrazo:
            self.count(self.PORRAZO, seat)
            self.move(won, self.table, self.held)
            self.held_rank, self.held_seat, self.held_cards, self.held_limpia = rank, seat, len(won), limpia
            self.countered = False
            self.say("Porrazo! It holds {number:point} until the next play.", self.blow_points(rank, False) + limpia)
        else:
            self.capture(seat, won)
            self.last_taker = seat if won else self.last_taker
        self.say("Table: {cards}.", self.table)
        if limpia + in_place and not is_porrazo:  # never both
            self.count(self.LIMPIA if limpia else self.PLAYED_IN_PLACE, seat)
            self.score(seat, limpia + in_place, self.FOR_LIMPIA if limpia else self.FOR_IN_PLACE)

    def resolve_held(self, seat: int, rank: int) -> bool:
        """The next card counters what is held, or lets it be awarded. True if the card goes on to the table."""
        if rank != self.held_rank:
            self.award_held()
            if self.over:
                self.move(rank, self.hand[seat], self.table)
                self.say("That is too late to have any effect.")
            return not self.over
        self.move(rank, self.hand[seat], self.table)
        self.move(rank, self.table, self.held)
        self.tally(self.TAKEN, seat, self.held_cards + 1)
        if self.countered:
            self.count(self.SAN_BENITO, seat)
            self.san_benito(seat)
            if not self.over:
                self.held_cards += 1
                self.take_held(seat)
            return False
        self.count(self.COUNTER_PORRAZO, seat)
        self.held_seat, self.held_limpia, self.countered = seat, self.counter_limpia(), True
        self.held_cards += 1
        self.say("Counter porrazo! It holds {number:point} instead.", self.blow_points(rank, True) + self.held_limpia)
        return False

    def san_benito(self, seat: int) -> None:
        self.end_match(seat)

    def take_held(self, seat: int) -> None:
        self.move(self.held, self.held, self.pile[seat])
        self.piles[self.side_of(seat)] += self.held_cards
        self.last_taker, self.held_rank = seat, NONE

    def award_held(self) -> None:
        seat, points = self.held_seat, self.blow_points(self.held_rank, self.countered)
        self.take_held(seat)
        self.count(self.LIMPIA, seat, self.held_limpia > 0)
        self.score(seat, points, self.FOR_COUNTER if self.countered else self.FOR_PORRAZO)
        self.score(seat, self.held_limpia, self.FOR_LIMPIA)

    def open_batch(self) -> None:
        self.batch += 1
        is_last = self.batch == self.batches
        self.choosing = self.tendido_due and not is_last and self.rules.tendido == "choice"
        if self.choosing:
            self.turn, self.last = self.dealer, NONE
            for seat in self.seats:
                self.announce(seat, 0, 0)
        else:
            self.deal_batch(self.tendido_due and is_last)

    def deal_batch(self, with_tendido: bool) -> None:
        """See "After each batch is handed out"."""
        self.hand_out_batch()
        if with_tendido:
            self.lay_tendido()
            if self.over:
                return
        while self.batch == self.batches and self.stock:  # the spare cards
            self.seen += self.draw(self.table)
        for place in self.seats:
            seat = self.after(self.turn, place)
            alike = self.hand[seat].most_alike
            self.announce(seat, alike, alike)
            self.count(self.RONDA, seat, alike == RONDA_CARDS)
            self.count(self.RONDINE, seat, alike == RONDINE_CARDS)
            if alike > RONDINE_CARDS:
                self.say("{seat} announces four of a kind.", seat)

    def lay_tendido(self) -> None:
        """Two pairs, which may lie in either order."""
        a, b, c, d = self.draw(self.table), self.draw(self.table), self.draw(self.table), self.draw(self.table)
        self.say("That is the tendido: {card} {card} and {card} {card}.", a, b, c, d)
        self.say("Table: {cards}.", self.table)
        self.seen, self.tendido_due = self.seen + a + b + c + d, False
        points = max(
            place_points(a, b, ACE) + place_points(c, d, THREE), place_points(c, d, ACE) + place_points(a, b, THREE)
        )
        for rank in self.table.with_copies(2):
            points += self.group_points(rank, self.table.count(rank))
        self.count(self.TENDIDO_SCORED, self.dealer, points > 0)
        self.tally(self.TENDIDO_LAID + min(self.batch, MOST_BATCHES) - 1, self.dealer)
        self.tally(self.TENDIDO_POINTS + min(self.batch, MOST_BATCHES) - 1, self.dealer, points)
        self.score(self.dealer, points, self.FOR_TENDIDO)

    def finish_batch(self) -> None:
        if self.held_rank != NONE:
            self.award_held()
        if not self.over:
            self.score_announcements()
        if self.over:
            return
        if self.batch < self.batches:
            self.open_batch()
        else:
            self.count_cards()

    def announcement_points(self, seat: int) -> int:
        alike = self.played[seat].most_alike
        return self.group_points(self.played[seat].with_copies(2).highest, alike) if alike > 1 else 0

    def score_announcements(self) -> None:
        """See "When a batch ends": any rondine beats any ronda, and then the higher rank."""
        best, strongest = 0, 0
        for place in self.seats:
            seat = self.after(self.dealer, place + 1)
            strength = RANKS * self.played[seat].most_alike + self.played[seat].with_copies(2).highest
            best, strongest = seat if strength > strongest else best, max(strength, strongest)
        partners = self.announcement_points(self.after(best, 2)) if self.rules.teams else 0
        self.score(best, self.announcement_points(best) + partners, self.FOR_RONDA)

    def count_cards(self) -> None:
        """See "When the deal ends"."""
        self.say("{seat} made the last capture.", self.last_taker)
        self.capture(self.last_taker, self.table)
        leader, most, runner_up = 0, 0, 0
        for side in range(self.sides):
            cards = self.piles[side]
            self.say("The count: {side} has {number:card}.", side, cards)
            leader, runner_up = side if cards > most else leader, max(runner_up, min(cards, most))
            most = max(most, cards)
        self.score(leader, most - (self.HALF_THE_PACK if self.rules.count == "over26" else runner_up), self.FOR_COUNT)
        if not self.over:
            self.end_deal()

    def turn_number(self) -> int:
        """A card is shown after its effects, so it still counts as to play."""
        cards_each = (self.to_play + self.players - 1) // self.players
        return self.batch * self.HAND + 1 - max(cards_each, 1)

    def most_score(self, deals: int) -> int:
        """No one award comes to two points a card."""
        return self.target - 1 + 2 * 4 * RANKS

    def most_moves(self) -> int:
        return (self.HAND * self.players + 1) * batches_for(self.players, self.HAND)

    @holding(0, 1, exact=lambda game: alike_chances(RANKS, game.HAND, RONDA_CARDS))
    def dealt_ronda(self, seat: int) -> int:
        """A deal's first hand holds exactly a pair."""
        return self.hand[seat].most_alike == RONDA_CARDS

    @holding(0, 1, exact=lambda game: alike_chances(RANKS, game.HAND, RONDINE_CARDS))
    def dealt_rondine(self, seat: int) -> int:
        """A deal's first hand holds three of a kind."""
        return self.hand[seat].most_alike == RONDINE_CARDS

    @holding(0, HAND)
    def dealt_pairs(self, seat: int) -> int:
        """The ranks of which a first hand has two or more."""
        return len(self.hand[seat].with_copies(RONDA_CARDS))

    @holding(0, HAND)
    def dealt_faces(self, seat: int) -> int:
        """A first hand's jacks, queens and kings."""
        return len(self.hand[seat].at_least(JACK))
