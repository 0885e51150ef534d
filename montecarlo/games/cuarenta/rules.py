"""The rules of Cuarenta, under the headings of docs/games/cuarenta.md. Source: pagat.com, fishing/cuarenta."""

from ...kit import NONE, Cards, Moves, event, holding, moves, points_for, public, rule, statistic
from ...kit.counting import alike_chances
from ..fishing.batches import FishingGame
from . import JACK, RANKS, TARGET
from .captures import allowed_moves, cards_taken, rank_played
from .moves import FIRST_SUM, MOVES, PACK

HAND = 5
ZAPATERIA_LIMIT = 10
RONDA_CARDS, WINNING_CARDS = 3, 4  # of a kind


class Cuarenta(FishingGame):
    """Capture by matches, sums and runs; the first side to 40 wins."""

    pack = PACK
    player_counts = (2, 4)
    partners = True
    target = TARGET
    scores_in_twos = True

    HAND = HAND
    CAIDA_POINTS, LIMPIA_POINTS, RONDA_CAIDA_POINTS = 2, 2, 10
    RONDA_LIMIT, LIMPIA_LIMIT = 30, 38  # a side with this many points scores nothing for one
    HALF_THE_PACK, POINTS_FOR_HALF, POINTS_FOR_MOST = 20, 6, 2

    class Rules:
        ronda = rule(4, 2, about="points for a ronda")
        caida_limpia = rule(4, 2, about="points for caída and limpia in one play")
        count_below = rule(40, span=(0, 40), about="only a side below this scores in the count; 40: any")
        sums = rule("any", "two", about="two: a sum is exactly two cards")
        capture = rule("must", "may", about="may: any card may be left on the table")
        overlook = rule(0.0, about="the chance that a player forgets a run, which the opponents take")
        recall = rule(1.0, about="the chance that a ronda caída is remembered and claimed")

    class Sizes:
        deals = 1_000_000
        deals_per_match = 4
        score_swing = 8
        turns = 20
        search_playouts = 300
        training_moves = 50_000_000
        critic_trust = 0.15

    MATCH = moves("{0}x{0}", PACK)
    SUM = moves("{}", MOVES[FIRST_SUM:], told="")

    fallen = public(Cards, each_seat=True)  # the cards that fell to a caída in this batch
    ronda_caidas = public(0, length=2)  # by side, from the batches played out

    FOUR_OF_A_KIND = event(
        "a player is dealt four of a kind", most=1, holding="dealt_four", told="{seat} has four of a kind."
    )
    RONDA = event("a player is dealt three of a kind", most=4, holding="dealt_ronda", told="")
    LIMPIA = event("a capture empties the table", most=4 * HAND, told="")
    RONDA_CAIDA = event("a caída falls on a card of a ronda", most=4 * 3, label="ronda caída", told="")
    CAIDA = event("the card just left on the table is matched", most=4 * HAND, label="caída", told="")
    CAIDA_LIMPIA = event("one play is both caída and limpia", most=4 * HAND, label="caída y limpia", told="")
    ZAPATERIA = event(
        "the match is lost with under 10 points",
        of_table=True,
        most=1,
        label="zapatería",
        told="It is a zapatería.",
        recorded=False,
    )
    FOR_CAIDA = points_for("caída")
    FOR_LIMPIA = points_for("limpia")
    FOR_RONDA = points_for("ronda")
    FOR_RONDA_CAIDA = points_for("ronda caída")
    FOR_COUNT = points_for("the count")
    EXPOSED = statistic(RANKS)  # left on the table for the next player
    FELL = statistic(RANKS)
    TAKEN = statistic()

    def deal(self) -> None:
        self.batches = self.stock // (self.HAND * self.players)
        self.deal_batch()

    def legal(self) -> Moves:
        return self.allowed(self.hand[self.turn].kinds, self.table)

    def allowed(self, ranks_held: Moves, table: Cards) -> Moves:
        return allowed_moves(ranks_held, table, self.rules.sums, self.rules.capture)

    def play(self, move: int) -> None:
        """See "Play": the card captures, with the run, or stays on the table."""
        seat, rank, run, caida = self.turn, rank_played(move), self.run_taken(self.table, move), self.is_caida(move)
        if self.last != NONE:
            self.tally(self.EXPOSED + self.last, self.before(seat))
            self.tally(self.FELL + self.last, self.before(seat), caida)
        for_caida, won = caida * self.caida_points(), self.land(rank, cards_taken(move) + run)
        self.show(rank)
        overlooked = self.rules.overlook > 0 and bool(run) and self.chance(self.rules.overlook)
        if overlooked:
            self.say("{seat} overlooks the run.", seat)
            self.capture(self.after(seat), run)
            won -= run
        self.capture(seat, won)
        self.tally(self.TAKEN, seat, len(won))
        self.say("Table: {cards}.", self.table)

        limpia = not self.table and not overlooked
        if caida or limpia:
            self.score_play(rank, caida, limpia, for_caida)
            if self.has_won(seat):
                return
        self.turn = self.after(seat)
        if not self.to_play:
            self.finish_batch()

    def has_won(self, seat: int) -> bool:
        """A side that reaches the target wins at once."""
        if self.scores[self.side_of(seat)] >= self.target:
            self.end_match(seat)
        if self.over:
            self.count(self.ZAPATERIA, NONE, self.scores[1 - self.side_of(seat)] < ZAPATERIA_LIMIT)
        return self.over

    def run_taken(self, table: Cards, move: int) -> Cards:
        run = table.run_from(rank_played(move) + 1)
        return run if move >= self.MATCH else self.pack.cards()

    def is_caida(self, move: int) -> bool:
        return move == self.MATCH + self.last

    def caida_points(self) -> int:
        """For a caída by the seat whose turn it is, with its card still counted as to play."""
        return self.CAIDA_POINTS

    def limpia_points(self, side: int, caida: bool) -> int:
        """What emptying the table adds to the play's other points."""
        if self.scores[side] >= self.LIMPIA_LIMIT:
            return 0
        return max(self.rules.caida_limpia - self.CAIDA_POINTS, 0) if caida else self.LIMPIA_POINTS

    def score_play(self, rank: int, caida: bool, limpia: bool, for_caida: int) -> None:
        seat = self.turn
        previous, for_limpia = self.before(seat), limpia * self.limpia_points(self.side_of(seat), caida)
        self.count(self.CAIDA, seat, caida)
        self.count(self.LIMPIA, seat, limpia)
        self.count(self.CAIDA_LIMPIA, seat, caida and limpia)
        self.award(seat, for_caida, self.FOR_CAIDA)
        self.award(seat, for_limpia, self.FOR_LIMPIA)
        if limpia and not for_limpia:
            self.say("The limpia adds no points.")
        if caida:
            self.fallen[previous] += rank
            if (self.played[previous] + self.hand[previous]).count(rank) == RONDA_CARDS:
                self.count(self.RONDA_CAIDA, seat)
                self.say(
                    "That card was part of a ronda: a ronda caída, to be claimed when the deal ends.", only=previous
                )

    def deal_batch(self) -> None:
        """See "After each batch is handed out"."""
        self.batch += 1
        self.hand_out_batch()
        for seat in self.seats:
            self.fallen[seat] = self.pack.cards()
            self.announce(seat, 1, RONDA_CARDS)
        for place in self.seats:
            seat = self.after(self.turn, place)
            if self.hand[seat].with_copies(WINNING_CARDS):
                self.count(self.FOUR_OF_A_KIND, seat)
                self.four_of_a_kind(seat)
                if self.has_won(seat):
                    return
        for place in self.seats:
            seat = self.after(self.turn, place)
            self.call_ronda(seat)
            if self.has_won(seat):
                return

    def four_of_a_kind(self, seat: int) -> None:
        self.end_match(seat)

    def call_ronda(self, seat: int) -> None:
        alike = self.hand[seat].most_alike
        may_announce = self.scores[self.side_of(seat)] < self.RONDA_LIMIT
        if may_announce or alike == WINNING_CARDS:  # then silence shows that it has no ronda
            self.announce(seat, alike if alike >= RONDA_CARDS else 1, max(alike, RONDA_CARDS - 1))
        if alike == RONDA_CARDS:
            self.count(self.RONDA, seat)
            if may_announce:
                self.say("{seat} announces a ronda.", seat)
                self.award(seat, self.rules.ronda, self.FOR_RONDA)
            else:
                self.say("{seat} has a ronda, but at {number} or more says nothing.", seat, self.RONDA_LIMIT, only=seat)

    def finish_batch(self) -> None:
        for seat in self.seats:
            from_ronda = self.fallen[seat] & self.played[seat].with_copies(RONDA_CARDS)
            self.ronda_caidas[1 - self.side_of(seat)] += len(from_ronda)
        if self.batch < self.batches:
            self.deal_batch()
            return
        for side in range(2):  # see "When the deal ends"
            for _ in range(self.ronda_caidas[side]):
                if not self.chance(self.rules.recall):
                    self.say("{side} forgets to claim a ronda caída.", side)
                elif self.scores[side] < self.RONDA_LIMIT:
                    self.award(side, self.RONDA_CAIDA_POINTS, self.FOR_RONDA_CAIDA)
        self.count_cards()
        self.end_deal()
        self.count(self.ZAPATERIA, NONE, self.is_match_over() and min(self.scores) < ZAPATERIA_LIMIT)

    def count_cards(self) -> None:
        """Only the side with more cards can score, and a tie goes to the side that did not deal."""
        for side in range(self.sides):
            self.say("The count: {side} has {number:card}.", side, self.piles[side])
        with_more = int(self.piles[1] > self.piles[0])
        side = 1 - self.side_of(self.dealer) if self.piles[0] == self.piles[1] else with_more
        if self.may_count(self.scores[side]):
            self.award(side, self.count_points(self.piles[side]), self.FOR_COUNT)

    def may_count(self, score: int) -> bool:
        return score < self.rules.count_below or self.rules.count_below == TARGET

    def count_points(self, cards: int) -> int:
        """For the side that wins the count with this many cards."""
        excess = cards - self.HALF_THE_PACK
        return self.POINTS_FOR_HALF + excess + excess % 2 if excess >= 0 else self.POINTS_FOR_MOST

    def is_open(self) -> bool:
        """Not while chance may still decide something."""
        return super().is_open() and self.rules.overlook in (0.0, 1.0) and self.rules.recall in (0.0, 1.0)

    def turn_number(self) -> int:
        """A card is shown before its effects, so it already counts as played."""
        return self.batch * self.HAND - min(self.to_play // self.players, self.HAND - 1)

    def most_score(self, deals: int) -> int:
        return max(self.target + 2, self.rules.count_below - 2 + self.count_points(4 * RANKS))

    def most_moves(self) -> int:
        return 4 * RANKS

    @holding(0, 1, exact=lambda game: alike_chances(RANKS, game.HAND, RONDA_CARDS))
    def dealt_ronda(self, seat: int) -> int:
        """A deal's first hand holds exactly three of a kind."""
        return self.hand[seat].most_alike == RONDA_CARDS

    @holding(0, 1, exact=lambda game: alike_chances(RANKS, game.HAND, WINNING_CARDS))
    def dealt_four(self, seat: int) -> int:
        """A deal's first hand holds four of a kind."""
        return self.hand[seat].most_alike == WINNING_CARDS

    @holding(0, HAND // 2)
    def dealt_pairs(self, seat: int) -> int:
        """The ranks of which a first hand has two or more."""
        return len(self.hand[seat].with_copies(2))

    @holding(0, HAND)
    def dealt_faces(self, seat: int) -> int:
        """A first hand's jacks, queens and kings."""
        return len(self.hand[seat].at_least(JACK))
