"""Reports that weigh variants, and reports about one's own strategy."""

import html
import re
import shlex
from pathlib import Path

import pandas as pd
import pytest
from pypdf import PdfReader

import montecarlo as mc


def words_of(file):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", Path(file).read_text(encoding="utf-8"))).split())


def test_page_one_says_what_a_kurko_rule_does_and_its_command_repeats_it(cli):
    cli("report kurko --vary limit=30,60 --vary players=3,4 --matches 2k --seed 1 -o a.html --data data")
    changes = pd.read_csv("data/kurko-changes.csv").set_index("with").iloc[:, 0]
    assert "No change is shown in seat fairness" in changes["limit=60, players=3"]
    assert "Matches are longer" in changes["limit=60, players=3"]
    figures = pd.read_csv("data/kurko-variants.csv").query("kind == 'level'").set_index(["variant", "figure"]).value
    for players in (3, 4):
        matches = 334 * players  # every table plays the same shuffles, from each seat
        won = mc.compare("kurko", "expert", "greedy", players=players, rules={"limit": 60}, matches=matches, seed=1)
        skill = (won.pairs.win_rate.item() - 1 / players) / (1 - 1 / players)
        assert figures[f"limit=60, players={players}", "skill"] == pytest.approx(skill)
    command = re.search(r"montecarlo (report .* --seed 1)", words_of("a.html"))[1]
    cli(f"{command} -o b.html")
    assert words_of("b.html") == words_of("a.html")


def test_twelve_kurko_variants_fit_one_page_and_more_are_refused(folder):
    vary = {"players": [3, 4, 5, 6], "follow": ["beat", "free", "led"]}
    (page,) = PdfReader(mc.report("kurko", vary=vary, sheet=True, matches=300, seed=1)).pages
    assert "players=6, follow=led" in page.extract_text()
    with pytest.raises(mc.InputError, match="24 variants"):
        mc.report("kurko", vary=vary | {"jokers": [2, 3]})


def test_a_kurko_comparisons_report_tells_what_each_does_even_from_a_saved_run(cli):
    Path("mine.py").write_text('def f(view, moves, rng, guard=3):\n    """Play <high>."""\n    return max(moves)\n')
    Path("mine.toml").write_text('game = "kurko"\n[[step]]\nleast = "rank"\n')
    cli("compare kurko Granny=mine.py:f,guard=7 Low=mine.toml --deals 100 --save run.json")
    Path("mine.py").unlink()
    cli(f"report run.json -o run.html --title {shlex.quote('<b>Ours</b> & theirs')}")
    words = words_of("run.html")
    assert "Granny mine.py:f,guard=7 Play <high>. guard=7" in words
    assert "1. Play as low as you can." in words
    assert "compare kurko Granny=mine.py:f,guard=7 Low=mine.toml" in words
    assert "<h1>&lt;b&gt;Ours&lt;/b&gt; &amp; theirs</h1>" in Path("run.html").read_text(encoding="utf-8")


def test_a_kurko_tuning_has_a_report_and_a_title_needs_one(cli):
    cli("tune kurko expert --only keep_low --generations 1 --matches 20 -o tuned.html")
    assert "SPEC: expert,keep_low=" in words_of("tuned.html")
    with pytest.raises(mc.InputError, match="goes with -o"):
        cli("simulate kurko --title Ours")
