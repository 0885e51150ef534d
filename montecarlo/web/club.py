"""All that one server holds: the games on offer, and what has been played."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field

from ..analysis.options import read_setup
from ..core.errors import InputError
from ..core.messages import Language
from ..core.text import fold, pick
from ..kit.info import GameInfo
from ..players.protocol import Player
from ..players.specs import built_in
from ..simulation.setup import Setup
from ..simulation.threads import interruptibly
from ..table.play import Play
from ..table.practice import Practice
from ..table.records import play_record
from .shelf import Shelf, StoredGame, StoredMistake, key_of

MOST_GAMES, MOST_OPEN, MOST_MISTAKES = 2000, 50, 500
Word = Annotated[str, Field(max_length=100)]


class Choices(BaseModel):
    """What every request says: the table, the language, and who asks."""

    game: Word = ""
    players: int | None = None
    rules: Annotated[dict[Word, Word], Field(max_length=50)] = {}
    lang: Word = "en"
    player: Annotated[str, Field(max_length=24)] = ""


@dataclass
class OpenGame:
    stored: StoredGame
    practice: Practice


def strategy_named(game: GameInfo, name: str) -> Player:
    """Only one that is built in: the browser never names a file."""
    players = built_in(game)
    return players[pick(name, players, "strategy")]


class Club:
    def __init__(self, games: Sequence[GameInfo], root: Path) -> None:
        self.games = {game.name: game for game in games}
        self.stored, self.mistakes = Shelf(root, StoredGame), Shelf(root, StoredMistake)
        self._open: dict[str, OpenGame] = {}  # the latest used comes last
        self._locks = defaultdict[str, threading.Lock](threading.Lock)

    def game(self, name: object) -> GameInfo:
        return self.games[pick(name, self.games, "game")]

    def played(self, record: Any, where: str = "The record", **options: Any) -> Play:
        names = (value for key, value in record.items() if fold(key) == "game") if isinstance(record, dict) else ()
        own = next((game for name in names for game in self.games.values() if fold(game.name) == fold(str(name))), None)
        return interruptibly(lambda: play_record(record, where, own, **options))

    def practice(self, stored: StoredGame) -> Practice:
        """At the start of a game."""
        record, game = stored.record, self.game(stored.record["game"])
        setup = read_setup(game, record["players"], record["rules"], record["unit"], stored.seed)
        started = interruptibly(lambda: Play(setup, names=record["names"]))
        return Practice(started, stored.seat or 0, [strategy_named(game, name) for name in stored.opponents])

    def _resumed(self, stored: StoredGame) -> OpenGame:
        if stored.seat is None:
            raise InputError("That game was pasted, so it can only be reviewed.")
        practice = self.practice(stored)
        try:
            practice.resume(stored.record["moves"])
        except InputError:  # its message would name another seat's cards
            pass
        else:
            if practice.game.record() == stored.record:
                return OpenGame(stored, practice)
        raise InputError("That game cannot go on: its rules have been changed since it was begun.")

    def add(self, key: str, stored: StoredGame) -> None:
        if len(self.stored) >= MOST_GAMES:
            raise InputError(f"{MOST_GAMES:,} games are kept, which is the limit. Download some, and delete them.")
        self.stored.write(key, stored)

    def keep(self, key: str, game: OpenGame) -> None:
        play = game.practice.game
        latest = {"record": play.record(), "scores": play.scores, "ended": game.stored.ended or play.over}
        game.stored = game.stored.model_copy(update=latest)
        self.stored.write(key, game.stored)

    @contextmanager
    def opened(self, key: str) -> Iterator[OpenGame]:
        """For one request at a time. The file is the truth: after a failure, or a change to it, it is played again."""
        self.stored.read(key)
        with self._locks[key]:
            stored, game = self.stored.read(key), self._open.pop(key, None)
            game = game if game and game.stored == stored else self._resumed(stored)
            yield game
            self._open[key] = game
        for oldest in list(self._open)[:-MOST_OPEN]:
            self._open.pop(oldest, None)

    def note_mistake(self, player: str, record: Mapping[str, Any]) -> None:
        if (key := key_of(player, record)) not in self.mistakes:
            self.mistakes.write(key, StoredMistake(player=player, record=dict(record)))
        for oldest, _ in self.mistakes.newest_first()[MOST_MISTAKES:] if len(self.mistakes) > MOST_MISTAKES else ():
            self.mistakes.remove(oldest)


@dataclass(frozen=True)
class Visit:
    """One request's choices, read."""

    club: Club
    choices: Choices
    game: GameInfo
    language: Language

    @property
    def player(self) -> str:
        return " ".join(self.choices.player.split())

    def setup(self, unit: str = "deal") -> Setup:
        return read_setup(self.game, self.choices.players, self.choices.rules, unit)

    def owns(self, stored: StoredGame | StoredMistake) -> bool:
        return stored.record.get("game") == self.game.name and stored.player.casefold() == self.player.casefold()
