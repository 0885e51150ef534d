"""`new`: a working strategy, game or variant to start from."""

import keyword
import re
from collections.abc import Sequence
from importlib import resources
from pathlib import Path

from .. import kit
from ..core.errors import InputError
from ..core.files import PathLike, as_path, check_replaceable, write_file
from ..core.text import fold
from ..games.catalog import Named, find_game, game_names
from ..kit.info import GameInfo
from ..kit.variants import Number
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


def _class_name(path: Path, otherwise: str, taken: Sequence[str] = ()) -> str:
    """After the file."""
    name = "".join(part.capitalize() for part in re.findall(r"[a-z\d]+", path.stem.lower()))
    is_usable = name.isidentifier() and not keyword.iskeyword(name) and name not in (*kit.__all__, *taken)
    return name if is_usable and name.lower() not in game_names() else otherwise


def _template(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text("utf-8")


def _module_of(game: GameInfo, variant: Path) -> str:
    """From which a variant in that file can import it."""
    if game.is_shipped:
        return game.declared.__module__
    file = Path(str(game.neighbours.get("__file__", "")))
    if not file.stem.isidentifier() or file.parent != variant.resolve().parent or file.name == variant.name:
        raise InputError(f"A variant imports {game.title}, so it goes beside its file, which needs a name like a_b.py.")
    return file.stem


def _variant(game: GameInfo, path: Path) -> str:
    base, changeable = game.declared.__name__, game.changeable.items()
    numbers = [
        f"{name} = {getattr(game.declared, name)}  # {n.about}" for name, n in changeable if isinstance(n, Number)
    ]
    rules = [f"#   {name}: {each.about}" for name, each in changeable if not isinstance(each, Number)]
    parameters = ["payer", "seat", "cents"] if game.for_money else ["seat", "points"]
    return _template("new_variant.txt").format(
        title=game.title,
        module=_module_of(game, path),
        base=base,
        name=_class_name(path, f"My{base}", [base]),
        numbers="".join(f"\n    {line}" for line in numbers) + ("\n" if numbers else ""),
        rules="".join(f"    {line}\n" for line in rules),
        big=100 if game.for_money else 10,
        unit=game.score_unit,
        scoring="pay" if game.for_money else "award",
        parameters=", ".join(f"{name}: int" for name in parameters),
        arguments=", ".join(parameters),
        amount=parameters[-1],
    )


def _python(game: GameInfo, stem: str) -> tuple[str, str]:
    """The file's text, and what its SPEC adds to the path."""
    usable = stem.isidentifier() and not keyword.iskeyword(stem) and stem.islower()
    name = stem if usable and stem not in ("mc", "max", "min", "sum") else "mine"
    starter = getattr(game.supplied("view"), "STARTER", _ANY_GAME)
    return _TEMPLATE.format(
        title=game.title, game=game.name, spec=game.spec or "GAME", name=name, names=starter.imports, body=starter.body
    ), f":{name}"


def new(game: Named, path: PathLike, *, variant: bool = False, force: bool = False) -> str:
    """Writes a short, commented, working playbook (.toml) or strategy (.py), and returns its SPEC.

    With "game" for the game, it writes a game instead, and with `variant` a variant of the game.
    It replaces a file only with `force`.
    """
    target = as_path(path)
    if variant or (isinstance(game, str) and fold(game) == "game"):
        if target.suffix != ".py":
            raise InputError(f"A game file's name ends in .py, unlike {path}.")
        own_game = _template("new_game.txt").replace("MyGame", _class_name(target, "MyGame"))
        text, ending = _variant(find_game(game), target) if variant else own_game, ""
    elif target.suffix.lower() == ".toml":
        found = find_game(game)
        steps = shipped_steps(found) or [Step("points", not found.lowest_wins), Step("rank", True)]
        text, ending = as_toml(found, steps), ""
    elif target.suffix == ".py":
        text, ending = _python(find_game(game), target.stem)
    else:
        raise InputError(f"A playbook's name ends in .toml, and a strategy file's name ends in .py, unlike {path}.")
    write_file(check_replaceable(path, "", lambda _: "already exists", force), text)
    return f"{path}{ending}"
