"""Views: what a strategy is handed, declared as a class whose members are compiled.

A compiled view is three pointers: the public part of the game, the seat's own part, and its chair. Nothing else can be
reached from it, and nothing is copied. Only the view's own members may use the pointers; a strategy gets just those
members, so it cannot change the game. In Python a view is a snapshot of the same three parts.
"""

import ctypes
import inspect
import operator
from collections.abc import Callable, Sequence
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
from .kernel import Kernel, Native, RowType, kernel, routine
from .structs import Struct, method_template, struct_type
from .view_values import Counts, Memory

_PARTS = ("_public", "_own", "_chair")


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
    layouts: ClassVar[tuple[type[Struct], ...]]

    def __init__(self, public: Struct, own: Struct, chair: Struct) -> None:
        """Copies just what the layouts declare, so that it holds nothing hidden, even for Python code that pries."""
        kept, layouts = self.__dict__, self.layouts
        kept["_public"] = layouts[0].from_buffer_copy(public)
        kept["_own"] = layouts[1].from_buffer_copy(own)
        kept["_chair"] = layouts[2].from_buffer_copy(chair)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a view is read-only; keep notes in view.memory")

    def __native__(self) -> Native:
        kept = self.__dict__
        return view_type(type(self), True), (byref(kept["_public"]), byref(kept["_own"]), byref(kept["_chair"]))

    @property
    def memory(self) -> Any:
        """16 integers of the seat's own, zero at the start of each deal played alone, or of each match."""
        return np.ctypeslib.as_array(getattr(self, _PARTS[2]).memory).view(Memory)

    @property
    def rules(self) -> Any:
        """The house rules, by name."""
        return self.__house_rules__()

    def __house_rules__(self) -> Any:
        raise NotImplementedError


Declared = TypeVar("Declared", bound=BaseView)


def view_class(cls: type[Declared]) -> type[Declared]:
    """Compiles the public properties and methods. The annotations of the three parts give their layouts."""
    annotations: dict[str, Any] = {}
    for base in reversed(cls.__mro__):
        annotations |= inspect.get_annotations(base)
    cls.layouts = tuple(annotations.get(name, Struct) for name in _PARTS)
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
        super().__init__(f"{cls.__module__}.{'Inside' * trusted}{cls.__qualname__}")

    @property
    def inside(self) -> "ViewType":
        return view_type(self.cls, True)

    def method(self, name: str, arguments: tuple[Any, ...]) -> tuple[Kernel | None, tuple[Any, ...]]:
        whole = all(isinstance(argument, types.Integer) for argument in arguments)
        return getattr(self.cls, name) if whole else None, (self.inside, *[types.int64] * len(arguments))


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


def view_maker(cls: type[BaseView]) -> Callable[[Any, Any, Any], Any]:
    """A compiled function that makes the view of the public part, a seat's own part and its chair."""

    @intrinsic
    def make(_: Any, public: Any, own: Any, chair: Any) -> Any:
        kind = view_type(cls, False)
        return kind(public, own, chair), lambda context, builder, called, values: cgutils.pack_struct(builder, values)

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
        if name == "rules":
            return struct_type(view.cls.layouts[0].declared["rules"].item)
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
    if name == "memory":
        return value
    if name == "rules":
        return builder.gep(builder.extract_value(value, 0), [cgutils.intp_t(getattr(view.cls.layouts[0], name).offset)])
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
        _owner(items)._chair.memory[within(index + _length(items) * (index < 0), _length(items))] = int(value)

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
