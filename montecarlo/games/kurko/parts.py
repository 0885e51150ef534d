"""What Kurko supplies to the engine."""

from ..base.counting import Chances, count_chances
from ..base.parts import GameParts
from . import ACE, TRICKS, guess, position, story
from .about import GAME
from .house_rules import KurkoRules
from .rules import State
from .scoresheet import read_deal
from .view import View


def exact_chances(holding: str, rules: KurkoRules) -> Chances:
    deck = GAME.deck(rules)
    return count_chances(deck.count(ACE), len(deck) - deck.count(ACE), TRICKS)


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
    read_deal=read_deal,
)
