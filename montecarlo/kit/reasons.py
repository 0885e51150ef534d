"""Why a move differs from another."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from ..core.text import plural
from .feature_words import Preference

Row = Mapping[str, int]  # a move's features


@dataclass(frozen=True)
class Contrast:
    """A way in which two moves may differ."""

    feature: str
    _: KW_ONLY
    merit: int = 0  # 1 if more of it is good in itself, and -1 if bad
    applies_to: Callable[[Any, int], bool] = lambda view, move: True  # its words are true only of such moves

    def sentence(self, own: int, other: int, other_move: str) -> str:
        """Empty if there is nothing to tell."""
        raise NotImplementedError

    def favours(self, own: Row, other: Row) -> bool:
        return self.merit * (own[self.feature] - other[self.feature]) > 0


@dataclass(frozen=True)
class Amount(Contrast):
    words: str  # with a place for the amount
    write: Callable[[int], str] = str
    always: bool = False  # it is worth telling even where the other move has as much

    def sentence(self, own: int, other: int, other_move: str) -> str:
        if own == other:
            return f"{self.words.format(self.write(own))}." if self.always and own else ""
        return f"{self.words.format(self.write(own))}, against {self.write(other)} with {other_move}."


@dataclass(frozen=True, kw_only=True)
class Forecast(Amount):
    """A number that comes from short playouts, and no formula. Its name is no feature's."""

    counters: tuple[str, ...]  # what is counted, by name
    whose: Literal["own", "next", "others"] = "next"
    as_chance: bool = True  # in per cent; otherwise the mean, in tenths


@dataclass(frozen=True)
class Trait(Contrast):
    """0, or more."""

    yes: str
    no: str = ""

    def sentence(self, own: int, other: int, other_move: str) -> str:
        words = self.yes if own else self.no
        return f"{words}, unlike {other_move}." if words and bool(own) != bool(other) else ""


@dataclass(frozen=True)
class Heeding(Contrast):
    """In the words of a playbook's step."""

    words: Preference

    def sentence(self, own: int, other: int, other_move: str) -> str:
        order = self.words.most if own > other else self.words.least
        return f'It follows "{order}" more than {other_move} does.' if own != other else ""


@dataclass(frozen=True)
class Reasons:
    contrasts: Sequence[Contrast]  # the weightiest first
    of_move: Callable[[Any, int], Iterable[str]] = lambda view, move: ()  # sentences that need no other move
    of_position: Callable[[Any], Iterable[str]] = lambda view: ()
    looks_through_turn: bool = False  # forecasts go on to the next turn's number, not just to the next player's move


def in_cards(count: int) -> str:
    return plural(count, "card")


def as_per_cent(value: int) -> str:
    return f"{value}%"


def in_tenths(value: int) -> str:
    return f"{value / 10:.1f}"
