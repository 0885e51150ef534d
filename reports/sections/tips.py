"""The priced tips, for the cheat sheet and in full."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from montecarlo.core.text import plural
from montecarlo.display.charts.frames import estimate_frame
from montecarlo.display.charts.plots import Chart, Dots
from montecarlo.display.formats import fair_share, gain_words, number, points
from montecarlo.display.layout import Cell, Grid, Text
from montecarlo.stats.verdicts import MARGIN, Verdict

from ..document import TONES, Section, Table
from ..gather.evidence import Evidence
from ..gather.pricing import PricedTip

_VERDICTS = {
    Verdict.BETTER: "helps",
    Verdict.WORSE: "does harm",
    Verdict.EQUAL: "no difference",
    Verdict.UNDECIDED: "not proven",
}


def _frame(tips: Sequence[PricedTip]) -> pd.DataFrame:
    rows = (
        (tip.parameter, tip.advice, tip.followed, tip.trial, _VERDICTS[tip.verdict], tip.matches, figure, found)
        for tip in tips
        for figure, found in (("win_rate", tip.win_rate), ("score", tip.score))
    )
    return estimate_frame(rows, "parameter", "tip", "followed", "tried", "verdict", "matches", "figure")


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


def sheet_tips(evidence: Evidence[Any]) -> Table | str:
    tips, setup = evidence.tips, evidence.request.setup
    if not tips:
        return f"The strategy {evidence.request.adviser.label} words none of its parameters as a tip."
    rows: list[list[Text]] = [
        [str(k), tip.advice, points(tip.win_rate), _VERDICTS[tip.verdict]] for k, tip in enumerate(tips, 1)
    ]
    note = (
        f"Worth is the extra matches won in every 100 by following the tip, at a table of "
        f"{evidence.request.adviser.label}, where a fair share is {fair_share(len(setup.sides))}."
    )
    return Table("tips", Grid("", ["", "tip", "worth", "verdict"], rows, 2), _frame(tips), note, tones=_tones(tips, 4))


def tips_sections(evidence: Evidence[Any]) -> list[Section]:
    tips, adviser = evidence.tips, evidence.request.adviser.label
    if not tips:
        return []
    who = "one partnership" if len(evidence.request.setup.sides[0]) > 1 else "one player"
    lead = (
        f"At a table of {adviser}, {who} drops a single tip, and plays the same shuffles from every side. "
        "What that loses is the tip's worth. The tips are numbered as on the cheat sheet."
    )
    if not all(tip.followed for tip in tips):
        lead += f" A tip that {adviser} does not follow is taken up instead, and its worth is what that gains."
    worth = estimate_frame(((f"{k}. {tip.parameter}", tip.win_rate) for k, tip in enumerate(tips, 1)), "tip")
    plot = Dots(frame=worth, measure="worth (percentage points of match win rate)", reference=0, signed=True)
    header = ["", "tip", f"{gain_words(evidence.game)} per match", "by win rate"]
    rows: list[list[Text]] = [
        [
            str(k),
            Cell(tip.advice, under=f"{'dropped' if tip.followed else 'taken up'} with {tip.trial}"),
            number(tip.score, signed=True),
            _VERDICTS[tip.verdict],
        ]
        for k, tip in enumerate(tips, 1)
    ]
    note = (
        f"No difference: shown to be worth under {100 * MARGIN:g} points either way. Not proven: these "
        f"{tips[0].matches:,} matches cannot tell. The intervals hold for all the tips at once."
    )
    table = Table(
        "tips", Grid("What each tip does to the score", header, rows, 2), _frame(tips), note, tones=_tones(tips, 4)
    )
    return [Section("Tips, priced", [lead, Chart("tips-worth", _tally(tips), plot), table])]
