import re
import shlex

import pandas as pd
import pytest
from matplotlib.figure import Figure
from pettingzoo.test import api_test, render_test, seed_test

import montecarlo as mc
from montecarlo.games.catalog import game_names


def test_cuarenta_matches_start_from_a_score(cli):
    run = mc.simulate("cuarenta", score="36-10", matches=300, seed=1, rows=True)
    assert run.to_dict()["score"] == [36, 10] and run.rows.score_0.min() >= 36 and run.rows.win_0.mean() > 0.9
    game = mc.replay("cuarenta", score=[36, 10], seed=1, index=7)
    assert game.scores == run.rows.loc[7, ["score_0", "score_1"]].tolist() == mc.replay(game.record()).scores
    assert mc.start("cuarenta", score="30-32", seed=1).scores == [30, 32]
    assert (
        cli("odds cuarenta caida --score 36-10 --matches 300 --seed 1 --format json")["sides"] == run.to_dict()["sides"]
    )
    assert mc.compare("cuarenta", "expert", "expert", score="38-0", matches=100).pairs.win_rate[0] == 0.5


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("cuarenta", {"score": "40-2"}, "from 0 to 39"),
        ("cuarenta", {"score": "3-2"}, "in twos"),
        ("cuarenta", {"score": "4-2", "deals": 5}, "ask for matches"),
        ("kurko", {"score": "30-30-30-0"}, "match is over"),
        ("kurko", {"score": "1-2"}, "needs 4 numbers"),
        ("cangkul", {"score": "0-0-0-0"}, "one deal"),
        ("cuajo", {"score": "5,5"}, "add up to 0"),
    ],
)
def test_a_score_that_cannot_be_is_refused(name, options, message):
    with pytest.raises(mc.InputError, match=message):
        mc.simulate(name, **options)


@pytest.mark.parametrize("name", game_names())
def test_decisions_are_those_of_the_runs_games(name):
    run = mc.simulate(name, deals=6, seed=1, rows=True, decisions=True)
    names = [feature["name"] for feature in mc.describe(name)["features"]]
    assert sorted(run.decisions) == sorted(["index", "decision", "seat", "move", "chosen", "win", *names])
    rows, game = run.decisions.query("index == 4"), mc.start(name, seed=1, index=4)
    while not game.over:
        here, move = rows[rows.decision == len(game.history) + 1], game.choice("expert")
        assert here.move.tolist() == (game.legal_moves() if len(game.moves) > 1 else [])
        if len(here):
            found = mc.features(game.view(), game.moves)
            assert (here[found.columns].to_numpy() == found.to_numpy()).all() and set(here.seat) == {game.turn}
            assert here[here.chosen == 1].move.tolist() == [move]
        game.play(move)
    assert set(rows[rows.seat == 0].win) == {run.rows.win_0[4]} == {(0 in game.winners) / len(game.winners)}


def test_kurko_decisions_stream_to_a_file_and_number_a_comparisons_games(cli):
    cli("compare kurko expert random --deals 2400 --seed 1 --rows rows.csv --decisions decisions.parquet")
    rows, decisions = pd.read_csv("rows.csv").set_index("index"), pd.read_parquet("decisions.parquet")
    firsts = decisions[decisions.seat == 0].groupby("index").win.first()
    assert len(firsts) == 2400 and firsts.tolist() == pytest.approx(rows.win_0[firsts.index].tolist())


def test_stepping_kurko_with_choices_repeats_the_run_with_its_luck_and_memory():
    def forgetful(view, moves, rng):
        view.memory[0] += 1 + rng.integers(3)
        return moves[view.memory[0] % len(moves)]

    game = mc.start("kurko", unit="match", seed=3, index=2)
    while not game.over:
        game.choice("random")
        assert game.choice(forgetful) == game.choice(forgetful)
        game.play(game.choice(forgetful))
    assert game.record() == mc.replay("kurko", strategies=forgetful, unit="match", seed=3, index=2).record()
    assert game.history[0] == (0, game.record()["moves"][0])
    early = mc.start("kurko", seed=3)
    assert early.advice(deals=50).best in early.legal_moves() == list(map(early.move_name, early.moves))


def test_the_kurko_ace_is_found_and_its_game_replays(cli):
    found = cli("compare kurko ace_keeper greedy --explain --seed 1 --format json")["disagreements"]
    assert "ace" in found[0]["text"].replace("ace_keeper", "") and found[0]["gain"]["low"] > 0
    costs = [abs(kind["share"]["value"] * kind["gain"]["value"]) for kind in found]
    assert costs == sorted(costs, reverse=True) and found[0]["b_plays"] == "A"
    cli(shlex.join([*shlex.split(found[0]["replay"])[1:], "--save", "game.json"]))
    assert mc.replay("game.json")[0].history[found[0]["move"] - 1][1] == found[0]["a_plays"]


def test_kurko_disagreements_add_up_to_those_in_the_decisions():
    verdict = mc.compare("kurko", "ace_keeper", "greedy", deals=2000, seed=1, explain=True, decisions=True)
    rows = verdict.decisions.query("seat == index % 4 and index // 4 % 2 == 1")
    differs = (
        rows[rows.chosen == 1]["rank"].to_numpy()
        != rows.groupby(["index", "decision"], sort=False)["rank"].max().to_numpy()
    )
    assert verdict.disagreements.share.sum() == pytest.approx(differs.mean())
    assert "every move" in repr(mc.compare("kurko", "random", "random", deals=200, explain=True))


def test_a_cuarenta_side_may_be_two_strategies():
    rows = mc.compare("cuarenta", "expert+random", "greedy", matches=40, seed=1, rows=True).rows
    for side, seated in enumerate((["expert", "greedy", "random", "greedy"], ["greedy", "expert", "greedy", "random"])):
        alone = mc.simulate("cuarenta", strategies=seated, matches=20, seed=1, rows=True).rows
        assert rows[rows.a_side == side].score_0.tolist() == alone.score_0.tolist()
    assert mc.compare("cuarenta", "expert,take_cards=1e+0", "greedy", matches=2).n == 2
    with pytest.raises(mc.InputError, match="everyone plays alone"):
        mc.compare("cuarenta", "expert+random", "greedy", players=2)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", game_names())
def test_the_environment_passes_pettingzoos_own_tests(name):
    api_test(mc.environment(name), num_cycles=100)
    seed_test(lambda: mc.environment(name), num_cycles=20)
    render_test(lambda render_mode: mc.environment(name, render_mode=render_mode))
    env = mc.environment(name)
    env.reset(seed=1)
    while not env.game.over:
        env.step(env.observe(env.agent_selection)["action_mask"].argmax())
    assert sum(env.rewards.values()) == pytest.approx({"cuajo": 0, "cuarenta": 2}.get(name, 1))


def test_a_kurko_plot_shows_what_was_asked_on_the_given_axes(folder):
    axes = Figure().add_subplot()
    odds = mc.odds("kurko", "last_trick", hand="K K Q Q J J", seat=1, deals=2000, seed=1)
    assert odds.plot(ax=axes) is axes.figure and "seat 1" in axes.get_title("left")
    assert axes.lines[0].get_xdata()[0] == pytest.approx(100 * odds.seat_events.probability[1, "last_trick"])
    varied, axes = mc.odds("kurko", "ace_last", vary="jokers=0,3", deals=2000, seed=1), Figure().add_subplot()
    varied.plot(ax=axes)
    gap = varied.to_dict()["differences"][0]["events"]["ace_last"]["probability"]["value"]
    assert axes.lines[0].get_xdata()[0] == pytest.approx(100 * gap)
    assert varied.to_csv("out.csv") == (folder / "out.csv").read_bytes().decode()


def plotted(result):
    axes = Figure().add_subplot()
    result.plot(ax=axes)
    return " ".join(axes.get_title("left").split()), list(axes.lines[0].get_xdata())


def test_a_kurko_plot_shows_the_split_that_was_asked_for():
    odds = mc.odds("kurko", "last_trick", by="seat", deals=2000, seed=1)
    assert plotted(odds)[1] == pytest.approx(list(100 * odds.seat_events.probability))
    odds = mc.odds("kurko", "last_trick", by="strategy", strategies=["greedy", "random"], deals=2000, seed=1)
    chances = odds.to_dict()["events"]["last_trick"]["by_strategy"].values()
    assert plotted(odds)[1] == pytest.approx([100 * own["probability"]["value"] for own in chances])


def test_a_kurko_plot_names_its_condition():
    def title(given):
        return plotted(mc.odds("kurko", "last_trick@0", given=given, deals=500, seed=1))[0]

    assert title("dealt_aces@0 > 1").endswith('where "dealt_aces@0 > 1" held')
    assert title("dealt_aces@0 > 9").startswith("No game was seen where")


def test_a_kurko_plot_leads_with_what_differs():
    assert "ace_last" in plotted(mc.simulate("kurko", vary="follow=free,led", deals=500, seed=1))[0]
    verdict = mc.compare("kurko", "ace_keeper", "greedy", matches=400, seed=1, explain=True)
    assert plotted(verdict)[1] == pytest.approx(list(100 * verdict.disagreements.gain))


def test_what_counts_the_whole_kurko_table_says_so(capsys):
    text = repr(mc.odds("kurko", "forced_low", "dealt_lowest > 8", "last_trick@1", by="dealt_aces", deals=99, seed=1))
    assert re.findall(r"\S+ \(table\)", text) == ["8 (table)", "marked (table)"]  # a heading, and the footnote
    assert "dealt_lowest is summed over all the hands" in capsys.readouterr().err


def test_a_cuajo_verdict_heeds_the_money():
    verdict = mc.compare("cuajo", "greedy", "secret_hunter", rules={"secret": 2000}, deals=6000, seed=1)
    assert verdict.pairs.win_rate_low[0] > 0.5 and verdict.pairs.score_gain_high[0] < 0
    assert re.match("Neither greedy nor secret_hunter is simply better: .* but it loses money", repr(verdict))
