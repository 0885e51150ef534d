"""Charts as matplotlib figures and as pictures, in one style whatever the user's own settings are."""

import io
import textwrap
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from .fonts import FONT, fallback_fonts
from .plots import GREY, INK, RULE, Chart, printable

FULL, HALF = 7.0, 3.4  # inches
_STYLE = {
    "font.family": FONT,
    "font.size": 7.5,
    "text.parse_math": False,
    "text.color": INK,
    "axes.labelcolor": GREY,
    "axes.edgecolor": GREY,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "xtick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "ytick.major.size": 0,
    "grid.color": RULE,
    "grid.linewidth": 0.6,
    "lines.linewidth": 1.2,
    "lines.markersize": 4,
    "errorbar.capsize": 2.5,
    "legend.frameon": False,
    "legend.borderaxespad": 0,
    "legend.columnspacing": 1.2,
    "svg.hashsalt": "montecarlo",  # else each file gets random ids
}
_borrowing = threading.RLock()


@contextmanager
def _styled(**settings: Any) -> Iterator[None]:
    """Matplotlib reads some settings only from its global table, so that is borrowed and put back as it was."""
    with _borrowing, matplotlib.style.context(["default", _STYLE | settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # this machine has no font for some name
        yield


class _Figure(Figure):
    def _repr_png_(self) -> bytes:
        """A notebook shows a plain figure only once pyplot is loaded."""
        return _saved(self, "png", dpi=130)


def _saved(figure: Figure, kind: str, *, live_text: bool = False, **options: Any) -> bytes:
    file = io.BytesIO()
    with _styled(**{"svg.fonttype": "none" if live_text else "path"}):
        figure.savefig(file, format=kind, **options)
    return file.getvalue()


def draw(chart: Chart, width: float = FULL, *, titled: bool = False) -> Figure:
    """On a page the title is the page's own text. A chart that stands alone carries it, and its note."""
    title, note = (textwrap.wrap(printable(t), n) if titled else [] for t, n in ((chart.title, 82), (chart.note, 125)))
    head, foot = 0.17 * len(title) + 0.12 * titled, 0.13 * len(note) + 0.06 * titled
    height = chart.plot.height(width) + head + foot
    fonts = [FONT, *fallback_fonts(f"{chart.title}{chart.note}{chart.plot!r}{chart.plot.frame.to_csv()}")]
    with _styled(**{"font.family": fonts}):
        figure = _Figure(figsize=(width, height), layout="constrained")
        if titled:
            figure.text(0.01, 1 - 0.06 / height, "\n".join(title), va="top", size=9.5, weight="bold")
            figure.text(0.01, 0.05 / height, "\n".join(note), va="bottom", size=7, color=GREY)
        shares = [head + 1e-3, height - head - foot, foot + 1e-3]
        panel = figure.add_subfigure(figure.add_gridspec(3, 1, height_ratios=shares, hspace=0)[1]) if titled else figure
        panel.set_facecolor("none" if titled else "white")
        chart.plot.draw(panel.add_subplot(), width)
        if titled:
            figure.draw_without_rendering()  # ticks take their style when they are first drawn
    return figure


def draw_on(axes: Axes, chart: Chart) -> None:
    """Into a figure of the user's, in that figure's own style."""
    width = axes.bbox.width / axes.figure.dpi
    chart.plot.draw(axes, width)
    title = textwrap.fill(printable(chart.title), int(11 * width))
    axes.set_title(title, loc="left", parse_math=False, pad=6 + 20 * bool(axes.get_legend()))
    for text in axes.findobj(Text):
        text.set_parse_math(False)


def as_svg(figure: Figure, *, live_text: bool = False) -> str:
    """Live text can be searched, but needs the font; otherwise letters are outlines."""
    return _saved(
        figure, "svg", live_text=live_text, metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
    ).decode()


def as_png(figure: Figure) -> bytes:
    return _saved(figure, "png", dpi=200)
