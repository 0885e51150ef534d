"""Why one Cuarenta move is better than another."""

from ...kit.reasons import WINS_AT_ONCE, Contrast, Forecast, Reasons
from ..fishing import reasons as fishing

REASONS = Reasons(
    [
        WINS_AT_ONCE,
        fishing.POINTS,
        Forecast(
            "caida",
            "the next player then makes a caída about {own} of the time, rather than {other}",
            -0.02,
            counters=("caida",),
        ),
        fishing.LIMPIA,
        *fishing.of_cards(0.9),
        Contrast("matches_kept", "it leaves more on the table that you can match next turn", 0.8),
        Forecast(
            "own_caidas",
            "your side goes on to make {own} caídas on average, rather than {other}",
            2,
            counters=("caida",),
            whose="side",
            until="deal",
            as_chance=False,
        ),
        Forecast(
            "their_caidas",
            "the other side goes on to make {own} caídas on average, rather than {other}",
            -2,
            counters=("caida",),
            whose="opponents",
            until="deal",
            as_chance=False,
        ),
    ]
)
