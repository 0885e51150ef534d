"""Where a game's fields lie in its state, and how Python reads and writes them. `game_types` does so when compiled."""

import ctypes
import numbers
import operator
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from ..core.text import listed, shown
from .bits import LIMIT
from .bitset import NONE, BitSet
from .cards import Cards, Numbering

EVERYONE, NO_SEAT, PLACES_OF_A_ZONE = -1, 15, 16


class Holds(Enum):
    NUMBER = auto()
    FLAG = auto()
    FRACTION = auto()
    CARD = auto()
    SEAT = auto()
    WORD = auto()
    MOVES = auto()
    CARDS = auto()
    ZONE = auto()
    STRUCT = auto()


class Seen(Enum):
    BY_ALL = auto()
    BY_OWNER = auto()
    BY_NOBODY = auto()


class Choice(int):
    """A word as its number, equal to the word too."""

    words: Sequence[object]

    def __new__(cls, number: int, words: Sequence[object] = ()) -> "Choice":
        choice = super().__new__(cls, number)
        choice.words = words
        return choice

    def __eq__(self, other: object) -> bool:
        return int(self) == (number_of(other, self.words) if isinstance(other, str) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = int.__hash__


def number_of(word: str, words: Sequence[object]) -> int:
    if word not in words:
        raise ValueError(f"this is {listed(map(repr, words), 'or')}, never {shown(word)}")
    return words.index(word)


@dataclass(frozen=True, kw_only=True)
class Field:
    name: str
    holds: Holds
    seen: Seen = Seen.BY_ALL
    offset: int  # in the state, of the first seat's
    item_size: int = 8
    length: int = 0  # 0 unless it is a list
    stride: int = 0  # 0 unless each seat has its own
    counted_by: str = "players"  # the field that says how many seats do
    first: Any = None  # its bytes at the start of a deal; None if it is left as it is
    kept: bool = False  # it starts so only in a game's first deal
    is_size: bool = False
    words: Sequence[str] = ()
    struct: Any = None
    zone: int = 0  # its number
    sizes: int = 0  # the offset of a zone's public sizes, if it is not public itself
    read_only: bool = False
    may_be_none: bool = True

    def seen_by(self, seat: int) -> int:
        """A set of seats."""
        return {Seen.BY_ALL: EVERYONE, Seen.BY_OWNER: 1 << seat, Seen.BY_NOBODY: 0}[self.seen]

    def place(self, seat: int) -> int:
        """A number for a zone, or for one seat's."""
        return PLACES_OF_A_ZONE * self.zone + (seat if self.stride else NO_SEAT)


@dataclass(frozen=True, kw_only=True)
class Layout:
    key: str  # which changes with the game's code
    pack: Numbering
    fields: Mapping[str, Field]
    seats: int
    public_size: int  # the seats' own parts follow, and then what is hidden
    own_size: int
    size: int
    structs: Mapping[str, Any]  # the whole of it, seen in other ways
    member: Callable[[str], Any]  # a kernel, a property of one, a constant, or MISSING

    @property
    def places(self) -> list[tuple[Field, int]]:
        """Every zone, for each seat that has one."""
        zones = [field for name, field in self.fields.items() if field.holds == Holds.ZONE and name == field.name]
        return [(zone, seat) for zone in zones for seat in range(self.seats if zone.stride else 1)]


MISSING = object()
LAYOUTS: dict[str, Layout] = {}  # by key


def generated(name: str, bases: tuple[type, ...], members: Mapping[str, Any], finish: Callable[[Any], Any]) -> Any:
    """A class that is made once for its name, by which the cache can find it."""
    module = sys.modules[__name__]
    if not hasattr(module, name):
        setattr(module, name, finish(type(name, bases, {"__module__": __name__, "__qualname__": name, **members})))
    return getattr(module, name)


@dataclass(frozen=True)
class Memory:
    """A whole state, or with a `seat` just its public part and that seat's own."""

    layout: Layout
    public: ctypes.Structure
    own: ctypes.Structure | None = None
    seat: int = NONE

    def address(self, field: Field, seat: int = 0) -> int:
        if self.own is None or field.seen == Seen.BY_ALL:
            return ctypes.addressof(self.public) + field.offset + field.stride * seat
        if field.seen == Seen.BY_NOBODY or seat != self.seat:
            whose = f"seat {seat}'s " if field.stride else ""
            raise PermissionError(f"seat {self.seat} may not see {whose}{field.name}")
        return ctypes.addressof(self.own) + field.offset - self.layout.public_size

    def reset(self, *, kept_too: bool = False) -> None:
        for field in self.layout.fields.values():
            for seat in range(
                (self.layout.seats if field.stride else 1) if field.first and (kept_too or not field.kept) else 0
            ):
                ctypes.memmove(self.address(field, seat), field.first, len(field.first))

    def get(self, field: Field, seat: int | None = None) -> Any:
        if field.stride and seat is None:
            return Row(self, field, self.get(self.layout.fields[field.counted_by]))
        return Row(self, field, field.length, seat or 0) if field.length else self.read(field, seat or 0)

    def read(self, field: Field, seat: int, index: int = 0) -> Any:
        address = self.address(field, seat) + index * field.item_size
        match field.holds:
            case Holds.STRUCT:
                return field.struct.from_address(address)
            case Holds.ZONE if self.own is None:
                return Zone(self, field, seat)
            case Holds.ZONE | Holds.CARDS:
                return Cards(int.from_bytes(ctypes.string_at(address, field.item_size), "little"), self.layout.pack)
            case Holds.FRACTION:
                return ctypes.c_double.from_address(address).value
        number = int.from_bytes(ctypes.string_at(address, field.item_size), "little", signed=True)
        if field.holds == Holds.WORD:
            return Choice(number, field.words)
        return {Holds.FLAG: bool, Holds.MOVES: BitSet}.get(field.holds, int)(number)

    def write(self, field: Field, seat: int, index: int, value: object) -> None:
        if self.own is not None:
            raise AttributeError(f"{field.name} cannot be changed by what only looks at the game")
        if field.read_only or field.holds in (Holds.ZONE, Holds.STRUCT):
            how = {Holds.ZONE: ": use self.move or self.draw"}.get(field.holds, "")
            raise AttributeError(f"{field.name} cannot be set{': use self.award' if field.name == 'scores' else how}")
        is_nobody = field.holds == Holds.SEAT and field.may_be_none and value == NONE
        if field.holds == Holds.SEAT and not is_nobody and value not in range(self.public.players):
            raise ValueError(f"{field.name} is a seat, from 0 to {self.public.players - 1}, not {shown(value)}")
        stored = as_stored(field, self.layout.pack, value)
        ctypes.memmove(self.address(field, seat) + index * field.item_size, stored, len(stored))


def as_stored(field: Field, pack: Numbering, value: Any) -> bytes:
    wanted = {Holds.MOVES: BitSet, Holds.CARDS: Cards, Holds.FRACTION: numbers.Real, Holds.WORD: str | Choice}
    kind: Any = wanted.get(field.holds, numbers.Integral)
    if not isinstance(value, kind):
        raise TypeError(
            f"{field.name} holds {'a ' if field.holds not in (Holds.MOVES, Holds.CARDS) else ''}"
            f"{'whole ' if field.holds == Holds.NUMBER else ''}{field.holds.name.lower()}, not {shown(value)}"
        )
    match field.holds:
        case Holds.FRACTION:
            return bytes(ctypes.c_double(value))
        case Holds.MOVES | Holds.CARDS:
            return bytes(value.bits.to_bytes(field.item_size, "little"))
        case Holds.FLAG:
            value = bool(value)
        case Holds.WORD:
            value = number_of(value if isinstance(value, str) else value.words[value], field.words)
        case Holds.CARD if value != NONE:
            pack.checked(value)
    if abs(value) >= LIMIT:
        raise OverflowError(f"{field.name} holds numbers under 2**52, unlike {shown(value)}")
    return int(value).to_bytes(field.item_size, "little", signed=True)


class Row(Sequence[Any]):
    """A field's value for each seat; or with a `seat`, the items of one list."""

    def __init__(self, memory: Memory, field: Field, length: int, seat: int | None = None) -> None:
        self._memory, self._field, self._length, self._seat = memory, field, length, seat

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(self._length))

    def _checked(self, index: Any) -> int:
        if operator.index(index) not in range(self._length):
            typed = "NONE" if index == NONE else index
            raise IndexError(f"{self._field.name} goes from [0] to [{self._length - 1}], and has no [{typed}]")
        return int(index)

    def __getitem__(self, index: Any) -> Any:
        if self._seat is None:
            return self._memory.get(self._field, self._checked(index))
        return self._memory.read(self._field, self._seat, self._checked(index))

    def __setitem__(self, index: int, value: object) -> None:
        if self._seat is None and self._field.length:
            raise TypeError(f"set the items of {self._field.name}[{index}] one by one")
        place = (self._checked(index), 0) if self._seat is None else (self._seat, self._checked(index))
        self._memory.write(self._field, *place, value)

    def __repr__(self) -> str:
        return repr(list(self))


class Zone(Cards):
    """A place where cards lie. It reads as the cards that are there now."""

    __slots__ = ("_field", "_memory", "_place", "_seat", "_seen_by")

    def __init__(self, memory: Memory, field: Field, seat: int) -> None:
        self._memory, self._field, self._seat, self.pack = memory, field, seat, memory.layout.pack
        self._place, self._seen_by = field.place(seat), field.seen_by(seat)

    @property
    def bits(self) -> int:
        address = self._memory.address(self._field, self._seat)
        return int.from_bytes(ctypes.string_at(address, self._field.item_size), "little")

    def _resize(self, size: int) -> None:
        """For a typed position, which does not say what the cards are."""
        ctypes.c_int64.from_address(
            ctypes.addressof(self._memory.public) + self._field.sizes + 8 * self._seat
        ).value = size

    def _hold(self, cards: Cards) -> None:
        if (field := self._field).sizes:
            self._resize(len(cards))
        stored = cards.bits.to_bytes(field.item_size, "little")
        ctypes.memmove(self._memory.address(field, self._seat), stored, len(stored))

    def _take(self, cards: Cards | BitSet | int) -> Cards:
        if isinstance(cards, BitSet):
            cards = self & cards
        cards = self.pack.of(cards if isinstance(cards, Cards) else [cards])
        if missing := cards - self:
            whose = f"seat {self._seat}'s " if self._field.stride else ""
            raise ValueError(f"{missing} cannot be moved from {whose}{self._field.name}, which holds {self}")
        self._hold(self - cards)
        return cards

    def _put(self, cards: Cards | int) -> Cards:
        self._hold(self + cards)
        return cards if isinstance(cards, Cards) else self.pack.of([cards])
