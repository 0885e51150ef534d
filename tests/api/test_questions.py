"""Sums and outcomes in conditions, grids of variants, the details of rows, and short names."""

import itertools
from pathlib import Path

import pandas as pd
import pytest

import montecarlo as mc


def test_cuarenta_sums_wins_and_scores_are_those_of_the_rows():
    options = {"deals": 4000, "seed": 1}
    rows = mc.simulate("cuarenta", rows=True, **options).rows
    lost = rows[rows.win_0 < 1]
    truths = {
        "caida@0 + caida@2 >= 2 and score@0 < 12": (lost.caida_0 + lost.caida_2 >= 2) & (lost.score_0 < 12),
        "score@1 - score@2 - 4 > limpia@1 + 2": lost.score_1 - lost.score_0 - 4 > lost.limpia_1 + 2,
        "-score@3 >= -8": lost.score_1 <= 8,
        "10 - caida@1 < 9": lost.caida_1 > 1,
        "moves = 40 and win@3": (lost.moves == 40) & (lost.win_1 == 1),
        "score@0 - score@1 + 3": lost.score_0 - lost.score_1 + 3,
        "moves": lost.moves,
    }
    events = mc.odds("cuarenta", *truths, given="not win@0", **options).events
    assert events["mean"].tolist() == pytest.approx([truth.mean() for truth in truths.values()])
    assert (events.mean_low <= events["mean"]).all()
    won = mc.odds("cuarenta", "score@0", given="win@2", **options).events["mean"].item()
    assert won == pytest.approx(rows[rows.win_0 == 1].score_0.mean())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("win", "Say whose win it is"),
        ("moves@1", "belongs to the table"),
        ("1 + 2 > 2", "A name is needed"),
        ("moves +", "astray"),
    ],
)
def test_a_condition_that_means_nothing_is_refused(text, message):
    with pytest.raises(mc.InputError, match=message):
        mc.odds("kurko", text)


def test_a_cuarenta_zapateria_is_a_match_lost_with_under_ten():
    rows = mc.simulate("cuarenta", strategies=["expert", "random"], matches=5000, seed=1, rows=True).rows
    losers = rows.score_0.where(rows.win_0 == 0, rows.score_1)
    assert (rows.zapateria == (losers < 10)).all()
    assert rows.zapateria.sum() > 50


def test_a_kurko_grid_has_every_combination_and_survives_saving(cli):
    line = (
        "odds kurko ace_last --vary jokers=0,2 --vary follow=beat,free --vary expert.keep_ace=0,26 --deals 2k --seed 1"
    )
    assert "jokers=2, follow=free" in cli(f"{line} --save grid.json")
    grid = mc.load("grid.json")
    combinations = list(itertools.product([0, 2], ["beat", "free"], [0, 26]))
    assert grid.to_dict()["variants"][5]["variant"] == "jokers=2, follow=beat, expert.keep_ace=26"
    for (jokers, follow, keep), variant in zip(combinations, grid.variants, strict=True):
        options = {"rules": {"jokers": jokers, "follow": follow}, "strategies": f"expert,keep_ace={keep}"}
        assert variant.events.equals(mc.odds("kurko", "ace_last", deals=2000, seed=1, **options).events)
    assert len(grid.plot().axes[0].get_legend().get_texts()) == 2


@pytest.mark.parametrize(
    ("vary", "message"),
    [(["jokers=0,1", "Jokers=2,3"], "varied twice"), ({"limit": range(1, 31), "jokers": range(4)}, "120 variants")],
)
def test_a_grid_that_cannot_be_played_is_refused(vary, message):
    with pytest.raises(mc.InputError, match=message):
        mc.simulate("kurko", vary=vary)


def test_kurko_groups_get_paired_differences(folder):
    options = {"by": "dealt_aces", "deals": 20_000, "seed": 1}
    found = mc.odds("kurko", "ace_last", vary="last_ace=low,high", save="run.json", **options)
    low, high = (variant.groups for variant in found.variants)
    pd.testing.assert_frame_equal(low, mc.odds("kurko", "ace_last", **options).groups)
    gaps = found.differences.query("figure == 'groups.score'").set_index("subject")
    assert gaps.value.tolist() == pytest.approx((high.score - low.score).tolist())
    assert gaps.high.iloc[0] - gaps.value.iloc[0] < 0.7 * (high.score_high - high.score + low.score_high - low.score)[0]
    assert "last_ace=high less last_ace=low, paired" in repr(mc.load("run.json"))


def test_the_course_of_kurko_matches_is_that_of_their_deals():
    options = {"matches": 300, "seed": 1, "vary": "limit=20,30"}
    found = mc.simulate("kurko", rows=True, row_details="deals", decisions=True, **options)
    changes = settled = 0
    rows = found.rows[found.rows.variant == "limit=20"]
    for _, match in rows.groupby("index"):
        totals = match.filter(like="total_").to_numpy()
        leaders = [(deal, row.argmin()) for deal, row in enumerate(totals, 1) if (row == row.min()).sum() == 1]
        runs = [next(run) for _, run in itertools.groupby(leaders, lambda each: each[1])]
        changes += max(len(runs) - 1, 0)
        settled += 24 * (len(match) if " " in match.winners.iloc[0] else runs[-1][0])
    course = found.variants[0].to_dict()
    choices = found.decisions.query("variant == 'limit=20'").chosen.sum()
    assert course["lead_changes"]["value"] == pytest.approx(changes / 300)
    assert course["settled"]["value"] == pytest.approx(settled / rows.moves.sum())
    assert course["choices"]["value"] == pytest.approx(choices / len(rows) / 4)


@pytest.mark.parametrize(("name", "size"), [("cuarenta", 5), ("cangkul", 7), ("cuajo", 15)])
def test_rows_carry_cards_turns_and_sources(name, size):
    rows = mc.simulate(name, deals=500, seed=1, rows=True, row_details="cards, turns, sources").rows
    deck = mc.replay(name, seed=1, index=7).record()["decks"][0].split()
    assert sorted(rows.hand_1[7].split()) == sorted(deck[size : 2 * size])
    assert (rows.filter(regex=r"score_\D+_1").sum(axis=1) == rows.score_1).all()
    event = {"cuarenta": "caida", "cangkul": "dig", "cuajo": "purro"}[name]
    turns = rows.filter(regex=rf"^{event}_turn_\d").astype(float).to_numpy()
    assert (pd.isna(turns[:, 0]) == (rows[f"{event}_0"] == 0)).all()
    curve = mc.odds(name, event, by="turn", deals=500, seed=1).by_turn.chance
    assert (turns <= 3).mean() == pytest.approx(curve[event, 3])


@pytest.mark.parametrize(("name", "score"), [("porrazo", "20-5"), ("cuajo", None)])
def test_the_rows_of_each_deal_add_up_to_those_of_the_match(name, score):
    options = {"matches": 600, "seed": 1, "score": score, "rows": True}
    matches = mc.simulate(name, **options).rows
    deals = mc.simulate(name, row_details=["deals", "cards", "turns"], **options).rows
    by_match = deals.groupby("index")
    counted = ["moves", "score_1", "ronda_0" if score else "purro_0"]
    sums = by_match[counted].sum().assign(score_1=lambda frame: frame.score_1 + (5 if score else 0))
    assert sums.to_numpy().tolist() == matches[counted].to_numpy().tolist()
    assert by_match.deal.max().tolist() == matches.deals.tolist()
    assert by_match.total_0.last().tolist() == matches.score_0.tolist()
    assert by_match.winners.first().tolist() == matches.winners.tolist()
    second = deals.query("index == 3 and deal == 2").iloc[0]
    hand = second[f"hand_{(second.dealer + 1) % (2 if score else 4)}"].split()
    deck = mc.replay(name, unit="match", seed=1, index=3, score=score).record()["decks"][1].split()
    assert sorted(hand) == sorted(deck[: len(hand)])


def test_a_kurko_comparison_writes_a_row_for_each_deal(cli):
    cli("compare kurko expert greedy --matches 40 --seed 1 --rows deals.csv --row-details deals,turns")
    assert pd.read_csv("deals.csv").groupby("index").a_win.first().size == 40
    with pytest.raises(mc.InputError, match="ask for those too"):
        cli("simulate kurko --row-details cards")


def test_a_short_name_stands_for_a_kurko_strategy_everywhere(cli):
    Path("mine.py").write_text(
        "def f(view, moves, rng, guard=3):\n    return max(moves) if guard > 4 else min(moves)\n"
    )
    options = "--deals 400 --seed 1 --format json"
    named = cli(f"compare kurko 'Mrs B=mine.py:f,guard=7' expert {options} --rows rows.csv --save run.json")
    plain = cli(f"compare kurko mine.py:f,guard=7 expert {options}")
    assert (named["pairs"][0]["a"], named["names"]) == ("Mrs B", {"Mrs B": "mine.py:f,guard=7"})
    assert named["pairs"][0]["win_rate"] == plain["pairs"][0]["win_rate"]
    assert set(pd.read_csv("rows.csv").a) == {"Mrs B"}
    with pytest.raises(mc.InputError, match="differs in its strategies"):
        cli(f"compare kurko 'Mrs B=mine.py:f,guard=1' expert {options} --resume run.json")
    varied = cli(f"simulate kurko -s G=mine.py:f -s expert -s G --vary G.guard=1,7 {options}")
    assert varied["variants"][1]["strategies"] == ["G", "expert", "G", "G"]
    assert mc.tune("kurko", "G=mine.py:f", generations=1, deals=40).spec.startswith("mine.py:f,guard=")


def test_cuarenta_partners_may_be_named_together_or_apart():
    def labels(spec):
        return mc.compare("cuarenta", spec, "greedy", deals=4).to_dict()["strategies"][0]

    assert (labels("Us=expert+random"), labels("Ana=expert+Luis=random")) == ("Us", "Ana+Luis")


@pytest.mark.parametrize(
    ("specs", "message"),
    [
        (["A=expert", "A=greedy"], "both called A"),
        (["greedy=expert", "random"], "already names"),
        (["=expert", "random"], "1 to 40"),
    ],
)
def test_a_name_that_would_confuse_is_refused(specs, message):
    with pytest.raises(mc.InputError, match=message):
        mc.compare("kurko", *specs)
