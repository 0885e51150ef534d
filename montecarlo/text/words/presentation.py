"""How any result is told: what it comes to, what was played, and the figures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...analysis.answers import AnswerSet
from ...core.text import as_typed, plural
from ..formats import line_up
from ..layout import Block


@dataclass(frozen=True)
class Presentation:
    summary: str  # what was played
    body: Sequence[Block]
    partial: bool
    conclusion: str = ""
    exact: bool = False  # it has no intervals
    notes: Sequence[str] = ()

    @property
    def warnings(self) -> list[str]:
        stopped = ["PARTIAL: the run was stopped early, and these are the figures so far."] if self.partial else []
        return [*stopped, *self.notes]

    def blocks(self) -> list[Block]:
        conclusion = [self.conclusion] if self.conclusion else []
        return [
            *self.warnings,
            *conclusion,
            self.summary,
            *self.body,
            *(["Ranges in brackets are 95% intervals."] if not self.exact else []),
        ]


def present(
    answer_set: AnswerSet[object, object],
    body: Iterable[Block],
    size: str = "{}",
    *,
    seated: bool = True,
    conclusion: str = "",
) -> Presentation:
    """`size` has a place for the number of games."""
    first, requests = answer_set.first.request, [answer.request for answer in answer_set.answers]
    shared = {
        name: value
        for name, value in first.setup.rules.changed().items()
        if all(r.rules[name] == value for r in requests)
    }
    players = [f"{first.players} players"] if len({request.players for request in requests}) == 1 else []
    table = [first.game.title, *players, *(f"{name}={as_typed(value)}" for name, value in shared.items())]
    if first.scores:
        table.append(f"from a score of {' to '.join(map(str, first.scores))}")
    facts = [
        size.format(plural(answer_set.first.n, first.unit)),
        f"seed {first.seed}",
        *([line_up(first.strategies)] if seated else []),
    ]
    notes = list(dict.fromkeys(note for request in requests for note in request.notes))
    summary = f"{', '.join(table)}: {', '.join(facts)}."
    summary += "".join(f" {name} is {spec}." for name, spec in first.naming.aliases.items())
    return Presentation(summary, list(body), answer_set.first.partial, conclusion, notes=notes)
