"""Cuarenta's house rules."""

from ..base.house_rules import HouseRules, amount, one_of, probability


class CuarentaRules(HouseRules):
    ronda = one_of(4, 2, about="points for a ronda")
    caida_limpia = one_of(4, 2, about="points for caída and limpia in one play")
    count_below = amount(40, "only a side below this scores in the count", (0, 40))
    sums = one_of("any", "two", about="two: a sum is exactly two cards")
    capture = one_of("must", "may", about="may: any card may be left on the table")
    overlook = probability(0.0, "the chance that a player forgets a run, which the opponents take")
    recall = probability(1.0, "the chance that a ronda caída is remembered and claimed")
