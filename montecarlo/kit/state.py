"""The state of any game: a struct with room for the game's own fields, so that most code is compiled once for all.

It starts with what every seat knows. The game's public fields follow, then each seat's own, then what is hidden.
"""

import ctypes

from ..jit.bits import either, has, low_product, shift_down
from ..jit.kernel import RowType, kernel, routine
from ..jit.memory import address_in, clear_bytes, copy_bytes, part_maker, pointer_maker, scratch_maker
from ..jit.streams import Stream
from ..jit.structs import Row, Struct, row, setting, struct, switch
from .counters import COLUMNS, MAX_COUNTERS, MAX_SEATS, NONE

MAX_PACK, MAX_DECK = 128, 1024  # cards; the second counts those that go back into the stock again
MAX_MOVES, MAX_CHANCES = 5000, 1024  # in a deal
PUBLIC_ROOM, ROOM = 4096, 8192  # bytes
MEMORY = 16
PLAYING, DEAL_OVER, MATCH_OVER = range(3)
SHUFFLING = -1  # as a mask

MOVED, RESTOCKED, SAID, AWARDED, PAID, COUNTED = range(6)  # the kinds of entry in a log
STOCK = -1  # as a place
LOG_LENGTH, ENTRY_WORDS = 256, 16
_MIXER = 0x2545F4914F6CDD1D


@struct
class Public(Struct):
    turn: int
    players: int = setting()
    sides: int = setting()
    side_mask: int = setting()
    scorers: int = setting()  # the sides, or where money is played for the seats
    dealer: int
    deal_number: int
    stock: int
    is_match: bool
    lowest_wins: bool = setting(bool)
    scores: Row[int] = row(MAX_SEATS)

    def after(self, seat: int) -> int:
        return either(seat + 1 == self.players, 0, seat + 1)

    def before(self, seat: int) -> int:
        return either(seat == 0, self.players, seat) - 1

    def side_of(self, seat: int) -> int:
        return seat & self.side_mask

    def side_score(self, side: int) -> int:
        total, partner = self.scores[side], side + self.sides
        while partner < self.scorers:
            total, partner = total + self.scores[partner], partner + self.sides
        return total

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
class Own(Struct):
    """One seat's own part, of which only its game knows the fields."""

    start: int


@struct
class Agent(Struct):
    """A seat's strategy, and what that keeps between moves."""

    strategy: int = setting()  # an address
    parameters: int  # an address
    seat: int
    asked: int  # the legal moves of a strategy that runs as Python,
    answer: int  # and its move
    rng: Stream
    memory: Row[int] = row(MEMORY)


@struct
class Entry(Struct):
    """Something that happened. Everyone knows of a movement of cards, but only its audience knows which they were."""

    what: int
    audience: int  # a set of seats
    first: int  # the place that cards left; or a text's address; or a seat
    second: int  # the place that they reached; or a counter
    count: int  # of cards, of values, or of points
    position: int  # in the deck, of the first card drawn; or the seat that pays
    values: Row[int] = row(ENTRY_WORDS)  # four words each


@struct
class Code(Struct):
    """A game's sizes, and the addresses of its compiled rules."""

    public_size: int = setting()
    own_size: int = setting()
    size: int = setting()
    counters: int = setting()
    phase_at: int  # the word of the state that holds the phase; 0 if there is none
    remembers: bool = setting(bool)  # each deal's moves are kept, and some fields may last the match
    step: int = setting()
    play_deal: int = setting()
    # Where those two are guarded, the game's own, and the number of the callback that plays as Python:
    bare_step: int = setting()
    bare_play_deal: int = setting()
    as_python: int


_entries = pointer_maker(RowType("entries", Entry, ctypes.sizeof(Entry)))
_words = pointer_maker(RowType("words", "int64", 8))
_own_at, public_of = part_maker(Own), part_maker(Public)


@struct
class State(Public):
    room: Row[int] = row(ROOM // 8)
    gap: Row[int] = row(160)  # a processor confuses addresses 4 KB apart, so the busy fields below keep off those above
    # A position is what is in use above, and from here to the end of the deck.
    code: Code
    over: int
    winners: int
    next_dealer: int
    key: int
    moves: int  # of the game
    made: int  # of the deal
    chances_met: int
    trailed: int  # the set of sides that have been behind
    leader: int  # the side that was last ahead alone, or NONE
    led_since: int  # in moves
    lead_changes: int
    choices: int  # moves that were not forced
    is_choice: bool  # the coming move
    hands_noted: bool
    swing: int  # see `Sizes.score_swing`
    for_penalty: bool  # each side minds its own score, and not the win
    logged: int
    heard: int  # a hash of all that the listener has noticed
    deck_size: int = setting()
    dealt: int
    deck_end: int
    shuffling: int
    cards: Stream
    luck: Stream
    deck: Row[int] = row(MAX_DECK, "int8")
    # How it is played:
    detailed: bool = switch()  # details are counted
    watched: bool = switch()  # the log is kept too
    noted_deals: int  # of so many, a question reads what the first hands hold
    scripted: bool  # chances are decided by `chances`
    index: int  # of the game in its run; NONE for one that is only imagined
    listener: int
    log: int  # the address of its entries
    arranged_deals: int  # how many deals start from `arranged`, shuffling only the places in `free`
    arranged_end: int
    free_count: int
    first_scores: Row[int] = row(MAX_SEATS)  # from which a game starts
    agents: Row[Agent] = row(MAX_SEATS, Agent)
    fresh: Row[int] = row(MAX_PACK, "int8")
    cells: Row[int] = row(2 * MAX_COUNTERS * COLUMNS, "int32")
    arranged: Row[int] = row(MAX_DECK, "int8")
    free: Row[int] = row(MAX_PACK, "int8")
    # The deal so far, where the game's guesses or guards need it:
    opening: Row[int] = row(PUBLIC_ROOM // 8)
    first_public: Row[int] = row(PUBLIC_ROOM // 8)  # and how a game starts
    history: Row[int] = row(MAX_MOVES + 56, "int8")
    chances: Row[int] = row(MAX_CHANCES, "int8")

    def public(self) -> Public:
        public: Public = public_of(self, 0)
        return public

    def own(self, seat: int) -> Own:
        own: Own = _own_at(self, self.code.public_size + seat * self.code.own_size)
        return own

    def phase(self) -> int:
        return _words(address_in(self))[self.code.phase_at] if self.code.phase_at else 0

    def draw(self) -> int:
        """The top card. The deck is shuffled as it is drawn (Fisher-Yates), so unused cards cost nothing."""
        top, other = self.dealt, self.pick_place()
        card = self.deck[other]
        self.deck[other] = self.deck[top]
        self.deck[top] = card
        self.dealt = top + 1
        return card

    def pick_place(self) -> int:
        return self.dealt + self.cards.below((self.deck_end - self.dealt) & self.shuffling)

    def peek(self) -> int:
        """The card that `draw` would give, or some stale card if the deck is empty."""
        position, other = self.cards.position, self.pick_place()
        self.cards.position = position
        return self.deck[other]

    def add_to_deck(self, card: int) -> None:
        self.deck[self.deck_end] = card
        self.deck_end += 1

    @routine
    def settle_deck(self) -> None:
        """Finishes the shuffle."""
        top = self.dealt
        while self.shuffling and self.dealt < self.deck_end:
            self.draw()
        self.dealt, self.shuffling = top, 0

    @routine
    def shuffle_from(self, first: int) -> None:
        """Those cards that `arranged` has a place for take it."""
        deck = self.deck
        for place in range(first, self.deck_end):
            other = place + self.cards.below(self.deck_end - place)
            for later in range(place, self.deck_end if place < self.arranged_end else 0):
                other = later if deck[later] == self.arranged[place] else other
            deck[place], deck[other] = deck[other], deck[place]

    def chance(self, probability: float) -> bool:
        if probability <= 0 or probability >= 1:
            return probability >= 1
        place = self.chances_met % MAX_CHANCES
        self.chances[place] = self.chances[place] if self.scripted else self.luck.fraction() < probability
        self.chances_met += 1
        return self.chances[place] != 0

    def note_leader(self, side: int) -> None:
        if side != self.leader:
            self.lead_changes += self.leader != NONE
            self.leader, self.led_since = side, self.moves

    @routine
    def note_dealt(self, seat: int, place: int, word: int) -> None:
        cell = (MAX_COUNTERS + 2 * place) * COLUMNS + seat
        self.cells[cell], self.cells[cell + COLUMNS] = word, word >> 32

    def hear(self, word: int) -> None:
        mixed = low_product(self.heard ^ word ^ 1, _MIXER)
        self.heard = mixed ^ shift_down(mixed, 29)

    @routine
    def note(self, what: int, audience: int, first: int, second: int, count: int, position: int) -> None:
        """Starts an entry of the log. The last one is overwritten if it is full."""
        self.logged = min(self.logged + 1, LOG_LENGTH)
        entry = _entries(self.log)[self.logged - 1]
        entry.what, entry.audience, entry.first, entry.second = what, audience, first, second
        entry.count, entry.position = count, position
        if what == MOVED or has(audience, self.listener):
            for word in (what, first, second, int(count), position):
                self.hear(word)

    @routine
    def note_value(self, first: int, second: int, third: int, fourth: int) -> None:
        """Adds the words of a value to the last entry."""
        entry = _entries(self.log)[self.logged - 1]
        place = 4 * entry.count if entry.what == SAID else 0
        entry.count += entry.what == SAID
        for word in (first, second, third, fourth):
            entry.values[place], place = word, place + 1
            if has(entry.audience, self.listener):
                self.hear(word)

    def entry(self, place: int) -> Entry:
        entry: Entry = _entries(self.log)[place]
        return entry


_POSITION_START, _DECK_START = State.code.offset, State.deck.offset  # type: ignore[attr-defined]
scratch_state, whole_state = scratch_maker(State), part_maker(State)


@kernel
def copy_position(target: State, source: State) -> None:
    to, start = address_in(target), address_in(source)
    copy_bytes(to, start, source.code.size)
    copy_bytes(to + _POSITION_START, start + _POSITION_START, _DECK_START - _POSITION_START + source.deck_end)


@routine
def make_quiet(state: State) -> None:
    """Readies a scratch state for a position, on which nothing is to be counted or logged."""
    start = address_in(state) + _DECK_START + MAX_DECK
    clear_bytes(start, address_in(state.first_scores) - start)
    state.index = NONE


@routine
def copy_known(world: State, public: Public, own: Own, public_size: int, own_size: int, size: int) -> None:
    """Gives the world what the seat to play knows, nothing in the other seats' parts, and an empty deck."""
    clear_bytes(address_in(world) + public_size, size - public_size)
    copy_bytes(address_in(world), address_in(public), public_size)
    copy_bytes(address_in(world) + public_size + public.turn * own_size, address_in(own), own_size)
    world.over, world.dealt, world.deck_end, world.shuffling = PLAYING, 0, 0, SHUFFLING
    world.next_dealer, world.hands_noted, world.made, world.chances_met = public.after(public.dealer), True, 0, 0
    world.logged = 0


@routine
def keep_known(world: State, position: State) -> None:
    code = position.code
    copy_known(world, position.public(), position.own(position.turn), code.public_size, code.own_size, code.size)
    world.made = position.made


@kernel
def words_of_public(state: State) -> Row[int]:
    words: Row[int] = _words(address_in(state))
    return words


_SWITCHES = State.detailed.offset  # type: ignore[attr-defined]
_flags = pointer_maker(RowType("switches", "int8", 1))


@routine
def start_watching(state: State) -> None:
    """Compiled code takes the two switches never to change, so it must not have read them yet."""
    _flags(address_in(state) + _SWITCHES)[0] = _flags(address_in(state) + _SWITCHES)[1] = 1
