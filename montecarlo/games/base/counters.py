"""What is counted in a game, by seat: its events, and the details that odds and reports draw on."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Hands = Literal["all", "others", "dealer"]

NONE = -100  # no card, rank or seat; not -1, which as an index would quietly mean the last
MAX_SEATS = 9
TABLE = MAX_SEATS  # the column of what belongs to no seat
COLUMNS = MAX_SEATS + 1
MAX_COUNTERS = 80
MAX_DEALS = 1000
WHOLE_WIN = 2520  # divisible by any number of winners

# The engine's own counters come first.
SCORE, WIN, MOVES, DEALS, UNFINISHED, COMEBACK, _FIRST_FREE = range(7)


def cell(counter: int, column: int) -> int:
    return counter * COLUMNS + column


def first_turn_cell(counter: int, column: int) -> int:
    """Holds the player's turn number when the event first happened, or 0."""
    return cell(MAX_COUNTERS + counter, column)


def first_hand_cell(counter: int, seat: int) -> int:
    """Holds 1 more than what the seat's first hand has of a holding, or 0 if that hand is not looked at."""
    return cell(MAX_COUNTERS + counter, seat)


class Sequel(NamedTuple):
    """One way in which an event may end."""

    key: str
    words: str
    counter: str  # the name of the one that counts it


@dataclass(frozen=True)
class Event:
    name: str
    label: str
    about: str
    counter: int
    of_table: bool = False
    holding: str = ""  # the holding that gives its chance per hand
    timed: bool = False  # its chance by turn is part of the answer
    sequels: tuple[Sequel, ...] = ()
    most: int = 1  # for one seat in a deal


@dataclass(frozen=True)
class Source:
    """A way of scoring. A score is the sum of its sources."""

    name: str
    label: str
    counter: int


@dataclass(frozen=True)
class Holding:
    """Something that a freshly dealt hand has `least` to `most` of, whatever anyone plays."""

    name: str
    label: str
    about: str
    counter: int
    most: int
    whose: Hands  # which hands of a deal are looked at
    least: int = 0
    every_deal: bool = True  # else only a game's first hands are looked at

    @property
    def values(self) -> range:
        return range(self.least, self.most + 1)

    def seats(self, players: int) -> range:
        """Those whose hands are looked at in a first deal."""
        return {"all": range(players), "others": range(players - 1), "dealer": range(players - 1, players)}[self.whose]


@dataclass
class Counters:
    """Hands out counter numbers as a game declares what it counts."""

    events: dict[str, Event] = field(default_factory=dict)
    holdings: dict[str, Holding] = field(default_factory=dict)
    sources: dict[int, Source] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    _next: int = _FIRST_FREE

    def detail(self, name: str, size: int = 1) -> int:
        """The first of `size` counters that are kept only when a question needs them."""
        first, self._next = self._next, self._next + size
        if self._next > MAX_COUNTERS:
            raise ValueError(f"a game has at most {MAX_COUNTERS} counters")
        return self.numbers.setdefault(name, first)

    def event(
        self,
        name: str,
        about: str,
        *,
        label: str = "",
        of_table: bool = False,
        holding: str = "",
        timed: bool = False,
        sequels: tuple[Sequel, ...] = (),
        most: int = 1,
    ) -> int:
        label = label or name.replace("_", " ")
        self.events[name] = Event(name, label, about, self.detail(name), of_table, holding, timed, sequels, most)
        return self.events[name].counter

    def holding(self, name: str, about: str, *, most: int = 1, whose: Hands = "all") -> int:
        counter = self.detail(f"holding {name}", most + 1)
        self.holdings[name] = Holding(name, name.replace("_", " "), about, counter, most, whose)
        return counter

    def first_hand(self, name: str, about: str, least: int, most: int) -> int:
        """A holding that describes a hand, and would mean nothing if summed over a match's deals."""
        counter = self.detail(f"holding {name}")
        self.holdings[name] = Holding(name, name.replace("_", " "), about, counter, most, "all", least, False)
        return counter

    def source(self, name: str, label: str) -> int:
        counter = self.detail(f"source {name}")
        self.sources[counter] = Source(name, label, counter)
        return counter
