"""Odds: splits, conditions, precision and variants, checked against the rows of the same games."""

import pytest
from processes import timeless

import montecarlo as mc

KURKO = {"strategies": "random", "deals": 4000, "seed": 3}


def holds(estimate, truth, slack=0.0):
    return estimate["low"] - slack <= truth <= estimate["high"] + slack


def test_purro_is_answered_for_one_player_in_cuajo():
    result = mc.odds("cuajo", "purro", strategies="greedy", deals=20_000, seed=1)
    rows = mc.simulate("cuajo", strategies="greedy", deals=20_000, seed=1, rows=True).rows
    purro, calls = result.to_dict()["events"]["purro"], rows.filter(regex=r"^purro_\d")
    assert purro["per_player"]["value"] == pytest.approx((calls > 0).mean(axis=None))
    assert list(result.seat_events["probability"]) == pytest.approx(list((calls > 0).mean()))
    assert purro["then_lost"]["value"] == pytest.approx(
        rows.filter(like="purro_lost").sum(axis=0).sum() / calls.sum().sum()
    )
    assert purro["then_wins"]["value"] == pytest.approx(0.49, abs=0.02)
    curve = [turn["value"] for turn in purro["by_turn"]]
    assert curve == sorted(curve)
    assert curve[-1] == purro["per_player"]["value"]
    assert all(words in repr(result) for words in ("one player", "by a player's turn", "goes on to win", "is lost"))


def test_the_turn_of_a_purro_is_the_players_own_in_cuajo():
    turns = []
    for index in range(30):
        discards, first = [0] * 4, {}
        for line in mc.replay("cuajo", strategies="greedy", seed=2, index=index).story:
            words = line.split()
            if "discards" in words:
                discards[int(words[1])] += 1
            elif "calls" in words:
                first.setdefault(words[1], discards[int(words[1])])
        turns += first.values()
    curve = mc.odds("cuajo", "purro", strategies="greedy", deals=30, seed=2).by_turn["chance"]
    assert list(curve) == pytest.approx([sum(t <= turn for t in turns) / 120 for turn in range(1, len(curve) + 1)])


def test_cuarenta_ronda_is_given_per_hand_and_per_deal():
    ronda = mc.odds("cuarenta", "Ronda", strategies="greedy", deals=40_000, seed=1).to_dict()["events"]["ronda"]
    assert ronda["per_hand"]["exact"] == 25200 / 658008
    assert ronda["probability"]["value"] == pytest.approx(0.26, abs=0.015)
    assert "exact" not in ronda["probability"]


def test_a_fixed_ready_hand_is_always_dealt_ready_in_cuajo():
    hand = "3o 4o 5o Jc Hc Kc Ao Ac Ae 5o 5e 5b 3c 3e 3b"
    result = mc.odds("cuajo", "dealt_ready", "purro", hand=hand, seat=2, sowee="Qb", deals=500, seed=1)
    assert result.seat_events["probability"][2, "dealt_ready"] == 1
    assert "exact" not in result.to_dict()["events"]["dealt_ready"]["per_hand"]
    assert "horse of batons" in repr(result)
    assert "The sowee is Hb." in "".join(mc.replay("cuajo", hand=hand, seat=2, sowee="Qb", seed=1, index=7).story)


def test_a_condition_keeps_just_those_games():
    rows = mc.simulate("kurko", rows=True, **KURKO).rows
    kept = rows[rows["ace_last_1"] > 0]
    result = mc.odds("kurko", "last_trick", given="ace_last@1", **KURKO)
    assert result.to_dict()["given"]["probability"]["value"] == len(kept) / len(rows)
    assert result.seat_events["probability"][0, "last_trick"] == pytest.approx(kept["last_trick_0"].mean())
    assert dict(result.distribution["count"][0]) == dict(kept["score_0"].value_counts())


def test_a_condition_that_never_holds_gives_no_figure():
    result = mc.odds("cangkul", "dig", given="stalled", strategies="random", deals=50, seed=1)
    assert result.to_dict()["events"]["dig"]["probability"] == {"value": None, "low": None, "high": None}
    assert "n/a" in repr(result)


@pytest.mark.parametrize("given", [None, "ace_last@1"])
def test_a_split_by_strategy_rotates_the_seats(given):
    caught = []
    for seat in range(4):
        lineup = ["greedy" if place == seat else "random" for place in range(4)]
        rows = mc.simulate("kurko", rows=True, **KURKO | {"strategies": lineup}).rows
        caught += list((rows[rows["ace_last_1"] > 0] if given else rows)[f"last_trick_{seat}"])
    result = mc.odds("kurko", "last_trick", by="strategy", given=given, **KURKO | {"strategies": ["greedy", "random"]})
    split = result.to_dict()["events"]["last_trick"]["by_strategy"]
    assert split["greedy"]["probability"]["value"] == pytest.approx(sum(caught) / len(caught))


def test_identical_cuarenta_strategies_have_the_same_odds():
    result = mc.odds("cuarenta", "caida", strategies=["expert", "expert,count_cards=2.82"], by="strategy", deals=500)
    first, second = result.to_dict()["events"]["caida"]["by_strategy"].values()
    assert first == second


def test_several_conditions_must_all_hold(cli):
    rows = mc.simulate("kurko", rows=True, **KURKO).rows
    both = ((rows["ace_last_1"] > 0) & (rows["forced_low_2"] > 0)).mean()
    typed = cli("odds kurko --given ace_last@1 --given forced_low@2 -s random --deals 4000 --seed 3 --format json")
    assert typed["given"]["probability"]["value"] == both
    called = mc.odds("kurko", given=["ace_last@1", "forced_low@2"], **KURKO)
    assert timeless(called) == timeless(typed)
    assert "ace_last happened for seat 1 and forced_low happened for seat 2" in repr(called)


@pytest.mark.parametrize(("precision", "allowed"), [(0.004, lambda value: 0.004), ("2%", lambda value: 0.02 * value)])
def test_precision_is_reached_without_much_to_spare(precision, allowed):
    found = mc.odds("kurko", "ace_last", strategies="random", precision=precision, seed=1).events.iloc[0]
    reach = max(found["probability_high"] - found["probability"], found["probability"] - found["probability_low"])
    assert 0.9 < reach / allowed(found["probability"]) <= 1


def test_an_event_never_seen_stops_at_the_cap_with_an_upper_bound():
    result = mc.odds("kurko", "ace_last", hand="A A A A", rules={"jokers": 0}, strategies="greedy", precision="1%",
                     deals=5000, seed=1)  # fmt: skip
    found = result.to_dict()["events"]["ace_last"]["probability"]
    assert (result.n, found["value"], found["high"]) == (5000, 0, pytest.approx(3.84 / 5000, rel=0.01))
    assert "stopped at its cap of 5,000" in repr(result)


def test_variants_are_whole_results_with_paired_differences():
    result = mc.simulate("kurko", vary="last_ace=low,high", rows=True, **KURKO)
    alone = mc.simulate("kurko", rules={"last_ace": "high"}, **KURKO).to_dict()
    data, scores = result.to_dict(), result.rows.pivot(index="index", columns="variant", values="score_0")
    assert {key: data["variants"][1][key] for key in timeless(alone)} == timeless(alone)
    gap, gaps = data["differences"][0]["sides"][0]["score"], scores["last_ace=high"] - scores["last_ace=low"]
    assert gap["value"] == pytest.approx(gaps.mean())
    reach = 1.96 * gaps.sem() * (1 + 1.96**2 / (gaps != 0).sum()) ** 0.5
    assert min(gap["high"] - gap["value"], gap["value"] - gap["low"]) == pytest.approx(reach, rel=1e-3)
    assert all(words in repr(result) for words in ("length", "above its share", "comebacks", "stalled"))


def test_comebacks_are_wins_from_behind():
    options, comebacks = {"strategies": "random", "players": 2, "matches": 40, "seed": 1}, 0
    for index in range(40):
        game = mc.replay("kurko", index=index, **options)
        standings = [list(map(int, line[10:-1].split())) for line in game.story if line.startswith("  Scores")]
        comebacks += len(game.winners) == 1 and any(s[game.winners[0]] > min(s) for s in standings)
    assert (
        mc.simulate("kurko", vary="limit=30,9", **options).to_dict()["variants"][0]["comebacks"]["value"]
        == comebacks / 40
    )


def test_players_can_be_varied(cli):
    result = cli("odds kurko forced-low --vary players=2,5 --deals 300 --format json")
    assert [len(variant["seats"]) for variant in result["variants"]] == [2, 5]
    assert "players=5 against players=2" in cli("odds kurko --vary players=2,5 --deals 300")


def test_stalls_are_counted_and_shown_in_cangkul():
    result = mc.simulate("cangkul", players=5, strategies="greedy", deals=200_000, seed=1)
    assert holds(result.to_dict()["stalled"], 0.0008, slack=0.0001)
    assert result.sides["win_rate"].sum() == pytest.approx(1)
    assert "Stalled: 0.0" in repr(result)


def test_a_cuajo_holding_of_non_dealers_leaves_the_dealer_out(cli):
    line = "odds cuajo dealt_kings -s greedy --by seat --deals 500 --seed 1"
    found = cli(f"{line} --format json")
    assert found["seats"][3]["events"]["dealt_kings"]["probability"]["value"] is None
    assert found["events"]["dealt_kings"]["per_player"]["value"] == found["events"]["dealt_kings"]["per_hand"]["value"]
    assert "n/a" in cli(line)
