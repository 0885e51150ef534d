"""Game records: JSON objects, one a line or pretty-printed, read as a stream."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from ..core.errors import InputError
from ..core.files import LONGEST_LINE, PathLike, reading
from ..core.notices import notice
from ..core.text import listed, pick, plural, shown
from ..engine.setup import Setup
from ..engine.stepping import Play
from .request import read_table, read_unit

_RESULTS = ("scores", "winners", "events", "choices")
_KEYS = ("game", "players", "rules", "unit", "decks", "moves", "chances", *_RESULTS)
_STRINGS = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')
_BETWEEN = " \t\r\n,[]\ufeff\x1a"  # records may also stand in a JSON list


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise InputError(f"The key {shown(Counter(key for key, _ in pairs).most_common(1)[0][0])} appears twice.")
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_no_repeats)


def _decoded(path: PathLike, first: int, text: str) -> Iterator[tuple[int, Any]]:
    while text := text.lstrip(_BETWEEN):
        try:
            record, end = _DECODER.raw_decode(text)
        except json.JSONDecodeError as error:
            place = f"line {first + min(error.lineno - 1, text.rstrip().count(chr(10)))}"
            raise InputError(f"{path}, {place}: broken JSON: {error.msg} at column {error.colno}.") from None
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"{path}, line {first}: {error if isinstance(error, InputError) else 'broken JSON.'}"
            ) from None
        yield first, record
        first, text = first + text.count("\n", 0, end), text[end:]


def read_records(path: PathLike) -> Iterator[tuple[int, Any]]:
    """Each record with the number of its first line."""
    with reading(path) as file:
        lines: list[str] = []
        depth = size = first = found = 0
        for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), ""), 1):
            if not lines and not line.strip(_BETWEEN):
                continue
            first, size = first if lines else number, size + len(line)
            if size > LONGEST_LINE:
                raise InputError(f"{path}, line {first}: a record is longer than the limit of 16 MiB.")
            if lines and re.match(r'\{\s*"game"', line):
                raise InputError(f"{path}, line {first}: broken JSON: the record is not closed before the next begins.")
            lines.append(line)
            bare = _STRINGS.sub("", line)
            depth += bare.count("{") - bare.count("}")
            if depth <= 0:
                yield from _decoded(path, first, "".join(lines))
                lines, depth, size, found = [], 0, 0, found + 1
        yield from _decoded(path, first, "".join(lines))
    if not found:
        raise InputError(f"{path} holds no game record.")


def read_deck(table: Setup, typed: object, what: str) -> list[int]:
    pack = table.game.pack
    try:
        cards = pack.read(typed)
    except InputError as error:
        raise InputError(f"{what}: {error}") from None
    whole, given = Counter(table.game.deck(table.rules)), Counter(cards)
    if given != whole:
        wrong = {"lacks": list((whole - given).elements()), "has too many of": list((given - whole).elements())}
        faults = listed(f"{words} {pack.write(c[:12])}{' ...' * (len(c) > 12)}" for words, c in wrong.items() if c)
        raise InputError(f"{what} has {plural(len(cards), 'card')} for a pack of {whole.total()}: it {faults}.")
    return cards


def _fields(record: object) -> dict[str, Any]:
    if not isinstance(record, Mapping):
        raise InputError(f"A record is a JSON object, not {shown(record)}.")
    fields = _no_repeats([(pick(key, _KEYS, "key"), value) for key, value in record.items()])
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


def play_record(record: object, where: str, *, narrate: bool = True, stop_after: int | None = None) -> Play:
    """`where` places the record in messages."""
    try:
        fields = _fields(record)
        unit = read_unit(fields.get("unit", "match" if len(fields["decks"]) > 1 else "deal"))
        table = read_table(fields["game"], fields.get("players"), fields.get("rules"), unit)
        decks = [read_deck(table, deck, f"Deck {number}") for number, deck in enumerate(fields["decks"], 1)]
        game = Play(table, decks=decks, chances=fields["chances"], narrate=narrate)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    for number, move in enumerate(fields["moves"][:stop_after], 1):
        try:
            game.play(str(move))
        except InputError as error:
            raise InputError(f"{where}, move {number}: {error}") from None
    if game.over and stop_after is None:
        played, result = game.record(), game.to_dict()
        for key in ("decks", "chances"):
            if len(fields[key]) > len(played.get(key, ())):
                raise InputError(
                    f"{where}: the {unit} used {len(played.get(key, ()))} of its {len(fields[key])} {key}."
                )
        for key in (key for key in _RESULTS if fields.get(key, result[key]) != result[key]):
            notice(f"{where}: the record gives {key} as {shown(fields[key])}, but the rules give {shown(result[key])}.")
    return game
