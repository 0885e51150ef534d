"""One seed gives one result, and the cache never serves old code."""

import json
import math
import os
import shutil
import threading
from pathlib import Path

import pytest
from processes import run, run_python, timeless

import montecarlo as mc
from montecarlo.games.catalog import game_names
from montecarlo.simulation import table_code
from montecarlo.simulation.threads import Executor

LINE_UP = ["expert", "random", "greedy"]


def simulate(name, **options):
    players = {"porrazo": 3}.get(name)
    line_up = LINE_UP + ["champion"] * (name == "kurko")  # one game shows that the network's sums are the same
    return timeless(mc.simulate(name, players=players, strategies=line_up, deals=3000, seed=7, **options))


@pytest.mark.parametrize("name", game_names())
def test_threads_and_chunks_change_nothing(name, monkeypatch):
    expected = simulate(name, threads=1)
    assert simulate(name, threads=5) == expected
    monkeypatch.setattr(Executor, "largest_chunk", 37)
    assert simulate(name, threads=2) == expected


HEARTS = str(Path(__file__).parents[2] / "examples" / "games" / "hearts.py")
TAILORED = [
    ("kurko", ["expert"], {"players": 5, "rules": {"follow": "free", "limit": 20}}),
    ("kurko", ["expert"], {"players": 5, "rules": {"follow": "led", "limit": 20}}),
    ("cangkul", ["champion", "random", "playbook"], {}),
    ("cuarenta", ["greedy"], {"rules": {"overlook": 0.3, "capture": "may"}, "rows": True, "row_details": "sources"}),
    ("porrazo", ["champion"], {"players": 3, "rules": {"wrap": False}}),
    ("cuajo", ["expert", "greedy"], {}),
    (HEARTS, ["greedy"], {}),
]


@pytest.mark.parametrize(("name", "strategies", "options"), TAILORED, ids=[Path(each[0]).stem for each in TAILORED])
def test_code_tailored_to_a_table_plays_the_same(name, strategies, options, monkeypatch):
    def played():
        return timeless(mc.simulate(name, strategies=strategies, matches=300, seed=3, threads=1, **options))

    with monkeypatch.context() as patch:
        patch.setattr("montecarlo.simulation.simulator.table_code", lambda *_: None)
        expected = played()
    monkeypatch.setattr(table_code, "PATIENCE", 0)
    for _ in ("compiled", "read from the disk"):
        monkeypatch.setattr(table_code, "_tables", {})
        assert played() == expected
        (code,) = table_code._tables.values()
        assert code.copies
        monkeypatch.setattr(table_code, "PATIENCE", math.inf)
    assert mc.replay(name, strategies=strategies, seed=3, players=options.get("players")).over


def test_kurko_advice_never_stops_to_tailor(monkeypatch):
    monkeypatch.setattr(table_code, "PATIENCE", 0)
    monkeypatch.setattr(table_code, "_tables", {})
    mc.advise("kurko", "3 4 8 10 Q A", rules={"limit": 77}, strategies="greedy", deals=500)
    assert [code.copies for code in table_code._tables.values()] == [{}]


@pytest.mark.parametrize("name", game_names())
def test_nothing_overflows_and_a_processor_without_special_instructions_gives_the_same(name, tmp_path):
    code = f"""
import json, sys, numba
sys.path[:0] = {[str(folder) for folder in Path(__file__).parents[:2]]!r}
import overflow_watch, test_reproducibility
overflow_watch.watch()
def control(number): return number + 1
numba.njit(control)(2**63 - 1)
open({str(tmp_path / "run.json")!r}, "w").write(json.dumps(test_reproducibility.simulate({name!r})))
"""
    out = run_python(code, NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="", MONTECARLO_CACHE_DIR=str(tmp_path))
    (only_report,) = set(out.splitlines())
    assert "control" in only_report
    assert json.loads((tmp_path / "run.json").read_text()) == simulate(name)


def test_a_drawn_seed_is_shown_and_repeats_the_run():
    first = mc.simulate("kurko", deals=100)
    assert f"seed {first.seed}" in repr(first)
    assert timeless(mc.simulate("kurko", deals=100, seed=first.seed)) == timeless(first)


def test_simulating_from_two_threads_at_once():
    found = {}
    threads = [threading.Thread(target=lambda n=n: found.update({n: simulate(n)})) for n in ("kurko", "cangkul")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found == {name: simulate(name) for name in ("kurko", "cangkul")}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_simulating_before_and_after_a_fork():
    code = """
import multiprocessing
import montecarlo as mc

def sides(seed):
    return mc.simulate("kurko", strategies="random", deals=5000, seed=seed).to_dict()["sides"]

before = sides(1)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(sides, [1, 1]) == [before, sides(1)])
"""
    assert run_python(code) == "True\n"


def test_a_folder_with_the_users_own_strategies_and_reports(folder):
    (folder / "reports.py").write_text("raise SystemExit('theirs')")
    mc.new("kurko", "strategies.py")
    status, out, err = run("compare kurko strategies.py greedy --deals 100 -o short.html")
    assert status == 0, err
    assert "strategies.py:strategies" in out


def test_only_the_game_asked_for_is_compiled_and_an_edited_helper_takes_effect(folder):
    package = folder / "montecarlo"
    shutil.copytree(Path(mc.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(Path(__file__).parents[2] / "strategies", package / "strategies", dirs_exist_ok=True)

    def simulate_copy():
        line = "simulate kurko -s random --deals 500 --seed 1 --format json"
        _, out, err = run(line, MONTECARLO_CACHE_DIR=str(folder / "cache"))
        return json.loads(out)["sides"], err.splitlines()

    cold, notices = simulate_copy()
    assert notices == ["Compiling Kurko; this happens once."]
    assert simulate_copy() == (cold, [])
    helper = package / "jit" / "streams.py"
    helper.write_text(helper.read_text().replace("0xA0761D6478BD642F", "0xA0761D6478BD6431"))
    assert simulate_copy()[0] != cold


def test_an_unwritable_cache_only_costs_time(folder):
    (folder / "file").touch()
    line = "simulate kurko -s random --deals 500 --seed 1 --format json"
    _, out, _ = run(line, MONTECARLO_CACHE_DIR=str(folder / "file" / "cache"))
    assert timeless(json.loads(out)) == timeless(mc.simulate("kurko", strategies="random", deals=500, seed=1))
