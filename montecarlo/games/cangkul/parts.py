"""What Cangkul supplies to the engine."""

from ..base.counting import Chances, hand_chances
from ..base.parts import GameParts
from . import RANKS, SUITS, guess, position, story
from .about import HAND
from .house_rules import CangkulRules
from .rules import State
from .view import View


def exact_chances(holding: str, rules: CangkulRules) -> Chances:
    return hand_chances([RANKS] * SUITS, HAND, lambda voids, suit, held: voids + (held == 0))


PARTS = GameParts(
    state=State,
    view=View,
    narrate=story.narrate,
    conceal=story.conceal,
    guess=guess.guess,
    lead_spread=guess.lead_spread,
    read_position=position.read,
    describe_move=position.describe,
    exact_chances=exact_chances,
)
