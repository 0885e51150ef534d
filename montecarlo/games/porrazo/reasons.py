"""What sets one Porrazo move apart from another."""

from ..base.reasons import Amount, Reasons, Trait, as_per_cent, in_cards, in_tenths

REASONS = Reasons(
    [
        Trait("is_san_benito", "It wins the match", merit=1),
        Amount("points", "It scores or holds {}", merit=1),
        Amount("san_benito_risk", "The risk of San Benito is about {}", as_per_cent, merit=-1),
        Amount("counter_risk", "The risk of a counter is about {}", as_per_cent, merit=-1),
        Amount("match_risk", "The risk of a porrazo on it is about {}", as_per_cent, merit=-1),
        Amount("captures", "It takes {}", in_cards, merit=1),
        Trait("risks_limpia", "It leaves a table that one unseen card could clear", "It leaves no limpia", merit=-1),
        Amount("reply_cards", "The next player can expect to take {} cards", in_tenths, merit=-1),
        Amount("sure_matches_kept", "It keeps {} in hand to match table cards that nobody else can", merit=1),
        Amount("tendido_prospects", "The cards now on the table can be expected to add {} to the tendido", in_tenths),
    ]
)
