"""Kurko's house rules."""

from ..base.house_rules import HouseRules, amount, one_of


class KurkoRules(HouseRules):
    jokers = amount(2, "jokers in the pack, each an ace in every way", (0, 3))
    limit = amount(30, "the match ends when at most one player is under this")
    follow = one_of(
        "beat", "free", "led", about="free: the lowest card is always legal too; led: beat only the card led"
    )
    ties = one_of("last", "all", about="all: everyone whose last card equals the highest is penalised")
    last_ace = one_of("low", "high", about="high: aces stay highest in the sixth trick, and cost 14")
