"""`replay` and `start`: watching games, and stepping through them."""

import importlib.util
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from ..core.errors import InputError
from ..core.files import PathLike
from ..core.text import fold, listed, whole_number
from ..games.catalog import game_names
from ..learning.table_players import all_at_table
from ..runs.duels import rotations
from ..runs.options import (
    MOST_GAMES,
    Count,
    read_setup,
    read_size,
    read_strategies,
    read_unit,
    seated,
    usual_unit,
    with_hand,
    with_score,
)
from ..runs.rules_files import RulesGiven
from ..table.play import Play, watch
from ..table.record_files import RecordKeeper
from ..table.records import play_record, read_deck, read_games

if TYPE_CHECKING:
    from .environment import Environment


def start(
    game: str,
    *,
    players: Count = None,
    rules: RulesGiven = None,
    unit: str | None = None,
    score: object = None,
    seed: Count = None,
    index: Count = 0,
    deck: object = None,
) -> Play:
    """A game to step through: game number `index` of a seed's run, or one whose first deal has this deck, top first.

    It is a deal, unless `unit` is "match" or it starts from a `score`.
    """
    setup = with_score(read_setup(game, players, rules, read_unit(unit or usual_unit(score)), seed), score)
    decks = [] if deck is None else [read_deck(setup, deck, "The deck")]
    return Play(setup, whole_number(index, "The index", 0, 9 * MOST_GAMES), decks=decks)


def environment(
    game: str,
    *,
    players: Count = None,
    rules: RulesGiven = None,
    unit: str = "deal",
    render_mode: str | None = None,
) -> "Environment":
    """A PettingZoo environment of a deal or a match. An action is a move's number. It needs the pettingzoo extra."""
    setup = read_setup(game, players, rules, read_unit(unit), None)
    if not importlib.util.find_spec("pettingzoo"):
        raise InputError('An environment needs the extra: pip install ".[pettingzoo]" in the project\'s folder.')
    from .environment import Environment

    return Environment(setup, render_mode)


def names_a_game(source: object, seed: Count) -> bool:
    """A file that happens to be called after a game is taken as a file, unless a seed is given."""
    if not isinstance(source, str):
        return False
    return seed is not None or (fold(source) in game_names() and not Path(source).is_file())


@overload
def replay(source: Mapping[str, Any] | Play) -> Play: ...
@overload
def replay(source: PathLike) -> list[Play]: ...
@overload
def replay(source: str, *, seed: Count, **options: Any) -> Play: ...
def replay(
    source: str | PathLike | Mapping[str, Any] | Play,
    *,
    seed: Count = None,
    index: Count = None,
    players: Count = None,
    rules: RulesGiven = None,
    strategies: object = None,
    deals: Count = None,
    matches: Count = None,
    unit: str | None = None,
    score: object = None,
    duplicate: bool = False,
    hand: object = None,
    seat: Count = None,
    interpret: bool = False,
    save: PathLike | None = None,
    force: bool = False,
    **turned: object,
) -> Play | list[Play]:
    """Plays games again, each with its `story`.

    A file of records, or a scoresheet, gives a list of games, and one record as a dict gives that game. A game's name
    with a run's `seed` and other options gives game number `index` of that run; `duplicate` numbers the games as
    `compare` does. `save` adds its record to a file.
    """
    if not names_a_game(source, seed):
        options = {"index": index, "players": players, "rules": rules, "strategies": strategies, "deals": deals}
        options |= {"matches": matches, "unit": unit, "duplicate": duplicate, "hand": hand, "seat": seat, "save": save}
        refuse_run_options(options | turned | {"score": score})
        if isinstance(source, str | os.PathLike):
            return [play_record(record, where) for where, record in read_games(source)]
        return play_record(source.record() if isinstance(source, Play) else source, "The record")
    unit, n = read_size(deals, matches, unit, "match" if duplicate else usual_unit(score))
    setup = with_score(replace(read_setup(source, players, rules, unit, seed), interpret=interpret), score)
    if seed is None:
        raise InputError("To watch a game of a run, give the run's seed, and the game's index (from 0).")
    named, number = read_strategies(setup.game, strategies), whole_number(index or 0, "The index", 0, 9 * MOST_GAMES)
    sides = len(setup.sides) if duplicate else 1
    if n and number >= -(-n // sides) * sides:
        raise InputError(f"A run of {n:,} has no game {number:,}: games are numbered from 0.")
    if duplicate and len(named) != 2:
        raise InputError("A game of a comparison needs its two strategies, a then b.")
    keeper = RecordKeeper(save, force) if save else None
    named = all_at_table(setup, named)
    setup = rotations(setup, *named)[number % sides] if duplicate else seated(setup, named)
    game = watch(with_hand(setup, hand, seat, turned), number // sides)
    if keeper:
        keeper.keep(game.record())
    return game


def refuse_run_options(options: Mapping[str, object]) -> None:
    if given := [name for name, value in options.items() if value is not None and value not in ((), [], {}, False)]:
        raise InputError(f"A record says how it was played, so it takes no {listed(given, 'or')}.")
