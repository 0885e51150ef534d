"""The priced tips."""

import textwrap
from collections.abc import Sequence
from typing import Any

import pandas as pd

from montecarlo.analysis.request import UNITS
from montecarlo.core.text import plural
from montecarlo.stats.verdicts import MARGIN, Verdict
from montecarlo.text.charts.frames import estimate_frame
from montecarlo.text.charts.plots import Chart, Dots
from montecarlo.text.formats import gain_words, number, points
from montecarlo.text.layout import Grid, Text

from ..document import TONES, Section, Table
from ..gather.evidence import Evidence
from ..gather.pricing import PricedTip

_LABEL = 52  # letters
_VERDICTS = {
    Verdict.BETTER: "helps",
    Verdict.WORSE: "does harm",
    Verdict.EQUAL: "no difference",
    Verdict.UNDECIDED: "not proven",
}


def _frame(tips: Sequence[PricedTip]) -> pd.DataFrame:
    rows = (
        (tip.parameter, tip.advice, tip.followed, tip.trial, _VERDICTS[tip.verdict], tip.games, figure, found)
        for tip in tips
        for figure, found in (("win_rate", tip.win_rate), ("score", tip.score))
    )
    return estimate_frame(rows, "parameter", "tip", "followed", "tried", "verdict", "games", "figure")


def _tones(tips: Sequence[PricedTip], columns: int) -> list[list[str]]:
    return [[""] * (columns - 1) + [TONES.get(tip.verdict, "")] for tip in tips]


def _tally(tips: Sequence[PricedTip]) -> str:
    words = {
        Verdict.BETTER: ("helps", "help"),
        Verdict.WORSE: ("does harm", "do harm"),
        Verdict.EQUAL: ("makes no difference", "make no difference"),
        Verdict.UNDECIDED: ("is not proven", "are not proven"),
    }
    counts = {verdict: sum(tip.verdict == verdict for tip in tips) for verdict in words}
    found = [f"{count} {words[verdict][count > 1]}" for verdict, count in counts.items() if count]
    return f"Of {plural(len(tips), 'tip')}, {', '.join(found)}"


def _table(evidence: Evidence[Any]) -> Table:
    tips, trial, game = evidence.tips, evidence.trial, evidence.game
    unit, units = trial.setup.unit, UNITS[trial.setup.unit]
    header = ["", "tip", f"{units} won in 100", f"{gain_words(game)} per {unit}", "verdict"]
    rows: list[list[Text]] = [
        [
            str(k),
            tip.advice,
            points(tip.win_rate),
            number(tip.score, signed=True),
            _VERDICTS[tip.verdict],
        ]
        for k, tip in enumerate(tips, 1)
    ]
    margin = f"{100 * MARGIN:g} matches in 100"
    if game.for_money:
        margin = f"{trial.margin:.2g} cents a deal to a side, which is about {margin},"
    note = (
        f"No difference: shown to be worth under {margin} either way. Not proven: the games played cannot tell. "
        "More were played for the tips still undecided. The intervals hold for all the tips at once."
    )
    grid = Grid("What following each tip gains", header, rows, 2)
    return Table("tips", grid, _frame(tips), note, stacked=True, tones=_tones(tips, len(header)))


def tips_sections(evidence: Evidence[Any]) -> list[Section]:
    tips, adviser, idle = evidence.tips, evidence.request.adviser.label, evidence.trial.idle()
    advice = {name: str(tip) for name, tip in evidence.request.adviser.tips.items()}
    left_out = (
        [f"These changed no game played at this table, and are left out. {' '.join(advice[name] for name in idle)}"]
        if idle
        else []
    )
    if not tips:
        return [Section("No tip changes anything here", left_out)] if idle else []
    who = "one partnership" if len(evidence.request.setup.sides[0]) > 1 else "one player"
    lead = (
        f"At a table of {adviser}, {who} drops a single tip, and plays the same shuffles from every side. "
        "What that loses is the tip's worth."
    )
    if not all(tip.followed for tip in tips):
        lead += f" A tip that {adviser} does not follow is taken up instead, and its worth is what that gains."
    title = "No tip is shown to help"
    if tips[0].verdict == Verdict.BETTER:
        title = f"The tip that is worth most: {tips[0].advice}"
    for_money = evidence.game.for_money
    names = (
        (f"{k}. {textwrap.shorten(tip.advice, _LABEL, placeholder='…')}", tip.score if for_money else tip.win_rate)
        for k, tip in enumerate(tips, 1)
    )
    measure = "worth (cents a deal, to a side)" if for_money else "worth (percentage points of match win rate)"
    plot = Dots(
        frame=estimate_frame(names, "tip"), measure=measure, scale=1 if for_money else 100, reference=0, signed=True
    )
    return [Section(title, [lead, Chart("tips-worth", _tally(tips), plot), _table(evidence), *left_out])]
