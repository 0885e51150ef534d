"""Strategies as users write them: what compiles, and what falls back to Python."""

import numpy as np
import pandas as pd
import pytest
from game_helpers import outcome

import montecarlo as mc
from montecarlo.games.kurko import ACE, RANKS

WEIGHTS = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9]
WEIGHT_ARRAY = np.array(WEIGHTS)


def worth(view, rank):
    return view.hand[rank] * 3 + view.seen[rank]


def highest(view, moves, rng):
    return max(moves)


def with_key(view, moves, rng):
    return max(moves, key=lambda m: worth(view, m))


def with_tuple_key(view, moves, rng):
    return min(moves, key=lambda m: (view.hand[m], -m))


def with_comprehension(view, moves, rng):
    pairs = [m for m in moves if view.hand[m] > 1]
    return pairs[-1] if pairs else rng.choice([m for m in moves])  # noqa: C416


def with_generators(view, moves, rng):
    if any(view.hand[r] > 1 for r in range(RANKS)) and sum(view.unseen[r] for r in moves) > 5:
        return next((m for m in moves if m > 5), min(moves))
    return max((m for m in moves if m != ACE), default=ACE)


def with_nested_keys(view, moves, rng):
    return max(moves, key=lambda m: sum(view.unseen[r] for r in range(RANKS) if r > m) % 5)


def with_sorting(view, moves, rng):
    return sorted(moves)[len(moves) // 2]


def with_sorting_by_key(view, moves, rng):
    return sorted(moves, key=lambda m: WEIGHTS[m] * 20 + m, reverse=True)[0]


def with_tables(view, moves, rng):
    return max(moves, key=lambda m: WEIGHTS[m] + WEIGHT_ARRAY[-1 - m] / 2)


def with_a_dict(view, moves, rng):
    values = {m: view.seen[m] + m / 100 for m in moves}
    return max(moves, key=lambda m: values[m])


def with_chance(view, moves, rng, wild=0.3, calm=False, steps=2):
    if not calm and rng.random() < wild:
        return rng.choice(moves)
    return moves[rng.integers(len(moves)) // steps]


def with_memory(view, moves, rng):
    view.memory[15] += 1
    return max(moves) if view.memory[15] % 2 else min(moves)


def with_whole_hand(view, moves, rng):
    return max(moves) if sum(view.hand) > 3 and max(view.hand) > 1 and any(view.seen) else min(list(moves))


def with_negative_powers(view, moves, rng):
    return max(moves, key=lambda move: 2 ** -abs(move - 7) + pow(3, -view.trick) + len(set(view.cards)) ** 2)


def with_sorting_by_the_view(view, moves, rng):
    return sorted(moves, key=lambda move: view.hand[move], reverse=view.trick > 2)[-1]


def with_or(view, moves, rng):
    return max(m for m in moves if m < 9 or m == min(moves)) or (min(moves) and max(moves)) or min(moves)


def with_a_random_fallback(view, moves, rng):
    return next((m for m in moves if m > 8), rng.choice(moves))


def with_a_random_default(view, moves, rng):
    return min([m for m in moves if rng.random() < 0.5], key=lambda m: rng.random(), default=rng.choice(moves))


decay, growth = (lambda steps: 2**-steps), (lambda steps: 2**steps)


def with_lambda_helpers(view, moves, rng):
    return max(moves) if decay(view.trick) > 0.1 and growth(view.trick) > 2 else min(moves)


def with_all_of_memory(view, moves, rng):
    if view.trick == 2:
        view.memory[1:] = 2.0
    view.memory[-1] -= 1
    return max(moves) if sum(view.memory) > len(view.memory) and 2 ** -view.memory[3] > 0.1 else min(moves)


def with_the_truth_of_counts(view, moves, rng):
    return max(moves) if view.seen else min(moves)


@pytest.mark.parametrize(
    "strategy",
    [
        *(with_lambda_helpers, with_all_of_memory, with_the_truth_of_counts),
        lambda view, moves, rng: max(moves, key=lambda move: 2 ** -abs(move - 7)),
        *(with_negative_powers, with_sorting_by_the_view, with_or, with_a_random_fallback, with_a_random_default),
        *(with_key, with_tuple_key, with_comprehension, with_generators, with_nested_keys, with_sorting),
        *(with_sorting_by_key, with_tables, with_a_dict, with_chance, with_memory, with_whole_hand),
    ],
)
def test_what_people_write_first_compiles_and_agrees_with_python(strategy, capsys):
    compiled = outcome(strategy)
    assert "runs as Python" not in capsys.readouterr().err
    assert compiled == outcome(strategy, interpret=True)
    assert compiled != outcome("greedy")


@pytest.mark.parametrize("interpret", [False, True])
def test_the_highest_move_is_greedy(interpret):
    assert outcome(highest, interpret=interpret) == outcome("greedy")


def test_memory_lasts_a_match_and_no_longer():
    def counts_deals(view, moves, rng):
        if view.memory[0] > view.deal or (view.deal > 6 and view.memory[0] == 0):
            raise ValueError
        view.memory[0] = view.deal
        return max(moves)

    assert outcome(counts_deals, deals=None, matches=50) == outcome("greedy", deals=None, matches=50)


def test_parameters_are_set_without_compiling():
    from montecarlo.jit.compiler import compiling

    declared = mc.strategy("kurko")(with_chance)
    usual, compiled = outcome(declared), len(compiling._compiled)
    for change in ({"wild": 1}, {"calm": "true"}, {"steps": "3"}):
        assert usual != outcome(declared.using(**change)) == outcome(declared.using(**change), interpret=True)
    assert len(compiling._compiled) == compiled
    with pytest.raises(ValueError, match="whole number"):
        declared.using(steps=2.5)


def with_pandas(view, moves, rng):
    return pd.Series(list(moves)).max()


def with_recursion(view, moves, rng, depth=3):
    return with_recursion(view, moves, rng, depth - 1) if depth else max(moves)


def with_a_set(view, moves, rng):
    return max(list(set(moves)))


def with_a_walrus(view, moves, rng):
    last = min(moves)
    return last if all((last := m) >= 0 for m in moves) else None


def with_a_spent_generator(view, moves, rng):
    ones = (1 for _ in moves)
    return max(moves) if sum(ones) > sum(ones) else min(moves)


def with_a_rules_word(view, moves, rng):
    return max(moves) if view.rules.follow == "beat" and view.rules.ties != "all" else min(moves)


def with_a_rules_words(view, moves, rng, wanted="low"):
    return max(moves) if view.rules.last_ace in (wanted, "high") else min(moves)


def with_a_flat_array(view, moves, rng):
    return max(moves) + 0 * WEIGHT_ARRAY.flat[3]


def test_a_house_rule_compares_with_its_word_in_compiled_code(capsys):
    assert outcome(with_a_rules_word) == outcome("greedy")
    assert "runs as Python" not in capsys.readouterr().err


def test_a_helper_without_source_runs_as_python(capsys):
    names = {}
    exec("def decay(steps):\n    return 2**-steps", names)
    helper = names["decay"]
    assert outcome(lambda view, moves, rng: max(moves) if helper(view.trick) > 0 else min(moves)) == outcome("greedy")
    assert "decay, whose source cannot be read" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("strategy", "reason", "line"),
    [
        (with_a_rules_words, "this use of `in`", 1),
        (with_a_flat_array, "`.flat` of array", 1),
        (with_pandas, "pandas", 1),
        (with_recursion, "calls itself", 0),
        (with_a_set, "`list` of set", 1),
        (with_a_walrus, ":=", 2),
        (with_a_spent_generator, "generator", 1),
    ],
)
def test_what_cannot_compile_runs_as_python_with_one_notice(strategy, reason, line, capsys):
    assert outcome(strategy) == outcome("greedy")
    (notice,) = [text for text in capsys.readouterr().err.splitlines() if "Compiling" not in text]
    assert f"test_user_strategies.py, line {strategy.__code__.co_firstlineno + line}" in notice
    assert reason in notice
