"""Cuajo's house rules."""

from ..base.house_rules import HouseRules, amount, one_of

_STAKE = (0, 10_000)


class CuajoRules(HouseRules):
    length = amount(10, "deals in a match")
    penalty = amount(2, "turns without winning after losing purro", (0, 9))
    extra_cards = amount(15, "stock cards that count toward the bonus", (0, 50))
    secret = amount(50, "cents from each opponent for a secret", _STAKE)
    king_of_coins = amount(50, "cents for each king of coins", _STAKE)
    king = amount(20, "cents for each other king", _STAKE)
    porbis = amount(300, "cents for porbis", _STAKE)
    bonus_drawn = amount(110, "cents for drawing the winning card", _STAKE)
    bonus_both = amount(110, "cents for both conditions of the bonus", _STAKE)
    bonus_card = amount(60, "cents for only two cards that go with the winning card", _STAKE)
    bonus_sowee = amount(70, "cents for only the sowee and two cards that go with it", _STAKE)
    bonus_neither = amount(20, "cents for neither condition", _STAKE)
    show_draws = one_of("purro", "always", about="always: every drawn card is shown to all")
