"""Why one strategy beats another, as sentences and a table."""

from collections.abc import Iterator

from ...analysis.request import Request
from ...analysis.standings import ComparisonFigures
from ..formats import gain_words, percent, points, signed
from ..layout import Block, Grid, Text


def explained_gain(request: Request, figures: ComparisonFigures) -> str:
    return f"{request.units} won in 100" if figures.gains_in == "win" else gain_words(request.game)


def explanation(request: Request, figures: ComparisonFigures) -> Iterator[Block]:
    if figures.disagreements is None:
        return
    (a, b), in_wins = request.strategies, figures.gains_in == "win"
    if not figures.disagreements:
        yield f"In the games looked at, {b} would have made every move that {a} made."
        return
    rows: list[list[Text]] = [
        [
            str(k),
            kind.text,
            percent(kind.share),
            (points if in_wins else signed)(kind.gain),
            ("unclear", a, b)[kind.gain.sign()],
        ]
        for k, kind in enumerate(figures.disagreements, 1)
    ]
    yield Grid(
        "Where they differ, the costliest first",
        ["", "kind", "of all decisions", f"{explained_gain(request, figures)}, each time", "who is right"],
        rows,
        2,
    )
    yield (
        f"These are {a}'s decisions in its games against {b}. Both moves were played out on the same cards, with {a} "
        "playing on. The kinds were found on half the shuffles and measured on the rest. A decision counts under "
        "only one kind."
    )
    for number, kind in enumerate(figures.disagreements, 1):
        yield (
            f"{number}. At move {kind.move}, {a} plays {kind.a_plays} and {b} would play {kind.b_plays}: {kind.replay}"
        )
