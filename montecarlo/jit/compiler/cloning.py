"""Copies a user's function, and the helpers that it names, as checked kernels. The originals stay Python."""

import ast
import builtins
from collections.abc import Callable, Mapping, Sequence
from types import FunctionType, ModuleType
from typing import Any

from ..kernel import Kernel
from . import library
from .constants import as_constant
from .definitions import definition_of
from .lifting import lift_inner_functions
from .pipeline import VettedKernel, VettedRoutine, options_for
from .references import BoundFunction, as_function, is_users, nested_code, references, visible_names
from .rewriting import PREFIX, Rewriter
from .syntax import UncompilableError, check_syntax
from .unset import check_unset
from .uses import CAUTIONS, IS_OUTERMOST, Cautions
from .words import Words

_LARGE = 400  # nodes of a syntax tree
Adapter = Callable[[ast.FunctionDef, FunctionType, Rewriter], ast.FunctionDef]


class Cloner:
    """`home` is the module of the user's code, and `identity` a fingerprint of it all.

    `words` are those that each field takes, and `adapt` rewrites each function before all else.
    """

    def __init__(
        self,
        home: str,
        identity: str,
        *,
        words: Mapping[str, Sequence[str]],
        checked: bool = True,
        adapt: Adapter | None = None,
    ) -> None:
        self.cautions = Cautions(allows_numpy=not adapt)
        self.clones: dict[FunctionType, Kernel | None] = {}
        self._home, self._identity, self._words, self._adapt = home, identity, words, adapt
        self._options = options_for(checked=checked)

    def clone(self, function: FunctionType, *, outermost: bool = False) -> Kernel:
        code = function.__code__
        if function in self.clones:
            if done := self.clones[function]:
                return done
            raise UncompilableError(f"{code.co_name}, which calls itself,", code.co_filename, code.co_firstlineno)
        self.clones[function] = None
        try:
            copy, _ = self._copy(function, f"{code.co_name}_{len(self.clones)}", outermost)
        except Exception:
            del self.clones[function]
            raise
        compiled = self.clones[function] = VettedKernel(copy, self._options | {"forceinline": True}, None)
        return compiled

    def clone_method(self, function: FunctionType, name: str, finder: tuple[Any, ...], *, inline: bool) -> Kernel:
        """A large one, or one with a loop, stays a call, and is cached."""
        copy, tree = self._copy(function, name, False)
        nodes = list(ast.walk(tree))
        if inline or (len(nodes) < _LARGE and not any(isinstance(node, ast.For | ast.While) for node in nodes)):
            return VettedKernel(copy, self._options | {"forceinline": True}, None)
        routine = VettedRoutine(copy, dict(self._options), copy.__qualname__)
        routine.finder = finder
        return routine

    def _copy(self, function: FunctionType, name: str, outermost: bool) -> tuple[FunctionType, ast.Module]:
        copy, tree = self._rewritten(function)
        copy.__globals__.update({CAUTIONS: self.cautions, IS_OUTERMOST: outermost})
        copy.__defaults__, copy.__kwdefaults__ = as_constant(function.__defaults__), function.__kwdefaults__
        copy.__qualname__, copy.__module__ = f"{name}_{self._identity[-24:]}", __name__
        return copy, tree

    def _rewritten(self, function: FunctionType) -> tuple[FunctionType, ast.Module]:
        """With globals of its own, among which are the variables of any function around it."""
        code, definition = function.__code__, definition_of(function)
        if definition is None:
            what = f"{function.__name__}, whose source cannot be read,"
            raise UncompilableError(what, code.co_filename, code.co_firstlineno)
        variables = {name for part in nested_code(code) for name in (*part.co_varnames, *part.co_cellvars)}
        known = vars(builtins) | visible_names(function)
        rewriter = Rewriter({name: value for name, value in known.items() if name not in variables})
        definition.args.defaults, definition.args.kw_defaults = [], [None] * len(definition.args.kwonlyargs)
        definition = Words(self._words, code.co_filename).visit(definition)
        (definition,) = rewriter.visit(self._adapt(definition, function, rewriter) if self._adapt else definition)
        check_syntax(definition, code.co_filename)
        check_unset(definition)
        definition.name = f"{PREFIX}outer"
        module = ast.Module([*lift_inner_functions(definition, code.co_filename), definition], [])
        names = self._globals(function) | {name: self.convert(value) for name, value in rewriter.made.items()}
        names |= {PREFIX + name: value for name, value in library.SUPPLIED.items()}
        exec(compile(ast.fix_missing_locations(module), code.co_filename, "exec", dont_inherit=True), names)
        return names[definition.name], module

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
        if isinstance(value, Kernel):
            return value
        if (function := as_function(value)) and (is_users(function, self._home) or is_written_on_kit(function)):
            return self.clone(function)
        if isinstance(value, ModuleType) and is_users(value, self._home):
            stand_in = ModuleType(value.__name__)
            vars(stand_in)["__stand_in__"] = True
            return stand_in
        if value is max or value is min:
            return library.highest_of if value is max else library.lowest_of
        return as_constant(value)


def is_written_on_kit(function: FunctionType) -> bool:
    """Whether it is ours, but uses only what a user's game may."""
    return (function.__module__ or "").startswith(("montecarlo.games.", "montecarlo.kit.tricks"))


def _with_settings(strategy: BoundFunction) -> FunctionType:
    """Its function, with them as the defaults."""
    function: Any = strategy.function
    names = function.__code__.co_varnames[: function.__code__.co_argcount][3:]
    values = dict(strategy.parameters)
    defaults = tuple(values.pop(name) for name in names)
    copy = FunctionType(function.__code__, function.__globals__, function.__name__, defaults, function.__closure__)
    copy.__kwdefaults__, copy.__module__ = values or None, function.__module__
    return copy
