"""Compiled, a strategy gives what its Python gives: the same move, or the same error."""

import math

import psutil
import pytest
from game_helpers import outcome
from generated_strategies import decided_both_ways, positions

import montecarlo as mc
from montecarlo.games.catalog import find_game


def ways(n, k):
    product = 1
    for i in range(k):
        product *= n - i
    return product


def overflows(view, moves, rng):
    unseen, held = sum(view.unseen), view.hand_size * (view.players - 1)
    return max(
        moves, key=lambda m: ways(unseen - sum(view.unseen[r] for r in range(m + 1, 13)), held) / ways(unseen, held)
    )


def log_of_zero(view, moves, rng):
    try:
        return max(moves, key=lambda m: math.log(view.unseen[m]))
    except Exception:
        return min(moves)


def unset(view, moves, rng):
    if view.leading:
        sign = -1
    return max(moves, key=lambda m: sign * m)


def asks_the_type(view, moves, rng):
    weight = 1 if view.leading else 0.5
    return max(moves) if isinstance(weight, int) else min(moves)


def long_sort(view, moves, rng):  # Numba's sort is not stable from 16 items
    for place in sorted(range(26), key=lambda i: view.hand[i % 13]):
        if place % 13 in moves:
            return place % 13
    return min(moves)


def rounds(view, moves, rng):
    return max(moves, key=lambda m: round(0.05 * m, 1))


def adds_floats(view, moves, rng):  # from Python 3.12, `sum` makes up for rounding
    return max(moves) if sum(0.1 for r in range(13) for _ in range(view.hand[r])) > 0.6 else min(moves)


def unguarded_log(view, moves, rng):
    return max(moves, key=lambda m: math.log(view.unseen[m]))


def seldom_huge(view, moves, rng):
    view.memory[0] += 1
    places = 70 if rng.integers(200) == 0 else 3
    return max(moves, key=lambda m: ((m + view.memory[0]) << places) % 11)


def always_huge(view, moves, rng):
    weights = [m + 1 for m in range(2000)]
    return moves[ways(weights[-1], 9) % len(moves)]


def result_or_error(strategy, interpret):
    try:
        return outcome(strategy, interpret=interpret)
    except mc.StrategyError as error:
        return str(error)


@pytest.mark.parametrize(
    "strategy",
    [overflows, log_of_zero, unguarded_log, unset, asks_the_type, long_sort, rounds, adds_floats, seldom_huge],
)
def test_a_kurko_strategy_gives_pythons_result_or_pythons_error(strategy):
    compiled = result_or_error(strategy, False)
    assert compiled == result_or_error(strategy, True)
    assert isinstance(compiled, str) == (strategy in (unguarded_log, unset))


@pytest.mark.parametrize("function", [overflows, unguarded_log, unset, long_sort, rounds, adds_floats, seldom_huge])
def test_those_kurko_strategies_still_compile(function):
    assert mc.strategy("kurko")(function).prepare(find_game("kurko")).notice == ""


def test_a_kurko_chance_that_overflows_is_not_called_better_than_greedy():
    (pair,) = mc.compare("kurko", overflows, "greedy", matches=2000, seed=1).pairs.itertuples()
    assert pair.win_rate_low < 0.246 < pair.win_rate_high < 0.28


def test_a_kurko_strategy_that_always_trips_leaks_nothing():
    def memory_after(deals):
        outcome(["greedy", always_huge], deals=deals)
        return psutil.Process().memory_info().rss

    before = memory_after(100)
    assert memory_after(2000) - before < 100e6  # its lists come to 300 MB


def test_a_kurko_error_stops_training_against_the_strategy():
    with pytest.raises(mc.StrategyError, match=r"math domain error|expected a positive"):
        mc.train("kurko", against=unguarded_log, effort=0.001, seed=1)


def test_generated_kurko_strategies_decide_as_python_does(tmp_path):
    places, seeds, in_compiled_code = list(positions()), range(30), 0
    for seed in seeds:
        source, found, wanted, made = decided_both_ways(seed, tmp_path, places)
        assert found == wanted, source
        in_compiled_code += made
    assert in_compiled_code > len(seeds) * len(places) / 3
