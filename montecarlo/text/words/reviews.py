"""A review as sentences and tables."""

from collections.abc import Iterator, Sequence

from ...analysis.answers import Answer, AnswerSet
from ...analysis.request import Request
from ...core.text import plural
from ...kit.info import Aim
from ...stats.estimate import Estimate
from ...table.grading import Grade
from ...table.reviews import PlayerTotal, ReviewFigures, SeatTotal, player_totals
from ..formats import number, opening
from ..layout import Block, Cell, Grid, Text
from .advice import aim_words
from .presentation import Presentation, present

_WORST = 5  # of several games


def _is_chance(aim: Aim) -> bool:
    return aim in (Aim.WIN, Aim.NOT_LOSING)


def _loss(aim: Aim, loss: Estimate) -> Cell:
    return number(loss, scale=100 if _is_chance(aim) else 1, zero_matters=True)


def _unit(request: Request, aim: Aim) -> str:
    return f"points of {aim_words(aim, request.unit)}" if _is_chance(aim) else request.game.score_unit


def criticism(request: Request, aim: Aim, grade: Grade) -> str:
    cost = f"{grade.played} instead of {grade.best} costs {_loss(aim, grade.loss)} {_unit(request, aim)}."
    return " ".join([cost, *grade.reasons])


def _worst(mistakes: Sequence[tuple[str, Request, Aim, Grade]], most: int) -> Iterator[Block]:
    """Each comes with the words that place its game."""
    if not mistakes:
        yield "No move is shown to be a mistake."
        return
    which = f"The worst {most} of {len(mistakes)} mistakes" if mistakes[most:] else plural(len(mistakes), "mistake")
    yield f"{which}, the worst first:" if mistakes[1:] else f"{which}:"
    for place, request, aim, grade in sorted(mistakes, key=lambda each: -each[-1].loss.value)[:most]:
        yield opening(f"{place}move {grade.move}, {grade.player}: {criticism(request, aim, grade)}")
        yield grade.picture or ""


def _mistakes(answer: Answer[ReviewFigures], place: str = "") -> list[tuple[str, Request, Aim, Grade]]:
    figures = answer.figures
    return [(place, answer.request, figures.ranked_by, grade) for grade in figures.decisions if grade.mistake]


def _totals(aim: Aim, total: SeatTotal | PlayerTotal) -> list[Text]:
    return [str(total.decisions), str(total.mistakes), _loss(aim, total.loss) if total.mistakes else ""]


def _body(answer: Answer[ReviewFigures]) -> Iterator[Block]:
    def row(grade: Grade) -> list[Text]:
        verdict = "mistake" if grade.mistake else "too close to call" if grade.loss.value else ""
        best, cost = (grade.best, _loss(aim, grade.loss)) if grade.loss.value else ("", "")
        return [str(grade.move), grade.player, grade.played, best, verdict, cost]

    figures, aim = answer.figures, answer.figures.ranked_by
    yield from _worst(_mistakes(answer), len(figures.decisions))
    rows: list[list[Text]] = [[total.player, *_totals(aim, total)] for total in figures.seats]
    yield Grid("Each player's total", ["player", "decisions", "mistakes", "their cost"], rows)
    header, title = ["move", "player", "played", "better", "verdict", "cost"], "Every decision. Costs are in "
    yield Grid(title + _unit(answer.request, aim), header, list(map(row, figures.decisions)), 5)
    yield "Each move is judged on what its player could know, if everyone plays on like champion."


def by_unit(answers: Sequence[Answer[ReviewFigures]]) -> dict[str, list[tuple[int, Answer[ReviewFigures]]]]:
    """The games whose costs can be added up, each with its number."""
    kinds: dict[str, list[tuple[int, Answer[ReviewFigures]]]] = {}
    for numbered in enumerate(answers, 1):
        request, aim = numbered[1].request, numbered[1].figures.ranked_by
        kinds.setdefault(f"{request.game.title}, in {_unit(request, aim)}", []).append(numbered)
    return kinds


def summary_of(answers: Sequence[Answer[ReviewFigures]]) -> Iterator[Block]:
    """Of several games."""
    for unit, games in by_unit(answers).items():
        aim, totals = games[0][1].figures.ranked_by, player_totals([answer.figures for _, answer in games])
        rows: list[list[Text]] = [[total.player, str(total.games), *_totals(aim, total)] for total in totals]
        header = ["player", "games", "decisions", "mistakes", "their cost"]
        yield Grid(f"Each player's total over {plural(len(games), 'game')} of {unit}", header, rows)
        yield from _worst([each for k, answer in games for each in _mistakes(answer, f"game {k}, ")], _WORST)


def present_review(answer_set: AnswerSet[ReviewFigures, None]) -> Presentation:
    return present(answer_set, _body(answer_set.first), "{} reviewed", seated=False)
