"""Each kind of result as charts, the main finding first."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from ...analysis.answers import Answer, AnswerSet
from ...analysis.figures import OddsFigures, PlayFigures, SimulationFigures, holder_of
from ...analysis.request import Request
from ...analysis.standings import ComparisonFigures, ComparisonGaps, Disagreement
from ...core.errors import InputError
from ...core.text import plural
from ...kit.info import Aim
from ...learning.appraisal import PlaybookFigures
from ...learning.training import TrainingFigures
from ...learning.tuning import TuningFigures
from ...stats.estimate import UNDEFINED
from ...stats.verdicts import Verdict
from ...table.evaluation import AdviceFigures
from ...table.reviews import ReviewFigures
from ..formats import fair_share, percent
from ..words.advice import aim_words
from ..words.comparisons import headline, pairing_name, seating_among
from ..words.disagreements import explained_gain
from ..words.runs import given_in_words
from ..words.training import training_verdict
from .frames import estimate_frame, labelled
from .groups import group_charts
from .play import curve_chart, events_chart, score_chart, seat_chart, split_charts
from .plots import Chart, Curves, Dots
from .variants import varied_chart, varied_charts, varied_play


def _play_charts(answer_set: AnswerSet[PlayFigures, PlayFigures]) -> Iterator[Chart]:
    request, figures = answer_set.first.request, answer_set.first.figures
    if answer_set.is_varied:
        yield from varied_play(answer_set)
    elif isinstance(figures, SimulationFigures):
        yield seat_chart(answer_set.first)
        yield score_chart(request, [side.distribution for side in figures.sides])
        yield events_chart(request, figures.events)
    else:
        yield from group_charts(request, figures)
        yield from split_charts(request, figures)
        if (holder := holder_of(figures)) is not None and figures.seats[holder].events:
            yield events_chart(request, figures.seats[holder].events, holder)
        curves = [curve_chart(request.game, name, event) for name, event in figures.events.items() if event.by_turn]
        yield from (
            curves if len(figures.events) == len(curves) == 1 else [events_chart(request, figures.events), *curves]
        )


def play_charts(answer_set: AnswerSet[PlayFigures, PlayFigures]) -> Iterator[Chart]:
    figures = answer_set.first.figures
    if not (isinstance(figures, OddsFigures) and figures.given):
        return _play_charts(answer_set)
    where = given_in_words(answer_set.first.request, figures.given)
    seen = answer_set.is_varied or figures.given.probability.or_zero
    return (
        replace(chart, title=f"{chart.title}, where {where}" if seen else f"No game was seen where {where}")
        for chart in _play_charts(answer_set)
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


def _disagreements_chart(request: Request, figures: ComparisonFigures, kinds: list[Disagreement]) -> Chart:
    (a, b), in_wins = request.strategies, figures.gains_in == "win"
    frame = labelled({f"kind {number}": kind.gain for number, kind in enumerate(kinds, 1)}, "kind")
    measure = f"{explained_gain(request, figures)} by {a}'s move over {b}'s, each time"
    plot = Dots(frame=frame, measure=measure, scale=100 if in_wins else 1, signed=True, reference=0)
    note = " ".join(f"{number}: {kind.text}" for number, kind in enumerate(kinds[1:], 2))
    return Chart(
        "disagreements", f"Kind 1 ranks as the costliest in all: {kinds[0].text.removesuffix('.')}", plot, note
    )


def comparison_charts(answer_set: AnswerSet[ComparisonFigures, ComparisonGaps]) -> Iterator[Chart]:
    request, variants = answer_set.first.request, [answer.figures for answer in answer_set.answers]
    if kinds := variants[0].disagreements:
        yield _disagreements_chart(request, variants[0], kinds)
    if not answer_set.is_varied:
        yield ladder_chart(answer_set.first)
    elif variants[0].ranking:
        ranks = [(answer.variant, answer.figures.ranking or []) for answer in answer_set.answers]
        frame = estimate_frame(((r.strategy, v, r.win_rate) for v, each in ranks for r in each), "strategy", "variant")
        leaders = dict.fromkeys(each[0].strategy for _, each in ranks)
        plot = Dots(frame=frame, series="variant", measure=f"{request.units} won (%)")
        yield Chart("ladder", f"Ranked first, over the variants: {'; '.join(leaders)}", plot)
    else:
        a, b = (label.partition(",")[0] for label in request.strategies)  # without the parameters, which may vary
        what = f"Wins of one {a} among {b} players" if variants[0].sides > 2 else f"Wins of {a} against {b}"
        gaps = (each.pairs[0].win_rate for each in answer_set.differences)
        yield from varied_charts(answer_set, "win-rate", what, (v.pairs[0].win_rate for v in variants), gaps)
        if all(v.reverse_pairs for v in variants):
            what = f"Wins of one {b} among {a} players"
            yield varied_chart(answer_set, "reverse", what, (v.all_pairs[1].win_rate for v in variants))


def advice_charts(answer_set: AnswerSet[AdviceFigures, None]) -> Iterator[Chart]:
    request, moves, aim = answer_set.first.request, answer_set.first.figures.moves, answer_set.first.figures.ranked_by
    if not moves:
        raise InputError("A hand that has already won has no moves to chart.")
    close = sum(move.close for move in moves[1:])
    level = "as good" if answer_set.first.figures.solved else "too close to call"
    title = f"{moves[0].move} ranks first" + (f", with {close} more {level}" if close else "")
    if aim == Aim.MONEY:
        frame = labelled({move.move: move.objective_gain for move in moves}, "move")
        plot = Dots(
            frame=frame, measure=f"{request.game.score_unit} against the first", scale=1, signed=True, reference=0
        )
    else:
        frame, is_rate = labelled({move.move: move.objective for move in moves}, "move"), aim != Aim.LOW_PENALTY
        plot = Dots(
            frame=frame, measure=aim_words(aim, request.unit) + (" (%)" if is_rate else ""), scale=100 if is_rate else 1
        )
    yield Chart("moves", title, plot)


def review_charts(answer_set: AnswerSet[ReviewFigures, None]) -> Iterator[Chart]:
    request, figures = answer_set.first.request, answer_set.first.figures
    if not figures.decisions:
        raise InputError("Nobody had a choice in this game, so there is nothing to chart.")
    grades, is_penalty = sorted(figures.decisions, key=lambda grade: grade.seat), figures.ranked_by == Aim.LOW_PENALTY
    frame = estimate_frame(((grade.move, grade.player, grade.outlook) for grade in grades), "move", "seat")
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
        f"The worst mistake was {worst.player}'s, at move {worst.move}"
        if worst.mistake
        else "No move is shown to be a mistake"
    )
    yield Chart(
        "chances", title, plot, "Each point is as that player could reckon it after its move, so they need not add up."
    )


def tuning_charts(answer_set: AnswerSet[TuningFigures, None]) -> Iterator[Chart]:
    request, figures, (start, rival) = (
        answer_set.first.request,
        answer_set.first.figures,
        answer_set.first.request.strategies,
    )
    verdict = {Verdict.BETTER: "do better than", Verdict.WORSE: "do worse than"}.get(
        figures.verdict, "are not shown to beat"
    )
    frame = labelled({"start": figures.start.win_rate, "tuned": figures.tuned.win_rate}, "parameters")
    plot = Dots(frame=frame, measure=f"{request.units} won (%)", reference=figures.fair)
    note = f"{seating_among(rival, len(request.setup.sides))}, on fresh shuffles. The dashed line is a fair share."
    yield Chart("tuning", f"The tuned parameters {verdict} {start}", plot, note)


def training_charts(answer_set: AnswerSet[TrainingFigures, None]) -> Iterator[Chart]:
    request, figures = answer_set.first.request, answer_set.first.figures
    frame = estimate_frame(((point.moves, point.win_rate) for point in figures.curve), "moves")
    plot = Curves(frame=frame, measure="matches won (%)", across="moves played in training", reference=figures.fair)
    note = f"{seating_among(request.strategies[1], len(request.setup.sides))}. The dashed line is a fair share."
    yield Chart("learning", training_verdict(request, figures), plot, note)


def playbook_charts(answer_set: AnswerSet[PlaybookFigures, None]) -> Iterator[Chart]:
    request, figures = answer_set.first.request, answer_set.first.figures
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


def charts_of(answer_set: AnswerSet[object, object]) -> Iterator[Chart]:
    return _CHARTERS[type(answer_set.first.figures)](answer_set)
