import numpy as np
import pytest

import montecarlo as mc
from montecarlo.games.catalog import find_game, game_names

RUN = {"deals": 3000, "seed": 5}


def at_table(rows, name, players=4):
    return sum(rows[f"{name}_{seat}"] for seat in range(players) if f"{name}_{seat}" in rows)


@pytest.fixture(scope="module")
def kurko_rows():
    return mc.simulate("kurko", rows=True, **RUN).rows


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("ace_last and not last_trick@0", lambda r: (at_table(r, "ace_last") > 0) & (r.last_trick_0 == 0)),
        ("forced_low@1 > forced_low@2", lambda r: r.forced_low_1 > r.forced_low_2),
        (
            "3 <= dealt_lowest@0 < 6 OR dealt_aces = 0",
            lambda r: r.dealt_lowest_0.between(3, 5) | (at_table(r, "dealt_aces") == 0),
        ),
        (
            "not (forced_low != 7 or dealt_highest@3 ≥ 14)",
            lambda r: (at_table(r, "forced_low") == 7) & (r.dealt_highest_3 < 14),
        ),
        ("last_trick@2", lambda r: r.last_trick_2 > 0),
    ],
)
def test_a_kurko_condition_agrees_with_the_rows(text, holds, kurko_rows):
    chosen = holds(kurko_rows)
    assert 0 < chosen.mean() < 1
    assert mc.odds("kurko", text, **RUN).to_dict()["events"][text]["probability"]["value"] == pytest.approx(
        chosen.mean()
    )
    given = mc.odds("kurko", "forced_low", given=[text, "forced_low@0"], **RUN).to_dict()
    kept = kurko_rows[chosen & (kurko_rows.forced_low_0 > 0)]
    assert given["events"]["forced_low"]["mean"]["value"] == pytest.approx(at_table(kept, "forced_low").mean())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ace_last and not lst_trick", r"(?s)Did you mean last_trick.*\n {19}\^"),
        ("ace_last and", "cannot be read"),
        ("forced_low * 2 > 2", r"(?s)has no meaning.*\n {13}\^"),
        ("forced_low@7 > 1", "from 0 to 3"),
        ("(" * 20 + "ace_last" + ")" * 20, "at most 12 deep"),
        ("ace_last or " * 60 + "ace_last", "at most 500 characters"),
        ("__import__('os')", "no meaning"),
    ],
)
def test_a_kurko_mistake_points_at_its_place(text, message):
    with pytest.raises(mc.InputError, match=message):
        mc.odds("kurko", text, deals=10)


def test_a_kurko_condition_that_never_held_says_so():
    assert '"last_trick > 1" never held' in repr(mc.odds("kurko", "last_trick > 1", deals=100))
    assert "That never held" in repr(mc.odds("kurko", given="last_trick > 1", by="dealt_aces", deals=100))


def test_kurko_conditions_and_groups_vary_save_and_resume(folder):
    asked = {"given": "dealt_aces@0 >= 1", "by": "dealt_lowest", "vary": "jokers=0,3", "seed": 1}
    mc.odds("kurko", "ace_last > 0", deals=500, save="run.json", threads=1, **asked)
    resumed = mc.odds("kurko", "ace_last > 0", deals=2000, resume="run.json", **asked)
    whole = mc.odds("kurko", "ace_last > 0", deals=2000, **asked)
    assert resumed.to_frame().equals(whole.to_frame()) and mc.load("run.json").groups.equals(whole.groups)
    assert whole.to_dict()["differences"][0]["events"]["ace_last > 0"]["probability"]["low"] > 0
    assert mc.odds("kurko", "ace_last > 0", precision=0.01, seed=1).to_dict()["precision"]["reached"]


@pytest.mark.parametrize("name", game_names())
@pytest.mark.parametrize("seat", [None, 1])
def test_groups_agree_with_the_rows_and_add_up(name, seat):
    game = find_game(name)
    holdings = [holding.name for holding in game.counters.holdings.values() if not holding.every_deal]
    event, rows = next(iter(game.counters.events)), mc.simulate(name, deals=400, seed=2, rows=True).rows
    groups = mc.odds(name, event, by=holdings, seat=seat, deals=400, seed=2).groups
    sides = len(rows.filter(like="win_").filter(regex=r"_\d$").filter(regex=r"^win_\d").columns)
    players = [
        rows[
            [
                *(f"{each}_{s}" for each in [*holdings, event]),
                f"win_{s % sides}",
                f"score_{s if game.for_money else s % sides}",
            ]
        ]
        for s in (range(game.default_players) if seat is None else [seat])
    ]
    pooled = np.concatenate(players)
    assert groups["share"].sum() == pytest.approx(1)
    for by, group in groups.iterrows():
        members = pooled[(pooled[:, :2] == by).all(axis=1)]
        expected = [len(members) / len(pooled), (members[:, 2] > 0).mean(), *members[:, 3:].mean(axis=0)]
        assert group[["share", event, "win_rate", "score"]].tolist() == pytest.approx(expected)


def test_a_kurko_groups_interval_is_that_of_the_same_condition():
    grouped = mc.odds("kurko", "last_trick", by="dealt_aces", seat=2, **RUN).to_dict()["groups"][1]
    given = mc.odds("kurko", "last_trick", given="dealt_aces@2 == 1", **RUN).to_dict()
    assert grouped["by"] == {"dealt_aces": 1} and grouped["share"] == pytest.approx(given["given"]["probability"])
    assert grouped["score"] == pytest.approx(given["seats"][2]["score"])


def test_pooled_kurko_seats_are_not_taken_to_be_independent(kurko_rows):
    group = mc.odds("kurko", "last_trick", by="dealt_highest", **RUN).groups.loc[14]
    members = kurko_rows.filter(like="dealt_highest").to_numpy() == 14
    residues = (members * (kurko_rows.filter(like="score_").to_numpy() - group["score"])).sum(axis=1)
    error = np.sqrt((residues**2).sum()) / members.sum()
    assert (group["score_high"] - group["score_low"]) / 2 == pytest.approx(1.96 * error, rel=0.02)


@pytest.mark.parametrize(
    ("name", "hand", "expected"),
    [
        ("kurko", "4 7 7 J Q K", {"dealt_lowest": 4, "dealt_highest": 13}),
        ("cangkul", "2H 5H JH AH QS 10S 3C", {"dealt_longest": 4, "dealt_high": 3}),
        ("cuarenta", "2 2 J J K", {"dealt_pairs": 2, "dealt_faces": 3}),
        ("porrazo", "10 10 Q", {"dealt_pairs": 1, "dealt_faces": 1}),
        ("cuajo", "3o 4o 5o Jc Hc Kc Ao Ac Ae 5o 5e 5b 3c 3e 3b", {"dealt_distance": 1, "dealt_live": 15 + 3 + 4 + 4}),
    ],
)
def test_what_a_known_hand_holds(name, hand, expected):
    sowee = {"sowee": "Hb"} if name == "cuajo" else {}
    (group,) = mc.odds(name, hand=hand, seat=0, by=list(expected), deals=20, **sowee).to_dict()["groups"]
    assert group["by"] == expected


def test_the_cuajo_dealer_is_not_grouped_by_kings():
    with pytest.raises(mc.InputError, match="not counted for seat 3"):
        mc.odds("cuajo", by="dealt_kings", seat=3)
