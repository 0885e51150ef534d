"""`Game`, the class that every game is written on. Its methods run as Python, and are compiled too."""

import math
from collections.abc import Sequence
from types import FunctionType
from typing import TYPE_CHECKING, Any, ClassVar

from ..jit.bits import has, only, several
from ..jit.bitset import BitSet
from ..jit.cards import Cards
from ..jit.compiler.definitions import remember_source
from ..jit.compiler.library import as_moves
from ..jit.game_types import GameType, Text, is_whole, require, word_of
from ..jit.layouts import EVERYONE, Memory, Zone
from .counters import COLUMNS, MAX_COUNTERS, NONE, TABLE
from .packs import FRENCH, Pack
from .state import (
    AWARDED,
    COUNTED,
    DEAL_OVER,
    MATCH_OVER,
    MAX_CHANCES,
    MAX_DECK,
    MAX_MOVES,
    MOVED,
    PAID,
    RESTOCKED,
    SAID,
    STOCK,
    Public,
    State,
)
from .story import check_line

if TYPE_CHECKING:
    from .info import GameInfo

_LEADERS = BitSet()
_NO_SEAT = "{} is not a seat"


class Game:
    """A card game: a subclass declares its fields, and has `deal`, `legal` and `play`.

    A setting below may also be a property, if it depends on `self.players` or `self.rules`.
    """

    pack: ClassVar[Pack] = FRENCH
    players: int = 0  # the usual number: by default four, or the nearest to it. In play, the number at the table.
    player_counts: ClassVar[Sequence[int]] = ()  # if it is for other numbers too, as range(3, 8)
    card_move: ClassVar[str] = "{}"  # how a card is written as a move
    partners: Any = False  # the even seats play the odd
    lowest_wins: ClassVar[bool] = False
    for_money: ClassVar[bool] = False  # each seat has its own score, in cents
    aim: Any = "win"  # or "penalty", or "not_losing"
    score_unit: ClassVar[str] = ""
    target: Any = 0  # the match ends after a deal in which a side reaches it
    one_loser: Any = False  # where the aim is not to win: does just one side ever lose?
    deals: Any = 0  # the match ends after so many; with no target either, after one

    class Sizes:
        """It may give any of `pilot.Sizes`."""

    if TYPE_CHECKING:
        rules: Any
        turn: int
        dealer: int
        next_dealer: int
        deal_number: int  # from 0
        is_match: bool
        sides: int
        stock: int
        scores: Sequence[int]
        _info: GameInfo
        _memory: Memory
        _state: State
        _public: Public

    def __init_subclass__(cls) -> None:
        for member in vars(cls).values():
            if isinstance(function := getattr(member, "function", getattr(member, "fget", member)), FunctionType):
                remember_source(function)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"{type(self).__name__} has no {name}")

    def __setattr__(self, name: str, value: object) -> None:
        field = self._memory.layout.fields.get(name)
        if not field:
            raise AttributeError(f"{name} is not a field. Declare it in the class, as in {name} = public(0)")
        if field.stride or field.length:
            raise TypeError(f"{name} has several items, so set one, as in self.{name}[0] = ...")
        self._memory.write(field, 0, 0, value)

    def __native__(self) -> Any:
        return GameType(self._info.key), self._state.__native__()[1]

    def _reset(self) -> None:
        self._memory.reset()

    def _zone(self, place: int) -> Cards:
        field, seat = self._memory.layout.places[place]
        is_visible = not self._is_seen or field.seen_by(seat) >> self._memory.seat & 1
        return self._memory.read(field, seat) if is_visible else self.pack.of([])

    def __repr__(self) -> str:
        names = ("turn", "scores", *(() if self._is_seen else self._info.declared_fields))
        return "\n".join(f"{name}: {getattr(self, name)!r}" for name in names)

    # What a game supplies

    def deal(self) -> None:
        """Hands out the cards. Every field has its first value, and it is the turn of the seat after the dealer."""
        raise NotImplementedError

    def legal(self) -> Any:
        """The moves of the seat whose turn it is: cards, `Moves`, one move, or a list or range of them."""
        raise NotImplementedError

    def play(self, move: int) -> None:
        """Makes a legal move and all that follows by itself, and then sets `turn` or ends the deal."""
        raise NotImplementedError

    # What a game may supply

    def deck(self) -> Sequence[int]:
        """The cards in play at this table."""
        return [card for card in self.pack.names for _ in range(self.pack.copies)]

    def conflict(self) -> str:
        """Why these players and house rules cannot be played, if they cannot."""
        return ""

    def is_match_over(self) -> bool:
        """Asked when a deal is ended, if the game has a `target` or `deals`."""
        reached = False
        for side in range(self.sides):
            reached |= self._public.side_score(side) >= self.target
        return bool((self.target > 0 and reached) or self.deal_number + 1 == self.deals)

    def turn_number(self) -> int:
        """The player's own turn within the deal, from 1, for odds by turn."""
        return max(self._state.made - 1, 0) // self.players + 1

    def standing(self, side: int) -> int:
        """How well a side is doing, to tell a comeback by."""
        return self._public.standing(side)

    def lead_spread(self) -> int:
        """After a deal, the standard deviation of what a lead may still do in the match."""
        swing, most = self._state.swing, 0
        for side in range(self.sides):
            most = max(most, self._public.side_score(side))
        deals_left = self.deals - self.deal_number - 1 if self.deals else (self.target - most) / max(swing, 1) + 0.5
        return int(swing * math.sqrt(max(deals_left, 0.0)))

    # Seats

    @property
    def seats(self) -> range:
        return range(self.players)

    def after(self, seat: int, places: int = 1) -> int:
        """The seat so many places later in playing order."""
        require(0 <= seat < self.players, _NO_SEAT, seat)
        return self._public.after(seat) if places == 1 else (seat + places) % self.players

    def before(self, seat: int) -> int:
        require(0 <= seat < self.players, _NO_SEAT, seat)
        return self._public.before(seat)

    def side_of(self, seat: int) -> int:
        require(0 <= seat < self.players, _NO_SEAT, seat)
        return self._public.side_of(seat)

    # Cards

    @property
    def unseen(self) -> Cards:
        """For a feature or a view: the cards that are in no zone that its seat may see."""
        require(self._is_seen, "only a feature or a strategy has unseen cards")
        return self._unplaced()

    def _unplaced(self) -> Cards:
        cards: Cards = self._all_cards
        for place in range(self._places):
            cards -= self._zone(place)
        return cards

    def draw(self, zone: Zone, count: int = 1) -> int:
        """Moves so many cards from the stock to a zone. Returns the last."""
        require(0 <= count <= self.stock, "the stock has {} cards, so {} cannot be drawn", self.stock, count)
        state, card, cards = self._state, NONE, self.pack._from_word(0)
        for _ in range(count):
            card = state.draw()
            cards += card
        self._public.stock -= count
        zone._put(cards)
        if self._watched and count:
            state.note(MOVED, zone._seen_by, STOCK, zone._place, count, state.dealt - count)
            self._note_value(cards)
        return card

    def deal_each(self, zones: Sequence[Zone], count: int) -> None:
        """Draws so many cards for each seat, starting after the dealer."""
        seat = self.dealer
        for _ in range(self.players):
            seat = self._public.after(seat)
            self.draw(zones[seat], count)

    def move(self, cards: Cards | BitSet | int, source: Zone, target: Zone) -> None:
        """Moves a card, or some cards, from one zone to another. Every copy goes of those given as `Moves`."""
        moved = source._take(cards)
        target._put(moved)
        if self._watched and moved:
            self._state.note(MOVED, source._seen_by | target._seen_by, source._place, target._place, len(moved), 0)
            self._note_value(moved)

    def restock(self, zone: Zone) -> None:
        """Shuffles all the cards of a public zone, and puts them under the stock."""
        state, first = self._state, self._state.deck_end
        require(zone._seen_by == EVERYONE, "only a public zone can go back into the stock")
        require(first + len(zone) <= MAX_DECK, "more than {} cards have gone through the stock in one deal", MAX_DECK)
        state.settle_deck()
        for card in zone._take(zone):
            state.add_to_deck(card)
        state.shuffle_from(first)
        self._public.stock += state.deck_end - first
        if self._watched:
            state.note(RESTOCKED, EVERYONE, zone._place, 0, state.deck_end - first, first)

    def chance(self, probability: float) -> bool:
        """True with that probability. Every seat is taken to see which it was."""
        require(self._state.chances_met < MAX_CHANCES, "chance decides more than {} things in one deal", MAX_CHANCES)
        return self._state.chance(1.0 * probability)

    # Scores and counts

    def award(self, seat: int, points: int, source: int = NONE) -> None:
        """Adds to the score of a seat's side."""
        require(not self.for_money, "where money is played for, use self.pay")
        side = self.side_of(seat)
        counter = self._score(side, points, source)
        if self._watched and points:
            self._state.note(AWARDED, EVERYONE, side, counter, points, 0)

    def pay(self, payer: int, receiver: int, cents: int, source: int = NONE) -> None:
        require(self.for_money, "self.pay needs for_money = True")
        self._score(payer, -cents, source)
        counter = self._score(receiver, cents, source)
        if self._watched and cents:
            self._state.note(PAID, EVERYONE, receiver, counter, cents, payer)

    def count(self, event: int, seat: int = NONE, times: int = 1) -> None:
        """Counts an event, by default for the seat whose turn it is."""
        require(has(self._events, event), "{} is not an event", event)
        require(seat == NONE or 0 <= seat < self.players, _NO_SEAT, seat)
        require(0 <= times < 2**16, "an event cannot happen {} times", times)
        state, column = self._state, TABLE if has(self._table_events, event) else self.turn if seat == NONE else seat
        state.cells[event * COLUMNS + column] += times
        if state.detailed and times:
            self._note_event(event, column)

    @property
    def is_tallied(self) -> bool:
        """Whether statistics are being kept, for one that takes work. The play must not depend on it."""
        return self._state.detailed

    def tally(self, statistic: int, seat: int, amount: int = 1) -> None:
        require(self._first_statistic <= statistic < self._first_holding, "{} is not a statistic", statistic)
        require(0 <= seat < self.players, _NO_SEAT, seat)
        if self._state.detailed:
            self._state.cells[statistic * COLUMNS + seat] += amount

    def say(self, text: str, *values: Any, only: int = NONE) -> None:
        """Adds a line to the story, which every seat hears, or `only` one. See `story.py` for its blanks."""
        if self._watched:
            check_line(text, len(values))
            self._begin_line(Text(text), only)
            for value in values:
                self._note_value(value)

    # Endings

    def end_deal(self, winners: Any = _LEADERS) -> None:
        """`winners` is a seat, or several. By default they are those with the best score."""
        state = self._state
        state.over, state.winners = DEAL_OVER, self._sides_of(as_moves(winners))
        if not self.deals and not self.target:
            state.over = MATCH_OVER
        elif self.is_match_over():
            state.over = MATCH_OVER
            state.winners = self._public.leaders() if self.is_match or self.target else state.winners

    def end_match(self, winners: Any = _LEADERS) -> None:
        self._state.over, self._state.winners = MATCH_OVER, self._sides_of(as_moves(winners))

    @property
    def over(self) -> bool:
        """Whether the deal has been ended."""
        return self._state.over != 0

    # No game calls those below.

    def _sides_of(self, seats: BitSet) -> int:
        sides = 0 if seats else self._public.leaders()
        for seat in seats:
            sides |= only(self.side_of(seat))
        return sides

    def _score(self, column: int, points: int, source: int) -> int:
        state, counter = self._state, self._usual_source if source == NONE else source
        require(has(self._sources, counter), "{} is not something to score for", source)
        require(0 <= column < self.players, _NO_SEAT, column)
        require(is_whole(points), "points are whole numbers, unlike {}", points)
        require(abs(self._public.scores[column] + points) < 10**8, "a score must stay under 100 million")
        self._public.scores[column] += points
        if state.detailed:
            state.cells[counter * COLUMNS + column] += points
        return counter

    @property
    def _watched(self) -> bool:
        return self._state.detailed and self._state.watched

    def _note_event(self, event: int, column: int) -> None:
        state, place = self._state, (MAX_COUNTERS + event) * COLUMNS + column
        if not state.cells[place]:
            state.cells[place] = self.turn_number()
        if state.watched and not has(self._silent, event):
            audience = EVERYONE if has(self._announced, event) else only(column)
            state.note(COUNTED, audience, column, event, 0, 0)

    def _begin_line(self, text: Text, seat: int) -> None:
        require(seat == NONE or 0 <= seat < self.players, _NO_SEAT, seat)
        self._state.note(SAID, EVERYONE if seat == NONE else 1 << seat, word_of(text, 0), 0, 0, 0)

    def _note_value(self, value: Any) -> None:
        self._state.note_value(word_of(value, 0), word_of(value, 1), word_of(value, 2), word_of(value, 3))

    def _start(self) -> None:
        self._reset()
        self.deal()
        if self._state.detailed:
            self._take_stock()

    def _advance(self, move: int) -> None:
        state = self._state
        if self._remembers:
            require(state.made < MAX_MOVES, "the deal has not ended after {:,} moves, which is the limit", MAX_MOVES)
            state.history[state.made] = move
        state.made += 1
        state.moves += 1
        self.play(move)
        if state.detailed:
            state.choices += state.is_choice
            self._take_stock()

    def _legal(self) -> int:
        moves = as_moves(self.legal()).bits
        require(moves != 0, "seat {} has no legal move", self.turn)
        require(moves & ~self._moves_by_phase[self._phase] == 0, "a legal move is neither a card nor a declared move")
        if self._state.detailed:
            self._state.is_choice = several(moves)
        return moves

    def _has_hands(self) -> bool:
        found = False
        for seat in self.seats:
            found |= bool(self._hand[seat])
        return found

    def _note_hands(self, are_dealt: bool) -> None:
        """Each holding adds to this."""

    def _note_holding(self, counter: int, seat: int, value: int, every_deal: bool) -> None:
        state = self._state
        if every_deal:
            state.cells[(counter + value) * COLUMNS + seat] += 1
        if self.deal_number < state.noted_deals:
            state.cells[(MAX_COUNTERS + counter) * COLUMNS + seat] = value + 1

    def _take_stock(self) -> None:
        """Notes the first hands, once every seat has one, and who is ahead and behind."""
        state = self._state
        if not state.hands_noted and (self._has_hands() or state.over):
            state.hands_noted = True
            self._note_hands(self._has_hands())
            for seat in range(self.players if self.deal_number < state.noted_deals else 0):
                for place in range(self._words):
                    state.note_dealt(seat, place, word_of(self._hand[seat], place))
        if state.over != MATCH_OVER:
            best, ahead = self.standing(0), 1
            for side in range(1, self.sides):
                standing = self.standing(side)
                best, ahead = max(best, standing), (0 if standing > best else ahead) | int(standing >= best) << side
            state.trailed |= state.all_sides() - ahead
            if not several(ahead):
                state.note_leader(BitSet(ahead).lowest)
