"""Plays game records again."""

import os
from collections import Counter
from collections.abc import Iterator

from ..core.errors import InputError
from ..core.files import PathLike, as_path, read_text, reading
from ..core.notices import notice
from ..core.text import listed, plural, shown
from ..engine.record_files import OUTCOME_KEYS, read_records, record_fields
from ..engine.setup import Setup
from ..engine.stepping import Play
from .options import read_setup, read_unit, with_score
from .scoresheets import is_scoresheet, read_scoresheet

_LONGEST_SCORESHEET = 1 << 18


def read_games(path: PathLike) -> Iterator[tuple[int, object]]:
    """The records of a file, or the one that a scoresheet comes to, each with the number of its first line."""
    text = ""
    if os.path.isfile(as_path(path)):  # noqa: PTH113 (a pipe can be read only once)
        with reading(path) as file:
            text = file.read(_LONGEST_SCORESHEET)
    if not is_scoresheet(text):
        yield from read_records(path)
        return
    text = read_text(path, _LONGEST_SCORESHEET, "a scoresheet")
    try:
        record = read_scoresheet(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    yield 1, record


def read_deck(setup: Setup, typed: object, what: str) -> list[int]:
    pack = setup.game.pack
    try:
        cards = pack.read(typed)
    except InputError as error:
        raise InputError(f"{what}: {error}") from None
    whole, given = Counter(setup.game.deck(setup.rules)), Counter(cards)
    if given != whole:
        wrong = {"lacks": list((whole - given).elements()), "has too many of": list((given - whole).elements())}
        faults = listed(f"{words} {pack.write(c[:12])}{' ...' * (len(c) > 12)}" for words, c in wrong.items() if c)
        raise InputError(f"{what} has {plural(len(cards), 'card')} for a pack of {whole.total()}: it {faults}.")
    return cards


def play_record(record: object, where: str, *, narrate: bool = True, stop_after: int | None = None) -> Play:
    """`where` places the record in messages."""
    try:
        fields = record_fields(record)
        unit = read_unit(fields.get("unit", "match" if fields["decks"][1:] or "first_scores" in fields else "deal"))
        setup = read_setup(fields["game"], fields.get("players"), fields.get("rules"), unit)
        setup = with_score(setup, fields.get("first_scores"))
        decks = [read_deck(setup, deck, f"Deck {number}") for number, deck in enumerate(fields["decks"], 1)]
        game = Play(setup, decks=decks, chances=fields["chances"], narrate=narrate)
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
        for key in (key for key in OUTCOME_KEYS if fields.get(key, result[key]) != result[key]):
            notice(f"{where}: the record gives {key} as {shown(fields[key])}, but the rules give {shown(result[key])}.")
    return game
