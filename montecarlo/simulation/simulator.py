"""One thread's game state, with bots in its agents."""

import numbers
import re
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import numpy as np

from ..core.errors import GameError, StrategyError
from ..core.sources import PACKAGE
from ..core.text import shown
from ..jit.bitset import BitSet
from ..jit.callbacks import raise_pending
from ..jit.compiler.compiling import strategy_signature
from ..jit.kernel import Kernel, address_of, prepared_call
from ..jit.streams import Rng
from ..kit.counters import COLUMNS, HAND_CELLS, MAX_COUNTERS, MAX_DEALS, NONE
from ..kit.info import GameInfo
from ..kit.state import Agent, State
from ..kit.turns import ask, step
from ..players.protocol import Bot, Player
from . import loop
from .positions import open_at
from .setup import Setup
from .table_code import TableCode, table_code

ReadyBots = dict[tuple[GameInfo, Player, bool], Bot]


def prepare(setup: Setup, ready: ReadyBots | None = None) -> list[Bot]:
    """Compiles all that the table needs. Tables of one run share `ready`, so that each player is prepared once."""
    ready = {} if ready is None else ready
    keys = [(setup.game, player, bool(setup.interpret)) for player in setup.lineup]
    if new := [key for key in dict.fromkeys(keys) if key not in ready]:
        for _, player, _ in new:
            player.fingerprint()  # refuse a bad strategy before any long work
        address_of(loop.play_games, setup.new_state(), loop.GameRange())
        ready |= {key: key[1].prepare(setup.game, interpret=setup.interpret) for key in new}
    return [ready[key] for key in keys]


class Simulator:
    def __init__(self, setup: Setup, bots: Sequence[Bot]) -> None:
        self.setup, self.bots, self.state = setup, bots, setup.new_state()
        self._games = loop.GameRange(seed=setup.seed)
        self._loop = address_of(loop.play_games, self.state, self._games)
        self._table_code: TableCode | None = None
        self._fill_agents()
        self._opening = setup.opening and open_at(setup.opening, self._games, setup.game)

    def _fill_agents(self) -> None:
        self._agent_row = self.state.agents
        self._agents = self._agent_row[:]  # ctypes is slow to index
        for agent, bot in zip(self._agents, self.bots, strict=False):
            agent.strategy = bot.address or cast(Kernel, loop.relay).address(strategy_signature(self.setup.game.view))
            agent.parameters = bot.parameters_address

    def take_up(self, state: State) -> None:
        """Seats its bots at a copy of a game in progress."""
        self.state = type(state).copy_of(state)
        self._fill_agents()

    def choose(self, index: int | None = None) -> int:
        """The move of the seat to play. `index` numbers the game in its run, if it is of one."""
        state, legal = self.state, BitSet(step(self.state, NONE))
        if len(legal) == 1:
            return legal[0]
        before, bot = Agent.copy_of(state.agents[state.turn]), self.bots[state.turn]
        if bot.address and (move := ask(state, legal.bits)) in legal:
            return move
        state.agents[state.turn] = before
        return self._ask_python(state.turn, legal.bits, index)

    def write_rows_to(self, rows: np.ndarray, cells: Sequence[int], *, by_deal: bool = False) -> None:
        """`rows[column, game]` gets each of these cells. The details are kept if any is of them."""
        self._rows, self._cells = rows, np.array(cells, np.int32)
        games = self._games
        games.rows, games.stride = rows.ctypes.data, rows.strides[0] // rows.itemsize
        games.cell_numbers, games.columns = self._cells.ctypes.data, len(cells)
        games.by_deal, games.room = by_deal, rows.shape[1] - MAX_DEALS if by_deal else rows.shape[1]
        counters, wanted = self.setup.game.counters, {cell // COLUMNS for cell in cells}
        of_hands = [*range(HAND_CELLS), *(holding.counter for holding in counters.holdings.values())]
        if wanted & {MAX_COUNTERS + counter for counter in of_hands}:
            self.state.noted_deals = MAX_DEALS if by_deal else 1
        self.state.detailed |= bool(wanted & {*counters.sources, *range(MAX_COUNTERS, 2 * MAX_COUNTERS)})
        if not (self.setup.interprets_game or games.observer):
            self._table_code = table_code(self._loop, self.setup, self.state, self.bots)

    def has_played(self, seconds: float) -> None:
        if self._table_code and not self.setup.opening:  # advice must not stop to compile
            self._table_code.has_played(seconds)

    def play(self, first: int, count: int) -> tuple[int, int]:
        """How many games it had room for, and how many rows they wrote."""
        try:
            self._play(first, count)
            return self._games.done, self._games.written
        except GameError as error:
            if error.index is None or self.setup.opening:
                raise
            raise GameError(f"{error}\nReplay: {self.setup.replay_command(error.index)}") from None

    def _play(self, first: int, count: int) -> None:
        games, state = self._games, self.state
        games.first, games.count, games.done, games.written, games.paused = first, count, 0, 0, False
        copies = self._table_code.copies if self._table_code else {}
        for agent in self._agents:
            agent.strategy = copies.get(agent.strategy, agent.strategy)
        go_on = prepared_call(copies.get(self._loop, self._loop), state, games)
        while True:
            status = go_on()
            raise_pending()
            if status > 0:
                raise IndexError("the play loop went out of range")
            if not games.paused:
                return
            self._answer_pause(first + games.done)

    def _answer_pause(self, index: int) -> None:
        seat = self.state.turn
        if self.bots[seat].address:  # it has failed, and Python will say how
            self._ask_python(seat, step(self.state, NONE), index)
            self.bots[seat].check()
            raise self._failure(index, "gave no legal move")
        agent = self._agents[seat]
        agent.answer = self._ask_python(seat, agent.asked, index)

    def _ask_python(self, seat: int, legal: int, index: int | None) -> int:
        choose = self.bots[seat].as_python
        if choose is None:
            raise self._failure(index, "gave no legal move")
        view = self.setup.game.view_of(self.state, seat)
        agent = view._agent
        try:
            move = choose(view, BitSet(legal, view.__move_name__), Rng(agent.rng))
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
        self._agent_row[seat] = agent
        return move

    def _failure(self, index: int | None, what: str, line: str = "") -> StrategyError:
        state, setup = self.state, self.setup
        player, view = setup.lineup[state.turn], setup.game.view_of(state, state.turn)
        moves = view.__named_moves__(step(state, NONE))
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
