"""A small network in floats, with its gradient and optimiser. It scores several rows that share some inputs."""

import math
from collections.abc import Callable
from itertools import accumulate, count

import numpy as np

Floats = np.ndarray
_FIRST_MOMENT, _SECOND_MOMENT = 0.9, 0.995


class Perceptron:
    def __init__(self, shared: int, own: int, widths: tuple[int, int], dice: np.random.Generator) -> None:
        first, second = widths
        shapes = [(shared, first), (own, first), (first,), (first, second), (second,), (second,)]
        spreads = [0.5 / math.sqrt(shared), 1 / math.sqrt(own), 0.1, 1 / math.sqrt(first), 0.1, 0.01]
        self._shapes = shapes
        self.values = np.concatenate(
            [dice.normal(0, s, math.prod(shape)) for s, shape in zip(spreads, shapes, strict=True)]
        )
        self.values = self.values.astype(np.float32)
        self._mean, self._square, self._steps = np.zeros_like(self.values), np.zeros_like(self.values), count(1)

    def layers(self, values: Floats) -> list[Floats]:
        """Views of the shared inputs' weights, a row's own, their bias, the second layer, its bias and the output."""
        ends = accumulate(map(math.prod, self._shapes))
        return [
            values[end - math.prod(shape) : end].reshape(shape) for end, shape in zip(ends, self._shapes, strict=True)
        ]

    def _forward(self, shared: Floats, own: Floats) -> tuple[Floats, Floats, Floats]:
        of_shared, of_own, bias, second_layer, second_bias, output = self.layers(self.values)
        first = (own.reshape(-1, own.shape[2]) @ of_own).reshape(*own.shape[:2], -1)
        first += (shared @ of_shared + bias)[:, None]
        first = np.maximum(first, 0, out=first).reshape(-1, first.shape[2])
        second = first @ second_layer
        second += second_bias
        np.maximum(second, 0, out=second)
        return first, second, (second @ output).reshape(own.shape[:2])

    def scores(self, shared: Floats, own: Floats) -> Floats:
        """[case, row], from shared[case, input] and own[case, row, input]."""
        return self._forward(shared, own)[2]

    def gradient(self, shared: Floats, own: Floats, slopes_of: Callable[[Floats], Floats]) -> Floats:
        """Of a loss, given its slope at each score."""
        *_, second_layer, _, output = self.layers(self.values)
        first, second, scores = self._forward(shared, own)
        slopes = slopes_of(scores).astype(np.float32).ravel()
        at_second = np.outer(slopes, output)
        at_second *= second > 0
        at_first = at_second @ second_layer.T
        at_first *= first > 0
        by_case = sum(at_first.reshape(*own.shape[:2], -1).transpose(1, 0, 2))
        ones, rows = np.ones_like(slopes), own.reshape(-1, own.shape[2])
        parts = [
            shared.T @ by_case,
            rows.T @ at_first,
            ones @ at_first,
            first.T @ at_second,
            ones @ at_second,
            slopes @ second,
        ]
        return np.concatenate([part.ravel() for part in parts])

    def descend(self, gradient: Floats, rate: float, decay: float = 0) -> None:
        """One step of AdamW."""
        step = next(self._steps)
        self._mean += (1 - _FIRST_MOMENT) * (gradient - self._mean)
        self._square += (1 - _SECOND_MOMENT) * (gradient * gradient - self._square)
        size = rate * math.sqrt(1 - _SECOND_MOMENT**step) / (1 - _FIRST_MOMENT**step)
        self.values *= 1 - rate * decay
        self.values -= size * self._mean / (np.sqrt(self._square) + 1e-8)


def softmax(log_odds: Floats) -> Floats:
    odds = np.exp(log_odds - log_odds.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
