"""The server as the page asks it: what it keeps, what it refuses, and what it never tells."""

import json
import re
import shutil
import signal

import processes
import pytest
from game_helpers import DATA
from local_site import EXAMPLES, RefusedError, Site, send

import montecarlo as mc
from montecarlo.games.catalog import find_game, game_names
from montecarlo.table.play import position_of
from montecarlo.table.records import play_record
from montecarlo.web import club, jobs, server
from montecarlo.web.boards import board_of

SHEET = "kurko, 2 players, jokers=3\n9 K 8 10 J Q 7 7 5 6 4 2"


def test_only_the_page_itself_is_answered(site):
    def status(method, path, body=None, **headers):
        return send(site.port, method, path, body, **headers)[0]

    assert status("GET", "/") == status("POST", "/api/kept_games", "{}", Origin=site.url[:-1]) == 200
    assert "default-src 'self'" in send(site.port, "GET", "/")[2]["Content-Security-Policy"]
    assert status("GET", "/", Host="elsewhere.test") == status("GET", "/", Host="127.0.0.1.elsewhere.test") == 400
    for origin in ("http://elsewhere.test", "null", f"http://127.0.0.1:{site.port + 1}"):
        assert status("POST", "/api/kept_games", "{}", Origin=origin) == 403
    assert status("POST", "/api/kept_games", "{}", **{"Content-Type": "text/plain"}) == 415
    assert status("POST", "/api/paste", None, **{"Content-Length": "300000"}) == 413
    assert status("POST", "/api/menu", "[") == status("POST", "/api/menu", "[" * 5000) == 400
    assert status("GET", "/../app.py") == status("POST", "/api/table_of", "{}") == status("GET", "/jobs/a/0") == 404


def test_the_browser_cannot_name_a_file(site, folder):
    (folder / "trap.py").write_text("open('sprung', 'w')")
    (folder / "trap.toml").write_text('game = "kurko"\njokers = 3')
    attempts = [
        ("menu", "trap.py", {}),
        ("menu", {"game": "kurko", "rules": "trap.toml"}, {}),
        ("deal", "kurko", {"opponents": ["trap.py:f"]}),
        ("deal", "kurko", {"opponents": ["search,policy=trap.py:f"]}),
        ("compare", "kurko", {"a": "greedy", "b": "trap.py"}),
        ("odds", "kurko", {"strategies": "trap.py"}),
        ("paste", "kurko", {"text": '{"game": "trap.py", "decks": ["2"], "moves": []}'}),
        ("paste", "kurko", {"text": "trap.py\n9 K"}),
        ("paste", "kurko", {"text": SHEET.replace("jokers=3", "rules=trap.toml")}),
        ("download", "kurko", {"id": "../../trap"}),
    ]
    for action, choices, given in attempts:
        with pytest.raises(RefusedError):
            site.ask(action, choices, **given)
    assert not (folder / "sprung").exists()


@pytest.mark.parametrize("name", [*game_names(), "hearts"])
def test_a_seat_is_shown_the_same_whatever_the_hidden_cards_are(name):
    game, compared = find_game(EXAMPLES / "hearts.py" if name == "hearts" else name), 0
    for index in range(4):
        play = mc.start(game, seed=3, index=index)
        for _ in range(5 * index + 1):
            play.play(play.choice("greedy"))
        position = position_of(play)
        for world in position.guessed_worlds(3) if not play.over else ():
            other = play.copy()
            other._state = world
            assert board_of(other, position.seat) == board_of(play, position.seat)
            compared += bytes(world) != bytes(position.state)
    assert compared >= 6


@pytest.mark.parametrize("name", ["cangkul", "hearts"])
def test_no_answer_names_a_card_that_the_seat_has_not_seen(site, name):
    game, state = site.club.game(name), site.sit_down(name, seed="4", seat=1)
    assert "seed" not in json.dumps(state)
    while not state["over"]:
        play = play_record(site.club.stored.read(state["id"]).record | {"names": []}, "", game)
        may_know = set(re.findall(r"\b(?:10|[2-9JQKA])[CDHS]\b", " ".join(play.story_for(1))))
        signs = re.findall(r"(?:10|[2-9JQKA])[♣♦♥♠]", json.dumps(state, ensure_ascii=False))
        rows = [row["cards"] for board in state["boards"] for row in board["table"] + board["remembered"]]
        rows += [turn["laid"] for turn in state["turns"]] + state["boards"][-1]["hand"]
        shown = {game.pack.names[card] for row in rows for card in row}
        assert (signs or state["made"] < 20) and shown | {
            game.pack.write(game.pack.read(sign)) for sign in signs
        } <= may_know
        for action in ("download", "story", "mistakes") if state["made"] < 6 else ():
            with pytest.raises(RefusedError, match=r"only once .* game has ended"):
                site.ask(action, name, id=state["id"])
        state = site.move(state)
    assert mc.replay(json.loads(site.ask("download", name, id=state["id"])), game=game).over


@pytest.mark.parametrize("name", ["cuarenta", "cuajo"])
def test_a_restart_changes_nothing_of_a_game(site, name):
    steady, broken = (site.sit_down(name, "random", seed="7", unit="match") for _ in range(2))
    for _ in range(12):
        steady = site.move(steady)
    for turn in range(12):
        broken = site.move(broken)
        if turn % 5 == 2:
            site.restart()
    assert broken["boards"] == steady["boards"] and broken["turns"] == steady["turns"]
    site.restart()
    undone = [site.ask("undo", name, id=each["id"], made=each["made"]) for each in (steady, broken)]
    assert undone[0]["made"] == undone[1]["made"] < steady["made"]


def test_kurko_games_that_were_stored_open_and_go_on(tmp_path):
    shutil.copytree(DATA / "format-1" / "page", tmp_path / "data")
    site, choices = Site(tmp_path / "data"), {"game": "kurko", "player": "guest"}
    ended, unfinished = sorted(site.ask("kept_games", choices), key=lambda game: not game["ended"])
    assert len(site.ask("story", choices, id=ended["id"])["turns"]) == 25
    assert site.play_out(site.ask("resume", choices, id=unfinished["id"]))["made"] == 24
    assert len(site.ask("of_mistakes", choices)) == len(list((tmp_path / "data" / "mistakes").iterdir())) > 0
    site.stop()


def test_a_stale_kurko_tab_and_bad_moves_are_refused_and_lose_nothing(site):
    state = site.sit_down("kurko", seed="1", seat=0)
    with pytest.raises(RefusedError, match="not legal"):
        site.ask("move", "kurko", id=state["id"], made=0, move="joker of cups")
    with pytest.raises(RefusedError, match="nothing to undo"):
        site.ask("undo", "kurko", id=state["id"], made=0)
    later = site.move(state)
    with pytest.raises(RefusedError, match="another tab"):
        site.move(state)
    assert site.ask("resume", "kurko", id=state["id"])["boards"] == later["boards"][-1:]
    (site.data / "games" / f"{'0' * 16}.json").write_text("{")
    assert [game["id"] for game in site.ask("kept_games", "kurko")] == [state["id"]]


def test_kurko_limits_are_refused_at_once_and_long_work_can_be_cancelled(site, monkeypatch):
    monkeypatch.setattr(club, "MOST_GAMES", 1)
    state = site.sit_down("kurko", seed="1")
    with pytest.raises(RefusedError, match="limit"):
        site.sit_down("kurko")
    with pytest.raises(RefusedError, match="more than 20 games"):
        site.ask("paste", "kurko", text="\n".join([SHEET] * 21))
    running = [site.begin("compare", "kurko", a="search", b="champion") for _ in range(jobs.MOST_LONG)]
    assert "limit" in site.begin("odds", "kurko")["error"]
    assert site.play_out(state)["over"]
    for report in running:
        while not (report := site.follow(report, "DELETE")).get("done"):
            pass
        assert report["cancelled"] and "result" not in report


def test_a_fault_in_a_game_is_told_only_to_the_terminal(tmp_path, capfd):
    source = (EXAMPLES / "hearts.py").read_text(encoding="utf-8")
    (tmp_path / "faulty.py").write_text(
        source + "\n\nclass Faulty(Hearts):\n    def legal(self):\n        return self.hand[9]\n"
    )
    site = Site(tmp_path, [f"{tmp_path / 'faulty.py'}:Faulty"])
    with pytest.raises(RefusedError, match=r"^Something went wrong"):
        site.sit_down("faulty")
    site.stop()
    assert "faulty.py, line" in capfd.readouterr().err


CUAJO_HAND = "3o 4o 5o Jc Hc Kc Ao Ac Ae 5o 5e 5b 3c 3e Jb"
POSITIONS = {
    "kurko": {"hand": ["3", "4", "8", "A"], "trick": ["6"], "score": ["10 0 3 0"]},
    "cangkul": {"hand": ["2S", "9S", "4H"], "trick": ["5S", "pass"], "picked_up:1": ["KS", "3H"], "voids:2": ["D"]},
    "cuarenta": {"hand": ["5", "5", "J", "K"], "table": ["2", "3", "6"], "last": ["6"], "announced:1": ["ronda"]},
    "porrazo": {"hand": ["7", "7", "J"], "table": ["4", "5", "J"], "tendido": ["due"]},
    "cuajo": {"hand": CUAJO_HAND.split(), "sowee": ["Hb"], "offer": ["3b"], "purro:2": [""]},
}  # fmt: skip


@pytest.mark.parametrize("name", game_names())
def test_advice_ranks_every_move_and_carries_each_card_over(site, name, monkeypatch):
    monkeypatch.setattr("montecarlo.table.practice.usual_playouts", lambda _: 200)
    entries, pack = POSITIONS[name], find_game(name).pack
    assert entries.keys() <= {field["name"] for field in site.ask("menu", name)["fields"]}

    def cards(fields):
        piles = (words for field, words in fields.items() if field not in ("last", "score", "tendido"))
        return sorted(word for words in piles for word in words if word in pack.names.values())

    moves = site.ask("advise", name, entries=entries)["moves"]
    assert len(moves) > 1 and all(move["reasons"] and cards(move["then"]) == cards(entries) for move in moves)
    assert all(len(move["then"]["hand"]) == len(entries["hand"]) - 1 for move in moves if move["card"] is not None)
    with pytest.raises(RefusedError, match=r"but the pack has|“Your hand” has"):
        site.ask("advise", name, entries=entries | {"hand": entries["hand"][:1] * 15})


def test_serve_prints_its_address_and_stops_on_ctrl_c(tmp_path):
    process = processes.start("serve --port 0 --no-open", MONTECARLO_DATA_DIR=str(tmp_path))
    try:
        port = int(re.search(r"http://127\.0\.0\.1:(\d+)/$", process.stdout.readline())[1])
        assert "montecarlo" in send(port, "GET", "/")[1]
        with pytest.raises(mc.InputError, match=f"Cannot listen on port {port}"):
            mc.serve(port=port, open=False)
        process.send_signal(signal.SIGINT)
    finally:
        status, _, errors = processes.finish(process)
    assert (status, errors) == (0, "")


@pytest.mark.parametrize("lan", [False, True])
def test_the_network_is_let_in_only_when_asked_and_by_a_secret(lan, monkeypatch, capsys, tmp_path):
    served = {}

    def run(self, sockets):
        served.update(guard=self.config.app, address=sockets[0].getsockname()[0])

    monkeypatch.setattr(server, "network_addresses", lambda: ["192.168.0.7"])
    monkeypatch.setattr(server.uvicorn.Server, "run", run)
    mc.serve(port=0, open=False, lan=lan)
    printed, guard = capsys.readouterr().out, served["guard"]

    def objection(path):
        return guard._objection(
            {"type": "http", "method": "GET", "path": path, "headers": [(b"host", b"192.168.0.7:1")]}
        )

    assert served["address"] == ("0.0.0.0" if lan else "127.0.0.1") and objection("/") and objection("/api/menu")
    if lan:
        secret = re.search(r"http://192\.168\.0\.7:\d+(/[\w-]{20,}/)", printed)[1]
        assert not objection(secret) and objection(secret[:-2] + "/") and objection(secret[:-1] + "x/")
        assert secret in printed.splitlines()[0] and len(printed.splitlines()) > 30
