"""A file of JSON values, one a line or pretty-printed, read as a stream."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from .errors import InputError
from .files import LONGEST_LINE, PathLike, reading
from .text import shown

_BETWEEN = re.compile(r"[\s,\[\]\ufeff\x1a]*")  # the values may also stand in a JSON list
_BLOCK = 1 << 16


def without_repeats(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    pairs = list(pairs)
    if len(found := dict(pairs)) < len(pairs):
        raise InputError(f"The key {shown(Counter(key for key, _ in pairs).most_common(1)[0][0])} appears twice.")
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=without_repeats)


def _start_of_value(text: str, place: int) -> int:
    gap = _BETWEEN.match(text, place)
    return gap.end() if gap else place


def read_values(path: PathLike) -> Iterator[tuple[int, Any]]:
    """Each value with the number of its first line."""
    with reading(path) as file:
        text, place, line = "", 0, 1
        while True:
            start = _start_of_value(text, place)
            line += text.count("\n", place, start)
            try:
                value, place = _DECODER.raw_decode(text, start)
            except json.JSONDecodeError as error:
                # It may only be cut short. Doubling what is read keeps the cost in step with the size.
                rest = text[start:]
                more = file.read(max(len(rest), _BLOCK)) if len(rest) <= LONGEST_LINE else ""
                if more:
                    text, place = rest + more, 0
                    continue
                if rest:
                    raise InputError(f"{path}, line {line}: {_fault(error, start, line)}") from None
                return
            except InputError as error:
                raise InputError(f"{path}, line {line}: {error}") from None
            except (ValueError, RecursionError):
                raise InputError(f"{path}, line {line}: a number is too long, or the nesting too deep.") from None
            yield line, value
            line += text.count("\n", start, place)


def _fault(error: json.JSONDecodeError, start: int, first_line: int) -> str:
    cut_short = error.msg.startswith("Unterminated") or error.pos - start >= LONGEST_LINE
    if cut_short and len(error.doc) - start > LONGEST_LINE:
        return "a record is longer than the limit of 16 MiB."
    line = first_line + error.doc.count("\n", start, error.pos)
    return f"broken JSON: {error.msg.removesuffix(' at')} at line {line}, column {error.colno}."
