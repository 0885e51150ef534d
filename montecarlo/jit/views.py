"""Views: what a strategy is handed, declared as a class whose members are compiled.

A compiled view is three pointers: the public part of the game, the seat's own part, and its agent. Nothing else can be
reached from it, and nothing is copied. Only the view's own members may use the pointers; a strategy gets just those
members, so it cannot change the game. In Python a view is a snapshot of the same three parts.
"""

import ctypes
import inspect
import operator
from collections.abc import Callable, Collection, Mapping, Sequence
from ctypes import byref
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, TypeVar, cast

import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import intrinsic, lower_builtin, lower_getattr_generic, models, overload, register_model

from .bits import LIMIT, within
from .bitset import INLINED
from .calls import call_at
from .game_types import Access, GameType, get_member, member_type, type_of_field
from .kernel import Kernel, Native, RowType, kernel, routine
from .layouts import LAYOUTS, Seen
from .structs import Struct, method_template, struct_type
from .view_values import Counts, Memory

_PARTS = ("_public", "_own", "_agent")


_LONGEST = 64  # of a view's sequences
_WORDS = RowType("words", "int64", 8, _LONGEST)


@routine
def _fill(words: Any, length: int, member: int, view: Any) -> None:
    for index in range(length):
        words[index] = call_at(member, (view, index))


@dataclass(frozen=True)
class _Attribute:
    """A property, or with a `length` a sequence. The length is a number, or the name of a property."""

    function: Any
    length: int | str | None = None
    counts: bool = False

    def __get__(self, view: Any, owner: type) -> Any:
        """In Python a view is a snapshot, so it keeps the value."""
        if view is None:
            return self
        value = self.function(view) if self.length is None else self._items(view)
        view.__dict__[self.function.__name__] = value
        return value

    def _items(self, view: Any) -> tuple[int, ...]:
        length: Any = getattr(view, self.length) if isinstance(self.length, str) else self.length
        address, are_flags = _item_reader(self.function, view.__class__)
        words = _Words()
        _fill(words, length, address, view)
        items = words[:length]
        return (Counts if self.counts else tuple)([item & 1 == 1 for item in items] if are_flags else items)


class _Words(ctypes.c_int64 * _LONGEST):  # type: ignore[misc]
    def __native__(self) -> Native:
        return _WORDS, (self,)


@cache
def _item_reader(function: Kernel, cls: type["BaseView"]) -> tuple[int, bool]:
    """The address of a sequence's function, and whether it gives booleans."""
    kinds = view_type(cls, True), types.int64
    return function.address(kinds), function.result_type(kinds) == types.boolean


def indexed(length: int | str) -> Callable[[Callable[[Any, int], int]], Sequence[int]]:
    """Makes a member `name(self, index)` read as `view.name[index]`."""
    return lambda function: cast(Any, _Attribute(kernel(function), length))


def counts(length: int | str) -> Callable[[Callable[[Any, int], int]], Sequence[int]]:
    """Like `indexed`, where `card in view.name` would be a mistake, since the items are not the cards."""
    return lambda function: cast(Any, _Attribute(kernel(function), length, counts=True))


class BaseView:
    layouts: ClassVar[tuple[type[Struct], ...]]  # of the three parts
    layout_key: ClassVar[str]  # of its game
    shared: ClassVar[Collection[str]] = ()  # the game's own fields, methods and constants that it has too
    words: ClassVar[Mapping[str, Sequence[str]]] = {}  # of each field and house rule that takes some

    def __init__(self, public: int, own: int, agent: int) -> None:
        """From their addresses. It copies just those parts, so it holds nothing hidden, even for Python that pries."""
        layout = LAYOUTS[self.layout_key]
        sizes = layout.public_size, layout.own_size, ctypes.sizeof(self.layouts[2])
        for name, kind, address, size in zip(_PARTS, self.layouts, (public, own, agent), sizes, strict=True):
            self.__dict__[name] = kind.from_buffer(bytearray(ctypes.string_at(address, size)))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a view is read-only; keep notes in view.memory")

    def __native__(self) -> Native:
        kept = self.__dict__
        return view_type(type(self), True), (byref(kept["_public"]), byref(kept["_own"]), byref(kept["_agent"]))

    @property
    def memory(self) -> Any:
        """16 integers of the seat's own, zero at the start of each deal played alone, or of each match."""
        return np.ctypeslib.as_array(getattr(self, _PARTS[2]).memory).view(Memory)


Declared = TypeVar("Declared", bound=BaseView)


def view_class(cls: type[Declared]) -> type[Declared]:
    """Compiles the properties and methods."""
    for name, member in list(vars(cls).items()):
        if isinstance(member, property) and member.fget:
            setattr(cls, name, _Attribute(kernel(member.fget)))
        elif inspect.isfunction(member) and not name.startswith("__"):
            setattr(cls, name, kernel(member))
    return cls


def members(cls: type[BaseView]) -> dict[str, Any]:
    """The compiled members that a strategy may use."""
    found = {name: getattr(cls, name) for name in dir(cls) if not name.startswith("_")}
    return {name: member for name, member in found.items() if isinstance(member, _Attribute | Kernel)}


class ViewType(types.Type):
    def __init__(self, cls: type[BaseView], trusted: bool) -> None:
        self.cls, self.trusted = cls, trusted
        super().__init__(f"{cls.__module__}.{'Inside' if trusted else ''}{cls.__qualname__}")

    @property
    def inside(self) -> "ViewType":
        return view_type(self.cls, True)

    @property
    def game(self) -> GameType:
        return GameType(self.cls.layout_key, is_seen=True)

    def owns(self, name: str) -> bool:
        """Whether it has the seat's own of a field that each seat has."""
        return name in self.game.layout.fields and self.game.layout.fields[name].seen == Seen.BY_OWNER

    def method(self, name: str, arguments: tuple[Any, ...]) -> tuple[Kernel | None, tuple[Any, ...]]:
        """A strategy may pass only whole numbers."""
        kinds = [types.int64 if isinstance(argument, types.Integer) else argument for argument in arguments]
        is_allowed = name.startswith("_") or set(kinds) <= {types.int64}
        return getattr(self.cls, name) if is_allowed else None, (self.inside, *kinds)


class SequenceType(types.IterableType):
    def __init__(self, view: ViewType, member: str) -> None:
        self.view, self.member = view, member
        super().__init__(f"{view}.{member}")

    @property
    def item_type(self) -> Any:
        function = getattr(self.view.cls, self.member).function
        return types.unliteral(function.specialised([self.view, types.int64]).signature.return_type)

    @property
    def iterator_type(self) -> Any:
        return _IteratorType(self)


class _IteratorType(types.SimpleIteratorType):
    def __init__(self, sequence: SequenceType) -> None:
        self.sequence = sequence
        super().__init__(f"iter({sequence})", sequence.item_type)


view_type: Callable[..., ViewType] = cache(ViewType)


@register_model(ViewType)
@register_model(SequenceType)
class _ViewModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [(f"part{i}", types.voidptr) for i in range(len(_PARTS))])


@register_model(_IteratorType)
class _IteratorModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("items", kind.sequence), ("index", types.EphemeralPointer(types.int64))])


def view_maker(cls: type[BaseView], *, trusted: bool = False) -> Callable[[Any, Any, Any], Any]:
    """A compiled function that makes the view of the public part, a seat's own part and its agent."""

    @intrinsic
    def make(_: Any, public: Any, own: Any, agent: Any) -> Any:
        kind = view_type(cls, trusted)
        return kind(public, own, agent), lambda context, builder, called, values: cgutils.pack_struct(builder, values)

    return make


@infer_getattr
class _ViewAttributes(AttributeTemplate):
    key = ViewType

    def generic_resolve(self, view: ViewType, name: str) -> Any:
        if name.startswith("_") and not view.trusted:
            return None
        if name in _PARTS:
            return struct_type(view.cls.layouts[_PARTS.index(name)])
        if name == "memory":
            return SequenceType(view.inside, "_memory")
        if name == "_table":
            return view.game
        if name in view.cls.shared:
            return type_of_field(view.game, name) if view.owns(name) else member_type(view.game, name, view)
        member = getattr(view.cls, name, None)
        if isinstance(member, Kernel):
            return types.BoundFunction(method_template(ViewType, name), view)
        if not isinstance(member, _Attribute):
            return None
        if member.length is None:
            return member.function.specialised([view.inside]).signature.return_type
        return SequenceType(view.inside, name)


@lower_getattr_generic(ViewType)
def _get(context: Any, builder: Any, view: ViewType, value: Any, name: str) -> Any:
    if name in _PARTS:
        return builder.extract_value(value, _PARTS.index(name))
    if name in ("memory", "_table"):
        return value
    if name in view.cls.shared and view.owns(name):
        access = Access(context, builder, view.game, value)
        return access.get(name, access.viewer())
    if name in view.cls.shared:
        return get_member(context, builder, view.game, value, name)
    member = getattr(view.cls, name)
    return member.function.emit_call(context, builder, [view.inside], [value]) if member.length is None else value


def _emit_length(context: Any, builder: Any, kind: SequenceType, value: Any) -> Any:
    length = getattr(kind.view.cls, kind.member).length
    return _get(context, builder, kind.view, value, length) if isinstance(length, str) else cgutils.intp_t(length)


def _emit_item(context: Any, builder: Any, kind: SequenceType, values: Any) -> Any:
    function = getattr(kind.view.cls, kind.member).function
    return function.emit_call(context, builder, [kind.view, types.int64], values)


@intrinsic
def _length(_: Any, items: Any) -> Any:
    return types.int64(items), lambda context, builder, called, values: _emit_length(context, builder, items, *values)


@intrinsic
def _item(_: Any, items: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, called: Any, values: Any) -> Any:
        return _emit_item(context, builder, items, values)

    return items.item_type(items, types.int64), emit


@overload(len, jit_options=INLINED, strict=False)
def _len(items: Any) -> Any:
    return (lambda items: _length(items)) if isinstance(items, SequenceType) else None


@overload(operator.getitem, jit_options=INLINED, strict=False)
def _getitem(items: Any, index: Any) -> Any:
    if not isinstance(items, SequenceType):
        return None
    if isinstance(index, types.Integer):
        return lambda items, index: _item(items, within(index + _length(items) * (index < 0), _length(items)))
    copies = isinstance(index, types.SliceType) and items.member != "_memory"  # as Python, that one writes through
    return (lambda items, index: list(items)[index]) if copies else None


@intrinsic
def _owner(_: Any, items: Any) -> Any:
    return items.view(items), lambda context, builder, called, values: values[0]


@overload(operator.setitem, jit_options=INLINED, strict=False)
def _setitem(items: Any, index: Any, value: Any) -> Any:
    def set_one(items: Any, index: int, value: float) -> None:
        if not -LIMIT < value < LIMIT or value != int(value):
            raise ValueError
        _owner(items)._agent.memory[within(index + _length(items) * (index < 0), _length(items))] = int(value)

    def set_slice(items: Any, index: slice, value: float) -> None:
        start, stop, step = index.indices(_length(items))
        for place in range(start, stop, step):
            items[place] = value

    if getattr(items, "member", "") == "_memory" and isinstance(value, types.Integer | types.Boolean | types.Float):
        return set_slice if isinstance(index, types.SliceType) else set_one
    return None


@overload(operator.contains, jit_options=INLINED, strict=False)
def _contains(items: Any, value: Any) -> Any:
    if isinstance(items, SequenceType) and not getattr(items.view.cls, items.member).counts:
        return lambda items, value: value in list(items)
    return None


@overload(bool, jit_options=INLINED, strict=False)
def _truth(items: Any) -> Any:
    if isinstance(items, SequenceType) and getattr(items.view.cls, items.member).counts:
        return lambda items: max(items) > 0
    return None


@lower_builtin("getiter", SequenceType)
def _start(context: Any, builder: Any, called: Any, values: Any) -> Any:
    return cgutils.pack_struct(builder, [values[0], cgutils.alloca_once_value(builder, cgutils.intp_t(0))])


@lower_builtin("iternext", _IteratorType)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, called: Any, values: Any, result: Any) -> None:
    kind, items, place = called.args[0].sequence, *(builder.extract_value(values[0], i) for i in range(2))
    index = builder.load(place)
    more = builder.icmp_signed("<", index, _emit_length(context, builder, kind, items))
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(_emit_item(context, builder, kind, [items, index]))
        builder.store(builder.add(index, index.type(1)), place)
