"""The results of `simulate` and `odds` as sentences and tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...analysis.answers import Answer, AnswerSet
from ...analysis.chances import askable, is_tables
from ...analysis.conditions import has_count
from ...analysis.figures import (
    Condition,
    Course,
    EventFigures,
    Given,
    GroupFigures,
    OddsFigures,
    PlayFigures,
    SimulationFigures,
    holder_of,
)
from ...analysis.groups import MOST_PAIRED_GROUPS
from ...analysis.request import Request
from ...core.text import listed
from ...stats.estimate import Curve, Estimate
from ..formats import exact_percent, number, odds_cell, percent, played_by, points, side_name, signed
from ..layout import Block, Grid, Text
from .presentation import Presentation, present
from .variants import side_by_side

_SHOWN_TURNS = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 60)
_GROUP_COLUMNS = 5
_SPLITS = {"seat", "turn", "strategy"}


def seat_name(request: Request, seat: int) -> str:
    role = " (dealer)" if request.unit == "deal" else " (deals first)"
    return f"seat {seat}" + role * (seat == request.players - 1)


def _standings(request: Request, figures: PlayFigures) -> Iterator[Block]:
    score = f"mean {request.game.score_unit}"
    rows: list[list[Text]] = [
        [
            side_name(side.seats) if len(side.seats) > 1 else seat_name(request, side.seats[0]),
            played_by(request.strategies, side.seats),
            percent(side.win_rate),
            number(side.score),
        ]
        for side in figures.sides
    ]
    yield Grid(f"Results per {request.unit}", ["side", "strategy", "win rate", score], rows, 2)
    seats = enumerate(figures.seats)
    rows = [[seat_name(request, s), percent(own.win_rate), number(own.score)] for s, own in seats if own.win_rate]
    if rows:
        yield Grid("Each seat's own", ["seat", "deals won", score], rows)
        if request.scores:
            yield f"The starting score is counted in the {request.game.score_unit} of seats 0 and 1."


def _stalls(course: Course) -> Iterator[Block]:
    if course.stalled.or_zero:
        yield f"Stalled: {percent(course.stalled)} of all. Stalled games are drawn, and count in every figure."


def _event_grid(request: Request, figures: PlayFigures) -> Grid:
    rows: list[list[Text]] = [
        [name, percent(event.probability), odds_cell(event.probability), number(event.mean) if has_count(name) else ""]
        for name, event in figures.events.items()
    ]
    return Grid(f"Per {request.unit}, for the whole table", ["event", "at least once", "odds", "mean count"], rows)


def _simulation(request: Request, figures: SimulationFigures) -> Iterator[Block]:
    yield from _standings(request, figures)
    yield _event_grid(request, figures)
    deals = f", {number(figures.course.length.deals)} deals" if request.unit == "match" else ""
    yield f"Mean length: {number(figures.course.length.moves)} moves{deals}."
    yield from _stalls(figures.course)


def _in_words(request: Request, condition: Condition) -> str:
    if condition.event not in askable(request.game):
        return f'"{condition.event}" held'
    return f"{condition.event} happened" + (f" for seat {condition.seat}" if condition.seat is not None else "")


def given_in_words(request: Request, given: Given) -> str:
    return listed(_in_words(request, condition) for condition in given.all)


def _with(answer: Answer[PlayFigures]) -> str:
    return f" with {answer.variant}" if answer.variant else ""


def _conditions(answer_set: AnswerSet[PlayFigures, PlayFigures]) -> Iterator[Block]:
    answer, goal = answer_set.first, answer_set.precision
    figures, pack = answer.figures, answer.request.game.pack
    if not isinstance(figures, OddsFigures):
        return
    fixed = figures.fixed or {}
    for name in (name for name in fixed if name != "seat"):
        whose = f"Seat {fixed['seat']} holds" if name == "hand" else f"The {name} is the"
        yield f"{whose} {pack.in_words(pack.read(fixed[name]))}."
    if figures.given:
        shares = (
            f"{percent(given.probability)} of all{_with(each)}"
            for each in answer_set.answers
            if (given := getattr(each.figures, "given", None))
        )
        yield f"Only where {given_in_words(answer.request, figures.given)}, which was in {listed(shares)}."
        if not figures.given.probability.or_zero:
            yield f"That never held in these {answer.request.units}, so there are no figures."
    for name, event in figures.events.items():
        if name not in askable(answer.request.game) and event.probability.value == 0:
            yield f'"{name}" never held in these {answer.request.units}.'
    if goal:
        aim = f"±{100 * goal.reach:g}% of itself" if goal.relative else f"±{goal.reach:g}"
        stopped = "was stopped" if answer.partial else f"stopped at its cap of {answer.n:,}"
        yield (
            f"Each chance is known to {aim}."
            if goal.reached
            else f"The run {stopped} before every chance was known to {aim}."
        )


def _per_hand(figures: OddsFigures) -> Iterator[Block]:
    def row(label: str, found: Estimate) -> list[Text]:
        return [label, percent(found), exact_percent(found), odds_cell(found)]

    header = ["simulated", "exact", "odds"]
    if rows := [row(name, event.per_hand) for name, event in figures.events.items() if event.per_hand]:
        yield Grid("Per hand, as first dealt", ["event", *header], rows)
    for name, event in figures.events.items():
        counts = enumerate(event.by_count or ())
        if rows := [row(str(count), found) for count, found in counts if found.or_zero or (found.exact or 0) > 1e-6]:
            yield Grid(f"{name}: how many in one hand", ["count", *header], rows)


def _by_turn(figures: OddsFigures, name: str, curve: Curve) -> Grid:
    seats = {s: own.events[name].by_turn or curve for s, own in enumerate(figures.seats) if name in own.events}
    curves = {"one player" if seats else "the table": curve}
    if "seat" in figures.by:
        curves |= {f"seat {seat}": own for seat, own in seats.items()}
    elif (holder := holder_of(figures)) is not None and holder in seats:
        curves = {f"seat {holder}": seats[holder]} | curves
    turns = [turn for turn in _SHOWN_TURNS if turn < len(curve)] + [len(curve)]
    rows: list[list[Text]] = [[str(t), *(percent(c[min(t, len(c)) - 1]) for c in curves.values())] for t in turns]
    return Grid(f"{name}: the chance that it has come by a player's turn", ["turn", *curves], rows)


def _event_in_depth(request: Request, figures: OddsFigures, name: str) -> Iterator[Block]:
    def row(label: str, own: EventFigures) -> list[Text]:
        return [label, percent(own.probability), number(own.mean)]

    event, header = figures.events[name], ["at least once", "mean count"]
    asked = len(figures.events) <= 2 or "seat" in figures.by or event.by_turn or "hand" in (figures.fixed or ())
    if event.per_player and asked:
        rows = [row(seat_name(request, seat), own.events[name]) for seat, own in enumerate(figures.seats)]
        rows.append(["one player, any seat", percent(event.per_player), ""])
        yield Grid(f"{name}: for one player, per {request.unit}", ["who", *header], rows)
    if event.by_strategy:
        seating = "with the seats rotated" if figures.rotations else "in its own seats only"
        title = f"{name}: for one player of each strategy, per {request.unit}, {seating}"
        yield Grid(title, ["strategy", *header], [row(label, own) for label, own in event.by_strategy.items()])
    if event.by_turn:
        yield _by_turn(figures, name, event.by_turn)
    if (declared := request.game.counters.events.get(name)) and event.follow_ups:
        for follow_up in (follow_up for follow_up in declared.follow_ups if event.follow_ups[follow_up.key].defined):
            yield f"A {declared.label} {follow_up.words} {percent(event.follow_ups[follow_up.key])} of the time."


def grouped_player(figures: OddsFigures) -> str:
    return "any player" if figures.grouped_seat is None else f"seat {figures.grouped_seat}"


def at_whose(request: Request, name: str) -> str:
    """An event's name, where those beside it may be one player's."""
    return name + (" (table)" if is_tables(request.game, name) and "@" not in name else "")


def _group_grids(
    request: Request, title: str, groups: Sequence[GroupFigures], places: Mapping[str, dict[str, int]], is_gap: bool
) -> Iterator[Grid]:
    """`places` has the values of each group's holdings, by its label."""
    rate, amount = (points, signed) if is_gap else (percent, number)
    holdings, events = list(next(iter(places.values()))), list(groups[0].events)
    header = ["share", "win rate", f"mean {request.game.score_unit}", *(at_whose(request, name) for name in events)]
    figures = {
        g.label: [rate(g.share), rate(g.win_rate), amount(g.score), *(rate(e.probability) for e in g.events.values())]
        for g in groups
    }
    for start in range(0, len(header), _GROUP_COLUMNS):
        shown = slice(start, start + _GROUP_COLUMNS)
        rows: list[list[Text]] = [
            [*map(str, places[label].values()), *cells[shown]] for label, cells in figures.items()
        ]
        yield Grid(title + (", continued" if start else ""), [*holdings, *header[shown]], rows, len(holdings))


def _groups(answer_set: AnswerSet[PlayFigures, PlayFigures]) -> Iterator[Block]:
    first, request = answer_set.first, answer_set.first.request
    if not isinstance(first.figures, OddsFigures) or not first.figures.groups:
        return
    title = f"By the first hand of {grouped_player(first.figures)}, per {request.unit}"
    for answer, gaps in zip(answer_set.answers, [None, *answer_set.differences], strict=True):
        groups = getattr(answer.figures, "groups", None) or []
        places, ending = {group.label: group.by for group in groups}, f",{_with(answer)}" if answer.variant else ""
        if groups:
            yield from _group_grids(request, title + ending, groups, places, False)
        if paired := getattr(gaps, "groups", None):
            yield from _group_grids(
                request, f"{title}: {answer.variant} less {first.variant}, paired", paired, places, True
            )
    if any(getattr(gaps, "groups", None) is None for gaps in answer_set.differences):
        yield f"Groups get paired differences only where there can be at most {MOST_PAIRED_GROUPS} of them."
    yield "A win is the side's. An event is the player's own, unless it names a seat or is marked (table)."


def _odds(request: Request, figures: OddsFigures) -> Iterator[Block]:
    yield _event_grid(request, figures)
    if figures.groups is not None and not _SPLITS & set(figures.by):
        return
    yield from _per_hand(figures)
    for name in figures.events:
        yield from _event_in_depth(request, figures, name)
    if figures.fixed or figures.given:
        yield from _standings(request, figures)
    yield from _stalls(figures.course)


def _variants(answer_set: AnswerSet[PlayFigures, PlayFigures]) -> Iterator[Block]:
    yield from side_by_side(answer_set)
    for answer in answer_set.answers:
        if isinstance(answer.figures, OddsFigures) and _SPLITS & set(answer.figures.by):
            blocks = (
                b for name in answer.figures.events for b in _event_in_depth(answer.request, answer.figures, name)
            )
            yield from (replace(b, title=f"{b.title},{_with(answer)}") for b in blocks if isinstance(b, Grid))


def present_play(answer_set: AnswerSet[PlayFigures, PlayFigures]) -> Presentation:
    request, figures = answer_set.first.request, answer_set.first.figures
    if answer_set.is_varied:
        body = _variants(answer_set)
    else:
        body = _odds(request, figures) if isinstance(figures, OddsFigures) else _simulation(request, figures)
    return present(answer_set, [*_conditions(answer_set), *body, *_groups(answer_set)])
