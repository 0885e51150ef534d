"""The figures of `simulate` and `odds` for several variants, side by side."""

from collections.abc import Iterator
from dataclasses import replace

from ...analysis.answers import AnswerSet
from ...analysis.conditions import has_count
from ...analysis.figures import OddsFigures, PlayFigures
from ...analysis.request import Request, Varied, combinations
from ...stats.estimate import UNDEFINED, Estimate
from ..formats import number, percent, points, signed
from ..layout import Block, Cell, Grid, Text

_MOST_IN_FULL, _FEW_EVENTS = 8, 3
_Variants = AnswerSet[PlayFigures, PlayFigures]


def _side_by_side(request: Request, figures: PlayFigures) -> dict[str, tuple[Estimate | None, bool]]:
    """By its label, each figure that variants are compared on, and whether it is a rate."""
    found: dict[str, tuple[Estimate | None, bool]] = {}
    for name, event in figures.events.items():
        rates = {"per_player": event.per_player, "per_hand": event.per_hand, **(event.follow_ups or {})}
        found[f"{name}: at least once"] = event.probability, True
        found |= {f"{name}: mean count": (event.mean, False)} if has_count(name) else {}
        found |= {f"{name}: {key.replace('_', ' ')}": (rate, True) for key, rate in rates.items() if rate}
    for place, side in enumerate(figures.sides):
        found[f"side {place}: win rate"] = side.win_rate, True
        found[f"side {place}: {request.game.score_unit}"] = side.score, False
    course, edges = figures.course, figures.course.seat_advantage
    found["length: moves"] = course.length.moves, False
    if request.unit == "match":
        found["length: deals"] = course.length.deals, False
    return found | {
        "seat 0's side: wins above its share": (edges.first if edges else None, True),
        "dealer's side: wins above its share": (edges.dealer if edges else None, True),
        "comebacks: the winner once trailed": (course.comebacks, True),
        "lead changes": (course.lead_changes, False),
        "played before the winner leads for good": (course.settled, True),
        "real choices, for one player in a deal": (course.choices, False),
        "stalled": (course.stalled, True),
    }


def _cell(request: Request, figures: PlayFigures, label: str, *, is_gap: bool = False) -> Cell:
    found, is_rate = _side_by_side(request, figures).get(label, (None, False))
    write = (points if is_rate else signed) if is_gap else percent if is_rate else number
    return write(found or UNDEFINED)


def _against_the_first(answer_set: _Variants) -> Iterator[Grid]:
    first, request = answer_set.first, answer_set.first.request
    for other, gaps in answer_set.later:
        both = first.figures, other.figures
        rows: list[list[Text]] = [
            [label, *(_cell(request, each, label) for each in both), _cell(request, gaps, label, is_gap=True)]
            for label in max((_side_by_side(request, each) for each in both), key=len)
        ]
        title = f"{other.variant} against {first.variant}, per {request.unit}"
        yield Grid(title, ["figure", first.variant, other.variant, "paired difference"], rows)


def _main_figures(figures: PlayFigures) -> list[str]:
    """Those of the events that were asked about, or else the course of the games."""
    if isinstance(figures, OddsFigures) and len(figures.events) <= _FEW_EVENTS:
        return [f"{name}: at least once" for name in figures.events]
    return ["dealer's side: wins above its share", "length: moves", "comebacks: the winner once trailed"]


def _as_a_grid(answer_set: _Variants, varied: list[Varied], label: str) -> Grid:
    request, across = answer_set.first.request, varied[-1].labels
    gaps = ["", *(str(_cell(request, each, label, is_gap=True)) for each in answer_set.differences)]
    cells = iter(
        replace(_cell(request, answer.figures, label), under=gap)
        for answer, gap in zip(answer_set.answers, gaps, strict=True)
    )
    rows: list[list[Text]] = [[down, *(next(cells) for _ in across)] for down in combinations(varied[:-1])]
    return Grid(f"{label}, per {request.unit}; under each, its paired difference from the first", ["", *across], rows)


def side_by_side(answer_set: _Variants) -> Iterator[Block]:
    varied = answer_set.first.request.naming.varied or []
    for label in _main_figures(answer_set.first.figures) if varied[1:] else ():
        yield _as_a_grid(answer_set, varied, label)
    if len(varied) < 2 or len(answer_set.answers) <= _MOST_IN_FULL:
        yield from _against_the_first(answer_set)
    else:
        yield "The other figures are in the CSV and the JSON."
    yield "Differences of rates are in percentage points."
