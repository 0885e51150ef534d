"""Every feature of some decisions as a table, with a row for each legal move."""

import ctypes
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ..core.errors import InputError
from ..core.text import shown
from ..games.base.description import Game
from ..games.base.feature_sheet import MOST_MOVES
from ..games.base.features import features_of
from ..games.base.view import CommonView
from ..jit.bitset import BitSet
from .observer import Log, Option, write_features
from .survey import Inquiry, Survey, log_for

if TYPE_CHECKING:
    import pandas as pd


@cache
def every_feature(game: Game) -> Inquiry:
    return Inquiry(list(features_of(game).columns(of_move=False)), list(features_of(game).columns(of_move=True)))


def feature_frame(game: Game, survey: Survey) -> "pd.DataFrame":
    """Of a survey of `every_feature`."""
    import pandas as pd

    inquiry, decisions, moves = every_feature(game), survey.decisions[survey.owners], survey.options["move"]
    values = np.hstack([survey.situation[survey.owners], survey.of_move])
    features = pd.DataFrame(values, columns=[*inquiry.situation, *inquiry.of_move])
    names = np.array(game.moves, object)[moves]
    for feature, notation in game.moves_while.items():
        there = features[feature].to_numpy() > 0
        names[there] = np.array(notation, object)[moves[there]]
    facts = {"index": decisions["index"], "decision": decisions["number"] + 1, "seat": decisions["seat"]}
    facts |= {"move": pd.array(names, "string"), "chosen": (moves == decisions["chosen"]).astype(np.int8)}
    return pd.concat([pd.DataFrame(facts | {"win": survey.wins[survey.owners]}), features], axis=1)


@cache
def _reading(game: Game, situation: tuple[str, ...], of_move: tuple[str, ...]) -> tuple[Log, list[Any]]:
    return log_for(game, Inquiry(situation, of_move))


def read_features(view: CommonView, moves: BitSet, inquiry: Inquiry) -> np.ndarray:
    """[move, feature], with the situation's first."""
    game, public, own, chair = view.__parts__()
    log, options = (
        Log.copy_of(_reading(game, tuple(inquiry.situation), tuple(inquiry.of_move))[0]),
        (Option * MOST_MOVES)(),
    )
    situation, of_move = np.zeros(log.situation_width, np.int32), np.zeros((len(moves), log.move_width), np.int32)
    log.situations, log.move_features = situation.ctypes.data, of_move.ctypes.data
    log.options = ctypes.addressof(options)
    write_features(public, own, chair, moves.bits, log)
    return np.hstack([np.tile(situation, (len(moves), 1)), of_move])


def features(view: CommonView, moves: BitSet) -> "pd.DataFrame":
    """The features of a decision, as `decisions` has them: a row for each move, indexed by the move's number."""
    import pandas as pd

    if not (isinstance(view, CommonView) and isinstance(moves, BitSet)):
        raise InputError(f"Features are of a strategy's view and moves, not of {shown(view)} and {shown(moves)}.")
    game, public, _, chair = view.__parts__()
    if chair.seat != public.turn or len(moves) > MOST_MOVES or max(moves, default=0) >= len(game.moves):
        raise InputError("Features are of the seat to play, and of its legal moves.")
    inquiry = every_feature(game)
    return pd.DataFrame(read_features(view, moves, inquiry), list(moves), [*inquiry.situation, *inquiry.of_move])
