"""The edge at which typed results become JSON, and back. Marks on their fields say how, and serve tidy rows too."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import MISSING, Field, dataclass, field, fields, is_dataclass
from enum import StrEnum
from types import NoneType, UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from ..stats.estimate import Curve, Distribution, Estimate
from ..stats.planning import transformed

Part = TypeVar("Part")


@dataclass(frozen=True)
class Mark:
    inline: bool = False  # its members stand beside its siblings
    column: str = ""  # of the tidy rows: it takes the field's value, or else each key or place in it
    start: int = 0  # the number of a list's first place
    unlisted: bool = False  # it is only drawn


def inline(default: Any = MISSING) -> Any:
    return field(default=default, metadata={Mark: Mark(inline=True)})


def column(name: str, *, start: int = 0, **default: Any) -> Any:
    return field(**default, metadata={Mark: Mark(column=name, start=start)})


def unlisted() -> Any:
    return field(default=None, compare=False, repr=False, metadata={Mark: Mark(unlisted=True)})


def members_of(part: Any) -> Iterator[tuple[str, Any, Mark]]:
    """Of a dataclass, with those of inline fields in their place. A field left at its default of None is absent."""
    for declared in fields(part):
        value, mark = getattr(part, declared.name), mark_of(declared)
        if mark.unlisted or (value is None and declared.default is None):
            continue
        if not mark.inline:
            yield declared.name, value, mark
        elif isinstance(value, dict):
            yield from ((key, item, Mark()) for key, item in value.items())
        else:
            yield from members_of(value)


def mark_of(declared: Field[Any]) -> Mark:
    mark: Mark = declared.metadata.get(Mark, Mark())
    return mark


def to_json(part: object, *, only_estimates: bool = False) -> Any:
    """`only_estimates` leaves out whatever holds none, but for what names them."""
    if isinstance(part, float):
        return None if math.isnan(part) else part
    if isinstance(part, list | tuple):
        return [to_json(item, only_estimates=only_estimates) for item in part]
    if isinstance(part, Mapping):
        members = [(key, item, Mark()) for key, item in part.items()]
    elif is_dataclass(part):
        members = list(members_of(part))
    else:
        return part.value if isinstance(part, StrEnum) else part
    if only_estimates and not isinstance(part, Estimate):
        members = [(key, item, mark) for key, item, mark in members if _is_name(item, mark) or _has_estimates(item)]
    return {key: to_json(item, only_estimates=only_estimates) for key, item, _ in members}


def _is_name(value: object, mark: Mark) -> bool:
    return bool(mark.column) and isinstance(value, str)


def _has_estimates(part: object) -> bool:
    found: list[Estimate] = []
    transformed(part, Estimate, found.append)
    return bool(found)


def from_json(kind: type[Part], data: Any) -> Part:
    """Raises TypeError, KeyError or the like for data of another shape."""
    return cast(Part, _read(kind, data))


def _read(kind: Any, data: Any) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return data if data is None or arguments[1] is not NoneType else _read(arguments[0], data)
    if origin is list:
        return [_read(arguments[0], item) for item in data]
    if origin is dict:
        return {key: _read(arguments[1], item) for key, item in data.items()}
    if kind is Estimate:
        return Estimate(**{key: math.nan if number is None else number for key, number in data.items()})
    if kind in (Curve, Distribution):
        return kind(_read(Estimate, item) if kind is Curve else tuple(item) for item in data)
    if is_dataclass(kind):
        return _read_dataclass(kind, data)
    return kind(data) if isinstance(kind, type) and issubclass(kind, StrEnum) else data


def _read_dataclass(kind: Any, data: Mapping[str, Any]) -> Any:
    """An inline field gets the keys that are no other field's."""
    hints, values = get_type_hints(kind), {}
    others = {key: item for key, item in data.items() if key not in hints}
    for declared in fields(kind):
        source = others or None if mark_of(declared).inline else data.get(declared.name)
        if source is not None or declared.name in data:
            values[declared.name] = _read(hints[declared.name], source)
    return kind(**values)
