"""Random streams: the wyrand generator, keyed by (seed, game, deal) through the SplitMix64 finaliser."""

from collections.abc import Sequence
from typing import Any, TypeVar
from typing import overload as typed_as

from numba import types
from numba.extending import intrinsic, models, overload_method, register_model

from ..core.text import whole_number
from .bits import high_product, low_product, nth, shift_down, size, wrapping_sum
from .bitset import BIT_SET, INLINED, BitSet
from .kernel import kernel
from .structs import Struct, struct, struct_type

Item = TypeVar("Item")


def _signed(word: int) -> int:
    return word - (word >> 63 << 64)


STEP, _WYRAND_MASK = _signed(0xA0761D6478BD642F), _signed(0xE7037ED1A0B428DB)
_GOLDEN, _MIX_1, _MIX_2 = map(_signed, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))


@kernel
def subkey(key: int, number: int) -> int:
    """The key of the numbered part of what `key` stands for."""
    word = wrapping_sum(key, low_product(wrapping_sum(number, 1), _GOLDEN))
    word = low_product(word ^ shift_down(word, 30), _MIX_1)
    word = low_product(word ^ shift_down(word, 27), _MIX_2)
    return word ^ shift_down(word, 31)


@struct
class Stream(Struct):
    position: int

    def word(self) -> int:
        self.position = wrapping_sum(self.position, STEP)
        masked = self.position ^ _WYRAND_MASK
        return high_product(self.position, masked) ^ low_product(self.position, masked)

    def below(self, limit: int) -> int:
        """Uniform on 0 to limit - 1, with a bias under limit / 2**64. It is 0 for a limit of 0."""
        return high_product(self.word(), limit)

    def fraction(self) -> float:
        return shift_down(self.word(), 11) * 2.0**-53

    def member(self, members: int) -> int:
        return nth(members, self.below(size(members)))


class Rng:
    """A strategy's only source of randomness. `Rng(seed)` makes one, to test a strategy with."""

    def __init__(self, seed: int | Stream = 0) -> None:
        if not isinstance(seed, Stream):
            seed = Stream(position=subkey(0, whole_number(seed, "The seed", 0, 2**63 - 1)))
        self._stream = seed

    def random(self) -> float:
        """Uniform on [0, 1)."""
        return self._stream.fraction()

    def integers(self, n: int) -> int:
        """Uniform on 0 to n - 1."""
        if n < 1:
            raise ValueError("there is nothing to choose from")
        return self._stream.below(n.__index__())

    @typed_as
    def choice(self, items: BitSet) -> int: ...
    @typed_as
    def choice(self, items: Sequence[Item]) -> Item: ...
    def choice(self, items: Any) -> Any:
        """One of the moves, or of a list or tuple."""
        return items[self.integers(len(items))]


class RngType(types.Type):
    """A stream of which a strategy can reach only the three methods."""


_RNG = RngType("Rng")
register_model(RngType)(models.OpaqueModel)


@intrinsic
def as_rng(_: Any, stream: Any) -> Any:
    return _RNG(stream), lambda context, builder, called, values: values[0]


@intrinsic
def _stream_of(_: Any, rng: Any) -> Any:
    return struct_type(Stream)(rng), lambda context, builder, called, values: values[0]


@overload_method(RngType, "random", jit_options=INLINED, strict=False)
def _random(rng: Any) -> Any:
    return lambda rng: _stream_of(rng).fraction()


@overload_method(RngType, "integers", jit_options=INLINED, strict=False)
def _integers(rng: Any, n: Any) -> Any:
    def integers(rng: Any, n: int) -> int:
        if n < 1:
            raise ValueError
        return _stream_of(rng).below(n)

    return integers if isinstance(n, types.Integer) else None


@overload_method(RngType, "choice", jit_options=INLINED, strict=False)
def _choice(rng: Any, items: Any) -> Any:
    if items == BIT_SET:
        return lambda rng, items: nth(items.bits, rng.integers(size(items.bits)))
    return lambda rng, items: items[rng.integers(len(items))]
