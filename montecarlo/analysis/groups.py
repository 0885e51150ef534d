"""Players grouped by the hand that they were first dealt."""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..simulation.measures import ONE, Grouping, Measure, PlainGrouping, total
from ..stats.estimate import Estimate
from ..stats.estimators import Ratio
from ..stats.planning import planned
from .outcomes import Outcomes

MOST_PAIRED_GROUPS = 300
OfSeat = Callable[[int], Ratio]  # a figure of one game, with no bottom


@dataclass(frozen=True)
class Group:
    starts: tuple[int, ...]  # of its band of each holding
    share: Estimate
    figures: dict[str, Estimate]


def looked_at(games: Outcomes, holdings: Sequence[str]) -> list[int]:
    """The seats whose first hands have all these holdings counted."""
    declared = games.setup.game.counters.holdings
    return [s for s in games.seats if all(s in declared[name].seats(games.setup.players) for name in holdings)]


def _key(games: Outcomes, bands: Mapping[str, Sequence[int]], seat: int) -> Measure:
    parts, stride = [ONE], 1
    for name, starts in reversed(list(bands.items())):
        parts.append(total(games.first_hand(name, seat).between(start + 1) for start in starts[1:]) * stride)
        stride *= len(starts)
    return total(parts)


def groups_by(
    games: Outcomes,
    bands: Mapping[str, Sequence[int]],
    figures: Mapping[str, OfSeat],
    seats: Sequence[int] = (),
    given: Measure = ONE,
    *,
    pairable: bool = False,
) -> Iterator[Group]:
    """`bands` has, for each holding, the values at which its groups start. The seats are pooled: by default, all.

    Figures that are `pairable` can be set against another table's, but each group then costs time in every game.
    """
    seats = seats or looked_at(games, list(bands))
    within = given * games.first_hand(next(iter(bands)), seats[0]).happened  # a match may end before any hand is seen
    grouping = (PlainGrouping if pairable else Grouping)(
        [_key(games, bands, seat) * within for seat in seats],
        [[figure(seat).top for seat in seats] for figure in figures.values()],
        math.prod(map(len, bands.values())),
        within,
    )
    kinds = {name: figure(seats[0]) for name, figure in figures.items()}
    for group, starts in enumerate(itertools.product(*bands.values())):
        members = grouping.members(group)
        means = {
            name: planned(kind.over(grouping.total(group, place), members))
            for place, (name, kind) in enumerate(kinds.items())
        }
        yield Group(starts, planned(Ratio(members, within, len(seats), "share")), means)
