"""The modules beside a strategy: loading them afresh, and lending them to a function that imports them as it runs."""

import dis
import importlib
import importlib.util
import linecache
import sys
import threading
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.util import decode_source
from pathlib import Path
from types import FunctionType, ModuleType

from ...core.errors import InputError
from .references import BoundFunction, is_users, nested_code, users_code

_borrowing = threading.RLock()  # sys.path and sys.modules


@contextmanager
def importing_from(folder: Path) -> Iterator[None]:
    """Afterwards the modules imported from there are forgotten, so that every edit takes effect."""
    with _borrowing:
        known, wrote_bytecode = set(sys.modules), sys.dont_write_bytecode
        sys.path.insert(0, str(folder))
        sys.dont_write_bytecode = True
        importlib.invalidate_caches()
        linecache.checkcache()
        try:
            yield
        finally:
            sys.path.remove(str(folder))
            sys.dont_write_bytecode = wrote_bytecode
            for name in set(sys.modules) - known:
                top = name.partition(".")[0]
                origin = Path(getattr(sys.modules[name], "__file__", None) or "")
                if top != "montecarlo" and (origin.parent == folder or origin.is_relative_to(folder / top)):
                    del sys.modules[name]


def _imported_by(function: FunctionType) -> Iterator[str]:
    """Every name that could be a module that it imports, packages first."""
    for code in nested_code(function.__code__):
        package = ""
        for step in dis.get_instructions(code):
            if step.opname == "IMPORT_NAME":
                package, parts = step.argval, step.argval.split(".")
                yield from (".".join(parts[: count + 1]) for count in range(len(parts)))
            elif step.opname == "IMPORT_FROM":
                yield f"{package}.{step.argval}"


def _users_module(name: str, home: str) -> ModuleType | None:
    """A module that cannot be imported is left for the strategy to meet, which names its line."""
    with suppress(Exception):
        spec = importlib.util.find_spec(name.partition(".")[0])
        if spec and spec.origin not in ("built-in", "frozen"):
            unloaded = ModuleType(spec.name)  # a library is not worth importing early
            unloaded.__file__ = spec.origin or next(iter(spec.submodule_search_locations or ()))
            if is_users(unloaded, home):
                return importlib.import_module(name)
    return None


def late_modules(strategy: BoundFunction, tried: set[str]) -> dict[str, ModuleType]:
    """The author's modules that a strategy or its helpers import inside a function, other than those `tried`."""
    functions = [code for code in users_code(strategy) if isinstance(code, FunctionType)]
    names = {name for function in functions for name in _imported_by(function)} - tried
    tried |= names
    found = {name: _users_module(name, strategy.function.__module__ or "") for name in sorted(names)}
    return {name: module for name, module in found.items() if module}


@contextmanager
def lending(modules: Mapping[str, ModuleType]) -> Iterator[None]:
    with _borrowing:
        hidden = {name: sys.modules[name] for name in modules if name in sys.modules}
        sys.modules.update(modules)
        try:
            yield
        finally:
            for name in modules:
                sys.modules.pop(name, None)
            sys.modules.update(hidden)


def run_file(path: Path, typed_path: str) -> ModuleType:
    """Within `importing_from`. Whatever goes wrong is told with its line."""
    module = sys.modules[f"montecarlo_user_{path.stem}"] = ModuleType(f"montecarlo_user_{path.stem}")
    module.__file__ = str(path)
    try:
        exec(compile(decode_source(path.read_bytes()), path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        reason = error if isinstance(error, InputError) else f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        raise InputError(f"{typed_path}{f', line {line}' if line else ''}: {reason}") from None
    return module
