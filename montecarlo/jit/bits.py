"""Bit tricks behind names. Every word is an int64, since Numba turns a mix of signed and unsigned into floats.

Numba tells LLVM that +, - and * never overflow, so where they might, use `wrapping_sum` and `low_product`.

A *set* has a bit for each member. *Counts* hold how many cards there are of each of 15 ranks, at most 7, in four bits.
"""

import inspect
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from .kernel import kernel

WORD, _WIDE, _FALSE = ir.IntType(64), ir.IntType(128), ir.IntType(1)(0)
LIMIT = 2**52  # of the whole numbers in users' compiled code
ONE_OF_EACH = 0x111111111111111
_EVEN_RANKS, _EACH_BYTE = 0x0F0F0F0F0F0F0F0F, 0x0101010101010101
_GATHERING = (0x1111111111111111, 0x0303030303030303, 0x000F000F000F000F, 0xFF000000FF, 0xFFFF)
_SLOW_BMI2 = ("znver1", "znver2", "bdver4")  # these emulate pdep in hundreds of cycles


def _instruction(emit: Callable[..., Any]) -> Callable[..., int]:
    """Turns `emit(context, builder, *words)` into a function of integers for compiled code."""

    def typer(*arguments: Any) -> Any:
        return types.int64

    parameters = list(inspect.signature(emit).parameters.values())[2:]
    typer.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    type_callable(emit)(lambda _: typer)

    @lower_builtin(emit, types.VarArg(types.Any))
    def lower(context: Any, builder: Any, called: Any, values: Any) -> Any:
        words = [context.cast(builder, v, kind, types.int64) for v, kind in zip(values, called.args, strict=True)]
        return emit(context, builder, *words)

    return emit


def _bmi2(context: Any, builder: Any, name: str, *words: Any) -> Any:
    """The result of an x86 instruction, or None where the processor lacks it."""
    _, processor, features = context.codegen().magic_tuple()
    if "+bmi2" not in features.split(",") or processor in _SLOW_BMI2:
        return None
    kind = ir.FunctionType(WORD, [WORD, WORD])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.x86.bmi.{name}.64"), words)


@_instruction
def lowest(context: Any, builder: Any, members: Any) -> Any:
    """64 for an empty set."""
    return builder.cttz(members, _FALSE)


@_instruction
def highest(context: Any, builder: Any, members: Any) -> Any:
    """-1 for an empty set."""
    return builder.sub(WORD(63), builder.ctlz(members, _FALSE))


@_instruction
def size(context: Any, builder: Any, members: Any) -> Any:
    return builder.ctpop(members)


@_instruction
def shift_down(context: Any, builder: Any, word: Any, places: Any) -> Any:
    """>> that brings in zeros."""
    return builder.lshr(word, places)


@_instruction
def wrapping_sum(context: Any, builder: Any, a: Any, b: Any) -> Any:
    return builder.add(a, b)


@_instruction
def low_product(context: Any, builder: Any, a: Any, b: Any) -> Any:
    """The lower half of the 128-bit product."""
    return builder.mul(a, b)


@_instruction
def high_product(context: Any, builder: Any, a: Any, b: Any) -> Any:
    """The upper half of the unsigned 128-bit product."""
    product = builder.mul(builder.zext(a, _WIDE), builder.zext(b, _WIDE))
    return builder.trunc(builder.lshr(product, _WIDE(64)), WORD)


@_instruction
def either(context: Any, builder: Any, condition: Any, a: Any, b: Any) -> Any:
    """`a if condition else b` without a branch, for conditions that the processor could not predict."""
    choice = builder.select(builder.icmp_unsigned("!=", condition, WORD(0)), a, b)
    choice.set_metadata("unpredictable", builder.module.add_metadata([]))
    return choice


def nth_member(context: Any, builder: Any, members: Any, n: Any) -> Any:
    """The member that has `n` lower ones."""
    found = _bmi2(context, builder, "pdep", builder.shl(WORD(1), n), members)
    if found is None:
        rest = cgutils.alloca_once_value(builder, members)
        with cgutils.for_range(builder, n):
            now = builder.load(rest)
            builder.store(builder.and_(now, builder.sub(now, WORD(1))), rest)
        found = builder.load(rest)
    return builder.cttz(found, _FALSE)


def gathered_bits(context: Any, builder: Any, singles: Any) -> Any:
    """Counts of 0 or 1, as a set of ranks."""
    word = _bmi2(context, builder, "pext", singles, WORD(_GATHERING[0]))
    if word is None:
        word = builder.and_(singles, WORD(_GATHERING[0]))
        for stage, keep in enumerate(_GATHERING[1:]):
            word = builder.and_(builder.or_(word, builder.lshr(word, WORD(3 << stage))), WORD(keep))
    return word


def scattered_bits(context: Any, builder: Any, ranks: Any) -> Any:
    """The reverse."""
    word = _bmi2(context, builder, "pdep", ranks, WORD(_GATHERING[0]))
    if word is None:
        word = builder.and_(ranks, WORD(_GATHERING[-1]))
        for stage, keep in reversed(list(enumerate(_GATHERING[:-1]))):
            word = builder.and_(builder.or_(word, builder.shl(word, WORD(3 << stage))), WORD(keep))
    return word


nth, as_ranks = _instruction(nth_member), _instruction(gathered_bits)


@_instruction
def weighed(context: Any, builder: Any, amounts: Any, counts: Any) -> Any:
    """Each rank's amount, which may be up to 15, times its count, summed."""
    lanes = ir.VectorType(ir.IntType(16), 16)
    a, b = (builder.zext(_as_bytes(builder, word), lanes) for word in (amounts, counts))
    total = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(lanes.element, [lanes]), "llvm.vector.reduce.add.v16i16"
    )
    return builder.zext(builder.call(total, [builder.mul(a, b)]), WORD)


def _as_bytes(builder: Any, counts: Any) -> Any:
    """The even ranks, then the odd."""
    halves = ir.VectorType(WORD, 2)(ir.Undefined)
    for half, word in enumerate((counts, builder.lshr(counts, WORD(4)))):
        halves = builder.insert_element(halves, builder.and_(word, WORD(_EVEN_RANKS)), cgutils.int32_t(half))
    return builder.bitcast(halves, ir.VectorType(ir.IntType(8), 16))


@kernel
def has(members: int, number: int) -> bool:
    """Safe for any number."""
    return (number >> 6 == 0) & (members >> (number & 63) & 1 != 0)


@kernel
def several(members: int) -> bool:
    return members & (members - 1) != 0


@kernel
def only(member: int) -> int:
    """The set of one member."""
    return 1 << member


@kernel
def at_least(members: int, least: int) -> int:
    """Those of the members that are this high or higher."""
    return members & -1 << least


@kernel
def only_lowest(members: int) -> int:
    """The set of just the lowest member; empty if there is none."""
    return members & -members


@kernel
def one(rank: int) -> int:
    """The counts of a single card."""
    return 1 << 4 * rank


@kernel
def count_of(counts: int, rank: int) -> int:
    return counts >> 4 * rank & 15


@kernel
def one_of_each(counts: int) -> int:
    return (counts | counts >> 1 | counts >> 2) & ONE_OF_EACH


@kernel
def ranks_in(counts: int) -> int:
    """The set of ranks present."""
    return as_ranks(counts | counts >> 1 | counts >> 2)


@kernel
def all_below(counts: int, rank: int) -> bool:
    """Whether every card is lower than this rank."""
    return counts < 1 << 4 * rank


@kernel
def of_ranks_held_thrice(counts: int, hand: int) -> int:
    """Those of the cards of whose rank the hand has three."""
    return counts & 15 * (hand & hand >> 1 & ONE_OF_EACH)


@kernel
def of_ranks(counts: int, singles: int) -> int:
    """Those of the cards whose rank is among the single ones."""
    return counts & 15 * singles


@kernel
def without_ranks(counts: int, singles: int) -> int:
    return counts & ~(15 * singles)


@kernel
def ranks_with_just(counts: int, copies: int) -> int:
    """One of each rank that has just that many, which may be up to 15."""
    others = counts ^ copies * ONE_OF_EACH
    return ONE_OF_EACH & ~(others | others >> 1 | others >> 2 | others >> 3)


@kernel
def ranks_with(counts: int, copies: int) -> int:
    """How many ranks have just that many."""
    return size(ranks_with_just(counts, copies))


@kernel
def streaks(counts: int) -> int:
    """For each rank, how many are present in a row from it upward."""
    lengths = one_of_each(counts)
    unbroken = 15 * lengths
    for places in (4, 8, 16, 32):
        lengths += lengths >> places & unbroken
        unbroken &= unbroken >> places
    return lengths


@kernel
def streaks_round(counts: int, ranks: int) -> int:
    """The same, where the lowest of so many ranks follows the highest."""
    every_rank, lengths = ONE_OF_EACH & one(ranks) - 1, streaks(counts)
    missing = every_rank & ~one_of_each(counts)
    last_streak = at_least(every_rank, highest(missing) + 1)
    return either(missing, lengths + last_streak * count_of(lengths, 0), ranks * every_rank)


@kernel
def cards_in(counts: int) -> int:
    pairs = (counts + (counts >> 4)) & _EVEN_RANKS
    return low_product(pairs, _EACH_BYTE) >> 56


@kernel
def most_of_a_rank(counts: int) -> int:
    """For counts of at most 4."""
    fours, threes, twos = counts & ONE_OF_EACH << 2, counts & counts >> 1 & ONE_OF_EACH, counts & ONE_OF_EACH << 1
    return either(fours, 4, (counts != 0) + (twos != 0) + (threes != 0))


@kernel
def contains(counts: int, part: int) -> bool:
    guard = ONE_OF_EACH << 3  # survives the subtraction wherever there are enough
    return ((counts | guard) - part) & guard == guard


@kernel
def within(number: int, limit: int) -> int:
    """Checks a number that came from a strategy."""
    if not 0 <= number < limit:
        raise IndexError
    return number
