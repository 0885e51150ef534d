"""Everything that decides how the games at one table go."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from ..core.text import as_typed, command_line
from ..kit.house_rules import HouseRules
from ..kit.info import Aim, GameInfo
from ..kit.state import State
from ..kit.states import new_state, pin_cards
from ..players.made_for import MadeFor
from ..players.protocol import Player


class Horizon(Enum):
    """How far play goes on after a move."""

    GAME = auto()
    REPLY = auto()  # until another seat has moved
    TURN = auto()  # until the turn's number changes
    DEAL = auto()


@dataclass(frozen=True)
class Opening:
    """A start from one seat's position: each game guesses the hidden cards, then plays `move`."""

    state: bytes
    move: int
    horizon: Horizon = Horizon.GAME


@dataclass(frozen=True)
class Setup:
    game: GameInfo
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
    def deck(self) -> list[int]:
        return self.game.deck(self.players, self.rules)

    @property
    def match_length(self) -> int | None:
        """In deals, where the rules fix it."""
        return self.game.match_length(self.players, self.rules)

    @property
    def interprets_game(self) -> bool:
        return self.interpret and not self.game.is_shipped

    def setting(self, name: str) -> Any:
        return self.game.setting(name, self.players, self.rules)

    def new_state(self) -> State:
        state = new_state(
            self.game, self.players, self.rules, is_match=self.unit == "match", interpret=self.interprets_game
        )
        state.detailed, state.swing = self.detailed, self.game.sizes.score_swing
        state.first_scores[: len(self.scores)] = self.scores
        if self.pinned:
            pin_cards(state, self.pinned)
        return state

    @property
    def table(self) -> MadeFor:
        return MadeFor(self.players, self.rules.changed())

    @property
    def is_usual(self) -> bool:
        """Whether a champion and a playbook come with the package for this very table."""
        return self.game.is_shipped and self.players == self.game.default_players and not self.rules.changed()

    @property
    def aim(self) -> Aim:
        return self.game.aim(self.players, self.rules, self.unit)

    @property
    def largest_share(self) -> float | None:
        """The most of a win that a side can get: less than all where all but one share it. None if that varies."""
        if self.aim in (Aim.WIN, Aim.MONEY):
            return 1.0
        return 1 / (len(self.sides) - 1) if self.setting("one_loser") else None

    def options(self) -> list[str]:
        """The command-line words for the players, house rules and starting score."""
        words = [] if self.players == self.game.default_players else ["-p", str(self.players)]
        for name, value in self.rules.changed().items():
            words += ["-r", f"{name}={as_typed(value)}"]
        return words + ([f"--score={','.join(map(str, self.scores))}"] if self.scores else [])

    def replay_command(self, index: int) -> str:
        """How to watch one game of this table: a command, or a Python call for a strategy that has no file."""
        specs = [strategy.command_spec for strategy in self.lineup]
        if not all(specs) or not self.game.spec:
            names = (repr(s.command_spec) if s.spec else _python_name(s) for s in self.lineup)
            options = {"players": self.players, "rules": self.rules.changed(), **self.pin_options}
            options |= {"score": list(self.scores)} if self.scores else {}
            options |= {"unit": self.unit, "seed": self.seed, "index": index}
            arguments = ", ".join(f"{name}={value!r}" for name, value in options.items())
            game = repr(self.game.spec) if self.game.spec else self.game.declared.__name__
            return f"mc.replay({game}, strategies=[{', '.join(names)}], {arguments})"
        words = ["montecarlo", "replay", self.game.spec, *self.options()]
        for spec in specs[:1] if len(set(specs)) == 1 else specs:
            words += ["-s", spec]
        for name, value in self.pin_options.items():
            words += [f"--{name}", str(value)]
        if self.unit == "match":
            words += ["--unit", "match"]
        return command_line([*words, "--seed", str(self.seed), "--index", str(index)])


def _python_name(strategy: Player) -> str:
    settings = ", ".join(f"{name}={value!r}" for name, value in strategy.settings.items())
    return strategy.name + (f".using({settings})" if settings else "")
