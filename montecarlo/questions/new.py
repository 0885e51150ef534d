"""`new`: a working strategy file to start from."""

import keyword

from ..core.errors import InputError
from ..core.files import PathLike, as_path, check_replaceable, write_file
from ..games.base.description import Game
from ..games.catalog import find_game
from ..players.playbook import shipped_steps
from ..players.playbook_files import as_toml

_TEMPLATE = '''"""My {title} strategy. Try it with: montecarlo compare {game} FILE.py greedy"""

import montecarlo as mc
{names}

# `view` is what your seat may know: print(view) with --interpret shows it. Return one of `moves`.
# Take any randomness from `rng`. Keyword defaults are parameters, set as FILE.py:{name},NAME=VALUE.
@mc.strategy("{game}")
def {name}{body}'''


def _python(game: Game, stem: str) -> tuple[str, str]:
    """The file's text, and what its SPEC adds to the path."""
    usable = stem.isidentifier() and not keyword.iskeyword(stem) and stem.islower()
    name, starter = stem if usable and stem not in ("mc", "max", "min", "sum") else "mine", game.starter
    return _TEMPLATE.format(
        title=game.title, game=game.name, name=name, names=starter.imports, body=starter.body
    ), f":{name}"


def new(game: str, path: PathLike, *, force: bool = False) -> str:
    """Writes a short, commented, working playbook (.toml) or strategy (.py), and returns its SPEC.

    It replaces a file only with `force`.
    """
    found, target = find_game(game), as_path(path)
    if target.suffix.lower() == ".toml":
        text, ending = as_toml(found, shipped_steps(found)), ""
    elif target.suffix == ".py":
        text, ending = _python(found, target.stem)
    else:
        raise InputError(f"A playbook's name ends in .toml, and a strategy file's name ends in .py, unlike {path}.")
    write_file(check_replaceable(path, "", lambda _: "already exists", force), text)
    return f"{path}{ending}"
