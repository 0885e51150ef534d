"""Global lists, dicts, sets and frozen dataclasses, as constants that compile. They can be read, not changed."""

import dataclasses
import numbers
import operator
from collections import namedtuple
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numba import typeof, types
from numba.core.imputils import lower_constant
from numba.extending import models, overload, overload_method, register_model, typeof_impl

from ..bitset import INLINED

_LARGEST = 500
_GENERATED = set(vars(dataclasses.make_dataclass("Any", ["field"], frozen=True, slots=True))) | {
    "__dict__",
    "__weakref__",
}


@dataclasses.dataclass(frozen=True)
class _Table:
    keys: tuple[Any, ...]
    values: tuple[Any, ...]  # none for a set


class GlobalList:
    """Marks the tuple that stands for a list, since Numba takes no global list."""


@cache
def _global_list(length: int) -> type:
    items = namedtuple("Items", [f"item_{place}" for place in range(length)])  # type: ignore[misc]
    return type("Items", (items, GlobalList), {})


class TableType(types.Opaque):
    """The type holds the table, so its value is nothing."""

    def __init__(self, table: _Table) -> None:
        self.table, self.key_type = table, typeof(table.keys[0])
        super().__init__(repr(table))


register_model(TableType)(models.OpaqueModel)
typeof_impl.register(_Table)(lambda table, _: TableType(table))
lower_constant(TableType)(lambda context, builder, kind, table: context.get_dummy_value())


def _scalars(value: Any) -> list[Any]:
    if isinstance(value, _Table):
        return _scalars((value.keys, value.values))
    if isinstance(value, np.ndarray):
        return list(value.flat)
    return [scalar for item in value for scalar in _scalars(item)] if isinstance(value, tuple) else [value]


def fits(value: Any) -> bool:
    """Whether each whole number in it is exact as a float, and safe to add; and no collection holds a NaN."""
    whole = [int(each) for each in _scalars(value) if isinstance(each, numbers.Integral)]
    has_nan = not isinstance(value, float) and any(isinstance(n, float) and n != n for n in _scalars(value))
    return not has_nan and all(abs(number) < 2**62 and float(number) == number for number in whole)


def holds_numpy(value: Any) -> bool:
    return any(isinstance(each, np.generic) for each in _scalars(value))


def _alike(items: list[Any]) -> tuple[Any, ...] | None:
    """As a tuple of one type, in which whole numbers among fractions are floats."""
    if all(type(item) in (int, float) for item in items):
        has_floats = any(type(item) is float for item in items)
        return tuple(map(float, items)) if has_floats and fits(tuple(items)) else tuple(items)
    return tuple(items) if len({type(item) for item in items}) == 1 else None


def _as_record(value: Any) -> Any:
    fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    members = (name for kind in type(value).__mro__[:-1] for name, member in vars(kind).items() if callable(member))
    has_operators = any(name.startswith("__") and name not in {*_GENERATED, "__post_init__"} for name in members)
    if has_operators or not fields or not all(isinstance(item, numbers.Real) for item in fields.values()):
        return value
    return namedtuple("Record", fields, rename=True)(*fields.values())


def as_constant(value: Any) -> Any:
    """What cannot be one is left as it is, so that compiling fails and the strategy runs as Python."""
    if type(value) is tuple:
        return tuple(map(as_constant, value))
    if type(value) is list and 0 < len(value) <= _LARGEST:
        items = _alike(list(map(as_constant, value)))
        return _global_list(len(items))(*items) if items else value
    if type(value) in (dict, set, frozenset) and 0 < len(value) <= _LARGEST:
        keys = _alike(list(value) if isinstance(value, Mapping) else sorted(value, key=repr))
        values = _alike(list(map(as_constant, value.values()))) if isinstance(value, Mapping) else ()
        return value if keys is None or values is None else _Table(keys, values)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return _as_record(value) if value.__dataclass_params__.frozen else value  # type: ignore[attr-defined]
    return value


def _place(table: Any, key: Any) -> int:
    raise NotImplementedError


@overload(_place, jit_options=INLINED, strict=False)
def _place_compiled(table: Any, key: Any) -> Any:
    keys = table.table.keys

    def place(table: Any, key: Any) -> int:
        for number in range(len(keys)):
            if keys[number] == key:
                return number
        return -1

    is_word = isinstance(key, types.UnicodeType | types.StringLiteral)
    return place if is_word == isinstance(keys[0], str) else None  # as Python, a house rule equals its word


def _values_of(table: Any) -> tuple[Any, ...]:
    return table.table.values if isinstance(table, TableType) else ()


@overload(operator.contains, jit_options=INLINED, strict=False)
def _contains(table: Any, key: Any) -> Any:
    return (lambda table, key: _place(table, key) >= 0) if isinstance(table, TableType) else None


@overload(len, jit_options=INLINED, strict=False)
def _len(table: Any) -> Any:
    count = len(table.table.keys) if isinstance(table, TableType) else 0
    return (lambda table: count) if count else None


@overload(operator.getitem, jit_options=INLINED, strict=False)
def _getitem(table: Any, key: Any) -> Any:
    values = _values_of(table)

    def getitem(table: Any, key: Any) -> Any:
        place = _place(table, key)
        if place < 0:
            raise KeyError
        return values[place]

    return getitem if values else None


@overload_method(TableType, "get", jit_options=INLINED, strict=False)
def _get(table: Any, key: Any, default: Any = None) -> Any:
    values = _values_of(table)

    def get(table: Any, key: Any, default: Any = None) -> Any:
        place = _place(table, key)
        return values[place] if place >= 0 else default

    return get if values else None


def _listing(name: str, items_of: Any) -> None:
    def choose(table: Any) -> Any:
        items = tuple(items_of(table.table))
        return (lambda table: items) if _values_of(table) else None

    overload_method(TableType, name, jit_options=INLINED, strict=False)(choose)


_listing("keys", lambda table: table.keys)
_listing("values", lambda table: table.values)
_listing("items", lambda table: zip(table.keys, table.values, strict=False))
