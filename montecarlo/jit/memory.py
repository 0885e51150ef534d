"""What compiled code does with addresses: scratch structs, copies and atomic words."""

import ctypes
import hashlib
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from .kernel import RowType
from .structs import CACHE_LINE, StructType, struct_type

Number = TypeVar("Number", int, float)


def _size(kind: StructType | RowType) -> int:
    return ctypes.sizeof(kind.layout) if isinstance(kind, StructType) else kind.length * kind.item_size


def on_stack(kind: StructType, builder: Any) -> Any:
    with builder.goto_entry_block():
        space = builder.alloca(ir.ArrayType(ir.IntType(8), _size(kind)))
    space.align = CACHE_LINE
    return builder.bitcast(space, cgutils.voidptr_t)


@intrinsic
def scratch_like(_: Any, example: Any) -> Any:
    """An uninitialised struct of the same kind, which lasts until the calling function returns."""
    return example(example), lambda context, builder, called, values: on_stack(example, builder)


def scratch_maker(layout: type) -> Callable[[], Any]:
    """A compiled function like `scratch_like`, for where there is no example."""

    @intrinsic
    def scratch(_: Any) -> Any:
        kind = struct_type(layout)
        return kind(), lambda context, builder, called, values: on_stack(kind, builder)

    return scratch


@intrinsic
def copy_into(_: Any, target: Any, source: Any) -> Any:
    """Copies a struct or a row. Of two sizes, the smaller counts."""

    def emit(context: Any, builder: Any, called: Any, values: Any) -> None:
        cgutils.raw_memcpy(builder, *values, cgutils.intp_t(min(_size(target), _size(source))), 1)

    return types.none(target, source), emit


@intrinsic
def copy_bytes(_: Any, target: Any, source: Any, size: Any) -> Any:
    """From one address to another."""

    def emit(context: Any, builder: Any, called: Any, values: Any) -> None:
        cgutils.raw_memcpy(builder, *(builder.inttoptr(each, cgutils.voidptr_t) for each in values[:2]), values[2], 1)

    return types.none(types.int64, types.int64, types.int64), emit


@intrinsic
def clear_bytes(_: Any, target: Any, size: Any) -> Any:
    def emit(context: Any, builder: Any, called: Any, values: Any) -> None:
        cgutils.memset(builder, builder.inttoptr(values[0], cgutils.voidptr_t), values[1], 0)

    return types.none(types.int64, types.int64), emit


@intrinsic
def address_in(_: Any, pointer: Any) -> Any:
    """Of a struct or a row."""
    return types.int64(pointer), lambda context, builder, called, values: builder.ptrtoint(*values, cgutils.intp_t)


def part_maker(layout: type) -> Callable[[Any, int], Any]:
    """A compiled function that gives the struct which lies so many bytes into another."""

    @intrinsic
    def part(_: Any, whole: Any, offset: Any) -> Any:
        def emit(context: Any, builder: Any, called: Any, values: Any) -> Any:
            return builder.gep(values[0], [values[1]], inbounds=True)

        return struct_type(layout)(whole, types.int64), emit

    return part


@intrinsic
def clear(_: Any, target: Any) -> Any:
    def emit(context: Any, builder: Any, called: Any, values: Any) -> None:
        cgutils.memset(builder, values[0], cgutils.intp_t(_size(target)), 0)

    return types.none(target), emit


@intrinsic
def prefetch(_: Any, target: Any) -> Any:
    def emit(context: Any, builder: Any, called: Any, values: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for offset in range(0, _size(target), CACHE_LINE):
            line = builder.gep(values[0], [cgutils.intp_t(offset)])
            builder.call(function, [line, *map(cgutils.int32_t, (0, 3, 1))])  # for reading, to keep, data

    return types.none(target), emit


@intrinsic
def like_at(_: Any, example: Any, address: Any) -> Any:
    """The struct at an address, of the same kind as the example."""

    def emit(context: Any, builder: Any, called: Any, values: Any) -> Any:
        return builder.inttoptr(values[1], cgutils.voidptr_t)

    return example(example, types.int64), emit


def pointer_maker(kind: Any) -> Callable[[int], Any]:
    """A compiled function that gives the struct or row at an address."""

    @intrinsic
    def at(_: Any, address: Any) -> Any:
        return kind(types.int64), lambda context, builder, called, values: builder.inttoptr(*values, cgutils.voidptr_t)

    return at


def symbol_reader(kind: Any, symbol: str, memory: Any) -> Callable[[], Any]:
    """A compiled function that gives a block of this process's memory. A constant address could not be cached."""
    binding.add_symbol(symbol, memory.ctypes.data)

    @intrinsic
    def read(_: Any) -> Any:
        def emit(context: Any, builder: Any, called: Any, values: Any) -> Any:
            return builder.module.globals.get(symbol) or ir.GlobalVariable(builder.module, ir.IntType(8), symbol)

        return kind(), emit

    return read


def _word(builder: Any, words: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(words, ir.IntType(32).as_pointer()), [index])


@intrinsic
def read_shared(_: Any, words: Any, index: Any) -> Any:
    """An item of an int32 row, and with it all that its writer wrote before."""

    def emit(context: Any, builder: Any, called: Any, values: Any) -> Any:
        return builder.sext(builder.load_atomic(_word(builder, *values), "acquire", 4), ir.IntType(64))

    return types.int64(words, types.int64), emit


@intrinsic
def write_shared(_: Any, words: Any, index: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, called: Any, values: Any) -> None:
        builder.store_atomic(builder.trunc(values[2], ir.IntType(32)), _word(builder, *values[:2]), "release", 4)

    return types.none(words, types.int64, types.int64), emit


@intrinsic
def take_ticket(_: Any, words: Any, index: Any) -> Any:
    """Adds one to an item of an int32 row. No two threads get the same number back."""

    def emit(context: Any, builder: Any, called: Any, values: Any) -> Any:
        before = builder.atomic_rmw("add", _word(builder, *values), ir.IntType(32)(1), "monotonic")
        return builder.sext(before, ir.IntType(64))

    return types.int64(words, types.int64), emit


def lookup(values: Iterable[Number]) -> Callable[[int], Number]:
    """A compiled function that reads a constant table, unchecked."""
    items = list(values)
    kind = types.float64 if any(isinstance(item, float) for item in items) else types.int64
    table = np.array(items, kind.name)
    name = f"table_{hashlib.sha256(table.tobytes()).hexdigest()[:16]}"

    @intrinsic
    def read(_: Any, index: Any) -> Any:
        def emit(context: Any, builder: Any, called: Any, values: Any) -> Any:
            stored = builder.module.globals.get(name)
            if stored is None:
                content = cgutils.make_bytearray(table.tobytes())
                stored = cgutils.global_constant(builder.module, name, content, linkage="linkonce_odr")
                stored.align = CACHE_LINE
            return builder.load(builder.gep(builder.bitcast(stored, context.get_value_type(kind).as_pointer()), values))

        return kind(types.int64), emit

    return read
