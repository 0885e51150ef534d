"""Cuajo's house rules."""

from ..base.house_rules import HouseRules, amount

_STAKE = (0, 10_000)


class CuajoRules(HouseRules):
    length = amount(10, "deals in a match")
    penalty = amount(2, "turns without winning after losing purro", (0, 9))
    extra_cards = amount(15, "stock cards that count toward the bonus", (0, 50))
    secret = amount(50, "cents from each opponent for a secret", _STAKE)
    king_of_coins = amount(50, "cents for each king of coins", _STAKE)
    king = amount(20, "cents for each other king", _STAKE)
    porbis = amount(300, "cents for porbis", _STAKE)
