"""A user's strategy that goes wrong stops the run, and is told where."""

import random
import shlex
import sys

import numpy as np
import pytest
from game_helpers import outcome
from processes import run

import montecarlo as mc
from montecarlo.games.kurko import ACE

WEIGHT_ARRAY = np.array([3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9])


def illegal(view, moves, rng):
    return max(moves) + 64 if view.trick == 3 else min(moves)


def fractional(view, moves, rng):
    return max(moves) + 0.0 if view.trick == 3 else min(moves)


def truthful(view, moves, rng):
    return 1 in moves or min(moves)


def forgetful(view, moves, rng):
    if view.trick < 3:
        return min(moves)
    return None


def dividing(view, moves, rng):
    return max(moves) + 0 // (view.trick - 3)


def past_the_hand(view, moves, rng):
    return max(moves, key=lambda m: view.hand[m + 1])


def past_a_list(view, moves, rng):
    return list(moves)[2]


def past_the_memory(view, moves, rng):
    view.memory[view.trick * 5] = 1
    return max(moves)


def past_an_array(view, moves, rng):
    return max(moves, key=lambda m: WEIGHT_ARRAY[m * 1000])


def meddling(view, moves, rng):
    view.hand[ACE] = 4
    return max(moves)


def prying(view, moves, rng):
    return view._public.deck[30]


def quitting(view, moves, rng):
    sys.exit()


def past_flat_memory(view, moves, rng):
    for place in range(4000):
        view.memory.flat[place] = -1
    return max(moves)


def misspelling_a_rule(view, moves, rng):
    return max(moves) if view.rules.follow == "baet" else min(moves)


def looking_in_counts(view, moves, rng):
    return max(moves) if ACE in view.hand else min(moves)


def looking_for_a_name(view, moves, rng):
    return max(moves) if "A" in moves else min(moves)


def keeping_a_fraction(view, moves, rng):
    view.memory[0] += 0.6
    return max(moves)


@pytest.mark.parametrize(
    ("strategy", "what"),
    [
        (quitting, "SystemExit"),
        (past_flat_memory, "IndexError"),
        (misspelling_a_rule, "never 'baet'"),
        (looking_in_counts, "these are counts"),
        (looking_for_a_name, "are numbers"),
        (keeping_a_fraction, "whole numbers, not 0.6"),
        (illegal, "not a legal move"),
        (fractional, "a float"),
        (truthful, "a bool"),
        (forgetful, "returned None"),
        (dividing, "ZeroDivisionError"),
        (past_the_hand, "IndexError"),
        (past_a_list, "IndexError"),
        (past_the_memory, "IndexError"),
        (past_an_array, "IndexError"),
        (meddling, "TypeError"),
        (prying, "AttributeError"),
    ],
)
def test_a_fault_stops_the_run_and_says_where(strategy, what):
    messages = []
    for interpret in (False, True):
        with pytest.raises(mc.StrategyError, match=what) as stopped:
            outcome(["greedy", strategy, "greedy"], interpret=interpret)
        messages.append(str(stopped.value))
    assert messages[0] == messages[1]
    for part in (f"{strategy.__name__} in seat 1", __file__, "hand:", "Legal moves:", "--seed 3 --index"):
        assert part in messages[0]


def test_the_printed_command_replays_the_fault(folder):
    (folder / "my play.py").write_text("def mine(view, moves, rng):\n    return list(moves)[view.trick // 3 * 2]\n")
    status, out, err = run("simulate kurko -p 3 -r jokers=0 -s 'my play.py:mine' --matches 100 --seed 4")
    assert (status, out) == (1, "")
    assert "my play.py, line 2" in err
    assert "Traceback" not in err
    status, story, again = run(shlex.join(shlex.split(err.partition("Replay: ")[2])[1:]))
    assert (status, again[again.index("Error") :]) == (1, err[err.index("Error") :])
    assert "is dealt" in story


def with_random(view, moves, rng):
    return random.choice(list(moves))


def with_numpy_random(view, moves, rng):
    return moves[np.random.randint(len(moves))]


def with_a_late_import(view, moves, rng):
    from random import choice

    return choice(list(moves))


@pytest.mark.parametrize("strategy", [with_random, with_numpy_random, with_a_late_import])
def test_randomness_that_escapes_the_seed_is_refused(strategy):
    with pytest.raises(ValueError, match=r"rng\.choice"):
        outcome(strategy)
