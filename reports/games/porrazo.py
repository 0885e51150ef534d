"""Porrazo's own section: the worth of the tendido, by the batch in which it is laid.

The expert lays it when the table looks good, so its own tendidos would flatter the early batches. Here the batch is
fixed in advance instead.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, cast

import montecarlo as mc
from montecarlo.display.charts.frames import labelled
from montecarlo.display.charts.plots import Bars, Chart, Dots
from montecarlo.display.formats import number, percent
from montecarlo.engine.measures import total
from montecarlo.games.porrazo import TENDIDO, TENDIDO_CHOICE, WAIT
from montecarlo.games.porrazo.about import GAME, MOST_BATCHES, batches_for
from montecarlo.games.porrazo.house_rules import PorrazoRules
from montecarlo.players.function import Strategy
from montecarlo.players.specs import DEFAULT, built_in
from montecarlo.runs.outcomes import Outcomes
from montecarlo.runs.studies import Study
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.planning import planned
from montecarlo.stats.verdicts import extremes

from ..document import KeyOdds, Section, key_odds
from ..gather.evidence import Evidence, OwnQuestions
from ..gather.request import ReportRequest
from .own_sections import GameSections

_expert = cast(Strategy, built_in(GAME)[DEFAULT])


@dataclass(frozen=True)
class _Figures:
    tendido: Estimate
    countered: Estimate  # of the porrazos


@dataclass(frozen=True)
class _Timing:
    """By the batch to which the dealer is bound."""

    points: dict[str, Estimate]
    gain: dict[str, Estimate]  # over the whole deal, against choosing freely


@mc.strategy("porrazo")
def _lays_in(view: Any, moves: mc.Moves, rng: mc.Rng, batch: int = 1) -> int:
    if view.choosing_tendido:
        return TENDIDO if view.batch >= batch else WAIT
    return _expert(view, moves, rng)


def _points_laid(games: Outcomes) -> Estimate:
    points, laid = (total(games.detail(f"tendido_{key}", b) for b in range(MOST_BATCHES)) for key in ("points", "laid"))
    return planned(Ratio(points, laid, kind="count"))


def _ask(games: Outcomes) -> _Figures:
    return _Figures(
        _points_laid(games), planned(Ratio(games.event("counter_porrazo"), games.event("porrazo"), kind="share"))
    )


def _dealers_lead(games: Outcomes) -> Ratio:
    return games.mean_lead(len(games.setup.sides) - 1)


def _experiment(request: ReportRequest) -> Study[_Timing] | None:
    setup = replace(request.setup, detailed=True, interpret=False)
    if PorrazoRules(setup.rules).tendido != TENDIDO_CHOICE:
        return None
    dealers = [request.expert, *(_lays_in.using(batch=batch + 1) for batch in range(batches_for(setup.players)))]
    setups = [replace(setup, lineup=(*[request.expert] * (setup.players - 1), dealer)) for dealer in dealers]
    free, *fixed = (Outcomes(each, place) for place, each in enumerate(setups))
    points = {str(batch): _points_laid(games) for batch, games in enumerate(fixed, 1)}
    gains = {f"batch {b}": planned(_dealers_lead(games) - _dealers_lead(free)) for b, games in enumerate(fixed, 1)}
    return Study(setups, _Timing(points, gains))


def _points_chart(points: dict[str, Estimate]) -> tuple[list[str], Chart]:
    findings, title = [], "No batch is shown to give the tendido more points"
    if ends := extremes(points):
        best, worst = ends
        findings = [
            f"Bound to batch {best} it scores {number(points[best])}; to batch {worst}, {number(points[worst])}."
        ]
        most, least = (number(points[end]).text for end in ends)
        title = f"Bound to batch {best}, the tendido scores {most}; to batch {worst}, {least}"
    plot = Bars(
        frame=labelled(points, "batch"), measure="mean points scored", scale=1, across="batch in which it is laid"
    )
    return findings, Chart("tendido-points", title, plot)


def _gain_chart(gains: dict[str, Estimate], expert: str) -> Chart:
    title = "Over the whole deal, no fixed batch is shown to beat another"
    if ends := extremes(gains):
        title = f"Over the whole deal, {ends[0]} beats {ends[1]}"
    measure = f"dealer's lead against {expert}'s timing (points a deal)"
    plot = Dots(frame=labelled(gains, "batch"), measure=measure, scale=1, signed=True, reference=0)
    return Chart("tendido-gain", title, plot)


def _odds(evidence: Evidence[_Figures]) -> list[KeyOdds]:
    events = evidence.deals.figures.events
    odds = key_odds(evidence.own.countered, "porrazos", "are countered.")
    odds += key_odds(events["dealt_ronda"].per_hand, "first hands", "hold a pair, for a ronda.")
    odds += key_odds(events["limpia"].per_player, "your deals", "bring you a limpia.")
    return odds + key_odds(events["san_benito"].probability, "deals", "ends the match with San Benito.")


def _sections(evidence: Evidence[_Figures]) -> Iterator[Section]:
    events, odds = evidence.deals.figures.events, _odds(evidence)
    finding = (
        f"The dealer's tendido scores in {percent(events['tendido_scored'].probability)} of "
        f"deals, and {number(evidence.own.tendido)} points on average."
    )
    if not (trial := evidence.experiment):
        lead = f"{finding} Under these rules it is always laid in the last batch."
        yield Section("The worth of the tendido", [lead], odds)
        return
    timing: _Timing = trial.answer()
    by_batch, chart = _points_chart(timing.points)
    lead = (
        f"To price its timing, a table of {evidence.expert} plays the same {trial.n:,} shuffles with the dealer "
        "bound to each batch in turn. The tendido also leaves cards for the next player, so the second chart counts "
        f"the whole deal, against a dealer who chooses as {evidence.expert} does."
    )
    finding += (
        " That is when the dealer picks the moment. Bound to one batch, whatever the table, the dealer may score less."
    )
    finding, charts = " ".join([finding, *by_batch]), (chart, _gain_chart(timing.gain, evidence.expert))
    yield Section("The worth of the tendido, by batch", [f"{finding} {lead}", charts], odds)


SECTIONS = GameSections(OwnQuestions(_ask, _experiment, pace=0.8), _sections)
