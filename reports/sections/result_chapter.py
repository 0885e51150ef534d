"""A result as a short report: what the terminal says, with charts."""

import itertools
from collections.abc import Iterable, Sequence

import pandas as pd

from montecarlo.analysis.answers import AnswerSet
from montecarlo.table.reviews import ReviewFigures
from montecarlo.text.charts.results import charts_of
from montecarlo.text.layout import Block, Cell, Grid
from montecarlo.text.tidy import tidy_frame, tidy_rows
from montecarlo.text.words import presentation_of
from montecarlo.text.words.reviews import summary_of

from ..document import Chapter, Part, Section, Table
from .method import result_method
from .portraits import portraits_sections

_TITLES = {
    "simulate": "Win rates, scores and events",
    "odds": "How often things happen",
    "compare": "Strategies compared",
    "advise": "What to play",
    "review": "A game reviewed",
    "tune": "Tuned parameters",
    "train": "A trained network",
    "playbook": "A playbook",
}


def _figures_of(grid: Grid) -> pd.DataFrame:
    """A column of figures becomes one of numbers, with others for any interval and unit."""
    columns = []
    for place, name in enumerate(grid.header):
        figures = [text if isinstance(text := row[place], Cell) else Cell(text) for row in grid.rows]
        if not any(cell.numbers for cell in figures):
            columns.append(pd.Series(list(map(str, figures)), name=name, dtype=object))
            continue
        numbers = pd.DataFrame([dict(enumerate(cell.numbers)) for cell in figures])
        columns += [
            numbers[part].rename(name + ending) for part, ending in zip(numbers, ("", " low", " high"), strict=False)
        ]
        if any(cell.unit for cell in figures):
            columns.append(pd.Series([cell.unit for cell in figures], name=f"{name} unit"))
    return pd.concat(columns, axis=1)


def _as_table(grid: Grid, number: int) -> Table:
    crowded = sum(max(map(len, column)) for column in zip(grid.header, *grid.plain_rows, strict=True)) > 110
    return Table(f"table-{number}", grid, _figures_of(grid), stacked=crowded)


def as_parts(blocks: Iterable[Block]) -> list[Part]:
    numbers = itertools.count(1)
    return [_as_table(block, next(numbers)) if isinstance(block, Grid) else block for block in blocks]


def summary_chapter(reviews: Sequence[AnswerSet[ReviewFigures, None]]) -> Chapter:
    section = Section(
        "Each player's total, and the worst mistakes", as_parts(summary_of([each.first for each in reviews]))
    )
    return Chapter("summary", "All the games", f"{len(reviews)} games reviewed", "", None, [section], None)


def result_chapter(answer_set: AnswerSet[object, object], command: str = "") -> Chapter:
    """A conclusion is left to the first chart, whose title it is. `command` repeats it, if its own does not."""
    told, game = presentation_of(answer_set), answer_set.first.request.game
    lead = as_parts(itertools.takewhile(lambda block: not isinstance(block, Grid), told.body))
    figures = as_parts(told.body[len(lead) :])
    findings = Section("Findings", [*told.warnings, *lead, *charts_of(answer_set)])
    sections = [findings, *portraits_sections(answer_set), Section("Figures", figures)]
    about, method = (
        _TITLES[answer_set.first.request.command] + (" (partial run)" if told.partial else ""),
        result_method(answer_set, told.summary, command),
    )
    return Chapter(
        game.name, game.title, about, told.summary, None, sections, method, estimates=tidy_frame(tidy_rows(answer_set))
    )
