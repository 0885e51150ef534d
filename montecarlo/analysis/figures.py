"""The figures of `simulate` and `odds`. Those of a difference between variants have the same shape."""

from dataclasses import dataclass, field
from typing import Any

from ..stats.estimate import Curve, Distribution, Estimate
from ..stats.planning import Unpaired
from .json_form import column, inline


@dataclass(frozen=True, kw_only=True)
class EventFigures:
    """Of an event or a holding, in one unit."""

    probability: Estimate  # at least once
    mean: Estimate
    per_player: Estimate | None = None
    per_hand: Estimate | None = None
    by_count: list[Estimate] | None = column("step", default=None)
    follow_ups: dict[str, Estimate] | None = inline(None)
    by_turn: Curve | None = column("step", start=1, default=None)
    by_strategy: "dict[str, EventFigures] | None" = None


@dataclass(frozen=True, kw_only=True)
class SideFigures:
    seats: list[int] = field(default_factory=list)
    win_rate: Estimate
    score: Estimate
    distribution: Distribution = field(default_factory=Distribution)


@dataclass(frozen=True, kw_only=True)
class SeatFigures:
    score: Estimate
    win_rate: Estimate | None = None  # where one seat of a side wins a deal by itself
    events: dict[str, EventFigures] = column("subject", default_factory=dict)


@dataclass(frozen=True)
class Length:
    moves: Estimate
    deals: Estimate


@dataclass(frozen=True)
class SeatAdvantage:
    """Wins above a fair share."""

    first: Estimate
    dealer: Estimate


@dataclass(frozen=True)
class Course:
    """How the games went."""

    length: Length
    stalled: Estimate
    seat_advantage: SeatAdvantage | None = None
    comebacks: Estimate | None = None
    choices: Estimate | None = None  # of one player in a deal, where there were several legal moves
    lead_changes: Estimate | None = None
    settled: Estimate | None = None  # the share of the moves made before the winner led for good


@dataclass(frozen=True, kw_only=True)
class SimulationFigures:
    sides: list[SideFigures] = column("side")
    events: dict[str, EventFigures] = column("subject")
    seats: list[SeatFigures] = column("seat")
    course: Course = inline()


@dataclass(frozen=True)
class Condition:
    event: str  # a name, or a whole condition as it was typed
    seat: int | None  # None for anyone's


@dataclass(frozen=True, kw_only=True)
class Given:
    first: Condition | None = inline(None)
    conditions: list[Condition] | None = None  # 0.1.0 took only one
    probability: Estimate

    @property
    def all(self) -> list[Condition]:
        return self.conditions or ([self.first] if self.first else [])


@dataclass(frozen=True)
class Chance:
    probability: Estimate


@dataclass(frozen=True, kw_only=True)
class GroupFigures:
    """Of the players whose first hands were alike. The events are their own, or else the table's."""

    by: dict[str, int] = field(default_factory=dict)
    label: str = column("subject")
    share: Estimate
    win_rate: Estimate  # of their side
    score: Estimate
    events: dict[str, Chance]


class Groups(list[GroupFigures]):
    def seen(self) -> "Groups":
        return Groups(group for group in self if group.win_rate.defined)


class UnpairedGroups(Groups, Unpaired[GroupFigures]):
    pass


@dataclass(frozen=True, kw_only=True)
class OddsFigures:
    by: list[str] = field(default_factory=list)
    fixed: dict[str, Any] | None = None  # the options that fixed cards
    given: Given | None = None
    events: dict[str, EventFigures] = column("subject")
    seats: list[SeatFigures] = column("seat")
    sides: list[SideFigures] = column("side")
    course: Course = inline()
    rotations: int | None = None  # of the line-up, for a split by strategy
    groups: list[GroupFigures] | None = None
    grouped_seat: int | None = None  # None for any player


PlayFigures = SimulationFigures | OddsFigures


def holder_of(figures: PlayFigures) -> int | None:
    """The seat whose hand was fixed."""
    return (figures.fixed or {}).get("seat") if isinstance(figures, OddsFigures) else None
