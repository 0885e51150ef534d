"""Writes a document: as PDF or one HTML file, and its tables and charts as files of their own."""

import base64
import json
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from typing import Any

import matplotlib
import pandas as pd

from montecarlo.core.errors import RunError
from montecarlo.core.files import write_file
from montecarlo.core.spreadsheets import as_csv, marked
from montecarlo.text.charts.drawing import FULL, HALF, as_png, as_svg, draw
from montecarlo.text.charts.fonts import fallback_fonts
from montecarlo.text.charts.plots import Chart

from ..document import Document
from .outline import outline


def _template(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")


def as_pdf(document: Document, paper: str) -> bytes:
    import typst

    def picture(chart: Chart, wide: bool) -> str:
        return as_svg(draw(chart, FULL if wide else HALF), live_text=True)

    # The text travels as JSON, so none of it is ever read as Typst.
    content = outline(document, picture)
    inputs = {"document": json.dumps(content), "paper": paper}
    fonts: Any = [str(Path(matplotlib.get_data_path(), "fonts", "ttf"))]  # typst's stubs want the source's type
    fonts += fallback_fonts(json.dumps(content, ensure_ascii=False)).values()
    return typst.compile(_template("page.typ").encode(), font_paths=fonts, ignore_system_fonts=True, sys_inputs=inputs)


def svg_address(svg: str) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


def as_html(document: Document) -> str:
    import jinja2

    def picture(chart: Chart, wide: bool) -> list[str]:
        """For a narrow screen, then for a wide one if that differs."""
        return [svg_address(as_svg(draw(chart, width))) for width in [HALF, FULL][: 1 + wide]]

    pages = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined)
    pages.filters["svg_address"] = svg_address
    return pages.from_string(_template("page.html")).render(outline(document, picture))


def _frame_as_csv(frame: pd.DataFrame) -> str:
    return marked(as_csv([list(frame.columns), *frame.astype(object).where(frame.notna(), None).to_numpy().tolist()]))


def data_files(document: Document) -> Iterator[tuple[str, str | bytes]]:
    for chapter in document.chapters:
        if chapter.estimates is not None:
            yield f"{chapter.name}-estimates.csv", _frame_as_csv(chapter.estimates)
        for exhibit in chapter.exhibits():
            stem = f"{chapter.name}-{exhibit.name}"
            frame = exhibit.plot.frame if isinstance(exhibit, Chart) else exhibit.frame
            yield f"{stem}.csv", _frame_as_csv(frame)
            if isinstance(exhibit, Chart):
                figure = draw(exhibit, titled=True)
                yield f"{stem}.svg", as_svg(figure)
                yield f"{stem}.png", as_png(figure)


def publish(document: Document, output: Path, paper: str, data: Path | None) -> None:
    write_file(output, as_pdf(document, paper) if output.suffix.lower() == ".pdf" else as_html(document))
    if data is None:
        return
    try:
        data.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RunError(f"Could not make the folder {data}: {error.strerror}.") from None
    for name, content in data_files(document):
        write_file(data / name, content, durable=False)
