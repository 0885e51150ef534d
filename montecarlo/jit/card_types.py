"""Cards, zones and packs in compiled code. Each operation is a few instructions on one wide word.

Where bounds are checked, an operation trips wherever `cards.py` would raise.
"""

import ctypes
import operator
import zlib
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_cast, lower_constant
from numba.core.typeconv import Conversion
from numba.core.typing import signature
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import lower_builtin, lower_getattr_generic, models, register_model, typeof_impl

from .bits import WORD
from .bitset import BIT_SET, ROOM, BitSet, BitSetType
from .card_words import CardWords, Word
from .cards import Cards, Numbering
from .kernel import NATIVE_FORMS
from .layouts import Zone

_MOVES = Numbering(tuple(map(str, range(ROOM))), stride=ROOM)  # moves are worked on as cards without copies


class PackType(types.Opaque):
    def __init__(self, pack: Numbering) -> None:
        self.pack = Numbering(*(getattr(pack, each.name) for each in fields(Numbering)))
        super().__init__(f"Pack{zlib.crc32(repr(self.pack).encode())}")


class CardsType(types.IterableType):
    def __init__(self, pack: PackType) -> None:
        self.pack_type, self.pack = pack, pack.pack
        super().__init__(f"{type(self).__name__}Of{pack}")

    @property
    def iterator_type(self) -> Any:
        return _IteratorType(self.pack_type)

    def from_word(self, word: int) -> Cards:
        return Cards(word % 2**64, self.pack)

    def unify(self, context: Any, other: Any) -> Any:
        return ZoneType(self.pack_type) if getattr(other, "pack_type", None) == self.pack_type else None

    def can_convert_to(self, context: Any, other: Any) -> Any:
        return Conversion.safe if other == ZoneType(self.pack_type) else None


class ZoneType(CardsType):
    """A place for cards. It may also stand for plain cards, since one variable may hold either."""


class _IteratorType(types.SimpleIteratorType):
    def __init__(self, pack: PackType) -> None:
        self.pack = pack.pack
        super().__init__(f"CardIteratorOf{pack}", types.int64)


def cards_type(pack: Numbering) -> CardsType:
    return CardsType(PackType(pack))


# Only cards of one word can be handed to a kernel.
NATIVE_FORMS[Cards] = NATIVE_FORMS[Zone] = lambda cards: (cards_type(cards.pack), (ctypes.c_int64(cards._word(0)),))


def _word_type(kind: Any) -> Any:
    return ir.IntType(64 * kind.pack.words)


register_model(PackType)(models.OpaqueModel)
register_model(CardsType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _word_type(kind)))
register_model(_IteratorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _word_type(kind).as_pointer()))


@register_model(ZoneType)
class _ZoneModel(models.StructModel):
    def __init__(self, manager: Any, kind: ZoneType) -> None:
        members = {"is_place": types.boolean, "cards": CardsType(kind.pack_type), "address": types.voidptr}
        members |= {"has_size": types.boolean, "size": types.voidptr, "place": types.int64, "seen_by": types.int64}
        super().__init__(manager, kind, list(members.items()))


typeof_impl.register(Numbering)(lambda pack, _: PackType(pack))
typeof_impl.register(Cards)(lambda cards, _: cards_type(cards.pack))
typeof_impl.register(BitSet)(lambda moves, _: BIT_SET)
lower_constant(PackType)(lambda context, builder, kind, pack: context.get_dummy_value())
lower_constant(CardsType)(lambda context, builder, kind, cards: _word_type(kind)(cards.bits))
lower_constant(BitSetType)(lambda context, builder, kind, moves: WORD(moves.bits))


@lower_cast(CardsType, ZoneType)
def _as_zone(context: Any, builder: Any, given: Any, wanted: Any, value: Any) -> Any:
    zone = context.make_helper(builder, wanted)
    zone.cards = value
    return zone._getvalue()


@lower_cast(ZoneType, CardsType)
def _as_cards(context: Any, builder: Any, given: Any, wanted: Any, value: Any) -> Any:
    return bits_in(context, builder, given, value).value


def _words_of(context: Any, builder: Any, kind: Any) -> CardWords:
    return CardWords(context, builder, _MOVES if kind == BIT_SET else kind.pack)


def bits_in(context: Any, builder: Any, kind: Any, value: Any) -> Word:
    """Of moves, of cards, or of a zone as it is now."""
    if not isinstance(kind, ZoneType):
        return Word(builder, value)
    zone = context.make_helper(builder, kind, value)
    bits = cgutils.alloca_once_value(builder, zone.cards)
    with builder.if_then(zone.is_place):
        builder.store(_words_of(context, builder, kind).load(zone.address).value, bits)
    return Word(builder, builder.load(bits))


def _is_set(kind: Any) -> bool:
    return isinstance(kind, CardsType | BitSetType)


def _operand(words: CardWords, owner: Any, kind: Any, value: Any) -> Word:
    """As the owner would hold it."""
    context, builder = words.context, words.builder
    if not _is_set(kind):
        return words.one(Word(builder, context.cast(builder, value, kind, types.int64)))
    bits = bits_in(context, builder, kind, value)
    if (kind == BIT_SET) == (owner == BIT_SET):
        return bits
    return words.every_copy_of(bits) if kind == BIT_SET else _words_of(context, builder, kind).kinds(bits)


def _plain(kind: Any) -> Any:
    return kind if kind == BIT_SET else CardsType(kind.pack_type)


def _goes_with(owner: Any, other: Any) -> bool:
    if isinstance(owner, CardsType) and isinstance(other, CardsType):
        return bool(owner.pack_type == other.pack_type)
    return _is_set(other) or isinstance(other, types.Integer)


def _declare(function: Any, result_of: Callable[..., Any], emit: Callable[..., Any], *shapes: tuple[Any, ...]) -> None:
    """`result_of` gives the type for some arguments' types, or None. `shapes` are the classes that it may take."""

    def generic(_: Any, args: tuple[Any, ...], kws: Any) -> Any:
        fits = any(len(shape) == len(args) and all(map(isinstance, args, shape)) for shape in shapes)
        result = result_of(*args) if fits and not kws else None
        return result and signature(result, *map(types.unliteral, args))

    def lower(context: Any, builder: Any, called: Any, values: Any) -> Any:
        return emit(_words_of(context, builder, called.args[0]), called, values).value

    infer_global(function)(type("Template", (AbstractTemplate,), {"generic": generic}))
    for shape in shapes:
        lower_builtin(function, *shape)(lower)


def _own_bits(words: CardWords, called: Any, values: Any) -> Word:
    return bits_in(words.context, words.builder, called.args[0], values[0])


def _of_numbers(function: Any, result: Any, emit: Callable[..., Word], *others: Any) -> None:
    def with_words(words: CardWords, called: Any, values: Any) -> Word:
        return emit(words, _own_bits(words, called, values), *(Word(words.builder, value) for value in values[1:]))

    _declare(function, lambda *kinds: result, with_words, (CardsType, *others))


def _of_sets(function: Any, emit: Callable[[CardWords, Word, Word], Word], result_of: Callable[..., Any]) -> None:
    def with_words(words: CardWords, called: Any, values: Any) -> Word:
        owner = BIT_SET if called.return_type == BIT_SET else called.args[0]
        words = _words_of(words.context, words.builder, owner)
        return emit(words, *(_operand(words, owner, *pair) for pair in zip(called.args, values, strict=True)))

    shapes = [(CardsType, CardsType), (CardsType, BitSetType), (CardsType, types.Integer)]
    shapes += [(BitSetType, CardsType), (BitSetType, types.Integer)]
    _declare(function, lambda a, b: result_of(a, b) if _goes_with(a, b) else None, with_words, *shapes)


def _both_cards(a: Any, b: Any) -> bool:
    return isinstance(a, CardsType) and isinstance(b, CardsType)


_of_numbers(len, types.int64, CardWords.size)
_of_numbers(bool, types.boolean, lambda words, cards: cards != 0)
_of_numbers(operator.not_, types.boolean, lambda words, cards: cards == 0)
_of_numbers(operator.contains, types.boolean, lambda words, cards, card: words.count(cards, card) != 0, types.Integer)
_of_numbers(operator.getitem, types.int64, CardWords.item, types.Integer)
for _each in (operator.add, operator.iadd):
    _of_sets(_each, CardWords.plus, lambda a, b: _plain(a) if BIT_SET not in (a, b) else None)
for _each in (operator.sub, operator.isub):
    _of_sets(_each, CardWords.minus, lambda a, b: _plain(a))
for _each in (operator.and_, operator.iand):
    _of_sets(_each, CardWords.shared, lambda a, b: _plain(a))
for _each in (operator.or_, operator.ior):
    _of_sets(_each, CardWords.either, lambda a, b: _plain(a) if _both_cards(a, b) else BIT_SET)
for _each, _test in (
    (operator.eq, lambda words, a, b: a == b),
    (operator.ne, lambda words, a, b: a != b),
    (operator.le, lambda words, a, b: words.is_part(a, b)),
    (operator.ge, lambda words, a, b: words.is_part(b, a)),
):
    _of_sets(_each, _test, lambda a, b: types.boolean if _both_cards(a, b) else None)


# Each member's result, where None stands for the owner's own kind, and its code.
_PROPERTIES = {
    "lowest": (types.int64, CardWords.lowest),
    "highest": (types.int64, CardWords.highest),
    "kinds": (BIT_SET, CardWords.kinds),
    "most_alike": (types.int64, CardWords.most_alike),
}
_METHODS = {
    "count": (types.int64, CardWords.count),
    "with_copies": (BIT_SET, CardWords.with_copies),
    "run_from": (None, CardWords.run_from),
    "at_least": (None, CardWords.at_least),
}
_OF_MOVES = ("lowest", "highest", "at_least")
_OF_PACK = {"rank_of": types.int64, "suit_of": types.int64} | dict.fromkeys(("rank", "suit", "same_rank", "same_suit"))


def bound(owner: Any, name: str, result_of: Callable[..., Any]) -> Any:
    """The type of a method. `result_of` gives its result's, for its arguments' types, or None."""

    def generic(template: Any, args: tuple[Any, ...], kws: Any) -> Any:
        result = None if kws else result_of(*args)
        return result and signature(result, *map(types.unliteral, args), recvr=owner)

    return types.BoundFunction(type("Method", (AbstractTemplate,), {"key": f"cards.{name}", "generic": generic}), owner)


def _of_one_number(owner: Any, name: str, result: Any) -> Any:
    return bound(owner, name, lambda *args: result if len(args) == 1 and isinstance(*args, types.Integer) else None)


def _member(kind: Any, name: str) -> Any:
    if name == "bits":
        return types.int64 if kind == BIT_SET or kind.pack.words == 1 else None
    if kind == BIT_SET and name not in _OF_MOVES:
        return None
    if name in _METHODS:
        return _of_one_number(kind, name, _METHODS[name][0] or _plain(kind))
    if isinstance(kind, ZoneType) and name in ("_place", "_seen_by"):
        return types.int64
    if isinstance(kind, ZoneType) and name in ("_take", "_put", "_fill"):
        return bound(kind, name, lambda cards: _plain(kind) if _goes_with(kind, cards) else None)
    return _PROPERTIES[name][0] if name in _PROPERTIES else None


def _pack_member(kind: PackType, name: str) -> Any:
    if name == "_from_word":
        return _of_one_number(kind, name, CardsType(kind))
    return _of_one_number(kind, name, _OF_PACK[name] or CardsType(kind)) if name in _OF_PACK else None


def _get(context: Any, builder: Any, kind: Any, value: Any, name: str) -> Any:
    if name in ("_place", "_seen_by"):
        return getattr(context.make_helper(builder, kind, value), name[1:])
    bits = bits_in(context, builder, kind, value)
    return (bits if name == "bits" else _PROPERTIES[name][1](_words_of(context, builder, kind), bits)).value


for _owner, _resolve in ((CardsType, _member), (BitSetType, _member), (PackType, _pack_member)):
    infer_getattr(type("Members", (AttributeTemplate,), {"key": _owner, "generic_resolve": staticmethod(_resolve)}))
for _owner in (CardsType, BitSetType):
    lower_getattr_generic(_owner)(_get)


def _lower_method(name: str, emit: Callable[..., Word]) -> None:
    @lower_builtin(f"cards.{name}", types.Any, types.Integer)
    def lower(context: Any, builder: Any, called: Any, values: Any) -> Any:
        words, number = _words_of(context, builder, called.args[0]), Word(builder, values[1])
        own = [] if isinstance(called.args[0], PackType) else [_own_bits(words, called, values)]
        return emit(words, *own, number).value


for _name, (_, _emit) in _METHODS.items():
    _lower_method(_name, _emit)
for _name in _OF_PACK:
    _lower_method(_name, getattr(CardWords, _name))
_lower_method("_from_word", lambda words, word: words.widened(word))


def _change_zone(context: Any, builder: Any, called: Any, values: Any, *, taking: bool) -> Any:
    (kind, given), words = called.args, _words_of(context, builder, called.args[0])
    zone = context.make_helper(builder, kind, values[0])
    words.require(Word(builder, zone.is_place))
    held, cards = words.load(zone.address), _operand(words, kind, given, values[1])
    if taking and given == BIT_SET:
        cards = words.shared(held, cards)
    elif taking:
        words.require(words.is_part(cards, held))
    words.store(zone.address, held - cards if taking else words.plus(held, cards))
    with builder.if_then(zone.has_size):
        count = words.size(cards) if _is_set(given) else Word(builder, WORD(1))
        words.add_to_size(zone.size, count * (-1 if taking else 1))
    return cards.value


lower_builtin("cards._take", ZoneType, types.Any)(lambda *given: _change_zone(*given, taking=True))
lower_builtin("cards._put", ZoneType, types.Any)(lambda *given: _change_zone(*given, taking=False))


@lower_builtin("cards._fill", ZoneType, CardsType)
def _fill(context: Any, builder: Any, called: Any, values: Any) -> Any:
    """For a guess, where the zone's public size is already right."""
    cards = bits_in(context, builder, called.args[1], values[1])
    _words_of(context, builder, called.args[0]).store(
        context.make_helper(builder, called.args[0], values[0]).address, cards
    )
    return cards.value


@lower_builtin("getiter", CardsType)
def _start(context: Any, builder: Any, called: Any, values: Any) -> Any:
    return cgutils.alloca_once_value(builder, bits_in(context, builder, called.args[0], values[0]).value)


@lower_builtin("iternext", _IteratorType)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, called: Any, values: Any, result: Any) -> None:
    words, rest = CardWords(context, builder, called.args[0].pack), Word(builder, builder.load(values[0]))
    card = words.first(rest)
    result.set_valid((rest != 0).value)
    result.yield_(card.value)
    builder.store(words.without_first(rest).value, values[0])
