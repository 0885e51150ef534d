"""What a game says about itself, as `GAME` in its `about.py`. Loading it needs no compiler."""

import pkgutil
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, TypeVar

from ...core.errors import InputError
from ...core.text import as_typed, listed, pick, whole_number
from .counters import Counters
from .house_rules import HouseRules, Rule
from .notation import Pack

Rules = TypeVar("Rules", bound=HouseRules, contravariant=True)


class Aim(StrEnum):
    """What a player wants of a game."""

    WIN = "win"
    MONEY = "money"
    LOW_PENALTY = "penalty"  # where nearly everyone ties for the win
    NOT_LOSING = "not_losing"  # where all but one share it


@dataclass(frozen=True)
class Option:
    """An option of `advise`."""

    about: str
    lists: bool = True  # it lists cards or seats, so that a second one must not replace the first


@dataclass(frozen=True)
class Starter:
    """The strategy that `new` writes."""

    body: str  # what follows its name
    imports: str = ""


@dataclass(frozen=True, eq=False)
class Game(Generic[Rules]):
    name: str
    about: str
    players: Sequence[int]
    default_players: int
    pack: Pack
    house_rules: type[Rules]
    deck: Callable[[Rules], list[int]]
    hand_size: int
    moves: Sequence[str]  # the notation, by number
    counters: Counters
    score_unit: str
    score_swing: int  # roughly how far a score moves when a deal goes another way
    most_score: Callable[[Rules, int], int]  # that so many deals can give one side, or one seat for money
    most_moves: Callable[[int], int]  # in a deal, by the number of players
    turns: int  # how far odds by turn go
    default_deals: int
    deals_per_match: int  # roughly, to size runs of matches
    search_playouts: int
    training_moves: int  # how many `train` plays by default, to take about a minute
    starter: Starter
    lowest_wins: bool = False
    scores_in_twos: bool = False
    partnership: Callable[[int, Rules], bool] = lambda players, rules: False
    conflict: Callable[[int, Rules], str] = lambda players, rules: ""  # why a set-up cannot be played
    aim: Callable[[Rules, str], Aim] = lambda rules, unit: Aim.WIN
    one_loser: Callable[[Rules], bool] = lambda rules: True  # where the aim is not to win: is just one left out?
    target: Callable[[Rules], int] = lambda rules: 0  # the score that brings a match to its end, if one does
    match_length: Callable[[Rules], int | None] = lambda rules: None  # in deals, where the rules fix it
    critic_trust: float = 0  # in training, how far a critic's forecast stands in for the rest of a long deal
    search_caution: float = 1.5  # more where the playouts are few for their noise
    for_money: bool = False  # each seat has its own score, in cents
    seat_wins: tuple[str, ...] = ()  # the events by which one seat of a side wins a deal
    dealer_extra: int = 0
    turned_card: str = ""  # the name of a card turned up after the hands
    moves_while: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the notation where a feature is 1
    advice_options: Mapping[str, Option] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.name.capitalize()

    @property
    def rules(self) -> list[Rule[Any]]:
        return list(self.house_rules.declared.values())

    def __reduce__(self) -> tuple[Any, ...]:
        return pkgutil.resolve_name, (f"montecarlo.games.{self.name}.about:GAME",)

    @property
    def player_counts(self) -> str:
        counts = self.players
        return f"{counts[0]} to {counts[-1]}" if len(counts) > 2 else listed(counts, "or")

    def read_players(self, typed: object) -> int:
        if typed is None:
            return self.default_players
        with suppress(InputError):
            if (players := whole_number(typed, "players", 0, 99)) in self.players:
                return players
        raise InputError(f"{self.title} is for {self.player_counts} players, not {as_typed(typed)[:40]}.")

    def rule(self, name: object) -> Rule[Any]:
        return self.house_rules.declared[pick(name, self.house_rules.declared, f"{self.title} house rule")]

    def read_rules(self, typed: Mapping[str, object] | None, players: int) -> HouseRules:
        named = ((self.rule(name), value) for name, value in (typed or {}).items())
        rules = self.house_rules({rule.name: rule.read(value) for rule, value in named})
        if reason := self.conflict(players, rules):
            raise InputError(f"{self.title}: {reason}.")
        return rules

    def sides(self, players: int, rules: Rules) -> list[list[int]]:
        count = 2 if self.partnership(players, rules) else players
        return [list(range(side, players, count)) for side in range(count)]
