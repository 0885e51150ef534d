"""`check`: whether a game is sound."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Any

from ..analysis.options import Count, read_seed, read_setup, seated
from ..analysis.rules_files import RulesGiven
from ..core.errors import InputError, RunError
from ..core.progress import ProgressBar
from ..core.spreadsheets import as_csv
from ..core.text import plural
from ..games.catalog import Named, find_game
from ..kit.house_rules import Rule, RuleValue
from ..kit.info import GameInfo
from ..players.specs import find_player
from ..simulation.setup import Setup
from ..simulation.threads import interruptibly
from ..table.soundness import TESTS
from .train import read_effort

_COMPILES = "it compiles"


@dataclass(frozen=True, repr=False)
class Check:
    game: str
    seed: int
    tables: list[str]
    faults: dict[str, str]  # by check; empty where it passed

    @property
    def passed(self) -> bool:
        return not any(self.faults.values())

    def to_dict(self) -> dict[str, Any]:
        """As `--format json` prints it."""
        checks = [{"name": name, "passed": not fault, "fault": fault} for name, fault in self.faults.items()]
        return {"game": self.game, "seed": self.seed, "tables": self.tables, "passed": self.passed, "checks": checks}

    def to_csv(self) -> str:
        return as_csv([["name", "passed", "fault"], *([name, not fault, fault] for name, fault in self.faults.items())])

    def __repr__(self) -> str:
        title, told = self.game.replace("_", " ").title(), set[str]()
        lines = [f"{title}, played at random at {plural(len(self.tables), 'table')}, seed {self.seed}."]
        for name, fault in self.faults.items():
            lines.append(f"  {'FAILED' if fault else 'passed'}  {name}")
            if (cause := fault.partition("\n")[0]) not in told:
                lines += [f"          {line}" for line in fault.splitlines()]
            told.add(cause)
        return "\n".join(lines)


def _other_values(rule: Rule) -> list[RuleValue]:
    if isinstance(rule.default, bool):
        return [not rule.default]
    values = rule.choices or (rule.span[0], min(rule.span[1], 2 * int(rule.default) + 1))
    return [value for value in values if value != rule.default]


def _tables(game: GameInfo, players: Count, rules: RulesGiven, seed: int) -> Iterator[Setup]:
    """The one asked for; or else the usual one, each other number of players, and each house rule changed."""
    yield read_setup(game, players, rules, "match", seed)
    if players is None and not rules:
        counts = [(count, dict[str, RuleValue]()) for count in game.players if count != game.default_players]
        changes = [(None, {name: value}) for name, rule in game.rules.items() for value in _other_values(rule)]
        for count, changed in (*counts, *changes):
            with suppress(InputError):  # the game says that it cannot be played so
                yield read_setup(game, count, changed, "match", seed)


def check(
    game: Named, *, players: Count = None, rules: RulesGiven = None, effort: Count = None, seed: Count = None
) -> Check:
    """Plays a game at random, and tests all that the toolkit relies on. `effort` scales the number of games."""
    found, scale, seed = find_game(game), read_effort(effort), read_seed(seed)
    tables, faults = list(_tables(found, players, rules, seed)), dict.fromkeys([_COMPILES, *TESTS], "")
    try:
        interruptibly(found.code)
    except (InputError, RunError) as error:
        return Check(found.name, seed, [], {_COMPILES: str(error)})
    with closing(ProgressBar(f"{found.title}: check")) as bar:
        for number, table in enumerate(tables):
            for place, (name, test) in enumerate(TESTS.items()):
                try:
                    if not faults[name]:
                        unit = "deal" if table.match_length == 1 else "match"
                        test(seated(replace(table, unit=unit), [find_player(found, "random")]), scale)
                except (InputError, RunError) as error:
                    faults[name] = str(error)
                bar.show(number * len(TESTS) + place + 1, len(tables) * len(TESTS))
    return Check(found.name, seed, [str(table.table) for table in tables], faults)
