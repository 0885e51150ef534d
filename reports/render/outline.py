"""A document as plain lists and strings, which the PDF and HTML templates both read."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from montecarlo.text.charts.plots import Chart, printable
from montecarlo.text.layout import Cell, Grid, Text

from ..document import Chapter, Document, Part, Section, Sheet, Table

Picture = Callable[[Chart, bool], Any]  # a chart, and whether it has the page's full width
_LONG = 28  # letters


def _cell(text: Text, is_label: bool, tone: str) -> dict[str, Any]:
    cell = text if isinstance(text, Cell) else Cell(text)
    return {"text": cell.text, "aside": cell.aside, "under": cell.under, "label": is_label, "tone": tone}


def _shares(grid: Grid) -> list[int]:
    """Of the width that is left over, by column. Those with none are as wide as their text, which must be short."""
    lengths = [max(map(len, column)) for column in zip(grid.header, *grid.plain_rows, strict=True)]
    widest = max(lengths[: grid.labels], default=0)
    return [
        min(length, 2 * _LONG) if length > _LONG or (place < grid.labels and length == widest) else 0
        for place, length in enumerate(lengths)
    ]


def _table(table: Table) -> dict[str, Any]:
    grid = table.grid
    tones = table.tones or [[""] * len(grid.header)] * len(grid.rows)
    rows = [
        [_cell(text, place < grid.labels, tone) for place, (text, tone) in enumerate(zip(row, shades, strict=True))]
        for row, shades in zip(grid.rows, tones, strict=True)
    ]
    header = [{"text": text, "label": place < grid.labels} for place, text in enumerate(grid.header)]
    return {
        "kind": "table",
        "title": grid.title,
        "header": header,
        "rows": rows,
        "note": table.note,
        "across": table.across,
        "stacked": table.stacked,
        "shares": _shares(grid),
    }


def _chart(chart: Chart, picture: Picture, wide: bool) -> dict[str, Any]:
    return {"title": chart.title, "note": chart.note, "picture": picture(chart, wide)}


def _block(block: Part, picture: Picture) -> dict[str, Any]:
    if isinstance(block, str):
        return {"kind": "text", "lines": block.split("\n")}
    if isinstance(block, Table):
        return _table(block)
    charts = block if isinstance(block, tuple) else (block,)
    return {"kind": "charts", "charts": [_chart(chart, picture, len(charts) == 1) for chart in charts]}


def _sheet(sheet: Sheet) -> dict[str, Any]:
    return asdict(replace(sheet, look_up=None)) | {"look_up": sheet.look_up and _table(sheet.look_up)}


def _section(section: Section, picture: Picture) -> dict[str, Any]:
    return {"title": section.title, "blocks": [_block(block, picture) for block in section.blocks if block]}


def _chapter(chapter: Chapter, picture: Picture) -> dict[str, Any]:
    return {
        "name": chapter.name,
        "heading": chapter.heading,
        "title": chapter.title,
        "about": chapter.about,
        "setting": chapter.setting,
        "sheet": chapter.sheet and _sheet(chapter.sheet),
        "back": chapter.back and asdict(chapter.back),
        "opening": [_section(section, picture) for section in chapter.opening],
        "sections": [_section(section, picture) for section in chapter.sections],
        "method": chapter.method and asdict(chapter.method),
    }


def _cleaned(tree: Any) -> Any:
    if isinstance(tree, dict):
        return {key: branch if key == "picture" else _cleaned(branch) for key, branch in tree.items()}
    if isinstance(tree, list | tuple):
        return [_cleaned(branch) for branch in tree]
    return printable(tree) if isinstance(tree, str) else tree


def outline(document: Document, picture: Picture) -> Any:
    return _cleaned({"title": document.title, "chapters": [_chapter(c, picture) for c in document.chapters]})
