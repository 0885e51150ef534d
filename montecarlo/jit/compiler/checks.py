"""Machine code for users' arithmetic, which trips wherever it cannot give Python's result.

Every whole number is kept within `LIMIT`. So none overflows, and each is the same number as a float.
"""

import copy
import math
import operator as op
from typing import Any

from llvmlite import ir as llvm
from numba import types
from numba.core import cgutils, ir
from numba.core.lowering import Lower

from ..bits import LIMIT, WORD
from . import library
from .kinds import NUMBER, Kind, kind_of, plain
from .operations import ARITHMETIC, FROM_LIBM, TO_WHOLE
from .uses import BOOL_AS_INT, HELPER, OF_GAME, OF_VIEW, TypedFunction, Use

_REAL = llvm.DoubleType()
_BITS = LIMIT.bit_length()
_MOST_PLACES = 15  # to which `round` is compiled
_SUCCESSES = (0, -2)  # the statuses with which Numba returns a value, and None
_CANNOT_GROW = (
    HELPER,
    OF_VIEW,
    OF_GAME,
    len,
    ".count",
    ".rank_of",
    ".suit_of",
    op.getitem,
    library.if_set,
    library.highest_of,
    library.lowest_of,
    ".choice",
    ".pop",
)
_STORING = (op.setitem, ".append", ".insert")


class CardGameLowering(Lower):
    def lower_inst(self, statement: Any) -> None:
        """What turns on the cards cannot be predicted, so LLVM had better do without a branch where it can."""
        super().lower_inst(statement)
        if isinstance(statement, ir.Branch):
            self.builder.block.terminator.set_metadata("unpredictable", self.module.add_metadata([]))


class UncheckedLowering(CardGameLowering):
    def init(self) -> None:
        super().init()
        self.context: Any = copy.copy(self.context)
        self.context.has_only_cards = True  # see `CardWords`


class CheckedLowering(CardGameLowering):
    _disable_sroa_like_opt = True  # every variable gets a slot, so that all can be released on a trip

    def init(self) -> None:
        super().init()
        self._function = TypedFunction(self.func_ir, self.fndesc.typemap, self.fndesc.calltypes)

    def _require(self, condition: Any) -> None:
        with self.builder.if_then(self.builder.not_(condition), likely=False):
            self.call_conv.return_user_exc(self.builder, ArithmeticError)

    def _llvm(self, name: str, *numbers: Any) -> Any:
        kind = llvm.FunctionType(_REAL, [_REAL] * len(numbers))
        return self.builder.call(cgutils.get_or_insert_function(self.module, kind, f"llvm.{name}.f64"), numbers)

    def _within(self, number: Any, limit: float = LIMIT) -> Any:
        """False for a NaN."""
        if number.type == _REAL:
            return self.builder.fcmp_ordered("<", self._llvm("fabs", number), _REAL(limit))
        return self.builder.icmp_unsigned("<", self.builder.add(number, WORD(limit)), WORD(2 * limit))

    def _operand(self, variable: ir.Var, wanted: Any) -> Any:
        return self.context.cast(self.builder, self.loadvar(variable.name), self.typeof(variable.name), wanted)

    def _libm(self, name: str, *numbers: Any) -> Any:
        """The function that Python calls. LLVM would put in others, which may differ in the last place."""
        function = cgutils.get_or_insert_function(self.module, llvm.FunctionType(_REAL, [_REAL] * len(numbers)), name)
        function.attributes.add("nobuiltin")
        result = self.builder.call(function, numbers)
        self._require(self._within(result, math.inf))
        return result

    def _product(self, a: Any, b: Any) -> Any:
        outcome = self.builder.smul_with_overflow(a, b)
        self._require(self.builder.not_(self.builder.extract_value(outcome, 1)))
        return self.builder.extract_value(outcome, 0)

    def _power(self, base: Any, exponent: Any) -> Any:
        self._require(self.builder.icmp_unsigned("<=", exponent, WORD(_BITS)))
        result = cgutils.alloca_once_value(self.builder, WORD(1))
        with cgutils.for_range(self.builder, exponent):
            self.builder.store(self._product(self.builder.load(result), base), result)
        return self.builder.load(result)

    def _shifted(self, number: Any, places: Any, *, left: bool) -> Any:
        self._require(self.builder.icmp_unsigned("<=", places, WORD(_BITS)))
        return self._product(number, self.builder.shl(WORD(1), places)) if left else self.builder.ashr(number, places)

    def _rounded(self, number: Any, places: Any) -> Any:
        """Python rounds the exact value. So where scaling seems to give a tie, what the scaling lost decides."""
        builder = self.builder
        self._require(builder.icmp_unsigned("<=", places, WORD(_MOST_PLACES)))
        scale = builder.sitofp(self._power(WORD(10), places), _REAL)
        scaled = builder.fmul(number, scale)
        self._require(self._within(scaled, LIMIT / 4))
        lost = self._llvm("fma", number, scale, builder.fneg(scaled))
        is_tie = builder.fcmp_ordered("==", builder.fsub(scaled, self._llvm("floor", scaled)), _REAL(0.5))
        tipped = builder.fadd(scaled, self._llvm("copysign", _REAL(0.25), lost))
        tips = builder.and_(is_tie, builder.fcmp_ordered("!=", lost, _REAL(0)))
        return builder.fdiv(self._llvm("rint", builder.select(tips, tipped, scaled)), scale)

    def _rounding_error(self, total: ir.Var, item: ir.Var, start: ir.Var) -> Any:
        """Neumaier's. Python leaves out that of a whole number, and of the first float after one."""
        builder, function = self.builder, self._function
        if function.kind_of(total) != Kind.FLOAT:
            return _REAL(0)
        a, b, first = (self._operand(each, types.float64) for each in (total, item, start))
        in_order = builder.fcmp_ordered(">=", self._llvm("fabs", a), self._llvm("fabs", b))
        larger, smaller = builder.select(in_order, a, b), builder.select(in_order, b, a)
        error = builder.fadd(builder.fsub(larger, builder.fadd(a, b)), smaller)
        settled = builder.fcmp_ordered("==", error, _REAL(0))
        if function.kind_of(item) == Kind.FLOAT and function.is_exact(item):
            settled = builder.or_(settled, builder.fcmp_ordered("==", first, _REAL(0)))
        fractions = (builder.fcmp_ordered("!=", each, self._llvm("floor", each)) for each in (a, b))
        self._require(builder.or_(settled, builder.and_(*fractions)))
        return error

    def _own_arithmetic(self, use: Use, result: Any) -> Any:
        """None where Numba's will do."""
        operation, operands = use.operation, use.operands
        if operation in (op.pow, math.pow, *FROM_LIBM) and result == types.float64:
            return self._libm(operation.__name__, *(self._operand(each, result) for each in operands))
        if operation in (op.mul, op.pow, op.lshift, op.rshift) and result == types.int64:
            a, b = (self._operand(each, result) for each in operands)
            if operation in (op.lshift, op.rshift):
                return self._shifted(a, b, left=operation is op.lshift)
            return self._product(a, b) if operation is op.mul else self._power(a, b)
        if operation is round and len(operands) == 2:
            return self._rounded(self._operand(operands[0], result), self._operand(operands[1], types.int64))
        if operation is library.rounding_error:
            return self._rounding_error(*operands)
        if operation in TO_WHOLE and self._function.kind_of(operands[0]) == Kind.FLOAT:
            self._require(self._within(self._operand(operands[0], types.float64)))
        return None

    def _check_result(self, value: Any, result: Any, use: Use, target: ir.Var) -> None:
        builder = self.builder
        if result == types.int64 and use.operation not in _CANNOT_GROW:
            self._require(self._within(value))
        elif result == types.float64 and use.operation is math.sqrt:
            self._require(self._within(value, math.inf))
        elif result == types.float64 and use.operation in ARITHMETIC and not self._function.is_exact(target):
            with builder.if_then(builder.not_(self._within(value)), likely=False):  # it may stand for a whole number
                self._require(builder.not_(self._within(value, math.inf)))
        elif kind_of(result) == Kind.ARRAY and result.dtype != types.boolean and use.operation not in _CANNOT_GROW:
            array = self.context.make_array(result)(self.context, builder, value)
            with cgutils.for_range(builder, array.nitems) as loop:
                self._require(self._within(builder.load(builder.gep(array.data, [loop.index]))))

    def _refuse_nans(self, stored: list[ir.Var]) -> None:
        """In a collection Python takes a NaN to equal itself, and sorts it in a way of its own."""
        for variable in stored:
            if self.typeof(variable.name) == types.float64:
                number = self.loadvar(variable.name)
                self._require(self.builder.fcmp_ordered("==", number, number))

    def lower_assign(self, wanted: Any, statement: ir.Assign) -> Any:
        expression, function = statement.value, self._function
        use, signature = function.use_in(expression), function.signatures.get(expression)
        if use is None or signature is None or isinstance(signature.return_type, types.Optional):
            value = super().lower_assign(wanted, statement)
            if isinstance(expression, ir.Arg) and wanted == types.int64 and function.is_outermost:
                self._require(self._within(value))
            return value
        result, value = plain(signature.return_type), None
        if all(function.kind_of(operand) in NUMBER for operand in use.operands):
            value = self._own_arithmetic(use, result)
        elif kind_of(result) not in NUMBER:
            result = wanted
        if value is None:
            value = super().lower_assign(result, statement)
        self._check_result(value, result, use, statement.target)
        return self.context.cast(self.builder, value, result, wanted)

    def _may_be_truth(self, number: ir.Var) -> bool:
        """True is no move, though it equals 1."""
        function = self._function
        is_whole = function.kind_of(number) == Kind.INT
        return is_whole and BOOL_AS_INT in function.cautions.causes and not function.is_exact(number)

    def lower_inst(self, statement: Any) -> None:
        function, node = self._function, statement.value if isinstance(statement, ir.Assign) else statement
        if (use := function.use_in(node)) and use.operation in _STORING:
            self._refuse_nans(use.operands)
        elif getattr(node, "op", "").startswith("build_"):
            self._refuse_nans(node.list_vars())
        elif isinstance(statement, ir.Return) and function.is_outermost and self._may_be_truth(statement.value):
            self._require(self.builder.icmp_unsigned(">", self._operand(statement.value, types.int64), WORD(1)))
        super().lower_inst(statement)

    def lower_function_body(self) -> Any:
        """Numba leaks a function's lists when it raises, and a strategy may trip at every decision."""
        entry = super().lower_function_body()
        owning = [n for n in self.varmap if self.context.data_model_manager[self.typeof(n)].contains_nrt_meminfo()]
        for block in list(self.function.blocks) if owning else ():
            end = block.terminator
            if isinstance(end, llvm.Ret) and getattr(end.return_value, "constant", None) not in _SUCCESSES:
                self.builder.position_before(end)
                for name in owning:
                    self.decref(self.typeof(name), self.loadvar(name))
        return entry
