"""A result as tidy rows, one for each estimate, and its parts as wide rows. The marks on its fields decide how."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import is_dataclass
from typing import TYPE_CHECKING, Any

from ..analysis.answers import Answer, AnswerSet
from ..analysis.json_form import members_of, to_json
from ..stats.estimate import Curve, Distribution, Estimate

if TYPE_CHECKING:
    import pandas as pd

_CONTEXT = ("game", "players", "unit", "n", "partial", "seed", "strategies")
_PLACE = ("variant", "section", "side", "seat", "subject", "against", "figure", "step")
TIDY_COLUMNS = (*_CONTEXT, *_PLACE, "value", "low", "high", "exact")


def _rows(part: object, path: tuple[str, ...], row: dict[str, Any]) -> Iterator[list[Any]]:
    if isinstance(part, Estimate):
        cells = row | {"section": path[0], "figure": ".".join(path[1:]) or path[0]} | to_json(part)
        yield [cells.get(name) for name in TIDY_COLUMNS]
    elif isinstance(part, list):
        for item in part:
            yield from _rows(item, path, row)
    elif isinstance(part, dict):
        for key, item in part.items():
            yield from _rows(item, (*path, key), row)
    elif is_dataclass(part):
        members = list(members_of(part))
        row = row | {mark.column: value for _, value, mark in members if mark.column and isinstance(value, str | int)}
        for name, value, mark in members:
            if mark.column and isinstance(value, dict):  # its keys say enough, unless it is a section of its own
                for key, item in value.items():
                    yield from _rows(item, path or (name,), row | {mark.column: key})
            elif mark.column and isinstance(value, list | Curve):
                for place, item in enumerate(value, mark.start):
                    yield from _rows(item, (*path, name), row | {mark.column: place})
            else:
                yield from _rows(value, (*path, name), row)


def _context(answer: Answer[object], variant: str) -> dict[str, Any]:
    return answer.heading() | {"strategies": "; ".join(answer.request.strategies), "variant": variant or None}


def difference_rows(answer_set: AnswerSet[object, object]) -> Iterator[list[Any]]:
    for answer, gaps in answer_set.later:
        yield from _rows(gaps, ("differences",), _context(answer_set.first, answer.variant))


def tidy_rows(answer_set: AnswerSet[object, object]) -> Iterator[list[Any]]:
    for answer in answer_set.answers:
        yield from _rows(answer.figures, (), _context(answer, answer.variant))
    yield from difference_rows(answer_set)


def tidy_frame(rows: Iterable[list[Any]]) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(list(rows), columns=TIDY_COLUMNS)


def estimate_columns(name: str, found: Estimate) -> dict[str, Any]:
    """NAME, NAME_low, NAME_high and perhaps NAME_exact."""
    return {name if part == "value" else f"{name}_{part}": value for part, value in to_json(found).items()}


def wide_row(part: object, **keys: object) -> dict[str, Any]:
    """Its own estimates and plain values. Nested parts are left out."""
    row = dict(keys)
    for name, value, mark in members_of(part):
        if isinstance(value, Estimate):
            row |= estimate_columns(name, value)
        elif not isinstance(value, dict | Distribution) and not (mark.column and isinstance(value, list | Curve)):
            row[name] = to_json(value)
    return row
