"""What Cuajo supplies to the engine."""

from ..base.parts import GameParts
from . import exact, guess, position, story
from .rules import State
from .view import View

PARTS = GameParts(
    state=State,
    view=View,
    narrate=story.narrate,
    conceal=story.conceal,
    guess=guess.guess,
    lead_spread=guess.lead_spread,
    read_position=position.read,
    describe_move=position.describe,
    exact_chances=exact.chances,
)
