"""What a game supplies to be put in a player's words. Every sentence must be true at the table that it is given."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from montecarlo.simulation.setup import Setup

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


@dataclass(frozen=True)
class Belief:
    """One of the expert's tips, as something that people believe."""

    words: str
    features: Sequence[str] = ()  # if the playbook has a step on one of these, the belief is not called a myth


@dataclass(frozen=True)
class Scene:
    """What a worked example shows of a view."""

    hand: Sequence[int]
    others: Mapping[str, Sequence[int]]  # more rows of cards, by their labels
    setting: str


@dataclass(frozen=True, kw_only=True)
class Brief:
    tagline: Callable[[Setup], str]
    rules: Callable[[Setup], Iterable[tuple[str, str]]]  # each with its heading
    beliefs: Mapping[str, Belief]  # by the expert's parameter
    scene: Callable[[Any], Scene]
    move: Callable[[Any, int], tuple[str, int | None]]  # given a view: the move as an order, and its card from the hand
    with_steps: str = ""  # what a reader of the steps must know besides


def numbers_of(setup: Setup) -> Any:
    """The game's class, whose numbers a variant may have changed."""
    return setup.game.declared


def in_words(count: int) -> str:
    return _COUNTS[count] if count < len(_COUNTS) else str(count)


def spelled_out(counts: Iterable[int]) -> list[int]:
    """Cards, from how many there are of each."""
    return [card for card, count in enumerate(counts) for _ in range(count)]
