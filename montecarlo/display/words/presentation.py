"""How any result is told: what it comes to, what was played, and the figures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...core.text import as_typed, plural
from ...runs.answers import Findings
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
        return ["PARTIAL: the run was stopped early, and these are the figures so far."] * self.partial + list(
            self.notes
        )

    def blocks(self) -> list[Block]:
        conclusion = [self.conclusion] if self.conclusion else []
        return [
            *self.warnings,
            *conclusion,
            self.summary,
            *self.body,
            *["Ranges in brackets are 95% intervals."] * (not self.exact),
        ]


def present(
    findings: Findings[object, object],
    body: Iterable[Block],
    size: str = "{}",
    *,
    seated: bool = True,
    conclusion: str = "",
) -> Presentation:
    """`size` has a place for the number of games."""
    first, requests = findings.first.request, [answer.request for answer in findings.answers]
    shared = {
        name: value
        for name, value in first.setup.rules.changed().items()
        if all(r.rules[name] == value for r in requests)
    }
    players = [f"{first.players} players"] * (len({request.players for request in requests}) == 1)
    table = [first.game.title, *players, *(f"{name}={as_typed(value)}" for name, value in shared.items())]
    table += [f"from a score of {' to '.join(map(str, first.scores))}"] * bool(first.scores)
    facts = [
        size.format(plural(findings.first.n, first.unit)),
        f"seed {first.seed}",
        *[line_up(first.strategies)] * seated,
    ]
    notes = list(dict.fromkeys(note for request in requests for note in request.notes))
    summary = f"{', '.join(table)}: {', '.join(facts)}."
    return Presentation(summary, list(body), findings.first.partial, conclusion, notes=notes)
