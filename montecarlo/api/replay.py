"""`replay` and `start`: watching games, and stepping through them."""

import importlib.util
import inspect
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, overload

from ..analysis.duels import rotations
from ..analysis.options import (
    MOST_GAMES,
    Count,
    read_setup,
    read_size,
    read_strategies,
    read_unit,
    refuse_run_options,
    seated,
    usual_unit,
    with_hand,
    with_score,
)
from ..analysis.rules_files import RulesGiven
from ..core.errors import InputError
from ..core.files import PathLike
from ..core.text import fold, whole_number
from ..games.catalog import Named, find_game, game_names, names_a_file
from ..learning.table_players import all_at_table
from ..table import play as stepping
from ..table.record_files import RecordKeeper
from ..table.records import play_record, read_deck, read_games
from .advise import Advice, advise

if TYPE_CHECKING:
    from .environment import Environment


class Play(stepping.Play):
    """A deal or match in progress. `montecarlo.start` makes one."""

    @classmethod
    def of(cls, game: stepping.Play) -> Self:
        same = object.__new__(cls)
        vars(same).update(vars(game))
        return same

    def advice(self, **options: Any) -> Advice:
        """`advise` for this position. It takes that function's options for a record."""
        return advise(self._setup.game, record=self, **options)


def start(
    game: Named,
    *,
    players: Count = None,
    rules: RulesGiven = None,
    unit: str | None = None,
    score: object = None,
    seed: Count = None,
    index: Count = 0,
    deck: object = None,
    interpret: bool = False,
) -> Play:
    """A game to step through: game number `index` of a seed's run, or one whose first deal has this deck, top first.

    It is a deal, unless `unit` is "match" or it starts from a `score`. With `interpret`, your own game runs as Python.
    """
    setup = with_score(read_setup(game, players, rules, read_unit(unit or usual_unit(score)), seed), score)
    setup = replace(setup, interpret=interpret)
    decks = [] if deck is None else [read_deck(setup, deck, "The deck")]
    return Play(setup, whole_number(index, "The index", 0, 9 * MOST_GAMES), decks=decks)


def environment(
    game: Named,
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
    if inspect.isclass(source) or names_a_file(source):
        return True
    if not isinstance(source, str):
        return False
    return seed is not None or (fold(source) in game_names() and not Path(source).is_file())


@overload
def replay(source: Mapping[str, Any] | stepping.Play, *, game: Named | None = None) -> Play: ...
@overload
def replay(source: PathLike, *, game: Named | None = None) -> list[Play]: ...
@overload
def replay(source: Named, *, seed: Count, **options: Any) -> Play: ...
def replay(
    source: Named | Mapping[str, Any] | stepping.Play,
    *,
    game: Named | None = None,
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
    `compare` does. `save` adds its record to a file. Records of your own game need that `game`.
    """
    if not names_a_game(source, seed):
        options = {"index": index, "players": players, "rules": rules, "strategies": strategies, "deals": deals}
        options |= {"matches": matches, "unit": unit, "duplicate": duplicate, "hand": hand, "seat": seat, "save": save}
        refuse_run_options(options | turned | {"score": score})
        own = None if game is None else find_game(game)
        if isinstance(source, str | os.PathLike):
            return [Play.of(play_record(record, where, own)) for where, record in read_games(source)]
        if isinstance(source, stepping.Play):
            return Play.of(play_record(source.record(), "The record", stepping.position_of(source).setup.game))
        return Play.of(play_record(source, "The record", own))
    if game is not None:
        raise InputError("A game's file goes with a file of records. For a game of a run, name the game first.")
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
    played = Play.of(stepping.watch(with_hand(setup, hand, seat, turned), number // sides))
    if keeper:
        keeper.keep(played.record())
    return played
