"""`play`: a deal or a match at the keyboard, against any players."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ..analysis.options import Count, read_strategies
from ..analysis.request import Naming, Request
from ..analysis.rules_files import RulesGiven
from ..analysis.studies import Runner
from ..core.errors import InputError
from ..core.files import PathLike
from ..core.progress import Unseen
from ..core.text import as_list, fold, whole_number
from ..games.catalog import Named
from ..players.specs import CHAMPION
from ..table import play as stepping
from ..table.play import move_meant, position_of
from ..table.practice import Practice, coached, hint_at
from ..table.record_files import RecordKeeper
from ..text.layout import print_blocks
from ..text.words.reviews import criticism
from .replay import Play, start

_HELP = "Type a move, or its number in the list (#2 if that is a card too). Also: hint, undo, quit."

_say = partial(print_blocks, wrap=True)


@dataclass
class _KeyboardGame:
    practice: Practice
    coach: bool
    keeper: RecordKeeper | None
    runner: Runner
    told: int = 0  # lines of the story

    @property
    def game(self) -> stepping.Play:
        return self.practice.game

    def run(self) -> None:
        while True:
            self._tell()
            for _ in self.practice.replies():
                self._tell()
            if len(self.game.moves) == 1:
                self.practice.play(self.game.moves[0])
            elif self.game.turn is None or not self._take_turn():
                return

    def keep(self) -> None:
        if self.keeper:
            self.keeper.keep(self.game.record())

    def _tell(self) -> None:
        story = self.game.story_for(self.practice.seat)
        _say(story[self.told :])
        self.told = len(story)

    def _take_turn(self) -> bool:
        """False to stop."""
        self.keep()
        view, moves = self.game.view(), self.game.legal_moves()
        choices = "   ".join(f"#{number} {move}" for number, move in enumerate(moves, 1))
        _say(["", repr(view), *position_of(self.game).setup.game.reasons.of_position(view), f"Moves: {choices}"])
        while (word := fold(typed := self._ask())) not in ("quit", "exit"):
            if word == "hint":
                self._hint()
            elif word == "undo" and self.practice.earlier:
                self.practice.undo()
                self.told = len(self.game.story_for(self.practice.seat))
                _say(["Taken back."])
                return True
            elif word in ("undo", "help", "?", ""):
                _say(["There is nothing to undo." if word == "undo" else _HELP])
            else:
                try:
                    move = self._meant(typed, moves)
                except InputError as error:
                    _say([str(error)])
                    continue
                self._play(move)
                return True
        return False

    def _ask(self) -> str:
        try:
            typed = input("> ").strip().lstrip("\ufeff")
        except EOFError:
            typed = "quit"
        if not sys.stdin.isatty():
            _say([typed])
        return typed

    def _meant(self, typed: str, moves: Sequence[str]) -> str:
        """A card is taken before a number in the list, except that the ace is never printed as 1."""
        numbers = {str(number): move for number, move in enumerate(moves, 1)}
        try:
            return (
                numbers[typed.lstrip("# ")] if typed.startswith("#") or typed == "1" else move_meant(self.game, typed)
            )
        except KeyError:
            raise InputError(f"The list goes from #1 to #{len(moves)}.") from None
        except InputError:
            if typed not in numbers or any(move.startswith(typed) for move in moves):
                raise
            return numbers[typed]

    def _hint(self) -> None:
        best, *others = hint_at(position_of(self.game), self.runner).moves
        close = [move.move for move in others if move.close]
        _say(
            [
                f"Hint: {best.move}. {' '.join(best.reasons)}"
                + (f" Too close to call: {', '.join(close)}." if close else "")
            ]
        )

    def _play(self, move: str) -> None:
        position, number = position_of(self.game), self.game.move_number(move)
        self.practice.play(move)
        if self.coach and (found := coached(position, number, self.runner)):
            request = Request.of("play", position.setup, Naming.of([]))
            _say([f"Coach: {criticism(request, position.setup.aim, found)}"])


def play(
    game: Named,
    *,
    seat: Count = None,
    strategies: object = None,
    coach: bool = False,
    save: PathLike | None = None,
    force: bool = False,
    players: Count = None,
    rules: RulesGiven = None,
    unit: str | None = None,
    score: object = None,
    seed: Count = None,
    interpret: bool = False,
    threads: Count = None,
) -> Play:
    """Plays a deal or a match at the keyboard, and returns it as it stands when it ends or you stop.

    `strategies` take the other seats in playing order from yours, and the last fills the rest; by default `champion`.
    With `coach`, a costly move is pointed out. `save` is a file to which the record is added, as it goes.
    """
    started = start(game, players=players, rules=rules, unit=unit, score=score, seed=seed, interpret=interpret)
    setup = position_of(started).setup
    me = whole_number(seat or 0, "The seat", 0, setup.players - 1)
    practice = Practice(started, me, read_strategies(setup.game, as_list(strategies) or CHAMPION))
    others = practice.others
    keeper = RecordKeeper(save, force) if save else None
    table = ", ".join(f"{player.label} in seat {place}" for place, player in sorted(others.items()))
    partner = f" Seat {(me + 2) % setup.players} is your partner." if len(setup.sides) < setup.players else ""
    _say([f"{setup.game.title}, seed {setup.seed}. You are seat {me}, with {table}.{partner}", _HELP])
    _say(Request.of("play", setup, Naming.of(list(dict.fromkeys(others.values())))).notes)
    with Runner(Unseen(), threads) as runner:
        at_keyboard = _KeyboardGame(practice, coach, keeper, runner)
        try:
            at_keyboard.run()
        except KeyboardInterrupt:
            _say([""])
        finally:
            at_keyboard.keep()
    _say([f"The record is in {save}."] if save else [])
    return Play.of(practice.game)
