"""A Porrazo position and its moves, as a player would lay them out and say them."""

from dataclasses import replace

from ...core.messages import msg
from ...kit.scenes import CardRow, MoveWords, Scene
from ..fishing import scene as fishing
from . import NONE, TENDIDO, WAIT
from .rules import PACK, RONDA_CARDS, RONDINE_CARDS
from .view import View


def scene(view: View) -> Scene:
    found = fishing.scene(view, {RONDA_CARDS: msg("called ronda"), RONDINE_CARDS: msg("called rondine")})
    if view.choosing_tendido:
        return replace(found, facts=[*found.facts, msg("the dealer may lay the tendido before anyone looks")])
    if view.held == NONE:
        return found
    held, (gone,) = list(view._table.held), found.remembered
    label = msg("in a counter porrazo, just made") if view._table.countered else msg("in a porrazo, just made")
    earlier = replace(gone, cards=list(PACK.of(gone.cards) - view._table.held))
    return replace(found, table=[*found.table, CardRow(label, held, view.held)], remembered=[earlier])


def move_words(view: View, move: int) -> MoveWords:
    if move == TENDIDO:
        return MoveWords(msg("lay the tendido"), msg("laying the tendido"))
    if move == WAIT:
        return MoveWords(msg("wait with the tendido"), msg("waiting"))
    rank = view.rank_of(move)
    card = PACK.the(rank)
    if view.is_san_benito(move):
        return MoveWords(msg("make San Benito"), msg("San Benito"), rank)
    if view.is_counter(move):
        return MoveWords(msg("counter with {card}", card=card), msg("the counter"), rank)
    if view.points(move) and not view.captures(move):
        return MoveWords(msg("play {card} in place", card=card), msg("{card} in place", card=card), rank)
    return fishing.move_words(view, move)
