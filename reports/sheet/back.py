"""Page two: the rules in brief, and worked examples of the playbook's main steps."""

from collections.abc import Sequence

from montecarlo.core.messages import capitalised, decimal, joined, msg
from montecarlo.kit.features import GLANCE
from montecarlo.kit.scenes import picture_of
from montecarlo.players.steps import Step, effort_of, preference_of, sentence
from montecarlo.simulation.setup import Setup
from montecarlo.table.examples import Example

from ..document import Back, Choice, WorkedExample
from .brief import Brief

EXAMPLES = 4
_MOST_CHOICES = 5


def _worked(setup: Setup, steps: Sequence[Step], example: Example) -> WorkedExample:
    game, view, step = setup.game, example.game.view(), steps[example.step]
    words = preference_of(game, step.feature)
    shown = sorted(example.values, key=lambda move: example.values[move] * (-1 if step.most else 1))
    shown = [*shown[: _MOST_CHOICES - 1], shown[-1]] if len(shown) > _MOST_CHOICES else shown

    def choice(move: int) -> Choice:
        value = example.values[move] / words.parts
        written = decimal(value, 0 if value.is_integer() else 1) if words.counted else ""
        return Choice(capitalised(game.move_words(view, move).order), written, move in example.kept)

    is_all = len(example.values) == len(example.game.legal_moves())
    lead = msg("Your choices") if is_all else msg("Left by the steps above")
    if len(shown) < len(example.values):
        lead = joined([lead, msg("({some} of {all})", some=len(shown), all=len(example.values))])
    return WorkedExample(
        msg("Step {n}. {step}", n=example.step + 1, step=sentence(game, step)),
        picture_of(view, game.scene(view), with_memory=effort_of(game, step) != GLANCE),
        [game.move_words(view, move).card for move in example.kept],
        lead,
        msg(words.counted),
        list(map(choice, shown)),
    )


def back(setup: Setup, brief: Brief, steps: Sequence[Step], examples: Sequence[Example]) -> Back:
    return Back(
        {"rules": msg("{game}, as this table plays it", game=setup.game.title), "examples": msg("The steps at work")},
        list(brief.rules(setup)),
        [_worked(setup, steps, example) for example in examples],
        msg(
            "Each is a position from a simulated deal, in which the step decides and our best program agrees. The "
            "card to play is framed."
        ),
    )
