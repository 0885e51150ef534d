import itertools
import re

import pandas as pd
import pytest
from montecarlo.reports.game_report import pages_of
from montecarlo.reports.gather.pricing import TipTrial
from pypdf import PdfReader

import montecarlo as mc
from montecarlo.analysis.options import read_setup
from montecarlo.analysis.studies import Runner
from montecarlo.core.progress import Unseen
from montecarlo.games.catalog import find_game, game_names
from montecarlo.players.specs import built_in


def told(name, players=None, **rules):
    setup, brief = read_setup(name, players, rules, "deal"), pages_of(find_game(name)).brief
    return " ".join([brief.tagline(setup), *itertools.chain(*brief.rules(setup))])


def other_values(rule):
    if isinstance(rule.default, bool):
        return [not rule.default]
    return (
        rule.choices[1:]
        or [0.5 if isinstance(rule.default, float) else rule.span[0], 3][: 1 + isinstance(rule.default, int)]
    )


@pytest.mark.parametrize("name", game_names())
def test_every_house_rule_and_player_count_changes_the_rules_in_brief(name):
    game = find_game(name)
    assert len({told(name, players) for players in game.players}) == len(game.players)
    for rule in game.rules.values():
        texts = [
            told(name, 2 if rule.name == "count" else 4, **{rule.name: value})
            for value in {rule.default, *other_values(rule)}
        ]
        assert len(set(texts)) == len(texts) > 1, rule.name
    assert pages_of(find_game(name)).brief.beliefs.keys() == built_in(game)["expert"].tips.keys()


@pytest.mark.parametrize(
    ("name", "rules", "said", "unsaid"),
    [
        ("kurko", {"last_ace": "high"}, "ace 14", "are lowest"),
        ("kurko", {"jokers": 0}, "52 cards.", "joker"),
        ("porrazo", {"target": 121}, "first to 121", "61"),
        ("porrazo", {"tendido": "last"}, "With the last batch", "Once a deal"),
        ("cangkul", {"ending": "last"}, "loses", "wins at once"),
        ("cuajo", {"bonus_card": 65, "penalty": 0}, "65¢", "cannot win"),
    ],
)
def test_the_rules_in_brief_are_this_tables(name, rules, said, unsaid):
    assert said in told(name, **rules) and unsaid not in told(name, **rules)


@pytest.mark.parametrize(
    ("name", "players", "rules", "idle"),
    [
        ("kurko", 4, {"last_ace": "high"}, ["keep_ace", "coast"]),
        ("porrazo", 4, {"tendido": "last"}, ["lead_pairs", "time_tendido"]),
    ],
)
def test_a_tip_that_does_not_apply_is_left_out(name, players, rules, idle):
    trial = TipTrial(read_setup(name, players, rules, "match"), built_in(find_game(name))["expert"])
    with Runner(Unseen()) as runner:
        trial.play(runner, 20_000)
    assert trial.idle() == idle and not {tip.parameter for tip in trial.prices()} & set(idle)


def test_a_kurko_sheet_for_house_rules_has_its_own_playbook_and_a_back(folder):
    path = mc.report("kurko", back=True, players=9, rules={"last_ace": "high"}, deals=300, paper="letter", seed=1)
    front, back = (" ".join(page.extract_text().split()) for page in PdfReader(path).pages)
    assert "How to play" in front and "9 players" in front and "lowest card in the last" not in front
    assert "aces stay highest" in back and "you hold" in back


def test_the_cuarenta_caida_chart_agrees_with_the_decisions(folder):
    mc.report("cuarenta", sheet=True, effort=0.004, seed=1, data="data")
    cells = pd.read_csv("data/cuarenta-look-up-caida.csv").set_index(["row", "column"])["value"]
    left = fell = 0
    for index in range(200):
        game, watched = mc.start("cuarenta", seed=1, index=index), False
        while not game.over:
            view, move = game.view(), game.move_number(game.choice("expert"))
            left, fell = left + watched, fell + (watched and view.is_caida(move))
            is_left = view.batch == 1 and view.to_play > 1 and not view.is_capture(move)
            watched = is_left and view.unseen[view.rank_of(move)] == 2 and view.hand_sizes[view.next_seat] == 4
            game.play(move)
    assert left > 100 and cells["two, with a batch to come", 4] == pytest.approx(fell / left)


def test_where_all_but_one_win_at_cangkul_the_sheet_counts_losses(folder):
    path = mc.report("cangkul", sheet=True, players=5, rules={"ending": "last"}, effort=0.05, seed=1)
    text = " ".join(PdfReader(path).pages[0].extract_text().split())
    assert 5 <= int(re.search(r"these steps loses about (\d+) matches in 100. A fair share is 20", text)[1]) <= 20
