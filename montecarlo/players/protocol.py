"""Whatever chooses moves: a function, search, or any other kind."""

import ctypes
import numbers
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import FunctionType, ModuleType
from typing import TYPE_CHECKING, Any, Self

from ..core.errors import InputError, StrategyError
from ..core.text import as_typed, pick, real_number, shown, truth, whole_number
from ..kit.info import GameInfo
from .made_for import MadeFor

if TYPE_CHECKING:
    from .fallback import Fallback

ALIAS = re.compile(r"[^=,:+/\\]{1,40}")
AsPython = Callable[[Any, Any, Any], object]  # (view, moves, rng) -> a move


@dataclass(frozen=True)
class Bot:
    """A player made ready for one game. The loop calls `address` with (public, own, agent, moves)."""

    address: int = 0  # 0 if it runs as Python
    parameters: Any = None  # a ctypes object, which the code finds at `agent.parameters`
    as_python: AsPython | None = None  # also used to find out why the compiled code failed
    notice: str = ""  # why it runs as Python
    near_best: Callable[[], int] | None = None  # compiles a like function, which gives the set of its likely moves
    needs: Sequence[object] = ()  # what `parameters` points to, kept alive with it
    fallback: "Fallback | None" = None  # which decides where the compiled code trips
    callees: Mapping[str, int] | None = None  # if it may be tailored to a table, its settings that hold addresses

    def check(self) -> None:
        """Raises what it met in a game that was played on a copy, where nothing could stop for it."""
        if self.fallback and (error := self.fallback.error):
            if isinstance(error, KeyboardInterrupt):
                raise error
            raise StrategyError(f"Strategy {self.fallback.name} failed with {type(error).__name__}: {error}")

    @property
    def parameters_address(self) -> int:
        return ctypes.addressof(self.parameters) if self.address else 0


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Player(ABC):
    """The protocol that each kind fills in. A player is plain data until it is prepared, so it can go to a cluster."""

    game: str | None = None  # None if it plays any
    spec: str = ""  # the name or file by which it was asked for
    alias: str = ""  # a short name, for results
    settings: Mapping[str, Any] = field(default_factory=dict)  # the parameters that were set
    ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    tips: Mapping[str, str] = field(default_factory=dict)

    @abstractmethod
    def prepare(self, game: GameInfo, *, interpret: bool = False) -> Bot: ...

    @abstractmethod
    def fingerprint(self) -> str:
        """Changes with anything, other than a numeric parameter, that changes its play."""

    @property
    @abstractmethod
    def about(self) -> str: ...

    @property
    def description(self) -> str:
        """At more length, if there is more to say."""
        return self.about

    def sentences(self, game: GameInfo) -> list[str]:
        """Its steps, if it follows some."""
        return []

    @property
    def cost(self) -> int:
        """Roughly how many times as long as a quick strategy it takes. Default sizes are divided by it."""
        return 1

    @property
    def is_slow(self) -> bool:
        """Too slow to play unless it is asked for by name."""
        return False

    @property
    def defaults(self) -> dict[str, Any]:
        return {}

    @property
    def tunable(self) -> dict[str, Any]:
        """The parameters in which `tune` may search."""
        return {}

    @property
    def parts(self) -> "tuple[Player, ...]":
        """Those who take its seats."""
        return (self,)

    @property
    def made_for(self) -> MadeFor | None:
        """If it was made for one table."""
        return None

    @property
    def origin(self) -> str:
        """Where it is defined, for a message."""
        return self.name

    @property
    def command_spec(self) -> str:
        """The SPEC by which a command could find it, if any."""
        return self.with_alias(self.full_label) if self.spec else ""

    def authors_code(self) -> set[FunctionType | ModuleType | type]:
        """What must travel with it to a cluster."""
        return set()

    @property
    def name(self) -> str:
        return self.spec

    @property
    def full_label(self) -> str:
        """Its SPEC: the name, then the parameters that were set."""
        return ",".join([self.name, *(f"{name}={as_typed(value)}" for name, value in self.settings.items())])

    @property
    def label(self) -> str:
        return self.alias or self.full_label

    def with_alias(self, spec: str) -> str:
        return f"{self.alias}={spec}" if self.alias else spec

    def named(self, name: str) -> Self:
        """The same strategy, with a short name for results."""
        if not (isinstance(name, str) and ALIAS.fullmatch(name.strip()) and name.isprintable()):
            raise InputError(
                f"A strategy's name has 1 to 40 characters, and none of = , : + / \\, unlike {shown(name)}."
            )
        return replace(self, alias=name.strip())

    @cached_property
    def parameters(self) -> dict[str, Any]:
        return self.defaults | dict(self.settings)

    def at(self, seat: int, sides: list[list[int]]) -> "Player":
        """Who sits in a seat of the side that it plays for."""
        return self

    def parameter(self, typed: object) -> str:
        return pick(typed, self.defaults, f"parameter of {self.name}")

    def using(self, /, **values: object) -> Self:
        """The same strategy with other values for some parameters."""
        settings = dict(self.settings)
        for typed, value in values.items():
            name = self.parameter(typed)
            settings[name] = _like(self.defaults[name], value, f"Parameter {name} of {self.name}")
        return replace(self, settings=settings)

    def __repr__(self) -> str:
        return f"<strategy {self.label} for {self.game or 'any game'}>"


def cost_of(players: Iterable[Player]) -> int:
    """Of a table with these players."""
    return max((player.cost for player in players), default=1)


def distinct_labels(strategies: Sequence[Player]) -> list[str]:
    """Their labels, numbered where one comes again."""
    labels = [strategy.label for strategy in strategies]
    return [
        f"{label} ({labels[:place].count(label) + 1})" if label in labels[:place] else label
        for place, label in enumerate(labels)
    ]


def _like(default: object, value: object, what: str) -> object:
    if isinstance(default, bool):
        return truth(value, what)
    if isinstance(default, numbers.Integral):
        try:
            return whole_number(value, what, -(2**63), 2**63 - 1)
        except InputError:
            raise InputError(
                f"{what} must be a whole number like its default, {default}, not {shown(value)}."
            ) from None
    if isinstance(default, numbers.Real):
        return real_number(value, what)
    if isinstance(value, type(default)):
        return value
    raise InputError(f"{what} must be a {type(default).__name__} like its default, not {shown(value)}.")
