"""The result of `tune` as sentences and tables."""

from collections.abc import Iterator

from ...analysis.answers import AnswerSet
from ...analysis.request import Request
from ...core.text import as_typed, plural
from ...learning.tuning import TuningFigures
from ...stats.verdicts import Verdict
from ..formats import fair_share, gain_words, percent, points, signed
from ..layout import Block, Grid, Text
from .comparisons import seating_among
from .presentation import Presentation, present


def _body(request: Request, figures: TuningFigures) -> Iterator[Block]:
    (start, rival), sides = request.strategies, len(request.setup.sides)
    rows: list[list[Text]] = [
        [name, as_typed(p.start), as_typed(p.tuned), " to ".join(map(as_typed, p.range))]
        for name, p in figures.parameters.items()
    ]
    yield Grid(f"After {plural(figures.generations, 'generation')}", ["parameter", "start", "tuned", "range"], rows)
    rows = [
        ["start", percent(figures.start.win_rate), signed(figures.start.score_gain)],
        ["tuned", percent(figures.tuned.win_rate), signed(figures.tuned.score_gain)],
        ["paired difference", points(figures.gain.win_rate), signed(figures.gain.score_gain)],
    ]
    title = f"{seating_among(rival, sides)}, on fresh shuffles (a fair share is {fair_share(sides)})"
    yield Grid(title, ["", "win rate", gain_words(request.game)], rows)
    yield {
        Verdict.BETTER: f"Confirmed: the tuned parameters do better than {start}.",
        Verdict.WORSE: f"Not confirmed: the tuned parameters do worse, so keep {start}.",
    }.get(figures.verdict, f"Not confirmed: the tuned parameters are not shown to do better than {start}.")
    yield f"SPEC: {figures.spec}"


def present_tuning(answer_set: AnswerSet[TuningFigures, None]) -> Presentation:
    return present(answer_set, _body(answer_set.first.request, answer_set.first.figures), "{} to confirm", seated=False)
