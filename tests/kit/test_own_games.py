"""A game of one's own gets everything, with nothing more written."""

import json
import shutil
from pathlib import Path

import pytest
import small_games
from game_files import LAST_LINE, written
from game_helpers import EXAMPLES
from pypdf import PdfReader

import montecarlo as mc

pytestmark = pytest.mark.xdist_group("own")
GAME = "small.py:Passing"


@pytest.fixture
def small(folder):
    shutil.copy(small_games.__file__, "small.py")


def test_it_is_described(small, cli):
    facts = cli(f"games {GAME} --format json")
    assert (facts["game"], list(facts["rules"]), list(facts["events"])) == ("passing", ["points"], ["sweep"])
    assert list(facts["strategies"]) == ["random", "greedy", "playbook", "champion", "search"]
    assert {"is_king", "heads", "rank", "suit_length"} <= {feature["name"] for feature in facts["features"]}
    assert "the default is champion" in cli(f"games {GAME}")


def test_a_file_of_several_games_needs_a_name(small):
    with pytest.raises(mc.InputError, match=r"has the games Passing and Drawing\. Name one"):
        mc.simulate("small.py")


def test_odds_take_conditions_hands_and_variants(small):
    sure = mc.odds(GAME, "sweep@0", hand="KC KH KS", strategies="greedy", deals=2000, seed=1).events.probability.item()
    assert sure > 2 * mc.odds(GAME, "sweep@0", strategies="greedy", deals=2000, seed=1).events.probability.item()
    one, three = mc.simulate(GAME, strategies="random", vary="points=1,3", deals=500, seed=1).variants
    assert three.sides.score.tolist() == pytest.approx((3 * one.sides.score).tolist())


def test_one_seed_gives_one_result_however_it_is_played(small):
    def result(game, **options):
        return mc.simulate(game, strategies="greedy", deals=60, seed=2, **options).to_dict()["sides"]

    assert result(GAME, threads=1) == result(small_games.Passing, threads=3) == result(GAME, interpret=True)


def test_its_champion_is_trained_once_and_is_the_default(small, monkeypatch):
    assert mc.simulate(GAME, deals=10).to_dict()["strategies"] == ["champion"] * 3
    monkeypatch.setattr("montecarlo.learning.table_players._made", {})
    monkeypatch.setattr("montecarlo.learning.table_players.self_taught", None)
    assert mc.compare(GAME, "champion", "random", deals=6000, seed=1).pairs.verdict.item() == "better"
    assert mc.compare(GAME, "search", "random", deals=1500, seed=1).pairs.verdict.item() == "better"


def test_players_are_trained_found_tuned_and_stored(small, cli):
    cli(f"train {GAME} -o net.npz --effort 0.5 --seed 1")
    cli(f"playbook {GAME} -o book.toml --effort 0.1 --seed 1")
    assert "mine.py:mine" in cli(f"new {GAME} mine.py") and cli(f"new {GAME} plain.toml")
    assert "greed" in cli(f"tune {GAME} mine.py --generations 2 --deals 60 --format json")["parameters"]
    ranking = mc.compare(GAME, "net.npz", "book.toml", "plain.toml", "mine.py", "random", deals=6000, seed=1).ranking
    assert all("random" in ranking.beats[name] for name in ("net.npz", "book.toml"))


def test_it_has_a_report(small):
    text = " ".join(" ".join(page.extract_text().split()) for page in PdfReader(mc.report(GAME, seed=1)).pages)
    for said in ("Three pass a card each", "each trick scores 1", "takes every trick", f"report {GAME} --seed 1"):
        assert said.lower() in text.lower()


def test_it_is_played_saved_replayed_reviewed_and_advised_on(small, cli, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda _: "#1")
    told = cli(f"play {GAME} --seed 3 --coach --save games.jsonl")
    assert "Seat 1 is dealt 3 cards" in told and "Scores:" in told
    assert cli(f"replay games.jsonl --game {GAME} --format json")["over"]
    assert cli(f"review games.jsonl --game {GAME} --effort 0.1 --format json")["decisions"]
    advice = mc.start(GAME, seed=3).advice(deals=200)
    assert len(advice.moves) == 3 and all(advice.moves.reasons)
    with pytest.raises(mc.InputError, match="cannot be typed"):
        mc.advise(GAME, "KC")


def test_it_is_a_pettingzoo_environment(small):
    from pettingzoo.test import api_test

    with pytest.warns(UserWarning):
        api_test(mc.environment(GAME), 40)


def test_a_stored_file_never_makes_a_game_load(folder):
    Path("trap.py").write_text("open('loaded', 'w')", encoding="utf-8")
    Path("game.json").write_text(json.dumps({"game": "trap.py", "decks": ["2C"], "moves": []}), encoding="utf-8")
    Path("book.toml").write_text('game = "trap.py"', encoding="utf-8")
    with pytest.raises(mc.InputError, match="give its file with --game"):
        mc.replay("game.json")
    with pytest.raises(mc.InputError, match="a playbook for"):
        mc.simulate("kurko", strategies="book.toml")
    assert not Path("loaded").exists()


@pytest.mark.parametrize(
    "line",
    [
        f"simulate {GAME} -s greedy --vary points=1,2",
        f"odds {GAME} -s greedy --by dealt_high --by turn --hand KC",
        f"compare {GAME} greedy random",
    ],
)
def test_a_saved_run_opens_without_its_game(small, cli, line):
    printed = cli(f"{line} --deals 300 --seed 1 --save run.json")
    Path("small.py").unlink()
    assert repr(mc.load("run.json")).split() == printed.split()
    assert mc.report("run.json", "run.html").is_file()


def test_every_edit_takes_effect_and_stops_a_resume(folder):
    def mean(**options):
        return mc.simulate("high.py", strategies="random", seed=1, **{"deals": 100} | options).sides.score.mean()

    Path("helpers.py").write_text("BONUS = 100\n\ndef worth(card):\n    return BONUS\n", encoding="utf-8")
    written("self.pack.rank_of(card)", "worth(card)", "from montecarlo", "from helpers import worth\nfrom montecarlo")
    assert mean(save="run.json") == mean(resume="run.json", deals=200) == 200
    Path("helpers.py").write_text("BONUS = 101\n\ndef worth(card):\n    return BONUS\n", encoding="utf-8")
    assert mean() == 202
    with pytest.raises(mc.InputError, match="differs in its code of the game"):
        mean(resume="run.json", deals=300)


def test_the_queen_of_hearts_costs_what_the_file_says(folder):
    text = (EXAMPLES / "games/hearts.py").read_text(encoding="utf-8")
    Path("hearts.py").write_text(text.replace("QUEEN_POINTS = 13", "QUEEN_POINTS = 20"), encoding="utf-8")
    assert sum(mc.replay("hearts.py", strategies="random", seed=1).scores) == 33


def test_a_strategy_in_its_file_is_built_in(folder):
    expert = (
        "\n\n@mc.strategy(HighCard)\ndef expert(view, moves, rng):\n    return max(view.hand, key=view.pack.rank_of)\n"
    )
    name = written(LAST_LINE, LAST_LINE + expert, "from montecarlo", "import montecarlo as mc\nfrom montecarlo")
    assert mc.simulate(name, deals=10).to_dict()["strategies"] == ["expert"] * 2
    best, greedy = (
        mc.simulate(name, strategies=s, deals=500, seed=1).sides.score.tolist() for s in ("expert", "greedy")
    )
    assert best == greedy
