"""What a player could notice.

A feature is a plain function that gives a whole number, and its docstring is its words. It takes, by name, whichever it
needs of `view`, `notes`, `move` and `item`. Notes hold what several features share, worked out from the view alone.
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar

from .feature_words import Circumstance, Preference

Function = TypeVar("Function", bound=Callable[..., Any])
WINS_NOW = "wins_now"  # where a game has this feature, every playbook that is found starts with it
SITUATION_SLOTS, MOVE_SLOTS = 288, 128  # of a network's inputs
NOTE_LENGTH = 32  # of a list in the notes


class Effort(StrEnum):
    """What it takes a person to know a feature at the table."""

    GLANCE = "glance"  # it is seen at once
    COUNT = "count"  # one remembered count
    WORK = "work"  # anything more

    def is_within(self, most: "Effort") -> bool:
        return list(Effort).index(self) <= list(Effort).index(most)


GLANCE, COUNT, WORK = Effort


@dataclass(frozen=True)
class Feature:
    function: Callable[..., int]
    of_move: bool  # else of the situation
    effort: Effort
    items: Sequence[str]  # if it gives a number for each of these
    levels: int  # if a network should also be told which of 0, 1, ... it is
    derived: bool  # it puts others in a form that suits a person, so a network does not read it
    words: Preference | Circumstance | None  # only what has words can be in a playbook that is found
    of_group: bool = False  # it is the same for all the moves of a group

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def about(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @property
    def subject(self) -> str:
        return "move" if self.of_move else "situation"

    @property
    def columns(self) -> list[str]:
        """The names of its numbers."""
        return [f"{self.name}_{item}" for item in self.items] or [self.name]

    @property
    def inputs(self) -> list[str]:
        """The names of the numbers that a network reads. Weights are stored under them."""
        return [] if self.derived else self.columns + [f"{self.name}={level}" for level in range(self.levels)]


@dataclass(frozen=True)
class Column:
    """One number of a feature."""

    name: str
    feature: Feature
    item: int


@dataclass
class Features:
    notes: type  # a class with fields of int, float and list[float]
    declared: list[Feature] = field(default_factory=list)
    once: list[Callable[..., None]] = field(default_factory=list)  # they fill in the notes before any feature is read
    for_each_move: list[Callable[..., None]] = field(default_factory=list)
    shortlist: Callable[..., Any] | None = None  # (view, moves) -> the moves worth a network's look
    group: Callable[..., int] | None = None  # (view, move) -> a number that neighbouring moves may share, as a suit

    def situation(
        self,
        words: Circumstance | None = None,
        *,
        effort: Effort = GLANCE,
        items: Sequence[str] = (),
        levels: int = 0,
        derived: bool = False,
    ) -> Callable[[Function], Function]:
        return partial(self._declare, (False, effort, items, levels, derived, words))

    def move(
        self,
        words: Preference | None = None,
        *,
        effort: Effort = GLANCE,
        items: Sequence[str] = (),
        levels: int = 0,
        derived: bool = False,
        of_group: bool = False,
    ) -> Callable[[Function], Function]:
        return partial(self._declare, (True, effort, items, levels, derived, words, of_group))

    def _declare(self, facts: tuple[Any, ...], function: Function) -> Function:
        self.declared.append(Feature(function, *facts))
        return function

    def takes_notes(self, function: Function) -> Function:
        """Once a decision, or if it takes `move`, once for each move."""
        (self.for_each_move if "move" in inspect.signature(function).parameters else self.once).append(function)
        return function

    def columns(self, *, of_move: bool) -> dict[str, Column]:
        chosen = (feature for feature in self.declared if feature.of_move == of_move)
        return {name: Column(name, feature, item) for feature in chosen for item, name in enumerate(feature.columns)}

    def inputs(self, *, of_move: bool) -> list[str]:
        return [name for feature in self.declared if feature.of_move == of_move for name in feature.inputs]


def clipped(number: float, least: int, most: int) -> int:
    """Keeps a feature within what a network has met, whatever the house rules."""
    return max(least, min(int(number), most))


def per_cent(chance: float) -> int:
    return int(100 * chance + 0.5)
