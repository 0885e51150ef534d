"""The steps of a playbook, and each as a sentence."""

from dataclasses import dataclass

from ..core.conditions import ENDLESS, Condition, Joined, ranges_in, read_condition
from ..core.errors import InputError
from ..core.text import fold, pick
from ..kit.feature_words import Circumstance, Preference, Rank
from ..kit.features import Column
from ..kit.info import GameInfo

HOW_TO_FOLLOW = (
    "Go down the list. Each step chooses among the moves that the steps above have left; "
    "skip one that you cannot follow. If several moves remain, any will do."
)


@dataclass(frozen=True)
class Step:
    """Where `when` holds, it keeps the moves with the most, or the least, of a feature."""

    feature: str
    most: bool
    when: str = ""

    @property
    def direction(self) -> str:
        return "most" if self.most else "least"


def find_column(game: GameInfo, typed: object, *, of_move: bool) -> Column:
    wanted, others = (game.features.columns(of_move=kind) for kind in (of_move, not of_move))
    if fold(str(typed)) in map(fold, others):
        uses = ("the situation, so it goes in `when`", "a move, so it goes in `most` or `least`")
        raise InputError(f"{typed} is a feature of {uses[not of_move]}.")
    return wanted[pick(typed, wanted, "feature of a move" if of_move else "feature of the situation")]


def read_when(game: GameInfo, text: str) -> Condition[str]:
    def find(name: str, seat: int | None) -> str:
        if seat is not None:
            raise InputError("A feature is of the player to move, so it takes no @.")
        return find_column(game, name, of_move=False).name

    condition = read_condition(text, find)
    if any(span.plus[1:] or span.minus[1:] for span in ranges_in(condition)):
        raise InputError("A step may compare a feature with a number or with one other, but not add features up.")
    return condition


def why_never(game: GameInfo, condition: Condition[str]) -> str:
    """Empty unless it asks for a rank beyond the pack's, as a card's own number may be."""
    if isinstance(condition, Joined):
        causes = [why_never(game, part) for part in condition.parts]
        return max(causes) if condition.needs_all or all(causes) else ""
    words = find_column(game, name := condition.plus[0], of_move=False).feature.words
    if condition.minus or not isinstance(words, Rank) or condition.least < len(words.ranks):
        return ""
    return f"{name} runs from 0 for the {words.ranks[0]} to {len(words.ranks) - 1} for the {words.ranks[-1]}"


def _phrases(game: GameInfo, condition: Condition[str]) -> list[str]:
    """Some are empty, unless it is a plain list of features that have words."""
    parts = list(ranges_in(condition))
    if condition not in (parts[0], Joined(True, tuple(parts))) or any(part.minus for part in parts):
        return [""]
    phrases = []
    for name in dict.fromkeys(part.plus[0] for part in parts):
        least = max(0, *(part.least for part in parts if name in part.plus))
        most = min(part.most for part in parts if name in part.plus)
        words = find_column(game, name, of_move=False).feature.words
        if not isinstance(words, Circumstance) or least > most or (least, most) == (0, ENDLESS):
            return [""]
        phrases.append(words.phrase(least, None if most == ENDLESS else most))
    return phrases


def circumstances(game: GameInfo, when: str) -> str:
    """As in "before the fifth trick, when you lead and your highest card is an ace"."""
    if not all(phrases := _phrases(game, read_when(game, when))):
        return f"when {' '.join(when.split())}"
    clauses = [phrase.removeprefix("when ") for phrase in phrases if phrase.startswith("when ")]
    openings = [phrase for phrase in phrases if not phrase.startswith("when ")]
    return ", ".join(openings + ([f"when {' and '.join(clauses)}"] if clauses else []))


def order(game: GameInfo, feature: str, most: bool) -> str:
    """As in "play as high as you can"."""
    words = find_column(game, feature, of_move=True).feature.words
    if isinstance(words, Preference):
        return words.most if most else words.least
    return f"choose a move with the {'most' if most else 'least'} {feature}"


def sentence(game: GameInfo, step: Step) -> str:
    text = f"{circumstances(game, step.when)}, " if step.when else ""
    text += order(game, step.feature, step.most)
    return f"{text[0].upper()}{text[1:]}."
