"""Saving, resuming and loading."""

import errno
import json
import os
import shutil
from functools import partial
from pathlib import Path

import pytest
from game_helpers import DATA
from processes import timeless

import montecarlo as mc
from montecarlo.simulation.threads import Executor

QUESTIONS = {
    "simulate": partial(mc.simulate, "kurko", strategies="random"),
    "varied": partial(mc.simulate, "kurko", strategies="random", vary={"players": [3, 4]}),
    "odds": partial(mc.odds, "kurko", "ace_last", hand="A 2", given="forced_low", by="turn"),
    "compare": partial(mc.compare, "kurko", "greedy", "random"),
    "tournament": partial(mc.compare, "kurko", "greedy", "random", "expert"),
}


@pytest.mark.parametrize("kind", QUESTIONS)
def test_an_extended_run_equals_an_unbroken_one(folder, kind):
    ask = QUESTIONS[kind]
    short = ask(deals=300, seed=5, save="run.json")
    assert mc.load("run.json").to_dict() == short.to_dict()
    assert timeless(ask(deals=2000, resume="run.json")) == timeless(ask(deals=2000, seed=5))
    assert mc.load("run.json").n == 2000


@pytest.mark.parametrize("kind", QUESTIONS)
@pytest.mark.parametrize("unit", ["deals", "matches"])
def test_a_run_resumed_without_a_size_plays_to_the_one_that_was_asked(folder, monkeypatch, kind, unit):
    def interrupted(*arguments):
        yield next(chunks(*arguments))
        raise KeyboardInterrupt

    ask = partial(QUESTIONS[kind], **({"by": None} if kind == "odds" else {}))
    chunks = Executor.chunks
    with monkeypatch.context() as patch:
        patch.setattr(Executor, "chunks", interrupted)
        assert ask(**{unit: 700}, seed=5, save="run.json").n < 700
        assert ask(resume="run.json").n < 700
    assert timeless(ask(resume="run.json")) == timeless(ask(**{unit: 700}, seed=5))


@pytest.mark.parametrize("cap", [100, 8000, 9001])
def test_a_comparison_that_stops_by_itself_resumes_exactly(folder, cap):
    ask = partial(mc.compare, "cangkul", "greedy", "random", seed=2)
    assert ask(cap=cap, save="run.json").pairs["verdict"][0] == "undecided" or cap > 100
    assert timeless(ask(resume="run.json")) == timeless(ask())


def test_a_run_to_a_precision_resumes_exactly(folder):
    ask = partial(mc.odds, "kurko", "ace_last", strategies="random", seed=2)
    ask(precision=0.02, save="run.json")
    assert timeless(ask(precision=0.005, resume="run.json")) == timeless(ask(precision=0.005))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rules": {"jokers": 3}}, "house rules.*jokers=2.*jokers=3"),
        ({"seed": 6}, "seed"),
        ({"players": 3}, "players"),
        ({"strategies": "greedy"}, "strategies"),
        ({"deals": 10}, "already holds 300"),
        ({"deals": None, "matches": 600}, "unit"),
    ],
)
def test_another_run_is_not_resumed(folder, change, cause):
    QUESTIONS["simulate"](deals=300, seed=5, save="run.json")
    saved = (folder / "run.json").read_bytes()
    with pytest.raises(ValueError, match=cause):
        QUESTIONS["simulate"](**({"deals": 600, "resume": "run.json"} | change))
    assert (folder / "run.json").read_bytes() == saved


def test_edited_code_is_not_resumed_and_loading_runs_none(folder, monkeypatch):
    ask, file = partial(mc.simulate, "kurko", strategies="mine.py:mine"), folder / "mine.py"
    file.write_text("def mine(view, moves, rng):\n    return max(moves)")
    ask(deals=10, save="run.json")
    file.write_text("open('ran', 'w').close()\ndef mine(view, moves, rng):\n    return min(moves)")
    assert mc.load("run.json").n == 10
    assert not (folder / "ran").exists()
    with pytest.raises(ValueError, match="code of the strategies"):
        ask(deals=20, resume="run.json")
    monkeypatch.setattr("montecarlo.analysis.saved.sources_digest", lambda: "other")
    with pytest.raises(ValueError, match="rules and random streams"):
        ask(deals=20, resume="run.json")


def test_a_full_disk_leaves_the_last_save(folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    ask = partial(QUESTIONS["simulate"], seed=5)
    ask(deals=300, save="run.json")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(mc.RunError, match="No space"):
            ask(deals=900, resume="run.json")
    assert [path.name for path in folder.iterdir()] == ["run.json"]
    assert timeless(ask(deals=900, resume="run.json")) == timeless(ask(deals=900))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-50], "cut short"),
        (lambda text: "", "cut short"),
        (lambda text: "[1, 2]", "no format number"),
        (lambda text: text.replace('"n":300', '"n":-3'), "edited or damaged"),
        (lambda text: text.replace('"format":1', '"format":99'), "format 99.*Upgrade"),
    ],
)
def test_a_damaged_file_is_refused_with_the_reason(folder, damage, cause):
    QUESTIONS["simulate"](deals=300, save="run.json")
    (folder / "run.json").write_text(damage((folder / "run.json").read_text()))
    with pytest.raises(ValueError, match=cause):
        mc.load("run.json")
    with pytest.raises(ValueError, match=cause):
        QUESTIONS["simulate"](deals=600, resume="run.json")


def test_a_run_saved_again_by_an_editor_still_opens(folder):
    saved = QUESTIONS["odds"](deals=300, save="run.json")
    pretty = json.dumps(json.loads((folder / "run.json").read_text()), indent=2)
    (folder / "run.json").write_text(pretty, encoding="utf-8-sig", newline="\r\n")
    assert mc.load("run.json").to_dict() == saved.to_dict()


@pytest.mark.parametrize("kind", QUESTIONS)
def test_format_1_opens_whole(folder, kind):
    """These files are never written again: every later version must open them."""
    path = DATA / "format-1" / f"{kind}.json"
    stored, result = json.loads(path.read_text()), mc.load(path)
    assert stored["format"] == 1
    assert result.to_dict() == stored["result"]
    assert f"seed {stored['result']['seed']}" in repr(result)
    assert len(result.to_frame()) > 3
    assert "Kurko" in mc.report(path, "run.html").read_text(encoding="utf-8")


def test_a_kurko_run_is_not_saved_over_another_file(folder):
    (folder / "mine.py").write_text("precious")
    with pytest.raises(mc.InputError, match="not a saved run"):
        mc.simulate("kurko", deals=10, save="mine.py")
    assert (folder / "mine.py").read_text() == "precious"


def test_a_refused_save_warns_and_the_run_goes_on(folder, monkeypatch, capsys):
    def refused_at_first(part, target):
        if target.name == "run.json" and next(refusals, False):
            raise PermissionError(errno.EACCES, "Access is denied")
        return rename(part, target)

    rename, refusals = Path.replace, iter([True] * 8)
    monkeypatch.setattr(Path, "replace", refused_at_first)
    assert QUESTIONS["simulate"](deals=3000, save="run.json").n == mc.load("run.json").n == 3000
    assert capsys.readouterr().err.count("will try again") == 1
    assert [path.name for path in folder.iterdir()] == ["run.json"]


def test_a_result_is_printed_even_if_it_cannot_be_saved(cli, monkeypatch, capsys):
    def refused(*_):
        raise mc.RunError("Could not write")

    monkeypatch.setattr("montecarlo.analysis.run.write_run", refused)
    with pytest.raises(mc.RunError, match="Could not write"):
        cli("simulate kurko --deals 10 --save run.json")
    assert "Results per deal" in capsys.readouterr().out


def test_another_python_or_release_is_named_as_the_reason(folder, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("montecarlo.analysis.saved._PYTHON", "3.99")
        patch.setattr("montecarlo.players.function.fingerprint", lambda strategy: "other bytecode")
        QUESTIONS["simulate"](deals=10, save="run.json")
    with pytest.raises(mc.InputError, match=r"saved on Python 3\.99"):
        QUESTIONS["simulate"](deals=20, resume="run.json")
    shutil.copy(DATA / "format-1" / "odds.json", "old.json")
    with pytest.raises(mc.InputError, match=r"montecarlo 0\.1\.0 saved it"):
        QUESTIONS["odds"](resume="old.json")
