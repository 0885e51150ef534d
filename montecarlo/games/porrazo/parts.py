"""What Porrazo supplies to the engine."""

from ...jit.kernel import routine
from ..base.counting import Chances, alike_chances
from ..base.parts import GameParts
from ..fishing.guess import guess, race_spread
from . import RANKS, position, story
from .about import HAND
from .house_rules import PorrazoRules
from .rules import Public, State
from .scoresheet import read_deal
from .view import View


def exact_chances(holding: str, rules: PorrazoRules) -> Chances:
    return alike_chances(RANKS, HAND, {"dealt_ronda": 2, "dealt_rondine": 3}[holding])


@routine
def lead_spread(state: State) -> int:
    return race_spread(state, state.rules.target)


@routine
def is_open(public: Public) -> int:
    return int(public.is_last_of_two())


PARTS = GameParts(
    state=State,
    view=View,
    narrate=story.narrate,
    guess=guess,
    lead_spread=lead_spread,
    read_position=position.read,
    describe_move=position.describe,
    is_open=is_open,
    exact_chances=exact_chances,
    read_deal=read_deal,
)
