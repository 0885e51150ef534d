"""The compiled part of a network player: it scores each move from the features, and plays the best."""

from functools import partial

import numpy as np

from ..jit.bits import either, only
from ..jit.calls import call_at, hand_back
from ..jit.kernel import address_of, kernel, routine
from ..jit.layers import dot_product, rectify, sparse_sums, weighted_sums
from ..jit.memory import pointer_maker, scratch_maker
from ..jit.structs import Row, Struct, row, setting, struct, struct_type
from ..kit.network_inputs import MOVE_SLOTS, SITUATION_SLOTS, Inputs, inputs_writer_address, scratch_inputs
from ..kit.state import Agent, Own, Public
from .protocol import Bot
from .weights import ACTIVATION_PLACES, FIRST_WIDTH, INPUT_PLACES, SCORE_PLACES, SECOND_WIDTH, WEIGHT_PLACES, Weights

_MOST_NEAR, _NEAR_GAP = 3, 2**SCORE_PLACES // 4  # about twice a champion's usual gap to the runner-up


@struct
class Layers(Struct):
    """Weights are laid out for `weighted_sums`."""

    write_inputs: int = setting()  # an address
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
def _score(layers: Layers, inputs: Inputs, place: int, work: _Activations) -> int:
    """`work` already has the situation's sums."""
    sparse_sums(
        work.first_sums, work.situation_sums, inputs.of_moves, place * MOVE_SLOTS, layers.move_pairs, layers.move
    )
    rectify(work.first, work.first_sums, INPUT_PLACES - ACTIVATION_PLACES)
    weighted_sums(work.second_sums, layers.second_bias, work.first, 0, FIRST_WIDTH // 2, layers.second)
    rectify(work.second, work.second_sums, WEIGHT_PLACES)
    return dot_product(work.second, layers.output)


@kernel
def _read_situation(layers: Layers, inputs: Inputs, work: _Activations) -> None:
    sparse_sums(work.situation_sums, layers.first_bias, inputs.situation, 0, layers.situation_pairs, layers.situation)


@routine
def score_move(layers: Layers, inputs: Inputs, place: int) -> int:
    work = _scratch_activations()
    _read_situation(layers, inputs, work)
    return _score(layers, inputs, place, work)


@routine
def score_moves(layers: Layers, inputs: Inputs) -> int:
    """Writes the scores, and returns the place of the first that is highest."""
    best, work = 0, _scratch_activations()
    if inputs.count == 1:
        return best
    _read_situation(layers, inputs, work)
    for place in range(inputs.count):
        inputs.scores[place] = _score(layers, inputs, place, work)
        best = either(inputs.scores[place] > inputs.scores[best], place, best)
    return best


@routine
def _choose(public: Public, own: Own, agent: Agent, moves: int) -> int:
    layers, inputs = layers_at(agent.parameters), scratch_inputs()
    call_at(layers.write_inputs, (public, own, agent, moves, inputs))
    return hand_back(inputs.moves[score_moves(layers, inputs)])


@routine
def _near_best(public: Public, own: Own, agent: Agent, moves: int) -> int:
    """The few moves that score close to the best."""
    layers, inputs, near = layers_at(agent.parameters), scratch_inputs(), 0
    call_at(layers.write_inputs, (public, own, agent, moves, inputs))
    best = score_moves(layers, inputs)
    for place in range(inputs.count):
        higher = 0
        for other in range(inputs.count):
            higher += inputs.scores[other] > inputs.scores[place]
        if place == best or (higher < _MOST_NEAR and inputs.scores[best] - inputs.scores[place] < _NEAR_GAP):
            near |= only(inputs.moves[place])
    return near


def _in_pairs(weights: np.ndarray) -> np.ndarray:
    """From [input, unit] to [pair, unit, 2]."""
    padded = np.pad(weights, ((0, len(weights) % 2), (0, 0)))
    return padded.reshape(-1, 2, weights.shape[1]).transpose(0, 2, 1).ravel()


def network_bot(weights: Weights) -> Bot:
    layers = Layers.on_own_pages()
    layers.write_inputs = inputs_writer_address(weights.game)
    layers.situation_pairs, layers.move_pairs = (len(weights.situation) + 1) // 2, (len(weights.move) + 1) // 2
    for name in ("first_bias", "second_bias", "output", "second", "move", "situation"):
        values = getattr(weights, name)
        flat = _in_pairs(values) if values.ndim == 2 else values
        np.ctypeslib.as_array(getattr(layers, name))[: len(flat)] = flat
    parts = Public(), Own(), Agent()
    near_best, callees = partial(address_of, _near_best, *parts, 0), {"write_inputs": layers.write_inputs}
    return Bot(address_of(_choose, *parts, 0), layers, near_best=near_best, callees=callees)
