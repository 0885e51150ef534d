"""A game's state with strategies in its chairs."""

import ctypes
import numbers
import traceback
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..core.errors import StrategyError
from ..core.text import shown
from ..games.base.counters import NONE
from ..games.base.description import Game
from ..jit.bitset import BitSet
from ..jit.compiler.compiling import compile_strategy, parameter_block, strategy_signature
from ..jit.compiler.references import fingerprint
from ..jit.kernel import Kernel, address_of
from ..jit.streams import Rng
from ..players.function import Strategy
from ..players.modules import importable
from . import loop
from .setup import Setup


def new_state(setup: Setup) -> Any:
    game = setup.game
    state, deck, sides = game.module("rules").State.on_own_pages(), game.deck(setup.rules), len(setup.sides)
    state.players, state.sides, state.side_mask = setup.players, sides, 1 if sides == 2 else 15
    state.is_match, state.lowest_wins, state.detailed = setup.unit == "match", game.lowest_wins, setup.detailed
    state.deck_size, state.fresh[: len(deck)] = len(deck), deck
    for rule in game.rules:
        setattr(state.rules, rule.name, rule.stored(setup.rules[rule.name]))
    for seat in range(setup.players):
        state.chairs[seat].seat, state.chairs[seat].answer = seat, NONE
    if setup.pinned:
        pin_cards(state, setup.pinned)
    return state


def pin_cards(state: Any, pinned: Mapping[int, int]) -> None:
    """Fixes some or all places of the coming deal's deck."""
    rest = state.fresh[: state.deck_size]
    for card in pinned.values():
        rest.remove(card)
    free = [place for place in range(state.deck_size) if place not in pinned]
    cards = dict(zip(free, rest, strict=True)) | dict(pinned)
    state.arranged[: state.deck_size] = [cards[place] for place in range(state.deck_size)]
    state.free[: len(free)], state.free_count, state.arranged_deals = free, len(free), state.deal_number + 1


def view_of(game: Game, state: Any, seat: int, chair: Any = None) -> Any:
    """A snapshot that holds nothing hidden, even for Python code that pries."""
    view = game.module("view").View
    public, own, chair_layout = view.layouts
    return view(
        public.copy_of(state), own.copy_of(state.seats[seat]), chair or chair_layout.copy_of(state.chairs[seat])
    )


def named_moves(view: Any, moves: int) -> dict[int, str]:
    return {move: view.__move_name__(move) for move in BitSet(moves)}


@dataclass(frozen=True)
class Player:
    """A strategy made ready. Its address is 0 if it runs as Python."""

    strategy: Strategy
    address: int = 0
    parameters: Any = None
    notice: str = ""


def make_player(game: Game, strategy: Strategy, *, interpret: bool = False) -> Player:
    if strategy.searches:
        from ..players.rollouts import search_player

        return search_player(game, strategy)
    if interpret and not strategy.is_built_in:
        fingerprint(strategy)  # for its refusals
        return Player(strategy)
    compiled = compile_strategy(game, strategy)
    return Player(strategy, compiled.address, parameter_block(strategy), compiled.notice)


ReadyPlayers = dict[tuple[Game, Strategy, bool], Player]


def prepare(setup: Setup, ready: ReadyPlayers | None = None) -> list[Player]:
    """Compiles all that the table needs. Tables of one run share `ready`, so that each strategy is read once."""
    ready = {} if ready is None else ready
    keys = [(setup.game, strategy, bool(setup.interpret)) for strategy in setup.lineup]
    if new := [key for key in dict.fromkeys(keys) if key not in ready]:
        for _, strategy, _ in new:
            fingerprint(strategy)  # refuse a bad strategy before any long work
        address_of(loop.play_games, new_state(setup), loop.Batch(), announce=setup.game.title)
        ready |= {key: make_player(setup.game, key[1], interpret=setup.interpret) for key in new}
    return [ready[key] for key in keys]


class Table:
    def __init__(self, setup: Setup, players: Sequence[Player]) -> None:
        self.setup, self.players, self.state = setup, players, new_state(setup)
        self.batch = loop.Batch(seed=setup.seed)
        relay: Any = loop.relay
        for seat, player in enumerate(players):
            chair = self.state.chairs[seat]
            chair.strategy = player.address or Kernel.address(relay, strategy_signature(setup.game))
            chair.parameters = ctypes.addressof(player.parameters) if player.address else 0
        if setup.opening:
            from ..players.rollouts import open_at_position

            self._position = open_at_position(self.batch, setup, self.state)

    def write_rows_to(self, rows: np.ndarray, cells: Sequence[int]) -> None:
        """`rows[column, game]` gets each of these cells."""
        self._rows, self._cells = rows, np.array(cells, np.int32)
        batch = self.batch
        batch.rows, batch.stride = rows.ctypes.data, rows.strides[0] // rows.itemsize
        batch.cell_numbers, batch.columns = self._cells.ctypes.data, len(cells)

    def play(self, first: int, count: int) -> None:
        batch, state = self.batch, self.state
        batch.first, batch.count, batch.done, batch.paused = first, count, 0, False
        loop.play_games(state, batch)
        while batch.paused:
            if self.players[state.turn].address:
                raise self.diagnosis(first + batch.done)
            state.chairs[state.turn].answer = self.ask_python(first + batch.done)
            loop.play_games(state, batch)

    def ask_python(self, index: int) -> int:
        state = self.state
        strategy, chair, legal = self.players[state.turn].strategy, state.chairs[state.turn], state.legal()
        # A copy, since a chair inside the state would lead back to the hidden cards.
        private = type(chair).copy_of(chair)
        view = view_of(self.setup.game, state, state.turn, private)
        moves = BitSet(legal, view.__move_name__)
        try:
            with importable(strategy.modules):
                move = strategy.function(view, moves, Rng(private.rng), **strategy.parameters)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # sys.exit() too
            raise self.failure(
                index, f"raised {type(error).__name__}: {error}".rstrip(": "), _users_line(error)
            ) from None
        if isinstance(move, bool) or not isinstance(move, numbers.Integral):
            raise self.failure(index, f"returned {shown(move)}, a {type(move).__name__}, not one of `moves`")
        if move not in moves:
            raise self.failure(index, f"returned {move}, which is not a legal move")
        state.chairs[state.turn] = private
        return int(move)

    def diagnosis(self, index: int) -> StrategyError:
        """A compiled strategy failed without saying why, so play that game again with it running as Python."""
        players = [replace(p, address=0) if seat == self.state.turn else p for seat, p in enumerate(self.players)]
        try:
            Table(self.setup, players).play(index, 1)
        except StrategyError as error:
            return error
        return self.failure(index, "gave no legal move when compiled, though it does as Python (see --interpret)")

    def failure(self, index: int, what: str, line: str = "") -> StrategyError:
        state, setup = self.state, self.setup
        strategy, view = self.players[state.turn].strategy, view_of(setup.game, state, state.turn)
        code = strategy.function.__code__
        lines = [
            f"Strategy {strategy.label} in seat {state.turn} {what}.",
            line or f"It is defined at {code.co_filename}, line {code.co_firstlineno}.",
            repr(view),
            "Legal moves: "
            + ", ".join(f"{name} (= {move})" for move, name in named_moves(view, state.legal()).items()),
        ]
        return StrategyError("\n".join(lines if setup.opening else [*lines, f"Replay: {setup.replay_command(index)}"]))


def _users_line(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)[1:]
    library = ("site-packages", "montecarlo/core", "montecarlo/games", "montecarlo/engine", "/lib/python")
    own = [frame for frame in frames if not any(part in frame.filename.replace("\\", "/") for part in library)]
    frame = own[-1] if own else frames[0] if frames else None
    return f"At {frame.filename}, line {frame.lineno}: {frame.line}" if frame else ""
