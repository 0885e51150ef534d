"""One page that sets variants side by side, and says in plain words what each change does."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from montecarlo.analysis.answers import AnswerSet
from montecarlo.analysis.figures import Course
from montecarlo.core.text import listed
from montecarlo.stats.estimate import UNDEFINED, Estimate
from montecarlo.text.charts.frames import estimate_frame, labelled
from montecarlo.text.charts.plots import Chart, Dots
from montecarlo.text.charts.variants import is_shown
from montecarlo.text.formats import number, opening
from montecarlo.text.layout import Cell, Grid, Text

from ..document import Part, Section, Table, text_table

_SLIGHT = 0.03  # of the figure, or for a seat of all the games
_MOST_CHARTED = 6  # variants


@dataclass(frozen=True)
class Character:
    """Of one variant, or of its difference from the first."""

    course: Course
    skill: Estimate


@dataclass(frozen=True, kw_only=True)
class _Trait:
    name: str
    of: Callable[[Character], Estimate | None]
    more: str  # with places for "a little" and for the games
    less: str
    meaning: str
    counted: str = ""  # what follows its number, unless it is a share
    is_seat: bool = False

    @property
    def topic(self) -> str:
        return "seat fairness" if self.is_seat else self.name.replace("winner known", "how early the winner is known")

    @property
    def scale(self) -> int:
        return 1 if self.counted else 100

    def roughly(self, value: float, digits: int) -> str:
        sign, unit = ("+", "") if self.is_seat else ("", "" if self.counted else "%")
        return f"{value * self.scale:{sign},.{digits}f}{unit}"

    def found(self, character: Character) -> Estimate:
        return self.of(character) or UNDEFINED

    def cell(self, character: Character) -> Cell:
        unit = "" if self.counted or self.is_seat else "%"
        return number(self.found(character), scale=self.scale, unit=unit, signed=self.is_seat)

    def size(self, first: Character, gap: Character) -> float:
        """Of a change, as a part of what there was."""
        whole = 1 if self.is_seat else abs(self.found(first).value)
        return abs(self.found(gap).value) / whole if whole else 1


def _seat(name: str, who: str, of: Callable[[Any], Estimate]) -> _Trait:
    return _Trait(
        name=name,
        of=lambda each: of(each.course.seat_advantage),
        more=f"{who} does {{}}better",
        less=f"{who} does {{}}worse",
        meaning=f"wins in 100 above a fair share for {who}; 0 is fair",
        is_seat=True,
    )


def _traits(has_third_side: bool, duel: str) -> Iterator[_Trait]:
    if has_third_side:
        yield _seat("first seat", "the seat after the first dealer", lambda edges: edges.first)
    yield _seat("dealer's seat", "the side that deals first", lambda edges: edges.dealer)
    yield _Trait(
        name="length",
        of=lambda each: each.course.length.moves,
        more="{1} are {0}longer",
        less="{1} are {0}shorter",
        meaning="the moves of all the players together",
        counted=" moves",
    )
    yield _Trait(
        name="skill",
        of=lambda each: each.skill,
        more="skill counts for {}more",
        less="skill counts for {}less",
        meaning=f"for {duel}, 0% would be a lottery and 100% a certain win",
    )
    yield _Trait(
        name="real choices",
        of=lambda each: each.course.choices,
        more="a player has a choice {}more often",
        less="a player has a choice {}less often",
        meaning="how often in a deal one player has more than one legal move",
        counted=" times a deal",
    )
    yield _Trait(
        name="lead changes",
        of=lambda each: each.course.lead_changes,
        more="the lead changes hands {}more often",
        less="the lead changes hands {}less often",
        meaning="how often a new side goes ahead alone",
        counted=" times",
    )
    yield _Trait(
        name="comebacks",
        of=lambda each: each.course.comebacks,
        more="the winner comes from behind {}more often",
        less="the winner comes from behind {}less often",
        meaning="how often the winner was behind at some time",
    )
    yield _Trait(
        name="winner known",
        of=lambda each: each.course.settled,
        more="the winner is known {}later",
        less="the winner is known {}sooner",
        meaning="how much has been played when the winner takes the lead for good",
    )


@dataclass(frozen=True)
class _Page:
    labels: Sequence[str]
    levels: Sequence[Character]
    gaps: Sequence[Character]
    traits: Sequence[_Trait]
    units: str

    def direction(self, trait: _Trait, gap: Character) -> int:
        """0 unless it is shown, allowing for all the comparisons on the page."""
        found = trait.found(gap)
        return found.sign() if is_shown(found, len(self.gaps) * len(self.traits)) else 0

    def _change(self, trait: _Trait, gap: Character) -> str:
        words = trait.more if self.direction(trait, gap) > 0 else trait.less
        return opening(words.format("a little " if trait.size(self.levels[0], gap) < _SLIGHT else "", self.units))

    def _sentence(self, trait: _Trait, level: Character, gap: Character) -> str:
        words, now, before = self._change(trait, gap), trait.found(level), trait.found(self.levels[0])
        if trait.is_seat and abs(abs(now.value) - abs(before.value)) > now.reach + before.reach:
            words += ", which is " + ("fairer" if abs(now.value) < abs(before.value) else "less fair")
        for digits in itertools.count(
            0 if not trait.is_seat and min(now.value, before.value) * trait.scale > 10 else 1
        ):
            new, old = (trait.roughly(each.value, digits) for each in (now, before))
            if new != old:
                break
        return f"{words}: {new}{' wins in 100 on a fair share' if trait.is_seat else trait.counted}, against {old}."

    def findings(self) -> Table:
        rows = []
        for label, level, gap in zip(self.labels[1:], self.levels[1:], self.gaps, strict=True):
            sizes = {trait: trait.size(self.levels[0], gap) for trait in self.traits if self.direction(trait, gap)}
            sentences = [self._sentence(trait, level, gap) for trait in sorted(sizes, key=sizes.__getitem__)[::-1]]
            topics = dict.fromkeys(trait.topic for trait in self.traits)
            if rest := listed((each for each in topics if each not in (trait.topic for trait in sizes)), "or"):
                sentences.append(f"No change is shown in {rest}.")
            rows.append([label, " ".join(sentences)])
        return text_table("changes", Grid("", ["with", "what changes, the most first"], rows, 2))

    def table(self) -> Table:
        def cell(trait: _Trait, level: Character, gap: Character | None) -> Text:
            mark = {1: "▲ ", -1: "▼ ", 0: ""}[self.direction(trait, gap) if gap else 0]
            return replace(trait.cell(level), text=mark + trait.cell(level).text)

        variants = list(zip(self.labels, self.levels, [None, *self.gaps], strict=True))
        rows = [[label, *(cell(trait, level, gap) for trait in self.traits)] for label, level, gap in variants]
        tones = [
            ["", *("shade2" if gap and self.direction(t, gap) else "" for t in self.traits)] for *_, gap in variants
        ]
        entries = [(label, t.name, "level", t.found(level)) for label, level, _ in variants for t in self.traits]
        entries += [
            (label, t.name, "difference", t.found(gap)) for label, _, gap in variants[1:] for t in self.traits if gap
        ]
        note = (
            f"▲ and ▼ mark what is shown to differ from {self.labels[0]} on the same shuffles, allowing for all these "
            "comparisons at once. Brackets are 95% intervals. "
        ) + " ".join(f"{opening(trait.name)}: {trait.meaning}." for trait in self.traits)
        grid = Grid("", ["", *(trait.name for trait in self.traits)], rows)
        return Table("variants", grid, estimate_frame(entries, "variant", "figure", "kind"), note, True, tones)

    def charts(self) -> tuple[Chart, ...]:
        """Of the two figures that change the most."""

        def sizes(trait: _Trait) -> list[float]:
            return [trait.size(self.levels[0], gap) if self.direction(trait, gap) else 0 for gap in self.gaps]

        def chart(trait: _Trait) -> Chart:
            _, label, gap = max(zip(sizes(trait), self.labels[1:], self.gaps, strict=True), key=lambda each: each[0])
            frame = labelled(dict(zip(self.labels, map(trait.found, self.levels), strict=True)), "variant")
            measure = trait.counted.strip() or f"{trait.name} (%)"
            plot = Dots(frame=frame, measure=measure, scale=trait.scale, signed=trait.is_seat)
            return Chart(
                "variants-" + re.sub(r"\W+", "-", trait.name), f"{self._change(trait, gap)} with {label}", plot
            )

        changed = sorted((trait for trait in self.traits if any(sizes(trait))), key=lambda trait: -max(sizes(trait)))
        return tuple(map(chart, changed[:2])) if len(self.labels) <= _MOST_CHARTED else ()


def what_changes(
    found: AnswerSet[Any, Any], levels: Sequence[Character], gaps: Sequence[Character], duel: str
) -> list[Section]:
    """`duel` names the two strategies by which skill was measured."""
    traits = list(_traits(any(len(answer.figures.sides) > 2 for answer in found.answers), duel))
    page = _Page([answer.variant for answer in found.answers], levels, gaps, traits, found.first.request.units)
    findings: list[Part] = [*found.first.request.notes, page.findings()]
    return [Section(f"Against {page.labels[0]}", findings), Section("Side by side", [page.table(), page.charts()])]
