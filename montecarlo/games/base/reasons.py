"""Why a move differs from another, as `REASONS` in each game's `reasons.py`."""

import importlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .description import Game

Row = Mapping[str, int]  # a move's features


@dataclass(frozen=True)
class Amount:
    feature: str
    words: str  # with a place for the amount
    write: Callable[[int], str] = str
    always: bool = False  # it is worth telling even where the other move has as much

    def sentence(self, own: int, other: int, other_move: str) -> str:
        if own == other:
            return f"{self.words.format(self.write(own))}." if self.always and own else ""
        return f"{self.words.format(self.write(own))}, against {self.write(other)} with {other_move}."


@dataclass(frozen=True)
class Trait:
    """0, or more."""

    feature: str
    yes: str
    no: str = ""

    def sentence(self, own: int, other: int, other_move: str) -> str:
        words = self.yes if own else self.no
        return f"{words}, unlike {other_move}." if words and bool(own) != bool(other) else ""


@dataclass(frozen=True)
class Reasons:
    contrasts: Sequence[Amount | Trait]  # the weightiest first
    of_move: Callable[[Any, int], Iterable[str]] = lambda view, move: ()  # sentences that need no other move
    of_position: Callable[[Any], Iterable[str]] = lambda view: ()

    def between(self, own: Row, other: Row, other_move: str) -> list[str]:
        told = (each.sentence(own[each.feature], other[each.feature], other_move) for each in self.contrasts)
        return list(filter(None, told))


def reasons_of(game: Game) -> Reasons:
    reasons: Reasons = importlib.import_module(f"montecarlo.games.{game.name}.reasons").REASONS
    return reasons


def as_per_cent(value: int) -> str:
    return f"{value}%"


def in_tenths(value: int) -> str:
    return f"{value / 10:.1f}"
