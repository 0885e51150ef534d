"""What a player could notice, declared once for each game, as `FEATURES` in its `features.py`.

A feature is a plain function that gives a whole number, and its docstring is its words. It takes, by name, whichever it
needs of `view`, `notes`, `move` and `item`. Notes hold what several features share, worked out from the view alone.
Declaring them needs no compiler, and they run as Python too.
"""

import importlib
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from .description import Game

Function = TypeVar("Function", bound=Callable[..., Any])
NOTE_LENGTH = 32  # of a list in the notes


@dataclass(frozen=True)
class Feature:
    function: Callable[..., int]
    of_move: bool  # else of the situation
    at_table: bool  # a person can work it out in play
    items: Sequence[str]  # if it gives a number for each of these
    levels: int  # if a network should also be told which of 0, 1, ... it is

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
    def inputs(self) -> list[str]:
        """The names of the numbers that a network reads. Weights are stored under them."""
        plain = [f"{self.name}_{item}" for item in self.items] or [self.name]
        return plain + [f"{self.name}={level}" for level in range(self.levels)]


@dataclass
class Features:
    notes: type  # a class with fields of int, float and list[float]
    declared: list[Feature] = field(default_factory=list)
    once: list[Callable[..., None]] = field(default_factory=list)  # they fill in the notes before any feature is read
    for_each_move: list[Callable[..., None]] = field(default_factory=list)
    shortlist: Callable[..., Any] | None = None  # (view, moves) -> the moves worth a network's look

    def situation(
        self, *, at_table: bool = True, items: Sequence[str] = (), levels: int = 0
    ) -> Callable[[Function], Function]:
        return partial(self._declare, False, at_table, items, levels)

    def move(
        self, *, at_table: bool = True, items: Sequence[str] = (), levels: int = 0
    ) -> Callable[[Function], Function]:
        return partial(self._declare, True, at_table, items, levels)

    def _declare(
        self, of_move: bool, at_table: bool, items: Sequence[str], levels: int, function: Function
    ) -> Function:
        self.declared.append(Feature(function, of_move, at_table, items, levels))
        return function

    def takes_notes(self, function: Function) -> Function:
        """Once a decision, or if it takes `move`, once for each move."""
        (self.for_each_move if "move" in inspect.signature(function).parameters else self.once).append(function)
        return function

    def inputs(self, *, of_move: bool) -> list[str]:
        return [name for feature in self.declared if feature.of_move == of_move for name in feature.inputs]


def features_of(game: Game) -> Features:
    features: Features = importlib.import_module(f"montecarlo.games.{game.name}.features").FEATURES
    return features


def clipped(number: float, least: int, most: int) -> int:
    """Keeps a feature within what a network has met, whatever the house rules."""
    return max(least, min(int(number), most))


def per_cent(chance: float) -> int:
    return int(100 * chance + 0.5)
