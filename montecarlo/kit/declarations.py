"""What a game's class declares: its fields and zones, its moves, what is counted, and what a player could notice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NewType

from ..core.errors import InputError
from ..core.text import pick
from ..jit.layouts import Seen
from .counters import FollowUp, Hands
from .feature_words import Circumstance, Flag, Preference
from .features import COUNT, GLANCE, Effort
from .packs import Pack

if TYPE_CHECKING:
    from .counting import Chances

Card = NewType("Card", int)
Seat = NewType("Seat", int)


class Declaration:
    """In play it reads as its number, or as the field that it declares."""


@dataclass
class DeclaredField(Declaration):
    seen: Seen
    first: Sequence[Any]
    each_seat: bool
    length: int
    kept: bool
    told: str | None
    about: str


def public(
    *first: Any, each_seat: bool = False, length: int = 0, kept: bool = False, told: str | None = None, about: str = ""
) -> Any:
    """A field that every seat sees. `first` is its value at the start of each deal, or its kind.

    That is a number, True or False, some words, or one of `Zone`, `Cards`, `Moves`, `Card` and `Seat`. With `length`
    it is a list of them. One that is `kept` lasts the match. `told` is the story's line for cards that reach a zone;
    "" leaves any other field out of the printed view. `about` says in a playbook what the field is.
    """
    return DeclaredField(Seen.BY_ALL, first, each_seat, length, kept, told, about)


def owned(*first: Any, length: int = 0, told: str | None = None, about: str = "") -> Any:
    """A field that each seat has, and only that seat sees. Everyone sees how many cards such a zone has."""
    return DeclaredField(Seen.BY_OWNER, first, True, length, False, told, about)


def hidden(*first: Any, each_seat: bool = False, length: int = 0, told: str | None = None) -> Any:
    """A field that no seat sees."""
    return DeclaredField(Seen.BY_NOBODY, first, each_seat, length, False, told, "")


@dataclass
class Family(Declaration):
    names: Sequence[str]  # empty where the pack has a gap
    of_cards: bool
    phase: str
    secret: bool
    told: str


def moves(
    pattern: str,
    values: Iterable[object] | Pack = ("",),
    *,
    phase: str = "",
    secret: bool = False,
    told: str | None = None,
) -> Any:
    """A move, or with `values` or a pack one for each, named as in "bid {}". It reads as the number of the first.

    In their `phase` they are the only moves, and are numbered from 0. Other seats are not told which `secret` one
    was made.
    """
    if isinstance(values, Pack):
        return Family(values.move_names(pattern), True, phase, secret, told or "")
    return Family(
        [pattern.format(value) for value in values], False, phase, secret, "{seat}: {move}." if told is None else told
    )


@dataclass
class DeclaredEvent(Declaration):
    about: str
    told: str | None
    name: str
    label: str
    of_table: bool
    most: int | None
    holding: str
    timed: bool
    follow_ups: tuple[FollowUp, ...]
    recorded: bool


def event(
    about: str,
    *,
    told: str | None = None,
    of_table: bool = False,
    name: str = "",
    label: str = "",
    most: int | None = None,
    holding: str = "",
    timed: bool = False,
    follow_ups: tuple[FollowUp, ...] = (),
    recorded: bool = True,
) -> Any:
    """Something to `count`, for odds and conditions. `told` announces it to every seat; otherwise only its own hears.

    `most` is how often it can happen to one seat in a deal, and `holding` names one that gives its chance per hand.
    One that is not `recorded` stays out of a record's outcome.
    """
    return DeclaredEvent(about, told, name, label, of_table, most, holding, timed, follow_ups, recorded)


@dataclass
class DeclaredSource(Declaration):
    label: str


def points_for(label: str) -> Any:
    """A way of scoring, to give to `award` or `pay`. The story and the report name it."""
    return DeclaredSource(label)


@dataclass
class Statistic(Declaration):
    size: int


def statistic(size: int = 1) -> Any:
    """Counters to `tally` for a game's own pages of the report, kept only when those are made."""
    return Statistic(size)


@dataclass
class Marked:
    """A method that is also something more."""

    function: Callable[..., Any]

    @property
    def about(self) -> str:
        return " ".join((self.function.__doc__ or self.function.__name__.replace("_", " ")).split())


@dataclass
class DeclaredHolding(Marked):
    least: int
    most: int
    whose: Hands
    exact: "Callable[[Any], Chances] | None"


def holding(
    least: int, most: int, *, whose: Hands = "all", exact: "Callable[[Any], Chances] | None" = None
) -> Callable[[Callable[..., int]], Any]:
    """Marks `method(self, seat)`, which says how much of something a seat's first hand has, to group players by.

    `exact` is given the game, and counts the chance of each value.
    """
    return lambda function: DeclaredHolding(function, least, most, whose, exact)


@dataclass
class DeclaredFeature(Marked):
    words: Preference | Circumstance | None
    effort: Effort


def feature(
    most: str = "", least: str = "", *, why: tuple[str, str] = ("", ""), effort: str = "", groups: bool = False
) -> Callable[[Callable[..., int]], Any]:
    """Marks `method(self, move)` or `method(self)`, which gives a whole number that the seat to play could notice.

    For a move, `most` and `least` are the orders to prefer more or less of it, and `why` has a reason for each. For the
    situation they say that it is above 0, and that it is 0, and a sheet `groups` its steps by that. With those words, a
    playbook that is found may use it, unless its `effort` is "work".
    """
    if isinstance(why, str) or len(why) != 2:
        raise InputError('why is a pair of reasons, one for each order, as in why=("It scores.", "").')

    def declare(function: Callable[..., int]) -> DeclaredFeature:
        usual = COUNT if "unseen" in function.__code__.co_names else GLANCE
        if function.__code__.co_argcount > 1:
            words: Any = Preference(most, least or f"do not {most}", why=why)
        else:
            words = Flag(most, least or f"it is not so that {most}", groups=groups)
        return DeclaredFeature(function, words if most else None, Effort(pick(effort or usual, Effort, "effort")))

    return declare
