"""`view.memory` in compiled code. Every access is checked; whatever is not offered here runs as Python."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, overload, register_model

from .bits import within
from .bitset import INLINED
from .structs import RowType

_WORD = ir.IntType(64)


class MemoryType(types.IterableType):
    def __init__(self, length: int) -> None:
        self.length = length
        super().__init__(f"Memory[{length}]")

    @property
    def iterator_type(self) -> Any:
        return _IteratorType(self.length)


class _IteratorType(types.SimpleIteratorType):
    def __init__(self, length: int) -> None:
        self.length = length
        super().__init__(f"iter(Memory[{length}])", types.int64)


register_model(MemoryType)(models.OpaqueModel)


@register_model(_IteratorType)
class _IteratorModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("items", types.voidptr), ("index", types.EphemeralPointer(types.int64))])


@intrinsic
def _unchecked(_: Any, memory: Any) -> Any:
    return RowType("memory", "int64", 8)(memory), lambda context, builder, called, values: values[0]


@overload(len, jit_options=INLINED, strict=False)
def _len(memory: Any) -> Any:
    if not isinstance(memory, MemoryType):
        return None
    length = memory.length
    return lambda memory: length


@overload(operator.getitem, jit_options=INLINED, strict=False)
def _get(memory: Any, index: Any) -> Any:
    if isinstance(memory, MemoryType) and isinstance(index, types.Integer):
        return lambda memory, index: _unchecked(memory)[within(index + len(memory) * (index < 0), len(memory))]
    return None


@overload(operator.setitem, jit_options=INLINED, strict=False)
def _set(memory: Any, index: Any, value: Any) -> Any:
    def set_one(memory: Any, index: int, value: float) -> None:
        if value != int(value):
            raise ValueError
        _unchecked(memory)[within(index + len(memory) * (index < 0), len(memory))] = int(value)

    def set_slice(memory: Any, index: slice, value: float) -> None:
        start, stop, step = index.indices(len(memory))
        for place in range(start, stop, step):
            memory[place] = value

    if isinstance(memory, MemoryType) and isinstance(value, types.Integer | types.Boolean | types.Float):
        return (
            set_one if isinstance(index, types.Integer) else set_slice if isinstance(index, types.SliceType) else None
        )
    return None


@overload(operator.contains, jit_options=INLINED, strict=False)
def _contains(memory: Any, value: Any) -> Any:
    return (lambda memory, value: value in list(memory)) if isinstance(memory, MemoryType) else None


@lower_builtin("getiter", MemoryType)
def _start(context: Any, builder: Any, called: Any, values: Any) -> Any:
    return cgutils.pack_struct(builder, [values[0], cgutils.alloca_once_value(builder, _WORD(0))])


@lower_builtin("iternext", _IteratorType)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, called: Any, values: Any, result: Any) -> None:
    items, place = (builder.extract_value(values[0], part) for part in range(2))
    index = builder.load(place)
    more = builder.icmp_signed("<", index, _WORD(called.args[0].length))
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(builder.load(builder.gep(builder.bitcast(items, _WORD.as_pointer()), [index])))
        builder.store(builder.add(index, _WORD(1)), place)
