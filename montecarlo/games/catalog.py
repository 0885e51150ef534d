"""Finds the games: every folder here that has an `about.py`."""

import importlib
from functools import cache
from pathlib import Path

from ..core.text import pick
from .base.description import Game


@cache
def game_names() -> list[str]:
    return sorted(path.parent.name for path in Path(__file__).parent.glob("*/about.py"))


def find_game(name: object) -> Game:
    game: Game = importlib.import_module(f"{__package__}.{pick(name, game_names(), 'game')}.about").GAME
    return game
