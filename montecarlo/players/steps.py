"""The steps of a playbook, and each as a sentence."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from ..core.conditions import ENDLESS, LONGEST, Condition, Joined, ranges_in, read_condition
from ..core.errors import InputError
from ..core.messages import all_of, as_sentence, capitalised, msg
from ..core.text import fold, pick, plain
from ..kit.feature_words import Circumstance, Preference, Rank
from ..kit.features import Column, Effort
from ..kit.info import GameInfo

HOW_TO_FOLLOW = msg(
    "Go down the list. Each step chooses among the moves that the steps above have left. "
    "If you cannot follow one, skip it. If several moves remain at the end, any will do."
)
MOST_FIRST_STEPS = 4
_CARD = r"""(?:'\w+'|"\w+"|\w+)"""
_SIGN = r"\s*[<>=!≤≥≠]+\s*"


@dataclass(frozen=True)
class Step:
    """Where `when` holds, it keeps the moves with the most, or the least, of a feature."""

    feature: str
    most: bool
    when: str = ""
    why: str = field(default="", compare=False, repr=False)  # in place of the feature's own reason
    first: bool = field(default=False, compare=False, repr=False)  # it is one to learn first

    @property
    def direction(self) -> str:
        return "most" if self.most else "least"


def find_column(game: GameInfo, typed: object, *, of_move: bool) -> Column:
    wanted, others = (game.features.columns(of_move=kind) for kind in (of_move, not of_move))
    if fold(str(typed)) in map(fold, others):
        uses = ("the situation, so it goes in `when`", "a move, so it goes in `most` or `least`")
        raise InputError(f"{typed} is a feature of {uses[not of_move]}.")
    return wanted[pick(typed, wanted, "feature of a move" if of_move else "feature of the situation")]


def with_compared_ranks(game: GameInfo, text: str, rewrite: Callable[[str], str]) -> str:
    """Rewrites whatever is compared with a feature that is a rank."""
    columns = game.features.columns(of_move=False)
    ranked = "|".join(name for name, column in columns.items() if isinstance(column.feature.words, Rank))
    if not ranked or len(text) > LONGEST:
        return text

    def new(word: str) -> str:
        return word if fold(word) in map(fold, columns) else rewrite(word)

    text = re.sub(rf"(?i)(\b(?:{ranked}){_SIGN})({_CARD})", lambda found: found[1] + new(found[2]), text)
    return re.sub(rf"(?i)({_CARD})({_SIGN}(?:{ranked})\b)", lambda found: new(found[1]) + found[2], text)


def read_when(game: GameInfo, text: str) -> Condition[str]:
    """A bare number counts ranks from 0. A card is written in any other way, as J, nine or '9'."""

    def find(name: str, seat: int | None) -> str:
        if seat is not None:
            raise InputError("A feature is of the player to move, so it takes no @.")
        return find_column(game, name, of_move=False).name

    def number(word: str) -> str:
        if word.isdecimal():
            return word
        ranks = game.pack.reader.ranks
        return str(ranks[pick(plain(word.strip("'\"")), ranks, "card")])

    condition = read_condition(with_compared_ranks(game, text, number), find)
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


def tests_in(step: Step) -> list[str]:
    is_list = not re.search(r"(?i)[()|]|\bor\b", step.when)
    return list(filter(None, step.when.split(" and ") if is_list else [step.when]))


def columns_in(game: GameInfo, step: Step) -> list[Column]:
    spans = ranges_in(read_when(game, step.when)) if step.when else ()
    tested = [find_column(game, name, of_move=False) for span in spans for name in span.names]
    return [find_column(game, step.feature, of_move=True), *tested]


def effort_of(game: GameInfo, step: Step) -> Effort:
    return max((column.feature.effort for column in columns_in(game, step)), key=list(Effort).index)


def _clauses(game: GameInfo, when: str) -> list[tuple[str, str]]:
    """Each with its heading, if a sheet groups steps by it. Only a plain list of worded features is put in words."""
    condition, as_typed = read_when(game, when), [(" ".join(when.split()), "")]
    parts = list(ranges_in(condition))
    if condition not in (parts[0], Joined(True, tuple(parts))) or any(part.minus for part in parts):
        return as_typed
    clauses = []
    for name in dict.fromkeys(part.plus[0] for part in parts):
        least = max(0, *(part.least for part in parts if name in part.plus))
        most = min(part.most for part in parts if name in part.plus)
        words = find_column(game, name, of_move=False).feature.words
        if not isinstance(words, Circumstance) or least > most or (least, most) == (0, ENDLESS):
            return as_typed
        ends = least, None if most == ENDLESS else most
        clauses.append((words.clause(*ends), words.heading(*ends) if words.groups else ""))
    return clauses if all(clause for clause, _ in clauses) else as_typed


def _when(clauses: Iterable[str]) -> str:
    return msg("when {conditions}", conditions=all_of(clauses))


def circumstances(game: GameInfo, when: str) -> str:
    """As in "when you lead and your highest card is an ace"."""
    return _when(clause for clause, _ in _clauses(game, when))


def preference_of(game: GameInfo, feature: str) -> Preference:
    words = find_column(game, feature, of_move=True).feature.words
    if isinstance(words, Preference):
        return words
    return Preference(
        msg("choose a move with the most {feature}", feature=feature),
        msg("choose a move with the least {feature}", feature=feature),
        counted=feature,
    )


def _sentence(game: GameInfo, step: Step, clauses: Sequence[str]) -> str:
    order = preference_of(game, step.feature).order(step.most)
    return as_sentence(msg("{when}, {order}", when=_when(clauses), order=order) if clauses else order)


def sentence(game: GameInfo, step: Step) -> str:
    return _sentence(game, step, [clause for clause, _ in _clauses(game, step.when)] if step.when else [])


def headed(game: GameInfo, step: Step) -> tuple[str, str]:
    """The situation that it belongs to, if any, and its sentence under that heading."""
    clauses = _clauses(game, step.when) if step.when else []
    where = preference_of(game, step.feature).where
    candidates = (_clauses(game, where) if where else []) + clauses
    heading = next((heading for _, heading in candidates if heading), "")
    rest = [clause for clause, its in clauses if not its or its != heading]
    return capitalised(heading), _sentence(game, step, rest)


def reason_for(game: GameInfo, step: Step) -> str:
    return msg(step.why) if step.why else preference_of(game, step.feature).reason(step.most)
