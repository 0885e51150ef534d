"""The result of `train` as sentences and a table."""

from collections.abc import Iterator

from ...analysis.answers import AnswerSet
from ...analysis.request import Request
from ...learning.training import TrainingFigures
from ..formats import fair_share, gain_words, percent, signed
from ..layout import Block, Grid, Text
from .comparisons import seating_among
from .presentation import Presentation, present


def training_verdict(request: Request, figures: TrainingFigures) -> str:
    outcomes = {1: "wins more than", -1: "wins less than", 0: "is not shown to win more than"}
    outcome = outcomes[figures.confirmed.win_rate.sign(figures.fair)]
    return f"The network {outcome} a fair share against {request.strategies[1]}"


def _body(request: Request, figures: TrainingFigures) -> Iterator[Block]:
    rival, sides, last = request.strategies[1], len(request.setup.sides), figures.curve[-1].moves
    yield f"Learned {f'against {rival}' if figures.best_response else 'by self-play'}, from {last:,} moves."
    if figures.moves < last:
        yield f"It played clearly better after {figures.moves:,} moves than at the end, so that network is kept."
    rows: list[list[Text]] = [["network", percent(figures.confirmed.win_rate), signed(figures.confirmed.score_gain)]]
    title = f"{seating_among(rival, sides)}, on fresh shuffles (a fair share is {fair_share(sides)})"
    yield Grid(title, ["", "win rate", gain_words(request.game)], rows)
    yield f"{training_verdict(request, figures)}."
    if figures.spec:
        yield f"SPEC: {figures.spec}"


def present_training(answer_set: AnswerSet[TrainingFigures, None]) -> Presentation:
    return present(answer_set, _body(answer_set.first.request, answer_set.first.figures), "{} to confirm", seated=False)
