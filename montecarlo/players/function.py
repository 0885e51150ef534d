"""The `@strategy` decorator. Declaring a strategy compiles nothing."""

import functools
import inspect
import numbers
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import Any

from ..core.errors import InputError
from ..core.text import as_typed, pick, real_number, shown, truth, whole_number
from ..games.base.description import Game
from ..games.catalog import find_game

Function = Callable[..., Any]


@dataclass(frozen=True, eq=False)
class Strategy:
    """A function that picks moves, with values for its parameters."""

    function: Function
    game: str | None = None
    ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    tips: Mapping[str, str] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)
    spec: str = ""  # the name or file.py:name by which it was asked for
    searches: bool = False  # the engine plays it, and `function` only declares it
    modules: Mapping[str, ModuleType] = field(default_factory=dict)  # the author's own, which it imports as it runs

    @property
    def is_built_in(self) -> bool:
        return (self.function.__module__ or "").startswith("montecarlo.strategies")

    @property
    def name(self) -> str:
        return self.spec or self.function.__name__

    @property
    def label(self) -> str:
        """Its SPEC: the name, then the parameters that were set."""
        return ",".join([self.name, *(f"{name}={as_typed(value)}" for name, value in self.settings.items())])

    @property
    def about(self) -> str:
        return " ".join(inspect.cleandoc(self.function.__doc__ or "").split("\n\n")[0].split())

    @property
    def defaults(self) -> dict[str, Any]:
        return {p.name: p.default for p in list(inspect.signature(self.function).parameters.values())[3:]}

    @functools.cached_property
    def parameters(self) -> dict[str, Any]:
        return self.defaults | dict(self.settings)

    def parameter(self, typed: object) -> str:
        return pick(typed, self.defaults, f"parameter of {self.name}")

    def using(self, /, **values: object) -> "Strategy":
        """The same strategy with other values for some parameters."""
        settings = dict(self.settings)
        for typed, value in values.items():
            name = self.parameter(typed)
            settings[name] = _like(self.defaults[name], value, f"Parameter {name} of {self.name}")
        return replace(self, settings=settings)

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return self.function(*args, **(dict(self.settings) | keywords))

    def __repr__(self) -> str:
        return f"<strategy {self.label} for {self.game or 'any game'}>"


def distinct_labels(strategies: Sequence[Strategy]) -> list[str]:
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


def _check_signature(function: Function) -> None:
    if not inspect.isfunction(function):
        raise InputError(f"A strategy must be a plain function, not {shown(function)}.")
    parameters = list(inspect.signature(function).parameters.values())
    positional = [p for p in parameters[:3] if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    if len(positional) < 3 or any(p.default is p.empty for p in parameters[3:]):
        raise InputError(f"{function.__name__} must take (view, moves, rng), and give any other parameter a default.")


def strategy(
    game: str | None = None,
    *,
    ranges: Mapping[str, tuple[float, float]] | None = None,
    tips: Mapping[str, str] | None = None,
) -> Callable[[Function], Strategy]:
    """Declares `function(view, moves, rng, parameter=default, ...)` a strategy for a game, or without one for all.

    `ranges` gives `tune` the (low, high) of parameters. `tips` words parameters as advice, which a value of zero
    turns off.
    """
    if callable(game):
        raise InputError('Name the game, as in @mc.strategy("kurko"), or write @mc.strategy() for any game.')
    name = None if game is None else find_game(game).name

    def declare(function: Function) -> Strategy:
        _check_signature(function)
        declared = Strategy(function, name)
        spans = {}
        for parameter, span in (ranges or {}).items():
            if not (isinstance(span, tuple | list) and len(span) == 2 and span[0] < span[1]):
                raise InputError(f"The range of {parameter} must be (low, high), not {shown(span)}.")
            spans[declared.parameter(parameter)] = (span[0], span[1])
        return replace(declared, ranges=spans, tips={declared.parameter(p): tip for p, tip in (tips or {}).items()})

    return declare


def search_strategy(game: Game) -> Strategy:
    def search(
        view: Any, moves: Any, rng: Any, playouts: int = game.search_playouts, caution: float = game.search_caution
    ) -> int:
        """Guess the hidden cards, play each move out with expert play, and pick the one that wins most."""
        raise TypeError("search cannot be called from another strategy")

    return Strategy(search, game.name, searches=True)
