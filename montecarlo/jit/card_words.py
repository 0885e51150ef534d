"""The instructions behind `card_types`: arithmetic on all of a word's counts at once."""

from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from .bits import WORD, gathered_bits, nth_member, scattered_bits
from .bitset import NONE
from .cards import MOST_COPIES, Numbering
from .structs import marked

_EACH_BYTE = 0x0101010101010101
_FEW = 8  # so many cards can be totalled within a count's four bits


def _instruction(name: str, *first: str) -> Callable[["Word", "Word | int"], "Word"]:
    def emit(word: "Word", other: "Word | int") -> "Word":
        value = other.value if isinstance(other, Word) else word.value.type(other)
        return Word(word.builder, getattr(word.builder, name)(*first, word.value, value))

    return emit


class Word:
    """An LLVM integer with Python's operators. Comparisons are unsigned."""

    def __init__(self, builder: Any, value: Any) -> None:
        self.builder, self.value = builder, value

    __add__, __sub__, __mul__, __floordiv__ = map(_instruction, ("add", "sub", "mul", "udiv"))
    __and__, __or__, __xor__, __mod__ = map(_instruction, ("and_", "or_", "xor", "urem"))
    __lshift__, __rshift__ = _instruction("shl"), _instruction("lshr")
    __eq__, __ne__, __lt__ = (_instruction("icmp_unsigned", test) for test in ("==", "!=", "<"))  # type: ignore[assignment]

    def __invert__(self) -> "Word":
        return Word(self.builder, self.builder.not_(self.value))

    def resized(self, kind: Any) -> "Word":
        change = self.builder.zext if kind.width > self.value.type.width else self.builder.trunc
        return Word(self.builder, change(self.value, kind))

    def ones(self) -> "Word":
        return Word(self.builder, self.builder.ctpop(self.value)).resized(WORD)

    def is_negative(self) -> "Word":
        return Word(self.builder, self.builder.icmp_signed("<", self.value, self.value.type(0)))

    def select(self, if_so: "Word", if_not: "Word | int") -> "Word":
        other = if_not.value if isinstance(if_not, Word) else if_so.value.type(if_not)
        return Word(self.builder, self.builder.select(self.value, if_so.value, other))


class CardWords:
    def __init__(self, context: Any, builder: Any, pack: Numbering) -> None:
        self.context, self.builder, self.pack = context, builder, pack
        self._type, self._width = ir.IntType(64 * pack.words), pack.width
        self._room = 64 * pack.words // pack.width
        self._each = sum(1 << pack.width * number for number in range(self._room))
        self._guards = self._each << 3

    def _constant(self, number: int) -> Word:
        return Word(self.builder, self._type(number))

    def _counts(self, cards: Iterable[int], copies: int) -> Word:
        return self._constant(sum(copies << self._width * card for card in cards))

    def widened(self, number: Word) -> Word:
        return number.resized(self._type)

    def word(self, cards: Word, place: Word) -> Word:
        part = cards >> self.widened(place * 64)
        return (place < self.pack.words).select(part.resized(WORD), 0)

    def require(self, condition: Word) -> None:
        if self.context.enable_boundscheck:
            with self.builder.if_then((~condition).value, likely=False):
                self.context.call_conv.return_user_exc(self.builder, ValueError)

    def _require_card(self, card: Word) -> None:
        every = Word(self.builder, WORD(sum(1 << card for card in self.pack.names)))
        self.require((card < 64) & (every >> (card & 63) & 1 != 0))

    def load(self, address: Any) -> Word:
        access = self.builder.load(self.builder.bitcast(address, self._type.as_pointer()), align=8)
        return Word(self.builder, marked(self.builder, access, "cards"))

    def store(self, address: Any, cards: Word) -> None:
        access = self.builder.store(cards.value, self.builder.bitcast(address, self._type.as_pointer()), align=8)
        marked(self.builder, access, "cards")

    def add_to_size(self, address: Any, change: Word) -> None:
        size = self.builder.bitcast(address, WORD.as_pointer())
        total = change + Word(self.builder, marked(self.builder, self.builder.load(size), "sizes"))
        marked(self.builder, self.builder.store(total.value, size), "sizes")

    def _fits(self, card: Word) -> Word:
        """Whether a number has a count. The games that we ship, and test, ask about no other."""
        return Word(self.builder, cgutils.true_bit) if hasattr(self.context, "has_only_cards") else card < self._room

    def _place(self, card: Word) -> Word:
        return self.widened(card * self._width)

    def one(self, card: Word) -> Word:
        self._require_card(card)
        return self._constant(1) << self._place(card)

    def count(self, cards: Word, card: Word) -> Word:
        count = (cards >> self._place(card & self._room - 1)).resized(WORD) & (1 << self._width) - 1
        return self._fits(card).select(count, 0)

    def size(self, cards: Word) -> Word:
        if self._width == 1:
            return cards.ones()
        if self.pack.words == 1:
            return (cards + (cards >> 4) & 15 * _EACH_BYTE) * _EACH_BYTE >> 56
        return (cards & self._each).ones() + (cards & self._each << 1).ones() * 2 + (cards & self._each << 2).ones() * 4

    def _chunks(self) -> Iterable[int]:
        return range(-(-(max(self.pack.names) + 1) // 16))

    def _as_moves(self, flags: Word) -> Word:
        """Of the lowest bit of each count."""
        moves = Word(self.builder, WORD(0))
        for chunk in self._chunks():
            part = gathered_bits(self.context, self.builder, (flags >> 64 * chunk).resized(WORD).value)
            moves |= Word(self.builder, part) << 16 * chunk
        return moves

    def kinds(self, cards: Word) -> Word:
        return cards if self._width == 1 else self._as_moves(cards | cards >> 1 | cards >> 2)

    def every_copy_of(self, moves: Word) -> Word:
        if self._width == 1:
            return moves
        cards = self._constant(0)
        for chunk in self._chunks():
            part = scattered_bits(self.context, self.builder, (moves >> 16 * chunk).value)
            cards |= self.widened(Word(self.builder, part) * MOST_COPIES) << 64 * chunk
        return cards

    def with_copies(self, cards: Word, least: Word) -> Word:
        self.require(least - 1 < MOST_COPIES)
        if self._width == 1:
            return (least == 1).select(cards, 0)
        return self._as_moves(((cards | self._guards) - self.widened(least) * self._each) >> 3)

    def most_alike(self, cards: Word) -> Word:
        most = (cards != 0).resized(WORD)
        for copies in range(2, MOST_COPIES + 1 if self._width > 1 else 0):
            most += (cards + (8 - copies) * self._each & self._guards != 0).resized(WORD)
        return most

    def at_least(self, cards: Word, card: Word) -> Word:
        kept = cards & self._constant(-1) << self._place(card & self._room - 1)
        return self._fits(card).select(kept, card.is_negative().select(cards, 0))

    def run_from(self, cards: Word, card: Word) -> Word:
        present = cards if self._width == 1 else cards | cards >> 1 | cards >> 2
        if self.pack.suits:
            suit = self.suit_of((self.count(cards, card) != 0).select(card, 0))
            present &= self._counts(range(len(self.pack.ranks)), 1) << self._place(suit * self.pack.stride)
        onward = self._fits(card).select(self._constant(self._each) << self._place(card & self._room - 1), 0)
        missing = onward & ~present
        return onward & (missing & ~missing + 1) - 1

    def first(self, cards: Word) -> Word:
        return Word(self.builder, self.builder.cttz(cards.value, cgutils.false_bit)).resized(WORD) // self._width

    def without_first(self, cards: Word) -> Word:
        if self._width == 1:
            return cards & cards - 1
        return cards - (self._constant(1) << self._place(self.first(cards) & self._room - 1))

    def lowest(self, cards: Word) -> Word:
        return (cards != 0).select(self.first(cards), NONE)

    def highest(self, cards: Word) -> Word:
        above = Word(self.builder, self.builder.ctlz(cards.value, cgutils.false_bit)).resized(WORD)
        return (cards != 0).select((above ^ self._type.width - 1) // self._width, NONE)

    def item(self, cards: Word, index: Word) -> Word:
        builder, size = self.builder, self.size(cards)
        place = index.is_negative().select(index + size, index)
        self.require(place < size)
        if self._width == 1:
            return Word(builder, nth_member(self.context, builder, cards.value, place.value))
        marks = cgutils.alloca_once_value(builder, cards.value)
        with builder.if_else((size < _FEW + 1).value, likely=True) as (few, many):
            with few:  # each count becomes a running total, whose guard is set once it passes the place
                builder.store(
                    ((cards + (self._constant(7) - self.widened(place))) * self._each & self._guards).value, marks
                )
            with many, cgutils.for_range(builder, place.value):
                builder.store(self.without_first(Word(builder, builder.load(marks))).value, marks)
        return self.first(Word(builder, builder.load(marks)))

    def plus(self, a: Word, b: Word) -> Word:
        self.require(a & b == 0 if self._width == 1 else a + b & self._guards == 0)
        return a + b

    def minus(self, a: Word, b: Word) -> Word:
        if self._width == 1:
            return a & ~b
        difference = (a | self._guards) - b
        enough = difference & self._guards
        return difference & enough - (enough >> 3)

    def is_part(self, a: Word, b: Word) -> Word:
        return a & ~b == 0 if self._width == 1 else ~((b | self._guards) - a) & self._guards == 0

    def shared(self, a: Word, b: Word) -> Word:
        return a & b if self._width == 1 else a - self.minus(a, b)

    def either(self, a: Word, b: Word) -> Word:
        return a | b if self._width == 1 else b + self.minus(a, b)

    def rank_of(self, card: Word) -> Word:
        self._require_card(card)
        return (card & 63) % self.pack.stride

    def suit_of(self, card: Word) -> Word:
        self._require_card(card)
        return (card & 63) // self.pack.stride

    def rank(self, rank: Word) -> Word:
        self.require(rank < len(self.pack.ranks))
        return self._counts(range(0, max(self.pack.names) + 1, self.pack.stride), self.pack.copies) << self._place(rank)

    def suit(self, suit: Word) -> Word:
        self.require(suit < (len(self.pack.suits) or 1))
        return self._counts(range(len(self.pack.ranks)), self.pack.copies) << self._place(suit * self.pack.stride)

    def same_rank(self, card: Word) -> Word:
        return self.rank(self.rank_of(card))

    def same_suit(self, card: Word) -> Word:
        return self.suit(self.suit_of(card))
