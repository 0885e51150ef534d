"""Finds the strategy that a SPEC names: a built-in one, or one in a user's file."""

import functools
import importlib
import inspect
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from ..core.errors import InputError
from ..core.files import as_path
from ..core.text import assignment, fold, listed, pick, shown
from ..jit.compiler.modules import importing_from, run_file
from ..kit.house_rules import HouseRules
from ..kit.info import GameInfo
from .function import Strategy, strategy
from .network import CHAMPION, Network
from .partners import Partners
from .playbook import Playbook
from .playbook_files import read_playbook
from .protocol import Player
from .search import Search

Named = TypeVar("Named")
EXPERT, PLAYBOOK, SEARCH = "expert", "playbook", "search"
SOLVER = "search,playouts=0"  # the champion, but for the endings that it solves
_PLUS = re.compile(r"(?<!=)(?<![\d.][eE])\s*\+\s*")  # not the sign of a parameter, or of its exponent
_NAMED = re.compile(r"([^=,:+/\\]*)=(.*)", re.DOTALL)
_FILE_SPEC = re.compile(r"(.+?\.py)\s*(?::\s*([^,]*?))?\s*(?:,(.*))?", re.IGNORECASE | re.DOTALL)


def _declared_in(names: Mapping[str, object]) -> dict[str, Strategy]:
    return {name: value for name, value in names.items() if isinstance(value, Strategy)}


def _files_of_bases(game: GameInfo) -> Iterator[Mapping[str, object]]:
    """All that each defines."""
    for base in reversed(game.declared.__mro__):
        if base.__module__ != game.declared.__module__:
            yield from [each.__globals__ for each in vars(base).values() if inspect.isfunction(each)][:1]


def _functions(game: GameInfo) -> dict[str, Strategy]:
    """Those for any game, those of the game that it is or is a variant of, and those in its file or a base's."""
    modules = ["any_game", *([game.base.name] if game.base else [])]
    found: dict[str, Strategy] = {}
    for name in modules:
        found |= _declared_in(vars(importlib.import_module(f"montecarlo.strategies.{name}")))
    for names in (*_files_of_bases(game), game.neighbours):
        found |= {name: each for name, each in _declared_in(names).items() if each.game in (None, *game.lineage)}
    return found


def built_in(game: GameInfo) -> dict[str, Player]:
    found: dict[str, Player] = {name: replace(function, spec=name) for name, function in _functions(game).items()}
    if taken := found.keys() & {PLAYBOOK, CHAMPION, SEARCH}:
        raise InputError(f"Every game has a strategy called {min(taken)}, so give yours another name.")
    found[PLAYBOOK] = Playbook(game=game.name, spec=PLAYBOOK)
    found[CHAMPION] = Network(game=game.name, spec=CHAMPION)
    playouts, caution = game.sizes.search_playouts, game.sizes.search_caution
    return found | {
        SEARCH: Search(game=game.name, spec=SEARCH, policy=found[CHAMPION], playouts=playouts, caution=caution)
    }


def default_name(game: GameInfo) -> str:
    """Who plays where nobody is named."""
    return EXPERT if EXPERT in _functions(game) else CHAMPION


def yardstick_name(game: GameInfo) -> str:
    """A player to measure by that needs no training."""
    return EXPERT if EXPERT in _functions(game) else "greedy"


def _from_file(game: GameInfo, typed_path: str, name: str | None) -> Strategy:
    path = as_path(typed_path).resolve()
    if not os.path.isfile(path):  # noqa: PTH113 (Path's own raises for a name that is too long)
        raise InputError(f"There is no strategy file {typed_path}.")
    with importing_from(path.parent):
        return _named_in(game, path, typed_path, name).with_modules()


def _named_in(game: GameInfo, path: Path, typed_path: str, name: str | None) -> Strategy:
    module = run_file(path, typed_path)
    found = _declared_in(vars(module))
    if name and inspect.isfunction(vars(module).get(name)):
        found[name] = strategy()(vars(module)[name])
    if not name:
        fitting = [key for key, value in found.items() if value.game in (None, *game.lineage)]
        if len(fitting) != 1:
            choices = f"name one, as {typed_path}:{fitting[0]}. Choices: {', '.join(fitting)}" if fitting else ""
            raise InputError(f"{typed_path} has {len(fitting)} {game.title} strategies{choices and '; '}{choices}.")
        name = fitting[0]
    name = pick(name, found, f"strategy in {typed_path}")
    return replace(found[name], spec=f"{typed_path}:{name}")


def _from_weights(game: GameInfo, typed_path: str) -> Network:
    from .weights import read_weights

    return Network(game=game.name, spec=typed_path, trained=read_weights(game, typed_path))


def _names_a_file(spec: str) -> bool:
    """Whose name has a plus or an equals sign in it."""
    path = in_file[1] if (in_file := _FILE_SPEC.fullmatch(spec)) else spec
    return bool({"+", "="} & set(path)) and os.path.isfile(as_path(path))  # noqa: PTH113


def _from_named(game: GameInfo, name: str, spec: str) -> Player:
    if fold(name) in map(fold, [*built_in(game), "all"]):
        raise InputError(f"{name} already names a strategy. Choose another name, or set a parameter as in {name},X=1.")
    return find_player(game, spec).named(name)


def _from_text(game: GameInfo, spec: str) -> Player:
    found: Player
    each_named = len(names := _PLUS.split(spec)) > 1 and all(map(_NAMED.fullmatch, names))
    if (named := _NAMED.fullmatch(spec)) and not each_named and not _names_a_file(spec):
        return _from_named(game, named[1].strip(), named[2])
    if len(names) > 1 and not _names_a_file(spec):
        if len(names) > 2 or not all(names):
            raise InputError(f"A partnership is two strategies, as in expert+random, not {shown(spec)}.")
        first, second = (find_player(game, name) for name in names)
        return Partners(game=game.name, spec=spec, both=(first, second))
    if spec.lower().endswith(".npz"):
        return _from_weights(game, spec)
    if spec.lower().endswith(".toml"):
        steps, table = read_playbook(game, spec)
        return Playbook(game=game.name, spec=spec, written=steps, table=table)
    if in_file := _FILE_SPEC.fullmatch(spec):
        found, settings = _from_file(game, in_file[1], in_file[2]), in_file[3]
    else:
        name, _, settings = spec.partition(",")
        choices = built_in(game)
        found = choices[pick(name, choices, f"{game.title} strategy")]
    pairs = [part for part in (settings or "").split(",") if part.strip()]
    return found.using(
        **dict(assignment(pair, f"A parameter of {found.name} (one SPEC is one strategy)") for pair in pairs)
    )


def find_player(game: GameInfo, spec: object) -> Player:
    if isinstance(spec, str | os.PathLike):
        found = _from_text(game, os.fspath(spec).strip())
    elif isinstance(spec, Player):
        found = spec.with_modules() if isinstance(spec, Strategy) else spec
    elif isinstance(spec, functools.partial) and not spec.args:
        found = find_player(game, spec.func).using(**spec.keywords)
    elif inspect.isfunction(spec):
        found = strategy()(spec).with_modules()
    else:
        raise InputError(f"A strategy is a name, file.py:name, file.toml, file.npz or a function, not {shown(spec)}.")
    if found.game not in (None, *game.lineage):
        raise InputError(f"{found.name} is a strategy for {found.game}, not {game.name}.")
    return found


def in_seats(game: GameInfo, players: int, rules: HouseRules, named: Sequence[Named]) -> list[Named]:
    """The last named fills the remaining seats, except that two in a partnership game are the two sides."""
    if len(named) == 2 and game.setting("partners", players, rules):
        return [named[place % 2] for place in range(players)]
    return [*named, *[named[-1]] * (players - len(named))]


def seat(game: GameInfo, players: int, rules: HouseRules, named: Sequence[Player]) -> tuple[Player, ...]:
    if len(named) > players:
        raise InputError(f"{len(named)} strategies ({listed(s.label for s in named)}) do not fit {players} seats.")
    sides = game.sides(players, rules)
    if len(sides) < min(players, len(named)) and any(isinstance(player, Partners) for player in named):
        raise InputError("A partnership takes a whole side, so name at most two sides.")
    return tuple(player.at(place, sides) for place, player in enumerate(in_seats(game, players, rules, named)))
