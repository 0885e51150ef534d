"""The rules of Kurko, numbered as in docs/games/kurko.md. Source: pagat.com, last/cucumber."""

import math

from ...kit import NONE, Card, Game, Moves, Pack, Seat, Zone, event, holding, owned, points_for, public, rule
from ...kit.card_names import ENGLISH, ENGLISH_SUITS, FINNISH, FINNISH_SUITS, NUMBERED
from ...kit.counting import Chances, count_chances
from . import ACE, RANKS, TRICKS, TWO

PACK = Pack(
    "2 3 4 5 6 7 8 9 10 J Q K A",
    copies=7,  # of the ace, with three jokers
    rank_names=[ENGLISH, FINNISH, NUMBERED, {"A": "joker jokeri"}],
    suit_names=[ENGLISH_SUITS, FINNISH_SUITS],
)
ALL_RANKS = Moves(range(RANKS))
MOST_TRICKS = 8


def _chances_of_aces(game: "Kurko") -> Chances:
    deck = game.deck()
    return count_chances(deck.count(ACE), len(deck) - deck.count(ACE), game.TRICKS)


class Kurko(Game):
    """Six tricks without suits; whoever wins the last one is penalised."""

    pack = PACK
    player_counts = range(2, 10)
    lowest_wins = True
    aim = "penalty"

    TRICKS = TRICKS
    LOW_ACE_PENALTY = 1
    TWOS_PENALTY = 2  # each higher rank costs one more

    class Rules:
        jokers = rule(2, span=(0, 3), about="jokers in the pack, each an ace in every way")
        limit = rule(30, span=(1, 1000), about="the match ends when at most one player is under this")
        follow = rule(
            "beat", "free", "led", about="free: the lowest card is always legal too; led: beat only the card led"
        )
        ties = rule("last", "all", about="all: everyone whose last card equals the highest is penalised")
        last_ace = rule("low", "high", about="high: aces stay highest in the last trick, and cost 14")

    class Sizes:
        deals = 1_000_000
        deals_per_match = 15
        score_swing = 8
        turns = 6
        search_playouts = 400
        training_moves = 80_000_000

    hand = owned(Zone)
    seen = public(Zone, told="{seat} plays {cards}.")
    trick = public(0)  # its number, from 1
    to_play = public(0)  # in this trick
    top = public(Card)  # the rank to beat; anything is as high as a two
    needed = public(Card)  # the rank that a follower must reach, if they can
    winning = public(Seat)
    played = public(Card, each_seat=True, length=MOST_TRICKS)
    leaders = public(Seat, length=MOST_TRICKS)

    LAST_TRICK = event("a player is penalised for the last trick", most=1, told="")
    FORCED_LOW = event("before the last trick, a follower holds nothing high enough", most=TRICKS - 1, told="")
    ACE_LAST = event("an ace is played to the last trick", most=1, told="")
    FOR_LAST_TRICK = points_for("the last trick")

    def deck(self) -> list[int]:
        return [rank for rank in range(RANKS) for _ in range(4)] + [ACE] * self.rules.jokers

    def conflict(self) -> str:
        if (lacking := self.TRICKS * self.players - len(self.deck())) <= 0:
            return ""
        jokers = self.rules.jokers + lacking
        return (
            f"{self.players} players need jokers={jokers} or more"
            if jokers <= 3
            else "the pack is too small for so many"
        )

    def deal(self) -> None:
        self.deal_each(self.hand, self.TRICKS)
        self.start_trick(self.turn)

    def legal(self) -> Moves:
        """Rule 2: a card as high as the highest in the trick (or the card led), or failing that the lowest."""
        held = self.hand[self.turn].kinds
        high_enough = held.at_least(self.needed)
        return high_enough | held.lowest if not high_enough or self.rules.follow == "free" else high_enough

    def play(self, rank: int) -> None:
        seat = self.turn
        is_forced_low, is_lowest = not self.hand[seat].at_least(self.needed), rank == self.hand[seat].lowest
        self.move(rank, self.hand[seat], self.seen)
        if self.trick < self.TRICKS:
            self.count(self.FORCED_LOW, seat, is_forced_low)
            if is_forced_low and is_lowest:
                self.say("{seat} has nothing high enough, and so plays the lowest.", seat, only=seat)
            if self.add_to_trick(rank):
                self.start_trick(self.winning)  # rule 1
        else:
            self.count(self.ACE_LAST, seat, rank == ACE)
            if self.add_to_trick(rank):
                self.penalise()

    def start_trick(self, leader: int) -> None:
        self.turn = self.winning = self.leaders[self.trick] = leader
        self.to_play, self.top, self.needed = self.players, TWO, TWO
        self.trick += 1

    def add_to_trick(self, rank: int) -> bool:
        """True if that completes it."""
        seat, heads = self.turn, self.beats(rank)
        self.played[seat][self.trick - 1] = rank
        self.top, self.winning = rank if heads else self.top, seat if heads else self.winning
        if self.rules.follow != "led" or self.to_play == self.players:
            self.needed = self.top
        self.turn = self.after(seat)
        self.to_play -= 1
        if not self.to_play:
            self.say("{seat} wins trick {number} with the {card}.", self.winning, self.trick, self.top)
        return not self.to_play

    def beats(self, rank: int) -> bool:
        """Rules 3 and 4: of equal cards the last played wins, and in the last trick a card ranks by its penalty."""
        if self.trick < self.TRICKS:
            return rank >= self.top
        return self.to_play == self.players or self.penalty(rank) >= self.penalty(self.top)

    def penalty(self, rank: int) -> int:
        """Rule 4."""
        return self.LOW_ACE_PENALTY if rank == ACE and self.rules.last_ace == "low" else self.TWOS_PENALTY + rank

    def penalise(self) -> None:
        for seat in self.seats:
            if seat == self.winning or (self.rules.ties == "all" and self.played[seat][self.TRICKS - 1] == self.top):
                self.count(self.LAST_TRICK, seat)
                self.award(seat, self.penalty(self.top), self.FOR_LAST_TRICK)
        self.end_deal()

    def is_match_over(self) -> bool:
        """Rule 5."""
        return sum(score < self.rules.limit for score in self.scores) <= 1

    @property
    def target(self) -> int:
        return self.rules.limit

    @property
    def one_loser(self) -> bool:
        return self.rules.ties == "last"

    def turn_number(self) -> int:
        return self.trick

    def lead_spread(self) -> int:
        """The match lasts until the runner-up reaches the limit, in penalties of about 8."""
        best, second = 1 << 30, 1 << 30
        for score in self.scores:
            best, second = min(best, score), min(second, max(best, score))
        return int(math.sqrt(16.0 * max(self.rules.limit - second + 4, 0)))

    def possible_ranks(self, seat: int) -> Moves:
        """The ranks that a seat can still hold: a card under the rank needed was its lowest, and perhaps forced."""
        ranks = ALL_RANKS
        for trick in range(min(self.trick, self.TRICKS - 1)):
            needed, other, played = TWO, self.leaders[trick], self.played[seat][trick]
            while played != NONE and other != seat:
                if self.rules.follow != "led" or other == self.leaders[trick]:
                    needed = max(needed, self.played[other][trick])
                other = self.after(other)
            if played != NONE and played < needed:
                ranks = ranks.at_least(played)
                if self.rules.follow != "free":
                    ranks -= ranks.at_least(needed)
        return ranks

    def possible_cards(self, seat: int, place: int) -> Moves:
        return self.possible_ranks(seat)

    def most_score(self, deals: int) -> int:
        return deals * max(map(self.penalty, range(RANKS)))

    def most_moves(self) -> int:
        return self.TRICKS * self.players

    @holding(0, TRICKS, exact=_chances_of_aces)
    def dealt_aces(self, seat: int) -> int:
        """A hand is dealt aces, as which any jokers count."""
        return self.hand[seat].count(ACE)

    @holding(2, 14)
    def dealt_lowest(self, seat: int) -> int:
        """A first hand's lowest card: J is 11, and the ace 14."""
        return self.hand[seat].lowest + 2

    @holding(2, 14)
    def dealt_highest(self, seat: int) -> int:
        """A first hand's highest card, likewise."""
        return self.hand[seat].highest + 2
