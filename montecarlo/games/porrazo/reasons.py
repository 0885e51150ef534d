"""What sets one Porrazo move apart from another."""

from ..base.reasons import Amount, Reasons, Trait, as_per_cent, in_tenths

REASONS = Reasons(
    [
        Trait("is_san_benito", "It wins the match"),
        Amount("points", "It scores or holds {}"),
        Amount("san_benito_risk", "The risk of San Benito is about {}", as_per_cent),
        Amount("counter_risk", "The risk of a counter is about {}", as_per_cent),
        Amount("match_risk", "The risk of a porrazo on it is about {}", as_per_cent),
        Amount("captures", "It takes {} cards"),
        Trait("risks_limpia", "It leaves a table that one unseen card could clear", "It leaves no limpia"),
        Amount("reply_cards", "The next player can expect to take {} cards", in_tenths),
        Amount("sure_matches_kept", "It keeps {} in hand to match table cards that nobody else can"),
        Amount("tendido_prospects", "The cards now on the table can be expected to add {} to the tendido", in_tenths),
    ]
)
