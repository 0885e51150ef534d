"""What Cuarenta supplies to the engine."""

from ...jit.kernel import routine
from ..base.counting import Chances, alike_chances
from ..base.parts import GameParts
from ..fishing.guess import guess, race_spread
from . import RANKS, TARGET, position, story
from .about import HAND
from .house_rules import CuarentaRules
from .rules import Public, State
from .scoresheet import read_deal
from .view import View


def exact_chances(holding: str, rules: CuarentaRules) -> Chances:
    return alike_chances(RANKS, HAND, {"dealt_ronda": 3, "dealt_four": 4}[holding])


@routine
def lead_spread(state: State) -> int:
    return race_spread(state, TARGET)


@routine
def is_open(public: Public) -> int:
    """Not while chance may still decide something."""
    rules = public.rules
    return int(public.is_last_of_two() and rules.overlook in (0.0, 1.0) and rules.recall in (0.0, 1.0))


PARTS = GameParts(
    state=State,
    view=View,
    narrate=story.narrate,
    conceal=story.conceal,
    guess=guess,
    lead_spread=lead_spread,
    read_position=position.read,
    describe_move=position.describe,
    is_open=is_open,
    exact_chances=exact_chances,
    read_deal=read_deal,
)
