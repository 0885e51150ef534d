"""House rules, each declared once, in a game's inner class `Rules`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from ..core.errors import InputError
from ..core.text import as_typed, cents, listed, pick, real_number, truth, whole_number
from ..jit.layouts import Choice

RuleValue = int | float | bool | str


@dataclass(frozen=True)
class Rule:
    """Its default's type says what it takes: one of `choices`, or a number within `span`."""

    default: RuleValue
    about: str
    choices: tuple[RuleValue, ...]
    span: tuple[int, int]
    is_money: bool
    name: str = ""

    @property
    def allowed(self) -> str:
        if isinstance(self.default, bool):
            return "true or false"
        return listed(self.choices, "or") if self.choices else f"{self.span[0]:,} to {self.span[1]:,}"

    def read(self, typed: object) -> RuleValue:
        what = f"House rule {self.name}".strip()
        if isinstance(self.default, bool):
            return truth(typed, what)
        if self.choices:
            by_name = {as_typed(choice): choice for choice in self.choices}
            typed = float(typed) if isinstance(typed, Decimal) else typed
            return by_name[pick(as_typed(typed), by_name, f"value of {self.name}")]
        if isinstance(self.default, float):
            return real_number(typed, what, *self.span)
        return (cents if self.is_money else whole_number)(typed, what, *self.span)


def rule(
    default: RuleValue, *others: RuleValue, about: str, span: tuple[int, int] | None = None, cents: bool = False
) -> Any:
    """A house rule, for the game's inner class `Rules`: true or false, one of some words or numbers, or any number
    within `span`. That is by default 0 to 1,000, or for a fraction 0 to 1.
    """
    if not isinstance(default, RuleValue) or any(type(other) is not type(default) for other in others):
        raise InputError("A house rule's values are all words, all whole numbers or all fractions, or True or False.")
    usual_span = (0, 1 if isinstance(default, float) else 10_000 if cents else 1000)
    choices = (default, *others) if others or isinstance(default, str) else ()
    declared = Rule(default, about, () if isinstance(default, bool) else choices, span or usual_span, cents)
    declared.read(default)
    return declared


class HouseRules(Mapping[str, RuleValue]):
    """A value for every rule. Its items are as people write them, and its attributes as a game reads them."""

    def __init__(self, declared: Mapping[str, Rule], changed: Mapping[str, RuleValue] | None = None) -> None:
        values = {name: each.default for name, each in declared.items()} | dict(changed or {})
        vars(self).update(_declared=declared, _values=values)

    @classmethod
    def from_stored(cls, declared: Mapping[str, Rule], stored: object) -> "HouseRules":
        values = {name: getattr(stored, name) for name in declared}
        words = {name: each.choices[values[name]] for name, each in declared.items() if isinstance(each.default, str)}
        return cls(declared, values | words)

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("_values", ()):
            raise AttributeError(f"there is no house rule {name}")
        value, choices = self._values[name], self._declared[name].choices
        return Choice(choices.index(value), choices) if isinstance(value, str) else value

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{name} is read-only")

    def __getitem__(self, name: str) -> RuleValue:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(self._values)

    def changed(self) -> dict[str, RuleValue]:
        return {name: value for name, value in self.items() if value != self._declared[name].default}
