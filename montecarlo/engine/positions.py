"""One seat's position, and games that start from it with the hidden cards guessed."""

import ctypes
import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from ..core.errors import InputError
from ..games.base.description import Game
from ..games.base.guessing import guess_world
from ..games.base.parts import parts_of
from ..games.base.state import MATCH_OVER, GameState
from ..games.base.turns import advance, ask
from ..games.base.typed_position import TypedPosition
from ..games.base.view import CommonView
from ..jit.bits import has, lowest, several
from ..jit.kernel import address_of, routine
from ..jit.memory import first_part, like_at
from ..jit.streams import subkey
from ..players.endings import exact_value, forced_share, solver_for
from . import loop
from .setup import Horizon, Opening, Setup
from .states import new_state

_GUESSES_TRIED, _GUESSES_SOLVED = 5, 64


@dataclass(frozen=True)
class Position:
    """Only the public part of `state`, and the part of the seat to play, are ever read."""

    setup: Setup
    state: GameState

    @property
    def seat(self) -> int:
        return self.state.turn

    def view(self) -> CommonView:
        view: CommonView = parts_of(self.setup.game).view_of(self.state, self.seat)
        return view

    def moves(self) -> dict[int, str]:
        return self.view().__named_moves__(self.state.legal())

    def guessed_worlds(self, tries: int) -> Iterator[GameState]:
        """Whole games that agree with it."""
        parts = parts_of(self.setup.game)
        public = parts.view.layouts[0].copy_of(self.state)
        guess = address_of(parts.guess, self.state, 0, announce=f"advice for {self.setup.game.title}")
        for key in range(tries):
            if guess_world(world := parts.blank_state(), public, self.state.seats[self.seat], guess, key):
                yield world

    def can_be_guessed(self) -> bool:
        """Whether the hidden cards can be dealt so as to agree with it."""
        return next(self.guessed_worlds(_GUESSES_TRIED), None) is not None

    def is_open(self) -> bool:
        """Whether the other hands can be worked out, and chance has no more say in the deal."""
        parts = parts_of(self.setup.game)
        return bool(parts.is_open and parts.is_open(parts.view.layouts[0].copy_of(self.state)))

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
        state, typed = new_state(setup), TypedPosition(game, setup.players, setup.rules, options, attempt)
        loop.reset(state, 0, 0)
        parts_of(game).read_position(typed, state)
        if not state.legal():
            raise InputError("That position is impossible: it leaves you no legal move.")
        position = Position(replace(setup, unit="match" if state.is_match else "deal"), state)
        if position.can_be_guessed():
            return position, typed
        if attempt + 1 == typed.readings:
            break
    raise InputError("That position is impossible: no deal of the unseen cards agrees with what the others have shown.")


@routine
def _open(state: GameState, games: loop.GameRange) -> int:
    """Stands in for a shuffle: a guess at the hidden cards, then the move under study."""
    position = like_at(state, games.position)
    public, own, attempt = first_part(position), position.seats[position.turn], -1
    while not guess_world(state, public, own, games.guess, subkey(state.key, attempt)):
        attempt -= 1  # `can_be_guessed` has shown that a guess can succeed
    advance(state, games.first_move)
    return 0


@routine
def _look_ahead(state: GameState, games: loop.GameRange) -> int:
    """Stands in for `play_deal`, and ends the game at the horizon."""
    position = like_at(state, games.position)
    while not state.over and not (games.through_turn and state.turn_number() != position.turn_number()):
        seat, moves = state.turn, state.legal()
        move = ask(state, moves) if several(moves) else lowest(moves)
        if not has(moves, move):
            return 0
        advance(state, move)
        if seat != position.turn and not games.through_turn:
            break
    state.over = MATCH_OVER
    return 1


def open_at(opening: Opening, games: loop.GameRange, game: Game) -> GameState:
    """Makes the games start at an opening. Returns its position, which must be kept alive."""
    parts = parts_of(game)
    position: GameState = parts.state.from_buffer_copy(opening.state)
    games.position, games.first_move = ctypes.addressof(position), opening.move
    games.guess, games.opener = address_of(parts.guess, position, 0), address_of(_open, position, games)
    if opening.horizon != Horizon.GAME:
        games.observer, games.through_turn = address_of(_look_ahead, position, games), opening.horizon == Horizon.TURN
    return position
