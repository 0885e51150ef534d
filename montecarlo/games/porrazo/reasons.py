"""Why one Porrazo move is better than another."""

from dataclasses import replace

from ...kit.reasons import WINS_AT_ONCE, Contrast, Forecast, Reasons
from ..fishing import reasons as fishing

_OF_CARDS = [
    WINS_AT_ONCE,
    fishing.POINTS,
    Forecast(
        "san_benito",
        "the next player then makes San Benito about {own} of the time, rather than {other}",
        -0.4,
        counters=("san_benito",),
    ),
    Forecast(
        "counter",
        "the next player then counters about {own} of the time, rather than {other}",
        -0.06,
        counters=("counter_porrazo",),
    ),
    Forecast(
        "porrazo",
        "the next player then makes a porrazo about {own} of the time, rather than {other}",
        -0.06,
        counters=("porrazo",),
    ),
    Forecast(
        "in_place",
        "the next player then plays in place about {own} of the time, rather than {other}",
        -0.02,
        counters=("in_place",),
    ),
    fishing.LIMPIA,
    *fishing.of_cards(0.2),
    Contrast("matches_kept", "it leaves more on the table that you can match next turn", 0.15),
    Contrast("sure_matches_kept", "it leaves a capture on the table that only you can make", 1.8),
]

REASONS = Reasons(
    [
        *(replace(each, applies_to=lambda view, move: not view.choosing_tendido) for each in _OF_CARDS),
        Forecast(
            "tendido",
            "your tendido then scores {own} on average, rather than {other}",
            1,
            applies_to=lambda view, move: view.choosing_tendido,
            counters=("source tendido",),
            whose="side",
            until="deal",
            as_chance=False,
        ),
        Forecast(
            "their_cards",
            "the others go on to take {own} cards on average, rather than {other}",
            -1.4,
            applies_to=lambda view, move: view.choosing_tendido,
            counters=("taken",),
            whose="opponents",
            until="deal",
            as_chance=False,
        ),
    ]
)
