"""What each strategy of a result does."""

from collections.abc import Iterator, Sequence

from montecarlo.analysis.answers import AnswerSet
from montecarlo.analysis.request import Naming, Portrait
from montecarlo.players.steps import HOW_TO_FOLLOW
from montecarlo.text.layout import Cell, Grid, Text

from ..document import Section, text_table


def _rows(naming: Naming, label: str, portrait: Portrait) -> Iterator[Sequence[Text]]:
    parameters = ", ".join(map("=".join, portrait.parameters.items()))
    about = Cell(portrait.about or "It has no docstring to say what it does.", under=parameters)
    yield [Cell(label, under=naming.aliases.get(label, "")), about]
    yield from (["", f"{number}. {step}"] for number, step in enumerate(portrait.steps, 1))


def portraits_sections(answer_set: AnswerSet[object, object]) -> list[Section]:
    naming = answer_set.first.request.naming
    if not naming.portraits:
        return []
    rows = [row for label, portrait in naming.portraits.items() for row in _rows(naming, label, portrait)]
    notes = [f"Steps: {HOW_TO_FOLLOW}"] if any(portrait.steps for portrait in naming.portraits.values()) else []
    notes += [f"This is how they play with {answer_set.first.variant}."] if answer_set.is_varied else []
    grid = Grid("", ["strategy", "how it plays"], rows, 2)
    return [Section("The strategies", [text_table("strategies", grid, " ".join(notes))])]
