"""What every game's state is built from.

A game declares `Public` (what all seats know), `Own` (what one seat knows) and `State(Public, GameState)`, with a row
`seats` of `Own` and the four methods that `GameState` leaves open.
"""

from abc import abstractmethod
from typing import TYPE_CHECKING, Any

from ...jit.bits import either, one
from ...jit.kernel import routine
from ...jit.streams import Stream
from ...jit.structs import Row, Struct, nested_struct, row, stored_as, struct, switch
from .counters import COLUMNS, MAX_COUNTERS, MAX_SEATS
from .house_rules import HouseRules

MAX_DECK = 128
MEMORY = 16
PLAYING, DEAL_OVER, MATCH_OVER = range(3)
SHUFFLING = -1  # as a mask

# What the log of a watched game holds. A game numbers its own entries from OWN_ENTRIES.
DEALT, AWARDED, CHANCE, OWN_ENTRIES = range(4)
_LOG_LENGTH = 64


def stored_rules(rules: type[HouseRules]) -> Any:
    """Declares the field that holds a game's house rules."""
    kinds = {
        name: int if isinstance(rule.default, str) else type(rule.default) for name, rule in rules.declared.items()
    }
    return stored_as(nested_struct(rules, kinds, {"read_only": True}))


@struct
class CommonPublic(Struct):
    turn: int
    players: int
    sides: int
    side_mask: int
    dealer: int
    deal_number: int
    deck_size: int
    is_match: bool
    lowest_wins: bool
    scores: Row[int] = row(MAX_SEATS)

    def after(self, seat: int) -> int:
        return either(seat + 1 == self.players, 0, seat + 1)

    def before(self, seat: int) -> int:
        return either(seat == 0, self.players, seat) - 1

    def side_of(self, seat: int) -> int:
        return seat & self.side_mask

    def side_score(self, side: int) -> int:
        return self.scores[side]

    def standing(self, side: int) -> int:
        """The score, signed so that more is better."""
        return -self.side_score(side) if self.lowest_wins else self.side_score(side)

    def all_sides(self) -> int:
        return (1 << self.sides) - 1

    def leaders(self) -> int:
        """The set of sides with the best score."""
        best, found = self.standing(0), 1
        for side in range(1, self.sides):
            standing = self.standing(side)
            found = either(standing > best, 0, found) | (standing >= best) << side
            best = max(best, standing)
        return found


@struct
class Chair(Struct):
    """A seat's strategy, and what that keeps between moves."""

    strategy: int  # an address
    parameters: int  # an address
    seat: int
    asked: int  # the legal moves of a strategy that runs as Python,
    answer: int  # and its move
    rng: Stream
    memory: Row[int] = row(MEMORY)


@struct
class Entry(Struct):
    what: int
    seat: int
    first: int
    second: int


@struct
class GameState(CommonPublic):
    """A whole game, with what no seat may see: the deck, the random streams, the counters and the log."""

    over: int
    winners: int
    dealt: int
    deck_end: int
    shuffling: int
    cards: Stream
    luck: Stream
    deck: Row[int] = row(MAX_DECK, "int8")
    # A position is everything above.
    moves: int
    key: int
    trailed: int  # the set of sides that have been behind
    detailed: bool = switch()  # details are counted
    watched: bool = switch()  # the log is kept too
    notes_hands: bool  # a question reads what the first hands hold
    scripted: bool  # chances are decided by `script`, lowest bit first
    script: int
    arranged_deals: int  # how many deals start from `arranged`, shuffling only the places in `free`
    free_count: int
    logged: int
    first_scores: Row[int] = row(MAX_SEATS)  # from which a game starts
    chairs: Row[Chair] = row(MAX_SEATS, Chair)
    fresh: Row[int] = row(MAX_DECK, "int8")
    cells: Row[int] = row(2 * MAX_COUNTERS * COLUMNS, "int32")
    arranged: Row[int] = row(MAX_DECK, "int8")
    free: Row[int] = row(MAX_DECK, "int8")
    entries: Row[Entry] = row(_LOG_LENGTH, Entry)

    if TYPE_CHECKING:  # each game supplies these
        seats: Row[Any]
        rules: Any

        @abstractmethod
        def deal(self) -> None:
            """Starts a deal from the deck."""

        @abstractmethod
        def legal(self) -> int:
            """The set of moves of the seat whose turn it is."""

        @abstractmethod
        def play(self, move: int) -> None:
            """Plays a legal move, and all that follows automatically."""

        @abstractmethod
        def turn_number(self) -> int:
            """The player's own turn within the deal, from 1."""

    def __init_subclass__(cls) -> None:
        public: Any = cls.__bases__[0]
        public.whole = cls  # so that compiled code that has only the public part can make room for a guess

    def pick_place(self) -> int:
        return self.dealt + self.cards.below((self.deck_end - self.dealt) & self.shuffling)

    def draw(self) -> int:
        """The top card. The deck is shuffled as it is drawn (Fisher-Yates), so unused cards cost nothing."""
        top, other = self.dealt, self.pick_place()
        card = self.deck[other]
        self.deck[other] = self.deck[top]
        self.deck[top] = card
        self.dealt = top + 1
        return card

    def peek(self) -> int:
        """The card that `draw` would give, or some stale card if the deck is empty."""
        position, other = self.cards.position, self.pick_place()
        self.cards.position = position
        return self.deck[other]

    def draw_ranks(self, count: int) -> int:
        cards = 0
        for _ in range(count):
            cards += one(self.draw())
        return cards

    def chance(self, probability: float) -> bool:
        if probability <= 0 or probability >= 1:
            return probability >= 1
        happens = self.script & 1 != 0 if self.scripted else self.luck.fraction() < probability
        self.script >>= 1
        self.log(CHANCE, 0, happens, 0)
        return happens

    def count_event_if(self, condition: bool, event: int, seat: int) -> None:
        self.cells[event * COLUMNS + seat] += condition
        if self.detailed and condition:
            self.stamp_turn(event, seat)

    def count_event(self, event: int, seat: int) -> None:
        self.count_event_if(True, event, seat)

    @routine
    def stamp_turn(self, event: int, seat: int) -> None:
        place = (MAX_COUNTERS + event) * COLUMNS + seat
        if not self.cells[place]:
            self.cells[place] = self.turn_number()

    def count_detail(self, detail: int, seat: int, amount: int) -> None:
        if self.detailed:
            self.cells[detail * COLUMNS + seat] += amount

    def at_first_hands(self) -> bool:
        return self.notes_hands and self.deal_number == 0

    def note_first_hand(self, holding: int, seat: int, value: int) -> None:
        self.cells[(MAX_COUNTERS + holding) * COLUMNS + seat] = value + 1

    def count_holding(self, holding: int, seat: int, value: int) -> None:
        self.count_detail(holding + value, seat, 1)
        if self.at_first_hands():
            self.note_first_hand(holding, seat, value)

    def award(self, side: int, points: int, source: int) -> None:
        self.scores[side] += points
        if self.detailed and points:
            self.count_detail(source, side, points)
            self.log(AWARDED, side, points, source)

    def log(self, what: int, seat: int, first: int, second: int) -> None:
        if self.detailed and self.watched:
            self.write_entry(what, seat, first, second)

    @routine
    def write_entry(self, what: int, seat: int, first: int, second: int) -> None:
        entry = self.entries[self.logged]
        entry.what, entry.seat, entry.first, entry.second = what, seat, first, second
        self.logged = min(self.logged + 1, _LOG_LENGTH - 1)

    def log_dealt(self, seat: int, count: int) -> None:
        """The seat got the last `count` cards drawn."""
        self.log(DEALT, seat, self.dealt - count, count)

    def end_deal(self, winners: int) -> None:
        """`winners` is the set of sides that win if this deal is played alone."""
        self.over, self.winners = DEAL_OVER, winners

    def end_match(self, winners: int) -> None:
        self.over, self.winners = MATCH_OVER, winners

    def next_dealer(self) -> int:
        return self.after(self.dealer)
