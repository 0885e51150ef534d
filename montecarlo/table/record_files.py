"""Files of game records, and the keys that a record has."""

import difflib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.files import PathLike, check_replaceable, holds_anything, read_text, write_file
from ..core.text import fold, pick, shown
from ..games.catalog import game_names, shipped_game

OUTCOME_KEYS = ("scores", "winners", "events", "choices")
_KEYS = (
    "game",
    "players",
    "names",
    "rules",
    "unit",
    "first_scores",
    "decks",
    "restocks",
    "moves",
    "chances",
    *OUTCOME_KEYS,
)
_NOTES = ("note", "notes", "name", "date", "event", "comment", "comments", "title")  # they resemble keys, but are none
_LARGEST_FILE, _LONGEST_RECORD = 1 << 30, 16 << 20
_BETWEEN = re.compile(r"[\s,\[\]\ufeff\x1a]*")  # the records may also stand in a JSON list
_NEXT_RECORD = re.compile(r"^[ \t]{0,8}\{", re.MULTILINE)


def _without_repeats(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    pairs = list(pairs)
    if len(found := dict(pairs)) < len(pairs):
        raise InputError(f"The key {shown(Counter(key for key, _ in pairs).most_common(1)[0][0])} appears twice.")
    return found


def read_games_text(path: PathLike) -> str:
    return read_text(path, _LARGEST_FILE, "a file of games")


def _decoded(text: str, start: int, line: int) -> tuple[Any, int]:
    """The value that starts there, and where it ends."""
    try:
        value, end = json.JSONDecoder(object_pairs_hook=_without_repeats).raw_decode(text, start)
    except json.JSONDecodeError as error:
        place = f"line {line + text.count(chr(10), start, error.pos)}, column {error.colno}"
        raise InputError(f"broken JSON: {error.msg.removesuffix(' at')} at {place}.") from None
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise InputError("a number is too long, or the nesting too deep.") from None
    if end - start > _LONGEST_RECORD:
        raise InputError(f"a record is longer than the limit of {_LONGEST_RECORD >> 20} MiB.")
    return value, end


def records_in(text: str) -> Iterator[tuple[int, Any]]:
    """Each with the number of its first line. An InputError stands for one that is broken."""
    place, line = 0, 1
    while (gap := _BETWEEN.match(text, place)) and (start := gap.end()) < len(text):
        line += text.count("\n", place, start)
        try:
            record, place = _decoded(text, start, line)
        except InputError as error:
            following = _NEXT_RECORD.search(text, start + 1)
            record, place = error, following.start() if following else len(text)
        yield line, record
        line += text.count("\n", start, place)


def _known_fields(record: Mapping[Any, Any]) -> dict[str, Any]:
    """Any other key is a note, unless it looks like a slip that would change the game."""
    by_fold = {fold(key): key for key in _KEYS}
    fields = _without_repeats((by_fold[fold(str(k))], value) for k, value in record.items() if fold(str(k)) in by_fold)
    for key in (str(key)[:100] for key in record if fold(str(key)) not in (*by_fold, *_NOTES)):
        if fold(str(fields.get("game"))) in game_names() and fold(key) in map(fold, shipped_game(fields["game"]).rules):
            raise InputError(f'{key} is a house rule, so it goes in "rules".')
        if difflib.get_close_matches(fold(key), by_fold, 1, 0.75):
            pick(key, _KEYS, "key")
    return fields


def record_fields(record: object) -> dict[str, Any]:
    if isinstance(record, InputError):
        raise record
    if not isinstance(record, Mapping):
        raise InputError(f"A record is a JSON object, not {shown(record)}.")
    fields = _known_fields(record)
    for key in ("game", "decks", "moves"):
        if key not in fields:
            raise InputError(f'The record has no "{key}".')
    if isinstance(fields["decks"], str):
        fields["decks"] = [fields["decks"]]
    if isinstance(fields.get("players"), list):
        fields["names"] = fields.pop("players")
    for key in ("decks", "restocks", "moves", "chances", "names"):
        if not isinstance(fields.setdefault(key, []), list):
            raise InputError(f'"{key}" must be a list, not {shown(fields[key])}.')
    if not isinstance(fields.get("rules"), Mapping | None):
        raise InputError(f'"rules" must be an object, not {shown(fields["rules"])}.')
    if not fields["decks"] or any(chance not in (True, False) for chance in fields["chances"]):
        raise InputError('"decks" needs at least one deck, and any "chances" are true or false.')
    return fields


def _holds_records(path: Path) -> bool:
    for _, record in records_in(read_games_text(path)):
        with suppress(InputError):
            return bool(record_fields(record))
    return False


class RecordKeeper:
    """Keeps one game's record up to date in a file, after any others that are there."""

    def __init__(self, path: PathLike, force: bool = False) -> None:
        def objection(file: Path) -> str:
            return "" if _holds_records(file) else "exists and is not a game record"

        self._path, self._line = check_replaceable(path, "a game record", objection, force), ""

    def keep(self, record: Mapping[str, Any]) -> None:
        has_records = holds_anything(self._path) and _holds_records(self._path)
        earlier, line = read_games_text(self._path).rstrip() if has_records else "", json.dumps(record)
        if self._line and self._line in earlier:
            text = line.join(earlier.rsplit(self._line, 1))
        elif earlier.endswith("]"):
            text = f"{earlier[:-1].rstrip()},\n{line}\n]"
        else:
            text = f"{earlier}\n{line}".lstrip()
        write_file(self._path, text + "\n")
        self._line = line
