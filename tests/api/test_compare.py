"""Comparisons and tuning."""

import pytest

import montecarlo as mc
from montecarlo.analysis.standings import cycles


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
    assert list(rows["a_win"]) == list(wins)
    blocks = wins.groupby(rows["index"] // 4).mean()
    assert pair["win_rate"] == pytest.approx(blocks.mean())
    differing = (abs(blocks - 0.25) > 1e-9).sum()
    reach = 1.96 * blocks.sem() * (1 + 1.96**2 / differing) ** 0.5
    assert pair["win_rate"] - pair["win_rate_low"] == pytest.approx(reach, rel=0.01)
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
    beats = {"rock": ["scissors", "sponge"], "paper": ["rock"], "scissors": ["paper"], "sponge": []}
    assert cycles(beats) == [["rock", "paper", "scissors"]]
    assert cycles(beats | {"rock": ["sponge"]}) == []


ODD_RULES = {"players": 6, "rules": {"jokers": 3, "follow": "free", "last_ace": "high", "limit": 21}, "seed": 1}
# Under those rules it gains among greedy players, and so does greedy among its like.
PATIENT = "expert,keep_low=6.15,spare_low=2.3,keep_ace=18,patience=1.7,duck_last=0,hunt_leader=0.21,seven_up=0,coast=0"


def test_with_three_sides_or_more_the_order_of_the_names_does_not_decide():
    one, other = (mc.compare("kurko", *names, **ODD_RULES) for names in ([PATIENT, "greedy"], ["greedy", PATIENT]))
    assert one.to_dict()["pairs"] == other.to_dict()["reverse_pairs"]
    for result in (one, other):
        assert len(result.pairs) == len(result.reverse_pairs) == 1
        assert "each gains as the odd one out" in result.conclusion
        assert f"one {PATIENT} among 5 greedy players" in result.conclusion


def test_a_ranking_lets_neither_of_two_odd_ones_out_beat_the_other():
    result = mc.compare("kurko", PATIENT, "greedy", "random", matches=30_000, **ODD_RULES)
    assert dict(result.ranking["beats"]) == {PATIENT: ["random"], "greedy": ["random"], "random": []}
    assert result.to_dict()["cycles"] == []
    assert f"neither is simply better: {PATIENT} and greedy" in repr(result)


def test_an_interval_stays_within_what_is_possible():
    advice = mc.advise("cuarenta", "A 2", table="A", last="A", score="38-38", deals=20, seed=1).moves
    assert advice["win_gain_low"].min() >= -1
    safe = mc.simulate("kurko", strategies=["expert", "random"], deals=6, seed=1).sides
    assert (safe["score_low"].min() >= 0, safe["win_rate_high"].max() <= 1 / 3) == (True, True)


def test_one_differing_shuffle_gives_no_narrower_an_interval_than_none():
    def width(wild, figure):
        pair = mc.compare("kurko", moody.using(wild=wild), "greedy", deals=800, seed=1).pairs.iloc[0]
        return pair[f"{figure}_high"] - pair[f"{figure}_low"]

    for figure in ("win_rate", "score_gain"):
        none, *some = (width(wild, figure) for wild in (0, 0.001, 0.002, 0.004, 0.01, 0.2))
        assert none <= min(some) + 1e-12 and none < max(some)


def test_a_parameter_can_be_varied():
    result = mc.compare("kurko", moody, "random", vary="moody.wild=1,0", matches=1000, seed=1)
    assert result.to_dict()["differences"][0]["pairs"][0]["win_rate"]["low"] > 0.3
    assert "With moody.wild=0: moody,wild=0 is better" in repr(result)


def test_tuning_finds_the_better_value_and_confirms_it():
    result = mc.tune("kurko", moody, against="greedy", matches=400, generations=12, seed=1)
    assert result.strategy.parameters["wild"] < 0.2
    assert result.spec == f"moody,wild={result.strategy.parameters['wild']:g}"
    assert "Confirmed" in repr(result)
