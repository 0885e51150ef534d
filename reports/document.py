"""What a report says, apart from how it is printed. All of its text is plain: nothing in it is markup."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from montecarlo.display.charts.plots import Chart
from montecarlo.display.formats import exact_percent, one_in, percent
from montecarlo.display.layout import Grid
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.verdicts import Verdict

TONES = {Verdict.BETTER: "good", Verdict.WORSE: "bad"}


@dataclass(frozen=True, eq=False)
class Table:
    """`grid` is what is printed, and `frame` the unrounded figures behind it. `name` names its data file."""

    name: str
    grid: Grid
    frame: pd.DataFrame
    note: str = ""
    stacked: bool = False  # each interval goes under its value, to fit many columns
    tones: Sequence[Sequence[str]] = ()  # for each cell: "good", "bad" or ""


Part = str | Table | Chart | tuple[Chart, ...]  # a tuple stands side by side


@dataclass(frozen=True)
class KeyOdds:
    odds: str  # as in "1 in 18"
    of: str  # what is counted, as in "deals"
    what: str
    chance: str


def key_odds(found: Estimate | None, of: str, what: str) -> list[KeyOdds]:
    """None where "1 in N" would tell a player nothing."""
    if not found or not 0 < found.best <= 0.9:
        return []
    detail = percent(found) if found.exact is None else f"exactly {exact_percent(found)}"
    return [KeyOdds(one_in(found), of, what, str(detail))]


@dataclass(frozen=True)
class Section:
    """Its findings, odds and emblem are what it offers for the cheat sheet."""

    title: str
    blocks: Sequence[Part]
    findings: Sequence[str] = ()
    odds: Sequence[KeyOdds] = ()
    emblem: Chart | None = None


@dataclass(frozen=True)
class Sheet:
    findings: Sequence[str]
    emblem: Chart | None
    odds: Sequence[KeyOdds]
    tips: Table | str
    footnote: str


@dataclass(frozen=True)
class Method:
    facts: Sequence[tuple[str, str]]
    command: str


@dataclass(frozen=True, eq=False)
class Chapter:
    name: str
    title: str
    about: str
    setting: str
    sheet: Sheet | None
    sections: Sequence[Section]
    method: Method | None
    estimates: pd.DataFrame | None = None  # all of a result's, where its tables hold only their text

    def exhibits(self) -> Iterator[Table | Chart]:
        """Each table and chart, once."""
        blocks: list[Part | None] = [block for section in self.sections for block in section.blocks]
        blocks += [self.sheet.emblem, self.sheet.tips] if self.sheet else []
        parts = (part for block in blocks for part in (block if isinstance(block, tuple) else [block]))
        yield from {part.name: part for part in parts if isinstance(part, Table | Chart)}.values()


@dataclass(frozen=True)
class Document:
    """With several chapters it is a booklet, and opens with contents."""

    title: str
    chapters: Sequence[Chapter]
