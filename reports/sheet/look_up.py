"""A look-up chart: a grid from a situation to its odds, or to what to do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from montecarlo.stats.estimate import UNDEFINED, Estimate
from montecarlo.text.charts.frames import estimate_frame
from montecarlo.text.formats import number, percent, rough_percent
from montecarlo.text.layout import Cell, Grid, Text

from ..document import Table

Place = tuple[str, str]  # a row and a column
_SHADES = 4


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


def verdicts(gains: str, loses: str, scale: float = 1) -> Style:
    """The figure is what the first action gains over the second."""

    def full(found: Estimate) -> Cell:
        return Cell({1: gains, -1: loses, 0: "unclear"}[found.sign()], str(number(found, scale=scale, signed=True)))

    return Style(lambda found: full(found).text, full, float("inf"), True)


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
    under: Mapping[Place, str] = field(default_factory=dict)  # a second line, on the sheet
    about_under: str = ""

    def table(self, *, rough: bool) -> Table:
        known = {place: found for place, found in self.cells.items() if found.reach < self.style.vague}
        values = [found.value for found in known.values()]
        least, most = min(values, default=0), max(values, default=0)

        def text(place: Place) -> Text:
            if place not in known:
                return "–"
            if not rough:
                return self.style.full(known[place])
            return Cell(str(self.style.rough(known[place])), under=self.under.get(place, ""))

        def tone(found: Estimate) -> str:
            if self.style.is_verdict or not found.defined or least == most:
                return {1: "good", -1: "bad", 0: ""}[found.sign() * self.style.is_verdict]
            return f"shade{round(_SHADES * (found.value - least) / (most - least))}"

        rows = [row for row in self.rows if any((row, column) in known for column in self.columns)] or self.rows
        grid = Grid(
            self.title, [self.down, *self.columns], [[row, *(text((row, c)) for c in self.columns)] for row in rows]
        )
        tones = [["", *(tone(known.get((row, column), UNDEFINED)) for column in self.columns)] for row in rows]
        frame = estimate_frame(((*place, found) for place, found in self.cells.items()), "row", "column")
        has_blanks = any((row, column) not in known for row in rows for column in self.columns)
        notes = [
            self.about_under if rough else "",
            self.note,
            "A dash is impossible, or too rare to measure." if has_blanks else "",
        ]
        return Table(f"look-up-{self.name}", grid, frame, " ".join(filter(None, notes)), True, tones, self.across)
