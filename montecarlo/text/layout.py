"""Sentences and tables of text, and how a terminal or a notebook shows them."""

import html
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..kit.scenes import Picture
from .card_pictures import fans_of


@dataclass(frozen=True)
class Cell:
    """Text with lesser parts, which a page sets smaller. In a sentence it reads as the whole."""

    text: str
    aside: str = ""  # an interval, in its brackets
    under: str = ""  # on a line of its own
    numbers: tuple[float, ...] = ()  # behind the text, unrounded: a value, and any interval's ends
    unit: str = ""

    def __str__(self) -> str:
        return self.text + (f" {self.aside}" if self.aside else "") + (f"\n{self.under}" if self.under else "")


Text = str | Cell


@dataclass(frozen=True)
class Grid:
    """The first `labels` columns name a row, and the others hold figures."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Text]]
    labels: int = 1

    @property
    def plain_rows(self) -> list[list[str]]:
        return [list(map(str, row)) for row in self.rows]


Block = str | Grid | Picture


def _printable(text: str) -> str:
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)


def print_blocks(blocks: Iterable[Block], file: Any = None, *, wrap: bool = False) -> None:
    """Without `wrap` a sentence stays one line, so that a command in it can be copied."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text as Styled

    console = Console(file=file, markup=False, highlight=False, emoji=False, force_jupyter=False)
    if not console.is_terminal:
        console.width = 200
    after_grid = False
    for block in blocks:
        if isinstance(block, Picture):
            block = "\n".join(f"    {line}" for line in block.lines())
        if isinstance(block, str):
            console.print(
                ("\n" if after_grid else "") + _printable(block), soft_wrap=not (wrap and console.is_terminal)
            )
        else:
            table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
            for place, name in enumerate(block.header):
                table.add_column(_printable(name), justify="left" if place < block.labels else "right", overflow="fold")
            for row in block.plain_rows:
                table.add_row(*map(_printable, row))
            console.print("\n" + _printable(block.title), style="bold", soft_wrap=True)
            for line in console.render_lines(table, pad=False):
                text = Styled.assemble(*((part.text, part.style or "") for part in line))
                text.rstrip()
                console.print(text, soft_wrap=True)
        after_grid = isinstance(block, Grid)


def as_text(blocks: Iterable[Block]) -> str:
    text = io.StringIO()
    print_blocks(blocks, text)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def as_html(blocks: Iterable[Block]) -> str:
    def line(cells: Sequence[str], tag: str, labels: int) -> str:
        sides = ("left" if place < labels else "right" for place in range(len(cells)))
        parts = (
            f'<{tag} style="text-align:{side}">{html.escape(c)}</{tag}>' for side, c in zip(sides, cells, strict=True)
        )
        return f"<tr>{''.join(parts)}</tr>"

    parts = []
    for block in blocks:
        if isinstance(block, str):
            parts.append(f'<p style="white-space:pre-wrap">{html.escape(block)}</p>')
        elif isinstance(block, Picture):
            parts += [f"<div>{html.escape(label)}<br>{fan.svg}</div>" for label, fan in fans_of(block)]
            parts.append(f"<p>{html.escape(' '.join(block.sentences))}</p>")
        else:
            body = "".join(line(row, "td", block.labels) for row in block.plain_rows)
            head = line(block.header, "th", block.labels)
            parts.append(
                f"<p><b>{html.escape(block.title)}</b></p><table><thead>{head}</thead><tbody>{body}</tbody></table>"
            )
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
