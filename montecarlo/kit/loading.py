"""Loads a game from a user's file. The file is run afresh each time, so that every edit takes effect."""

import inspect
import os
import re
from collections.abc import Mapping
from pathlib import Path

from ..core.errors import InputError
from ..core.files import as_path
from ..core.text import listed, pick
from ..jit.compiler.modules import importing_from, run_file
from .game import Game
from .info import GameInfo
from .variants import check_changes

FILE_SPEC = re.compile(r"(.+?\.py)\s*(?::\s*(\w+))?", re.IGNORECASE | re.DOTALL)


def described(declared: type[Game], spec: str = "", neighbours: Mapping[str, object] | None = None) -> GameInfo:
    """A mistake in what it declares is told with its file and line."""
    try:
        info = GameInfo(declared, spec, neighbours)
        if info.base and not info.is_shipped:
            check_changes(declared, info.base.declared, info.changeable, (neighbours or {}).values())
            if not set(info.players) <= set(info.base.players):
                raise InputError(f"A variant of {info.base.title} is for {info.base.player_counts} players.")
        info.deck(info.default_players, info.read_rules({}, info.default_players))
    except ValueError as error:
        raise InputError(f"{_place_of(declared, str((neighbours or {}).get('__file__', '')))}: {error}") from None
    return info


def _place_of(declared: type, file: str) -> str:
    codes = [member.__code__ for member in vars(declared).values() if inspect.isfunction(member)]
    file = file or (codes[0].co_filename if codes else "")
    lines = Path(file).read_text(errors="replace").splitlines() if os.path.isfile(file) else []  # noqa: PTH113
    found = [number for number, line in enumerate(lines, 1) if re.match(rf"\s*class {declared.__name__}\b", line)]
    return f"{file}, line {found[-1]}" if found else declared.__name__


def load_game(typed_path: str, name: str | None) -> GameInfo:
    path = as_path(typed_path).resolve()
    if not os.path.isfile(path):  # noqa: PTH113 (Path's own raises for a name that is too long)
        raise InputError(f"There is no game file {typed_path}.")
    with importing_from(path.parent):
        names = vars(run_file(path, typed_path))
        classes = (each for each in names.values() if inspect.isclass(each) and issubclass(each, Game))
        games = {each.__name__: each for each in classes if each.__module__ == names["__name__"]}
        if not games:
            raise InputError(f"{typed_path} has no game: no class of its own is based on `Game`.")
        finished = [
            key for key, game in games.items() if not any(game in other.__mro__[1:] for other in games.values())
        ]
        if not name and len(finished) > 1:
            raise InputError(f"{typed_path} has the games {listed(games)}. Name one, as in {typed_path}:{finished[0]}.")
        declared = games[pick(name or finished[0], games, f"game in {typed_path}")]
        return described(declared, f"{typed_path}:{name}" if name else typed_path, names)
