"""Porrazo's own section: the worth of the tendido, by the batch in which it is laid.

The expert lays it when the table looks good, so its own tendidos would flatter the early batches. Here the batch is
fixed in advance instead.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import montecarlo as mc
from montecarlo.display.charts.frames import labelled
from montecarlo.display.charts.plots import Bars, Dots
from montecarlo.display.formats import number
from montecarlo.engine.measures import total
from montecarlo.games.porrazo import TENDIDO, WAIT
from montecarlo.games.porrazo.about import GAME, HAND, MOST_BATCHES
from montecarlo.players.specs import DEFAULT, built_in
from montecarlo.runs.outcomes import Outcomes
from montecarlo.runs.studies import Study
from montecarlo.stats.estimators import Figure

from ..document import Chart, Section
from ..gather.evidence import Evidence, Extras
from ..gather.request import Brief
from ..sections.wording import Data, extremes

_TENDIDO_CARDS = 4
_expert = built_in(GAME)[DEFAULT]


@mc.strategy("porrazo")
def _lays_in(view: Any, moves: mc.Moves, rng: mc.Rng, batch: int = 1) -> int:
    if view.choosing_tendido:
        return TENDIDO if view.batch >= batch else WAIT
    return _expert(view, moves, rng)


def _points_laid(games: Outcomes) -> Figure:
    points, laid = (total(games.detail(f"tendido_{key}", b) for b in range(MOST_BATCHES)) for key in ("points", "laid"))
    return Figure(points, laid, kind="count")


def _dealers_lead(games: Outcomes) -> Figure:
    return games.lead_figure(len(games.setup.sides) - 1)


def _experiment(brief: Brief) -> Study | None:
    table = brief.table
    if table.rules["tendido"] != "choice":
        return None
    batches = (len(GAME.deck(table.rules)) - _TENDIDO_CARDS) // (HAND * table.players)
    dealers = [brief.expert, *(_lays_in.using(batch=batch) for batch in range(1, batches + 1))]
    setups = [
        replace(table, lineup=(*[brief.expert] * (table.players - 1), d), detailed=True, interpret=False)
        for d in dealers
    ]
    free, *fixed = (Outcomes(setup, place) for place, setup in enumerate(setups))
    tree = {
        "points": {str(batch): _points_laid(games) for batch, games in enumerate(fixed, 1)},
        "gain": {f"batch {b}": _dealers_lead(games) - _dealers_lead(free) for b, games in enumerate(fixed, 1)},
    }
    return Study(setups, tree)


def _points_chart(points: Data) -> tuple[list[str], Chart]:
    findings, title = [], "No batch is shown to give the tendido more points"
    if ends := extremes(points):
        best, worst = ends
        findings = [
            f"Laid in batch {best} it scores {number(points[best])}; in batch {worst}, {number(points[worst])}."
        ]
        most, least = (number(points[end], interval=False) for end in ends)
        title = f"The tendido scores {most} in batch {best}, and {least} in batch {worst}"
    plot = Bars(
        frame=labelled(points, "batch"), measure="mean points scored", scale=1, across="batch in which it is laid"
    )
    return findings, Chart("tendido-points", title, plot)


def _gain_chart(gains: Data, expert: str) -> Chart:
    title = "Over the whole deal, no fixed batch is shown to beat another"
    if ends := extremes(gains):
        title = f"Over the whole deal, {ends[0]} beats {ends[1]}"
    measure = f"dealer's lead against {expert}'s timing (points a deal)"
    plot = Dots(frame=labelled(gains, "batch"), measure=measure, scale=1, signed=True, reference=0)
    return Chart("tendido-gain", title, plot)


def _sections(evidence: Evidence) -> Iterator[Section]:
    finding = f"The dealer's tendido scores {number(evidence.deals['own'])} points on average."
    if not (trial := evidence.experiment):
        lead = f"{finding} Under these rules it is always laid in the last batch."
        yield Section("The worth of the tendido", [lead], [finding])
        return
    by_batch, chart = _points_chart(trial["points"])
    lead = (
        f"To price its timing, a table of {evidence.expert} plays the same {trial['n']:,} shuffles with the dealer "
        "bound to each batch in turn. The tendido also leaves cards for the next player, so the second chart counts "
        f"the whole deal, against a dealer who chooses as {evidence.expert} does."
    )
    finding, charts = " ".join([finding, *by_batch]), (chart, _gain_chart(trial["gain"], evidence.expert))
    yield Section("The worth of the tendido, by batch", [f"{finding} {lead}", charts], [finding], emblem=chart)


EXTRAS = Extras(_sections, _points_laid, _experiment, pace=0.8)
