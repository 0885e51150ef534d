"""Holds a typed function to the list in `operations`."""

import operator as op
from typing import Any

import numpy as np
from numba import typeof, types
from numba.core import ir
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.utils import OPERATORS_TO_BUILTINS

from ..game_types import may_set
from . import library
from .kinds import NUMBER, WIDENINGS, Kind, are_comparable, conversions, kind_of, plain
from .operations import ARITHMETIC, COMPARING, KEYWORDS, ONLY_OF_LISTS, OPERATIONS, WITH_ATTRIBUTES
from .syntax import UncompilableError
from .uses import BOOL_AS_INT, HELPER, NUMPY, OF_GAME, OF_VIEW, SLICED_COUNTS, TypedFunction, Use

_PLAIN_STATEMENTS = (ir.Branch, ir.Jump, ir.Del, ir.StaticRaise, ir.PopBlock)
_PLAIN_EXPRESSIONS = ("iternext", "pair_first", "pair_second", "static_getitem", "null", "undef")
_INSIDE = ("bits", "_state", "_public", "_zone", "_reset")
_WORDS = {iter: "a loop over", op.getitem: "indexing", op.setitem: "setting an item of", bool: "the truth of"}


class _Vetting:
    def __init__(self, function: TypedFunction) -> None:
        self._function, self._cautions = function, function.cautions
        self._at: Any = function.ir.loc

    def _error(self, what: str) -> UncompilableError:
        return UncompilableError(what, self._at.filename, self._at.line)

    def _unless(self, cause: str, what: str) -> None:
        self._cautions.hazards.setdefault(cause, self._error(f"{what}, beside {cause},"))

    def _in_words(self, use: Use) -> str:
        operation = use.operation
        name = OPERATORS_TO_BUILTINS.get(operation) or getattr(operation, "__name__", operation)
        kinds = " and ".join(self._function.kind_of(operand).words for operand in use.operands)
        return f"{_WORDS.get(operation) or f'`{name}` of'} {kinds or 'nothing'}"

    def _keep(self, given: Any, wanted: Any) -> None:
        for change in conversions(given, wanted):
            if change not in WIDENINGS:
                raise self._error(f"keeping {change[0].words} as {change[1].words}")
            if change == (Kind.BOOL, Kind.INT):
                self._cautions.causes.add(BOOL_AS_INT)
                self._unless(NUMPY, BOOL_AS_INT)

    def run(self) -> None:
        for statement in self._function.statements():
            self._at = statement.loc
            if isinstance(statement, ir.Assign):
                self._assignment(statement.value, self._function.type_of(statement.target))
            elif isinstance(statement, ir.Return):
                if not self._function.is_exact(statement.value):
                    self._cautions.inexact_helpers.add(self._function.function)
            elif use := self._function.use_in(statement):
                self._use(statement, use)
            elif isinstance(statement, ir.SetAttr):
                self._setting(statement)
            elif not isinstance(statement, _PLAIN_STATEMENTS):
                raise self._error("`print`" if isinstance(statement, ir.Print) else "this statement")
            if NUMPY in self._cautions.causes and not self._cautions.allows_numpy:
                raise self._error(NUMPY)
        self._loops_over_dicts()

    def _setting(self, statement: ir.SetAttr) -> None:
        owner, given = map(self._function.type_of, (statement.target, statement.value))
        if kind_of(owner) != Kind.GAME or not may_set(owner, statement.attr, plain(given)):
            raise self._error(f"setting `.{statement.attr}` to {kind_of(given).words}")

    def _constant(self, value: Any, target: Any) -> None:
        self._cautions.note_constant(value, self._at.filename, self._at.line)
        if isinstance(value, bool | int | float):
            self._keep(typeof(value), target)

    def _assignment(self, value: Any, target: Any) -> None:
        function = self._function
        if kind_of(target) == Kind.ARRAY:
            self._cautions.causes.add(NUMPY)
        if isinstance(value, ir.Const | ir.Global | ir.FreeVar):
            self._constant(value.value, target)
        elif isinstance(value, ir.Arg):
            given = function.type_of(ir.Var(None, f"arg.{value.name}", value.loc))
            if isinstance(given, types.Omitted):
                self._constant(given.value, target)
        elif isinstance(value, ir.Var):
            self._keep(function.type_of(value), target)
        elif use := function.use_in(value):
            self._use(value, use)
            if signature := function.signatures.get(value):
                self._keep(signature.return_type, target)
            if kind_of(target) == Kind.OTHER_VALUE:
                raise self._error(self._in_words(use))
        else:
            self._expression(value, plain(target))

    def _expression(self, value: ir.Expr, target: Any) -> None:
        type_of = self._function.type_of
        if value.op == "cast":
            self._keep(type_of(value.value), target)
        elif value.op == "getattr":
            owner = type_of(value.value)
            if kind_of(owner) == Kind.MODULE:
                self._constant(getattr(owner.pymod, value.attr), target)
            elif value.attr in _INSIDE or not (
                kind_of(owner) in WITH_ATTRIBUTES or isinstance(target, types.BoundFunction)
            ):
                raise self._error(f"`.{value.attr}` of {kind_of(owner).words}")
        elif value.op == "build_tuple":
            self._keep(types.Tuple([type_of(item) for item in value.items]), target)
        elif value.op in ("build_list", "build_set") and kind_of(target) in Kind.LIST | Kind.SET:
            for item in value.items:
                self._keep(type_of(item), target.dtype)
        elif value.op == "build_map" and kind_of(target) == Kind.DICT:
            for key, item in value.items:
                self._keep(types.Tuple([type_of(key), type_of(item)]), target.keyvalue_type)
        elif value.op not in _PLAIN_EXPRESSIONS:
            raise self._error("a collection of mixed kinds" if value.op.startswith("build") else "this expression")

    def _use(self, node: Any, use: Use) -> None:
        given = [self._function.type_of(operand) for operand in use.operands]
        kinds = list(map(kind_of, given))
        if use.operation in (HELPER, OF_VIEW, OF_GAME):
            return
        forms = (form for form in OPERATIONS.get(use.operation, ()) if len(form) == len(kinds))
        is_listed = any(all(kind in allowed for kind, allowed in zip(kinds, form, strict=True)) for form in forms)
        if not is_listed or use.keywords - KEYWORDS.get(use.operation, set()) or not self._is_safe(node, use, given):
            raise self._error(self._in_words(use))
        self._note_hazards(use, kinds)
        self._check_operands(node, use, [plain(each) for each in given])

    def _is_safe(self, node: Any, use: Use, given: list[Any]) -> bool:
        """What the kinds alone do not settle."""
        operation, first = use.operation, plain(given[0] if given else types.none)
        arrays = [plain(each) for each in given if kind_of(each) == Kind.ARRAY]
        if operation in COMPARING:
            return are_comparable(*given[: 1 if operation is sorted else 2])
        if operation in (op.getitem, op.setitem, ".get") and kind_of(first) in Kind.DICT | Kind.GLOBAL_DICT_OR_SET:
            return are_comparable(*given[:2])
        if operation in (op.getitem, op.setitem) and arrays and kind_of(given[1]) == Kind.TUPLE:
            return all(kind_of(index) == Kind.INT for index in plain(given[1]))
        if operation is op.setitem and arrays:  # an array of floats may be one of whole numbers in Python
            return first.dtype != types.float64 or self._function.is_exact(use.operands[0])
        if operation in (".sum", np.sum):  # NumPy adds floats in an order of its own
            return bool(first.dtype != types.float64)
        if arrays and operation in ARITHMETIC:
            return node.op == "binop" and all(array.dtype != types.boolean for array in arrays)
        if operation in (op.and_, op.or_, op.sub) and kind_of(first) == Kind.SET:
            return node.op == "binop" or kind_of(given[1]) == Kind.SET  # `-=` with moves makes a new value
        return True

    def _note_hazards(self, use: Use, kinds: list[Kind]) -> None:
        operation, what = use.operation, self._in_words(use)
        on_truths = operation in ARITHMETIC and set(kinds) == {Kind.BOOL}
        by_truth = operation is op.getitem and kinds[1] == Kind.BOOL
        adds_floats = operation is library.compensated and kinds[0] == Kind.FLOAT
        to_places = operation is round and len(kinds) == 2
        to_whole_power = operation is library.as_float and kinds != [Kind.FLOAT]
        if on_truths or by_truth or adds_floats or to_places or to_whole_power:
            self._unless(NUMPY, what)  # its numbers do these in ways of their own
        if operation is op.getitem and kinds == [Kind.COUNTS, Kind.SLICE]:
            self._cautions.causes.add(SLICED_COUNTS)  # which is a tuple in Python, and a list here
        if operation in ONLY_OF_LISTS:
            lists = (each for each, kind in zip(use.operands, kinds, strict=True) if kind == Kind.LIST)
            if not all(map(self._function.is_exact, lists)):
                self._unless(SLICED_COUNTS, what)

    def _check_operands(self, node: Any, use: Use, given: list[Any]) -> None:
        """Numba would cut a fraction to fit a list of whole numbers."""
        operation, owner = use.operation, kind_of(given[0]) if given else Kind.NONE
        if owner == Kind.DICT and operation in (op.getitem, op.setitem, op.contains, ".get"):
            for pair in zip(given[1:], given[0].keyvalue_type, strict=False):
                self._keep(*pair)
        elif operation == ".get" and given[2:]:
            self._keep(given[2], self._function.signatures[node].return_type)
        elif operation in (op.setitem, ".append", ".insert") and owner in Kind.LIST | Kind.ARRAY:
            self._keep(given[-1], given[0].dtype)
        elif owner == Kind.LIST and operation in (op.add, ".extend"):
            is_new = getattr(node, "op", "") == "binop"
            for each in given:
                self._keep(each, self._function.signatures[node].return_type if is_new else given[0])
        elif operation in (op.contains, ".index", ".count", ".remove") and owner in Kind.LIST | Kind.SET:
            if not set(conversions(given[1], given[0].dtype)) <= WIDENINGS:
                raise self._error(self._in_words(use))
        elif operation in (library.highest_of, library.lowest_of, list, set, sorted) and owner == Kind.TUPLE:
            if len({plain(item) for item in given[0]}) > 1:
                raise self._error("a collection of mixed kinds")
        elif all(kind_of(each) in NUMBER for each in given) and node in self._function.signatures:
            for each, wanted in zip(given, self._function.signatures[node].args, strict=False):
                if not set(conversions(each, wanted)) <= WIDENINGS:
                    raise self._error(self._in_words(use))

    def _loops_over_dicts(self) -> None:
        """Python refuses to go on with one that has grown."""
        blocks, function = self._function.ir.blocks, self._function
        for loop in compute_cfg_from_blocks(blocks).loops().values():
            steps = blocks[loop.header].find_exprs("iternext")
            if any(isinstance(function.type_of(step.value), types.DictIteratorType) for step in steps):
                changes = (each for label in loop.body for each in blocks[label].find_insts(ir.SetItem))
                for change in (each for each in changes if function.kind_of(each.target) == Kind.DICT):
                    self._at = change.loc
                    raise self._error("changing a dict in a loop over one")


def vet(function: TypedFunction) -> None:
    _Vetting(function).run()
