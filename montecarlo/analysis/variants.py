"""One question put to one table, or side by side to several."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from ..players.protocol import Player
from ..simulation.setup import Setup
from ..stats.estimate import Curve
from ..stats.planning import differences, transformed
from .answers import Answer, AnswerSet
from .figures import Groups
from .outcomes import Outcomes
from .request import Naming, Request
from .rows import Details, RowLayout, RowSource
from .studies import Study

Figures = TypeVar("Figures")


@dataclass(frozen=True)
class Variant:
    setup: Setup  # with nobody seated
    named: Sequence[Player]
    label: str = ""


class SideBySide(Generic[Figures]):
    """`ask` outlines one variant's figures, and may append more tables to `setups`."""

    def __init__(
        self,
        labels: Sequence[str],
        setups: list[Setup],
        ask: Callable[[Outcomes], Figures],
        rows: Details | None = None,
    ) -> None:
        tables = [Outcomes(setup, place) for place, setup in enumerate(setups)]
        self._tables, figures = list(zip(labels, tables, strict=True)), [ask(games) for games in tables]
        self.sources = [RowSource(games, {"variant": label} if label else {}) for label, games in self._tables]
        outline = figures + [differences(each, figures[0]) for each in figures[1:]]
        self.study = Study(setups, outline, rows=RowLayout(self.sources, rows) if rows else None)

    @property
    def outlines(self) -> list[Figures]:
        """Of each variant."""
        return self.study.outline[: len(self._tables)]

    def answer_set(self, command: str, naming: Naming, partial: bool) -> AnswerSet[Figures, Figures]:
        found = transformed(transformed(self.study.answer(), Curve, Curve.trimmed), Groups, Groups.seen)
        answers = [
            Answer(Request.of(command, games.setup, naming), self.study.n, partial, figures, label)
            for (label, games), figures in zip(self._tables, found, strict=False)
        ]
        return AnswerSet(answers, found[len(answers) :])
