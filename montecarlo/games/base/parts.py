"""The compiled half of what a game supplies, as `PARTS` in its `parts.py`. It is loaded when first played."""

import importlib.util
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from ...core.text import listed
from .counting import Chances
from .description import Game
from .scoresheet import Deal, Scoresheet
from .state import Entry, GameState
from .typed_position import TypedPosition
from .view import CommonView

State = TypeVar("State", bound=GameState)
View = TypeVar("View", bound=CommonView)


@dataclass(frozen=True, kw_only=True)
class GameParts(Generic[State, View]):
    state: type[State]
    view: type[View]
    narrate: Callable[[Entry, Sequence[int]], str]  # an entry of the log in players' words, given the deck
    conceal: Callable[[Entry], str | None] = lambda entry: None  # what the other seats are told, if that is less
    guess: Callable[[State, int], int]  # compiled; see `guessing.py`
    lead_spread: Callable[[State], int]  # likewise
    read_position: Callable[[TypedPosition, State], None]
    describe_move: Callable[[View, int], str]
    exact_chances: Callable[[str, Any], Chances]  # of a holding, under some house rules
    read_deal: Callable[[Scoresheet], Deal] | None = None  # where the moves show every card dealt
    is_open: Callable[[Any], int] | None = None  # compiled: 1 if two sides can each tell the other's cards

    def __post_init__(self) -> None:
        needed = ("seats", "rules", "deal", "legal", "play", "turn_number")
        if missing := [name for name in needed if not hasattr(self.state, name)]:
            raise TypeError(f"{self.state.__module__}.{self.state.__name__} lacks {listed(missing)}")

    def blank_state(self) -> State:
        return self.state.on_own_pages()

    def view_of(self, state: State, seat: int) -> View:
        return self.view(state, state.seats[seat], state.chairs[seat])


@cache
def parts_of(game: Game[Any]) -> GameParts[Any, Any]:
    name = f"montecarlo.games.{game.name}.parts"
    parts = importlib.util.find_spec(name) and vars(importlib.import_module(name)).get("PARTS")
    if not isinstance(parts, GameParts):
        raise TypeError(f"{game.title} is not complete: {name} must define PARTS, a GameParts")
    return parts
