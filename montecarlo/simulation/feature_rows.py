"""Every feature of some decisions as a table, with a row for each legal move."""

import ctypes
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ..core.errors import InputError
from ..core.text import shown
from ..jit.bitset import BitSet
from ..kit.info import GameInfo
from ..kit.network_inputs import MOST_MOVES
from ..kit.view import CommonView
from .observer import LegalMove, Log, write_features
from .tracing import Trace, TraceQuery, log_for

if TYPE_CHECKING:
    import pandas as pd


@cache
def every_feature(game: GameInfo) -> TraceQuery:
    return TraceQuery(list(game.features.columns(of_move=False)), list(game.features.columns(of_move=True)))


def feature_frame(game: GameInfo, trace: Trace) -> "pd.DataFrame":
    """Of a trace of `every_feature`."""
    import pandas as pd

    query, decisions, moves = every_feature(game), trace.decisions[trace.owners], trace.options["move"]
    values = np.hstack([trace.situation[trace.owners], trace.of_move])
    features = pd.DataFrame(values, columns=[*query.situation, *query.of_move])
    notation = [
        [by_number[n].name if n in by_number else "" for n in range(MOST_MOVES)] for by_number in game.numbered_moves
    ]
    names = np.array(notation, object)[decisions["phase"], moves]
    facts = {"index": decisions["index"], "decision": decisions["number"] + 1, "seat": decisions["seat"]}
    facts |= {"move": pd.array(names, "string"), "chosen": (moves == decisions["chosen"]).astype(np.int8)}
    return pd.concat([pd.DataFrame(facts | {"win": trace.wins[trace.owners]}), features], axis=1)


@cache
def _reading(game: GameInfo, situation: tuple[str, ...], of_move: tuple[str, ...]) -> tuple[Log, list[Any]]:
    return log_for(game, TraceQuery(situation, of_move))


def read_features(view: CommonView, moves: BitSet, query: TraceQuery) -> np.ndarray:
    """[move, feature], with the situation's first."""
    game, public, own, agent = view.__parts__()
    log, options = (
        Log.copy_of(_reading(game, tuple(query.situation), tuple(query.of_move))[0]),
        (LegalMove * MOST_MOVES)(),
    )
    situation, of_move = np.zeros(log.situation_width, np.int32), np.zeros((len(moves), log.move_width), np.int32)
    log.situations, log.move_features = situation.ctypes.data, of_move.ctypes.data
    log.options = ctypes.addressof(options)
    write_features(public, own, agent, moves.bits, log)
    return np.hstack([np.tile(situation, (len(moves), 1)), of_move])


def features(view: CommonView, moves: BitSet) -> "pd.DataFrame":
    """The features of a decision, as `decisions` has them: a row for each move, indexed by the move's number."""
    import pandas as pd

    if not (isinstance(view, CommonView) and isinstance(moves, BitSet)):
        raise InputError(f"Features are of a strategy's view and moves, not of {shown(view)} and {shown(moves)}.")
    game, public, _, agent = view.__parts__()
    if agent.seat != public.turn or len(moves) > MOST_MOVES or max(moves, default=0) >= len(game.moves):
        raise InputError("Features are of the seat to play, and of its legal moves.")
    query = every_feature(game)
    return pd.DataFrame(read_features(view, moves, query), list(moves), [*query.situation, *query.of_move])
