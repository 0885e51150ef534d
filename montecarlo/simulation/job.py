"""A job: tables that play the same shuffles, and what to tally. Any range of its games can be played anywhere."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..players.protocol import Bot
from .setup import Setup
from .tally import Plan, Tally

if TYPE_CHECKING:
    import numpy as np

    from .reducer import Reducer
    from .simulator import ReadyBots, Simulator


@dataclass(frozen=True)
class Chunk:
    tally: Tally
    rows: "np.ndarray"  # [kept measure, game]
    seconds: float


class Job:
    def __init__(self, setups: Sequence[Setup], plan: Plan) -> None:
        self.setups, self.plan, self.token = setups, plan, secrets.token_hex(8)
        self._bots: list[list[Bot]] = []
        self._idle: list[tuple[Reducer, list[Simulator]]] = []

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_bots": [], "_idle": []}

    def prepare(self, ready: "ReadyBots | None" = None) -> bool:
        """Compiles what it needs, and tells whether none of it runs as Python."""
        from .simulator import prepare

        ready = {} if ready is None else ready
        if not self._bots:
            self._bots = [prepare(setup, ready) for setup in self.setups]
            self._idle.append(self._new_simulators())
        is_compiled = all(bot.address for bots in self._bots for bot in bots)
        return is_compiled and not any(setup.interprets_game for setup in self.setups)

    def release(self) -> None:
        """Frees its buffers, since a tournament has hundreds of jobs."""
        self._idle.clear()

    def notices(self) -> list[str]:
        return [bot.notice for bots in self._bots for bot in bots if bot.notice]

    def _new_simulators(self) -> tuple["Reducer", list["Simulator"]]:
        from .reducer import Reducer
        from .simulator import Simulator

        reducer, first = Reducer(self.plan), 0
        reducer.add(0)  # compiles it
        simulators = [Simulator(setup, bots) for setup, bots in zip(self.setups, self._bots, strict=True)]
        for number, simulator in enumerate(simulators):
            cells = [cell for owner, cell in self.plan.cells if owner == number]
            simulator.write_rows_to(reducer.columns[first : first + len(cells)], cells)
            first += len(cells)
        return reducer, simulators

    def play(self, first: int, count: int) -> Chunk:
        """Safe to call from several threads at once."""
        import numpy as np

        try:
            reducer, simulators = self._idle.pop()
        except IndexError:
            reducer, simulators = self._new_simulators()
        started, rows = time.perf_counter(), []
        for start in range(first, first + count, reducer.capacity):
            games = min(reducer.capacity, first + count - start)
            for simulator in simulators:
                simulator.play(start, games)
            rows.append(reducer.add(games))
        seconds = time.perf_counter() - started  # of what grows with the count, to size the next range by
        for simulator in simulators:
            simulator.has_played(seconds / len(simulators))
        chunk = Chunk(reducer.take(), np.concatenate(rows, axis=1), seconds)
        self._idle.append((reducer, simulators))  # not after a failure, which leaves them in mid-game
        return chunk
