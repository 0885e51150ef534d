import csv
import html
import re
import shlex
from xml.etree import ElementTree

import pandas as pd
import pytest
from processes import run_python
from pypdf import PdfReader

import montecarlo as mc
from montecarlo.games.catalog import find_game, game_names
from montecarlo.players.playbook import shipped_steps
from montecarlo.players.specs import built_in
from montecarlo.players.steps import headed
from montecarlo.stats.estimate import Estimate
from montecarlo.text import formats

HOSTILE = '<script>alert(1)</script> #read("x") $x$ *caída* ♠'


def percent(found):
    return str(formats.percent(Estimate(**found)))


def squeezed(text):
    return re.sub(r"\s+", "", text)


def pages(path):
    return [squeezed(page.extract_text()) for page in PdfReader(path).pages]


def shows(path, *phrases):
    text = "".join(pages(path))
    return [phrase for phrase in phrases if squeezed(phrase) not in text] == []


def hostile_strategy():
    def player(view, moves, rng):
        return min(moves)

    player.__name__, player.__doc__ = "=$x$<b>", HOSTILE
    return mc.strategy("kurko")(player)


@pytest.mark.parametrize("name", game_names())
def test_a_report_prints_the_figures_of_its_run(name, folder):
    path = mc.report(name, deals=600, effort=0.002, seed=3)
    run, text = mc.simulate(name, deals=600, seed=3).to_dict(), "".join(pages(path))
    for event in run["events"].values():
        assert squeezed(percent(event["probability"])) in text
    game, (front, back, *_) = find_game(name), pages(path)
    assert all(squeezed(headed(game, step)[1]) in front for step in shipped_steps(game)) and "Step" in back
    assert sum(squeezed(tip) in text for tip in built_in(game)["expert"].tips.values()) >= 5
    assert shows(
        path,
        "What following each tip gains",
        "Both were played out",
        "champion",
        "skill",
        "Where you sit",
        "600 deals",
        mc.__version__,
    )


def test_the_method_box_command_makes_the_same_kurko_report(cli, folder):
    cli("report kurko --include expert,squeeze=1 --effort 0.002 -o first.html")
    first = (folder / "first.html").read_text(encoding="utf-8")
    command = html.unescape(re.search(r"montecarlo (report [^<]*)", first)[1])
    cli(shlex.join([*shlex.split(command), "-o", "second.html"]))
    assert (folder / "second.html").read_text(encoding="utf-8") == first
    assert not re.search(r"<script|<link|(src|href)=\"(?!data:|#)", first)


def test_a_kurko_sheet_is_one_page(folder):
    path = mc.report("kurko", sheet=True, deals=100, paper="letter", seed=1)
    (page,) = PdfReader(path).pages
    assert (page.mediabox.width, page.mediabox.height) == (612, 792)
    assert shows(path, "4 players", "from 100 deals")


def test_the_booklet_has_contents_and_every_game(folder):
    contents, *sheets = pages(mc.report("all", sheet=True, deals=100, seed=1))
    assert "Contents" in contents and len(sheets) == len(game_names())
    for name, sheet in zip(game_names(), sheets, strict=True):
        assert name.title() in contents and sheet.startswith(name.title())


def test_users_text_stays_text_in_a_kurko_report(folder):
    options = {"include": hostile_strategy(), "deals": 100, "seed": 1}
    assert shows(mc.report("kurko", data="data", **options), HOSTILE, "=$x$<b>")
    page = mc.report("kurko", "kurko.html", **options).read_text(encoding="utf-8")
    assert "<script" not in page and "$<b>" not in page and HOSTILE in html.unescape(page)

    cells = [
        cell
        for file in folder.glob("data/*.csv")
        for row in csv.reader(file.open(encoding="utf-8-sig"))
        for cell in row
    ]
    assert any("=$x$<b>" in cell for cell in cells) and not any(cell.startswith("=") for cell in cells)
    charts = sorted(folder.glob("data/*.svg"))
    assert [chart.stem for chart in charts] == sorted(picture.stem for picture in folder.glob("data/*.png"))
    assert all(ElementTree.parse(chart).getroot().tag.endswith("svg") for chart in charts)
    assert any(re.search(r"<!-- \d\. =\$x\$&lt;b&gt; -->", chart.read_text(encoding="utf-8")) for chart in charts)
    assert not any("Oblique" in chart.read_text(encoding="utf-8") for chart in charts)  # as mathematics is set


def test_kurko_results_make_short_reports_of_their_own(folder):
    verdict = mc.compare("kurko", "greedy", "random", matches=400, seed=1, save="run.json")
    rate = percent(verdict.to_dict()["pairs"][0]["win_rate"])
    assert shows(mc.report(verdict, "a.pdf"), "greedy is better than random", rate)
    assert pages(mc.report("run.json", "b.pdf")) == pages("a.pdf")

    varied = mc.odds("kurko", "ace_last", vary="jokers=0,3", deals=2000, seed=1)
    chances = [percent(v.to_dict()["events"]["ace_last"]["probability"]) for v in varied.variants]
    assert shows(mc.report(varied, "c.pdf"), "jokers=0", "jokers=3", *chances)


def test_the_purro_curve_in_a_cuajo_report_is_the_runs(folder):
    odds = mc.odds("cuajo", "purro", deals=500, seed=1)
    assert shows(mc.report(odds, "purro.pdf"), percent(odds.to_dict()["events"]["purro"]["probability"]), "by turn")


def test_a_kurko_report_leaves_matplotlib_alone(folder):
    program = (
        "import sys, matplotlib; before = dict(dict.items(matplotlib.rcParams))\n"
        "import montecarlo as mc; mc.report('kurko', sheet=True, deals=100)\n"
        "assert dict(dict.items(matplotlib.rcParams)) == before and 'matplotlib.pyplot' not in sys.modules"
    )
    run_python(program)


def test_cangkul_skill_is_measured_against_the_most_that_can_be_won(folder):
    mc.report("cangkul", "r.html", players=5, rules={"ending": "last"}, effort=0.03, seed=1, data="data")
    skill = pd.read_csv("data/cangkul-skill.csv").set_index("rival")["value"]["random"]
    won = pd.read_csv("data/cangkul-head-to-head.csv").set_index(["a", "b"])["value"]["expert", "random"]
    assert skill == pytest.approx((won - 0.2) / (0.25 - 0.2))
    assert 0.7 < skill < 0.95
