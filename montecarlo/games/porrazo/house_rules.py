"""Porrazo's house rules."""

from ..base.house_rules import HouseRules, amount, flag, one_of


class PorrazoRules(HouseRules):
    teams = flag(False, "four players play as two partnerships")
    target = amount(61, "the points that win the match")
    count = one_of("lead", "over26", about="over26: the count scores the cards beyond 26 (two sides only)")
    wrap = flag(True, "a run goes round the corner, K-A-2")
    tendido = one_of("choice", "last", about="last: the tendido is automatic at the last batch")
