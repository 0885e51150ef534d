"""The sums of a grouping. Each game adds only to the groups that its seats are in, however many groups there are."""

from collections.abc import Mapping

import numpy as np

from ..jit.bits import only
from ..jit.bitset import BitSet
from ..jit.kernel import routine
from ..jit.structs import Struct, struct
from .measures import ONE, Grouping, Product

_SUM, _BY_MEMBERS, _SQUARES_LOW, _SQUARES_HIGH, _KINDS = range(5)  # halves, since squared cents would overflow


@struct
class _Shape(Struct):
    games: int
    seats: int
    figures: int
    stride: int


@routine
def _add_games(shape: _Shape, values: np.ndarray, sums: np.ndarray) -> None:
    seats, figures, stride = shape.seats, shape.figures, shape.stride
    for game in range(shape.games):
        waiting = only(seats) - 1
        for first in range(seats):
            key, together, members = values[first * stride + game], 0, 0
            for seat in range(first, seats):
                is_in = (values[seat * stride + game] == key) & (waiting >> seat & 1)
                together, members = together | is_in << seat, members + is_in
            waiting -= together
            if not (key and together):
                continue
            for figure in range(figures + 1):
                total = members * (figure == figures)
                for seat in BitSet(together * (figure < figures)):
                    total += values[((figure + 1) * seats + seat) * stride + game]
                place = _KINDS * ((key - 1) * (figures + 1) + figure)
                sums[place + _SUM] += total
                sums[place + _BY_MEMBERS] += total * members
                sums[place + _SQUARES_LOW] += total * total & 0xFFFFFFFF
                sums[place + _SQUARES_HIGH] += total * total >> 32


def _place_of(pair: Product) -> tuple[int, int, int]:
    a, b = pair
    group, figure = min(a.numbers, b.numbers) if b.grouping else a.numbers
    return group, figure, _SQUARES_LOW if a == b else _SUM if b == ONE else _BY_MEMBERS


class GroupSums:
    def __init__(self, grouping: Grouping, values: np.ndarray, products: Mapping[Product, int]) -> None:
        """`values[measure, game]` is to hold the grouping's measures. `products` has each one's place in a tally."""
        self._values, self._sums = values, np.zeros((grouping.groups, len(grouping.figures) + 1, _KINDS), np.int64)
        self._shape = _Shape(seats=len(grouping.keys), figures=len(grouping.figures), stride=values.shape[1])
        own = {place: _place_of(pair) for pair, place in products.items() if pair[0].grouping is grouping}
        self._targets, self._sources = np.array(list(own)), tuple(np.array(list(own.values())).T)

    def add(self, games: int) -> None:
        self._shape.games = games
        _add_games(self._shape, self._values, self._sums)

    def move_to(self, halves: np.ndarray) -> None:
        """Into `halves[place, low or high]`, and starts again from nothing."""
        group, figure, kind = self._sources
        halves[self._targets, 0] = self._sums[self._sources]
        halves[self._targets, 1] = self._sums[group, figure, _SQUARES_HIGH] * (kind == _SQUARES_LOW)
        self._sums[:] = 0
