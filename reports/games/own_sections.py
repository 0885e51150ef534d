"""What a game adds to its report, as `SECTIONS` in the module here that bears its name."""

import importlib.util
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from montecarlo.games.base.description import Game

from ..document import Section
from ..gather.evidence import Evidence, OwnQuestions

Own = TypeVar("Own")


@dataclass(frozen=True)
class GameSections(Generic[Own]):
    questions: OwnQuestions[Own]
    sections: Callable[[Evidence[Own]], Iterable[Section]]


def sections_of(game: Game) -> GameSections[Any]:
    """A game need not have any."""
    name = f"{__package__}.{game.name}"
    if not importlib.util.find_spec(name):
        return GameSections(OwnQuestions(lambda games: None), lambda evidence: ())
    found: GameSections[Any] = importlib.import_module(name).SECTIONS
    return found
