"""The table for which a network was trained, or a playbook found."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..core.text import as_typed, listed
from ..kit.house_rules import RuleValue


@dataclass(frozen=True)
class MadeFor:
    players: int
    rules: Mapping[str, RuleValue]  # those that are not the usual
    any_table: bool = False  # it was trained at other tables too

    def is_at(self, other: "MadeFor") -> bool:
        return (self.players, dict(self.rules)) == (other.players, dict(other.rules))

    def __str__(self) -> str:
        rules = listed(f"{name}={as_typed(value)}" for name, value in self.rules.items())
        return f"{self.players} players with {rules or 'the usual rules'}"
