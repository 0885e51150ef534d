"""The drills' positions, and the words of the page."""

import json
import re

import pytest

import montecarlo as mc
from montecarlo.web import drill_file


def questions_in(path):
    return json.loads(re.search(r'id="drills">(.*?)</script>', path.read_text(encoding="utf-8"))[1])["questions"]


@pytest.mark.parametrize(
    ("name", "count", "playouts"),
    [("kurko", 18, 20_000), ("cangkul", 10, 3000), ("porrazo", 10, 3000), ("cuajo", 3, 1000)],
)
def test_each_best_move_holds_on_other_playouts(name, count, playouts, cli, folder):
    drills = cli(f"drills {name} --count {count} --seed 1 --format json")["drills"]
    levels = [each["level"] for each in drills]
    assert len(drills) == count and levels == sorted(levels) and len({each["step"] for each in drills}) >= min(count, 5)
    assert count < 10 or any(each["exception"] for each in drills)
    for drill, question in zip(drills, questions_in(folder / f"{name}-drills.html"), strict=True):
        assert mc.advise(name, record=drill["record"], deals=playouts, seed=99).best == drill["best"]
        assert [each["good"] for each in question["verdicts"]] == [
            each["move"] == drill["best"] for each in question["verdicts"]
        ]
        assert (mc.replay(drill["record"]).choice("playbook") == drill["best"]) != drill["exception"] or not drill[
            "step"
        ]


def test_one_seed_gives_one_kurko_file_within_its_size(folder, monkeypatch, capsys):
    files = [mc.drills("kurko", f"{threads}.html", count=6, seed=2, threads=threads).path for threads in (1, 2)]
    assert files[0].read_bytes() == files[1].read_bytes()
    monkeypatch.setattr(drill_file, "LARGEST_FILE", limit := files[0].stat().st_size - 1)
    fewer = mc.drills("kurko", count=6, seed=2)
    assert fewer.path.stat().st_size < limit and 0 < len(fewer.drills) < 6 and "fit in" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"count": 201}, "200"),
        ({"output": "a.pdf"}, r"\.html"),
        ({"lang": "es"}, "no language"),
        ({"output": "no/a.html"}, "no folder"),
    ],
)
def test_bad_options_are_refused_before_any_work(options, cause, folder, monkeypatch):
    monkeypatch.setattr(drill_file, "find_drills", None)
    with pytest.raises(mc.InputError, match=cause):
        mc.drills("kurko", **options)
