"""C structs declared as annotated classes, and shared by Python and compiled code.

Python sees a ctypes structure. Compiled code sees a bare pointer: no reference counts, no negative-index fix-ups, and
every integer is an int64 however it is stored. A struct's methods are kernels.
"""

import ctypes
import inspect
import mmap
import operator
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Protocol, Self, TypeVar, overload

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import signature
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr
from numba.extending import lower_builtin, lower_getattr_generic, lower_setattr_generic, models, register_model
from numba.extending import type_callable as type_operator

from .kernel import Kernel, Native, RowType, kernel

Item = TypeVar("Item")
CACHE_LINE = 64
SETTING = "setting "  # starts the alias tag of one
_SCALARS = {int: "int64", float: "float64", bool: "bool"}
_CTYPES: dict[str, Any] = {
    "bool": ctypes.c_bool,
    "int8": ctypes.c_int8,
    "int16": ctypes.c_int16,
    "uint32": ctypes.c_uint32,
    "int32": ctypes.c_int32,
    "int64": ctypes.c_int64,
    "float64": ctypes.c_double,
}


class Row(Protocol[Item]):
    """A fixed number of items, unchecked in compiled code unless NUMBA_BOUNDSCHECK=1."""

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...
    def __setitem__(self, index: Any, value: Any) -> None: ...


@dataclass(frozen=True)
class _Field:
    item: Any  # a key of _CTYPES, or a struct
    length: int = 0  # 0 for a single item
    fixed: bool = False
    setting: str | None = None  # what its name starts with as a setting, if it is one

    @property
    def item_ctype(self) -> Any:
        return _CTYPES.get(self.item, self.item)


def row(length: int, item: Any = "int64") -> Any:
    """Declares a field that holds several items."""
    return _Field(item, length)


def stored_as(item: Any) -> Any:
    """Declares a field that is not stored as its annotation says, such as an integer narrower than 64 bits."""
    return _Field(item)


def switch() -> Any:
    """Declares a flag that only Python sets, so that compiled code need read it only once."""
    return _Field("bool", fixed=True, setting="")


def setting(kind: type = int, *, prefix: str = "") -> Any:
    """Declares a field that stays the same throughout a run, so that `Tailoring` may make it a constant."""
    return _Field(_SCALARS[kind], setting=prefix)


class Struct(ctypes.Structure):
    declared: ClassVar[dict[str, _Field]] = {}
    read_only: ClassVar[bool] = False  # in compiled code

    def __native__(self) -> Native:
        return struct_type(type(self)), (ctypes.byref(self),)

    @classmethod
    def settings(cls) -> list[str]:
        return [name for name, field in cls.declared.items() if field.setting is not None]

    @classmethod
    def tag(cls, name: str) -> str:
        """Of a field, for `marked`."""
        prefix = cls.declared[name].setting if name in cls.declared else None
        return name if prefix is None else SETTING + prefix + name

    @classmethod
    def on_own_pages(cls) -> Self:
        """Zeroed, and aligned: a wide store that straddles two pages can cost as much as a whole trick."""
        return cls.from_buffer(mmap.mmap(-1, ctypes.sizeof(cls), access=mmap.ACCESS_COPY))

    @classmethod
    def copy_of(cls, other: "Struct") -> Self:
        """A copy of `other`, or of the part of it that this base class declares."""
        return cls.from_buffer_copy(other)


Layout = TypeVar("Layout", bound=Struct)


def _lined_up(base: type, fields: dict[str, _Field]) -> list[tuple[str, Any]]:
    """A field of whole cache lines starts on one, since it is copied or cleared by wide stores."""
    laid_out: list[tuple[str, Any]] = []

    def fill_line() -> None:
        used = ctypes.sizeof(type("SoFar", (base,), {"_fields_": list(laid_out)}))
        laid_out.append((f"_gap_{len(laid_out)}", ctypes.c_int64 * (-used % CACHE_LINE // 8)))

    for name, field in fields.items():
        ctype = field.item_ctype * field.length if field.length else field.item_ctype
        if ctypes.sizeof(ctype) % CACHE_LINE == 0:
            fill_line()
        laid_out.append((name, ctype))
    if len(laid_out) > len(fields):
        fill_line()  # so that a row of these lines up too
    return laid_out


def struct(cls: type[Layout]) -> type[Layout]:
    """Lays out the first base's fields, then the class's own, then those of any other base."""
    first, *others = (base.declared for base in cls.__bases__ if issubclass(base, Struct))
    fields = {}
    for name, annotation in inspect.get_annotations(cls).items():
        fields[name] = vars(cls).get(name) or _Field(_SCALARS.get(annotation, annotation))
    for declared in others:
        fields |= {name: field for name, field in declared.items() if name not in first}
    cls.declared = first | fields
    cls._fields_ = _lined_up(cls.__bases__[0], fields)
    for name, member in list(vars(cls).items()):
        if inspect.isfunction(member) and not name.startswith("__"):
            setattr(cls, name, kernel(member))
    return cls


def nested_struct(owner: type, kinds: Mapping[str, Any], members: Mapping[str, Any]) -> type[Struct]:
    """A struct with these annotations and members, kept as `owner.Stored` so that the cache can find it by name."""
    names = {"__module__": owner.__module__, "__qualname__": f"{owner.__qualname__}.Stored", "__annotations__": kinds}
    layout: type[Struct] = struct(type("Stored", (Struct,), names | dict(members)))
    setattr(owner, layout.__name__, layout)
    return layout


class StructType(types.Type):
    def __init__(self, layout: type[Struct]) -> None:
        self.layout = layout
        super().__init__(f"{layout.__module__}.{layout.__qualname__}")

    @property
    def readable(self) -> int:
        return ctypes.sizeof(self.layout)

    def method(self, name: str, arguments: tuple[Any, ...]) -> tuple[Kernel, tuple[Any, ...]]:
        return getattr(self.layout, name), (self, *arguments)


register_model(StructType)(models.OpaqueModel)
register_model(RowType)(models.OpaqueModel)
struct_type = cache(StructType)


def _value_type(item: Any) -> Any:
    if isinstance(item, type):
        return struct_type(item)
    return {"bool": types.boolean, "float64": types.float64}.get(item, types.int64)


def _slot(builder: Any, pointer: Any, item: str) -> Any:
    stored = ir.DoubleType() if item == "float64" else ir.IntType(8 * ctypes.sizeof(_CTYPES[item]))
    return builder.bitcast(pointer, stored.as_pointer()), stored


def marked(builder: Any, access: Any, field: str) -> Any:
    """Tells LLVM that fields of different names never overlap, as a C compiler would know."""
    add, zero = builder.module.add_metadata, cgutils.intp_t(0)
    kind = add([field, add(["montecarlo fields"]), zero])
    access.set_metadata("tbaa", add([kind, kind, zero]))
    return access


def _load(builder: Any, pointer: Any, item: Any, field: str) -> Any:
    if isinstance(item, type):
        return pointer
    value = marked(builder, builder.load(_slot(builder, pointer, item)[0]), field)
    if item == "bool":
        return builder.icmp_unsigned("!=", value, value.type(0))
    if item in ("int64", "float64"):
        return value
    return (builder.zext if item.startswith("u") else builder.sext)(value, ir.IntType(64))


def _store(builder: Any, pointer: Any, item: str, field: str, value: Any) -> None:
    slot, stored = _slot(builder, pointer, item)
    if value.type != stored:
        value = (builder.zext if item == "bool" else builder.trunc)(value, stored)
    marked(builder, builder.store(value, slot), field)


def _field_pointer(builder: Any, kind: StructType, pointer: Any, name: str) -> Any:
    return builder.gep(pointer, [cgutils.intp_t(getattr(kind.layout, name).offset)], inbounds=True)


@cache
def method_template(owner: type, name: str) -> type:
    """Types and lowers calls of a method. The owner's `method(name, arguments)` gives a kernel and its signature."""

    class Method(AbstractTemplate):
        key = (owner, name)

        def generic(self, args: tuple[Any, ...], kws: dict[str, Any]) -> Any:
            function, kinds = self.this.method(name, args)
            if kws or function is None:
                return None
            found = function.specialised(kinds).signature
            return signature(found.return_type, *found.args[1:], recvr=self.this)

    @lower_builtin((owner, name), owner, types.VarArg(types.Any))
    def call(context: Any, builder: Any, called: Any, values: Any) -> Any:
        function, kinds = called.args[0].method(name, called.args[1:])
        return function.emit_call(context, builder, kinds, values)

    return Method


@infer_getattr
class _StructAttributes(AttributeTemplate):
    key = StructType

    def generic_resolve(self, kind: StructType, name: str) -> Any:
        if field := kind.layout.declared.get(name):
            if field.length:
                return RowType(name, field.item, ctypes.sizeof(field.item_ctype), field.length)
            return _value_type(field.item)
        if isinstance(getattr(kind.layout, name, None), Kernel):
            return types.BoundFunction(method_template(StructType, name), kind)
        return None


@lower_getattr_generic(StructType)
def _get_field(context: Any, builder: Any, kind: StructType, pointer: Any, name: str) -> Any:
    field, place = kind.layout.declared[name], _field_pointer(builder, kind, pointer, name)
    if field.fixed:
        flag = marked(builder, builder.load(_slot(builder, place, field.item)[0]), kind.layout.tag(name))
        flag.set_metadata("invariant.load", builder.module.add_metadata([]))
        return cgutils.is_not_null(builder, flag)
    return place if field.length else _load(builder, place, field.item, kind.layout.tag(name))


@lower_setattr_generic(StructType)
def _set_field(context: Any, builder: Any, called: Any, values: Any, name: str) -> None:
    kind, given = called.args
    if kind.layout.read_only or kind.layout.declared[name].fixed:
        raise AttributeError(f"{name} is read-only")
    item = kind.layout.declared[name].item
    value = context.cast(builder, values[1], given, _value_type(item))
    _store(builder, _field_pointer(builder, kind, values[0], name), item, kind.layout.tag(name), value)


@type_operator(operator.getitem)
def _type_get_item(_: Any) -> Any:
    return lambda kind, index: _value_type(kind.item) if isinstance(kind, RowType) else None


@type_operator(operator.setitem)
def _type_set_item(_: Any) -> Any:
    return lambda kind, index, value: types.none if isinstance(kind, RowType) else None


def _item_pointer(context: Any, builder: Any, called: Any, values: Any) -> Any:
    kind = called.args[0]
    index = context.cast(builder, values[1], called.args[1], types.int64)
    if context.enable_boundscheck and kind.length:
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, index.type(kind.length))):
            context.call_conv.return_user_exc(builder, IndexError, (kind.field,))
    return builder.gep(values[0], [builder.mul(index, index.type(kind.item_size), flags=["nsw"])], inbounds=True)


@lower_builtin(operator.getitem, RowType, types.Any)
def _get_item(context: Any, builder: Any, called: Any, values: Any) -> Any:
    kind = called.args[0]
    return _load(builder, _item_pointer(context, builder, called, values), kind.item, kind.field)


@lower_builtin(operator.setitem, RowType, types.Any, types.Any)
def _set_item(context: Any, builder: Any, called: Any, values: Any) -> Any:
    kind = called.args[0]
    value = context.cast(builder, values[2], called.args[2], _value_type(kind.item))
    _store(builder, _item_pointer(context, builder, called, values), kind.item, kind.field, value)
    return context.get_dummy_value()
