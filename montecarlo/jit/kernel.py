"""Compiled functions: cached, free of the GIL and of reference counting, and callable from Python or by address."""

import ctypes
import dis
import gc
import inspect
import operator
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, partial
from types import FunctionType
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from llvmlite.binding import ffi
from numba import config, types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from ..core.errors import InputError
from ..core.messages import msg
from ..core.notices import notice
from .cache import SHARED_ROUTINES, DiskCache
from .callbacks import pending, raise_pending
from .pipelines import Pipeline, RoutinePipeline

Function = TypeVar("Function", bound=Callable[..., Any])
Native = tuple[Any, tuple[Any, ...]]  # a Numba type, and the machine values that carry it

if config.DISABLE_JIT:
    raise InputError("The games cannot run with NUMBA_DISABLE_JIT set. Unset it, and debug with --interpret.")

_LARGEST = 2**63 - 1
_LLVM_LOCK = ffi.lib._lock
NATIVE_FORMS: dict[type, Callable[[Any], Native]] = {}  # of classes that know nothing of compiled code
_announced: set[str] = set()
_SLOTS = {types.none: ctypes.c_void_p, types.boolean: ctypes.c_bool, types.float64: ctypes.c_double}
_UNREAD = ctypes.byref(ctypes.c_void_p())  # for what a kernel raises

NO_WRAPPERS = {"nopython": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
# An option left unset is inherited from whichever caller is compiled first, and is part of the function's symbol.
OPTIONS = NO_WRAPPERS | {"error_model": "numpy", "_nrt": False, "fastmath": False, "forceinline": False}


class RowType(types.Type):
    """A pointer to items, which are structs or numbers. `structs` says how it is indexed."""

    def __init__(self, field: str, item: Any, item_size: int, length: int = 0) -> None:
        self.field, self.item, self.item_size, self.length = field, item, item_size, length
        of = f"{item.__module__}.{item.__qualname__}" if isinstance(item, type) else item
        super().__init__(f"{field}[{length}]of{of}")


def _native(value: Any) -> Native:
    if hasattr(value, "__native__"):
        return cast(Native, value.__native__())
    if type(value) in NATIVE_FORMS:
        return NATIVE_FORMS[type(value)](value)
    if isinstance(value, np.ndarray):
        return _array_type(value.dtype), (ctypes.c_void_p(value.ctypes.data),)
    if isinstance(value, float):
        return types.float64, (ctypes.c_double(value),)
    return types.int64, (ctypes.c_int64(max(-_LARGEST - 1, min(operator.index(value), _LARGEST))),)


@cache
def _array_type(dtype: np.dtype) -> RowType:
    return RowType("array", dtype.name, dtype.itemsize)


class MachineCode(NamedTuple):
    result: Any  # Numba's
    key: str  # under which it is on disk; empty if it is not


AT_ADDRESS: dict[int, MachineCode] = {}
ROUTINE_LIBRARIES: dict[str, Any] = {}  # by symbol


class _Entry(NamedTuple):
    """Machine code as ctypes calls it: with a slot for the result, one for what it raises, and the arguments."""

    call: Callable[..., int]
    slot: Any
    convert: Callable[[int], Any] | None


class Kernel(CPUDispatcher):
    """A Numba dispatcher that Python calls through ctypes, which spares compiling a wrapper for each function."""

    _pipeline = Pipeline
    vectorises = False  # over a few seats or ranks, a vector loop's set-up costs more than it saves

    def __init__(self, function: Callable[..., Any], options: dict[str, Any], cache_key: str | None) -> None:
        super().__init__(function, locals={}, targetoptions=options, pipeline_class=self._pipeline)
        self._entries: dict[tuple[int, ...], _Entry] = {}
        self._cache_key = cache_key
        if cache_key:
            self._cache = DiskCache(cache_key)

    @cached_property
    def _called(self) -> "Kernel":
        """The form that has machine code, which one that is inlined lacks."""
        if not self.targetoptions.get("forceinline"):
            return self
        options = self.targetoptions | {"forceinline": False}
        return type(self)(self.py_func, options, self._cache_key and f"{self._cache_key}, called")

    @global_compiler_lock
    def compile(self, signature: Any) -> Any:
        usual, config.LOOP_VECTORIZE = config.LOOP_VECTORIZE, self.vectorises
        collecting = gc.isenabled()
        gc.disable()  # it would walk Numba's many objects again and again
        timers, _LLVM_LOCK._cblist = _LLVM_LOCK._cblist, []  # Numba would time every call into LLVM
        try:
            return super().compile(signature)
        finally:
            _LLVM_LOCK._cblist = timers
            config.LOOP_VECTORIZE = usual
            if collecting:
                gc.enable()

    def get_call_template(self, args: Sequence[Any], kws: dict[str, Any]) -> Any:
        # Numba would compile a copy for each constant argument.
        keywords = {name: types.unliteral(kind) for name, kind in dict(kws).items()}
        return super().get_call_template(tuple(map(types.unliteral, args)), keywords)

    def specialised(self, kinds: Sequence[Any]) -> Any:
        """Numba's compile result for these argument types."""
        kinds = tuple(map(types.unliteral, kinds))
        if kinds not in self.overloads:  # else it would wait for whatever another thread is compiling
            self.compile(kinds)
        return self.overloads[kinds]

    def _is_compiled(self, kinds: Sequence[Any]) -> bool:
        return tuple(kinds) in self.overloads or self._cache.has(tuple(kinds))

    def address(self, kinds: Sequence[Any], *, announce: str = "") -> int:
        """Where the machine code starts. `announce` names what is compiled, if it has to be."""
        called = self._called
        if announce and announce not in _announced and not called._is_compiled(kinds):
            _announced.add(announce)
            doing = msg("Compiling. This happens once, and can take a minute.")
            notice(f"Compiling {announce}; this happens once.", doing=doing)
        result = called.specialised(kinds)
        address = int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))
        AT_ADDRESS[address] = MachineCode(result, called._cache.key(tuple(kinds)) if called._cache_key else "")
        return address

    def result_type(self, kinds: Sequence[Any]) -> Any:
        return self._called.specialised(kinds).signature.return_type

    def emit_call(self, context: Any, builder: Any, kinds: Sequence[Any], values: Sequence[Any]) -> Any:
        result = self.specialised(kinds)
        context.add_linking_libs(self.libraries_of(result))
        return context.call_internal(builder, result.fndesc, result.signature, values)

    def libraries_of(self, result: Any) -> list[Any]:
        return [result.library]

    def _entry(self, args: Sequence[Any]) -> tuple[_Entry, list[Any]]:
        """With the machine values of these arguments. A strategy that runs as Python spends much of its time here."""
        shape, values = [], []
        for arg in args:
            if type(arg) is int and -_LARGEST < arg < _LARGEST:
                shape.append(0)
                values.append(ctypes.c_int64(arg))
            else:
                kind, carried = _native(arg)
                shape.append(id(kind))  # Numba makes each type once, and is slow to hash it
                values += carried
        if (key := tuple(shape)) not in self._entries:
            kinds = tuple(_native(arg)[0] for arg in args)
            call = ctypes.CFUNCTYPE(ctypes.c_int)(self.address(kinds))
            result = self.result_type(kinds)
            self._entries[key] = _Entry(call, _SLOTS.get(result, ctypes.c_int64), getattr(result, "from_word", None))
        return self._entries[key], values

    def __call__(self, *args: Any) -> Any:
        (call, slot, convert), values = self._entry(args)
        result = slot()
        status = call(ctypes.byref(result), _UNREAD, *values)
        if pending:
            raise_pending()
        if status > 0:
            # Range checks are all that kernels raise.
            numbers = ", ".join(str(arg) for arg in args if isinstance(arg, int))
            raise IndexError(f"{self.py_func.__name__}({numbers}) is out of range")
        return convert(result.value) if convert else result.value


class Routine(Kernel):
    """Called by its symbol. Numba would copy it into every caller and optimise it there again, all the way up."""

    _pipeline = RoutinePipeline
    finder: tuple[Any, ...] = ()  # a function and its arguments, for one that has no name in a module

    def add_overload(self, result: Any) -> None:
        super().add_overload(result)
        self.targetctx.remove_user_function(result.entry_point)
        self.targetctx.insert_user_function(result.entry_point, result.fndesc, [])
        finder = self.finder or (pkgutil.resolve_name, f"{self.__module__}:{self.__qualname__}")
        SHARED_ROUTINES[result.fndesc.llvm_func_name] = (finder, result.signature.args)
        ROUTINE_LIBRARIES[result.fndesc.llvm_func_name] = result.library

    def libraries_of(self, result: Any) -> list[Any]:
        return []


def kernel(function: Function) -> Function:
    """Compile a small function, to be inlined wherever it is called."""
    options = OPTIONS | {"forceinline": True}
    return cast(Function, Kernel(function, options, f"{function.__module__}.{function.__qualname__}"))


@cache
def kernel_with_helpers(function: Callable[..., Any]) -> Kernel:
    """Compiles a copy of a plain function, and of the plain functions that it names. The originals stay Python."""
    names = dict(function.__globals__)
    for step in dis.get_instructions(function):
        if step.opname == "LOAD_GLOBAL" and inspect.isfunction(names.get(step.argval)):
            names[step.argval] = kernel_with_helpers(function.__globals__[step.argval])
    return Kernel(FunctionType(function.__code__, names), OPTIONS | {"forceinline": True}, None)


def like(template: Callable[..., Any], name: str, attributes: Mapping[str, str], **values: Any) -> Any:
    """A copy of a function that reads other attributes, and has values of its own for some globals."""
    code = template.__code__
    code = code.replace(co_names=tuple(attributes.get(each, each) for each in code.co_names), co_name=name)
    copy = FunctionType(code, template.__globals__ | values, name)
    copy.__qualname__, copy.__doc__ = f"{template.__name__}_{name}", template.__doc__
    return copy


def routine(function: Function) -> Function:
    """Compile a large or rarely called function, which stays a call."""
    return cast(Function, Routine(function, dict(OPTIONS), f"{function.__module__}.{function.__qualname__}"))


def vectorised(function: Function) -> Function:
    """Compile a routine whose loops are long."""
    compiled = routine(function)
    cast(Kernel, compiled).vectorises = True
    return compiled


def address_of(function: Callable[..., Any], *examples: Any, announce: str = "") -> int:
    """The address of a kernel, specialised for arguments like these."""
    return cast(Kernel, function).address([_native(example)[0] for example in examples], announce=announce)


def prepared_call(address: int, *structs: ctypes.Structure) -> Callable[[], int]:
    """A call that is quick to repeat. It drops the result, and is positive if the code raised."""
    return partial(ctypes.CFUNCTYPE(ctypes.c_int)(address), _UNREAD, _UNREAD, *map(ctypes.byref, structs))
