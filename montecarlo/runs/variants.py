"""One question put to one table, or side by side to several that differ in one thing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from ..core.errors import InputError
from ..core.text import as_list, as_typed, assignment, pick
from ..engine.setup import Setup
from ..games.catalog import find_game
from ..players.protocol import Player
from ..stats.estimate import Curve
from ..stats.planning import differences, transformed
from .answers import Answer, Findings
from .figures import Groups
from .options import Count, Vary, read_setup, read_strategies, with_score
from .outcomes import Outcomes
from .request import Naming, Request, Varied
from .rows import RowLayout, RowSource
from .rules_files import RulesGiven, typed_rules
from .studies import Study

Figures = TypeVar("Figures")


@dataclass(frozen=True)
class Variant:
    setup: Setup  # with nobody seated
    named: Sequence[Player]
    label: str = ""


def _read_vary(vary: Vary) -> tuple[str, list[object]]:
    if isinstance(vary, str):
        name, text = assignment(vary, "--vary")
        vary = {name: [value.strip() for value in text.split(",") if value.strip()]}
    if not isinstance(vary, Mapping) or len(vary) != 1 or not 2 <= len(as_list(*vary.values())) <= 32:
        raise InputError("Vary one thing over 2 to 32 values, as in players=2,4.")
    ((name, values),) = vary.items()
    return as_typed(name), as_list(values)


def read_variants(
    game: object,
    players: Count,
    rules: RulesGiven,
    unit: str,
    seed: int,
    specs: object,
    vary: Vary,
    interpret: bool,
    score: object = None,
) -> tuple[list[Variant], Naming]:
    """One variant, unlabelled, if nothing is varied."""
    found = find_game(game)
    named, typed = read_strategies(found, specs), typed_rules(found, rules)

    def setup_with(count: Count = players, **changed: object) -> Setup:
        merged = {found.rule(rule).name: value for rule, value in typed.items()} | changed
        return with_score(replace(read_setup(game, count, merged, unit, seed), interpret=interpret), score)

    if vary is None:
        return [Variant(setup_with(), named)], Naming.of(named)
    name, values = _read_vary(vary)
    if "." in name:
        owner, _, parameter = name.rpartition(".")
        names = {key: player for player in named for key in (player.name.rpartition(":")[2], player.name)}
        chosen = names[pick(owner, names, "strategy at this table")]
        parameter = chosen.parameter(parameter)
        versions = [chosen.using(**{parameter: value}) for value in values]
        tables = [(setup_with(), [version if p is chosen else p for p in named]) for version in versions]
        varied = Varied(f"{owner}.{parameter}", [as_typed(version.settings[parameter]) for version in versions])
    elif (name := pick(name, ["players", *found.house_rules.declared], "thing to vary")) == "players":
        tables = [(setup_with(as_typed(value)), named) for value in values]
        varied = Varied(name, [str(setup.players) for setup, _ in tables])
    else:
        tables = [(setup_with(players, **{name: value}), named) for value in values]
        varied = Varied(name, [as_typed(setup.rules[name]) for setup, _ in tables])
    variants = [Variant(*table, label) for table, label in zip(tables, varied.labels, strict=True)]
    return variants, Naming.of(variants[0].named, varied)


class SideBySide(Generic[Figures]):
    """`ask` outlines one variant's figures, and may append more tables to `setups`."""

    def __init__(
        self, labels: Sequence[str], setups: list[Setup], ask: Callable[[Outcomes], Figures], *, rows: bool = False
    ) -> None:
        tables = [Outcomes(setup, place) for place, setup in enumerate(setups)]
        self._tables, figures = list(zip(labels, tables, strict=True)), [ask(games) for games in tables]
        self.sources = [RowSource(games, {"variant": label} if label else {}) for label, games in self._tables]
        outline = figures + [differences(each, figures[0]) for each in figures[1:]]
        self.study = Study(setups, outline, rows=RowLayout(self.sources) if rows else None)

    @property
    def outlines(self) -> list[Figures]:
        """Of each variant."""
        return self.study.outline[: len(self._tables)]

    def findings(self, command: str, naming: Naming, partial: bool) -> Findings[Figures, Figures]:
        found = transformed(transformed(self.study.answer(), Curve, Curve.trimmed), Groups, Groups.seen)
        answers = [
            Answer(Request.of(command, games.setup, naming), self.study.n, partial, figures, label)
            for (label, games), figures in zip(self._tables, found, strict=False)
        ]
        return Findings(answers, found[len(answers) :])
