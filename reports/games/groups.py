"""A figure of one player, split by something that was counted of that player. For the games' own sections."""

from collections.abc import Callable, Mapping
from typing import Any

from montecarlo.display.formats import Estimate
from montecarlo.engine.measures import Measure, total
from montecarlo.runs.outcomes import Outcomes
from montecarlo.stats.estimators import Figure

from ..sections.wording import Data

_FEWEST = 30  # below this many players, the interval of a mean cannot be trusted


def counted_in(games: Outcomes, first: int, places: range) -> Callable[[int], Measure]:
    """For a seat, the sum of some of a row of counters."""
    return lambda seat: total(games.counter(first + place, [seat]) for place in places)


def group(games: Outcomes, member: Callable[[int], Measure], outcome: Callable[[int], Measure], **kind: Any) -> Data:
    """The mean outcome of the seats for which `member` is 1, and their share of all seats."""
    members = total(map(member, games.seats))
    return {
        "mean": Figure(total(member(seat) * outcome(seat) for seat in games.seats), members, **kind),
        "share": Figure(members, scale=len(games.seats), kind="share"),
    }


def group_means(deals: Data, groups: Mapping[str, Data]) -> dict[str, Estimate]:
    """Of the groups that were seen often enough."""
    seats = deals["n"] * deals["players"]
    return {name: found["mean"] for name, found in groups.items() if found["share"]["value"] * seats >= _FEWEST}
