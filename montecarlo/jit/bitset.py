"""A set of small numbers, such as the legal moves, that behaves alike in Python and in compiled code."""

import ctypes
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, overload, register_model, type_callable

from .bits import WORD, has, nth, size, within
from .kernel import NO_WRAPPERS, Native
from .pipelines import Pipeline

INLINED = NO_WRAPPERS | {"forceinline": True, "pipeline_class": Pipeline}
ROOM = 63
NONE = -100  # no card, rank or seat; not -1, which as an index would quietly mean the last
_WHOLE = (int, np.integer)


def _bits_of(members: Iterable[int] | int, *, all_fit: bool = False) -> int:
    """A number that no set can hold is left out, or with `all_fit` refused."""
    if isinstance(members, BitSet):
        return members.bits
    if isinstance(members, _WHOLE):
        members, all_fit = [members], True
    numbers = set(map(operator.index, members))
    if all_fit and (beyond := [number for number in numbers if not 0 <= number < ROOM]):
        raise ValueError(f"moves and cards are numbers from 0 to {ROOM - 1}, unlike {beyond[0]}")
    return sum(1 << number for number in numbers if 0 <= number < ROOM)


class BitSet:
    """Supports `for` (rising), `in`, `len`, indexing, `min`, `max`, and `&`, `|` and `-` with another set.

    It is made from its members, as `Moves([0, 5])`.
    """

    __slots__ = ("_names", "bits")

    def __init__(self, bits: int | Iterable[int] = 0, names: Callable[[int], str] | None = None) -> None:
        self.bits: int = bits if isinstance(bits, _WHOLE) else _bits_of(bits, all_fit=True)
        self._names = names

    def __iter__(self) -> Iterator[int]:
        rest = self.bits
        while rest:
            yield (rest & -rest).bit_length() - 1
            rest &= rest - 1

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __contains__(self, number: object) -> bool:
        if isinstance(number, str):
            raise TypeError(f"moves and cards are numbers, so {number!r} is never among them")
        if type(number) is int:
            return number >= 0 and self.bits >> number & 1 == 1
        return number in tuple(self)

    def __getitem__(self, index: int) -> int:
        return tuple(self)[index]

    @property
    def lowest(self) -> int:
        """NONE if there is none."""
        return min(self, default=NONE)

    @property
    def highest(self) -> int:
        """NONE if there is none."""
        return max(self, default=NONE)

    def at_least(self, least: int) -> "BitSet":
        return BitSet([member for member in self if member >= operator.index(least)], self._names)

    def __and__(self, other: Iterable[int] | int) -> "BitSet":
        return BitSet(self.bits & _bits_of(other), self._names)

    def __or__(self, other: Iterable[int] | int) -> "BitSet":
        return BitSet(self.bits | _bits_of(other, all_fit=True), self._names)

    def __sub__(self, other: Iterable[int] | int) -> "BitSet":
        return BitSet(self.bits & ~_bits_of(other), self._names)

    def __rsub__(self, other: Iterable[int]) -> "BitSet":
        return BitSet(_bits_of(other, all_fit=True) & ~self.bits, self._names)

    __rand__, __ror__ = __and__, __or__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, set | frozenset):
            return set(self) == other
        return isinstance(other, BitSet) and self.bits == other.bits

    def __hash__(self) -> int:
        return hash(self.bits)

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{n}: {self._names(n)}" if self._names else str(n) for n in self) + "}"

    def __native__(self) -> Native:
        return BIT_SET, (ctypes.c_int64(self.bits),)


Moves = BitSet  # its public name


class BitSetType(types.IterableType):
    from_word = BitSet

    @property
    def iterator_type(self) -> Any:
        return _ITERATOR


class _IteratorType(types.SimpleIteratorType):
    pass


BIT_SET = BitSetType("BitSet")
_ITERATOR = _IteratorType("BitSetIterator", types.int64)
register_model(BitSetType)(lambda manager, kind: models.PrimitiveModel(manager, kind, WORD))
register_model(_IteratorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, WORD.as_pointer()))
type_callable(BitSet)(lambda _: lambda bits: BIT_SET if isinstance(bits, types.Integer) else None)


@lower_builtin(BitSet, types.Integer)
def _make(context: Any, builder: Any, called: Any, values: Any) -> Any:
    return context.cast(builder, values[0], called.args[0], types.int64)


@lower_builtin("getiter", BitSetType)
def _start(context: Any, builder: Any, called: Any, values: Any) -> Any:
    return cgutils.alloca_once_value(builder, values[0])


@lower_builtin("iternext", _IteratorType)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, called: Any, values: Any, result: Any) -> None:
    rest = builder.load(values[0])
    result.set_valid(builder.icmp_unsigned("!=", rest, WORD(0)))
    result.yield_(builder.cttz(rest, cgutils.false_bit))
    builder.store(builder.and_(rest, builder.sub(rest, WORD(1))), values[0])


def _unary(operation: Any, function: Callable[[Any], Any]) -> None:
    overload(operation, jit_options=INLINED, strict=False)(lambda a: function if a == BIT_SET else None)


def _binary(operation: Any, other: type, function: Callable[[Any, Any], Any]) -> None:
    choose = lambda a, b: function if a == BIT_SET and isinstance(b, other) else None  # noqa: E731
    overload(operation, jit_options=INLINED, strict=False)(choose)


_unary(len, lambda a: size(a.bits))
_unary(bool, lambda a: a.bits != 0)
_unary(operator.not_, lambda a: a.bits == 0)
_binary(operator.contains, types.Integer, lambda a, b: has(a.bits, b))
_binary(operator.getitem, types.Integer, lambda a, b: nth(a.bits, within(b + len(a) * (b < 0), len(a))))
_binary(operator.and_, BitSetType, lambda a, b: BitSet(a.bits & b.bits))
_binary(operator.or_, BitSetType, lambda a, b: BitSet(a.bits | b.bits))
_binary(operator.sub, BitSetType, lambda a, b: BitSet(a.bits & ~b.bits))
_binary(operator.eq, BitSetType, lambda a, b: a.bits == b.bits)
_binary(operator.ne, BitSetType, lambda a, b: a.bits != b.bits)
for _in_place, _plain in ((operator.iand, operator.and_), (operator.ior, operator.or_), (operator.isub, operator.sub)):
    _binary(_in_place, BitSetType, (lambda operation: lambda a, b: operation(a, b))(_plain))
