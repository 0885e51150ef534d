"""What sets one Porrazo move apart from another."""

from ...kit.reasons import Amount, Forecast, Reasons, Trait, as_per_cent, in_cards, in_tenths

REASONS = Reasons(
    [
        Trait("wins_now", "It wins at once", merit=1),
        Amount("points", "It scores or holds {}", merit=1),
        Forecast("san_benito", "The risk of San Benito is about {}", as_per_cent, merit=-1, counters=("san_benito",)),
        Forecast("counter", "The risk of a counter is about {}", as_per_cent, merit=-1, counters=("counter_porrazo",)),
        Forecast("porrazo", "The risk of a porrazo on it is about {}", as_per_cent, merit=-1, counters=("porrazo",)),
        Amount("captures", "It takes {}", in_cards, merit=1),
        Trait("risks_limpia", "It leaves a table that one unseen card could clear", "It leaves no limpia", merit=-1),
        Forecast(
            "reply",
            "The next player can expect to take {} cards",
            in_tenths,
            merit=-1,
            counters=("taken",),
            as_chance=False,
        ),
        Amount("sure_matches_kept", "It keeps {} in hand to match table cards that nobody else can", merit=1),
        Forecast(
            "tendido",
            "The tendido can be expected to score {} in this batch",
            in_tenths,
            counters=("source tendido",),
            whose="own",
            as_chance=False,
            applies_to=lambda view, move: view.choosing_tendido,
        ),
    ]
)
