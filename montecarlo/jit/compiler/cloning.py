"""Copies a user's function, and the helpers that it names, as checked kernels. The originals stay Python."""

import ast
import builtins
import re
from types import FunctionType, ModuleType
from typing import Any

from . import library
from .constants import as_constant
from .definitions import definition_of
from .lifting import lift_inner_functions
from .pipeline import CheckedKernel
from .references import BoundFunction, as_function, is_users, nested_code, references, visible_names
from .rewriting import PREFIX, Rewriter
from .syntax import UncompilableError, check_syntax
from .unset import check_unset
from .uses import FINDINGS, IS_OUTERMOST, Findings


class Cloner:
    """`home` is the module of the user's code, and `identity` a fingerprint of it all."""

    def __init__(self, home: str, identity: str) -> None:
        self.findings = Findings()
        self.clones: dict[FunctionType, CheckedKernel | None] = {}
        self._home, self._identity = home, identity

    def clone(self, function: FunctionType, *, outermost: bool = False) -> CheckedKernel:
        code = function.__code__
        if function in self.clones:
            if done := self.clones[function]:
                return done
            # Compiled, it could overflow the stack and take the interpreter down.
            raise UncompilableError(f"{code.co_name}, which calls itself,", code.co_filename, code.co_firstlineno)
        self.clones[function] = None
        copy = self._rewritten(function)
        copy.__globals__.update({FINDINGS: self.findings, IS_OUTERMOST: outermost})
        copy.__defaults__, copy.__kwdefaults__ = as_constant(function.__defaults__), function.__kwdefaults__
        copy.__qualname__ = f"{code.co_name}_{list(self.clones).index(function)}_{self._identity[:12]}"
        compiled = self.clones[function] = CheckedKernel(copy)
        return compiled

    def _rewritten(self, function: FunctionType) -> FunctionType:
        """With globals of its own, among which are the variables of any function around it."""
        code, definition = function.__code__, definition_of(function)
        if definition is None:
            what = f"{function.__name__}, whose source cannot be read,"
            raise UncompilableError(what, code.co_filename, code.co_firstlineno)
        variables = {name for part in nested_code(code) for name in (*part.co_varnames, *part.co_cellvars)}
        known = vars(builtins) | visible_names(function)
        rewriter = Rewriter({name: value for name, value in known.items() if name not in variables})
        definition.args.defaults, definition.args.kw_defaults = [], [None] * len(definition.args.kwonlyargs)
        (definition,) = rewriter.visit(definition)
        check_syntax(definition, code.co_filename)
        check_unset(definition)
        definition.name = f"{PREFIX}outer"
        module = ast.Module([*lift_inner_functions(definition, code.co_filename), definition], [])
        names = self._globals(function) | rewriter.made
        names |= {PREFIX + name: value for name, value in library.SUPPLIED.items()}
        exec(compile(ast.fix_missing_locations(module), code.co_filename, "exec", dont_inherit=True), names)
        copy: FunctionType = names[definition.name]
        return copy

    def _globals(self, function: FunctionType) -> dict[str, Any]:
        names = visible_names(function)
        for path, value, _ in list(references(function)):
            owner = names
            for name in path[:-1]:
                owner = vars(owner[name]) if getattr(owner.get(name), "__stand_in__", False) else {}
            if not getattr(owner.get(path[-1]), "__stand_in__", False) or not isinstance(value, ModuleType):
                owner[path[-1]] = self.convert(value)
        return names

    def convert(self, value: Any) -> Any:
        if isinstance(value, BoundFunction) and value.settings:
            return self.clone(_with_settings(value))
        if (function := as_function(value)) and is_users(function, self._home):
            return self.clone(function)
        if isinstance(value, ModuleType) and is_users(value, self._home):
            stand_in = ModuleType(value.__name__)
            vars(stand_in)["__stand_in__"] = True
            return stand_in
        if value is max or value is min:
            return library.highest_of if value is max else library.lowest_of
        return as_constant(value)


def _with_settings(strategy: BoundFunction) -> FunctionType:
    """Its function, with them as the defaults."""
    function: Any = strategy.function
    names = function.__code__.co_varnames[: function.__code__.co_argcount][3:]
    values = dict(strategy.parameters)
    defaults = tuple(values.pop(name) for name in names)
    copy = FunctionType(function.__code__, function.__globals__, function.__name__, defaults, function.__closure__)
    copy.__kwdefaults__, copy.__module__ = values or None, function.__module__
    return copy


def explain(error: Exception, function: Any) -> str:
    """One line from Numba's page: the user's line, and the reason."""
    if isinstance(error, UncompilableError):
        return str(error)
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    places = [
        place
        for place in re.findall(r'File "([^"]+)", line (\d+)', text)
        if not re.search(r"numba|montecarlo.jit|<string>|unknown location", place[0])
    ]
    file, line = places[0] if places else (function.__code__.co_filename, function.__code__.co_firstlineno)
    lines = [part.strip() for part in text.splitlines() if part.strip() and not part.startswith("Failed in ")]
    reason = lines[0] if lines else type(error).__name__
    if found := re.search(r"Unknown attribute '(\w+)' of type Module\(<module '([\w.]+)'", text):
        reason = f"{found[2]}.{found[1]} is not compiled"
    elif found := re.search(r"Untyped global name '(\w+)'", text):
        reason = f"the use of {found[1]} is not compiled"
    elif found := re.search(r"Unknown attribute '(\w+)' of type montecarlo\S*View", text):
        reason = f"a view has no {found[1]}"
    elif found := re.search(r"No implementation of function .*?<(?:built-in )?(?:function|class) '?([\w.]+)", reason):
        reason = f"this use of {found[1].rpartition('.')[2]} is not compiled"
    return f"{file}, line {line}: {reason[:160].rstrip('.:')}"
