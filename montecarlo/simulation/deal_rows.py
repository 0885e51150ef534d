"""Plays a table's matches again, for a row for each deal."""

from collections.abc import Sequence

import numpy as np

from ..kit.counters import MAX_DEALS
from .measures import Measure
from .reducer import Reducer
from .setup import Setup
from .simulator import Simulator, prepare
from .tally import Plan


class DealRows:
    def __init__(self, setup: Setup, measures: Sequence[Measure]) -> None:
        plan = Plan([], rows=measures)
        self._reducer, self._simulator = Reducer(plan, 4 * MAX_DEALS), Simulator(setup, prepare(setup))
        columns = self._reducer.columns[:, : self._reducer.capacity]
        self._simulator.write_rows_to(columns, [cell for _, cell in plan.cells], by_deal=True)

    def of(self, first: int, count: int) -> np.ndarray:
        """[measure, deal], for these matches."""
        parts = []
        while count:
            played, written = self._simulator.play(first, count)
            parts.append(self._reducer.add(written))
            first, count = first + played, count - played
        return np.concatenate(parts, axis=1)
