"""House rules, each declared once, as an attribute of a game's subclass of `HouseRules`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

from ...core.text import as_typed, cents, listed, pick, real_number, shown, truth, whole_number

RuleValue = int | float | bool | str
Value = TypeVar("Value", covariant=True)


class Choice(int):
    """A house rule's word as its number, equal to the word too."""

    words: Sequence[object]

    def __new__(cls, number: int, words: Sequence[object] = ()) -> Self:
        choice = super().__new__(cls, number)
        choice.words = words
        return choice

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, str):
            return int(self) == other
        if other not in self.words:
            raise ValueError(f"this rule is {listed(map(repr, self.words), 'or')}, never {shown(other)}")
        return self.words[self] == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = int.__hash__


@dataclass
class Rule(Generic[Value]):
    """Its default's type says what it takes: one of `choices`, or a number within `span`."""

    default: RuleValue
    about: str
    choices: tuple[RuleValue, ...] = ()
    span: tuple[int, int] = (1, 1000)
    is_money: bool = False
    name: str = field(init=False)

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, rules: None, owner: type) -> Self: ...
    @overload
    def __get__(self, rules: "HouseRules", owner: type) -> Value: ...
    def __get__(self, rules: Any, owner: type) -> Any:
        """As compiled code reads it: a word is its place among the choices."""
        if rules is None:
            return self
        value = rules[self.name]
        return Choice(self.choices.index(value), self.choices) if isinstance(value, str) else value

    def __set__(self, rules: "HouseRules", value: object) -> None:
        raise AttributeError(f"{self.name} is read-only")

    @property
    def codes(self) -> range:
        """The numbers that stand for its words."""
        return range(len(self.choices))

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
            typed = float(typed) if isinstance(typed, Decimal) else typed
            return by_name[pick(as_typed(typed), by_name, f"value of {self.name}")]
        if isinstance(self.default, float):
            return real_number(typed, what, *self.span)
        return (cents if self.is_money else whole_number)(typed, what, *self.span)


def amount(default: int, about: str, span: tuple[int, int] = (1, 1000)) -> Rule[int]:
    return Rule(default, about, span=span)


def stake(default: int, about: str) -> Rule[int]:
    """In cents."""
    return Rule(default, about, span=(0, 10_000), is_money=True)


def one_of(*choices: int | str, about: str) -> Rule[int]:
    """The first is the default."""
    return Rule(choices[0], about, choices)


def probability(default: float, about: str) -> Rule[float]:
    return Rule(default, about, span=(0, 1))


def flag(default: bool, about: str) -> Rule[bool]:
    return Rule(default, about)


class HouseRules(Mapping[str, RuleValue]):
    """A value for every rule. As a mapping it gives them as people write them."""

    declared: ClassVar[dict[str, Rule[Any]]]

    def __init_subclass__(cls) -> None:
        cls.declared = {name: rule for name, rule in vars(cls).items() if isinstance(rule, Rule)}

    def __init__(self, changed: Mapping[str, RuleValue] | None = None) -> None:
        self._values = {name: rule.default for name, rule in self.declared.items()} | dict(changed or {})

    @classmethod
    def from_stored(cls, stored: object) -> Self:
        values = {name: getattr(stored, name) for name in cls.declared}
        words = {
            name: rule.choices[values[name]] for name, rule in cls.declared.items() if isinstance(rule.default, str)
        }
        return cls(values | words)

    def __getitem__(self, name: str) -> RuleValue:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(self._values)

    def changed(self) -> dict[str, RuleValue]:
        return {name: value for name, value in self.items() if value != self.declared[name].default}
