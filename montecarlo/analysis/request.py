"""What was asked, which every result keeps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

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


@dataclass(frozen=True)
class Naming:
    """How to ask again, where the set-up does not show it."""

    specs: list[str]  # the strategies as named
    all_findable: bool  # by a command; a function given in Python is not
    varied: Varied | None = None
    made_for: dict[str, str] | None = None  # by label, the table of each that was made for one

    @classmethod
    def of(cls, players: Sequence[Player], varied: Varied | None = None) -> "Naming":
        tables = {part.label: str(part.made_for) for player in players for part in player.parts if part.made_for}
        return cls([player.label for player in players], all(player.spec for player in players), varied, tables or None)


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
