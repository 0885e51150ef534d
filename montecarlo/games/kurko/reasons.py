"""What sets one Kurko move apart from another."""

from ...kit.reasons import Amount, Reasons, Trait, as_per_cent
from . import FOLLOW_LED
from .rules import PACK
from .view import View


def _must_be_followed(view: View, rank: int) -> bool:
    return view.to_follow > 0 and view.beats(rank) and (view.leading or view.rules.follow != FOLLOW_LED)


def _named(rank: int) -> str:
    return f"the {PACK.in_words([rank])}"


REASONS = Reasons(
    [
        Trait("is_last_ace", "It spends your last ace", "It keeps your ace", merit=-1),
        Trait("is_lowest", "It spends a card of your lowest rank", "It saves your lowest card", merit=-1),
        Amount("penalty_kept", "If the last trick is yours, the cheapest card that it keeps costs {}", merit=-1),
        Amount("highest_kept", "It keeps {} as your highest card", _named, merit=1),
        Trait("beats", "It heads the trick", "It stays under"),
        Amount(
            "unseen_as_high",
            "Of the unseen cards, {} could follow it, and so spare their holders' low cards",
            as_per_cent,
            merit=-1,
            applies_to=_must_be_followed,
        ),
    ]
)
