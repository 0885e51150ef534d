"""The result of `playbook` as sentences and tables."""

from collections.abc import Iterator

from ...analysis.answers import AnswerSet
from ...analysis.request import Request
from ...learning.appraisal import PlaybookFigures
from ...players.steps import HOW_TO_FOLLOW
from ..formats import fair_share, gain_words, percent, points, signed
from ..layout import Block, Grid, Text
from .comparisons import seating_among
from .presentation import Presentation, present


def _body(request: Request, figures: PlaybookFigures) -> Iterator[Block]:
    sides = len(request.setup.sides)
    if figures.trained:
        yield "This is not the usual table, so a network was first trained at it."
    yield HOW_TO_FOLLOW
    rows: list[list[Text]] = [
        [str(number), step.text, points(step.worth), signed(step.score_worth)]
        for number, step in enumerate(figures.steps, 1)
    ]
    header = ["", "step", "wins in 100", gain_words(request.game)]
    yield Grid("The steps, and what each adds to the others in a match", header, rows, 2)
    rows = [[str(short.length), " ".join(map(str, short.kept)), percent(short.win_rate)] for short in figures.by_length]
    yield Grid("Strength against length", ["steps", "which", "win rate"], rows, 2)
    yield (
        f"{seating_among(request.strategies[1], sides)}, on fresh shuffles, the playbook wins "
        f"{percent(figures.confirmed.win_rate)} of matches, where a fair share is {fair_share(sides)}."
    )
    if figures.spec:
        yield f"SPEC: {figures.spec}"


def present_playbook(answer_set: AnswerSet[PlaybookFigures, None]) -> Presentation:
    return present(answer_set, _body(answer_set.first.request, answer_set.first.figures), "{} to confirm", seated=False)
