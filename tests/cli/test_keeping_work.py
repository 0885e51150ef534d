"""No command destroys earlier work."""

import json
import signal
import subprocess
import sys

import pytest
from processes import finish, start, wait_for

import montecarlo as mc
from montecarlo.learning import mining

QUICKLY = {"effort": 0.002, "seed": 1}


def test_kurko_records_are_added_to_a_file(cli, folder, monkeypatch):
    for seed in range(3):
        cli(f"replay kurko --seed {seed} --save games.jsonl")
    before, typed = (folder / "games.jsonl").read_text(), iter(["#1", "#1", "undo", "quit"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    played = mc.play("kurko", strategies="random", seed=1, save="games.jsonl")
    assert (folder / "games.jsonl").read_text() == before + json.dumps(played.record()) + "\n"
    assert len(mc.replay("games.jsonl")) == 4


def test_a_kurko_game_updates_its_own_record_and_a_list_stays_a_list(folder):
    game = mc.start("kurko", seed=1)
    (folder / "games.json").write_text(json.dumps([game.record()], indent=2), "utf-16")
    game.save("games.json")
    game.play(game.moves[0])
    game.save("games.json")
    game.copy().save("games.json")
    assert [len(record["moves"]) for record in json.loads((folder / "games.json").read_text())] == [0, 1, 1]


def test_stopping_a_kurko_training_keeps_the_earlier_weights(folder):
    mc.train("kurko", "best.npz", **QUICKLY)
    before, process = (folder / "best.npz").read_bytes(), start("train kurko -o best.npz --effort 0.5 --format json")
    wait_for((folder / "best.partial.npz").exists)
    process.send_signal(signal.SIGINT)
    status, out, err = finish(process)
    assert (status, json.loads(out)["spec"]) == (130, "best.partial.npz") and "left as it was" in err
    assert (folder / "best.npz").read_bytes() == before
    mc.train("kurko", "best.npz", effort=0.002, seed=2)
    assert (folder / "best.npz").read_bytes() != before
    assert sorted(path.name for path in folder.iterdir()) == ["best.npz", "best.partial.npz"]


def test_stopping_a_kurko_search_keeps_the_earlier_playbook(folder, monkeypatch):
    def stopped(*_):
        raise KeyboardInterrupt

    mc.playbook("kurko", "mine.toml", steps=2, **QUICKLY)
    before = (folder / "mine.toml").read_text()
    monkeypatch.setattr(mining, "_improve", stopped)
    assert mc.playbook("kurko", "mine.toml", steps=1, **QUICKLY).spec == "mine.partial.toml"
    assert (folder / "mine.toml").read_text() == before


def test_other_work_than_this_kurko_request_is_replaced_only_by_force(cli, folder):
    mc.train("kurko", "best.npz", **QUICKLY)
    mc.playbook("kurko", "found.toml", steps=1, **QUICKLY)
    mc.new("kurko", "mine.toml")
    (folder / "edited.toml").write_text((folder / "found.toml").read_text() + '[[step]]\nmost = "rank"')
    cli("simulate kurko --deals 100 --seed 1 --save run.json")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    for line, reason in [
        ("train cuarenta -o best.npz", "holds weights for kurko"),
        ("train kurko -p 3 -o best.npz", "holds weights for 4 players with the usual rules"),
        ("playbook kurko -o mine.toml", "by hand"),
        ("playbook kurko -o edited.toml", "by hand"),
        ("playbook kurko -r jokers=0 -o found.toml", "holds a playbook for 4 players"),
        ("simulate kurko --deals 100 --seed 2 --save run.json", "differs in its seed"),
        ("simulate kurko --deals 10 --seed 1 --save run.json", "differs in its size"),
        ("odds kurko --deals 100 --seed 1 --save run.json", "differs in its command"),
        ("replay kurko --seed 1 --save run.json", "not a game record"),
        ("new kurko mine.toml", "already exists"),
    ]:
        with pytest.raises(mc.InputError, match=f"{reason}.*--force"):
            cli(line)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    cli("simulate kurko --deals 100 --seed 1 --save run.json")
    cli("simulate kurko --deals 10 --seed 2 --save run.json --force")
    cli("playbook kurko -o mine.toml --steps 1 --effort 0.002 --force")
    assert mc.load("run.json").n == 10 and (folder / "mine.toml").read_text().count("[[step]]") == 1


def test_a_kurko_report_is_written_though_nobody_reads_the_output(folder):
    words = [sys.executable, "-m", "montecarlo", "simulate", "kurko", "--deals", "1k", "-o", "h.pdf"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        process.stdout.close()
    assert (folder / "h.pdf").read_bytes().startswith(b"%PDF")
