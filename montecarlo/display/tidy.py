"""A result as tidy rows, one for each estimate, and as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

_CONTEXT = ("game", "players", "unit", "n", "partial", "seed", "strategies")
_PLACE = ("variant", "section", "side", "seat", "subject", "against", "figure", "step")
COLUMNS = (*_CONTEXT, *_PLACE, "value", "low", "high", "exact")
_NAMED = {"move": "subject", "a": "subject", "strategy": "subject", "b": "against", "variant": "variant"}


def as_cell(value: object) -> object:
    """Keeps a spreadsheet from taking text for a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(tuple("=+-@\t\r")) else value


def _walk(tree: Any, path: tuple[str, ...], row: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if isinstance(tree, list):
        for place, branch in enumerate(tree):
            column = {"sides": "side", "seats": "seat", "by_turn": "step", "by_count": "step"}.get(path[-1])
            yield from _walk(branch, path, row | ({column: place + (path[-1] == "by_turn")} if column else {}))
    elif isinstance(tree, dict) and "value" in tree and "low" in tree:
        words = [word for word in path if word != "variants"]
        figure = ".".join(words[1:]) or words[0]
        yield row | {"section": words[0], "figure": figure} | tree
    elif isinstance(tree, dict):
        row = row | {key: tree[key] for key in _CONTEXT if key in tree and not isinstance(tree[key], dict)}
        row |= {column: tree[key] for key, column in _NAMED.items() if isinstance(tree.get(key), str)}
        for key, branch in tree.items():
            if key == "events" and "subject" not in row:
                for name, figures in branch.items():
                    yield from _walk(
                        figures, path if set(path) - {"variants"} else (*path, key), row | {"subject": name}
                    )
            else:
                yield from _walk(branch, (*path, key), row)


def tidy_rows(result: Mapping[str, Any]) -> list[dict[str, Any]]:
    rows = (row | {"strategies": "; ".join(row["strategies"])} for row in _walk(dict(result), (), {}))
    return [{column: row.get(column) for column in COLUMNS} for row in rows]


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([as_cell(value) for value in row] for row in rows)
    return text.getvalue()
