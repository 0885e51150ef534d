"""The compiled part of a network player: it scores each move from the features, and plays the best."""

import numpy as np

from ..games.base.feature_sheet import MOVE_SLOTS, SITUATION_SLOTS, Sheet, scratch_sheet, sheet_writer_address
from ..games.base.parts import parts_of
from ..games.base.state import Chair, CommonPublic
from ..jit.bits import either, only
from ..jit.calls import call_at, hand_back
from ..jit.kernel import address_of, kernel, routine
from ..jit.layers import dot_product, rectify, sparse_sums, weighted_sums
from ..jit.memory import pointer_maker, scratch_maker
from ..jit.structs import Row, Struct, row, struct, struct_type
from .protocol import Bot
from .weights import ACTIVATION_PLACES, FIRST_WIDTH, INPUT_PLACES, SCORE_PLACES, SECOND_WIDTH, WEIGHT_PLACES, Weights

_MOST_NEAR, _NEAR_GAP = 3, 2**SCORE_PLACES // 4  # about twice a champion's usual gap to the runner-up


@struct
class Layers(Struct):
    """Weights are laid out for `weighted_sums`."""

    write_sheet: int  # an address
    situation_pairs: int
    move_pairs: int
    first_bias: Row[int] = row(FIRST_WIDTH, "int32")
    second_bias: Row[int] = row(SECOND_WIDTH, "int32")
    output: Row[int] = row(SECOND_WIDTH, "int16")
    second: Row[int] = row(FIRST_WIDTH * SECOND_WIDTH, "int16")
    move: Row[int] = row(MOVE_SLOTS * FIRST_WIDTH, "int16")
    situation: Row[int] = row(SITUATION_SLOTS * FIRST_WIDTH, "int16")


@struct
class _Activations(Struct):
    situation_sums: Row[int] = row(FIRST_WIDTH, "int32")
    first_sums: Row[int] = row(FIRST_WIDTH, "int32")
    first: Row[int] = row(FIRST_WIDTH, "int16")
    second_sums: Row[int] = row(SECOND_WIDTH, "int32")
    second: Row[int] = row(SECOND_WIDTH, "int16")


layers_at, _scratch_activations = pointer_maker(struct_type(Layers)), scratch_maker(_Activations)


@kernel
def _score(layers: Layers, sheet: Sheet, place: int, work: _Activations) -> int:
    """`work` already has the situation's sums."""
    sparse_sums(
        work.first_sums, work.situation_sums, sheet.of_moves, place * MOVE_SLOTS, layers.move_pairs, layers.move
    )
    rectify(work.first, work.first_sums, INPUT_PLACES - ACTIVATION_PLACES)
    weighted_sums(work.second_sums, layers.second_bias, work.first, 0, FIRST_WIDTH // 2, layers.second)
    rectify(work.second, work.second_sums, WEIGHT_PLACES)
    return dot_product(work.second, layers.output)


@kernel
def _read_situation(layers: Layers, sheet: Sheet, work: _Activations) -> None:
    sparse_sums(work.situation_sums, layers.first_bias, sheet.situation, 0, layers.situation_pairs, layers.situation)


@routine
def score_move(layers: Layers, sheet: Sheet, place: int) -> int:
    work = _scratch_activations()
    _read_situation(layers, sheet, work)
    return _score(layers, sheet, place, work)


@routine
def score_moves(layers: Layers, sheet: Sheet) -> int:
    """Writes the sheet's scores, and returns the place of the first that is highest."""
    best, work = 0, _scratch_activations()
    if sheet.count == 1:
        return best
    _read_situation(layers, sheet, work)
    for place in range(sheet.count):
        sheet.scores[place] = _score(layers, sheet, place, work)
        best = either(sheet.scores[place] > sheet.scores[best], place, best)
    return best


@routine
def _choose(public: CommonPublic, own: Struct, chair: Chair, moves: int) -> int:
    layers, sheet = layers_at(chair.parameters), scratch_sheet()
    call_at(layers.write_sheet, (public, own, chair, moves, sheet))
    return hand_back(sheet.moves[score_moves(layers, sheet)])


@routine
def _near_best(public: CommonPublic, own: Struct, chair: Chair, moves: int) -> int:
    """The few moves that score close to the best."""
    layers, sheet, near = layers_at(chair.parameters), scratch_sheet(), 0
    call_at(layers.write_sheet, (public, own, chair, moves, sheet))
    best = score_moves(layers, sheet)
    for place in range(sheet.count):
        higher = 0
        for other in range(sheet.count):
            higher += sheet.scores[other] > sheet.scores[place]
        if place == best or (higher < _MOST_NEAR and sheet.scores[best] - sheet.scores[place] < _NEAR_GAP):
            near |= only(sheet.moves[place])
    return near


def _in_pairs(weights: np.ndarray) -> np.ndarray:
    """From [input, unit] to [pair, unit, 2]."""
    padded = np.pad(weights, ((0, len(weights) % 2), (0, 0)))
    return padded.reshape(-1, 2, weights.shape[1]).transpose(0, 2, 1).ravel()


def network_bot(weights: Weights) -> Bot:
    layers = Layers.on_own_pages()
    layers.write_sheet = sheet_writer_address(weights.game)
    layers.situation_pairs, layers.move_pairs = (len(weights.situation) + 1) // 2, (len(weights.move) + 1) // 2
    for name in ("first_bias", "second_bias", "output", "second", "move", "situation"):
        values = getattr(weights, name)
        flat = _in_pairs(values) if values.ndim == 2 else values
        np.ctypeslib.as_array(getattr(layers, name))[: len(flat)] = flat
    parts = [layout() for layout in parts_of(weights.game).view.layouts]
    return Bot(address_of(_choose, *parts, 0), layers, near_best=lambda: address_of(_near_best, *parts, 0))
