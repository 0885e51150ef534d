"""`simulate`: win rates, scores and events."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..analysis.answers import Answer
from ..analysis.figures import PlayFigures, SimulationFigures
from ..analysis.options import Count, Vary, seated, usual_size, usual_unit
from ..analysis.outcomes import Outcomes, occurrence
from ..analysis.rows import read_details
from ..analysis.rules_files import RulesGiven
from ..analysis.run import Run
from ..analysis.variants import SideBySide
from ..core.files import PathLike
from ..core.progress import ProgressBar
from ..games.catalog import Named
from ..text.formats import played_by
from ..text.tidy import wide_row
from .result import ResultWithRows
from .variants import read_variants

if TYPE_CHECKING:
    import pandas as pd


class Simulation(ResultWithRows[PlayFigures, PlayFigures]):
    @property
    def sides(self) -> pd.DataFrame:
        def rows(answer: Answer[PlayFigures]) -> Iterator[dict[str, Any]]:
            for place, side in enumerate(answer.figures.sides):
                yield wide_row(side, side=place) | {"strategy": played_by(answer.request.strategies, side.seats)}

        return self._frame(["side"], rows)

    @property
    def seats(self) -> pd.DataFrame:
        def rows(answer: Answer[PlayFigures]) -> Iterator[dict[str, Any]]:
            for place, seat in enumerate(answer.figures.seats):
                yield wide_row(seat, seat=place) | {"strategy": answer.request.strategies[place]}

        return self._frame(["seat"], rows)

    @property
    def events(self) -> pd.DataFrame:
        return self._frame(["event"], lambda a: (wide_row(e, event=name) for name, e in a.figures.events.items()))

    @property
    def seat_events(self) -> pd.DataFrame:
        def rows(answer: Answer[PlayFigures]) -> Iterator[dict[str, Any]]:
            for place, seat in enumerate(answer.figures.seats):
                yield from (wide_row(event, seat=place, event=name) for name, event in seat.events.items())

        return self._frame(["seat", "event"], rows)

    @property
    def distribution(self) -> pd.DataFrame:
        """How many times each side ended on each score."""

        def rows(answer: Answer[PlayFigures]) -> Iterator[dict[str, Any]]:
            for place, side in enumerate(answer.figures.sides):
                yield from ({"side": place, "score": score, "count": count} for score, count in side.distribution)

        return self._frame(["side", "score"], rows)


def outline(games: Outcomes) -> SimulationFigures:
    own = [name for name, event in games.events.items() if not event.of_table]
    return SimulationFigures(
        sides=games.side_figures(),
        events={name: occurrence(games.event(name)) for name in games.events},
        seats=[games.seat_figures(s, {name: occurrence(games.event(name, [s])) for name in own}) for s in games.seats],
        course=games.course(balance=games.setup.detailed),
    )


def simulate(
    game: Named,
    *,
    players: Count = None,
    rules: RulesGiven = None,
    strategies: object = None,
    deals: Count = None,
    matches: Count = None,
    unit: str | None = None,
    seed: Count = None,
    score: object = None,
    vary: Vary = None,
    rows: bool | PathLike | None = False,
    row_details: str | Sequence[str] | None = None,
    decisions: bool | PathLike | None = False,
    threads: Count = None,
    scheduler: Any = None,
    interpret: bool = False,
    save: PathLike | None = None,
    resume: PathLike | None = None,
    force: bool = False,
) -> Simulation:
    """Plays many deals or matches, and estimates win rates, scores and how often each event happens.

    `strategies` is one strategy or a list in seat order. `vary={"jokers": [2, 3]}` sets variants side by side.
    `rows=True` keeps a row for each game, and a path writes them to a file; `decisions` does the same for each
    legal move. `row_details` adds any of "cards", "turns" and "sources", and with "deals" a row is for each deal.
    `score` starts matches from a score, listed from side 0. Ctrl-C returns the figures so far.
    """
    run = Run("simulate", threads, scheduler, rows, save, resume, decisions, force=force)
    unit, n = run.size(deals, matches, unit, usual_unit(score))
    details = read_details(rows, row_details, unit)
    variants, naming = read_variants(game, players, rules, unit, run.seed(seed), strategies, vary, interpret, score)
    setups = [replace(seated(variant.setup, variant.named), detailed=bool(naming.varied)) for variant in variants]
    tables = SideBySide([variant.label for variant in variants], setups, outline, details)
    size = n or usual_size(setups[0])
    return run.conduct(
        [tables.study],
        {},
        size,
        lambda runner: runner.play(tables.study, size),
        lambda partial: tables.answer_set("simulate", naming, partial),
        Simulation,
        ProgressBar(f"{setups[0].game.title}: simulate"),
        [(source, tables.study) for source in tables.sources],
    )
