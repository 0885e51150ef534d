"""Everything that decides how the games at one table go."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from ..core.text import as_typed, command_line
from ..games.base.description import Aim, Game
from ..games.base.house_rules import HouseRules
from ..players.made_for import MadeFor
from ..players.protocol import Player


class Horizon(Enum):
    """How far play goes on after a move."""

    GAME = auto()
    REPLY = auto()  # until another seat has moved
    TURN = auto()  # until the turn's number changes


@dataclass(frozen=True)
class Opening:
    """A start from one seat's position: each game guesses the hidden cards, then plays `move`."""

    state: bytes
    move: int
    horizon: Horizon = Horizon.GAME


@dataclass(frozen=True)
class Setup:
    game: Game
    players: int
    rules: HouseRules
    unit: str
    seed: int = 0
    lineup: tuple[Player, ...] = ()
    interpret: bool = False
    detailed: bool = False
    pinned: Mapping[int, int] = field(default_factory=dict)  # places in the first deck -> cards
    pin_options: Mapping[str, object] = field(default_factory=dict)  # the options that pinned them
    opening: Opening | None = None
    scores: tuple[int, ...] = ()  # by side, from which each game starts

    @property
    def sides(self) -> list[list[int]]:
        return self.game.sides(self.players, self.rules)

    @property
    def table(self) -> MadeFor:
        return MadeFor(self.players, self.rules.changed())

    @property
    def is_usual(self) -> bool:
        """The game's own number of players, and no house rule."""
        return self.players == self.game.default_players and not self.rules.changed()

    @property
    def aim(self) -> Aim:
        return self.game.aim(self.rules, self.unit)

    @property
    def largest_share(self) -> float | None:
        """The most of a win that a side can get: less than all where all but one share it. None if that varies."""
        if self.aim in (Aim.WIN, Aim.MONEY):
            return 1.0
        return 1 / (len(self.sides) - 1) if self.game.one_loser(self.rules) else None

    def options(self) -> list[str]:
        """The command-line words for the players, house rules and starting score."""
        words = [] if self.players == self.game.default_players else ["-p", str(self.players)]
        for name, value in self.rules.changed().items():
            words += ["-r", f"{name}={as_typed(value)}"]
        return words + [f"--score={','.join(map(str, self.scores))}"] * bool(self.scores)

    def replay_command(self, index: int) -> str:
        """How to watch one game of this table: a command, or a Python call for a strategy that has no file."""
        specs = [strategy.command_spec for strategy in self.lineup]
        if not all(specs):
            names = (repr(s.label) if s.spec else _python_name(s) for s in self.lineup)
            options = {"players": self.players, "rules": self.rules.changed(), **self.pin_options}
            options |= {"score": list(self.scores)} if self.scores else {}
            options |= {"unit": self.unit, "seed": self.seed, "index": index}
            arguments = ", ".join(f"{name}={value!r}" for name, value in options.items())
            return f"mc.replay({self.game.name!r}, strategies=[{', '.join(names)}], {arguments})"
        words = ["montecarlo", "replay", self.game.name, *self.options()]
        for spec in specs[:1] if len(set(specs)) == 1 else specs:
            words += ["-s", spec]
        for name, value in self.pin_options.items():
            words += [f"--{name}", str(value)]
        words += ["--unit", "match"] * (self.unit == "match")
        return command_line([*words, "--seed", str(self.seed), "--index", str(index)])


def _python_name(strategy: Player) -> str:
    settings = ", ".join(f"{name}={value!r}" for name, value in strategy.settings.items())
    return strategy.name + (f".using({settings})" if settings else "")
