"""What sets one Cangkul move apart from another."""

from ...kit.reasons import Amount, Forecast, Reasons, Trait, as_per_cent

REASONS = Reasons(
    [
        Forecast(
            "going_out",
            "The risk that another player goes out in this trick is about {}",
            as_per_cent,
            merit=-1,
            counters=("went_out",),
            whose="others",
        ),
        Forecast(
            "trick",
            "Its chance of winning the trick is about {}",
            as_per_cent,
            merit=1,
            counters=("tricks_won",),
            whose="own",
        ),
        Forecast(
            "digging",
            "The chance that somebody has to dig or pass is about {}",
            as_per_cent,
            counters=("dig", "pass"),
            whose="others",
        ),
        Amount("suits_kept", "The suits that it leaves you come to {}", merit=1),
        Trait("is_master", "It spends a card that nothing still out can beat", "It saves a card that nothing can beat"),
        Amount("suit_length", "You hold {} of its suit"),
        Amount("higher_out", "Higher cards of its suit still out: {}"),
    ],
    looks_through_turn=True,
)
