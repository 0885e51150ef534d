"""A typed function as Numba holds it, read as operations on variables."""

import math
import operator as op
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numba import types
from numba.core import ir
from numba.core.ir_utils import build_definitions

from ..kernel import Kernel
from . import library
from .constants import fits, holds_numpy
from .kinds import NUMBER, Kind, kind_of, plain
from .operations import ARITHMETIC, FROM_LIBM, TO_WHOLE
from .syntax import UncompilableError

HELPER, OF_VIEW, OF_GAME = "a helper", "a view's method", "a game's method, or one of our kernels"  # operations
# The causes that `Cautions` may hold.
NUMPY, BOOL_AS_INT, SLICED_COUNTS = "NumPy", "True or False kept as a whole number", "a slice of a view's counts"
CAUTIONS, IS_OUTERMOST = "_cautions_", "_is_outermost_"  # a copied function's globals
_TRUE_FLOATS = (op.truediv, float, math.sqrt, math.pow, math.fabs, *FROM_LIBM, library.rounding_error)
_FRESH = (len, list, sorted, np.zeros, np.ones, op.add, op.mul, OF_VIEW, ".random", ".integers", ".copy")


@dataclass
class Cautions:
    """What is learned of some functions that are compiled together.

    Some operations are Python's unless a cause is present anywhere: True + True is 2, unless NumPy made them.
    """

    causes: set[str] = field(default_factory=set)
    hazards: dict[str, UncompilableError] = field(default_factory=dict)  # by cause
    inexact_helpers: set[Any] = field(default_factory=set)
    allows_numpy: bool = True  # not where the functions are compiled at different times

    def note_constant(self, value: Any, file: str, line: int) -> None:
        if not fits(value):
            raise UncompilableError("a number as large as this", file, line)
        if holds_numpy(value):
            self.causes.add(NUMPY)

    def check(self) -> None:
        for cause, error in self.hazards.items():
            if cause in self.causes:
                raise error


@dataclass(frozen=True)
class Use:
    operation: Any
    operands: list[ir.Var]
    keywords: set[str] = field(default_factory=set)


class TypedFunction:
    def __init__(self, function_ir: Any, typemap: Any, calltypes: Any) -> None:
        self.ir, self._typemap, self.signatures = function_ir, typemap, calltypes
        self._definitions = build_definitions(function_ir.blocks)
        self.function = function_ir.func_id.func
        self.cautions: Cautions = self.function.__globals__[CAUTIONS]
        self.is_outermost: bool = self.function.__globals__[IS_OUTERMOST]

    def type_of(self, variable: ir.Var) -> Any:
        return self._typemap[variable.name]

    def kind_of(self, variable: ir.Var) -> Kind:
        return kind_of(self.type_of(variable))

    def statements(self) -> Iterator[Any]:
        return (statement for block in self.ir.blocks.values() for statement in block.body)

    def _only_definition(self, variable: ir.Var) -> Any:
        first, *others = self._definitions[variable.name]
        return None if others else self._only_definition(first) if isinstance(first, ir.Var) else first

    def _call(self, call: ir.Expr) -> Use:
        callee, operands = self.type_of(call.func), [*call.args, *(value for _, value in call.kws)]
        keywords, named = {name for name, _ in call.kws}, self._only_definition(call.func)
        if isinstance(callee, types.BoundFunction) and getattr(named, "op", "") == "getattr":
            if str(callee.typing_key).startswith("game."):
                return Use(OF_GAME, [named.value, *operands])
            of_view = self.kind_of(named.value) == Kind.VIEW
            return Use(OF_VIEW if of_view else f".{named.attr}", [named.value, *operands], keywords)
        if isinstance(callee, types.Dispatcher) and CAUTIONS in callee.dispatcher.py_func.__globals__:
            return Use(HELPER, operands)
        if isinstance(callee, types.Dispatcher) and isinstance(callee.dispatcher, Kernel):
            return Use(OF_GAME, operands)
        if isinstance(named, ir.Global | ir.FreeVar):
            return Use(named.value, operands, keywords)
        if getattr(named, "op", "") == "getattr" and self.kind_of(named.value) == Kind.MODULE:
            return Use(getattr(self.type_of(named.value).pymod, named.attr), operands, keywords)
        return Use("this call", operands)

    def use_in(self, node: Any) -> Use | None:
        """Of an expression or a statement, if it is an operation that `operations` may list."""
        match getattr(node, "op", type(node)):
            case "binop":
                return Use(node.fn, [node.lhs, node.rhs])
            case "inplace_binop":
                return Use(node.immutable_fn, [node.lhs, node.rhs])
            case "unary":
                return Use(node.fn, [node.value])
            case "call":
                return self._call(node)
            case "getiter" | "exhaust_iter":
                return Use(iter, [node.value])
            case "getitem":
                return Use(op.getitem, [node.value, node.index])
            case "static_getitem" if node.index_var:
                return Use(op.getitem, [node.value, node.index_var])
            case ir.SetItem:
                return Use(op.setitem, [node.target, node.index, node.value])
            case ir.StaticSetItem:
                return Use(op.setitem, [node.target, node.index_var, node.value])
        return None

    def is_exact(self, variable: ir.Var, asking: frozenset[str] = frozenset()) -> bool:
        """Whether its value surely has the same type in Python.

        A variable has one type in compiled code. So a float may stand for a whole number, and that for True or False.
        """
        if variable.name in asking:
            return True
        asking, kind = asking | {variable.name}, self.kind_of(variable)
        return all(self._gives_exactly(value, kind, asking) for value in self._definitions[variable.name])

    def _gives_exactly(self, value: Any, kind: Kind, asking: frozenset[str]) -> bool:
        if isinstance(value, ir.Var):
            return self.kind_of(value) == Kind.NONE or (self.kind_of(value) == kind and self.is_exact(value, asking))
        if isinstance(value, ir.Const | ir.Global | ir.FreeVar):
            return True
        if isinstance(value, ir.Arg):
            return self.is_outermost or isinstance(self._typemap[f"arg.{value.name}"], types.Omitted)
        signature = self.signatures.get(value)
        if signature and value.op != "iternext" and kind_of(signature.return_type) != kind:
            return False
        if use := self.use_in(value):
            return self._is_exact_result(value, use, kind, asking)
        if value.op == "cast":
            return self._gives_exactly(value.value, kind, asking)
        if value.op == "getattr":
            return self.kind_of(value.value) != Kind.RECORD
        if value.op == "pair_first":
            iterator = self.type_of(self._only_definition(value.value).value)
            return isinstance(iterator, types.RangeIteratorType) or iterator == library.BIT_SET.iterator_type
        return bool(value.op in ("null", "undef", "build_list"))

    def _is_exact_result(self, value: ir.Expr, use: Use, kind: Kind, asking: frozenset[str]) -> bool:
        operation, operands = use.operation, use.operands
        if operation == HELPER:
            return self.type_of(value.func).dispatcher.py_func not in self.cautions.inexact_helpers
        if operation is library.if_set:
            return self.is_exact(operands[0], asking)
        if kind == Kind.FLOAT and operation in (*ARITHMETIC, round, library.compensated):
            floats = [each for each in operands if self.kind_of(each) == Kind.FLOAT]
            floats = floats[:1] if operation is library.compensated else floats
            return operation is op.truediv or any(self.is_exact(each, asking) for each in floats)
        if kind == Kind.INT and operation in (*ARITHMETIC, *TO_WHOLE):
            return True
        if operation in (op.getitem, ".choice", library.highest_of, library.lowest_of) and kind in NUMBER:
            return any(plain(self.type_of(each)) == library.BIT_SET for each in operands)
        if operation is np.array:
            return len(operands) == 2 or self.kind_of(operands[0]) in Kind.COUNTS | Kind.MOVES
        return operation in (*_TRUE_FLOATS, *_FRESH)
