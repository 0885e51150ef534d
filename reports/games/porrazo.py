"""Porrazo's pages: the game in a player's words, its look-up charts and its own sections."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import montecarlo as mc
from montecarlo.analysis.outcomes import Outcomes
from montecarlo.analysis.studies import Study
from montecarlo.core.messages import counted, joined, msg
from montecarlo.games.catalog import shipped_game
from montecarlo.games.porrazo import RANKS, TENDIDO, WAIT
from montecarlo.games.porrazo.rules import MOST_BATCHES, TENDIDO_CARDS, batches_for
from montecarlo.players.specs import EXPERT, built_in
from montecarlo.players.steps import Step
from montecarlo.simulation.measures import total
from montecarlo.simulation.setup import Setup
from montecarlo.simulation.tracing import TraceQuery
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.planning import planned
from montecarlo.stats.verdicts import extremes
from montecarlo.text.charts.frames import labelled
from montecarlo.text.charts.plots import Bars, Chart, Dots
from montecarlo.text.formats import number, percent

from ..document import KeyOdds, Section, key_odds
from ..gather.evidence import Evidence, OwnQuestions
from ..gather.request import ReportRequest
from ..sheet.action_chart import action_chart, named, numbered
from ..sheet.brief import Belief, Brief, numbers_of
from ..sheet.look_up import LookUp
from ..sheet.sampler import Sampler
from .pages import GamePages


def _tagline(setup: Setup) -> str:
    return msg(
        "Capture by rank and run, with porrazos, counters and the dealer's tendido; first to {n}.", n=setup.rules.target
    )


def _batches(setup: Setup) -> int:
    return batches_for(setup.players, numbers_of(setup).HAND)


def _cards(setup: Setup) -> Iterator[str]:
    hand, batches = numbers_of(setup).HAND, _batches(setup)
    yield msg("Two partnerships play.") if setup.rules.teams else msg("{n} play, each alone.", n=setup.players)
    yield counted(
        "The 52 cards come in {n} batch of {hand} each. Suits do not matter.",
        "The 52 cards come in {n} batches of {hand} each. Suits do not matter.",
        batches,
        hand=hand,
    )
    if left_over := 4 * RANKS - TENDIDO_CARDS - batches * hand * setup.players:
        yield msg("The spare cards, {n} in all, go on the table at the last batch.", n=left_over)


def _tendido_rule(setup: Setup) -> Iterator[str]:
    if setup.rules.tendido == "choice":
        yield msg(
            "Once a deal, before anyone looks at a batch, and at the latest with the last, "
            "the dealer lays four cards on the table, two by two."
        )
    else:
        yield msg("With the last batch, the dealer lays four cards on the table, two by two.")
    yield msg(
        "An A laid first, a 2 second, a 3 third or a 4 fourth scores its number; each two may lie either way "
        "round, and either may come first. "
        "Two, three or four of a rank on the table score 1, 3 or 6 times its value."
    )


def _rules(setup: Setup) -> Iterator[tuple[str, str]]:
    rules, game = setup.rules, numbers_of(setup)
    yield msg("Cards"), joined(_cards(setup))
    yield msg("Values"), msg("A king's value is 4, a queen's 3, a jack's 2, and any other's 1.")
    yield msg("Tendido"), joined(_tendido_rule(setup))
    capturing = msg(
        "Play one card. It must take one of its rank if it can, and with it one of each next rank, "
        "up to the first that is missing."
    )
    corner = msg("The ace follows the king.") if rules.wrap else msg("A run stops at the king.")
    yield msg("Capturing"), joined([capturing, corner])
    yield (
        msg("In place"),
        msg(
            "An A, 2, 3 or 4 that becomes the first, second, third or fourth card on the table scores that number. "
            "Only for this may you decline a capture."
        ),
    )
    yield (
        msg("Limpia"),
        msg("Clearing the table scores the value of the last rank taken, but not on the deal's last play."),
    )
    porrazo = msg(
        "Capturing the card just played to the table scores its value. If the next player plays that rank, "
        "they counter, and take it all over with {n} times the value. All this is within one batch.",
        n=game.COUNTER_FACTOR,
    )
    yield msg("Porrazo"), porrazo
    yield msg("San Benito"), msg("The fourth card, straight after such a counter, wins the match.")
    ronda = msg(
        "A pair is announced as ronda, and three alike as rondine. "
        "After the batch the best one scores its value, or 3 times for a rondine."
    )
    yield msg("Ronda"), joined([ronda, msg("So does the partner's.") if rules.teams else ""])
    if rules.count == "over26":
        count = msg("The biggest pile scores 1 for each card beyond {n}.", n=game.HALF_THE_PACK)
    else:
        count = msg("The biggest pile scores its lead over the next.")
    yield msg("The count"), joined([msg("The last to capture takes the table."), count])
    yield msg("The match"), msg("The first to reach {n} wins at once.", n=rules.target)


_BRIEF = Brief(
    tagline=_tagline,
    rules=_rules,
    beliefs={
        "take_cards": Belief(msg("The bigger capture is always the better one."), ["captures"]),
        "keep_low": Belief(msg("Save your aces, 2s, 3s and 4s, to play in place."), ["rank", "is_low"]),
        "lead_pairs": Belief(msg("Lead from a pair, to invite a porrazo that you can counter."), ["copies"]),
    },
    terms={
        "next_announced": msg("A rondine counts as a ronda."),
        "points": msg("The points on offer are for a porrazo, a counter, a limpia or a card in place."),
        "run_left": msg(
            "A run is two or more ranks in a row, such as 9 10 J. Look at the table as it will be after your play."
        ),
    },
)


# The sheet's chart, and other look-up charts.

_SHARES_OF_TARGET = (0, 0.25, 0.5, 0.66, 0.82, 0.9)


def _action(sampler: Sampler) -> LookUp:
    query = TraceQuery(["next_announced", "plays_left"], ["copies", "unseen_copies"], focus=[Step("is_porrazo", True)])
    frame = sampler.decisions(query, 0.15, lambda frame: frame[(frame["copies"] == 1) & (frame["plays_left"] > 0)])
    calls = [msg("has not called ronda"), msg("has called ronda")]
    return action_chart(
        sampler.setup,
        frame,
        name="porrazo",
        title=msg("You can make a porrazo with a single card: make it, or play another?"),
        actions=(msg("porrazo"), msg("play another")),
        down=named(msg("the next player"), frame["next_announced"].clip(0, 1), calls),
        across=numbered(msg("cards of that rank that you have not seen"), frame["unseen_copies"], (0, 1, 2), 2),
        note=msg("A player who led from a ronda usually holds the card that counters, unless you have seen them all."),
    )


def _tendido(sampler: Sampler) -> LookUp:
    frame = sampler.decisions(TraceQuery(["batches_left", "table_size"], focus=[Step("lays_tendido", True)]), 0.06)
    last = _batches(sampler.setup)
    return action_chart(
        sampler.setup,
        frame,
        name="tendido",
        title="As dealer: lay the tendido with this batch, or wait?",
        actions=("lay", "wait"),
        down=numbered("cards on the table", frame["table_size"], (0, 2, 4, 6, 8)),
        across=numbered("the batch", last - frame["batches_left"], range(1, last), last - 1),
        note="It scores for pairs with the cards on the table.",
    )


def _look_ups(sampler: Sampler) -> Iterator[LookUp]:
    rules = sampler.setup.rules
    if rules.tendido == "choice" and _batches(sampler.setup) > 1:
        yield _tendido(sampler)
    yield sampler.by_score(
        int(share * rules.target + 0.2) for share in _SHARES_OF_TARGET if share * rules.target + 0.2 < rules.target
    )


# Its own sections.

_expert: Any = built_in(shipped_game("porrazo"))[EXPERT]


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
    if setup.rules.tendido != "choice":
        return None
    dealers = [request.expert, *(_lays_in.using(batch=batch + 1) for batch in range(_batches(setup)))]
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
    odds = key_odds(evidence.own.countered, msg("A porrazo is countered."))
    odds += key_odds(events["dealt_ronda"].per_hand, msg("A first hand holds a ronda."))
    odds += key_odds(events["limpia"].per_player, msg("A deal brings you a limpia."))
    return odds + key_odds(events["san_benito"].probability, msg("A deal ends the match with San Benito."))


def _sections(evidence: Evidence[_Figures]) -> Iterator[Section]:
    events, odds = evidence.deals.figures.events, _odds(evidence)
    finding = (
        f"The dealer's tendido scores in {percent(events['tendido_scored'].probability)} of "
        f"deals, and {number(evidence.own.tendido)} points on average."
    )
    title = f"The tendido is worth about {evidence.own.tendido.value:.0f} points to the dealer"
    if not (trial := evidence.experiment):
        lead = f"{finding} Under these rules it is always laid in the last batch."
        yield Section(title, [lead], odds)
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
    yield Section(title, [f"{finding} {lead}", charts], odds)


PAGES = GamePages(_BRIEF, _action, _look_ups, OwnQuestions(_ask, _experiment, pace=0.8), _sections)
