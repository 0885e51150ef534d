"""Plays game records again."""

import re
from collections import Counter
from collections.abc import Iterator

from ..analysis.options import read_setup, read_unit, with_score
from ..core.errors import InputError
from ..core.files import PathLike
from ..core.notices import notice
from ..core.text import fold, listed, plural, shown
from ..games.catalog import find_game, shipped_game
from ..kit.info import GameInfo
from ..kit.state import MAX_DECK
from ..simulation.setup import Setup
from .play import Play
from .record_files import OUTCOME_KEYS, read_games_text, record_fields, records_in
from .scoresheets import records_of_sheets

_MOST_REFUSALS = 100
_ASIDE = re.compile(r"^(```\w*\r?$|//.*|#.*)", re.MULTILINE)  # a comment, or the fence that a chat puts around code


def read_games(path: PathLike) -> Iterator[tuple[str, object]]:
    """The records of a file, or of its scoresheets, each with its place. An InputError stands for a broken one."""
    return games_in(read_games_text(path), path)


def games_in(text: str, path: PathLike) -> Iterator[tuple[str, object]]:
    """`path` names the text in messages."""
    text = _ASIDE.sub("", text)
    if not text.strip():
        raise InputError(f"{path} holds no game record.")
    if re.match(r"[\s\ufeff]*(\[\s*)?[{\]]", text):
        return ((f"{path}, line {line}", record) for line, record in records_in(text))
    return ((str(path), record) for record in records_of_sheets(text))


class GameFile:
    """The games of a file. One that is refused gets a notice, and does not stop the others."""

    def __init__(self, path: PathLike, game: object = None, *, narrate: bool = True) -> None:
        self._path, self._game, self._narrate = path, None if game is None else find_game(game), narrate
        self.refusals: list[InputError] = []

    def __iter__(self) -> Iterator[Play]:
        told, played = 0, 0
        for where, record in read_games(self._path):
            try:
                game = play_record(record, where, self._game, narrate=self._narrate)
            except InputError as error:
                self.refusals.append(error)
                if len(self.refusals) >= _MOST_REFUSALS and not played:
                    break
                continue
            told, played = self._tell(told), played + 1
            yield game
        if not played:
            raise self.refusals[0] if self.refusals else InputError(f"{self._path} holds no game record.")
        self._tell(told)

    def _tell(self, told: int) -> int:
        for error in self.refusals[told:]:
            notice(f"Skipped: {error}")
        return len(self.refusals)

    def check(self) -> None:
        if self.refusals:
            raise InputError(f"{plural(len(self.refusals), 'game')} of {self._path} could not be read.")


def read_deck(setup: Setup, typed: object, what: str) -> list[int]:
    pack = setup.game.pack
    try:
        cards = pack.read(typed)
    except InputError as error:
        raise InputError(f"{what}: {error}") from None
    whole, given = Counter(setup.deck), Counter(cards)
    if given != whole:
        wrong = {"lacks": list((whole - given).elements()), "has too many of": list((given - whole).elements())}
        faults = listed(
            f"{words} {pack.write(c[:12])}{' ...' if len(c) > 12 else ''}" for words, c in wrong.items() if c
        )
        raise InputError(f"{what} has {plural(len(cards), 'card')} for a pack of {whole.total()}: it {faults}.")
    return cards


def _game_named(name: object, own: GameInfo | None) -> GameInfo:
    """A record never makes a file load."""
    if own and fold(str(name)) == fold(own.name):
        return own
    try:
        return shipped_game(name)
    except InputError as error:
        hint = f"The game given is {own.name}." if own else "For a game of your own, give its file with --game."
        raise InputError(f"{error} {hint}") from None


def play_record(
    record: object, where: str, own: GameInfo | None = None, *, narrate: bool = True, stop_after: int | None = None
) -> Play:
    """`where` places the record in messages. It may be of the user's `own` game."""
    try:
        fields = record_fields(record)
        names = [str(name) for name in fields["names"]]
        unit = read_unit(fields.get("unit", "match" if fields["decks"][1:] or "first_scores" in fields else "deal"))
        setup = read_setup(
            _game_named(fields["game"], own), fields.get("players", len(names) or None), fields.get("rules"), unit
        )
        if names and len(names) != setup.players:
            raise InputError(f"It has {plural(len(names), 'name')} for {setup.players} players.")
        setup = with_score(setup, fields.get("first_scores"))
        decks = [read_deck(setup, deck, f"Deck {number}") for number, deck in enumerate(fields["decks"], 1)]
        for deck, restock in zip(decks, fields["restocks"], strict=False):
            deck += setup.game.pack.read(restock)[: MAX_DECK - len(deck)] if restock else []
        game = Play(setup, decks=decks, chances=fields["chances"], narrate=narrate, names=names)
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
