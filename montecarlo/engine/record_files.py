"""Files of game records, and the keys that a record has."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.files import PathLike, check_replaceable
from ..core.json_files import read_values, without_repeats
from ..core.text import pick, shown

OUTCOME_KEYS = ("scores", "winners", "events", "choices")
_KEYS = ("game", "players", "rules", "unit", "first_scores", "decks", "moves", "chances", *OUTCOME_KEYS)


def read_records(path: PathLike) -> Iterator[tuple[int, Any]]:
    """Each record with the number of its first line."""
    found = False
    for line, record in read_values(path):
        found = True
        yield line, record
    if not found:
        raise InputError(f"{path} holds no game record.")


def check_record_target(path: PathLike) -> Path:
    """A record may be saved over nothing but records."""
    return check_replaceable(path, "a game record", lambda file: all(record_fields(r) for _, r in read_records(file)))


def record_fields(record: object) -> dict[str, Any]:
    if not isinstance(record, Mapping):
        raise InputError(f"A record is a JSON object, not {shown(record)}.")
    fields = without_repeats((pick(key, _KEYS, "key"), value) for key, value in record.items())
    for key in ("game", "decks", "moves"):
        if key not in fields:
            raise InputError(f'The record has no "{key}".')
    if isinstance(fields["decks"], str):
        fields["decks"] = [fields["decks"]]
    for key in ("decks", "moves", "chances"):
        if not isinstance(fields.setdefault(key, []), list):
            raise InputError(f'"{key}" must be a list, not {shown(fields[key])}.')
    if not isinstance(fields.get("rules"), Mapping | None):
        raise InputError(f'"rules" must be an object, not {shown(fields["rules"])}.')
    if not fields["decks"] or any(chance not in (True, False) for chance in fields["chances"]):
        raise InputError('"decks" needs at least one deck, and any "chances" are true or false.')
    return fields
