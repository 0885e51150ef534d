"""A review as sentences and tables."""

from collections.abc import Iterator

from ...analysis.answers import AnswerSet
from ...analysis.request import Request
from ...core.text import plural
from ...kit.info import Aim
from ...stats.estimate import Estimate
from ...table.grading import Grade
from ...table.reviews import ReviewFigures
from ..formats import number
from ..layout import Block, Cell, Grid, Text
from .advice import aim_words
from .presentation import Presentation, present

_WORST = 3


def _is_chance(aim: Aim) -> bool:
    return aim in (Aim.WIN, Aim.NOT_LOSING)


def _loss(aim: Aim, loss: Estimate) -> Cell:
    return number(loss, scale=100 if _is_chance(aim) else 1, zero_matters=True)


def _unit(request: Request, aim: Aim) -> str:
    return f"points of {aim_words(aim, request.unit)}" if _is_chance(aim) else request.game.score_unit


def criticism(request: Request, aim: Aim, grade: Grade) -> str:
    return (
        f"{grade.best} was better than {grade.played}, by {_loss(aim, grade.loss)} {_unit(request, aim)}. "
        + " ".join([f"With {grade.played}:", *grade.reasons])
    )


def _body(request: Request, figures: ReviewFigures) -> Iterator[Block]:
    def row(grade: Grade) -> list[Text]:
        verdict = "mistake" if grade.mistake else "too close to call" if grade.loss.value else ""
        best, reason = (grade.best, grade.reasons[0]) if grade.loss.value else ("", "")
        return [
            str(grade.move),
            str(grade.seat),
            grade.played,
            best,
            verdict,
            reason,
            _loss(aim, grade.loss) if best else "",
        ]

    aim, mistakes = figures.ranked_by, [grade for grade in figures.decisions if grade.mistake]
    header = ["move", "seat", "played", "better", "verdict", "why", "cost"]
    yield Grid(f"Every decision. Costs are in {_unit(request, aim)}", header, list(map(row, figures.decisions)), 6)
    worst = sorted(mistakes, key=lambda grade: -grade.loss.value)[:_WORST]
    yield f"The worst of {plural(len(mistakes), 'mistake')}:" if worst else "No move is shown to be a mistake."
    yield from (f"Move {grade.move}, seat {grade.seat}: {criticism(request, aim, grade)}" for grade in worst)
    rows: list[list[Text]] = [
        [
            f"seat {total.seat}",
            str(total.decisions),
            str(total.mistakes),
            _loss(aim, total.loss) if total.mistakes else "",
        ]
        for total in figures.seats
    ]
    yield Grid("Each seat's total", ["seat", "decisions", "mistakes", "their cost"], rows)
    yield "Each move is judged on what its seat could know, if everyone plays on like champion."


def present_review(answer_set: AnswerSet[ReviewFigures, None]) -> Presentation:
    return present(answer_set, _body(answer_set.first.request, answer_set.first.figures), "{} reviewed", seated=False)
