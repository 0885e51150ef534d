"""One thread's game state, with bots in its chairs."""

import numbers
import re
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import numpy as np

from ..core.errors import StrategyError
from ..core.sources import PACKAGE
from ..core.text import shown
from ..games.base.counters import first_hand_cell
from ..games.base.description import Game
from ..games.base.parts import parts_of
from ..games.base.state import Chair, GameState
from ..games.base.turns import ask
from ..jit.bitset import BitSet
from ..jit.compiler.compiling import strategy_signature
from ..jit.kernel import Kernel, address_of
from ..jit.streams import Rng
from ..players.protocol import Bot, Player
from . import loop
from .positions import open_at
from .setup import Setup
from .states import new_state

ReadyBots = dict[tuple[Game, Player, bool], Bot]


def prepare(setup: Setup, ready: ReadyBots | None = None) -> list[Bot]:
    """Compiles all that the table needs. Tables of one run share `ready`, so that each player is prepared once."""
    ready = {} if ready is None else ready
    keys = [(setup.game, player, bool(setup.interpret)) for player in setup.lineup]
    if new := [key for key in dict.fromkeys(keys) if key not in ready]:
        for _, player, _ in new:
            player.fingerprint()  # refuse a bad strategy before any long work
        address_of(loop.play_games, new_state(setup), loop.GameRange(), announce=setup.game.title)
        ready |= {key: key[1].prepare(setup.game, interpret=setup.interpret) for key in new}
    return [ready[key] for key in keys]


class Simulator:
    def __init__(self, setup: Setup, bots: Sequence[Bot]) -> None:
        self.setup, self.bots, self.state = setup, bots, new_state(setup)
        self._parts, self._games = parts_of(setup.game), loop.GameRange(seed=setup.seed)
        self._fill_chairs()
        self._opening = setup.opening and open_at(setup.opening, self._games, setup.game)

    def _fill_chairs(self) -> None:
        self._chair_row = self.state.chairs
        self._chairs, self._seats = self._chair_row[:], self.state.seats[:]  # ctypes is slow to index
        for chair, bot in zip(self._chairs, self.bots, strict=False):
            chair.strategy = bot.address or cast(Kernel, loop.relay).address(strategy_signature(self._parts.view))
            chair.parameters = bot.parameters_address

    def take_up(self, state: GameState) -> None:
        """Seats its bots at a copy of a game in progress."""
        self.state = type(state).copy_of(state)
        self._fill_chairs()

    def choose(self, index: int | None = None) -> int:
        """The move of the seat to play. `index` numbers the game in its run, if it is of one."""
        state, legal = self.state, BitSet(self.state.legal())
        if len(legal) == 1:
            return legal[0]
        before, bot = Chair.copy_of(state.chairs[state.turn]), self.bots[state.turn]
        if bot.address and (move := ask(state, legal.bits)) in legal:
            return move
        state.chairs[state.turn] = before
        return self._ask_python(state.turn, legal.bits, index)

    def write_rows_to(self, rows: np.ndarray, cells: Sequence[int]) -> None:
        """`rows[column, game]` gets each of these cells."""
        self._rows, self._cells = rows, np.array(cells, np.int32)
        games = self._games
        games.rows, games.stride = rows.ctypes.data, rows.strides[0] // rows.itemsize
        games.cell_numbers, games.columns = self._cells.ctypes.data, len(cells)
        holdings, seats = self.setup.game.counters.holdings.values(), range(self.setup.players)
        if {first_hand_cell(holding.counter, seat) for holding in holdings for seat in seats} & set(cells):
            self.state.detailed = self.state.notes_hands = True

    def play(self, first: int, count: int) -> None:
        games, state = self._games, self.state
        games.first, games.count, games.done, games.paused = first, count, 0, False
        loop.play_games(state, games)
        resume = cast(Kernel, loop.play_games).prepared(state, games)
        while games.paused:
            self._answer_pause(first + games.done)
            if resume() > 0:
                raise IndexError("the play loop went out of range")

    def _answer_pause(self, index: int) -> None:
        seat = self.state.turn
        if self.bots[seat].address:  # it has failed, and Python will say how
            self._ask_python(seat, self.state.legal(), index)
            self.bots[seat].check()
            raise self._failure(index, "gave no legal move")
        chair = self._chairs[seat]
        chair.answer = self._ask_python(seat, chair.asked, index)

    def _ask_python(self, seat: int, legal: int, index: int | None) -> int:
        choose = self.bots[seat].as_python
        if choose is None:
            raise self._failure(index, "gave no legal move")
        view = self._parts.view(self.state, self._seats[seat], self._chairs[seat])
        chair = view._chair
        try:
            move = choose(view, BitSet(legal, view.__move_name__), Rng(chair.rng))
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # sys.exit() too
            what = f"raised {type(error).__name__}: {error}".rstrip(": ")
            raise self._failure(index, what, _users_line(error)) from None
        if type(move) is not int:
            if isinstance(move, bool) or not isinstance(move, numbers.Integral):
                raise self._failure(index, f"returned {shown(move)}, a {type(move).__name__}, not one of `moves`")
            move = int(move)
        if move < 0 or not legal >> move & 1:
            raise self._failure(index, f"returned {move}, which is not a legal move")
        self._chair_row[seat] = chair
        return move

    def _failure(self, index: int | None, what: str, line: str = "") -> StrategyError:
        state, setup = self.state, self.setup
        player, view = setup.lineup[state.turn], self._parts.view_of(state, state.turn)
        moves = view.__named_moves__(state.legal())
        lines = [
            f"Strategy {player.label} in seat {state.turn} {what}.",
            line or f"It is defined at {player.origin}.",
            repr(view),
            "Legal moves: " + ", ".join(f"{name} (= {move})" for move, name in moves.items()),
        ]
        if index is not None and not setup.opening:
            lines.append(f"Replay: {setup.replay_command(index)}")
        return StrategyError("\n".join(lines))


def _users_line(error: BaseException) -> str:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if not Path(f.filename).is_relative_to(PACKAGE)]
    own = [frame for frame in frames if not re.search(r"site-packages|[/\\]lib[/\\]python", frame.filename)]
    frame = own[-1] if own else frames[0] if frames else None
    return f"At {frame.filename}, line {frame.lineno}: {frame.line}" if frame else ""
