"""A look-up chart: a grid from a situation to its odds, or to what to do."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from montecarlo.core.messages import joined, msg
from montecarlo.stats.estimate import UNDEFINED, Estimate
from montecarlo.text.charts.frames import estimate_frame
from montecarlo.text.formats import number, opening, percent, rough_percent
from montecarlo.text.layout import Cell, Grid, Text

from ..document import Table

Place = tuple[str, str]  # a row and a column
_SHADES, _BLANK = 4, "–"


@dataclass(frozen=True)
class Style:
    """How a cell is written: for a player, and with its interval."""

    rough: Callable[[Estimate], Text]
    full: Callable[[Estimate], Text]
    vague: float  # a cell whose interval reaches further than this is left blank
    is_verdict: bool = False


CHANCES = Style(lambda found: rough_percent(found.value), percent, 0.06)


def amounts(digits: int, vague: float, *, signed: bool = False) -> Style:
    return Style(
        lambda found: f"{round(found.value, digits) + 0.0:{'+' if signed else ''}.{digits}f}",
        lambda found: number(found, signed=signed),
        vague,
    )


def verdicts(gains: str, loses: str, margin: float, scale: float) -> Style:
    """The figure is what the first action gains over the second. Within `margin` either will do."""

    def action(found: Estimate) -> str:
        if max(-found.low, found.high) < margin:
            return msg("either")
        return {1: gains, -1: loses, 0: _BLANK}[found.sign()]

    return Style(
        action, lambda found: Cell(action(found), str(number(found, scale=scale, signed=True))), math.inf, True
    )


@dataclass(frozen=True, kw_only=True)
class LookUp:
    name: str
    title: str
    down: str
    across: str
    rows: Sequence[str]
    columns: Sequence[str]
    cells: Mapping[Place, Estimate]
    style: Style
    note: str = ""
    method: str = ""  # it follows the note where the figures are given

    @property
    def known(self) -> dict[Place, Estimate]:
        cells = ((place, found) for place, found in self.cells.items() if found.reach < self.style.vague)
        return {place: found for place, found in cells if self.style.rough(found) != _BLANK}

    @property
    def finding(self) -> str:
        ends = [self.style.rough(found) for found in sorted(self.known.values(), key=lambda found: found.value)]
        if not ends:
            return self.title
        if self.style.is_verdict:
            actions = set(map(str, ends)) - {"either"}
            return f"{self.title} {'It depends' if len(actions) > 1 else opening(min(actions, default='either'))}"
        return f"{self.title}: {ends[0]}" if ends[0] == ends[-1] else f"{self.title}: from {ends[0]} to {ends[-1]}"

    def table(self, *, rough: bool) -> Table:
        known, write = self.known, self.style.rough if rough else self.style.full
        values = [found.value for found in known.values()]
        least, most = min(values, default=0), max(values, default=0)

        def tone(found: Estimate) -> str:
            if self.style.is_verdict and found.defined and self.style.rough(found) != "either":
                return "good" if found.sign() > 0 else "bad"
            if self.style.is_verdict or not found.defined or least == most:
                return ""
            return f"shade{round(_SHADES * (found.value - least) / (most - least))}"

        rows = [row for row in self.rows if any(row == place[0] for place in known)] or self.rows
        columns = [column for column in self.columns if any(column == place[1] for place in known)] or self.columns
        texts = [[row, *(write(known[row, c]) if (row, c) in known else _BLANK for c in columns)] for row in rows]
        tones = [["", *(tone(known.get((row, column), UNDEFINED)) for column in columns)] for row in rows]
        frame = estimate_frame(((*map(str, place), found) for place, found in self.cells.items()), "row", "column")
        notes = [self.note, msg("In a close case the steps may differ.") if rough else self.method]
        notes += [msg("A dash is impossible, or too rare to tell.")] if any(_BLANK in row for row in texts) else []
        grid = Grid(self.title if rough else "", [self.down, *columns], texts)
        return Table(f"look-up-{self.name}", grid, frame, joined(notes), True, tones, self.across or " ")
