"""What a strategy's code refers to: the helpers to compile with it, and a fingerprint of it all."""

import builtins
import dataclasses
import dis
import functools
import hashlib
import inspect
import pickle
import sys
import sysconfig
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import TYPE_CHECKING, Any

from ...core.errors import InputError

_LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")})
_UNSEEDED = ("random", "_random", "numpy.random", "secrets")
_MISSING = object()
CACHED: Any = type(functools.cache(len))


class BoundFunction:
    """What the compiler needs to know of a strategy: a function, and values for its parameters."""

    function: Callable[..., Any]
    settings: Mapping[str, Any]  # the parameters that were set
    modules: Mapping[str, ModuleType]  # the author's own, which it imports as it runs

    if TYPE_CHECKING:

        @property
        def name(self) -> str: ...
        @cached_property
        def parameters(self) -> dict[str, Any]: ...

    @property
    def is_built_in(self) -> bool:
        return (self.function.__module__ or "").startswith("montecarlo.strategies")


def is_number(value: object) -> bool:
    """Such a parameter is read as the strategy runs, so that setting it compiles nothing."""
    return type(value) in (bool, float) or (type(value) is int and abs(value) < 2**63)


def as_function(value: object) -> FunctionType | None:
    """The plain function behind a helper, a strategy or something that Numba has wrapped."""
    inner = value.function if isinstance(value, BoundFunction) else inspect.getattr_static(value, "py_func", value)
    return inner if isinstance(inner, FunctionType) else None


def is_users(value: FunctionType | ModuleType | type, home: str) -> bool:
    """Whether it is the strategy author's own, rather than a library's. `home` is the strategy's module."""
    name = (value.__name__ if isinstance(value, ModuleType) else value.__module__) or ""
    if isinstance(value, type):  # the module of a class from a strategy file has been forgotten
        return name not in sys.modules or is_users(sys.modules[name], home)
    file = getattr(value, "__file__", None) if isinstance(value, ModuleType) else value.__code__.co_filename
    if name.partition(".")[0] == "montecarlo":
        return name.startswith("montecarlo.strategies")
    if name.partition(".")[0] == home.partition(".")[0]:
        return True
    return bool(file) and not is_library(str(file))


def is_library(file: str) -> bool:
    return file.startswith((*_LIBRARIES, "<frozen")) or "site-packages" in Path(file).parts


def nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


def visible_names(function: FunctionType) -> dict[str, Any]:
    names = dict(function.__globals__)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):
            names[name] = cell.cell_contents
    return names


def references(function: FunctionType) -> Iterator[tuple[tuple[str, ...], Any, int]]:
    """(dotted name, value, line) of each outside name used, and of each module attribute reached through one."""
    names = vars(builtins) | visible_names(function)
    for code in nested_code(function.__code__):
        path: tuple[str, ...] = ()
        value: Any = _MISSING
        for step in dis.get_instructions(code):
            line = (step.positions and step.positions.lineno) or code.co_firstlineno
            free = step.opname == "LOAD_DEREF" and step.argval in function.__code__.co_freevars
            if step.opname == "LOAD_GLOBAL" or free:
                path, value = (step.argval,), names.get(step.argval, _MISSING)
            elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and isinstance(value, ModuleType):
                path, value = (*path, step.argval), getattr(value, step.argval, _MISSING)
            elif step.opname == "IMPORT_NAME" and step.argval in _UNSEEDED:
                path, value = ("import",), ModuleType(step.argval)
            elif step.opname == "EXTENDED_ARG":
                continue
            else:
                value = _MISSING
            if value is not _MISSING:
                yield path, value, line


def _is_unseeded(value: object) -> bool:
    owner = getattr(value, "__self__", value) if inspect.isroutine(value) else value
    modules = [value.__name__] if isinstance(value, ModuleType) else [type(owner).__module__]
    if inspect.isroutine(value) or inspect.isclass(value):
        modules.append(getattr(value, "__module__", None) or "")
    return any(module == name or module.startswith(f"{name}.") for module in modules for name in _UNSEEDED)


class Fingerprint:
    """`home` is the module of the author's code, and `remedy` says what to use in place of unseeded randomness."""

    def __init__(self, name: str, home: str, remedy: str) -> None:
        self.name, self.home, self.remedy = name, home, remedy
        self.met: dict[FunctionType, int] = {}
        self.classes: set[type] = set()
        self.objects: dict[int, object] = {}  # of the author's classes, by id

    def of(self, value: Any) -> object:
        if isinstance(value, CACHED):
            return "cached", self.of(value.__wrapped__)
        if isinstance(value, functools.partial):
            return "partial", self.of([value.func, value.args, value.keywords])
        if isinstance(value, MethodType):
            return "method", self.of([value.__func__, value.__self__])
        if (function := as_function(value)) and is_users(function, self.home):
            return self.of_function(function), self.of(
                dict(value.settings) if isinstance(value, BoundFunction) else None
            )
        if isinstance(value, CodeType):
            return value.co_code, value.co_names, value.co_varnames, self.of(value.co_consts)
        if isinstance(value, tuple | list):
            return type(value).__name__, [self.of(item) for item in value]
        if isinstance(value, set | frozenset):
            return sorted(repr(self.of(item)) for item in value)
        if isinstance(value, dict):
            return [(self.of(key), self.of(item)) for key, item in value.items()]
        if isinstance(value, ModuleType):
            return value.__name__
        if isinstance(value, int | float | str | bytes | None):
            return repr(value)
        if isinstance(value, property):
            return "property", self.of(value.fget)
        if type(value).__module__.startswith(("montecarlo.kit", "montecarlo.jit")) and not inspect.isroutine(value):
            parts = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
            own = [getattr(value, part.name, None) for part in parts] or getattr(value, "bits", None)
            return type(value).__name__, self.of(own)
        if inspect.isclass(value):
            self.classes.add(value)
            members = {
                name: getattr(item, "__func__", getattr(item, "fget", item)) for name, item in vars(value).items()
            }
            kept = (int, float, FunctionType, CACHED) if is_users(value, self.home) else (int, float)
            plain = {name: item for name, item in members.items() if isinstance(item, kept)}
            return value.__qualname__, self.of(plain)
        if is_users(type(value), self.home) and id(value) not in self.objects:
            self.objects[id(value)] = value
            return self.of(type(value)), self.of(getattr(value, "__dict__", None)), self.of_pickled(value)
        return self.of_pickled(value)

    def of_pickled(self, value: Any) -> object:
        try:
            return hashlib.sha256(pickle.dumps(value, 5)).hexdigest()
        except Exception:
            slots = [getattr(value, name, None) for name in getattr(type(value), "__slots__", ())]
            return type(value).__qualname__, self.of(slots)

    def of_function(self, function: FunctionType) -> object:
        if function in self.met:
            return self.met[function]
        self.met[function] = len(self.met)
        used = []
        for path, value, line in references(function):
            if _is_unseeded(value):
                raise InputError(
                    f"{self.name} uses random numbers that the seed does not control "
                    f"({function.__code__.co_filename}, line {line}). Use {self.remedy}."
                )
            used.append((path, self.of(value)))
        return self.of(function.__code__), self.of(function.__defaults__), self.of(function.__kwdefaults__), used

    def digest(self, value: Any) -> str:
        return hashlib.sha256(repr(self.of(value)).encode()).hexdigest()

    def users_code(self) -> set[FunctionType | ModuleType | type]:
        """The author's functions, classes and modules that have been met."""
        used = [value for function in self.met for _, value, _ in references(function) if isinstance(value, ModuleType)]
        others: list[ModuleType | type] = [*used, *self.classes]
        return {*self.met, *(value for value in others if is_users(value, self.home))}


def _walk(strategy: BoundFunction) -> tuple[Fingerprint, str]:
    compiled_in = [type(value).__name__ if is_number(value) else value for value in strategy.parameters.values()]
    # What a function takes from a module that it imports cannot be followed, so all of the module counts.
    imported = [
        {name: value for name, value in vars(module).items() if not name.startswith("__")}
        for module in strategy.modules.values()
    ]
    walk = Fingerprint(strategy.name, strategy.function.__module__ or "", "rng.choice, rng.random or rng.integers")
    return walk, walk.digest([strategy.function, compiled_in, *imported])


def fingerprint(strategy: BoundFunction) -> str:
    """Changes with the strategy, its helpers, or any value that they name. Refuses unseeded randomness."""
    return _walk(strategy)[1]


def users_code(strategy: BoundFunction) -> set[FunctionType | ModuleType | type]:
    """The strategy's function, and the author's other functions, classes and modules that it uses."""
    return _walk(strategy)[0].users_code() | set(strategy.modules.values())
