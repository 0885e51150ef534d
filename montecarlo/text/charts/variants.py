"""Charts of variants played side by side."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import product
from typing import Any

from ...analysis.answers import AnswerSet
from ...analysis.figures import PlayFigures, SimulationFigures, holder_of
from ...analysis.request import combinations
from ...stats.estimate import UNDEFINED, ZERO, Estimate
from ...stats.intervals import ALPHA, Z, normal_quantile
from ...stats.verdicts import extremes
from ..formats import percent, points
from .frames import estimate_frame, labelled
from .plots import Chart, Dots, file_name

_MOST_VARIED_CHARTS, _MOST_MARKS = 4, 5


def _dots(answer_set: AnswerSet[object, object], found: Mapping[str, Estimate], **facts: Any) -> Dots:
    """In a grid, the values of the last thing varied are told apart by their marks."""
    varied = answer_set.first.request.naming.varied or []
    if len(varied) < 2 or len(varied[-1].values) > _MOST_MARKS:
        return Dots(frame=labelled(found, "variant"), **facts)
    places = dict(zip(combinations(varied), product(combinations(varied[:-1]), varied[-1].labels), strict=True))
    rows = [(*places[label], found.get(label, ZERO)) for label in places]
    return Dots(frame=estimate_frame(rows, "variant", "with"), series="with", **facts)


def varied_charts(
    answer_set: AnswerSet[object, object], name: str, what: str, found: Iterable[Estimate], gaps: Iterable[Estimate]
) -> list[Chart]:
    """Of a rate. The differences come first, unless there is a grid to show."""
    charts = [gap_chart(answer_set, name, what, gaps), varied_chart(answer_set, name, what, found)]
    return charts[::-1] if (answer_set.first.request.naming.varied or [])[1:] else charts


def varied_chart(answer_set: AnswerSet[object, object], name: str, what: str, found: Iterable[Estimate]) -> Chart:
    rates = dict(zip((answer.variant for answer in answer_set.answers), found, strict=True))
    title = f"{what}: the variants' own intervals do not tell them apart"
    if ends := extremes(rates):
        most, least = (f"{percent(rates[end]).text} with {end}" for end in ends)
        title = f"{what}: {most}, but {least}"
    plot = _dots(answer_set, rates, measure=f"share of {answer_set.first.request.units} (%)")
    return Chart(name, title, plot, "The paired differences are the finer test.")


def is_shown(gap: Estimate, among: int) -> bool:
    return abs(gap.or_zero) > gap.reach * normal_quantile(ALPHA / among) / Z


def gap_chart(answer_set: AnswerSet[object, object], name: str, what: str, found: Iterable[Estimate]) -> Chart:
    """Of each later variant from the first, on the same shuffles."""
    first, gaps = (
        answer_set.first.variant,
        dict(zip((answer.variant for answer in answer_set.answers[1:]), found, strict=True)),
    )
    title = f"{what}: no variant is shown to differ from {first}"
    if shown := [label for label, gap in gaps.items() if is_shown(gap, len(gaps))]:
        widest = max(shown, key=lambda label: abs(gaps[label].value))
        title = f"{what}: {points(gaps[widest]).text} points with {widest}, against {first}"
    measure = f"paired difference from {first} (percentage points)"
    return Chart(f"{name}-difference", title, _dots(answer_set, gaps, measure=measure, signed=True, reference=0))


def varied_play(answer_set: AnswerSet[PlayFigures, PlayFigures]) -> list[Chart]:
    first = answer_set.first.figures
    holder = holder_of(first)

    def chance(name: str, figures: PlayFigures) -> Estimate:
        own = {} if holder is None else figures.seats[holder].events
        return (own.get(name) or figures.events[name]).probability

    def change(name: str) -> float:
        return max(abs(chance(name, gaps).or_zero) for gaps in answer_set.differences)

    def charts(name: str, what: str, figure: Callable[[PlayFigures], Estimate]) -> list[Chart]:
        levels = (figure(answer.figures) for answer in answer_set.answers)
        return varied_charts(answer_set, name, what, levels, map(figure, answer_set.differences))

    events, of_events = sorted(first.events, key=change, reverse=True), list[Chart]()
    for name in [name for name in events if change(name)][: _MOST_VARIED_CHARTS - 1] or events[:1]:
        whose = f" for seat {holder}" if holder is not None and name in first.seats[holder].events else ""
        of_events += charts(file_name(name), f"At least one {name}{whose}", partial(chance, name))
    if not isinstance(first, SimulationFigures):
        return of_events

    edges = list(map(_dealers_edge, answer_set.differences))
    wins = (answer.figures.sides[-1].win_rate for answer in answer_set.answers)
    of_dealer = [
        gap_chart(answer_set, "dealer", "The dealer's edge", edges),
        varied_chart(answer_set, "dealer", "Wins of the dealer's side", wins),
    ]
    edge_moves = any(is_shown(edge, len(edges)) for edge in edges)
    return of_dealer + of_events if edge_moves else of_events + of_dealer


def _dealers_edge(figures: PlayFigures) -> Estimate:
    return figures.course.seat_advantage.dealer if figures.course.seat_advantage else UNDEFINED
