"""Python functions that compiled code calls by number. What one raises is raised when that code has returned."""

import ctypes
import hashlib
import threading
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_SYMBOL, _WORD = "montecarlo_callback", ir.IntType(64)
FAILED = -(2**62)
_functions: dict[int, Callable[[int, int, int, int], int]] = {}
pending: dict[int, BaseException] = {}  # by thread


def numbered(name: str, function: Callable[[int, int, int, int], int]) -> int:
    """The number depends only on the name, so code that uses it can be cached."""
    number = int(hashlib.sha256(name.encode()).hexdigest()[:15], 16)
    _functions[number] = function
    return number


def raise_pending() -> None:
    if error := pending.pop(threading.get_ident(), None):
        raise error


@ctypes.CFUNCTYPE(*[ctypes.c_int64] * 6)
def _dispatch(number: int, *arguments: int) -> int:
    if threading.get_ident() not in pending:
        try:
            return _functions[number](*arguments)
        except BaseException as error:  # nothing can be raised through compiled code
            pending[threading.get_ident()] = error
    return FAILED


binding.add_symbol(_SYMBOL, ctypes.cast(_dispatch, ctypes.c_void_p).value)


@intrinsic
def call_back(_: Any, number: Any, a: Any, b: Any, c: Any, extra: Any) -> Any:
    """Gives the function three structs' addresses and a number. It takes the GIL by itself."""

    def emit(context: Any, builder: Any, called: Any, values: Any) -> Any:
        function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(_WORD, [_WORD] * 5), _SYMBOL)
        return builder.call(function, [values[0], *(builder.ptrtoint(each, _WORD) for each in values[1:4]), values[4]])

    return types.int64(types.int64, a, b, c, types.int64), emit
