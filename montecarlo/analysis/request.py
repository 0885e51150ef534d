"""What was asked, which every result keeps."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..core.text import as_typed
from ..core.version import VERSION
from ..kit.house_rules import RuleValue
from ..kit.info import GameInfo
from ..players.protocol import Player
from ..simulation.setup import Setup

UNITS = {"deal": "deals", "match": "matches"}


@dataclass(frozen=True)
class Varied:
    """What `vary` was given, as it would be typed."""

    name: str
    values: list[str]

    @property
    def labels(self) -> list[str]:
        return [f"{self.name}={value}" for value in self.values]


def combinations(varied: Sequence[Varied]) -> list[str]:
    """The label of each. The last thing varies fastest."""
    return list(map(", ".join, itertools.product(*(each.labels for each in varied))))


@dataclass(frozen=True)
class Portrait:
    """What a strategy does."""

    spec: str
    about: str
    steps: list[str]
    parameters: dict[str, str]

    @classmethod
    def of(cls, game: GameInfo, player: Player) -> "Portrait":
        parameters = {name: as_typed(value) for name, value in player.parameters.items()}
        return cls(player.with_alias(player.full_label), player.description, player.sentences(game), parameters)


@dataclass(frozen=True)
class Naming:
    """How to ask again, and who played, where the set-up does not show it."""

    specs: list[str]  # the strategies as named
    all_findable: bool  # by a command; a function given in Python is not
    varied: list[Varied] | None = None
    made_for: dict[str, str] | None = None  # by label, the table of each that was made for one
    portraits: dict[str, Portrait] | None = None  # by label

    @classmethod
    def of(cls, players: Sequence[Player]) -> "Naming":
        tables = {part.label: str(part.made_for) for player in players for part in player.parts if part.made_for}
        specs = [player.with_alias(player.full_label) for player in players]
        return cls(specs, all(player.spec for player in players), made_for=tables or None)

    @property
    def aliases(self) -> dict[str, str]:
        """The SPEC behind each short name."""
        specs = {label: portrait.spec for label, portrait in (self.portraits or {}).items()}
        return {label: spec.partition("=")[2] for label, spec in specs.items() if spec.startswith(f"{label}=")}

    def spec_of(self, label: str) -> str:
        return self.portraits[label].spec if self.portraits and label in self.portraits else label


@dataclass(frozen=True)
class Request:
    command: str
    game: GameInfo
    players: int
    rules: Mapping[str, RuleValue]
    unit: str
    seed: int
    strategies: list[str]  # by seat; in a comparison, the entrants
    naming: Naming
    version: str = VERSION
    scores: tuple[int, ...] = ()  # from which the matches start

    @classmethod
    def of(cls, command: str, setup: Setup, naming: Naming, strategies: Sequence[str] = ()) -> "Request":
        labels = list(strategies) or [player.label for player in setup.lineup]
        return cls(
            command, setup.game, setup.players, setup.rules, setup.unit, setup.seed, labels, naming, scores=setup.scores
        )

    @property
    def notes(self) -> list[str]:
        """On any player that was made for another table."""
        here, tables = str(self.setup.table), self.naming.made_for or {}
        return [f"{name} was made for {table}, not for {here}." for name, table in tables.items() if table != here]

    @property
    def units(self) -> str:
        return UNITS[self.unit]

    @property
    def setup(self) -> Setup:
        """With nobody seated."""
        return Setup(
            self.game, self.players, self.game.house_rules(self.rules), self.unit, self.seed, scores=self.scores
        )
