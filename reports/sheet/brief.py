"""What a game supplies to be put in a player's words. Every sentence must be true at the table that it is given."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from montecarlo.simulation.setup import Setup


@dataclass(frozen=True)
class Belief:
    """One of the expert's tips, as something that people believe."""

    words: str
    features: Sequence[str] = ()  # if the playbook has a step on one of these, the belief is not called a myth


@dataclass(frozen=True, kw_only=True)
class Brief:
    tagline: Callable[[Setup], str]
    rules: Callable[[Setup], Iterable[tuple[str, str]]]  # each with its heading
    beliefs: Mapping[str, Belief]  # by the expert's parameter: only those that players do hold
    terms: Mapping[str, str] = field(default_factory=dict)  # by feature, what a reader of its steps must know


def numbers_of(setup: Setup) -> Any:
    """The game's class, whose numbers a variant may have changed."""
    return setup.game.declared
