"""One seat's position, and games that start from it with the hidden cards guessed."""

import ctypes
import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from ..core.errors import InputError
from ..jit.bits import has, lowest, several
from ..jit.calls import call_at
from ..jit.kernel import address_of, routine
from ..jit.memory import like_at
from ..jit.streams import subkey
from ..kit.counters import NONE
from ..kit.guessing import Guesser, guess_world, guesser_at, guesser_for, study
from ..kit.info import GameInfo
from ..kit.state import MATCH_OVER, State, make_quiet
from ..kit.states import address_for
from ..kit.turns import ask, reset, step, turn_number_of
from ..kit.typed_position import TypedPosition
from ..kit.view import CommonView
from ..players.endings import exact_value, forced_share, solver_for
from . import loop
from .setup import Horizon, Opening, Setup

_GUESSES_TRIED, _GUESSES_SOLVED = 5, 64


@lru_cache(maxsize=4)
def _studied(game: GameInfo, position: bytes) -> Guesser | None:
    guesser = guesser_for(game)
    return guesser if study(guesser, State.from_buffer_copy(position)) else None


@dataclass(frozen=True)
class Position:
    """Nothing is made of what the seat to play has not noticed."""

    setup: Setup
    state: State

    @property
    def seat(self) -> int:
        return self.state.turn

    def view(self) -> CommonView:
        return self.setup.game.view_of(self.state, self.seat)

    def moves(self) -> dict[int, str]:
        return self.view().__named_moves__(step(self.state, NONE))

    def move_numbers(self) -> dict[str, int]:
        return {name: move for move, name in self.moves().items()}

    def guessed_worlds(self, tries: int) -> Iterator[State]:
        """Whole games that agree with it."""
        guesser = _studied(self.setup.game, bytes(self.state))
        for key in range(tries):
            make_quiet(world := State.copy_of(self.state))
            if guesser and guess_world(world, self.state, guesser, key):
                yield world

    def can_be_guessed(self) -> bool:
        """Whether the hidden cards can be dealt so as to agree with it."""
        return next(self.guessed_worlds(_GUESSES_TRIED), None) is not None

    def is_open(self) -> bool:
        """Whether the other hands can be worked out, and chance has no more say in the deal."""
        game = self.setup.game
        return game.trusts("is_open") and self.state.sides == 2 and bool(game.playing(self.state).is_open())

    def forced_shares(self) -> dict[int, float]:
        """Of the win, for each move of an open position that forces one.

        A typed position may not say who played what, which can matter for a bonus, so several guesses must agree.
        """
        solver = solver_for(self.setup.game, self.state.side_of(self.seat))
        worlds = list(self.guessed_worlds(_GUESSES_SOLVED))
        found = {move: {forced_share(exact_value(world, move, solver)) for world in worlds} for move in self.moves()}
        return {move: share for move, (share, *others) in found.items() if share is not None and not others}


def read_position(setup: Setup, options: Mapping[str, object]) -> tuple[Position, TypedPosition]:
    """From what a player typed. The second says how that was understood."""
    game = setup.game
    for attempt in itertools.count():
        state, typed = setup.new_state(), TypedPosition(game, setup.players, setup.rules, options, attempt)
        reset(state, 0, 0)
        game.supplied("position").read(typed, game.playing(state))
        if not step(state, NONE):
            raise InputError("That position is impossible: it leaves you no legal move.")
        position = Position(replace(setup, unit="match" if state.is_match else "deal"), state)
        if position.can_be_guessed():
            return position, typed
        if attempt + 1 == typed.readings:
            break
    raise InputError("That position is impossible: no deal of the unseen cards agrees with what the others have shown.")


@routine
def _open(state: State, games: loop.GameRange) -> int:
    """Stands in for a shuffle: a guess at the hidden cards, then the move under study."""
    position = like_at(state, games.position)
    attempt, state.index = -1, NONE
    while not guess_world(state, position, guesser_at(games.guesser), subkey(state.key, attempt)):
        attempt -= 1  # `can_be_guessed` has shown that a guess can succeed
    step(state, games.first_move)
    return 0


@routine
def _look_ahead(state: State, games: loop.GameRange) -> int:
    """Stands in for `play_deal`, and ends the game at the horizon."""
    position, moves = like_at(state, games.position), step(state, NONE)
    turn = call_at(games.turn_number, (position,))
    while moves and not (games.until_next_turn and call_at(games.turn_number, (state,)) != turn):
        seat = state.turn
        move = ask(state, moves) if several(moves) else lowest(moves)
        if not has(moves, move):
            return 0
        moves = step(state, move)
        if seat != position.turn and games.until_reply:
            break
    state.over = MATCH_OVER
    return 1


def open_at(opening: Opening, games: loop.GameRange, game: GameInfo) -> list[object]:
    """Makes the games start at an opening. Returns what must be kept alive."""
    position, guesser = State.from_buffer_copy(opening.state), _studied(game, opening.state)
    if not guesser:
        raise InputError("No guess at the hidden cards could be found for that position.")
    games.position, games.first_move = ctypes.addressof(position), opening.move
    games.guesser, games.opener = ctypes.addressof(guesser), address_of(_open, position, games)
    if opening.horizon != Horizon.GAME:
        games.observer = address_of(_look_ahead, position, games)
        games.until_reply, games.until_next_turn = opening.horizon == Horizon.REPLY, opening.horizon == Horizon.TURN
        games.turn_number = address_for(game, turn_number_of)
    return [position, guesser]
