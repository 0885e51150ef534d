"""Duplicate play: one strategy takes each side in turn against another on all the others, over the same shuffle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from ..engine.measures import total
from ..engine.setup import Setup
from ..games.base.counters import WHOLE_WIN
from ..players.function import Strategy
from ..stats.estimators import Figure
from .outcomes import Outcomes


def rotations(table: Setup, a: Strategy, b: Strategy) -> list[Setup]:
    """In rotation `r`, `a` has side `r`."""
    return [replace(table, lineup=tuple(a if s in side else b for s in range(table.players))) for side in table.sides]


@dataclass(frozen=True)
class Duel:
    """The sampling unit is a shuffle's whole block of rotations."""

    tables: Sequence[Outcomes]

    @classmethod
    def add_to(cls, setups: list[Setup], table: Setup, a: Strategy, b: Strategy) -> "Duel":
        """Appends the duel's tables to those of a study."""
        first = len(setups)
        setups += rotations(table, a, b)
        return cls([Outcomes(setups[place], place) for place in range(first, len(setups))])

    @property
    def fair(self) -> Fraction:
        return Fraction(1, len(self.tables))

    @property
    def win_rate(self) -> Figure:
        wins = total(games.win(side) for side, games in enumerate(self.tables))
        return replace(self.tables[0].win_rate(0), top=wins, scale=WHOLE_WIN * len(self.tables), tie=WHOLE_WIN)

    @property
    def score_gain(self) -> Figure:
        leads = [games.lead_figure(side) for side, games in enumerate(self.tables)]
        gain = total(lead.top for lead in leads)
        return Figure(gain, scale=leads[0].scale * len(leads), tie=0, swing=leads[0].swing / len(leads))

    @property
    def stalled(self) -> Figure:
        return Figure(total(games.stalled for games in self.tables), scale=len(self.tables), kind="share")

    def event_figures(self) -> dict[str, Any]:
        """How many times a unit each event happens to one player of either strategy."""
        setup, figures = self.tables[0].setup, {}
        for name in (name for name, event in setup.game.counters.events.items() if not event.of_table):
            seatings = list(zip(self.tables, setup.sides, strict=True))
            own = total(games.event(name, side) for games, side in seatings)
            theirs = total(games.event(name, [s for s in games.seats if s not in side]) for games, side in seatings)
            a = Figure(own, scale=setup.players, kind="count")
            b = Figure(theirs, scale=setup.players * (len(seatings) - 1), kind="count")
            figures[name] = {"a": a, "b": b, "difference": a - b}
        return figures
