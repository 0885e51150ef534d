"""What a run found: an answer for each variant, and how they differ."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ..kit.info import GameInfo
from .json_form import from_json, to_json
from .request import Naming, Request

Figures = TypeVar("Figures", covariant=True)
Gaps = TypeVar("Gaps", covariant=True)


@dataclass(frozen=True)
class Answer(Generic[Figures]):
    request: Request
    n: int
    partial: bool
    figures: Figures
    variant: str = ""

    def heading(self) -> dict[str, Any]:
        """What its JSON starts with."""
        asked = self.request
        return (
            {
                "game": asked.game.name,
                "players": asked.players,
                "rules": dict(asked.rules),
                "unit": asked.unit,
                "n": self.n,
                "partial": self.partial,
                "seed": asked.seed,
                "strategies": list(asked.strategies),
                "version": asked.version,
                "kind": asked.command,
            }
            | ({"score": list(asked.scores)} if asked.scores else {})
            | ({"names": asked.naming.aliases} if asked.naming.aliases else {})
            | ({"notes": asked.notes} if asked.notes else {})
        )

    def to_json(self) -> dict[str, Any]:
        return {**self.heading(), **to_json(self.figures), **({"variant": self.variant} if self.variant else {})}


@dataclass(frozen=True)
class Timing:
    seconds: float
    threads: int


@dataclass(frozen=True)
class Precision:
    """The most that an interval may reach to either side of its value."""

    reach: float
    relative: bool
    cap: int
    cap_if_unseen: int
    reached: bool = False


@dataclass(frozen=True)
class AnswerSet(Generic[Figures, Gaps]):
    answers: Sequence[Answer[Figures]]
    differences: Sequence[Gaps] = ()  # of each later variant from the first, on the same shuffles
    precision: Precision | None = None
    timing: Timing | None = None

    @property
    def first(self) -> Answer[Figures]:
        return self.answers[0]

    @property
    def is_varied(self) -> bool:
        return len(self.answers) > 1

    @property
    def later(self) -> Iterator[tuple[Answer[Figures], Gaps]]:
        """Each variant after the first, with its differences from it."""
        return zip(self.answers[1:], self.differences, strict=True)

    def to_json(self) -> dict[str, Any]:
        data = self.first.heading() if self.is_varied else self.first.to_json()
        if self.is_varied:
            data["variants"] = [answer.to_json() for answer in self.answers]
            data["differences"] = [{"variant": a.variant, **to_json(g, only_estimates=True)} for a, g in self.later]
        closing = {"precision": self.precision, "timing": self.timing}
        return data | {key: to_json(part) for key, part in closing.items() if part}


def read_answer_set(
    data: Mapping[str, Any], game: GameInfo, naming: Naming, figures: type[Figures], gaps: type[Gaps]
) -> AnswerSet[Figures, Gaps]:
    def answer(one: Mapping[str, Any]) -> Answer[Figures]:
        asked = {key: one[key] for key in ("players", "rules", "unit", "seed", "strategies", "version")}
        request = Request(one["kind"], game, naming=naming, scores=tuple(one.get("score", ())), **asked)
        return Answer(request, one["n"], one["partial"], from_json(figures, one), one.get("variant", ""))

    return AnswerSet(
        [answer(one) for one in data.get("variants", [data])],
        [from_json(gaps, one) for one in data.get("differences", ())],
        from_json(Precision, data["precision"]) if "precision" in data else None,
        from_json(Timing, data["timing"]) if "timing" in data else None,
    )
