"""The kinds of chart. Each draws a tidy table, whose first column is what it is drawn against."""

import textwrap
import zlib
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from ..formats import number
from .frames import estimates_in

INK, GREY, RULE, BLUE, PALE_BLUE = "#1c2430", "#5b6470", "#dde1e6", "#0072b2", "#8ec1e0"
# Okabe and Ito's colours. Marks and dashes differ too, for a printer that has only black.
_LOOKS = [(BLUE, "o", "-"), ("#d55e00", "s", "--"), ("#009e73", "^", "-."), (INK, "D", ":"), ("#cc79a7", "v", "-")]
_WIDE = 5  # inches, from which there is room for intervals in figures
_LETTERS_PER_INCH = 15
_MOST_TICKS = 18


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def file_name(text: str) -> str:
    """For a chart that is named after a user's condition."""
    return text if text.isidentifier() else f"condition-{zlib.crc32(text.encode()):08x}"


def _fitted(text: str, letters: int, lines: int = 2) -> str:
    """A long name keeps both its ends, since either may be what tells it from the others."""
    text = printable(text)
    if len(wrapped := textwrap.wrap(text, letters)) <= lines:
        return "\n".join(wrapped)
    if len(text) > (room := letters * lines):
        text = f"{text[: room // 3]}…{text[room // 3 + 1 - room :]}"
    return "\n".join(text[start : start + letters] for start in range(0, len(text), letters))


def _tick(value: float, _: object) -> str:
    return f"{round(value, 9) + 0.0:,.9f}".rstrip("0").rstrip(".").replace("-", "−")


@dataclass(frozen=True, eq=False, kw_only=True)
class Plot:
    frame: pd.DataFrame
    measure: str  # the title of the estimates' axis, with their unit
    scale: float = 100
    series: str = ""  # the column that tells several sets of marks apart

    @property
    def keys(self) -> pd.Series:
        return self.frame.iloc[:, 0]

    def height(self, width: float) -> float:
        """In inches, as the width is."""
        return 1.95

    def draw(self, axes: Axes, width: float) -> None:
        raise NotImplementedError

    def _sets(self) -> list[tuple[str, pd.DataFrame, tuple[str, str, str]]]:
        groups = self.frame.groupby(self.series, sort=False) if self.series else [("", self.frame)]
        return [(str(name), rows, look) for (name, rows), look in zip(groups, cycle(_LOOKS))]

    def _marks(self, rows: pd.DataFrame) -> tuple[Any, Any]:
        """The values, and how far each interval reaches down and up."""
        value, low, high = (rows[key].to_numpy() * self.scale for key in ("value", "low", "high"))
        return value, np.maximum([value - low, high - value], 0)

    def _legend(self, axes: Axes, handles: list[Any], width: float) -> None:
        if len(handles) > 1:
            names = [_fitted(name, 22, 1) for name, _, _ in self._sets()]
            columns = max(1, int(width * _LETTERS_PER_INCH / (max(map(len, names)) + 6)))
            axes.legend(handles, names, loc="lower center", bbox_to_anchor=(0.5, 1.02), ncols=columns)

    def _upright(self, axes: Axes, across: str, width: float) -> None:
        axes.set_xlabel(textwrap.fill(across, int((width - 0.6) * _LETTERS_PER_INCH)))
        axes.set_ylabel(textwrap.fill(self.measure, 23))
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(FuncFormatter(_tick))
        axes.grid(axis="y")

    def _count_across(self, axes: Axes, width: float, places: Any) -> None:
        letters = len(f"{max(np.abs(places), default=0):,.0f}")
        ticks_per_inch = min(1.8, 9 / (letters + 2))
        ticks = MaxNLocator(max(1, int(ticks_per_inch * width)), steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
        axes.xaxis.set_major_locator(ticks)
        axes.xaxis.set_major_formatter(FuncFormatter(_tick))


@dataclass(frozen=True, eq=False, kw_only=True)
class Dots(Plot):
    """Named estimates, one under another, with their figures at the right."""

    reference: float | None = None
    signed: bool = False
    logarithmic: bool = False

    def _names(self, width: float) -> list[str]:
        return [_fitted(str(key), int(width * _LETTERS_PER_INCH / 3)) for key in self.keys.unique()]

    def height(self, width: float) -> float:
        names, sets = self._names(width), len(self._sets())
        row = max(0.29 if any("\n" in name for name in names) else 0.2, 0.15 * sets + 0.03)
        return 0.62 + max(row * len(names), 0.6) + 0.25 * (sets > 1)

    def draw(self, axes: Axes, width: float) -> None:
        places, sets, handles = {key: place for place, key in enumerate(self.keys.unique())}, self._sets(), []
        for order, (_, rows, (colour, marker, _)) in enumerate(sets):
            heights = rows.iloc[:, 0].map(places).to_numpy(float) + (order - (len(sets) - 1) / 2) * 0.84 / len(sets)
            value, reach = self._marks(rows)
            handles.append(axes.errorbar(value, heights, xerr=reach, fmt=marker, color=colour))
            for height, found in zip(heights, estimates_in(rows), strict=True):
                unit = "%" if self.scale == 100 and not self.signed else ""
                cell = number(found, scale=self.scale, unit=unit, signed=self.signed)
                text = str(cell) if width > _WIDE else cell.text
                axes.text(1.02, height, text, transform=axes.get_yaxis_transform(), va="center", size=7)
        if self.reference is not None:
            axes.axvline(self.reference * self.scale, color=GREY, linestyle="--", linewidth=0.9, zorder=1)
        axes.set_yticks(range(len(places)), self._names(width))
        axes.set_ylim(len(places) - 0.4, -0.6)
        axes.tick_params(axis="y", length=0)
        axes.margins(x=0.08)
        if self.logarithmic:
            axes.set_xscale("log")
            axes.xaxis.set_minor_locator(NullLocator())
            axes.locator_params(axis="x", numticks=int(width))
        else:
            axes.xaxis.set_major_locator(MaxNLocator(int(width) + 1, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(FuncFormatter(_tick))
        axes.set_xlabel(textwrap.fill(self.measure, int(0.7 * width * _LETTERS_PER_INCH)))
        axes.grid(axis="x")
        self._legend(axes, handles, width)


@dataclass(frozen=True, eq=False, kw_only=True)
class Bars(Plot):
    """A bar for each name, or for each range of numbers in the columns `from` and `to`."""

    across: str

    def draw(self, axes: Axes, width: float) -> None:
        if "to" in self.frame:
            places = ((self.frame["from"] + self.frame["to"]) / 2).to_numpy()
            self._count_across(axes, width, places)
        else:
            places = np.arange(len(self.frame))
            axes.set_xticks(places, [printable(str(key)) for key in self.keys])
        step = places[1] - places[0] if len(places) > 1 else 1
        value, reach = self._marks(self.frame)
        axes.bar(places, value, 0.8 * step, color=PALE_BLUE)
        axes.errorbar(places, value, reach, fmt="none", color=INK, elinewidth=0.7, capsize=min(2, 25 / len(places)))
        axes.set_xlim(places[0] - 0.7 * step, places[-1] + 0.7 * step)
        self._upright(axes, self.across, width)


@dataclass(frozen=True, eq=False, kw_only=True)
class Curves(Plot):
    """Lines, each in the band of its interval."""

    across: str
    reference: float | None = None

    def draw(self, axes: Axes, width: float) -> None:
        handles = []
        for _, rows, (colour, marker, dashes) in self._sets():
            steps, (value, reach) = rows.iloc[:, 0].to_numpy(), self._marks(rows)
            axes.fill_between(steps, value - reach[0], value + reach[1], color=colour, alpha=0.2, linewidth=0)
            handles += axes.plot(steps, value, color=colour, linestyle=dashes, marker=marker, markersize=2.2)
        if self.reference is None:
            axes.set_ylim(bottom=0)
        else:
            axes.axhline(self.reference * self.scale, color=GREY, linestyle="--", linewidth=0.9, zorder=1)
        self._count_across(axes, width, self.keys)
        self._upright(axes, self.across, width)
        self._legend(axes, handles, width)


@dataclass(frozen=True, eq=False, kw_only=True)
class Shades(Plot):
    """A grid of the first column, down, by the second, across."""

    def height(self, width: float) -> float:
        return 0.9 + min(0.22 * self.keys.nunique(), 4)

    def draw(self, axes: Axes, width: float) -> None:
        down, across = self.frame.columns[:2]
        values = self.frame.pivot(index=down, columns=across, values="value") * self.scale
        shades = axes.imshow(values, cmap="Blues", aspect="auto")
        axes.figure.colorbar(shades, ax=axes, label=textwrap.fill(self.measure, 30))
        for axis, labels, name in ((axes.yaxis, values.index, down), (axes.xaxis, values.columns, across)):
            every = 1 + len(labels) // _MOST_TICKS
            axis.set_ticks(range(0, len(labels), every), list(map(str, labels[::every])))
            axis.set_label_text(name)
        dark = np.average(shades.get_clim(), weights=(0.4, 0.6))
        for (row, column), value in np.ndenumerate(values.to_numpy()):
            if max(values.shape) <= _MOST_TICKS and not np.isnan(value):
                colour, digits = "white" if value > dark else INK, int(np.nanmax(abs(values)) < 20)
                axes.text(column, row, f"{value:.{digits}f}", ha="center", va="center", color=colour, size=6.5)


@dataclass(frozen=True)
class Chart:
    name: str
    title: str  # what it shows to be so
    plot: Plot
    note: str = ""
