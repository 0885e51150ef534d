"""Charts of the players grouped by their first hands."""

from collections.abc import Callable, Iterator

from ...analysis.figures import GroupFigures, OddsFigures
from ...analysis.request import Request
from ...stats.estimate import Estimate
from ...stats.verdicts import extremes
from ..formats import opening, percent
from ..words.runs import at_whose, grouped_player
from .frames import estimate_frame
from .plots import Chart, Curves, Shades, file_name

_FEW_EVENTS = 3  # more than these were not picked, but listed by default
_VAGUE = 0.15  # a chance that is not known to within this would be drawn as if it were


def _chart(figures: OddsFigures, name: str, what: str, chance: Callable[[GroupFigures], Estimate]) -> Chart:
    groups = figures.groups or []
    known = [group for group in groups if chance(group).reach < _VAGUE] or groups
    rates, holdings = {group.label: chance(group) for group in known}, list(groups[0].by)
    title = f"{opening(what)}: no first hand is shown to do better than another"
    if ends := extremes(rates):
        most, least = (f"{percent(rates[end]).text} with {end}" for end in ends)
        title = f"{opening(what)}, by the first hand of {grouped_player(figures)}: {most}, and {least}"
    frame, measure = estimate_frame(((*g.by.values(), chance(g)) for g in known), *holdings), f"{what} (%)"
    plot = (
        Shades(frame=frame, measure=measure)
        if holdings[1:]
        else Curves(frame=frame, measure=measure, across=holdings[0])
    )
    return Chart(f"groups-{name}", title, plot, "Groups too rare to measure are left out." if known != groups else "")


def group_charts(request: Request, figures: OddsFigures) -> Iterator[Chart]:
    if not figures.groups:
        return

    def of_event(name: str) -> Chart:
        return _chart(
            figures,
            file_name(name),
            f"chance of {at_whose(request, name)}",
            lambda group: group.events[name].probability,
        )

    if len(events := figures.groups[0].events) <= _FEW_EVENTS and events.keys() == figures.events.keys():
        yield from map(of_event, events)
    yield _chart(figures, "wins", f"{request.units} won", lambda group: group.win_rate)
