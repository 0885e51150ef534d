"""The chart on page one: for each situation, which of two actions does better when both are played out."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from montecarlo.core.messages import joined, msg, one_of
from montecarlo.kit.amounts import span
from montecarlo.kit.info import Aim
from montecarlo.simulation.setup import Setup
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.samples import AMOUNT
from montecarlo.text.formats import gain_words

from .look_up import LookUp, Place, verdicts
from .sampler import banded, by_cell

_EITHER_IN_WINS, _EITHER_IN_SWINGS = 0.01, 0.012


@dataclass(frozen=True)
class Axis:
    title: str
    values: pd.Series
    starts: Sequence[int]  # of its bands
    label: Callable[[int, int | None], str]  # of the values from one to another, or on

    def bands(self) -> dict[int, str]:
        ends = [*(start - 1 for start in self.starts[1:]), None]
        is_whole = len(self.starts) == 1
        return {
            start: msg("any") if is_whole else self.label(start, end)
            for start, end in zip(self.starts, ends, strict=True)
        }


def numbered(title: str, values: pd.Series, starts: Sequence[int], top: float = math.inf) -> Axis:
    return Axis(
        title, values, starts, lambda least, most: span(least, int(top) if most is None and top < math.inf else most)
    )


def named(title: str, values: pd.Series, names: Sequence[str]) -> Axis:
    """For the values 0, 1 and so on."""
    return Axis(
        title, values, range(len(names)), lambda first, last: one_of(names[first : None if last is None else last + 1])
    )


def _gains(setup: Setup, frame: pd.DataFrame) -> tuple[pd.DataFrame, bool]:
    in_wins = setup.aim in (Aim.WIN, Aim.NOT_LOSING)
    gains = frame["win_gain"] if in_wins else frame["score_gain"] * (-1 if setup.game.lowest_wins else 1)
    return frame.assign(gain=gains), in_wins


def _agreeing_bands(axis: Axis, cells: dict[Place, Estimate], side: int, margin: float) -> Axis:
    """Neighbouring bands become one, unless one calls for an action where the other leans to its opposite."""
    telling = {place: found for place, found in cells.items() if max(-found.low, found.high) >= margin}
    starts, joined_so_far = list[int](), list[tuple[str, Estimate]]()
    for start, label in axis.bands().items():
        own = [(place[1 - side], found) for place, found in telling.items() if place[side] == label]
        pairs = ((a, b) for (here, a), (there, b) in itertools.product(own, joined_so_far) if here == there)
        if not starts or any(a.value * b.value <= 0 and (a.sign() or b.sign()) for a, b in pairs):
            starts, joined_so_far = [*starts, start], []
        joined_so_far += own
    return replace(axis, starts=starts)


def action_chart(
    setup: Setup,
    frame: pd.DataFrame,
    *,
    name: str,
    title: str,
    actions: tuple[str, str],
    down: Axis,
    across: Axis,
    note: str = "",
) -> LookUp:
    """`frame` is of a trace whose focus keeps the first action. The note explains where the answer changes."""
    (frame, in_wins), swing = _gains(setup, frame), setup.game.sizes.score_swing

    def cells(rows: Axis, columns: Axis) -> dict[Place, Estimate]:
        kind = AMOUNT if in_wins else replace(AMOUNT, swing=swing)
        return by_cell(frame, banded(rows.values, rows.bands()), banded(columns.values, columns.bands()), "gain", kind)

    margin = _EITHER_IN_WINS if in_wins else _EITHER_IN_SWINGS * swing
    across = _agreeing_bands(across, cells(down, across), 1, margin)
    fewer_rows = _agreeing_bands(down, cells(down, across), 0, margin)
    down = fewer_rows if fewer_rows.starts[1:] else down
    unit = "deals won in 100" if in_wins else gain_words(setup.game)
    return LookUp(
        name=name,
        title=title,
        down=down.title,
        across=across.title if across.starts[1:] else "",
        rows=list(down.bands().values()),
        columns=list(across.bands().values()) if across.starts[1:] else [msg("any")],
        cells=cells(down, across),
        style=verdicts(*actions, margin, 100 if in_wins else 1),
        note=joined([note if fewer_rows.starts[1:] or across.starts[1:] else ""]),
        method=(
            f"Both were played out on the same cards. The figure is the {unit} by “{actions[0]}”, and the intervals "
            "all "
            "hold at once. Bands that call for the same were joined."
        ),
    )
