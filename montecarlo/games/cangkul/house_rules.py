"""Cangkul's house rules."""

from ..base.house_rules import HouseRules, one_of


class CangkulRules(HouseRules):
    ending = one_of("first", "last", about="last: play on until one player is left holding cards")
