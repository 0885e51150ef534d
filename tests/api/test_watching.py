"""Replaying runs and records, stepping, and rows."""

import copy
import json
import re

import pandas as pd
import pytest
from game_helpers import read_lines
from processes import run

import montecarlo as mc
from montecarlo.games.catalog import game_names
from montecarlo.table.record_files import records_in
from montecarlo.table.records import GameFile, read_games

every_game = pytest.mark.parametrize("name", game_names())
RECORD = {key: read_lines("kurko")[0][key] for key in ("game", "players", "rules", "unit", "decks", "moves")}


def assert_row_is(row, game):
    assert [row[f"score_{place}"] for place in range(len(game.scores))] == game.scores
    assert row["winners"] == " ".join(map(str, game.winners))
    assert row["moves"] == len(game.choices)
    for event, count in game.events.items():
        assert row.filter(regex=rf"^{event}(_\d)?$").sum() == count


@every_game
@pytest.mark.parametrize("size", [{"deals": 12}, {"matches": 3}])
def test_a_game_of_a_run_replays_and_saves_as_it_was_counted(name, size, folder):
    rules = {"cuarenta": {"overlook": 0.5, "recall": 0.5}, "cuajo": {"length": 3}}.get(name)
    options = {"strategies": ["expert", "random"], "rules": rules, "seed": 9, **size}
    for _, row in mc.simulate(name, rows=True, **options).rows.iterrows():
        watched = mc.replay(name, index=row["index"], save="game.jsonl", **options)
        recorded = mc.replay("game.jsonl")[-1]
        assert_row_is(row, watched)
        assert (recorded.to_dict(), recorded.story) == (watched.to_dict(), watched.story)


def test_a_game_of_a_comparison_replays():
    rows = mc.compare("kurko", "greedy", "random", matches=10, seed=9, rows=True).rows
    assert list(rows["index"]) == list(range(12))  # whole rotations
    for _, row in rows.iterrows():
        assert_row_is(
            row, mc.replay("kurko", strategies=["greedy", "random"], duplicate=True, seed=9, index=row["index"])
        )


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_rows_in_a_file_are_those_in_memory_and_add_up_to_the_figures(folder, suffix):
    options = {"strategies": "random", "deals": 40_000, "seed": 1}
    kept = mc.simulate("kurko", rows=True, **options)
    mc.simulate("kurko", rows=f"rows.{suffix}", **options)
    read = pd.read_csv("rows.csv", dtype={"winners": str}) if suffix == "csv" else pd.read_parquet("rows.parquet")
    pd.testing.assert_frame_equal(read, kept.rows, check_dtype=False)
    assert read["win_2"].mean() == pytest.approx(kept.sides["win_rate"][2])
    assert read.filter(like="forced_low").sum(axis=1).mean() == pytest.approx(kept.events["mean"]["forced_low"])


@every_game
@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_stepping_and_copying(name, duplicate):
    game = mc.start(name, seed=4)
    for _ in range(3):
        game.play(game.legal_moves()[-1])
    twin, before = duplicate(game), repr(game)
    while not twin.over:
        twin.play(twin.legal_moves()[0])
    assert repr(game) == before
    again = mc.start(name, deck=twin.record()["decks"][0])
    for move in twin.record()["moves"]:
        again.play(move)
    assert again.to_dict() == twin.to_dict()
    with pytest.raises(ValueError, match="Legal moves"):
        game.play("pass the salt")
    with pytest.raises(ValueError, match="already over"):
        twin.play(0)


def test_a_record_that_stops_shows_the_position(cli, folder):
    (folder / "game.json").write_text(json.dumps(RECORD | {"moves": RECORD["moves"][:5]}))
    assert "legal moves:" in cli("replay game.json").partition("The record stops here.")[2]
    assert RECORD["moves"][5] in cli("replay game.json --format json")["legal_moves"]


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf\r\n" + json.dumps(RECORD).encode() + b"\r\n\r\n",
        json.dumps(RECORD, indent=2).encode(),
        json.dumps([RECORD], indent=2).encode("utf-16"),
        json.dumps(RECORD).upper().encode(),
        json.dumps(RECORD | {"decks": [deck.lower().replace(" ", ", ") for deck in RECORD["decks"]]}).encode(),
    ],
)
def test_records_as_people_save_them(folder, saved):
    (folder / "game.json").write_bytes(saved)
    assert [game.to_dict() for game in mc.replay("game.json")] == [mc.replay(RECORD).to_dict()]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(RECORD)[:-9], "line 3: broken JSON"),
        (json.dumps(RECORD | {"rulez": {}}), "line 3.*Did you mean rules"),
        (json.dumps(RECORD | {"decks": [RECORD["decks"][0] + " 7"]}), "line 3: Deck 1.*too many of 7"),
        (json.dumps(RECORD | {"moves": [*RECORD["moves"][:2], "15"]}), "line 3, move 3.*Legal moves"),
        (json.dumps(RECORD | {"moves": [*RECORD["moves"], "A"]}), "already over"),
        ("7", "line 3.*JSON object"),
        ('{"game": "' + '\\"' * 30_000, "line 3: broken JSON"),
        (json.dumps(RECORD)[:-1] + "\n" + json.dumps(RECORD), "line 3: broken JSON.*line 4"),
        ('{"players": ' + "9" * 5000 + "}", "line 3: a number is too long"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_record_is_refused_with_its_line(folder, text, cause):
    (folder / "games.jsonl").write_text(f"{json.dumps(RECORD)}\n\n{text}\n{json.dumps(RECORD)}")
    games = GameFile("games.jsonl")
    assert [game.over for game in games] == [True] * (2 + text.count("\n"))
    (refusal,) = games.refusals
    assert re.search(cause, str(refusal))
    with pytest.raises(ValueError, match=cause):
        mc.replay("games.jsonl")


def test_a_bad_kurko_record_does_not_stop_the_review_of_the_others(folder):
    (folder / "games.jsonl").write_text(f'{{"game": "kurko"}}\n{json.dumps(mc.replay("kurko", seed=1).record())}')
    status, out, err = run("review games.jsonl --seat 0 --effort 0.01 --format json")
    assert status == 2 and json.loads(out)["decisions"] and 'line 1: The record has no "decks"' in err
    assert len(mc.review("games.jsonl", seat=0, effort=0.01)) == 1


def test_a_record_may_hold_names_and_notes():
    names = list("ABCDEFGHI")[: RECORD["players"]]
    notes = {"notes": "club night", "date": "2026-03-01", "Place": "Turku", "name": "final"}
    for naming in ({"names": names}, {"players": names}):
        game = mc.replay(RECORD | naming | notes)
        assert game.to_dict() == mc.replay(RECORD).to_dict() and game.record()["names"] == names
        assert "B (seat 1)" in game.story[0]
    with pytest.raises(mc.InputError, match='goes in "rules"'):
        mc.replay(RECORD | {"jokers": 0})


def test_each_record_of_a_list_is_given_its_line():
    lines, records = zip(*records_in(json.dumps([RECORD] * 300, indent=1)), strict=True)
    assert list(records) == [RECORD] * 300
    assert list(lines) == list(range(2, lines[-1] + 1, json.dumps(RECORD, indent=1).count("\n") + 1))


def test_a_kurko_record_is_saved_over_nothing_but_records(folder):
    game = mc.start("kurko", seed=1)
    mc.simulate("kurko", deals=5, save="run.json")
    (folder / "mine.py").write_text("def mine(view, moves, rng): ...")
    for name in ("run.json", "mine.py"):
        before = (folder / name).read_bytes()
        with pytest.raises(mc.InputError, match="not a game record"):
            game.save(name)
        assert (folder / name).read_bytes() == before
    game.save("game.jsonl")
    mc.replay("kurko", seed=2, save="game.jsonl")
    assert [each.over for each in mc.replay("game.jsonl")] == [False, True]


@pytest.mark.parametrize("around", ["```json\n{}\n```\n", "// our game\n{}", "# our game\r\n{}"])
def test_a_record_may_come_with_a_fence_or_a_comment(around, folder):
    (folder / "pasted.txt").write_text(around.format(json.dumps(RECORD)), encoding="utf-8")
    assert list(read_games(folder / "pasted.txt")) == [(f"{folder / 'pasted.txt'}, line 2", RECORD)]
