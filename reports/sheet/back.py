"""Page two: the rules in brief, and worked examples of the playbook's main steps."""

from collections.abc import Sequence

from montecarlo.kit.feature_words import Preference
from montecarlo.kit.packs import Pack
from montecarlo.players.steps import Step, find_column, sentence
from montecarlo.simulation.setup import Setup
from montecarlo.table.examples import Example
from montecarlo.text.formats import opening

from ..document import Back, Choice, DrawnCard, WorkedExample
from .brief import Brief

EXAMPLES = 4
_MOST_CHOICES = 5
_SIGNS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
_COLOURS = {
    "diamonds": "#b3261e",
    "hearts": "#b3261e",
    "coins": "#8a6100",
    "cups": "#b3261e",
    "swords": "#005a8f",
    "batons": "#1b6e3c",
}
_BLACK = "#1c2430"


def _drawn(pack: Pack, cards: Sequence[int], played: Sequence[int | None] = ()) -> list[DrawnCard]:
    drawn = []
    for place, card in enumerate(cards):
        rank, suit = pack.rank_and_suit(card)
        is_played = card in played and card not in cards[:place]
        drawn.append(DrawnCard(rank, _SIGNS.get(suit, suit), _COLOURS.get(suit, _BLACK), is_played))
    return drawn


def _worked(setup: Setup, brief: Brief, step: Step, example: Example) -> WorkedExample:
    view, pack = example.game.view(), setup.game.pack
    declared = find_column(setup.game, step.feature, of_move=True).feature.words
    words = declared if isinstance(declared, Preference) else Preference("", "")
    scene, counted = brief.scene(view), words.counted
    shown = sorted(example.values, key=lambda move: example.values[move] * (-1 if step.most else 1))
    shown = [*shown[: _MOST_CHOICES - 1], shown[-1]] if len(shown) > _MOST_CHOICES else shown

    def choice(move: int) -> Choice:
        count = example.values[move]
        value = ("no", "yes")[count] if example.is_flag else str(count)
        if count < 0 and words.if_negative:
            value = words.if_negative
        return Choice(opening(brief.move(view, move)[0]), value if counted else "", move in example.kept)

    rows = [(label, _drawn(pack, cards)) for label, cards in scene.others.items() if cards]
    if scene.hand:
        rows.append(("you hold", _drawn(pack, scene.hand, [brief.move(view, move)[1] for move in example.kept])))
    among = "Your choices" if len(example.values) == len(example.game.legal_moves()) else "Left by the steps above"
    lead = among + (f" ({len(shown)} of {len(example.values)})" if len(shown) < len(example.values) else "")
    title = f"Step {example.step + 1}. {sentence(setup.game, step)}"
    return WorkedExample(title, rows, scene.setting, f"{lead}:", counted, list(map(choice, shown)))


def back(setup: Setup, brief: Brief, steps: Sequence[Step], examples: Sequence[Example]) -> Back:
    return Back(list(brief.rules(setup)), [_worked(setup, brief, steps[example.step], example) for example in examples])
