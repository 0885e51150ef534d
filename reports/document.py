"""What a report says, apart from how it is printed. All of its text is plain: nothing in it is markup."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from montecarlo.core.messages import ENGLISH, Language, msg, per_cent
from montecarlo.kit.scenes import Picture
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.verdicts import Verdict
from montecarlo.text.charts.plots import Chart
from montecarlo.text.layout import Grid

TONES = {Verdict.BETTER: "good", Verdict.WORSE: "bad"}
_RARE, _VAGUE = 0.05, 0.05


@dataclass(frozen=True, eq=False)
class Table:
    """`grid` is what is printed, and `frame` the unrounded figures behind it. `name` names its data file."""

    name: str
    grid: Grid
    frame: pd.DataFrame
    note: str = ""
    stacked: bool = False  # each interval goes under its value, to fit many columns
    tones: Sequence[Sequence[str]] = ()  # for each cell: "good", "bad", "shade1" to "shade4", or ""
    across: str = ""  # of a look-up grid: what its columns tell apart


def text_table(name: str, grid: Grid, note: str = "") -> Table:
    """A table with no figures behind it."""
    return Table(name, grid, pd.DataFrame(grid.plain_rows, columns=grid.header), note)


Part = str | Table | Chart | tuple[Chart, ...] | Picture  # a tuple stands side by side


@dataclass(frozen=True)
class KeyOdds:
    odds: str  # as in "62%" or "1 in 550"
    what: str


def key_odds(found: Estimate | None, what: str) -> list[KeyOdds]:
    """As a player would say it. None if too few games were played to say it so."""
    if not found or not found.best > 0:
        return []
    if found.exact is None and not found.reach <= min(_VAGUE, found.value / 2):
        return []
    if found.best < _RARE:
        return [KeyOdds(msg("1 in {n}", n=round(float(f"{1 / found.best:.2g}"))), what)]
    return [KeyOdds(per_cent(100 * found.best), what)]


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Part]
    odds: Sequence[KeyOdds] = ()  # what it offers for the sheet


@dataclass(frozen=True)
class PrintedStep:
    number: int
    heading: str  # of a group that starts with it
    order: str
    why: str
    first: bool


@dataclass(frozen=True)
class Sheet:
    """Page one, for a player."""

    titles: Mapping[str, str]  # of its parts
    how_to_follow: str
    steps: Sequence[PrintedStep]
    terms: str
    wins: Table
    chart: Table | None
    odds: Sequence[KeyOdds]
    myths: Sequence[tuple[str, str]]  # each belief, and the truth
    footnote: str


@dataclass(frozen=True)
class Choice:
    move: str
    value: str  # of what the step counts; empty if the cards show it
    kept: bool


@dataclass(frozen=True)
class WorkedExample:
    title: str
    picture: Picture
    played: Sequence[int | None]
    lead: str  # to the choices
    counted: str  # what their values are of
    choices: Sequence[Choice]


@dataclass(frozen=True)
class Back:
    """Page two."""

    titles: Mapping[str, str]
    rules: Sequence[tuple[str, str]]  # each with its heading
    examples: Sequence[WorkedExample]
    note: str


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
    back: Back | None = None
    estimates: pd.DataFrame | None = None  # all of a result's, where its tables hold only their text
    opening: Sequence[Section] = ()  # a page of their own, in place of a sheet
    heading: str = ""  # the reader's own, above the title
    language: Language = ENGLISH  # of the sheet and its back

    def exhibits(self) -> Iterator[Table | Chart]:
        """Each table and chart, once."""
        blocks: list[Part | None] = [self.sheet.wins, self.sheet.chart] if self.sheet else []
        blocks += [block for section in (*self.opening, *self.sections) for block in section.blocks]
        parts = (part for block in blocks for part in (block if isinstance(block, tuple) else [block]))
        yield from {part.name: part for part in parts if isinstance(part, Table | Chart)}.values()


@dataclass(frozen=True)
class Document:
    """With several chapters it is a booklet, and opens with contents."""

    title: str
    chapters: Sequence[Chapter]
