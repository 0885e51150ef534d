"""Thirty-two small numbers worked on at once. LLVM maps them to whatever vector unit the processor has."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

WIDTH = 32
_BYTES = ir.VectorType(ir.IntType(8), WIDTH)


class _LanesType(types.Type):
    pass


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _BYTES))


def _in_every_lane(builder: Any, word: Any) -> Any:
    first = builder.insert_element(_BYTES(ir.Undefined), builder.trunc(word, _BYTES.element), cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, WIDTH)([0] * WIDTH))


def _load(builder: Any, pointer: Any, vector: Any) -> Any:
    return builder.load(builder.bitcast(pointer, vector.as_pointer()), align=1)


def _reduce(builder: Any, operation: str, lanes: Any) -> Any:
    kind = lanes.type
    name = f"llvm.vector.reduce.{operation}.v{kind.count}i{kind.element.width}"
    function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(kind.element, [kind]), name)
    return builder.zext(builder.call(function, [lanes]), cgutils.intp_t)


def _emitter(emit: Callable[..., Any]) -> Callable[..., Any]:
    return lambda context, builder, called, values: emit(builder, *values)


@intrinsic
def lanes_from(_: Any, row: Any, start: Any) -> Any:
    """32 items of an int8 row. Those past its end are whatever follows it in the struct."""
    emit = _emitter(lambda builder, row, start: _load(builder, builder.gep(row, [start]), _BYTES))
    return _LANES(row, types.int64), emit


@intrinsic
def lane_sums(_: Any, a: Any, b: Any, extra: Any, last: Any) -> Any:
    """a + b + extra in lanes 0 to `last`, and -1 in the others."""

    def emit(builder: Any, a: Any, b: Any, extra: Any, last: Any) -> Any:
        wanted = builder.icmp_signed("<=", _BYTES(list(range(WIDTH))), _in_every_lane(builder, last))
        total = builder.add(builder.add(a, b), _in_every_lane(builder, extra))
        return builder.select(wanted, total, _BYTES([-1] * WIDTH))

    return _LANES(a, b, types.int64, types.int64), _emitter(emit)


@intrinsic
def lane_maxima(_: Any, a: Any, b: Any) -> Any:
    return _LANES(a, b), _emitter(lambda builder, a, b: builder.select(builder.icmp_signed(">", a, b), a, b))


@intrinsic
def largest(_: Any, lanes: Any) -> Any:
    return types.int64(lanes), _emitter(lambda builder, lanes: _reduce(builder, "smax", lanes))


@intrinsic
def lanes_equal(_: Any, lanes: Any, value: Any) -> Any:
    """The set of lanes that hold a value."""

    def emit(builder: Any, lanes: Any, value: Any) -> Any:
        equal = builder.icmp_signed("==", lanes, _in_every_lane(builder, value))
        return builder.zext(builder.bitcast(equal, ir.IntType(WIDTH)), cgutils.intp_t)

    return types.int64(lanes, types.int64), _emitter(emit)


@intrinsic
def union_at(_: Any, row: Any, places: Any) -> Any:
    """The union of those of a uint32 row's first 16 items whose places are in a set."""

    def emit(builder: Any, row: Any, places: Any) -> Any:
        vector = ir.VectorType(cgutils.int32_t, 16)
        chosen = builder.bitcast(builder.trunc(places, ir.IntType(16)), ir.VectorType(ir.IntType(1), 16))
        return _reduce(builder, "or", builder.select(chosen, _load(builder, row, vector), vector([0] * 16)))

    return types.int64(row, types.int64), _emitter(emit)


@intrinsic
def sum_at(_: Any, row: Any, places: Any) -> Any:
    """The sum, which must be under 256, of those of an int8 row's 32 items whose places are in a set."""

    def emit(builder: Any, row: Any, places: Any) -> Any:
        chosen = builder.bitcast(builder.trunc(places, ir.IntType(WIDTH)), ir.VectorType(ir.IntType(1), WIDTH))
        return _reduce(builder, "add", builder.select(chosen, _load(builder, row, _BYTES), _BYTES([0] * WIDTH)))

    return types.int64(row, types.int64), _emitter(emit)
