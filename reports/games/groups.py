"""A figure of one player, split by something that was counted of that player."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from montecarlo.engine.measures import total
from montecarlo.runs.outcomes import Outcomes
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.planning import planned

from ..gather.evidence import Sample

_FEWEST = 30  # below this many players, the interval of a mean cannot be trusted


@dataclass(frozen=True)
class Group:
    mean: Estimate
    share: Estimate  # of all seats


def group(games: Outcomes, first: int, places: range, outcome: Callable[[int], Ratio]) -> Group:
    """The seats that are counted in some of a row of counters."""
    members = [total(games.counter(first + place, [seat]) for place in places) for seat in games.seats]
    outcomes = total(member * outcome(seat).top for seat, member in enumerate(members))
    mean = Ratio(outcomes, total(members), outcome(0).scale, outcome(0).kind)
    return Group(planned(mean), planned(Ratio(total(members), scale=len(members), kind="share")))


def group_means(deals: Sample, groups: Mapping[str, Group]) -> dict[str, Estimate]:
    """Of the groups that were seen often enough."""
    seats = deals.n * deals.request.players
    return {name: found.mean for name, found in groups.items() if found.share.value * seats >= _FEWEST}
