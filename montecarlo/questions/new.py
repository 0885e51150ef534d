"""`new`: a working strategy file to start from."""

import keyword

from ..core.errors import InputError, RunError
from ..core.files import PathLike, as_path
from ..games.catalog import find_game

_TEMPLATE = '''"""My {title} strategy. Try it with: montecarlo compare {game} FILE.py greedy"""

import montecarlo as mc
{names}

# `view` is what your seat may know: print(view) with --interpret shows it. Return one of `moves`.
# Take any randomness from `rng`. Keyword defaults are parameters, set as FILE.py:{name},NAME=VALUE.
@mc.strategy("{game}")
def {name}{body}'''


def new(game: str, path: PathLike) -> str:
    """Writes a short, commented, working strategy, and returns its SPEC. It never overwrites a file."""
    found, target = find_game(game), as_path(path)
    if target.suffix != ".py":
        raise InputError(f"A strategy file's name ends in .py, unlike {path}.")
    usable = target.stem.isidentifier() and not keyword.iskeyword(target.stem) and target.stem.islower()
    name = target.stem if usable and target.stem not in ("mc", "max", "min", "sum") else "mine"
    starter = found.starter
    text = _TEMPLATE.format(title=found.title, game=found.name, name=name, names=starter.imports, body=starter.body)
    try:
        file = target.open("x", encoding="utf-8")
    except FileExistsError:
        raise InputError(f"{path} already exists, and is left as it is. Pick another name.") from None
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    try:
        with file:
            file.write(text)
    except OSError as error:
        target.unlink()
        raise RunError(f"Could not write {path}: {error.strerror}.") from None
    return f"{path}:{name}"
