"""A figure of one player, split by one holding of the hand dealt."""

from collections.abc import Mapping

from montecarlo.analysis.groups import Group, OfSeat, groups_by
from montecarlo.analysis.outcomes import Outcomes
from montecarlo.stats.estimate import Estimate

from ..gather.evidence import Sample

_FEWEST = 30  # below this many players, the interval of a mean cannot be trusted


def groups(games: Outcomes, holding: str, bands: Mapping[int, str], figure: OfSeat) -> dict[str, Group]:
    """`bands` has each group's label, by the value at which it starts."""
    return {bands[group.starts[0]]: group for group in groups_by(games, {holding: list(bands)}, {"mean": figure})}


def group_means(deals: Sample, found: Mapping[str, Group]) -> dict[str, Estimate]:
    """Of the groups that were seen often enough."""
    seats = deals.n * deals.request.players
    return {name: group.figures["mean"] for name, group in found.items() if group.share.value * seats >= _FEWEST}
