"""What comes out of the games at one table, as measures and figures."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from ..kit import counters
from ..kit.counters import MAX_DEALS, TABLE, WHOLE_WIN, Event
from ..simulation.measures import UNLIMITED, Limits, Measure, cell_value, total
from ..simulation.setup import Setup
from ..stats.estimators import Ratio
from ..stats.planning import planned, planned_distribution
from .figures import Course, EventFigures, Length, SeatAdvantage, SeatFigures, SideFigures


def occurrence(count: Measure) -> EventFigures:
    mean = Ratio(count, kind="amount" if count.limits[0] < 0 else "count")
    return EventFigures(probability=planned(Ratio(count.happened, kind="share")), mean=planned(mean))


@dataclass(frozen=True)
class Outcomes:
    setup: Setup
    place: int = 0  # among the job's set-ups

    @property
    def seats(self) -> range:
        return range(self.setup.players)

    @property
    def events(self) -> dict[str, Event]:
        return self.setup.game.counters.events

    @property
    def most_deals(self) -> int:
        return 1 if self.setup.unit == "deal" else self.setup.match_length or MAX_DEALS

    def counter(self, counter: int, seats: Iterable[int] | None = None, limits: Limits = UNLIMITED) -> Measure:
        """Summed over some seats, or all. `limits` are those for one."""
        columns = self.seats if seats is None else seats
        return total(cell_value(self.place, counters.cell(counter, column), limits) for column in columns)

    def detail(self, name: str, place: int = 0, seats: Iterable[int] | None = None) -> Measure:
        """One of the game's own counters. The set-up must be `detailed`."""
        return self.counter(self.setup.game.counters.numbers[name] + place, seats)

    def event(self, name: str, seats: Iterable[int] | None = None) -> Measure:
        event = self.events[name]
        return self.counter(event.counter, [TABLE] if event.of_table else seats, (0, event.most * self.most_deals))

    def first_hand(self, holding: str, seat: int) -> Measure:
        """1 more than what the seat's first hand has of a holding, and 0 if that hand is not looked at."""
        declared = self.setup.game.counters.holdings[holding]
        return cell_value(self.place, counters.first_hand_cell(declared.counter, seat), (0, declared.most + 1))

    def dealt(self, holding: str, seat: int) -> Measure:
        noted = self.first_hand(holding, seat)
        return replace(noted - noted.happened, limits=(0, noted.limits[1] - 1))

    def first_turn(self, name: str, column: int) -> Measure:
        """On which the event happened to a seat, or the TABLE; 0 if it did not."""
        return cell_value(self.place, counters.first_turn_cell(self.events[name].counter, column))

    def by_turn(self, name: str, column: int, turn: int) -> Measure:
        return self.first_turn(name, column).between(1, turn)

    def win(self, side: int) -> Measure:
        """In parts of WHOLE_WIN."""
        return self.counter(counters.WIN, [side])

    def won(self, seat: int) -> Measure:
        """1 if its side has the win or a share of it, unless all share it."""
        sides = len(self.setup.sides)
        return self.win(seat % sides).between(WHOLE_WIN // sides + 1)

    def _score(self, columns: Iterable[int]) -> Measure:
        setup = self.setup
        most = setup.game.limit("most_score", setup.players, setup.rules, self.most_deals)
        most += max(map(abs, setup.scores), default=0)
        return self.counter(counters.SCORE, columns, (-most if self._may_be_negative else 0, most))

    @property
    def _may_be_negative(self) -> bool:
        """Of a score."""
        return self.setup.game.for_money or not self.setup.game.is_shipped

    def side_score(self, side: int) -> Measure:
        return self._score(self.setup.sides[side] if self.setup.game.for_money else [side])

    def seat_score(self, seat: int) -> Measure:
        return self._score([seat if self.setup.game.for_money else seat % len(self.setup.sides)])

    def lead(self, side: int) -> tuple[Measure, int]:
        """A side's score against the others' average, positive when good, and the scale to divide it by."""
        others = [other for other in range(len(self.setup.sides)) if other != side]
        if self.setup.game.for_money:  # what one side wins the other loses, so this is its gain already
            return self.side_score(side), 1
        own, theirs = self.side_score(side) * len(others), total(map(self.side_score, others))
        return theirs - own if self.setup.game.lowest_wins else own - theirs, len(others)

    @property
    def moves(self) -> Measure:
        most = self.setup.game.limit("most_moves", self.setup.players, self.setup.rules)
        return self.counter(counters.MOVES, [TABLE], (0, most * self.most_deals))

    @property
    def deals(self) -> Measure:
        return self.counter(counters.DEALS, [TABLE], (1, self.most_deals))

    @property
    def lead_changes(self) -> Measure:
        """Like the next two, it needs a set-up that is `detailed`."""
        return self.counter(counters.LEAD_CHANGES, [TABLE], (0, math.inf))

    @property
    def choices(self) -> Ratio:
        """For one player in a deal: the moves that were not forced."""
        return Ratio(self.counter(counters.CHOICES, [TABLE]), self.deals, self.setup.players, "count")

    @property
    def settled(self) -> Ratio:
        """The share of the moves that were made before the winner took the lead for good."""
        return Ratio(self.counter(counters.SETTLED, [TABLE]), self.moves, kind="share")

    @property
    def stalled(self) -> Measure:
        """A deal stalled, or the match was still open after 1,000 deals."""
        stalls = [self.event("stalled")] if "stalled" in self.events else []
        return total([self.counter(counters.UNFINISHED, [TABLE]), *stalls]).happened

    def win_rate(self, side: int) -> Ratio:
        return Ratio(self.win(side), scale=WHOLE_WIN, kind="share", most=self.setup.largest_share or 1)

    def mean_score(self, score: Measure) -> Ratio:
        return Ratio(
            score, kind="amount" if self._may_be_negative else "count", swing=self.setup.game.sizes.score_swing
        )

    def win_rate_of(self, seat: int) -> Ratio:
        """Of its side."""
        return self.win_rate(seat % len(self.setup.sides))

    def mean_score_of(self, seat: int) -> Ratio:
        return self.mean_score(self.seat_score(seat))

    def mean_lead(self, side: int) -> Ratio:
        lead, scale = self.lead(side)
        return Ratio(lead, scale=scale, swing=self.setup.game.sizes.score_swing)

    def side_figures(self) -> list[SideFigures]:
        return [
            SideFigures(
                seats=seats,
                win_rate=planned(self.win_rate(side)),
                score=planned(self.mean_score(self.side_score(side))),
                distribution=planned_distribution(self.side_score(side)),
            )
            for side, seats in enumerate(self.setup.sides)
        ]

    def seat_figures(self, seat: int, events: dict[str, EventFigures]) -> SeatFigures:
        wins = [self.event(name, [seat]) for name in getattr(self.setup.game.declared, "seat_wins", ())]
        win_rate = planned(Ratio(total(wins), self.deals, kind="share")) if wins else None
        return SeatFigures(score=planned(self.mean_score_of(seat)), win_rate=win_rate, events=events)

    def course(self, *, balance: bool = False) -> Course:
        """For `balance`, the set-up must be `detailed`."""
        length = Length(*(planned(Ratio(count, kind="count")) for count in (self.moves, self.deals)))
        stalled, sides = planned(Ratio(self.stalled, kind="share")), len(self.setup.sides)
        if not balance:
            return Course(length, stalled)
        edges = SeatAdvantage(*(planned(self.win_rate(side) - Fraction(1, sides)) for side in (0, sides - 1)))
        comebacks = Ratio(self.counter(counters.COMEBACK, [TABLE]), kind="share")
        others = comebacks, self.choices, Ratio(self.lead_changes, kind="count"), self.settled
        return Course(length, stalled, edges, *map(planned, others))


def add_table(setups: list[Setup], setup: Setup) -> Outcomes:
    """Appends a set-up to those of a study."""
    setups.append(setup)
    return Outcomes(setup, len(setups) - 1)
