"""Each kind of result as charts, the main finding first."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from ...core.errors import InputError
from ...core.text import plural
from ...games.base.description import Aim
from ...learning.appraisal import PlaybookFigures
from ...learning.training import TrainingFigures
from ...learning.tuning import TuningFigures
from ...runs.answers import Answer, Findings
from ...runs.evaluation import AdviceFigures
from ...runs.figures import OddsFigures, PlayFigures, SimulationFigures
from ...runs.reviews import ReviewFigures
from ...runs.standings import ComparisonFigures, ComparisonGaps
from ...stats.estimate import UNDEFINED, Estimate
from ...stats.intervals import ALPHA, Z, normal_quantile
from ...stats.verdicts import Verdict, extremes
from ..formats import fair_share, percent, points
from ..words.advice import aim_words
from ..words.comparisons import headline, pairing_name, seating_among
from ..words.training import training_verdict
from .frames import estimate_frame, labelled
from .groups import group_charts
from .play import curve_chart, events_chart, score_chart, seat_chart
from .plots import Chart, Curves, Dots, file_name

_MOST_VARIED_CHARTS = 4


def _varied_chart(findings: Findings[object, object], name: str, what: str, found: Iterable[Estimate]) -> Chart:
    rates = dict(zip((answer.variant for answer in findings.answers), found, strict=True))
    title = f"{what}: the variants' own intervals do not tell them apart"
    if ends := extremes(rates):
        most, least = (f"{percent(rates[end]).text} with {end}" for end in ends)
        title = f"{what}: {most}, but {least}"
    plot = Dots(frame=labelled(rates, "variant"), measure=f"share of {findings.first.request.units} (%)")
    return Chart(name, title, plot, "The paired differences are the finer test.")


def _gap_chart(findings: Findings[object, object], name: str, what: str, found: Iterable[Estimate]) -> Chart:
    """Of each later variant from the first, on the same shuffles."""
    first, gaps = (
        findings.first.variant,
        dict(zip((answer.variant for answer in findings.answers[1:]), found, strict=True)),
    )
    title = f"{what}: no variant is shown to differ from {first}"
    z = normal_quantile(ALPHA / len(gaps)) / Z
    if shown := [label for label, gap in gaps.items() if abs(gap.or_zero) > z * gap.reach]:
        widest = max(shown, key=lambda label: abs(gaps[label].value))
        title = f"{what}: {points(gaps[widest]).text} points with {widest}, against {first}"
    measure = f"paired difference from {first} (percentage points)"
    return Chart(
        f"{name}-difference", title, Dots(frame=labelled(gaps, "variant"), measure=measure, signed=True, reference=0)
    )


def _holder(figures: PlayFigures) -> int | None:
    """The seat whose hand was fixed."""
    return (figures.fixed or {}).get("seat") if isinstance(figures, OddsFigures) else None


def _varied_play(findings: Findings[PlayFigures, PlayFigures]) -> Iterator[Chart]:
    first = findings.first.figures
    holder = _holder(first)

    def chance(name: str, figures: PlayFigures) -> Estimate:
        own = {} if holder is None else figures.seats[holder].events
        return (own.get(name) or figures.events[name]).probability

    def change(name: str) -> float:
        return max(abs(chance(name, gaps).or_zero) for gaps in findings.differences)

    def charts(name: str, what: str, figure: Callable[[PlayFigures], Estimate]) -> Iterator[Chart]:
        yield _gap_chart(findings, name, what, map(figure, findings.differences))
        yield _varied_chart(findings, name, what, (figure(answer.figures) for answer in findings.answers))

    if isinstance(first, SimulationFigures):
        yield _gap_chart(findings, "dealer", "The dealer's edge", map(_dealers_edge, findings.differences))
        wins = (answer.figures.sides[-1].win_rate for answer in findings.answers)
        yield _varied_chart(findings, "dealer", "Wins of the dealer's side", wins)
    events = sorted(first.events, key=change, reverse=True)
    for name in [name for name in events if change(name)][: _MOST_VARIED_CHARTS - 1] or events[:1]:
        whose = f" for seat {holder}" if holder is not None and name in first.seats[holder].events else ""
        yield from charts(file_name(name), f"At least one {name}{whose}", partial(chance, name))


def _dealers_edge(figures: PlayFigures) -> Estimate:
    return figures.course.seat_advantage.dealer if figures.course.seat_advantage else UNDEFINED


def play_charts(findings: Findings[PlayFigures, PlayFigures]) -> Iterator[Chart]:
    request, figures = findings.first.request, findings.first.figures
    if findings.is_varied:
        yield from _varied_play(findings)
    elif isinstance(figures, SimulationFigures):
        yield seat_chart(findings.first)
        yield score_chart(request, [side.distribution for side in figures.sides])
        yield events_chart(request, figures.events)
    else:
        yield from group_charts(request, figures)
        if (holder := _holder(figures)) is not None and figures.seats[holder].events:
            yield events_chart(request, figures.seats[holder].events, holder)
        curves = [curve_chart(request.game, name, event) for name, event in figures.events.items() if event.by_turn]
        yield from (
            curves if len(figures.events) == len(curves) == 1 else [events_chart(request, figures.events), *curves]
        )


def ladder_chart(answer: Answer[ComparisonFigures]) -> Chart:
    figures, units, sides = answer.figures, answer.request.units, answer.figures.sides
    note, series = f"The dashed line is a fair share, {fair_share(sides)}.", ""
    if not figures.ranking:
        names = {pairing_name(pair, sides) if sides > 2 else pair.a: pair.win_rate for pair in figures.all_pairs}
        frame, measure = labelled(names, "strategy"), f"{units} won (%)"
    else:
        ranks = {f"{place}. {rank.strategy}": rank for place, rank in enumerate(figures.ranking, 1)}
        frame = labelled({name: rank.win_rate for name, rank in ranks.items()}, "strategy")
        measure = f"{units} won, averaged over its rivals (%)"
        if sides > 2 and figures.ranking[0].rival_win_rate:
            rows = []
            for name, rank in ranks.items():
                rows += [(name, "one of it among rivals", rank.win_rate)]
                rows += [(name, "one rival among it", rank.rival_win_rate or UNDEFINED)]
            frame, series = estimate_frame(rows, "strategy", "seating"), "seating"
            note += " A strong strategy wins much among rivals, and lets a rival among it win little."
    return Chart(
        "ladder", headline(answer), Dots(frame=frame, measure=measure, reference=1 / sides, series=series), note
    )


def comparison_charts(findings: Findings[ComparisonFigures, ComparisonGaps]) -> Iterator[Chart]:
    request, variants = findings.first.request, [answer.figures for answer in findings.answers]
    if not findings.is_varied:
        yield ladder_chart(findings.first)
    elif variants[0].ranking:
        ranks = [(answer.variant, answer.figures.ranking or []) for answer in findings.answers]
        frame = estimate_frame(((r.strategy, v, r.win_rate) for v, each in ranks for r in each), "strategy", "variant")
        leaders = dict.fromkeys(each[0].strategy for _, each in ranks)
        plot = Dots(frame=frame, series="variant", measure=f"{request.units} won (%)")
        yield Chart("ladder", f"Ranked first, over the variants: {'; '.join(leaders)}", plot)
    else:
        a, b = (label.partition(",")[0] for label in request.strategies)  # without the parameters, which may vary
        what = f"Wins of one {a} among {b} players" if variants[0].sides > 2 else f"Wins of {a} against {b}"
        yield _gap_chart(findings, "win-rate", what, (gaps.pairs[0].win_rate for gaps in findings.differences))
        yield _varied_chart(findings, "win-rate", what, (v.pairs[0].win_rate for v in variants))
        if all(v.reverse_pairs for v in variants):
            what = f"Wins of one {b} among {a} players"
            yield _varied_chart(findings, "reverse", what, (v.all_pairs[1].win_rate for v in variants))


def advice_charts(findings: Findings[AdviceFigures, None]) -> Iterator[Chart]:
    request, moves, aim = findings.first.request, findings.first.figures.moves, findings.first.figures.ranked_by
    if not moves:
        raise InputError("A hand that has already won has no moves to chart.")
    close = sum(move.close for move in moves[1:])
    level = "as good" if findings.first.figures.solved else "too close to call"
    title = f"{moves[0].move} ranks first" + (f", with {close} more {level}" if close else "")
    if aim == Aim.MONEY:
        frame = labelled({move.move: move.objective_gain for move in moves}, "move")
        plot = Dots(
            frame=frame, measure=f"{request.game.score_unit} against the first", scale=1, signed=True, reference=0
        )
    else:
        frame, is_rate = labelled({move.move: move.objective for move in moves}, "move"), aim != Aim.LOW_PENALTY
        plot = Dots(frame=frame, measure=aim_words(aim, request.unit) + " (%)" * is_rate, scale=100 if is_rate else 1)
    yield Chart("moves", title, plot)


def review_charts(findings: Findings[ReviewFigures, None]) -> Iterator[Chart]:
    request, figures = findings.first.request, findings.first.figures
    if not figures.decisions:
        raise InputError("Nobody had a choice in this game, so there is nothing to chart.")
    grades, is_penalty = sorted(figures.decisions, key=lambda grade: grade.seat), figures.ranked_by == Aim.LOW_PENALTY
    frame = estimate_frame(((grade.move, f"seat {grade.seat}", grade.outlook) for grade in grades), "move", "seat")
    measure = (
        "expected penalty"
        if is_penalty
        else "chance of not losing (%)"
        if figures.ranked_by == Aim.NOT_LOSING
        else f"chance of winning the {request.unit} (%)"
    )
    plot = Curves(frame=frame, series="seat", measure=measure, scale=1 if is_penalty else 100, across="move")
    worst = max(grades, key=lambda grade: grade.loss.value * grade.mistake)
    title = (
        f"The worst mistake was seat {worst.seat}'s, at move {worst.move}"
        if worst.mistake
        else "No move is shown to be a mistake"
    )
    yield Chart(
        "chances", title, plot, "Each point is as that seat could reckon it after its move, so they need not add up."
    )


def tuning_charts(findings: Findings[TuningFigures, None]) -> Iterator[Chart]:
    request, figures, (start, rival) = findings.first.request, findings.first.figures, findings.first.request.strategies
    verdict = {Verdict.BETTER: "do better than", Verdict.WORSE: "do worse than"}.get(
        figures.verdict, "are not shown to beat"
    )
    frame = labelled({"start": figures.start.win_rate, "tuned": figures.tuned.win_rate}, "parameters")
    plot = Dots(frame=frame, measure=f"{request.units} won (%)", reference=figures.fair)
    note = f"{seating_among(rival, len(request.setup.sides))}, on fresh shuffles. The dashed line is a fair share."
    yield Chart("tuning", f"The tuned parameters {verdict} {start}", plot, note)


def training_charts(findings: Findings[TrainingFigures, None]) -> Iterator[Chart]:
    request, figures = findings.first.request, findings.first.figures
    frame = estimate_frame(((point.moves, point.win_rate) for point in figures.curve), "moves")
    plot = Curves(frame=frame, measure="matches won (%)", across="moves played in training", reference=figures.fair)
    note = f"{seating_among(request.strategies[1], len(request.setup.sides))}. The dashed line is a fair share."
    yield Chart("learning", training_verdict(request, figures), plot, note)


def playbook_charts(findings: Findings[PlaybookFigures, None]) -> Iterator[Chart]:
    request, figures = findings.first.request, findings.first.figures
    frame = estimate_frame(((short.length, short.win_rate) for short in figures.by_length), "steps")
    plot = Curves(frame=frame, measure="matches won (%)", across="steps followed", reference=figures.fair)
    title = (
        f"With {plural(len(figures.steps), 'step')}, the playbook wins "
        f"{percent(figures.confirmed.win_rate).text} of matches"
    )
    note = f"{seating_among(request.strategies[1], len(request.setup.sides))}. The dashed line is a fair share."
    yield Chart("playbook-length", title, plot, note)


_CHARTERS: dict[type, Callable[[Any], Iterator[Chart]]] = {
    SimulationFigures: play_charts,
    OddsFigures: play_charts,
    ComparisonFigures: comparison_charts,
    AdviceFigures: advice_charts,
    ReviewFigures: review_charts,
    TuningFigures: tuning_charts,
    TrainingFigures: training_charts,
    PlaybookFigures: playbook_charts,
}


def charts_of(findings: Findings[object, object]) -> Iterator[Chart]:
    return _CHARTERS[type(findings.first.figures)](findings)
