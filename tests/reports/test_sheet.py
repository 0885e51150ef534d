import itertools
import re
from dataclasses import replace
from xml.etree import ElementTree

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
from montecarlo.players.playbook import shipped_steps
from montecarlo.players.specs import built_in
from montecarlo.players.steps import effort_of
from montecarlo.table.examples import Lesson
from montecarlo.text.card_pictures import face, looks_of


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
    assert pages_of(find_game(name)).brief.beliefs.keys() <= built_in(game)["expert"].tips.keys()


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
    mc.report("cuarenta", "a.html", effort=0.004, seed=1, data="data")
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
    assert 5 <= int(re.search(r"lost in 100.* All the steps \D*\d+ \D*(\d+) A fair share is 20", text)[1]) <= 20


def test_the_kurko_sheet_says_what_its_steps_win_and_when_to_hold_a_card(folder):
    path = mc.report("kurko", sheet=True, effort=0.2, seed=1, data="data")
    text = " ".join(PdfReader(path).pages[0].extract_text().split())
    wins = pd.read_csv("data/kurko-sheet-wins.csv").set_index(["steps", "against"])
    for rival, name in (("greedy", "plain"), ("expert", "expert")):
        found = mc.compare("kurko", "playbook", rival, matches=20_000, seed=2).pairs.win_rate[0]
        assert wins.value["all", name] == pytest.approx(found, abs=0.03)
    first, whole = (
        [f"{100 * wins.value[book, rival]:.0f}" for rival in ("plain", "expert")] for book in ("first", "all")
    )
    assert f"steps alone {' '.join(first)} All the steps {' '.join(whole)}" in text and "IN TRICKS 1 TO 3" in text
    chart = pd.read_csv("data/kurko-look-up-highest.csv").set_index(["row", "column"])
    assert chart.high["1 to 3", "A"] < 0 < chart.low["4 or 5", "2 to 9"]
    assert "next to no difference" not in text


def test_a_cuajo_myth_costs_something_and_parameters_stay_in_the_method(folder):
    text = mc.report("cuajo", "a.html", effort=0.02, seed=1).read_text(encoding="utf-8")
    before, _, method = text.partition('class="method"')
    assert "count_live=" in method and "count_live" not in before
    assert all(int(cents) > 0 for cents in re.findall(r"costs your side about (\d+)¢", before))


def test_the_steps_to_learn_first_are_chosen_where_a_cangkul_playbook_marks_none():
    game = find_game("cangkul")
    steps = [replace(step, first=False) for step in shipped_steps(game)]
    first = Lesson(read_setup(game, None, None, "deal", 1), steps, 2).first_steps()
    assert 1 < len(first) <= 4 and {effort_of(game, steps[place]) for place in first} == {"glance"}


def test_every_cuajo_and_cangkul_card_has_a_face_of_its_own_even_in_grey():
    for pack in (find_game("cuajo").pack, find_game("cangkul").pack):
        faces = [face(*looks_of(pack, card)[0]) for card in pack.names]
        assert len({re.sub(r"#\w+", "", each) for each in faces}) == len(pack.names)
    assert ElementTree.fromstring(f"<g>{face('<b>', '&')}</g>").findtext(".//text") == "<b>"
