"""Strategies as users write them: what compiles, what falls back to Python, and what is refused."""

import random
import shlex
import sys
from textwrap import dedent

import numpy as np
import pandas as pd
import pytest
from processes import run

import montecarlo as mc
from montecarlo.games.catalog import game_names
from montecarlo.games.kurko import ACE, RANKS

WEIGHTS = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9]
WEIGHT_ARRAY = np.array(WEIGHTS)


def outcome(strategy, game="kurko", **options):
    result = mc.simulate(game, strategies=strategy, seed=3, **({"deals": 150} | options)).to_dict()
    return result["sides"], result["events"]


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


def test_a_helper_without_source_runs_as_python(capsys):
    names = {}
    exec("def decay(steps):\n    return 2**-steps", names)
    helper = names["decay"]
    assert outcome(lambda view, moves, rng: max(moves) if helper(view.trick) > 0 else min(moves)) == outcome("greedy")
    assert "source of decay cannot be read" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("strategy", "reason", "line"),
    [
        (with_a_rules_word, "with a word", 1),
        (with_a_rules_words, "with a word", 1),
        (with_a_flat_array, "not be checked", 1),
        (with_pandas, "pandas", 1),
        (with_recursion, "itself", 0),
        (with_a_set, "order", 1),
        (with_a_walrus, ":=", 2),
        (with_a_spent_generator, "generator", 1),
    ],
)
def test_what_cannot_compile_runs_as_python_with_one_notice(strategy, reason, line, capsys):
    assert outcome(strategy) == outcome("greedy")
    (notice,) = [text for text in capsys.readouterr().err.splitlines() if "Compiling" not in text]
    assert f"test_user_strategies.py, line {strategy.__code__.co_firstlineno + line}" in notice
    assert reason in notice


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


def test_edits_to_a_file_its_helper_and_its_constants_take_effect(folder):
    def write(switch, pick):
        (folder / "tools.py").write_text(f"SWITCH = {switch}\ndef late(view):\n    return view.trick >= SWITCH\n")
        body = (
            f"import tools\ndef mine(view, moves, rng):\n    return {pick}(moves) if tools.late(view) else max(moves)"
        )
        (folder / "mine.py").write_text(body)
        return outcome("mine.py:mine")

    assert write(9, "min") == outcome("greedy") != write(2, "min") != write(2, "max") == outcome("greedy")


@pytest.mark.parametrize(
    "body",
    [
        "def mine(view, moves, rng):\n    import tools\n    return tools.pick(moves)",
        "def mine(view, moves, rng):\n    from tools import pick\n    return pick(moves)",
        "import functools, tools\npick = functools.cache(tools.pick)\nmine = lambda v, moves, r: pick(moves)",
    ],
)
def test_a_helper_imported_late_or_cached_is_found_and_watched(folder, body):
    (folder / "mine.py").write_text(body)
    (folder / "tools.py").write_text("def pick(moves):\n    return max(moves)")
    assert outcome("mine.py:mine", save="run.json") == outcome("greedy")
    (folder / "tools.py").write_text("def pick(moves):\n    return min(moves)")
    with pytest.raises(ValueError, match="code of the strategies"):
        outcome("mine.py:mine", resume="run.json")
    (folder / "tools.py").write_text("import random\ndef pick(moves):\n    return random.choice(moves)")
    with pytest.raises(ValueError, match="seed does not control"):
        outcome("mine.py:mine")


def test_edits_in_a_notebook_take_effect(capsys):
    from IPython.core.interactiveshell import InteractiveShell

    shell = InteractiveShell(user_ns={"mc": mc})

    def after(cell):
        shell.run_cell(dedent(cell), store_history=True).raise_error()
        return outcome(shell.user_ns["mine"])

    first = """
        SIGN = 1
        def value(move):
            return SIGN * move
        @mc.strategy("kurko")
        def mine(view, moves, rng):
            return max(moves, key=lambda m: value(m))
    """
    assert after(first) == outcome("greedy") != after("SIGN = -1")
    assert after("def value(move):\n    return move") == outcome("greedy")
    assert "runs as Python" not in capsys.readouterr().err


@pytest.mark.parametrize("name", game_names())
def test_new_writes_a_working_strategy_and_never_overwrites(name, folder, capsys):
    spec = mc.new(name, "mine.py")
    assert outcome(spec, name, deals=20) == outcome(spec, name, deals=20, interpret=True)
    assert "runs as Python" not in capsys.readouterr().err
    (folder / "mine.py").write_text("precious")
    with pytest.raises(ValueError, match="already exists"):
        mc.new(name, "mine.py")
    assert (folder / "mine.py").read_text() == "precious"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("def mine(view, moves, rng)\n    return 1", "line 1: SyntaxError"),
        ("\nimport nothing_of_the_kind", "line 2: ModuleNotFoundError"),
        ("def mine(view, moves):\n    return 1", r"\(view, moves, rng\)"),
        ("import montecarlo as mc\n@mc.strategy('cuajo')\ndef mine(view, moves, rng): ...", "for cuajo, not kurko"),
    ],
)
def test_a_broken_strategy_file_is_refused(folder, text, cause):
    (folder / "mine.py").write_text(text)
    with pytest.raises(ValueError, match=cause):
        outcome("mine.py:mine")
