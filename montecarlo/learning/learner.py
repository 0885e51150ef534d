"""Fits a network to what trials found: how much better or worse than the move played each other move did."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, fields
from functools import partial

import numpy as np

from ..kit.counters import NONE
from ..kit.info import GameInfo
from ..kit.network_inputs import MOVE_SLOTS
from ..players.weights import FIRST_WIDTH, INPUT_PLACES, SCORE_PLACES, SECOND_WIDTH, WEIGHT_PLACES, Weights
from .perceptron import Floats, Perceptron, softmax
from .trials import TRIED

_BATCH, _USES, _ROUNDS_KEPT = 512, 3, 8
_CRITIC_RATE, _CRITIC_DECAY = 6e-3, 0.01
_RATE, _DECAY, _AVERAGING = 2e-3, 1.0, 0.2
_SHORT_RUN = 40  # rounds. Luck swamps a short run's lessons, so its weights are held back more.
_GAIN_SCALE = 5  # a fitted score is this many times the chance of winning, in an even match
_POLISH_RATE, _POLISH_DECAY = 0.2, 0.1  # shares of the usual
_TEMPERATURE, _RESTRAINT = 0.06, 0.25
_LEAST_SPREAD = 0.3  # of an input


@dataclass(frozen=True)
class Lessons:
    situation: np.ndarray  # [trial, input]
    of_moves: np.ndarray  # [trial, move, input]
    chances: Floats  # [trial, move]: of winning the match, as far as the trial showed
    gains: Floats  # likewise, over the move played
    weights: Floats  # likewise; 0 for a move that was not tried

    @classmethod
    def joined(cls, parts: Sequence["Lessons"]) -> "Lessons":
        return cls(*(np.concatenate([getattr(part, each.name) for part in parts]) for each in fields(cls)))

    def picked(self, cases: np.ndarray) -> "Lessons":
        return Lessons(*(getattr(self, each.name).take(cases, axis=0) for each in fields(self)))


def lessons_from(game: GameInfo, trials: np.ndarray, chances: Floats) -> Lessons:
    """Where the match is nearly decided little is at stake, so the gains are scaled up and count for less."""
    features, side = game.features, trials["side"]
    tried, before = trials["endings"] != NONE, chances[trials["start"], side]
    stake = (4 * before * (1 - before) + 0.05)[:, None]
    ended = chances[np.where(tried, trials["endings"], 0), side[:, None]]
    after = np.where(tried, trials["forecasts"], 0) + np.where(tried, trials["ending_shares"], 0) * ended
    after = after.astype(np.float32)
    return Lessons(
        trials["situation"][:, : len(features.inputs(of_move=False))].copy(),
        trials["of_moves"].reshape(len(trials), TRIED, MOVE_SLOTS)[:, :, : len(features.inputs(of_move=True))].copy(),
        after,
        _GAIN_SCALE * (after - after[:, :1]) / stake,
        tried * stake,
    )


@dataclass(frozen=True)
class _Scaling:
    """Brings inputs to a mean of 0 and a spread of 1. It is folded into the weights that are saved."""

    mean: Floats
    factor: Floats

    @classmethod
    def fitting(cls, inputs: np.ndarray) -> "_Scaling":
        rows = inputs.reshape(-1, inputs.shape[-1]).astype(np.float32)
        return cls(rows.mean(axis=0), 1 / np.maximum(rows.std(axis=0), _LEAST_SPREAD))

    def __call__(self, inputs: np.ndarray) -> Floats:
        scaled = inputs.astype(np.float32)
        scaled -= self.mean
        scaled *= self.factor
        return scaled


def _whole(values: Floats, places: int, kind: type[np.signedinteger]) -> np.ndarray:
    limit = np.iinfo(kind).max
    return np.clip(np.rint(values.astype(np.float64) * 2**places), -limit, limit).astype(kind)


def random_weights(game: GameInfo, dice: np.random.Generator) -> Weights:
    """Enough to play the first games with."""
    situation, move = (len(game.features.inputs(of_move=kind)) for kind in (False, True))

    def small(kind: type[np.signedinteger], *shape: int) -> np.ndarray:
        return dice.integers(-50, 51, shape).astype(kind)

    return Weights(
        game,
        situation=small(np.int16, situation, FIRST_WIDTH),
        move=small(np.int16, move, FIRST_WIDTH),
        first_bias=small(np.int32, FIRST_WIDTH),
        second=small(np.int16, FIRST_WIDTH, SECOND_WIDTH),
        second_bias=small(np.int32, SECOND_WIDTH),
        output=small(np.int16, SECOND_WIDTH),
    )


@dataclass(frozen=True)
class _Method:
    slopes: Callable[[Lessons, Floats], Floats]  # of the loss, at each score
    rate: float
    decay: float


class Learner:
    def __init__(
        self, game: GameInfo, first: Lessons, start: Weights | None, method: _Method, dice: np.random.Generator
    ) -> None:
        self._game, self._method, self._dice, self._recent = game, method, dice, deque[Lessons](maxlen=_ROUNDS_KEPT)
        self._scalings = _Scaling.fitting(first.situation), _Scaling.fitting(first.of_moves)
        self._network = Perceptron(first.situation.shape[1], first.of_moves.shape[2], (FIRST_WIDTH, SECOND_WIDTH), dice)
        layers = self._network.layers(self._network.values)
        for layer, inputs in zip(layers, (first.situation, first.of_moves), strict=False):
            never_varies = np.ptp(inputs.reshape(-1, len(layer)), axis=0) == 0
            layer[never_varies] = 0  # so that it has no say at another table
        if start:
            self._take_over(start, layers)
        self._average = self._network.values.copy()

    def _take_over(self, start: Weights, layers: list[Floats]) -> None:
        bias = start.first_bias / 2**INPUT_PLACES
        for layer, stored, scaling in zip(layers, (start.situation, start.move), self._scalings, strict=False):
            layer[:] = stored / 2**INPUT_PLACES / scaling.factor[:, None]
            bias += scaling.mean @ stored / 2**INPUT_PLACES
        layers[2][:], layers[3][:] = bias, start.second / 2**WEIGHT_PLACES
        layers[4][:], layers[5][:] = start.second_bias / 2**SCORE_PLACES, start.output / 2**WEIGHT_PLACES

    def _gradient(self, known: Lessons, cases: np.ndarray) -> Floats:
        batch = known.picked(cases)
        shared, own = self._scalings[0](batch.situation), self._scalings[1](batch.of_moves)
        return self._network.gradient(shared, own, partial(self._method.slopes, batch))

    def learn(self, lessons: Lessons, pace: float, helper: Executor | None) -> None:
        """`pace` falls from 1 to 0 as the training ends. A batch is taken in halves, with or without a helper."""
        self._recent.append(lessons)
        known = Lessons.joined(self._recent)
        for _ in range(math.ceil(_USES * len(lessons.gains) / _BATCH)):
            first, second = (
                partial(self._gradient, known, cases)
                for cases in self._dice.integers(len(known.gains), size=(2, _BATCH // 2))
            )
            other = helper.submit(second).result if helper else second
            self._network.descend((first() + other()) / 2, self._method.rate * pace, self._method.decay)
        self._average += _AVERAGING * (self._network.values - self._average)

    def weights(self) -> Weights:
        """The running average, which plays better than the latest step, in whole numbers."""
        of_situation, of_move, bias, second, second_bias, output = self._network.layers(self._average)
        first = [
            _whole(layer * s.factor[:, None], INPUT_PLACES, np.int16)
            for layer, s in zip((of_situation, of_move), self._scalings, strict=True)
        ]
        bias = bias - sum(s.mean @ layer for layer, s in zip(first, self._scalings, strict=True)) / 2**INPUT_PLACES
        return Weights(
            self._game,
            situation=first[0],
            move=first[1],
            first_bias=_whole(bias, INPUT_PLACES, np.int32),
            second=_whole(second, WEIGHT_PLACES, np.int16),
            second_bias=_whole(second_bias, SCORE_PLACES, np.int32),
            output=_whole(output, WEIGHT_PLACES, np.int16),
        )


def _error_slopes(lessons: Lessons, scores: Floats) -> Floats:
    """Of the squared errors. Only the differences among one decision's moves matter, so their mean is taken off."""
    errors, weights = scores - lessons.gains, lessons.weights
    errors -= (errors * weights).sum(axis=1, keepdims=True) / weights.sum(axis=1, keepdims=True)
    return errors * weights / len(errors)


def _choice_slopes(lessons: Lessons, scores: Floats) -> Floats:
    """Of what a soft choice among the moves loses. It spends the network on close calls, and not on blunders."""
    chances = softmax(np.where(lessons.weights > 0, scores / _TEMPERATURE, -np.inf))
    gains = lessons.gains - _RESTRAINT * scores  # or the scores would grow without end
    return chances * ((chances * gains).sum(axis=1, keepdims=True) - gains) * lessons.weights / len(gains)


def _chance_slopes(lessons: Lessons, scores: Floats) -> Floats:
    """Of the cross-entropy, where a score is the log odds of winning."""
    return ((1 + np.tanh(scores / 2)) / 2 - lessons.chances) * (lessons.weights > 0) / len(scores)


def _length(rounds: int) -> float:
    return max(rounds / _SHORT_RUN, 1)


def player_learner(
    game: GameInfo, first: Lessons, start: Weights | None, rounds: int, dice: np.random.Generator
) -> Learner:
    method = _Method(_error_slopes, _RATE / _length(rounds) ** 0.2, _DECAY / _length(rounds) ** 0.7)
    if start:  # it may have learned for far longer, and must not be shaken loose
        method = _Method(_choice_slopes, method.rate * _POLISH_RATE, method.decay * _POLISH_DECAY)
    return Learner(game, first, start, method, dice)


def critic_learner(game: GameInfo, first: Lessons, rounds: int, dice: np.random.Generator) -> Learner:
    """Of a network that scores a move by the log odds of winning the match after it."""
    return Learner(
        game, first, None, _Method(_chance_slopes, _CRITIC_RATE / _length(rounds) ** 0.2, _CRITIC_DECAY), dice
    )
