"""Calls through addresses, in compiled code."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

RAISED = -1  # what `call_at` gives if the callee raised
_MOVES = 64  # a status from here to twice this carries a move; Numba's own statuses are near 0
_WORD = ir.IntType(64)


def _call(context: Any, builder: Any, called: Any, values: Any, result: Any = None) -> Any:
    kinds, convention = tuple(called.args[1]), context.call_conv
    function = builder.inttoptr(values[0], convention.get_function_type(types.int64, kinds).as_pointer())
    unpacked = context.get_arg_packer(kinds).as_arguments(builder, cgutils.unpack_tuple(builder, values[1]))
    with builder.goto_entry_block():
        unread = builder.alloca(_WORD)  # for what the callee raises; Numba's own slots are cleared before every call
    exception = builder.bitcast(unread, function.function_type.args[1])
    return builder.call(function, [result or unread, exception, *unpacked])


@intrinsic
def call_at(_: Any, address: Any, arguments: Any) -> Any:
    """Calls the integer function at an address with a tuple of arguments."""

    def emit(context: Any, builder: Any, called: Any, values: Any) -> Any:
        result = cgutils.alloca_once_value(builder, _WORD(RAISED))  # a callee that raises leaves it unwritten
        _call(context, builder, called, values, result)
        return builder.load(result)

    return types.int64(types.int64, arguments), emit


@intrinsic
def move_from(_: Any, address: Any, arguments: Any) -> Any:
    """Calls a function that ends in `hand_back`. The result is huge unless it handed back a move."""

    def emit(context: Any, builder: Any, called: Any, values: Any) -> Any:
        status = _call(context, builder, called, values)
        return builder.zext(builder.sub(status, status.type(_MOVES)), _WORD)

    return types.int64(types.int64, arguments), emit


@intrinsic
def hand_back(_: Any, move: Any) -> Any:
    """Returns a move at once, in the register where Numba returns a status. Its results go through memory, slowly."""

    def emit(context: Any, builder: Any, called: Any, values: Any) -> Any:
        with builder.if_then(builder.icmp_unsigned("<", values[0], _WORD(_MOVES)), likely=True):
            builder.ret(builder.trunc(builder.add(values[0], _WORD(_MOVES)), ir.IntType(32)))
        return values[0]

    return types.int64(types.int64), emit


def attempt(function: Any, otherwise: int = RAISED) -> Callable[..., int]:
    """A compiled function that calls a kernel with a tuple of arguments. It gives `otherwise` if that fails."""

    @intrinsic
    def call(_: Any, arguments: Any) -> Any:
        callee = function.specialised(tuple(arguments))

        def emit(context: Any, builder: Any, called: Any, values: Any) -> Any:
            context.add_linking_libs(function.libraries_of(callee))
            given, kind = cgutils.unpack_tuple(builder, values[0]), callee.signature.return_type
            status, result = context.call_internal_no_propagate(builder, callee.fndesc, callee.signature, given)
            if isinstance(kind, types.Optional):
                result, kind = context.make_helper(builder, kind, result).data, kind.type
            result = context.cast(builder, result, kind, types.int64)
            return builder.select(builder.or_(status.is_error, status.is_none), _WORD(otherwise), result)

        return types.int64(arguments), emit

    return call


@intrinsic
def call_python(_: Any, address: Any, a: Any, b: Any, c: Any, number: Any) -> Any:
    """Calls a ctypes callback with three structs' addresses and a number. It takes the GIL by itself."""

    def emit(context: Any, builder: Any, called: Any, values: Any) -> Any:
        function = builder.inttoptr(values[0], ir.FunctionType(_WORD, [_WORD] * 4).as_pointer())
        return builder.call(function, [*(builder.ptrtoint(struct, _WORD) for struct in values[1:4]), values[4]])

    return types.int64(types.int64, a, b, c, types.int64), emit
