"""A trace of a table's games: every decision, with its features and what came of it."""

import ctypes
from collections import deque
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, fields
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from ..jit.kernel import address_of
from ..kit import counters
from ..kit.counters import WHOLE_WIN
from ..kit.feature_readers import Reader, reader_for
from ..kit.info import GameInfo
from ..kit.state import Agent
from ..players.following import program_for
from ..players.protocol import Bot, Player
from ..players.steps import Step, find_column
from .observer import Decision, LegalMove, Log, observe_deal
from .setup import Setup
from .simulator import Simulator, prepare
from .threads import interruptibly

if TYPE_CHECKING:
    import pandas as pd

_ROOM = 1 << 13
_DEALS_IN_A_PART = 500


@dataclass(frozen=True)
class TraceQuery:
    """What a trace writes down."""

    situation: Sequence[str] = ()  # the names of features
    of_move: Sequence[str] = ()
    forced_too: bool = False  # also where there is just one legal move
    events: Sequence[str] = ()
    shadows: Mapping[int, Player] = field(default_factory=dict)  # only at these seats, against what each would play
    judge: Player | None = None  # a network, which gives each move a merit
    focus: Sequence[
        Step
    ] = ()  # only where these rule out a move; then one move that they keep, and one not, are played out


@dataclass(frozen=True)
class Trace:
    """The options are the decisions' legal moves, in order."""

    decisions: np.ndarray  # of `Decision`
    situation: np.ndarray  # [decision, feature]
    wins: np.ndarray  # by decision, the side's share of the game's win
    options: np.ndarray  # of `LegalMove`
    of_move: np.ndarray  # [option, feature]

    @classmethod
    def joined(cls, parts: Sequence["Trace"]) -> "Trace":
        return cls(*(np.concatenate([getattr(part, each.name) for part in parts]) for each in fields(cls)))

    @cached_property
    def owners(self) -> np.ndarray:
        """By option, the place of its decision."""
        return np.repeat(np.arange(len(self.decisions)), self.decisions["options"])

    def features_of(self, moves: np.ndarray) -> np.ndarray:
        """[decision, feature], for one move of each."""
        features: np.ndarray = self.of_move[self.options["move"] == moves[self.owners]]
        return features


class _Tracer(Simulator):
    def __init__(self, setup: Setup, bots: Sequence[Bot], asked: Log, shadows: Mapping[int, Bot]) -> None:
        super().__init__(setup, bots)
        self._log, self._spare = Log.copy_of(asked), setup.new_state()
        self._playing = [*bots, *shadows.values()]
        self._shadows = (Agent * setup.players)()
        for seat, bot in shadows.items():
            self._shadows[seat] = Agent(strategy=bot.address, parameters=bot.parameters_address, seat=seat)
        self._log.shadows, self._log.shadowed_game = ctypes.addressof(self._shadows) if shadows else 0, -1
        self._buffers = {
            "decisions": np.zeros(_ROOM, np.dtype(Decision)),
            "situations": np.zeros((_ROOM, asked.situation_width), np.int32),
            "options": np.zeros(_ROOM, np.dtype(LegalMove)),
            "move_features": np.zeros((_ROOM, asked.move_width), np.int32),
        }
        self._point_at_buffers()
        self._log.spare_state, self._games.log = ctypes.addressof(self._spare), ctypes.addressof(self._log)
        self._games.observer = address_of(observe_deal, self.state, self._games, announce="traces")

    def _point_at_buffers(self) -> None:
        for name, buffer in self._buffers.items():
            setattr(self._log, name, buffer.ctypes.data)
            self._log.room = len(buffer)

    def _answer_pause(self, index: int) -> None:
        if not self._log.is_full():
            return super()._answer_pause(index)
        self._buffers = {name: np.concatenate([buffer, buffer]) for name, buffer in self._buffers.items()}
        return self._point_at_buffers()

    def trace(self, first: int, count: int) -> Trace:
        log, sides = self._log, len(self.setup.sides)
        log.decision_count, log.option_count, wins = 0, 0, np.zeros((sides, count), np.int32)
        self.write_rows_to(wins, [counters.cell(counters.WIN, side) for side in range(sides)])
        self.play(first, count)
        for bot in self._playing:
            bot.check()
        decisions, situation = (
            self._buffers[name][: log.decision_count].copy() for name in ("decisions", "situations")
        )
        options, of_move = (self._buffers[name][: log.option_count].copy() for name in ("options", "move_features"))
        won = wins[decisions["seat"] % sides, decisions["index"] - first] / WHOLE_WIN
        return Trace(decisions, situation, won, options, of_move)


def log_for(game: GameInfo, query: TraceQuery) -> tuple[Log, list[Any]]:
    """With what it points at, which must be kept alive."""
    log = Log(forced_too=query.forced_too)
    situation, of_move = (
        (Reader * len(names))(*(reader_for(game, find_column(game, name, of_move=kind)) for name in names))
        for names, kind in ((query.situation, False), (query.of_move, True))
    )
    judge, focus = query.judge and query.judge.prepare(game), program_for(game, query.focus)
    log.situation_readers, log.situation_width = ctypes.addressof(situation), len(situation)
    log.move_readers, log.move_width = ctypes.addressof(of_move), len(of_move)
    log.events = sum(1 << game.counters.events[name].counter for name in query.events)
    log.judge, log.focus = judge.parameters_address if judge else 0, ctypes.addressof(focus) if query.focus else 0
    return log, [situation, of_move, judge, focus]


def trace_parts(setup: Setup, query: TraceQuery, games: range, threads: int) -> Generator[Trace, None, None]:
    """In order, each of some whole games."""
    bots = interruptibly(lambda: prepare(setup))
    log, _kept_alive = interruptibly(lambda: log_for(setup.game, query))
    shadows = {seat: interruptibly(partial(player.prepare, setup.game)) for seat, player in query.shadows.items()}
    idle = [interruptibly(lambda: _Tracer(setup, bots, log, shadows))]
    each = max(_DEALS_IN_A_PART // (setup.game.sizes.deals_per_match if setup.unit == "match" else 1), 1)

    def part(first: int) -> Trace:
        try:
            tracer = idle.pop()
        except IndexError:
            tracer = _Tracer(setup, bots, log, shadows)
        found = tracer.trace(first, min(each, games.stop - first))
        idle.append(tracer)
        return found

    if setup.interprets_game or not all(bot.address for bot in bots):
        yield from map(part, games[::each])
        return
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[Trace]] = deque()
        for first in games[::each]:
            pending.append(pool.submit(part, first))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def played_frame(setup: Setup, query: TraceQuery, trace: Trace) -> "pd.DataFrame":
    """A row for each decision, with the features of the move played.

    With a focus they are those of the move that it keeps, and `win_gain`, `score_gain` and `lead_gain` are that
    move's over the other.
    """
    import pandas as pd

    decisions, events = trace.decisions, setup.game.counters.events
    columns = {name: decisions[name] for name in ("index", "number", "seat", "options")} | {"win": trace.wins}
    columns |= {name: decisions["events"] >> events[name].counter & 1 for name in query.events}
    columns |= zip(query.situation, trace.situation.T, strict=True)
    moves = decisions["moves"][:, 0] if query.focus else decisions["chosen"]
    columns |= zip(query.of_move, trace.features_of(moves).T, strict=True)
    if query.focus:
        wins, scores, totals = (decisions[name][:, 0] - decisions[name][:, 1] for name in ("wins", "scores", "totals"))
        others = (totals - scores) / (len(setup.sides) - 1)
        columns |= {"win_gain": wins / WHOLE_WIN, "score_gain": scores, "lead_gain": scores - others}
    return pd.DataFrame(columns)
