"""A document as plain lists and strings, which the PDF and HTML templates both read."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from montecarlo.core.messages import ENGLISH, Language, joined
from montecarlo.kit.scenes import Picture
from montecarlo.text.card_pictures import WIDTH, fans_of
from montecarlo.text.charts.plots import Chart, printable
from montecarlo.text.layout import Cell, Grid, Text

from ..document import Back, Chapter, Document, Part, Section, Sheet, Table

Drawing = Callable[[Chart, bool], Any]  # a chart, and whether it has the page's full width
_LONG = 28  # letters
_NARROW, _WIDE = 7 * WIDTH, 17 * WIDTH  # the least room for a row of cards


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


def _chart(chart: Chart, picture: Drawing, wide: bool) -> dict[str, Any]:
    return {"title": chart.title, "note": chart.note, "picture": picture(chart, wide)}


def _cards(picture: Picture, raised: Sequence[int | None] = (), room: int = _WIDE) -> dict[str, Any]:
    rows = [
        {
            "label": label,
            "picture": fan.svg,
            "width": fan.width / WIDTH,
            "share": fan.width / fan.room,
            "cards": fan.cards,
        }
        for label, fan in fans_of(picture, raised, room)
    ]
    return {"kind": "cards", "rows": rows, "setting": joined(picture.sentences)}


def _block(block: Part, picture: Drawing) -> dict[str, Any]:
    if isinstance(block, str):
        return {"kind": "text", "lines": block.split("\n")}
    if isinstance(block, Table):
        return _table(block)
    if isinstance(block, Picture):
        return _cards(block)
    charts = block if isinstance(block, tuple) else (block,)
    return {"kind": "charts", "charts": [_chart(chart, picture, len(charts) == 1) for chart in charts]}


def _sheet(sheet: Sheet) -> dict[str, Any]:
    parts = vars(sheet) | {"wins": _table(sheet.wins), "chart": sheet.chart and _table(sheet.chart)}
    return parts | {"steps": list(map(asdict, sheet.steps)), "odds": list(map(asdict, sheet.odds))}


def _back(back: Back) -> dict[str, Any]:
    examples = [
        {"title": each.title, "lead": each.lead, "counted": each.counted, "choices": list(map(asdict, each.choices))}
        | {"cards": _cards(each.picture, each.played, _NARROW)}
        for each in back.examples
    ]
    return vars(back) | {"examples": examples}


def _section(section: Section, picture: Drawing) -> dict[str, Any]:
    return {"title": section.title, "blocks": [_block(block, picture) for block in section.blocks if block]}


def _chapter(chapter: Chapter, picture: Drawing) -> dict[str, Any]:
    for_players = {
        "about": chapter.about,
        "setting": chapter.setting,
        "sheet": chapter.sheet and _sheet(chapter.sheet),
        "back": chapter.back and _back(chapter.back),
    }
    return _in_words(for_players, chapter.language) | {
        "name": chapter.name,
        "language": chapter.language.code,
        "heading": chapter.heading,
        "title": chapter.title,
        "opening": [_section(section, picture) for section in chapter.opening],
        "sections": [_section(section, picture) for section in chapter.sections],
        "method": chapter.method and asdict(chapter.method),
    }


def _in_words(tree: Any, language: Language) -> Any:
    if isinstance(tree, dict):
        return {key: branch if key == "picture" else _in_words(branch, language) for key, branch in tree.items()}
    if isinstance(tree, list | tuple):
        return [_in_words(branch, language) for branch in tree]
    return printable(language(tree)) if isinstance(tree, str) else tree


def outline(document: Document, picture: Drawing) -> Any:
    return _in_words({"title": document.title, "chapters": [_chapter(c, picture) for c in document.chapters]}, ENGLISH)
