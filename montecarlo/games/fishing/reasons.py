"""Why one move of a fishing game is better than another."""

from ...core.messages import msg
from ...kit import amounts
from ...kit.reasons import Contrast, Forecast


def _points(count: int) -> str:
    return amounts.points(count) if count else msg("nothing")


def _cards(count: int) -> str:
    return amounts.cards(count) if count else msg("none")


POINTS = Contrast("points", "it scores {own} rather than {other}", 1, _points)
LIMPIA = Forecast(
    "limpia",
    "the next player then makes a limpia about {own} of the time, rather than {other}",
    -0.02,
    counters=("limpia",),
)


def of_cards(worth: float) -> list[Contrast]:
    """`worth` is that of one card taken now, which may leave one fewer to take later."""
    return [
        Contrast("captures", "it takes {own} rather than {other}", worth, _cards),
        Forecast(
            "reply",
            "the next player then takes {own} cards on average, rather than {other}",
            -worth,
            counters=("taken",),
            as_chance=False,
        ),
        Forecast(
            "own_cards",
            "your side goes on to take {own} cards on average, rather than {other}",
            1.5,
            counters=("taken",),
            whose="side",
            until="deal",
            as_chance=False,
        ),
    ]
