"""A real scheduler and worker processes, on loopback."""

import importlib.util
import json
import os
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack

import distributed
import pytest
from manual import ROOT, with_real_output
from processes import run, timeless, wait_for

import montecarlo as mc

pytestmark = pytest.mark.xdist_group("cluster")


class Farm:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        self.launch("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        self.client = stack.enter_context(
            distributed.Client(scheduler_file=str(folder / "scheduler.json"), timeout=120, set_as_default=False)
        )
        self.address = json.loads((folder / "scheduler.json").read_text())["address"]

    def launch(self, *words):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *words, *local], cwd=self.folder, stderr=subprocess.DEVNULL
        )
        self.stack.callback(process.wait)
        self.stack.callback(process.kill)
        return process

    def add_worker(self, *words):
        count = len(self.client.nthreads())
        process = self.launch("worker", self.address, "--nthreads", "1", "--no-nanny", *words)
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
        farm.add_worker()
        yield farm


@pytest.mark.parametrize(
    "ask",
    [
        lambda **where: mc.simulate("kurko", deals=50_000, vary="jokers=2,3", seed=1, **where),
        lambda **where: mc.odds("kurko", "ace_last", hand="A 2", precision=0.01, seed=1, **where),
        lambda **where: mc.compare("kurko", "greedy", "random", seed=1, **where),
        lambda **where: mc.tune("kurko", "expert", matches=40, generations=2, seed=1, **where),
    ],
    ids=["simulate", "odds", "compare", "tune"],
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


def test_a_strategys_fault_comes_back_from_the_worker(farm):
    with pytest.raises(mc.StrategyError, match="not a legal move"):
        mc.simulate("kurko", strategies=lambda view, moves, rng: 40, deals=10, scheduler=farm.client)


def test_a_worker_killed_in_mid_run_changes_nothing(farm, monkeypatch):
    from montecarlo.engine.cluster import Cluster

    worker, collect, collected = farm.add_worker(), Cluster.collect, []

    def collect_then_kill(self, future):
        collected.append(future.key)
        if len(collected) == 12:
            threading.Thread(target=worker.kill).start()
        return collect(self, future)

    monkeypatch.setattr(Cluster, "collect", collect_then_kill)
    monkeypatch.setattr(Cluster, "largest_chunk", 20_000)
    options = {"strategies": "random", "deals": 1_000_000, "seed": 1}
    assert timeless(mc.simulate("kurko", scheduler=farm.client, **options)) == timeless(mc.simulate("kurko", **options))
    assert worker.wait(10) != 0
    wait_for(lambda: len(farm.client.nthreads()) == 1)


def test_a_worker_on_another_version_is_named(farm):
    (farm.folder / "older.py").write_text("import montecarlo.core.version as v\nv.VERSION = '0.0.1'\n")
    worker = farm.add_worker("--preload", os.fspath(farm.folder / "older.py"))
    with pytest.raises(mc.RunError, match=r"A worker runs montecarlo 0\.0\.1"):
        mc.simulate("kurko", deals=10, scheduler=farm.client)
    farm.remove(worker)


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
