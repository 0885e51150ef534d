"""Turns rows into tallies: a plan's measures are worked out a tile of games at a time, in loops that vectorise."""

import ctypes
import math
from collections import Counter

import numpy as np

from ..jit.kernel import RowType, routine, vectorised
from ..jit.memory import pointer_maker
from ..jit.structs import Row, Struct, struct
from .group_sums import GroupSums
from .measures import ADD, BETWEEN, CELL, CONSTANT, MULTIPLY, ONE, SUBTRACT
from .tally import Plan, Tally

_TILE = 256
_SMALL = math.isqrt((2**31 - 1) // _TILE)
_PADDING = 16  # keeps columns from competing for the same cache sets
_WINDOW = 4096  # histograms count this many values around zero directly; the others are listed
_SUM, _SUM_PRODUCT, _COUNT, _KEEP = range(BETWEEN + 1, BETWEEN + 5)
_values = pointer_maker(RowType("values", "int32", 4))
_words = pointer_maker(RowType("words", "int64", 8))


@struct
class _Step(Struct):
    operation: int
    target: int  # addresses
    first: int
    second: int
    first_is_column: int  # else it is a tile; 0 or 1
    second_is_column: int
    least: int
    most: int

    def operands(self, start: int) -> tuple[Row[int], Row[int]]:
        """Their values from this game on."""
        return (
            _values(self.first + 4 * start * self.first_is_column),
            _values(self.second + 4 * start * self.second_is_column),
        )


_Operand = tuple[np.ndarray, bool]  # its values, and whether they are a column


def _step(operation: int, target: np.ndarray, first: _Operand, second: _Operand, *limits: int) -> _Step:
    addresses = (array.ctypes.data for array in (target, first[0], second[0]))
    return _Step(operation, *addresses, first[1], second[1], *limits)


_steps = pointer_maker(RowType("steps", _Step, ctypes.sizeof(_Step)))


@vectorised
def _calculate(step: _Step, start: int, count: int) -> None:
    out, least, most = _values(step.target), step.least, step.most
    a, b = step.operands(start)
    if step.operation == ADD:
        for i in range(count):
            out[i] = a[i] + b[i]
    elif step.operation == SUBTRACT:
        for i in range(count):
            out[i] = a[i] - b[i]
    elif step.operation == MULTIPLY:
        for i in range(count):
            out[i] = a[i] * b[i]
    else:
        for i in range(count):
            out[i] = np.uint32(a[i] - least) <= np.uint32(most - least)


@vectorised
def _add_small_products(step: _Step, start: int, count: int) -> bool:
    """In 32 bits, which is several times as fast. False, and nothing is added, if they might not fit."""
    a, b = step.operands(start)
    total, sizes = np.int32(0), np.uint32(0)
    for i in range(count):
        total = np.int32(total + a[i] * b[i])
        sizes = max(sizes, np.uint32(a[i] + _SMALL), np.uint32(b[i] + _SMALL))
    if sizes <= 2 * _SMALL:
        _words(step.target)[0] += total
    return bool(sizes <= 2 * _SMALL)


@vectorised
def _accumulate(step: _Step, start: int, count: int) -> None:
    out = _words(step.target)
    a, b = step.operands(start)
    low, high = 0, 0  # halves, since squared cents would overflow 64 bits
    if step.operation == _SUM:
        for i in range(count):
            low += a[i]
        out[0] += low
    elif step.operation == _SUM_PRODUCT:
        for i in range(count):
            low += a[i] * b[i] & 0xFFFFFFFF
            high += a[i] * b[i] >> 32
        out[0] += low
        out[1] += high
    elif step.operation == _COUNT:
        for i in range(count):
            place = a[i] + _WINDOW // 2
            if 0 <= place < _WINDOW:
                out[place] += 1
            else:
                b[out[_WINDOW]] = a[i]
                out[_WINDOW] += 1
    else:
        for i in range(count):
            b[i] = a[i]


@routine
def _reduce(address: int, step_count: int, games: int) -> None:
    steps: Row[_Step] = _steps(address)
    for start in range(0, games, _TILE):
        count = min(_TILE, games - start)
        for number in range(step_count):
            if steps[number].operation <= BETWEEN:
                _calculate(steps[number], start, count)
            elif steps[number].operation != _SUM_PRODUCT or not _add_small_products(steps[number], start, count):
                _accumulate(steps[number], start, count)


class Reducer:
    """One thread's buffers for a plan. `columns[i]` is to hold the plan's i-th cell."""

    def __init__(self, plan: Plan, fewest: int = _TILE) -> None:
        self.capacity = max(
            fewest, min(1 << 14, (1 << 19) // max(len(plan.cells) + len(plan.kept), 1) // _TILE * _TILE)
        )
        self.columns = np.zeros((len(plan.cells), self.capacity + _PADDING), np.int32)
        self._tiles = np.zeros((len(plan.registers) - len(plan.cells), _TILE + _PADDING), np.int32)
        self._sums = np.zeros((len(plan.products), 2), np.int64)
        self._counts = np.zeros((len(plan.histograms), _WINDOW + 1), np.int64)
        self._outliers = np.zeros((len(plan.histograms), self.capacity), np.int32)
        self._kept = np.zeros((len(plan.kept), self.capacity + _PADDING), np.int32)
        self._rows, self._groups, start = len(plan.rows), list[GroupSums](), len(plan.rows)
        for grouping in plan.groupings:
            self._groups.append(GroupSums(grouping, self._kept[start:], plan.products))
            start += len(grouping.measures)
        self._rare: list[Counter[int]] = [Counter() for _ in plan.histograms]
        self._games = 0

        column, tiles = dict(zip(plan.cells, self.columns, strict=True)), iter(self._tiles)
        values = {
            measure: (column[measure.numbers], True) if measure.operation == CELL else (next(tiles), False)
            for measure in plan.registers
        }
        steps = []
        for measure, (tile, _) in values.items():
            if measure.operation == CONSTANT:
                tile[:] = measure.numbers[0]
            elif measure.operation != CELL:
                first, second = measure.operands[0], measure.operands[-1]
                steps.append(_step(measure.operation, tile, values[first], values[second], *measure.numbers))
        for (a, b), sums in zip(plan.products, self._sums, strict=True):
            if not a.grouping:
                steps.append(_step(_SUM if b == ONE else _SUM_PRODUCT, sums, values[a], values[b]))
        for measure, counts, outliers in zip(plan.histograms, self._counts, self._outliers, strict=True):
            steps.append(_step(_COUNT, counts, values[measure], (outliers, False)))
        for measure, kept in zip(plan.kept, self._kept, strict=True):
            steps.append(_step(_KEEP, kept, values[measure], (kept, True)))
        self._steps = np.frombuffer(b"".join(map(bytes, steps)), np.int64).copy()
        self._step_count = len(steps)

    def add(self, games: int) -> np.ndarray:
        """Tallies the first `games` rows, and returns their kept measures."""
        _reduce(self._steps.ctypes.data, self._step_count, games)
        self._games += games
        for place in np.flatnonzero(self._counts[:, _WINDOW]):
            self._rare[place].update(self._outliers[place, : self._counts[place, _WINDOW]].tolist())
            self._counts[place, _WINDOW] = 0
        for group_sums in self._groups:
            group_sums.add(games)
        return self._kept[: self._rows, :games].copy()

    def take(self) -> Tally:
        """All that was added since the last call, which must be under 2**31 games."""
        histograms = []
        for counts, rare in zip(self._counts, self._rare, strict=True):
            places = np.flatnonzero(counts)
            histograms.append(dict(zip((places - _WINDOW // 2).tolist(), counts[places].tolist(), strict=True)) | rare)
            rare.clear()
        for group_sums in self._groups:
            group_sums.move_to(self._sums)
        sums = self._sums[:, 0].tolist()
        for place in np.flatnonzero(self._sums[:, 1]):
            sums[place] += int(self._sums[place, 1]) << 32
        tally = Tally(self._games, tuple(sums), tuple(histograms))
        self._sums[:], self._counts[:], self._games = 0, 0, 0
        return tally
