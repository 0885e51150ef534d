"""A Cuarenta position and its moves, as a player would lay them out and say them."""

from dataclasses import replace

from ...core.messages import msg
from ...kit.scenes import MoveWords, Scene
from ..fishing import scene as fishing
from .moves import MOVES, PACK
from .rules import RONDA_CARDS
from .view import View


def scene(view: View) -> Scene:
    return fishing.scene(view, {RONDA_CARDS: msg("called ronda")})


def move_words(view: View, move: int) -> MoveWords:
    words = fishing.move_words(view, move)
    if not view.is_sum(move):
        return words
    return replace(words, name=msg("the sum {cards}", cards="+".join(PACK.names[rank] for rank in MOVES[move].takes)))
