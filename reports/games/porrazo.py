"""Porrazo's pages: the game in a player's words, its look-up charts and its own sections."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import montecarlo as mc
from montecarlo.analysis.outcomes import Outcomes
from montecarlo.analysis.studies import Study
from montecarlo.core.text import plural
from montecarlo.games.catalog import shipped_game
from montecarlo.games.porrazo import ACE, JACK, KING, QUEEN, RANKS, TENDIDO, WAIT
from montecarlo.games.porrazo.rules import MOST_BATCHES, PACK, TENDIDO_CARDS, batches_for
from montecarlo.players.specs import EXPERT, built_in
from montecarlo.players.steps import Step
from montecarlo.simulation.measures import total
from montecarlo.simulation.setup import Setup
from montecarlo.simulation.tracing import TraceQuery
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.planning import planned
from montecarlo.stats.samples import AMOUNT
from montecarlo.stats.verdicts import extremes
from montecarlo.text.charts.frames import labelled
from montecarlo.text.charts.plots import Bars, Chart, Dots
from montecarlo.text.formats import number, percent

from ..document import KeyOdds, Section, key_odds
from ..gather.evidence import Evidence, OwnQuestions
from ..gather.request import ReportRequest
from ..sheet.brief import Belief, Brief, Scene, in_words, numbers_of
from ..sheet.look_up import LookUp, verdicts
from ..sheet.sampler import Sampler, banded, by_cell
from . import fishing
from .pages import GamePages


def _tagline(setup: Setup) -> str:
    target = setup.rules.target
    return f"Capture by rank and run, with porrazos, counters and the dealer's tendido; first to {target:,}."


def _batches(setup: Setup) -> int:
    return batches_for(setup.players, numbers_of(setup).HAND)


def _rules(setup: Setup) -> Iterator[tuple[str, str]]:
    rules, game = setup.rules, numbers_of(setup)
    who = "Two partnerships play" if rules.teams else f"{setup.players} play, each alone"
    left_over = 4 * RANKS - TENDIDO_CARDS - _batches(setup) * game.HAND * setup.players
    spare = f" The {in_words(left_over)} spare cards go on the table at the last batch." if left_over else ""
    batches = f"{plural(_batches(setup), 'batch')} of {in_words(game.HAND)} each"
    yield "Cards", f"{who}, with 52 cards in {batches}.{spare} Suits do not matter."
    yield "Values", "A king's value is 4, a queen's 3, a jack's 2, and any other's 1."
    when = (
        "Once a deal, before anyone looks at a batch, and at the latest with the last"
        if rules.tendido == "choice"
        else "With the last batch"
    )
    yield (
        "Tendido",
        (
            f"{when}, the dealer lays two pairs of cards on the table. "
            "An A, 2, 3 or 4 in the place of its number scores that. "
            "Two, three or four of a rank on the table score 1, 3 or 6 times its value."
        ),
    )
    corner = "round the corner from K to A" if rules.wrap else "no further than the king"
    yield (
        "Capturing",
        (
            "Play one card. It must take one of its rank if it can, and with it one of "
            f"each next rank, {corner}, up to the first that is missing."
        ),
    )
    yield (
        "In place",
        (
            "An A, 2, 3 or 4 that makes the table that many cards scores that number. "
            "Only for this may you decline a capture."
        ),
    )
    yield "Limpia", "Clearing the table scores the value of the last rank taken, but not on the deal's last play."
    yield (
        "Porrazo",
        (
            "Capturing the card just left scores its value. "
            f"If the next player plays that rank, they take it all over, with {game.COUNTER_FACTOR} times "
            "the value. All this is within one batch."
        ),
    )
    yield "San Benito", "The fourth card, straight after such a counter, wins the match."
    partner = ", and the partner's too" if rules.teams else ""
    yield (
        "Ronda",
        (
            f"A pair is announced as ronda, and three alike as rondine. After the batch the best one scores{partner}: "
            "its value, or 3 times for a rondine."
        ),
    )
    count = f"1 for each card beyond {game.HALF_THE_PACK}" if rules.count == "over26" else "its lead over the next"
    yield "The count", f"The last to capture takes the table. The biggest pile scores {count}."
    yield "The match", f"The first to reach {plural(rules.target, 'point')} wins at once."


def _scene(view: Any) -> Scene:
    scene = fishing.scene(PACK, view)
    return replace(scene, setting=f"{scene.setting} Nobody has looked at it yet.") if view.choosing_tendido else scene


def _move(view: Any, move: int) -> tuple[str, int | None]:
    if move >= TENDIDO:
        return "lay the tendido" if move == TENDIDO else "wait", None
    card = f"the {PACK.in_words([view.rank_of(move)])}"
    order = (
        f"capture with {card}"
        if view.captures(move)
        else f"leave {card}" + (" in place" if view.points(move) > 0 else "")
    )
    return order, view.rank_of(move)


_BRIEF = Brief(
    tagline=_tagline,
    rules=_rules,
    beliefs={
        "take_cards": Belief("The bigger capture is the better one.", ["captures"]),
        "no_setups": Belief(
            "Leaving a run or a limpia is costly.", ["largest_reply", "live_replies", "risks_run", "risks_limpia"]
        ),
        "keep_captures": Belief("A capture is worth saving for your next turn.", ["matches_kept", "sure_matches_kept"]),
        "guard_courts": Belief("Court cards are dangerous to leave.", ["value", "porrazo_stake"]),
        "lead_pairs": Belief("It pays to lead from a pair, to invite a porrazo that you can counter.", ["copies"]),
        "fear_counter": Belief("A porrazo that may be countered is best declined.", ["is_porrazo"]),
        "san_benito": Belief("A counter is too risky while the fourth card is out.", ["risks_san_benito"]),
        "in_place": Belief("Playing in place is worth going out of your way for.", ["points"]),
        "time_tendido": Belief(
            "The tendido is best laid on a table full of cards that it could pair.", ["lays_tendido"]
        ),
        "keep_low": Belief("An A, 2, 3 or 4 is worth keeping, to play in place later.", ["rank"]),
    },
    scene=_scene,
    move=_move,
)


# Look-up charts. The first goes on the sheet.

_RANKS = {ACE: "ace to 10", JACK: "jack", QUEEN: "queen", KING: "king"}
_NEXT = {0: "cannot have it", 1: "has not announced", 2: "has announced"}
_TABLE = {0: "0 or 1", 2: "2 or 3", 4: "4 or 5", 6: "6 or 7", 8: "8 or more"}
_SHARES_OF_TARGET = (0, 0.25, 0.5, 0.66, 0.82, 0.9)


def _porrazos(sampler: Sampler) -> LookUp:
    query = TraceQuery(["next_announced"], ["rank", "copies", "unseen_copies"], focus=[Step("is_porrazo", True)])
    frame = sampler.decisions(query, 0.15, lambda frame: frame[frame["copies"] == 1])
    threat = (frame["unseen_copies"] > 0) * (1 + (frame["next_announced"] > 0))
    return LookUp(
        name="porrazo",
        title="You can make a porrazo with a single card: take it, or decline?",
        down="the next player",
        across="the card",
        rows=list(_NEXT.values()),
        columns=list(_RANKS.values()),
        cells=by_cell(frame, banded(threat, _NEXT), banded(frame["rank"], _RANKS), "win_gain", AMOUNT),
        style=verdicts("take", "decline", 100),
        note=(
            "It is judged by the extra deals won in 100. They cannot have it if you have seen the other copies. "
            "The steps are rougher, so where they differ from a verdict here, follow the chart."
        ),
    )


def _tendido(sampler: Sampler) -> LookUp:
    frame = sampler.decisions(TraceQuery(["batches_left", "table_size"], focus=[Step("lays_tendido", True)]), 0.06)
    last = _batches(sampler.setup)
    batches = {batch: str(batch) for batch in range(1, last)}
    batch, kind = (
        banded(last - frame["batches_left"], batches),
        replace(AMOUNT, swing=sampler.setup.game.sizes.score_swing),
    )
    return LookUp(
        name="tendido",
        title="As dealer: lay the tendido with this batch, or wait?",
        down="cards on the table",
        across="the batch",
        rows=list(_TABLE.values()),
        columns=list(batches.values()),
        cells=by_cell(frame, banded(frame["table_size"], _TABLE), batch, "lead_gain", kind),
        style=verdicts("lay", "wait"),
        note=(
            "The figure is what laying it adds to your lead over the whole deal, "
            "in points, against timing it as expert does."
        ),
    )


def _look_ups(sampler: Sampler) -> Iterator[LookUp]:
    rules = sampler.setup.rules
    yield _porrazos(sampler)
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


PAGES = GamePages(_BRIEF, _look_ups, OwnQuestions(_ask, _experiment, pace=0.8), _sections)
