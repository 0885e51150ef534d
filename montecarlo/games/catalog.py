"""Finds a game: one of those here by its name, or a user's by its file or class."""

import difflib
import importlib
import inspect
import os
from functools import cache
from pathlib import Path

from ..core.errors import InputError
from ..core.text import fold, pick
from ..kit.game import Game
from ..kit.info import GameInfo, name_of
from ..kit.loading import FILE_SPEC, described, load_game

Named = str | os.PathLike[str] | type[Game] | GameInfo


@cache
def game_names() -> list[str]:
    return sorted(path.parent.name for path in Path(__file__).parent.glob("*/rules.py"))


@cache
def _shipped(name: str) -> GameInfo:
    return GameInfo(getattr(importlib.import_module(f"{__package__}.{name}.rules"), name.title()))


def shipped_game(name: object) -> GameInfo:
    """For a name that comes from a stored file, which must never make a file load."""
    return _shipped(pick(name, game_names(), "game"))


def names_a_file(named: object) -> bool:
    return isinstance(named, str | os.PathLike) and bool(FILE_SPEC.fullmatch(os.fspath(named).strip()))


def find_game(named: object) -> GameInfo:
    if isinstance(named, GameInfo):
        return named
    if isinstance(named, str | os.PathLike) and (in_file := FILE_SPEC.fullmatch(os.fspath(named).strip())):
        found = load_game(in_file[1], in_file[2])
    elif inspect.isclass(named) and issubclass(named, Game):
        found = described(named)
    else:
        return shipped_game(named)
    if found.name in game_names() and not found.is_shipped:
        raise InputError(f"{found.title} is the name of a built-in game, so its records would be mistaken. Rename it.")
    return _shipped(found.name) if found.is_shipped else found


def name_meant(named: object) -> str:
    """Of a game that need not be loaded. What is nearly the name of one here is taken for a slip."""
    if inspect.isclass(named) and issubclass(named, Game):
        return name_of(named)
    if (
        isinstance(named, str)
        and named.isidentifier()
        and not difflib.get_close_matches(fold(named), game_names(), 1, 0.8)
    ):
        return named.lower()
    return find_game(named).name
