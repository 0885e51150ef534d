"""What sets one Cangkul move apart from another."""

from ..base.reasons import Amount, Reasons, Trait, as_per_cent

REASONS = Reasons(
    [
        Amount("lets_out", "The risk that a player goes out on it is about {}", as_per_cent, merit=-1),
        Amount("wins_trick", "Its chance of winning the trick is about {}", as_per_cent, merit=1),
        Amount("all_follow", "The chance that nobody has to dig or pass is about {}", as_per_cent),
        Amount("suits_kept", "The suits that it leaves you come to {}", merit=1),
        Trait("is_master", "It spends a card that nothing still out can beat", "It saves a card that nothing can beat"),
        Amount("suit_length", "You hold {} of its suit"),
        Amount("higher_out", "Higher cards of its suit still out: {}"),
    ]
)
