"""What sets one Kurko move apart from another."""

from ..base.reasons import Amount, Reasons, Trait, as_per_cent
from .about import PACK

REASONS = Reasons(
    [
        Trait("is_last_ace", "It spends your last ace", "It keeps your ace"),
        Trait("is_lowest", "It spends a card of your lowest rank", "It saves your lowest card"),
        Amount("penalty_kept", "If the last trick is yours, the cheapest card that it keeps costs {}"),
        Amount("highest_kept", "The highest card that it keeps is the {}", PACK.names.__getitem__),
        Trait("beats", "It heads the trick", "It stays under"),
        Amount(
            "unseen_as_high",
            "Of the unseen cards, {} could follow it, and so spare their holders' low cards",
            as_per_cent,
        ),
    ]
)
