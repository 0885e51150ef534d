"""A result of `simulate`, `odds`, `compare`, `advise` or `tune` as a chart, and as a short report."""

from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from montecarlo.reports.document import Block, Chapter, Chart, Section, Table
from montecarlo.reports.sections.events import curve_chart, events_chart
from montecarlo.reports.sections.ladder import ladder_chart
from montecarlo.reports.sections.method import result_method
from montecarlo.reports.sections.scores import score_chart
from montecarlo.reports.sections.seats import seat_chart
from montecarlo.reports.sections.wording import Data, brief_percent, extremes

from ...games.base.description import Aim
from ...games.catalog import find_game
from ...runs.options import UNITS
from ..layout import Grid
from ..tidy import COLUMNS, tidy_rows
from ..words.comparisons import aim_words, seating_among, sides_of
from ..words.presentation import blocks, summary
from .drawing import draw
from .frames import labelled, tidy
from .plots import Dots

_TITLES = {
    "simulate": "Win rates, scores and events",
    "odds": "How often things happen",
    "compare": "Strategies compared",
    "advise": "What to play",
    "tune": "Tuned parameters",
}
_MOST_VARIED_CHARTS = 4


def _simulation(data: Data) -> Iterator[Chart]:
    yield from (seat_chart(data), score_chart(data), events_chart(data))


def _odds(data: Data) -> Iterator[Chart]:
    curves = [curve_chart(data, name) for name, event in data["events"].items() if event.get("by_turn")]
    yield from curves if len(data["events"]) == len(curves) == 1 else [events_chart(data), *curves]


def _advice(data: Data) -> Iterator[Chart]:
    game, (best, *others) = find_game(data["game"]), data["moves"]
    close = sum(move["close"] for move in others)
    title = f"{best['move']} ranks first" + (f", with {close} more too close to call" if close else "")
    if data["ranked_by"] == Aim.MONEY:
        frame = labelled({move["move"]: move["objective_gain"] for move in data["moves"]}, "move")
        plot = Dots(frame=frame, measure=f"{game.score_unit} against the first", scale=1, signed=True, reference=0)
    else:
        frame = labelled({move["move"]: move["objective"] for move in data["moves"]}, "move")
        in_points = data["ranked_by"] == Aim.LOW_PENALTY
        plot = Dots(frame=frame, measure=aim_words(data) + " (%)" * (not in_points), scale=1 if in_points else 100)
    yield Chart("moves", title, plot)


def _tuning(data: Data) -> Iterator[Chart]:
    verdict = {"better": "do better than", "worse": "do worse than"}.get(data["verdict"], "are not shown to beat")
    frame = labelled({key: data[key]["win_rate"] for key in ("start", "tuned")}, "parameters")
    plot = Dots(frame=frame, measure=f"{UNITS[data['unit']]} won (%)", reference=data["fair"])
    note = (
        f"{seating_among(data['strategies'][1], sides_of(data))}, on fresh shuffles. The dashed line is a fair share."
    )
    yield Chart("tuning", f"The tuned parameters {verdict} {data['strategies'][0]}", plot, note)


def _varied_chart(data: Data, name: str, what: str, figure: Callable[[Data], Any]) -> Chart:
    rates = {variant["variant"]: figure(variant) for variant in data["variants"]}
    if ends := extremes(rates):
        most, least = (f"{brief_percent(rates[end])} with {end}" for end in ends)
        title = f"{what}: {most}, but {least}"
    else:
        title = f"{what}: the variants' own intervals do not tell them apart"
    plot = Dots(frame=labelled(rates, "variant"), measure=f"share of {UNITS[data['unit']]} (%)")
    return Chart(name, title, plot, "The paired differences in the report's tables are the finer test.")


def _variants(data: Data) -> Iterator[Chart]:
    first = data["variants"][0]
    if data["kind"] == "compare" and "ranking" in first:
        rows = ((e["strategy"], v["variant"], e["win_rate"]) for v in data["variants"] for e in v["ranking"])
        plot = Dots(frame=tidy(rows, "strategy", "variant"), series="variant", measure=f"{UNITS[data['unit']]} won (%)")
        leaders = dict.fromkeys(variant["ranking"][0]["strategy"] for variant in data["variants"])
        yield Chart("ladder", f"Ranked first, over the variants: {'; '.join(leaders)}", plot)
    elif data["kind"] == "compare":
        a, b = (first["pairs"][0][key].partition(",")[0] for key in "ab")
        what = f"Wins of one {a} among {b} players" if sides_of(first["pairs"][0]) > 2 else f"Wins of {a} against {b}"
        yield _varied_chart(data, "win-rate", what, lambda variant: variant["pairs"][0]["win_rate"])
        if all("reverse_pairs" in variant for variant in data["variants"]):
            what = f"Wins of one {b} among {a} players"
            yield _varied_chart(data, "reverse", what, lambda variant: variant["reverse_pairs"][0]["win_rate"])
    else:
        if data["kind"] == "simulate":
            yield _varied_chart(data, "dealer", "Wins of the dealer's side", lambda v: v["sides"][-1]["win_rate"])

        def change(name: str) -> float:
            return max(abs(gap["events"][name]["probability"]["value"] or 0) for gap in data["differences"])

        events = sorted(first["events"], key=change, reverse=True)
        for name in [name for name in events if change(name)][: _MOST_VARIED_CHARTS - 1] or events[:1]:
            what = f"At least one {name}"
            yield _varied_chart(data, name, what, lambda v, name=name: v["events"][name]["probability"])  # type: ignore[misc]


def _charts(data: Data) -> Iterator[Chart]:
    """The main finding first."""
    if "variants" in data:
        return _variants(data)
    if data["kind"] == "compare":
        return iter([ladder_chart(data)])
    return {"simulate": _simulation, "odds": _odds, "advise": _advice, "tune": _tuning}[data["kind"]](data)


def plot_result(data: Data) -> Figure:
    return draw(next(_charts(data)), titled=True)


def _as_table(grid: Grid, number: int) -> Table:
    crowded = sum(max(map(len, column)) for column in zip(grid.header, *grid.rows, strict=True)) > 110
    return Table(f"table-{number}", grid, pd.DataFrame(grid.rows, columns=grid.header), stacked=crowded)


def result_chapter(data: Data) -> Chapter:
    """It says what the terminal says, with charts."""
    game, played = find_game(data["game"]), summary(data)
    told = [block for block in blocks(data) if block != played]
    opening = next(place for place, block in enumerate(told) if isinstance(block, Grid))
    grids = [block for block in told if isinstance(block, Grid)]
    figures: list[Block] = [b if isinstance(b, str) else _as_table(b, grids.index(b) + 1) for b in told[opening:-1]]
    charts = list(_charts(data))
    lead = [block for block in told[:opening] if isinstance(block, str) and block != f"{charts[0].title}."]
    estimates = pd.DataFrame(tidy_rows(data), columns=COLUMNS)
    sections = [Section("Findings", [*lead, *charts]), Section("Figures", figures)]
    about = _TITLES[data["kind"]] + " (partial run)" * data["partial"]
    return Chapter(game.name, game.title, about, played, None, sections, result_method(data, played), estimates)
