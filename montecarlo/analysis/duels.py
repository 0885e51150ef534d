"""Duplicate play: one strategy takes each side in turn against another on all the others, over the same shuffle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from ..kit.counters import WHOLE_WIN
from ..kit.info import Aim
from ..players.protocol import Player
from ..simulation.measures import total
from ..simulation.setup import Setup
from ..stats.estimate import Estimate
from ..stats.estimators import Ratio
from ..stats.planning import planned
from .outcomes import Outcomes, add_table
from .studies import Study


def rotations(setup: Setup, a: Player, b: Player) -> list[Setup]:
    """In rotation `r`, `a` has side `r`."""
    sides, seats = setup.sides, range(setup.players)
    return [replace(setup, lineup=tuple((a if s in side else b).at(s, sides) for s in seats)) for side in sides]


def judging_setup(setup: Setup) -> Setup:
    """Single deals where money is played for, since it adds up, and a match loses its pairing at the first difference.

    Elsewhere the score changes what is good play, so only whole matches are sound.
    """
    return replace(setup, unit="deal" if setup.game.for_money else "match")


@dataclass(frozen=True)
class DuelFigures:
    win_rate: Estimate
    score_gain: Estimate


@dataclass(frozen=True)
class EventGap:
    """How many times a unit an event happens to one player of either strategy."""

    a: Estimate
    b: Estimate
    difference: Estimate


@dataclass(frozen=True)
class Duel:
    """The sampling unit is a shuffle's whole block of rotations."""

    tables: Sequence[Outcomes]

    @classmethod
    def add_to(cls, setups: list[Setup], setup: Setup, a: Player, b: Player) -> "Duel":
        """Appends the duel's set-ups to those of a study."""
        return cls([add_table(setups, rotation) for rotation in rotations(setup, a, b)])

    @property
    def fair(self) -> Fraction:
        return Fraction(1, len(self.tables))

    @cached_property
    def win_rate(self) -> Ratio:
        wins = total(games.win(side) for side, games in enumerate(self.tables))
        return replace(self.tables[0].win_rate(0), top=wins, scale=WHOLE_WIN * len(self.tables), tie=WHOLE_WIN)

    @cached_property
    def score_gain(self) -> Ratio:
        leads = [games.mean_lead(side) for side, games in enumerate(self.tables)]
        gain = total(lead.top for lead in leads)
        return Ratio(gain, scale=leads[0].scale * len(leads), tie=0, swing=leads[0].swing / len(leads))

    @property
    def merit(self) -> Ratio:
        """What tells two strategies apart soonest, at a `judging_setup`."""
        return self.score_gain if self.tables[0].setup.aim in (Aim.MONEY, Aim.LOW_PENALTY) else self.win_rate

    @cached_property
    def stalled(self) -> Ratio:
        return Ratio(total(games.stalled for games in self.tables), scale=len(self.tables), kind="share")

    def figures(self) -> DuelFigures:
        return DuelFigures(planned(self.win_rate), planned(self.score_gain))

    def event_gaps(self) -> dict[str, EventGap]:
        setup, gaps = self.tables[0].setup, {}
        seatings = list(zip(self.tables, setup.sides, strict=True))
        for name in (name for name, event in setup.game.counters.events.items() if not event.of_table):
            own = total(games.event(name, side) for games, side in seatings)
            theirs = total(games.event(name, [s for s in games.seats if s not in side]) for games, side in seatings)
            a = Ratio(own, scale=setup.players, kind="count")
            b = Ratio(theirs, scale=setup.players * (len(seatings) - 1), kind="count")
            gaps[name] = EventGap(planned(a), planned(b), planned(a - b))
        return gaps


def duel_study(setup: Setup, a: Player, b: Player, *, first: int = 0) -> Study[DuelFigures]:
    setups: list[Setup] = []
    figures = Duel.add_to(setups, setup, a, b).figures()
    return Study(setups, figures, first=first)
