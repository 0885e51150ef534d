"""A real scheduler and worker processes, on loopback."""

import importlib.util
import json
import logging
import os
import socket
import subprocess
import sys
import threading
import types
from contextlib import ExitStack

import distributed
import pytest
from game_files import written
from manual import ROOT, with_real_output
from processes import finish, run, start, timeless, wait_for

import montecarlo as mc
from montecarlo.core.sources import strategies_folder

pytestmark = pytest.mark.xdist_group("cluster")


class Farm:
    def __init__(self, folder, stack, **environment):
        self.folder, self.stack = folder, stack
        self.scheduler = self.launch("scheduler", "--port", "0", "--scheduler-file", "scheduler.json", **environment)
        self.client = stack.enter_context(
            distributed.Client(scheduler_file=str(folder / "scheduler.json"), timeout=120, set_as_default=False)
        )
        self.address = json.loads((folder / "scheduler.json").read_text())["address"]

    def launch(self, *words, **environment):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *words, *local],
            cwd=self.folder,
            stderr=subprocess.DEVNULL,
            env=os.environ | environment,
        )
        self.stack.callback(process.wait)
        self.stack.callback(process.kill)
        return process

    def add_worker(self, *words, **environment):
        count = len(self.client.nthreads())
        process = self.launch("worker", self.address, "--nthreads", "1", "--no-nanny", *words, **environment)
        self.client.wait_for_workers(count + 1, timeout=120)
        return process

    def remove(self, worker):
        count = len(self.client.nthreads())
        worker.kill()
        wait_for(lambda: len(self.client.nthreads()) < count)


@pytest.fixture(scope="module")
def farm(tmp_path_factory):
    with ExitStack() as stack:
        farm = Farm(tmp_path_factory.mktemp("farm"), stack)
        farm.add_worker(MONTECARLO_CACHE_DIR=str(tmp_path_factory.mktemp("cold")))
        yield farm


def test_a_game_of_ones_own_travels_with_its_helpers(farm, folder):
    (folder / "helpers.py").write_text("def worth(card):\n    return card % 5\n", encoding="utf-8")
    name = written(
        "self.pack.rank_of(card)", "worth(card)", "from montecarlo", "from helpers import worth\nfrom montecarlo"
    )
    here, there = (
        mc.simulate(name, strategies="greedy", deals=3000, seed=1, scheduler=where) for where in (None, farm.client)
    )
    assert here.to_dict()["sides"] == there.to_dict()["sides"]


@pytest.mark.parametrize(
    "ask",
    [
        lambda **where: mc.simulate("kurko", deals=50_000, vary="jokers=2,3", seed=1, **where),
        lambda **where: mc.odds("kurko", "ace_last", hand="A 2", precision=0.01, seed=1, **where),
        lambda **where: mc.odds(
            "kurko", "last_trick@0 and not ace_last", given="dealt_aces@0 < 2", by="dealt_lowest", seed=1, **where
        ),
        lambda **where: mc.simulate("kurko", matches=3000, score="20-0-5-9", seed=1, **where),
        lambda **where: mc.compare(
            "kurko", str(strategies_folder() / "champions/kurko.npz"), "random", seed=1, **where
        ),
        lambda **where: mc.tune("kurko", "expert", matches=40, generations=2, seed=1, **where),
    ],
    ids=["simulate", "odds", "conditions", "score", "compare", "tune"],
)
def test_the_result_equals_the_local_one(farm, ask):
    assert timeless(ask(scheduler=farm.client)) == timeless(ask())


def test_a_report_equals_the_local_one(farm, folder):
    options = {"effort": 0.01, "seed": 1, "sheet": True}
    mc.report("kurko", "there.html", data="there", scheduler=farm.client, **options)
    mc.report("kurko", "here.html", data="here", **options)
    tables = [{path.name: path.read_text() for path in (folder / place).glob("*.csv")} for place in ("there", "here")]
    assert tables[0] == tables[1] != {}


def test_a_users_file_and_its_helper_travel_to_the_workers(farm, folder):
    (folder / "tools.py").write_text("def worth(view, rank):\n    return rank - view.seen[rank]\n")
    body = "import tools\ndef mine(view, moves, rng):\n    return max(moves, key=lambda m: tools.worth(view, m))\n"
    (folder / "mine.py").write_text(body)
    status, out, err = run(
        f"simulate kurko -s mine.py:mine --deals 9k --seed 1 --format json --scheduler {farm.address}"
    )
    assert status == 0, err
    assert timeless(json.loads(out)) == timeless(mc.simulate("kurko", strategies="mine.py:mine", deals=9000, seed=1))


def wary(view, moves, rng):
    return max(moves, key=lambda move: move / 40 + 2 ** -view.unseen[move])


def compiled_on_worker():
    from montecarlo.simulation import cluster

    return {
        p.name: bool(bot.address)
        for job in cluster._jobs.values()
        for p, bot in zip(job.setups[0].lineup, job._bots[0], strict=True)
    }


def test_a_worker_compiles_what_compiles_here_and_plays_it_alike(farm):
    options = {"strategies": [wary, "ducker"], "deals": 3000, "seed": 1}
    there = mc.simulate("kurko", scheduler=farm.client, **options)
    assert timeless(there) == timeless(mc.simulate("kurko", **options))
    assert timeless(there) == timeless(mc.simulate("kurko", interpret=True, **options))
    (compiled,) = farm.client.run(types.FunctionType(compiled_on_worker.__code__, {})).values()
    assert (compiled["wary"], compiled["ducker"]) == (True, True)


TOOLS = """
import functools
class Scale:
    def of(self, rank):
        return -abs(rank - 7)
@functools.cache
def worth(rank):
    return Scale().of(rank) if rank < 11 else worth(rank - 1) - 1
"""


@pytest.mark.parametrize(
    "body",
    [
        "from tools import worth\ndef mine(view, moves, rng):\n    return max(moves, key=worth)",
        "def mine(view, moves, rng):\n    import tools\n    return max(moves, key=tools.worth)",
        TOOLS + "def mine(view, moves, rng):\n    return max(moves, key=worth)",
    ],
    ids=["cached", "imported inside", "in the file"],
)
def test_any_helper_travels_and_the_notice_comes_back(farm, folder, capsys, body):
    (folder / "tools.py").write_text(TOOLS)
    (folder / "mine.py").write_text(body)
    options = {"strategies": "mine.py:mine", "deals": 50, "seed": 1}
    there = mc.simulate("kurko", scheduler=farm.client, **options)
    assert capsys.readouterr().err.count("runs as Python") == 1
    assert timeless(there) == timeless(mc.simulate("kurko", **options))


def test_a_strategys_fault_comes_back_with_its_file_and_line(farm, folder):
    (folder / "mine.py").write_text("def mine(view, moves, rng):\n    return list(moves)[9]")
    with pytest.raises(mc.StrategyError, match=r"mine\.py, line 2: return list\(moves\)\[9\]"):
        mc.simulate("kurko", strategies="mine.py:mine", deals=10, scheduler=farm.client)


def test_a_worker_killed_in_mid_run_changes_nothing(farm, monkeypatch):
    from montecarlo.simulation.cluster import Cluster

    worker, collect, collected = farm.add_worker(), Cluster.collect, []

    def collect_then_kill(self, future):
        collected.append(future.first)
        if len(collected) == 12:
            threading.Thread(target=worker.kill).start()
        return collect(self, future)

    monkeypatch.setattr(Cluster, "collect", collect_then_kill)
    monkeypatch.setattr(Cluster, "largest_chunk", 20_000)
    options = {"strategies": "random", "deals": 1_000_000, "seed": 1}
    assert timeless(mc.simulate("kurko", scheduler=farm.client, **options)) == timeless(mc.simulate("kurko", **options))
    assert worker.wait(10) != 0
    wait_for(lambda: len(farm.client.nthreads()) == 1)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("import montecarlo.core.version as v\nv.VERSION = '0.0.1'", r"0\.0\.1"),
        ("import montecarlo.strategies as s\ns.__path__ = ['.']", ".*strategies"),
    ],
)
def test_a_worker_with_other_code_is_named(farm, change, named):
    (farm.folder / "older.py").write_text(change)
    worker = farm.add_worker("--preload", os.fspath(farm.folder / "older.py"))
    with pytest.raises(mc.RunError, match=f"A worker runs montecarlo {named}"):
        mc.simulate("kurko", deals=10, scheduler=farm.client)
    farm.remove(worker)


def test_a_run_waits_for_a_lost_worker_and_ends_in_a_line_with_the_scheduler(folder):
    with ExitStack() as stack:
        farm = Farm(folder, stack, DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES="0")  # each death gives chunks up
        worker = farm.add_worker()
        process = start(f"simulate kurko -s random --deals 1e12 --seed 1 --save run.json --scheduler {farm.address}")
        stack.callback(process.kill)
        wait_for((folder / "run.json").exists)
        farm.remove(worker)
        assert "Waiting for one" in process.stderr.readline()
        played = mc.load("run.json").n
        farm.add_worker()
        wait_for(lambda: mc.load("run.json").n > played + 2_000_000)
        farm.client.close()
        farm.scheduler.kill()
        status, _, err = finish(process)
    assert (status, err.count("\n")) == (1, 1), err
    assert err.startswith("Error: Contact with the cluster was lost")
    saved = mc.load("run.json")
    assert timeless(saved) == timeless(mc.simulate("kurko", strategies="random", deals=saved.n, seed=1)) | {
        "partial": True
    }


def test_a_chunk_that_keeps_killing_workers_is_given_up(farm, monkeypatch):
    from montecarlo.simulation.cluster import Cluster

    def killed(self, task):
        tries.append(task.first)
        raise distributed.KilledWorker("play", None, 3)

    tries = []
    monkeypatch.setattr(Cluster, "_result", killed)
    with pytest.raises(mc.RunError, match="Workers keep dying"):
        mc.simulate("kurko", deals=10, scheduler=farm.client)
    assert tries == [0] * 4


def test_an_unreachable_scheduler_is_refused():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, but not listening
        status, _, err = run(f"simulate kurko --scheduler 127.0.0.1:{ours.getsockname()[1]}")
    assert status == 2
    assert err.startswith("Error: Cannot reach a scheduler")
    assert err.count("\n") == 1


def test_missing_extras_are_named(monkeypatch, folder):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(ValueError, match=r"\[cluster\]"):
        mc.simulate("kurko", scheduler="127.0.0.1:0")
    with pytest.raises(ValueError, match=r"\[parquet\]"):
        mc.simulate("kurko", rows="rows.parquet")


def test_the_manuals_example_runs(farm, folder):
    text = (ROOT / "docs/long-runs.md").read_text(encoding="utf-8")
    assert with_real_output(text, farm.address) == text


def test_a_cluster_that_adapts_from_no_workers():
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=0, **local) as cluster, distributed.Client(cluster) as client:
        cluster.adapt(minimum=0, maximum=1)
        found = mc.simulate("kurko", deals=500, seed=1, scheduler=client)
    assert timeless(found) == timeless(mc.simulate("kurko", deals=500, seed=1))


def test_an_address_leaves_the_loggers_as_they_were(farm):
    loggers = [logging.getLogger(name) for name in ("distributed", "distributed.client")]
    before = [logger.level for logger in loggers]
    mc.simulate("kurko", deals=10, scheduler=farm.address)
    assert [logger.level for logger in loggers] == before


def test_a_failure_beside_another_version_of_dask_names_the_versions(farm, monkeypatch):
    def cut_off(*_, **__):
        raise OSError("stream is closed")

    versions = farm.client.get_versions()
    versions["scheduler"]["packages"]["distributed"] = "2020.1.0"
    monkeypatch.setattr(farm.client, "get_versions", lambda: versions)
    monkeypatch.setattr(farm.client, "submit", cut_off)
    with pytest.raises(mc.RunError, match=r"scheduler runs Dask 2020\.1\.0, but this is"):
        mc.simulate("kurko", deals=10, scheduler=farm.client)
