"""The decisions at which one strategy plays otherwise than another would, each with both moves played out."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from ..analysis.duels import rotations
from ..analysis.studies import Runner
from ..core.errors import InputError, StrategyError
from ..kit.counters import WHOLE_WIN
from ..kit.info import Aim
from ..learning.regret import worded_columns
from ..players.protocol import Player
from ..simulation.setup import Setup
from ..simulation.threads import interruptibly
from ..simulation.tracing import Trace, TraceQuery, trace_parts

_ENOUGH = 120_000  # disagreements


@dataclass(frozen=True)
class Disagreements:
    """`index` numbers the shuffles, and `side` is A's."""

    tables: list[Setup]  # by A's side
    cases: pd.DataFrame  # the disagreements: the situation's features, and for a move's the sign of A's less B's
    decisions: pd.Series  # how many of A's there were, by shuffle
    at_stake: pd.Series  # by a move's feature, at how many of A's decisions the legal moves differed in it
    flags: set[str]  # the features of a move that were only ever 0 or 1


def gains_in_wins(setup: Setup) -> bool:
    """Else in score, as where money is played for, or nearly everyone ties for the win."""
    return setup.aim not in (Aim.MONEY, Aim.LOW_PENALTY)


def check_explicable(setup: Setup, a: Player, b: Player) -> None:
    for player in dict.fromkeys(rotations(setup, a, b)[0].lineup):
        if player.is_slow:
            raise InputError(f"{player.label} is too slow for its moves to be played out and explained. Try champion.")
        bot = interruptibly(partial(player.prepare, setup.game, interpret=setup.interpret))
        if not bot.address:
            raise InputError(
                f"To be explained, {player.label} must compile, but it runs as Python. {bot.notice}".strip()
            )


def _cases(setup: Setup, query: TraceQuery, part: Trace) -> pd.DataFrame:
    decisions = part.decisions
    ours, theirs = (part.features_of(decisions["moves"][:, slot]) for slot in range(2))
    if len(theirs) < len(ours):
        rival = next(iter(query.shadows.values())).label
        raise StrategyError(f"Strategy {rival} gave no legal move in a position that the other strategy had reached.")
    wins, scores = (decisions[name][:, 0] - decisions[name][:, 1] for name in ("wins", "scores"))
    gains = wins / WHOLE_WIN if gains_in_wins(setup) else -scores if setup.game.lowest_wins else scores
    columns = {"index": decisions["index"], "number": decisions["number"], "gain": gains}
    columns |= {"a_move": decisions["moves"][:, 0], "b_move": decisions["moves"][:, 1]}
    columns |= zip(query.situation, part.situation.T, strict=True)
    columns |= zip(query.of_move, np.sign(ours - theirs).T.astype(np.int8), strict=True)
    return pd.DataFrame(columns).query("a_move != b_move")


def _parts(tables: list[Setup], queries: list[TraceQuery], shuffles: int, threads: int) -> Iterator[list[Trace]]:
    """Each has the same shuffles at every table."""
    each = math.ceil(shuffles / 20)
    for first in range(0, shuffles, each):
        games = range(first, min(first + each, shuffles))
        yield [Trace.joined(list(trace_parts(*asked, games, threads))) for asked in zip(tables, queries, strict=True)]


def find_disagreements(setup: Setup, a: Player, b: Player, shuffles: int, runner: Runner) -> Disagreements:
    """In the games of A among B. It stops early once it has enough."""
    situation, of_move = ([column.name for column in columns] for columns in worded_columns(setup.game))
    tables, sides = rotations(setup, a, b), setup.sides
    queries = [TraceQuery(situation, of_move, shadows={seat: b.at(seat, sides) for seat in side}) for side in sides]
    cases, indices = list[pd.DataFrame](), list[np.ndarray]()
    at_stake, flags = np.zeros(len(of_move), int), np.ones(len(of_move), bool)
    for parts in _parts(tables, queries, shuffles, runner.local_threads):
        for side, part in enumerate(parts):
            cases.append(_cases(setup, queries[side], part).assign(side=side))
            indices.append(part.decisions["index"])
            starts = np.flatnonzero(np.diff(part.owners, prepend=-1))
            at_stake += (np.maximum.reduceat(part.of_move, starts) != np.minimum.reduceat(part.of_move, starts)).sum(
                axis=0
            )
            flags &= np.isin(part.of_move, (0, 1)).all(axis=0)
        runner.progress.show(max(sum(map(len, cases)) / _ENOUGH, indices[-1].max(initial=0) / shuffles), 1)
        if sum(map(len, cases)) >= _ENOUGH:
            break
    return Disagreements(
        tables,
        pd.concat(cases, ignore_index=True),
        pd.Series(np.concatenate(indices)).value_counts(),
        pd.Series(at_stake, of_move),
        {name for name, is_flag in zip(of_move, flags, strict=True) if is_flag},
    )
