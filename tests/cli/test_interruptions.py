"""Ctrl-C and sudden death."""

import json
import os
import signal

import pytest
from processes import finish, start, timeless, wait_for

import montecarlo as mc

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends signals")


def test_ctrl_c_gives_the_figures_so_far(folder):
    process = start("simulate kurko -s random --deals 1e12 --seed 1 --save run.json --format json")
    wait_for((folder / "run.json").exists)
    process.send_signal(signal.SIGINT)
    status, out, _ = finish(process)
    partial = json.loads(out)
    assert (status, partial["partial"]) == (130, True)
    whole = mc.simulate("kurko", strategies="random", deals=partial["n"], seed=1)
    assert timeless(partial) == timeless(whole) | {"partial": True} == timeless(mc.load("run.json"))
    assert repr(mc.load("run.json")).startswith("PARTIAL")


@pytest.mark.parametrize("mode", ["", "--interpret"])
def test_ctrl_c_ends_a_strategy_that_loops_for_ever(folder, mode):
    (folder / "stuck.py").write_text(
        "import sys, threading, time\n"
        "def stuck(view, moves, rng):\n    while view.trick:\n        rng.random()\n    return 0\n"
        "def names():\n"
        "    for frame in sys._current_frames().values():\n"
        "        while frame:\n            yield frame.f_code.co_qualname\n            frame = frame.f_back\n"
        "def watch():\n    while 'Simulator.play' not in names():\n        time.sleep(0.05)\n    print('stuck')\n"
        "threading.Thread(target=watch, daemon=True).start()"
    )
    process = start(f"simulate kurko -s stuck.py:stuck {mode}", PYTHONUNBUFFERED="1")
    assert process.stdout.read(5) == "stuck"
    process.send_signal(signal.SIGINT)
    status, _, err = finish(process)
    assert (status, "Traceback" in err, "runs as Python" in err) == (130, False, False)


def test_a_killed_run_resumes_to_the_unbroken_result(folder):
    process = start("odds kurko -s random --deals 1e12 --seed 1 --save run.json")
    wait_for((folder / "run.json").exists)
    process.kill()
    finish(process)
    options = {"strategies": "random", "deals": mc.load("run.json").n + 5000, "seed": 1}
    assert timeless(mc.odds("kurko", resume="run.json", **options)) == timeless(mc.odds("kurko", **options))


def test_sigterm_saves_the_run_and_leaves_no_scratch_file(folder):
    process = start("simulate kurko -s random --deals 1e12 --seed 1 --save run.json --rows rows.csv")
    wait_for((folder / "run.json").exists)
    process.terminate()
    status, out, _ = finish(process)
    assert (status, out.startswith("PARTIAL")) == (143, True)
    assert sorted(path.name for path in folder.iterdir()) == ["rows.csv", "run.json"]
