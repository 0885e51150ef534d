"""Cuajo's house rules."""

from ..base.house_rules import HouseRules, amount, one_of, stake


class CuajoRules(HouseRules):
    length = amount(10, "deals in a match")
    penalty = amount(2, "turns without winning after losing purro", (0, 9))
    extra_cards = amount(15, "stock cards that count toward the bonus", (0, 50))
    secret = stake(50, "cents from each opponent for a secret")
    king_of_coins = stake(50, "cents for each king of coins")
    king = stake(20, "cents for each other king")
    porbis = stake(300, "cents for porbis")
    bonus_drawn = stake(110, "cents for drawing the winning card")
    bonus_both = stake(110, "cents for both conditions of the bonus")
    bonus_card = stake(60, "cents for only two cards that go with the winning card")
    bonus_sowee = stake(70, "cents for only the sowee and two cards that go with it")
    bonus_neither = stake(20, "cents for neither condition")
    show_draws = one_of("purro", "always", about="always: every drawn card is shown to all")
