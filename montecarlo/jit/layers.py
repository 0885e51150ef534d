"""A network's layers in whole numbers. LLVM maps them to any processor's vector unit, with the same sums."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_LANES = 16
_SUMS, _PAIRS = ir.VectorType(ir.IntType(32), _LANES), ir.VectorType(ir.IntType(16), 2 * _LANES)
_WIDE, _SHORTS = ir.VectorType(ir.IntType(32), 2 * _LANES), ir.VectorType(ir.IntType(16), _LANES)
HIGHEST_ACTIVATION = 2**15 - 1


def _at(builder: Any, pointer: Any, kind: Any, index: Any) -> Any:
    return builder.gep(
        builder.bitcast(pointer, kind.as_pointer()), [cgutils.intp_t(index) if isinstance(index, int) else index]
    )


def _pair_products(builder: Any, a: Any, b: Any) -> Any:
    """The pattern that becomes one multiply-and-add instruction."""
    products = builder.mul(builder.sext(a, _WIDE), builder.sext(b, _WIDE))
    even, odd = (builder.shuffle_vector(products, products, _SUMS(list(range(i, 2 * _LANES, 2)))) for i in (0, 1))
    return builder.add(even, odd)


@intrinsic
def weighted_sums(_: Any, sums: Any, start: Any, inputs: Any, first: Any, pairs: Any, weights: Any) -> Any:
    """sums = start + the int16 inputs from the even place `first` on, times weights laid out as [pair, unit, 2]."""
    blocks = range(sums.length // _LANES)

    def emit(context: Any, builder: Any, called: Any, values: Any) -> None:
        sums, start, inputs, first, pairs, weights = values
        totals = [
            cgutils.alloca_once_value(builder, builder.load(_at(builder, start, _SUMS, b), align=1)) for b in blocks
        ]
        with cgutils.for_range(builder, pairs) as loop:
            place = builder.add(builder.ashr(first, first.type(1)), loop.index)
            pair = builder.load(_at(builder, inputs, _SUMS.element, place), align=1)
            one = builder.insert_element(_SUMS(ir.Undefined), pair, cgutils.int32_t(0))
            everywhere = builder.bitcast(builder.shuffle_vector(one, one, _SUMS([0] * _LANES)), _PAIRS)
            for block, total in zip(blocks, totals, strict=True):
                index = builder.add(builder.mul(loop.index, pairs.type(len(blocks))), pairs.type(block))
                products = _pair_products(
                    builder, builder.load(_at(builder, weights, _PAIRS, index), align=1), everywhere
                )
                builder.store(builder.add(builder.load(total), products), total)
        for block, total in zip(blocks, totals, strict=True):
            builder.store(builder.load(total), _at(builder, sums, _SUMS, block), align=1)

    return types.none(sums, start, inputs, types.int64, types.int64, weights), emit


@intrinsic
def rectify(_: Any, activations: Any, sums: Any, shift: Any) -> Any:
    """Shifts int32 sums down, and clips them from 0 to the most that an int16 holds."""

    def emit(context: Any, builder: Any, called: Any, values: Any) -> None:
        places = builder.insert_element(
            _SUMS(ir.Undefined), builder.trunc(values[2], _SUMS.element), cgutils.int32_t(0)
        )
        places = builder.shuffle_vector(places, places, _SUMS([0] * _LANES))
        for block in range(sums.length // _LANES):
            lanes = builder.ashr(builder.load(_at(builder, values[1], _SUMS, block), align=1), places)
            for test, bound in (("<", _SUMS([0] * _LANES)), (">", _SUMS([HIGHEST_ACTIVATION] * _LANES))):
                lanes = builder.select(builder.icmp_signed(test, lanes, bound), bound, lanes)
            builder.store(builder.trunc(lanes, _SHORTS), _at(builder, values[0], _SHORTS, block), align=1)

    return types.none(activations, sums, types.int64), emit
