"""A game in compiled code: a pointer to its state, whose layout gives its fields, methods and constants.

As a seat sees it, it is the three pointers of a view instead, and cannot be changed.
"""

import ctypes
import inspect
import numbers
import operator
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from llvmlite import ir
from numba import typeof, types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_constant
from numba.core.typing import signature
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, fold_arguments, infer_getattr
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
    typeof_impl,
)

from .bits import WORD
from .bitset import BIT_SET, NONE
from .card_types import CardsType, PackType, ZoneType, bits_in, bound
from .card_words import CardWords, Word
from .kernel import Kernel
from .layouts import EVERYONE, LAYOUTS, MISSING, Field, Holds, Layout, Seen
from .structs import marked, struct_type


class GameType(types.Type):
    def __init__(self, layout_key: str, is_seen: bool = False) -> None:
        self.layout_key, self.is_seen = layout_key, is_seen
        super().__init__(f"{'Seen' if is_seen else ''}{layout_key}")

    @property
    def layout(self) -> Layout:
        return LAYOUTS[self.layout_key]

    @property
    def readable(self) -> int:
        return 0 if self.is_seen else ctypes.sizeof(self.layout.structs["_state"])


class RowOfGame(types.IterableType):
    """A field's value for each seat, or the items of one list."""

    def __init__(self, game: GameType, field_name: str, of_seats: bool) -> None:
        self.game, self.field_name, self.of_seats = game, field_name, of_seats
        super().__init__(f"{game}.{field_name}{'BySeat' if of_seats else ''}")

    @property
    def field(self) -> Field:
        return self.game.layout.fields[self.field_name]

    @property
    def item_type(self) -> Any:
        return type_of_field(self.game, self.field_name) if self.of_seats else _item_type(self.game, self.field)

    @property
    def iterator_type(self) -> Any:
        return _IteratorType(self)


class _IteratorType(types.SimpleIteratorType):
    def __init__(self, row: RowOfGame) -> None:
        self.row = row
        super().__init__(f"iter({row})", row.item_type)


def _struct_model(members: Callable[[Any], dict[str, Any]]) -> Callable[[Any, Any], Any]:
    return lambda manager, kind: models.StructModel(manager, kind, list(members(kind).items()))


_seen_model = _struct_model(lambda kind: dict.fromkeys(("public", "own", "agent"), types.voidptr))
register_model(GameType)(lambda manager, kind: (_seen_model if kind.is_seen else models.OpaqueModel)(manager, kind))
register_model(RowOfGame)(_struct_model(lambda kind: {"game": kind.game, "seat": types.int64}))
register_model(_IteratorType)(_struct_model(lambda kind: {"row": kind.row, "at": types.EphemeralPointer(types.int64)}))


def _item_type(game: GameType, field: Field) -> Any:
    pack = PackType(game.layout.pack)
    if field.holds == Holds.STRUCT:
        return struct_type(field.struct)
    if field.holds in (Holds.ZONE, Holds.CARDS):
        return ZoneType(pack) if field.holds == Holds.ZONE and not game.is_seen else CardsType(pack)
    return {Holds.FLAG: types.boolean, Holds.FRACTION: types.float64, Holds.MOVES: BIT_SET}.get(
        field.holds, types.int64
    )


def type_of_field(game: GameType, name: str) -> Any:
    """For one seat, if each has its own."""
    field = game.layout.fields[name]
    return RowOfGame(game, name, False) if field.length else _item_type(game, field)


def _may_store(game: GameType, field: Field, given: Any) -> bool:
    wanted, given = _item_type(game, field), types.unliteral(given)
    if game.is_seen or field.read_only or field.holds in (Holds.ZONE, Holds.STRUCT):
        return False
    if isinstance(wanted, CardsType):
        return getattr(given, "pack_type", None) == wanted.pack_type
    return given == wanted or (wanted != BIT_SET and given in (types.int64, types.boolean))


class Access:
    """Emits the reads and writes of one game's fields."""

    def __init__(self, context: Any, builder: Any, game: GameType, value: Any) -> None:
        self._context, self._builder, self._game, self._value, self._layout = context, builder, game, value, game.layout
        self._public = builder.extract_value(value, 0) if game.is_seen else value
        self._words = CardWords(context, builder, self._layout.pack)

    def _number(self, number: int) -> Word:
        return Word(self._builder, WORD(number))

    def _at(self, base: Any, offset: Word) -> Any:
        return self._builder.gep(base, [offset.value], inbounds=True)

    def _tag(self, field: Field) -> str:
        return "sizes" if field.is_size else str(self._layout.structs["_public"].tag(field.name))

    def viewer(self) -> Word:
        place = self._at(
            self._builder.extract_value(self._value, 2), self._number(self._layout.structs["_agent"].seat.offset)
        )
        return Word(
            self._builder,
            marked(self._builder, self._builder.load(self._builder.bitcast(place, WORD.as_pointer())), "seat"),
        )

    def _address(self, field: Field, seat: Word, index: Word) -> Any:
        offset = index * field.item_size + field.offset
        if not self._game.is_seen or field.seen == Seen.BY_ALL:
            return self._at(self._public, offset + seat * field.stride)
        self._words.require(seat == self.viewer())
        return self._at(self._builder.extract_value(self._value, 1), offset - self._layout.public_size)

    def _slot(self, field: Field, address: Any) -> Any:
        stored = ir.DoubleType() if field.holds == Holds.FRACTION else ir.IntType(8 * field.item_size)
        return self._builder.bitcast(address, stored.as_pointer())

    def _zone(self, address: Any, sizes: Word, place: Word, seen_by: Word) -> Any:
        zone = self._context.make_helper(self._builder, ZoneType(PackType(self._layout.pack)))
        zone.is_place, zone.address, zone.place, zone.seen_by = cgutils.true_bit, address, place.value, seen_by.value
        zone.has_size, zone.size = (seen_by != EVERYONE).value, self._at(self._public, sizes)
        return zone

    def read(self, field: Field, seat: Word, index: Word) -> Any:
        builder, address = self._builder, self._address(field, seat, index)
        if field.holds == Holds.STRUCT:
            return address
        if field.holds == Holds.ZONE and not self._game.is_seen:
            seen_by = self._number(1) << seat if field.seen == Seen.BY_OWNER else self._number(field.seen_by(0))
            zone = self._zone(address, seat * 8 + field.sizes, seat + field.place(0), seen_by)
            zone.has_size = cgutils.true_bit if field.sizes else cgutils.false_bit
            return zone._getvalue()
        if field.holds in (Holds.ZONE, Holds.CARDS):
            return self._words.load(address).value
        value = marked(builder, builder.load(self._slot(field, address)), self._tag(field))
        if field.holds == Holds.FLAG:
            return cgutils.is_not_null(builder, value)
        return value if field.holds == Holds.FRACTION else builder.sext(value, WORD)

    def write(self, field: Field, seat: Word, index: Word, given: Any, value: Any) -> None:
        context, builder, address = self._context, self._builder, self._address(field, seat, index)
        if field.holds == Holds.CARDS:
            return self._words.store(address, bits_in(context, builder, given, value))
        slot, word = (
            self._slot(field, address),
            Word(builder, context.cast(builder, value, given, _item_type(self._game, field))),
        )
        if field.holds == Holds.CARD:
            self._words.rank_of((word != NONE).select(word, 0))  # which checks it
        elif field.holds == Holds.SEAT:
            self._words.require((word < self.count("players")) | ((word == NONE) & int(field.may_be_none)))
        elif field.holds == Holds.WORD:
            self._words.require(word < len(field.words))
        stored = word if field.holds == Holds.FRACTION else word.resized(slot.type.pointee)
        marked(builder, builder.store(stored.value, slot), self._tag(field))
        return None

    def count(self, name: str) -> Word:
        return Word(self._builder, self.get(name))

    def row(self, kind: RowOfGame, seat: Word) -> Any:
        row = self._context.make_helper(self._builder, kind)
        row.game, row.seat = self._value, seat.value
        return row._getvalue()

    def get(self, name: str, seat: Word | None = None) -> Any:
        field, zero = self._layout.fields[name], self._number(0)
        if field.stride and seat is None:
            return self.row(RowOfGame(self._game, name, True), zero)
        seat = zero if seat is None else seat
        return self.row(RowOfGame(self._game, name, False), seat) if field.length else self.read(field, seat, zero)

    def reset(self) -> None:
        """Gives each field its first value, a run of neighbours at a time."""
        firsts: dict[int, int] = {}
        for field in (each for each in self._layout.fields.values() if each.first and not each.kept):
            for seat in range(self._layout.seats if field.stride else 1):
                firsts |= enumerate(field.first, field.offset + field.stride * seat)
        for start in (offset for offset in firsts if offset - 1 not in firsts):
            end = next(offset for offset in range(start, self._layout.size + 1) if offset not in firsts)
            content, target = (
                bytes(map(firsts.__getitem__, range(start, end))),
                self._at(self._public, self._number(start)),
            )
            source = self._context.insert_const_bytes(self._builder.module, content, f".first{content.hex()}")
            cgutils.raw_memcpy(self._builder, target, source, WORD(len(content)), 1)

    def _listed(self, number: Word, of_place: Callable[[Field, int], int]) -> Word:
        found = self._number(0)
        for place, (field, seat) in enumerate(self._layout.places):
            found = (number == place).select(self._number(of_place(field, seat)), found)
        return found

    def zone_number(self, number: Word) -> Any:
        """One of the layout's places. A seat finds no cards in those that it may not see."""
        seen_by, sizes = self._listed(number, Field.seen_by), self._listed(number, lambda f, seat: f.sizes + 8 * seat)
        if not self._game.is_seen:
            address = self._at(
                self._public, self._listed(number, lambda field, seat: field.offset + field.stride * seat)
            )
            return self._zone(address, sizes, self._listed(number, Field.place), seen_by)._getvalue()
        is_own, own = seen_by == self._number(1) << self.viewer(), self._builder.extract_value(self._value, 1)
        in_own = self._listed(number, lambda field, seat: field.offset - self._layout.public_size)
        in_public = self._listed(number, lambda f, seat: f.offset + f.stride * seat if f.seen == Seen.BY_ALL else 0)
        address = self._builder.select(
            is_own.value, self._builder.gep(own, [in_own.value]), self._at(self._public, in_public)
        )
        return (is_own | (seen_by == EVERYONE)).select(self._words.load(address), 0).value

    def zone_size(self, number: Word) -> Any:
        """Of one of the places that are not public; else 0."""
        offset = self._listed(number, lambda field, seat: field.sizes and field.sizes + 8 * seat)
        size = self._builder.load(self._builder.bitcast(self._at(self._public, offset), WORD.as_pointer()))
        return (offset != 0).select(Word(self._builder, marked(self._builder, size, "sizes")), 0).value


def method_type(owner: Any, game: GameType, name: str) -> Any:
    """`owner` is the game's type, or that of something with the same pointers."""

    def generic(template: Any, args: tuple[Any, ...], kws: dict[str, Any]) -> Any:
        function = game.layout.member(name)
        declared = inspect.signature(function.py_func)
        declared = declared.replace(parameters=list(declared.parameters.values())[1:])
        handlers = (lambda place, parameter, kind: kind), (lambda place, parameter, default: typeof(default)), None
        kinds = tuple(map(types.unliteral, fold_arguments(declared, args, kws, *handlers)))
        result = function.specialised((game, *kinds)).signature.return_type
        return signature(result, *kinds, recvr=owner).replace(pysig=declared)

    if (key := f"game.{name}") not in _lowered:
        _lowered.add(key)
        lower_builtin(key, types.Any, types.VarArg(types.Any))(lambda *given: _call_method(name, *given))
    return types.BoundFunction(type("Method", (AbstractTemplate,), {"key": key, "generic": generic}), owner)


_lowered: set[str] = set()


def _call_method(name: str, context: Any, builder: Any, called: Any, values: Any) -> Any:
    game = getattr(called.args[0], "game", called.args[0])
    return game.layout.member(name).emit_call(context, builder, (game, *called.args[1:]), values)


def member_type(game: GameType, name: str, owner: Any = None) -> Any:
    layout = game.layout
    if field := layout.fields.get(name):
        if game.is_seen and field.seen == Seen.BY_NOBODY:
            return None
        return RowOfGame(game, name, True) if field.stride else type_of_field(game, name)
    if name in ("_state", "_public"):
        return struct_type(layout.structs[name]) if not game.is_seen or name == "_public" else None
    if name == "_is_seen":
        return types.boolean
    if name in _PRIMITIVES:
        zone = (CardsType if game.is_seen else ZoneType)(PackType(layout.pack))
        return bound(game, name, lambda *args: zone if name == "_zone" else types.int64)
    member = layout.member(name)
    if isinstance(member, Kernel):
        return method_type(owner or game, game, name)
    if isinstance(member, property):
        return None if not isinstance(member.fget, Kernel) else member.fget.specialised((game,)).signature.return_type
    with suppress(ValueError):
        return None if member is MISSING else typeof(member)
    return None


@infer_getattr
class _Members(AttributeTemplate):
    key = GameType

    def generic_resolve(self, game: GameType, name: str) -> Any:
        return member_type(game, name)


@lower_getattr_generic(GameType)
def get_member(context: Any, builder: Any, game: GameType, value: Any, name: str) -> Any:
    if name in game.layout.fields:
        return Access(context, builder, game, value).get(name)
    if name in game.layout.structs:
        return builder.extract_value(value, 0) if game.is_seen else value
    member = game.is_seen if name == "_is_seen" else game.layout.member(name)
    if isinstance(member, property):
        return member.fget.emit_call(context, builder, (game,), [value])  # type: ignore[union-attr]
    return context.get_constant_generic(builder, typeof(member), member)


def may_set(game: Any, name: str, given: Any) -> bool:
    field = game.layout.fields.get(name)
    return bool(field and not field.stride and not field.length and _may_store(game, field, given))


@lower_setattr_generic(GameType)
def _set_member(context: Any, builder: Any, called: Any, values: Any, name: str) -> None:
    (game, given), zero = called.args, Word(builder, WORD(0))
    Access(context, builder, game, values[0]).write(game.layout.fields[name], zero, zero, given, values[1])


_PRIMITIVES: dict[str, Callable[..., Any]] = {
    "_zone": Access.zone_number,
    "_zone_size": Access.zone_size,
    "_reset": lambda access: access.reset() or WORD(0),
}


def _lower_primitive(name: str) -> None:
    @lower_builtin(f"cards.{name}", GameType, types.VarArg(types.Integer))
    def lower(context: Any, builder: Any, called: Any, values: Any) -> Any:
        access = Access(context, builder, called.args[0], values[0])
        return _PRIMITIVES[name](access, *(Word(builder, value) for value in values[1:]))


for _name in _PRIMITIVES:
    _lower_primitive(_name)


class _RowAccess:
    def __init__(self, context: Any, builder: Any, kind: RowOfGame, value: Any) -> None:
        row = context.make_helper(builder, kind, value)
        self._context, self._builder, self._kind, self._field = context, builder, kind, kind.field
        self._game, self._seat = Access(context, builder, kind.game, row.game), Word(builder, row.seat)

    def length(self) -> Word:
        return (
            self._game.count(self._field.counted_by)
            if self._kind.of_seats
            else Word(self._builder, WORD(self._field.length))
        )

    def checked(self, kind: Any, index: Any) -> Word:
        place = Word(self._builder, self._context.cast(self._builder, index, kind, types.int64))
        CardWords(self._context, self._builder, self._kind.game.layout.pack).require(place < self.length())
        return place

    def item(self, index: Word) -> Any:
        if self._kind.of_seats:
            return self._game.get(self._kind.field_name, index)
        return self._game.read(self._field, self._seat, index)

    def set_item(self, index: Word, given: Any, value: Any) -> None:
        self._game.write(
            self._field, *((index, self._seat) if self._kind.of_seats else (self._seat, index)), given, value
        )


def _is_indexed(row: Any, index: Any) -> bool:
    return isinstance(row, RowOfGame) and isinstance(index, types.Integer)


def _may_set_item(row: Any, index: Any, value: Any) -> bool:
    return (
        _is_indexed(row, index) and not (row.of_seats and row.field.length) and _may_store(row.game, row.field, value)
    )


type_callable(len)(lambda _: lambda row: types.int64 if isinstance(row, RowOfGame) else None)
type_callable(operator.getitem)(lambda _: lambda row, index: row.item_type if _is_indexed(row, index) else None)
type_callable(operator.setitem)(lambda _: lambda row, at, value: types.none if _may_set_item(row, at, value) else None)
lower_builtin(len, RowOfGame)(lambda c, b, called, values: _RowAccess(c, b, *called.args, *values).length().value)


@lower_builtin(operator.getitem, RowOfGame, types.Integer)
def _get_item(context: Any, builder: Any, called: Any, values: Any) -> Any:
    row = _RowAccess(context, builder, called.args[0], values[0])
    return row.item(row.checked(called.args[1], values[1]))


@lower_builtin(operator.setitem, RowOfGame, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, called: Any, values: Any) -> Any:
    row = _RowAccess(context, builder, called.args[0], values[0])
    row.set_item(row.checked(called.args[1], values[1]), called.args[2], values[2])
    return context.get_dummy_value()


@lower_builtin("getiter", RowOfGame)
def _start(context: Any, builder: Any, called: Any, values: Any) -> Any:
    return cgutils.pack_struct(builder, [values[0], cgutils.alloca_once_value(builder, WORD(0))])


@lower_builtin("iternext", _IteratorType)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, called: Any, values: Any, result: Any) -> None:
    row, place = (
        _RowAccess(context, builder, called.args[0].row, builder.extract_value(values[0], 0)),
        builder.extract_value(values[0], 1),
    )
    index = Word(builder, builder.load(place))
    result.set_valid(more := (index < row.length()).value)
    with builder.if_then(more):
        result.yield_(row.item(index))
        builder.store((index + 1).value, place)


@dataclass(frozen=True)
class Text:
    """In compiled code, the address of its bytes."""

    text: str

    def __index__(self) -> int:
        return ctypes.addressof(_texts.setdefault(self.text, ctypes.create_string_buffer(self.text.encode())))


class TextType(types.Type):
    pass


_texts: dict[str, Any] = {}
TEXT = TextType("Text")
register_model(TextType)(lambda manager, kind: models.PrimitiveModel(manager, kind, WORD))
typeof_impl.register(Text)(lambda text, _: TEXT)
lower_constant(TextType)(
    lambda c, builder, kind, text: builder.ptrtoint(
        c.insert_const_bytes(builder.module, text.text.encode() + b"\0", f".text{text.text.encode().hex()}"), WORD
    )
)


def word_of(value: Any, place: int) -> int:
    """One of the machine words of a number, a text, moves or cards."""
    if hasattr(value, "_word"):
        return int(value._word(place))
    return 0 if place else int(getattr(value, "bits", value))


type_callable(word_of)(lambda _: lambda value, place: types.int64)


@lower_builtin(word_of, types.Any, types.Integer)
def _word_of(context: Any, builder: Any, called: Any, values: Any) -> Any:
    kind, place = called.args[0], Word(builder, values[1])
    if isinstance(kind, CardsType):
        return CardWords(context, builder, kind.pack).word(bits_in(context, builder, kind, values[0]), place).value
    word = values[0] if kind in (BIT_SET, TEXT) else context.cast(builder, values[0], kind, types.int64)
    return (place == 0).select(Word(builder, word), 0).value


def require(condition: Any, complaint: str, *facts: object) -> None:
    """Compiled, it trips where bounds are checked, and Python then makes the complaint."""
    if not condition:
        raise ValueError(complaint.format(*facts))


type_callable(require)(lambda _: lambda condition, complaint, first=None, second=None: types.none)


@lower_builtin(require, types.Boolean, types.VarArg(types.Any))
def _require(context: Any, builder: Any, called: Any, values: Any) -> Any:
    if context.enable_boundscheck:
        with builder.if_then(builder.not_(values[0]), likely=False):
            context.call_conv.return_user_exc(builder, ValueError)
    return context.get_dummy_value()


@intrinsic
def whole_game(_: Any, seen: Any, state: Any) -> Any:
    """A state, as a whole game of the kind that a seat sees."""
    return GameType(seen.layout_key)(seen, state), lambda context, builder, called, values: values[1]


def is_whole(number: Any) -> bool:
    return isinstance(number, numbers.Integral)


type_callable(is_whole)(lambda _: lambda number: types.boolean)
lower_builtin(is_whole, types.Any)(
    lambda c, b, called, _: ir.IntType(1)(called.args[0] in (types.int64, types.boolean))
)
