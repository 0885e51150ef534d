"""A network's layers in whole numbers. LLVM maps them to any processor's vector unit, with the same sums."""

from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_LANES, _SPAN = 16, 48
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


def _add_pair(builder: Any, totals: list[Any], inputs: Any, weights: Any, pair: Any) -> None:
    both = builder.load(_at(builder, inputs, _SUMS.element, pair), align=1)
    one = builder.insert_element(_SUMS(ir.Undefined), both, cgutils.int32_t(0))
    everywhere = builder.bitcast(builder.shuffle_vector(one, one, _SUMS([0] * _LANES)), _PAIRS)
    for block, total in enumerate(totals):
        index = builder.add(builder.mul(pair, pair.type(len(totals))), pair.type(block))
        products = _pair_products(builder, builder.load(_at(builder, weights, _PAIRS, index), align=1), everywhere)
        builder.store(builder.add(builder.load(total), products), total)


def _every_pair(builder: Any, inputs: Any, pairs: Any, add: Callable[[Any], None]) -> None:
    with cgutils.for_range(builder, pairs) as loop:
        add(loop.index)


def _pairs_not_zero(builder: Any, inputs: Any, pairs: Any, add: Callable[[Any], None]) -> None:
    """It reads `_SPAN` pairs at a time, so the row must have room for a whole number of them."""
    span, word = ir.VectorType(_SUMS.element, _SPAN), pairs.type
    with cgutils.for_range_slice(builder, word(0), pairs, word(_SPAN)) as (first, _):
        values = builder.load(_at(builder, _at(builder, inputs, _SUMS.element, first), span, 0), align=1)
        found = builder.bitcast(builder.icmp_signed("!=", values, span([0] * _SPAN)), ir.IntType(_SPAN))
        left = builder.sub(pairs, first)
        in_use = builder.sub(
            builder.shl(word(1), builder.select(builder.icmp_signed("<", left, word(_SPAN)), left, word(_SPAN))),
            word(1),
        )
        rest = cgutils.alloca_once_value(builder, builder.and_(builder.zext(found, word), in_use))
        test, body, done = (builder.append_basic_block(name) for name in ("test", "body", "done"))
        builder.branch(test)
        with builder.goto_block(test):
            places = builder.load(rest)
            builder.cbranch(cgutils.is_not_null(builder, places), body, done)
        with builder.goto_block(body):
            add(builder.add(first, builder.cttz(places, cgutils.true_bit)))
            builder.store(builder.and_(places, builder.sub(places, word(1))), rest)
            builder.branch(test)
        builder.position_at_end(done)


def _layer(over_pairs: Callable[..., None]) -> Any:
    @intrinsic
    def layer(_: Any, sums: Any, start: Any, inputs: Any, first: Any, pairs: Any, weights: Any) -> Any:
        """sums = start + the int16 inputs from place `first` on, times weights laid out as [pair, unit, 2]."""
        blocks = range(sums.length // _LANES)

        def emit(context: Any, builder: Any, called: Any, values: Any) -> None:
            sums, start, inputs, first, pairs, weights = values
            inputs = _at(builder, inputs, _SHORTS.element, first)
            starts = (builder.load(_at(builder, start, _SUMS, block), align=1) for block in blocks)
            totals = [cgutils.alloca_once_value(builder, each) for each in starts]
            over_pairs(builder, inputs, pairs, partial(_add_pair, builder, totals, inputs, weights))
            for block, total in enumerate(totals):
                builder.store(builder.load(total), _at(builder, sums, _SUMS, block), align=1)

        return types.none(sums, start, inputs, types.int64, types.int64, weights), emit

    return layer


weighted_sums, sparse_sums = _layer(_every_pair), _layer(_pairs_not_zero)


@intrinsic
def dot_product(_: Any, activations: Any, weights: Any) -> Any:
    """Of two int16 rows of 32."""

    def emit(context: Any, builder: Any, called: Any, values: Any) -> Any:
        products = _pair_products(builder, *(builder.load(_at(builder, row, _PAIRS, 0), align=1) for row in values))
        words = ir.VectorType(ir.IntType(64), _LANES)
        kind = ir.FunctionType(words.element, [words])
        add = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.add.v{_LANES}i64")
        return builder.call(add, [builder.sext(products, words)])

    return (types.int64(activations, weights), emit) if weights.length == _PAIRS.count else None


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
