"""The priced tips, for the cheat sheet and in full."""

from collections.abc import Sequence

import pandas as pd

from montecarlo.core.text import plural
from montecarlo.display.charts.frames import tidy
from montecarlo.display.charts.plots import Dots
from montecarlo.display.formats import number, points
from montecarlo.display.layout import Grid
from montecarlo.display.words.comparisons import gain_words
from montecarlo.runs.tournament import MARGIN

from ..document import TONES, Chart, Section, Table
from ..gather.evidence import Evidence
from ..gather.pricing import PricedTip
from .wording import fair_share

_VERDICTS = {"better": "helps", "worse": "does harm", "equal": "no difference", "undecided": "not proven"}


def _frame(tips: Sequence[PricedTip]) -> pd.DataFrame:
    rows = (
        (tip.parameter, tip.advice, tip.followed, tip.trial, _VERDICTS[tip.verdict], tip.matches, figure, found)
        for tip in tips
        for figure, found in (("win_rate", tip.win_rate), ("score", tip.score))
    )
    return tidy(rows, "parameter", "tip", "followed", "tried", "verdict", "matches", "figure")


def _tones(tips: Sequence[PricedTip], columns: int) -> list[list[str]]:
    return [[""] * (columns - 1) + [TONES.get(tip.verdict, "")] for tip in tips]


def _tally(tips: Sequence[PricedTip]) -> str:
    words = {
        "better": ("helps", "help"),
        "worse": ("does harm", "do harm"),
        "equal": ("makes no difference", "make no difference"),
        "undecided": ("is not proven", "are not proven"),
    }
    counts = {verdict: sum(tip.verdict == verdict for tip in tips) for verdict in words}
    found = [f"{count} {words[verdict][count > 1]}" for verdict, count in counts.items() if count]
    return f"Of {plural(len(tips), 'tip')}, {', '.join(found)}"


def sheet_tips(evidence: Evidence) -> Table | str:
    tips, table = evidence.tips, evidence.brief.table
    if not tips:
        return f"The strategy {evidence.brief.adviser.label} words none of its parameters as a tip."
    rows = [[str(k), tip.advice, points(tip.win_rate), _VERDICTS[tip.verdict]] for k, tip in enumerate(tips, 1)]
    note = (
        f"Worth is the extra matches won in every 100 by following the tip, at a table of "
        f"{evidence.brief.adviser.label}, where a fair share is {fair_share(len(table.sides))}."
    )
    return Table("tips", Grid("", ["", "tip", "worth", "verdict"], rows, 2), _frame(tips), note, tones=_tones(tips, 4))


def tips_sections(evidence: Evidence) -> list[Section]:
    tips, adviser = evidence.tips, evidence.brief.adviser.label
    if not tips:
        return []
    who = "one partnership" if len(evidence.brief.table.sides[0]) > 1 else "one player"
    lead = (
        f"At a table of {adviser}, {who} drops a single tip, and plays the same shuffles from every side. "
        "What that loses is the tip's worth. The tips are numbered as on the cheat sheet."
    )
    if not all(tip.followed for tip in tips):
        lead += f" A tip that {adviser} does not follow is taken up instead, and its worth is what that gains."
    worth = tidy(((f"{k}. {tip.parameter}", tip.win_rate) for k, tip in enumerate(tips, 1)), "tip")
    plot = Dots(frame=worth, measure="worth (percentage points of match win rate)", reference=0, signed=True)
    header = ["", "tip", f"{gain_words(evidence.deals)} per match", "by win rate"]
    rows = [
        [
            str(k),
            f"{tip.advice}\n{'dropped' if tip.followed else 'taken up'} with {tip.trial}",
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
