"""What a game says about itself. Loading it needs no compiler."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from ...core.errors import InputError
from ...core.text import as_typed, listed, pick, real_number, truth, whole_number
from .counters import Counters
from .notation import Pack

RuleValue = int | float | bool | str
Rules = Mapping[str, Any]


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
class Rule:
    """A house rule. Its default's type says what it takes: one of `choices`, or a number within `span`."""

    name: str
    default: RuleValue
    about: str
    choices: tuple[RuleValue, ...] = ()
    span: tuple[int, int] = (1, 1000)

    @property
    def allowed(self) -> str:
        if isinstance(self.default, bool):
            return "true or false"
        return listed(self.choices, "or") if self.choices else f"{self.span[0]:,} to {self.span[1]:,}"

    def read(self, typed: object) -> RuleValue:
        what = f"House rule {self.name}"
        if isinstance(self.default, bool):
            return truth(typed, what)
        if self.choices:
            by_name = {as_typed(choice): choice for choice in self.choices}
            return by_name[pick(as_typed(typed), by_name, f"value of {self.name}")]
        if isinstance(self.default, float):
            return real_number(typed, what, *self.span)
        return whole_number(typed, what, *self.span)

    def stored(self, value: RuleValue) -> RuleValue:
        """As compiled code reads it: a word is its place among the choices."""
        return self.choices.index(value) if isinstance(value, str) else value


@dataclass(frozen=True)
class Game:
    name: str
    about: str
    players: Sequence[int]
    default_players: int
    pack: Pack
    deck: Callable[[Rules], list[int]]
    hand_size: int
    moves: Sequence[str]  # the notation, by number
    rules: tuple[Rule, ...]
    counters: Counters
    score_unit: str
    score_swing: int  # roughly how far a score moves when a deal goes another way
    turns: int  # how far odds by turn go
    default_deals: int
    deals_per_match: int  # roughly, to size runs of matches
    search_playouts: int
    lowest_wins: bool = False
    partnership: Callable[[int, Rules], bool] = lambda players, rules: False
    conflict: Callable[[int, Rules], str] = lambda players, rules: ""  # why a set-up cannot be played
    aim: Callable[[Rules, str], Aim] = lambda rules, unit: Aim.WIN
    one_loser: Callable[[Rules], bool] = lambda rules: True  # where the aim is not to win: is just one left out?
    search_caution: float = 1.0  # more where the playouts are few for their noise
    for_money: bool = False  # each seat has its own score, in cents
    seat_wins: tuple[str, ...] = ()  # the events by which one seat of a side wins a deal
    dealer_extra: int = 0
    turned_card: str = ""  # the name of a card turned up after the hands
    advice_options: Mapping[str, Option] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.name.capitalize()

    def module(self, part: str) -> Any:
        return importlib.import_module(f"montecarlo.games.{self.name}.{part}")

    def __reduce__(self) -> tuple[Any, ...]:
        from ..catalog import find_game

        return find_game, (self.name,)

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def player_counts(self) -> str:
        counts = self.players
        return f"{counts[0]} to {counts[-1]}" if len(counts) > 2 else listed(counts, "or")

    def read_players(self, typed: object) -> int:
        if typed is None:
            return self.default_players
        try:
            if (players := whole_number(typed, "players", 0, 99)) in self.players:
                return players
        except InputError:
            pass
        raise InputError(f"{self.title} is for {self.player_counts} players, not {as_typed(typed)[:40]}.")

    def rule(self, name: object) -> Rule:
        by_name = {rule.name: rule for rule in self.rules}
        return by_name[pick(name, by_name, f"{self.title} house rule")]

    def read_rules(self, typed: Rules | None, players: int) -> dict[str, RuleValue]:
        """Every house rule's value."""
        rules = {rule.name: rule.default for rule in self.rules}
        for name, value in (typed or {}).items():
            rule = self.rule(name)
            rules[rule.name] = rule.read(value)
        if reason := self.conflict(players, rules):
            raise InputError(f"{self.title}: {reason}.")
        return rules

    def changed_rules(self, rules: Rules) -> dict[str, RuleValue]:
        return {
            rule.name: rules[rule.name] for rule in self.rules if rules.get(rule.name, rule.default) != rule.default
        }

    def sides(self, players: int, rules: Rules) -> list[list[int]]:
        count = 2 if self.partnership(players, rules) else players
        return [list(range(side, players, count)) for side in range(count)]
