"""Comparisons and tuning."""

import pytest

import montecarlo as mc
from montecarlo.analysis.comparison import cycles


@mc.strategy("kurko", ranges={"wild": (0, 1)})
def moody(view, moves, rng, wild=0.8):
    return rng.choice(moves) if rng.random() < wild else max(moves)


@pytest.mark.parametrize(("name", "expected"), [("cuarenta", 0.992), ("porrazo", 0.81), ("kurko", 0.73)])
def test_greedy_beats_random_as_is_known(name, expected):
    result = mc.compare(name, "greedy", "random", seed=1)
    (pair,) = result.to_dict()["pairs"]
    assert pair["verdict"] == "better"
    assert pair["win_rate"]["low"] - 0.005 < expected < pair["win_rate"]["high"] + 0.005
    assert pair["score_gain"]["low"] > 0
    assert repr(result).startswith("greedy is better than random")


def test_greedy_is_worse_than_random_in_cangkul():
    assert mc.compare("cangkul", "greedy", "random", seed=1).pairs["verdict"][0] == "worse"


def test_a_strategy_is_equal_to_itself_and_a_cap_is_stated():
    assert mc.compare("kurko", "greedy", "greedy", seed=1).pairs["verdict"][0] == "equal"
    capped = mc.compare("kurko", moody, moody.using(wild=0.79), cap=401, seed=1)
    assert (capped.n, capped.pairs["verdict"][0]) == (404, "undecided")
    assert "cap of 401" in repr(capped)


def test_the_interval_treats_a_shuffles_rotations_as_one_unit():
    result = mc.compare("kurko", "greedy", "random", deals=8000, seed=2, rows=True)
    rows, pair = result.rows, result.pairs.iloc[0]
    wins = rows.apply(lambda row: row[f"win_{row['a_side']}"], axis=1)
    blocks = wins.groupby(rows["index"] // 4).mean()
    assert pair["win_rate"] == pytest.approx(blocks.mean())
    assert (pair["win_rate_high"] - pair["win_rate_low"]) / 2 == pytest.approx(1.96 * blocks.sem(), rel=0.01)
    assert pair["pairing_saving"] == pytest.approx(wins.groupby(rows["a_side"]).var().mean() / 4 / blocks.var())


@pytest.mark.parametrize("players", [2, 3])
def test_a_tournament_has_every_pairing_both_ways_and_wider_intervals(players):
    options = {"players": players, "matches": 1200, "seed": 1}
    result = mc.compare("kurko", "random", "greedy", moody.using(wild=0.4), **options)
    assert list(result.ranking.index) == ["greedy", "moody,wild=0.4", "random"]
    assert result.matrix.count().sum() == 6
    alone, among = mc.compare("kurko", "greedy", "random", **options).pairs.iloc[0], result.pairs.iloc[2]
    assert (among["a"], among["b"], among["win_rate"]) == ("greedy", "random", pytest.approx(alone["win_rate"]))
    assert among["win_rate_low"] < alone["win_rate_low"]


def test_cycles_are_found():
    wins = [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock"), ("rock", "sponge")]
    pairs = [{"a": a, "b": b, "verdict": "better"} for a, b in wins]
    assert cycles(["rock", "paper", "scissors", "sponge"], pairs) == [["rock", "paper", "scissors"]]
    assert cycles(["rock", "paper", "scissors", "sponge"], pairs[1:]) == []


def test_a_parameter_can_be_varied():
    result = mc.compare("kurko", moody, "random", vary="moody.wild=1,0", matches=1000, seed=1)
    assert result.to_dict()["differences"][0]["pairs"][0]["win_rate"]["low"] > 0.3
    assert "With moody.wild=0: moody,wild=0 is better" in repr(result)


def test_tuning_finds_the_better_value_and_confirms_it():
    result = mc.tune("kurko", moody, against="greedy", matches=400, generations=12, seed=1)
    assert result.strategy.parameters["wild"] < 0.2
    assert result.spec == f"moody,wild={result.strategy.parameters['wild']:g}"
    assert "Confirmed" in repr(result)
