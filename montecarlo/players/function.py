"""A player that is a function, and the `@strategy` decorator. Declaring one compiles nothing."""

import inspect
import numbers
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, Self

from ..core.errors import InputError
from ..core.text import shown
from ..games.catalog import name_meant
from ..jit.compiler.compiling import compile_strategy, parameter_block
from ..jit.compiler.modules import late_modules, lending
from ..jit.compiler.references import BoundFunction, fingerprint, users_code
from ..kit.info import GameInfo
from .fallback import Fallback
from .protocol import AsPython, Bot, Player

Function = Callable[..., Any]


@dataclass(frozen=True, eq=False, repr=False)
class Strategy(Player, BoundFunction):
    """A function that picks moves, with values for its parameters."""

    function: Function
    modules: Mapping[str, ModuleType] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.spec or self.function.__name__

    @property
    def about(self) -> str:
        return " ".join(inspect.cleandoc(self.function.__doc__ or "").split("\n\n")[0].split())

    @property
    def description(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @property
    def defaults(self) -> dict[str, Any]:
        return {p.name: p.default for p in list(inspect.signature(self.function).parameters.values())[3:]}

    @property
    def tunable(self) -> dict[str, Any]:
        return {name: value for name, value in self.parameters.items() if isinstance(value, numbers.Real)}

    @property
    def origin(self) -> str:
        return f"{self.function.__code__.co_filename}, line {self.function.__code__.co_firstlineno}"

    @property
    def command_spec(self) -> str:
        function, file = self.function, self.function.__code__.co_filename
        findable = function.__module__ != "__main__" and function.__qualname__.isidentifier() and Path(file).is_file()
        return super().command_spec or (self.with_alias(f"{file}:{self.full_label}") if findable else "")

    def fingerprint(self) -> str:
        return fingerprint(self)

    def authors_code(self) -> set[FunctionType | ModuleType | type]:
        return users_code(self)

    def prepare(self, game: GameInfo, *, interpret: bool = False) -> Bot:
        if interpret and not self.is_built_in:
            return Bot(as_python=self._as_python())
        view, as_python = game.view, self._as_python()
        compiled, fallback = compile_strategy(view, self), Fallback(self.label, view, as_python)
        block = parameter_block(self, fallback.callback)
        return Bot(
            compiled.address,
            block,
            as_python,
            compiled.notice,
            fallback=fallback,
            callees={} if compiled.address else None,
        )

    def with_modules(self) -> Self:
        """With those that it imports as it runs, and that they do."""
        strategy, tried = self, set(self.modules)
        while not self.is_built_in and (found := late_modules(strategy, tried)):
            strategy = replace(strategy, modules={**strategy.modules, **found})
        return strategy

    def _as_python(self) -> AsPython:
        choose = partial(self.function, **self.settings) if self.settings else self.function
        return lending(self.modules)(choose) if self.modules else choose

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return self.function(*args, **(dict(self.settings) | keywords))


def _check_signature(function: Function) -> None:
    if not inspect.isfunction(function):
        raise InputError(f"A strategy must be a plain function, not {shown(function)}.")
    parameters = list(inspect.signature(function).parameters.values())
    positional = [p for p in parameters[:3] if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    if len(positional) < 3 or any(p.default is p.empty for p in parameters[3:]):
        raise InputError(f"{function.__name__} must take (view, moves, rng), and give any other parameter a default.")


def strategy(
    game: object = None,
    *,
    ranges: Mapping[str, tuple[float, float]] | None = None,
    tips: Mapping[str, str] | None = None,
) -> Callable[[Function], Strategy]:
    """Declares `function(view, moves, rng, parameter=default, ...)` a strategy for a game, or without one for all.

    The game is given by its name or its class.

    `ranges` gives `tune` the (low, high) of parameters. `tips` words parameters as advice, which a value of zero
    turns off.
    """
    if callable(game) and not inspect.isclass(game):
        raise InputError('Name the game, as in @mc.strategy("kurko"), or write @mc.strategy() for any game.')
    name = None if game is None else name_meant(game)

    def declare(function: Function) -> Strategy:
        _check_signature(function)
        declared = Strategy(function, game=name)
        spans = {}
        for parameter, span in (ranges or {}).items():
            if not (isinstance(span, tuple | list) and len(span) == 2 and span[0] < span[1]):
                raise InputError(f"The range of {parameter} must be (low, high), not {shown(span)}.")
            spans[declared.parameter(parameter)] = (span[0], span[1])
        return replace(declared, ranges=spans, tips={declared.parameter(p): tip for p, tip in (tips or {}).items()})

    return declare
