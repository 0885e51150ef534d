"""Pages say whose steps they show, and keep names and numbers whole."""

import html
import io
import re

import pandas as pd
import pytest
from pypdf import PdfReader

import montecarlo as mc
from montecarlo.text.charts.fonts import fallback_fonts


def text_of(path):
    if path.suffix == ".pdf":
        return "\n".join(page.extract_text() for page in PdfReader(path).pages)
    return html.unescape(re.sub(r"<[^>]*>", " ", path.read_text(encoding="utf-8")))


def test_a_kurko_sheet_shows_the_steps_of_the_playbook_that_it_names(folder):
    steps = '[[step]]\nwhen = "leading or trick > to_follow"\nleast = "rank"\n[[step]]\nmost = "highest_kept"'
    (folder / "mine.toml").write_text(f'game = "kurko"\n{steps}')
    text = text_of(mc.report("kurko", "a.html", strategies="mine.toml", back=True, effort=0.01, seed=1))
    assert "the steps of mine.toml" in text and "play as low as you can" in text and "old back your lowest" not in text


def test_an_authors_own_kurko_tip_is_not_called_a_myth_beside_steps_that_follow_it(folder):
    @mc.strategy("kurko", tips={"keep": "Keep your lowest card."})
    def mine(view, moves, rng, keep=1):
        return min(moves) if keep else max(moves)

    text = text_of(mc.report("kurko", "a.html", strategies=mine, sheet=True, effort=0.05, seed=1))
    assert "Hold back your lowest card" in text and "Keep your lowest card." not in text
    assert "mine in every seat" not in text.partition("How to play")[0]


def test_a_long_kurko_spec_is_printed_whole(folder):
    spec = "expert,keep_low=10.5,keep_guard=1.25,patience=0.125,spare_low=2.5,keep_ace=11.5,squeeze=0.25"
    text = text_of(mc.report(mc.compare("kurko", spec, "greedy", matches=400, seed=1), "a.pdf"))
    assert "".join(text.split()).count(spec) >= 4 and "keep_l ow" not in text and "=105" not in text


def test_a_kurko_name_in_another_script_uses_the_machines_font(folder):
    if not fallback_fonts("策略"):
        pytest.skip("this machine has no Chinese font")
    result = mc.simulate("kurko", strategies=mc.new("kurko", "策略.toml"), deals=100, seed=1)
    assert "策略" in text_of(mc.report(result, "a.pdf"))


def test_kurko_splits_are_kept_beside_variants():
    text = repr(mc.odds("kurko", "forced_low", by=["turn", "seat"], vary="jokers=0,2", deals=500, seed=1))
    for variant in ("jokers=0", "jokers=2"):
        assert f"by a player's turn, with {variant}" in text and f"for one player, per deal, with {variant}" in text


def test_kurko_data_tables_hold_numbers_that_excel_can_read(folder):
    result = mc.compare("kurko", mc.new("kurko", "jätkä.toml"), "greedy", "random", matches=400, seed=1)
    mc.report(result, "a.html", data="data")
    ranking = (folder / "data" / "kurko-table-1.csv").read_bytes()
    assert ranking.startswith(b"\xef\xbb\xbf")
    rates = pd.read_csv(io.BytesIO(ranking)).filter(like="one of it among").select_dtypes("number")
    assert rates.to_numpy() / 100 == pytest.approx(
        result.ranking[["win_rate", "win_rate_low", "win_rate_high"]].to_numpy()
    )
    assert not any(re.search(r"±|\d%? \(", path.read_text("utf-8")) for path in (folder / "data").glob("*.csv"))
