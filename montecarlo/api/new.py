"""`new`: a working strategy or game to start from."""

import keyword
import re
from importlib import resources
from pathlib import Path

from .. import kit
from ..core.errors import InputError
from ..core.files import PathLike, as_path, check_replaceable, write_file
from ..core.text import fold
from ..games.catalog import Named, find_game, game_names
from ..kit.info import GameInfo
from ..kit.view import Starter
from ..players.playbook import shipped_steps
from ..players.playbook_files import as_toml
from ..players.steps import Step

_TEMPLATE = '''"""My {title} strategy. Try it with: montecarlo compare {spec} FILE.py greedy"""

import montecarlo as mc
{names}

# `view` is what your seat may know: print(view) with --interpret shows it. Return one of `moves`.
# Take any randomness from `rng`. Keyword defaults are parameters, set as FILE.py:{name},NAME=VALUE.
@mc.strategy("{game}")
def {name}{body}'''

_ANY_GAME = Starter(
    '''(view, moves, rng, greed=1.0):
    """Play for the best score at once, with a little chance thrown in."""
    return max(moves, key=lambda move: greed * view.gain(move) + rng.random())
'''
)


def _game(path: Path) -> str:
    """Its class is named after the file."""
    name = "".join(part.capitalize() for part in re.findall(r"[a-z\d]+", path.stem.lower()))
    is_usable = name.isidentifier() and not keyword.iskeyword(name) and name not in kit.__all__
    text = resources.files(__package__).joinpath("new_game.txt").read_text("utf-8")
    return text.replace("MyGame", name) if is_usable and name.lower() not in game_names() else text


def _python(game: GameInfo, stem: str) -> tuple[str, str]:
    """The file's text, and what its SPEC adds to the path."""
    usable = stem.isidentifier() and not keyword.iskeyword(stem) and stem.islower()
    name = stem if usable and stem not in ("mc", "max", "min", "sum") else "mine"
    starter = getattr(game.supplied("view"), "STARTER", _ANY_GAME)
    return _TEMPLATE.format(
        title=game.title, game=game.name, spec=game.spec or "GAME", name=name, names=starter.imports, body=starter.body
    ), f":{name}"


def new(game: Named, path: PathLike, *, force: bool = False) -> str:
    """Writes a short, commented, working playbook (.toml) or strategy (.py), and returns its SPEC.

    With "game" for the game, it writes a game instead. It replaces a file only with `force`.
    """
    target = as_path(path)
    if isinstance(game, str) and fold(game) == "game":
        if target.suffix != ".py":
            raise InputError(f"A game file's name ends in .py, unlike {path}.")
        text, ending = _game(target), ""
    elif target.suffix.lower() == ".toml":
        found = find_game(game)
        steps = shipped_steps(found.base) if found.base else [Step("points", not found.lowest_wins), Step("rank", True)]
        text, ending = as_toml(found, steps), ""
    elif target.suffix == ".py":
        text, ending = _python(find_game(game), target.stem)
    else:
        raise InputError(f"A playbook's name ends in .toml, and a strategy file's name ends in .py, unlike {path}.")
    write_file(check_replaceable(path, "", lambda _: "already exists", force), text)
    return f"{path}{ending}"
