from collections import Counter

import numpy as np
import pytest

from montecarlo.simulation.measures import ONE, cell_value
from montecarlo.simulation.reducer import Reducer
from montecarlo.simulation.tally import Plan, Sums


@pytest.mark.parametrize("size", [1, 2896, 2897, 70_000, 2**31 - 1])
@pytest.mark.parametrize("spread", [False, True])
def test_sums_are_exact_for_values_of_any_size(size, spread):
    a, b = cell_value(0, 0), cell_value(0, 1)
    plan = Plan([(a, a), (a, b), (b, ONE), (b.happened, ONE)], [b])
    reducer, games = Reducer(plan), 700
    values = np.random.default_rng(1).integers(-size, size, (2, games)) if spread else np.array([[size], [-size]])
    reducer.columns[:, :games] = values
    xs, ys = reducer.columns[:, :games].tolist()
    reducer.add(games)
    sums = Sums(plan, reducer.take())
    assert (sums(a, a), sums(a, b)) == (sum(x * x for x in xs), sum(map(int.__mul__, xs, ys)))
    assert (sums(b, ONE), sums(b.happened, ONE)) == (sum(ys), sum(y > 0 for y in ys))
    assert sums.histogram(b) == Counter(ys)


def test_kept_rows_span_tiles():
    a, b = cell_value(0, 0), cell_value(0, 1)
    reducer, games = Reducer(Plan([], rows=[b, a - b])), 700
    xs, ys = reducer.columns[:, :games] = np.random.default_rng(1).integers(-99, 99, (2, games))
    assert reducer.add(games).tolist() == [ys.tolist(), (xs - ys).tolist()]
