"""What is counted in a game, by seat: its events, and the details that odds and reports draw on."""

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..jit.bitset import NONE as NONE

Hands = Literal["all", "others", "dealer"]

MAX_SEATS = 9
TABLE = MAX_SEATS  # the column of what belongs to no seat
COLUMNS = MAX_SEATS + 1
MAX_COUNTERS = 96
MAX_DEALS = 1000
WHOLE_WIN = 2520  # divisible by any number of winners

# The engine's own counters come first.
SCORE, WIN, MOVES, DEALS, DEALER, UNFINISHED, COMEBACK, CHOICES, LEAD_CHANGES, SETTLED, FIRST_FREE = range(11)
HAND_CELLS = 8


def cell(counter: int, column: int) -> int:
    return counter * COLUMNS + column


def first_turn_cell(counter: int, column: int) -> int:
    """Holds the player's turn number when the event first happened, or 0."""
    return cell(MAX_COUNTERS + counter, column)


def first_hand_cell(counter: int, seat: int) -> int:
    """Holds 1 more than what the seat's first hand has of a holding, or 0 if that hand is not looked at."""
    return cell(MAX_COUNTERS + counter, seat)


def dealt_cards_cell(part: int, seat: int) -> int:
    """Holds 32 bits of the seat's first hand, for each of `HAND_CELLS`. The engine's counters leave these free."""
    return cell(MAX_COUNTERS + part, seat)


class FollowUp(NamedTuple):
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
    follow_ups: tuple[FollowUp, ...] = ()
    most: float = math.inf  # for one seat in a deal
    told: str | None = None
    recorded: bool = True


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
    events: dict[str, Event] = field(default_factory=dict)
    holdings: dict[str, Holding] = field(default_factory=dict)
    sources: dict[int, Source] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)  # the first counter of each thing, by name
    end: int = FIRST_FREE

    def reserve(self, name: str, size: int = 1) -> int:
        first, self.end = self.end, self.end + size
        return self.numbers.setdefault(name, first)
