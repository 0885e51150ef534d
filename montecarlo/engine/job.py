"""A job: tables that play the same shuffles, and what to tally. Any range of its games can be played anywhere."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .setup import Setup
from .tally import Plan, Tally

if TYPE_CHECKING:
    import numpy as np

    from .reducer import Reducer
    from .simulator import Player, ReadyPlayers, Table


@dataclass(frozen=True)
class Chunk:
    tally: Tally
    rows: "np.ndarray"  # [kept measure, game]
    seconds: float


class Job:
    def __init__(self, setups: Sequence[Setup], plan: Plan) -> None:
        self.setups, self.plan, self.token = setups, plan, secrets.token_hex(8)
        self._players: list[list[Player]] = []
        self._idle: list[tuple[Reducer, list[Table]]] = []

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_players": [], "_idle": []}

    def prepare(self, ready: "ReadyPlayers | None" = None) -> bool:
        """Compiles what it needs, and tells whether every strategy compiled."""
        from .simulator import prepare

        ready = {} if ready is None else ready
        if not self._players:
            self._players = [prepare(setup, ready) for setup in self.setups]
            self._idle.append(self._new_bench())
        return all(player.address for players in self._players for player in players)

    def release(self) -> None:
        """Frees its buffers, since a tournament has hundreds of jobs."""
        self._idle.clear()

    def notices(self) -> list[str]:
        return [player.notice for players in self._players for player in players if player.notice]

    def _new_bench(self) -> tuple["Reducer", list["Table"]]:
        from .reducer import Reducer
        from .simulator import Table

        reducer, first = Reducer(self.plan), 0
        reducer.add(0)  # compiles it
        tables = [Table(setup, players) for setup, players in zip(self.setups, self._players, strict=True)]
        for number, table in enumerate(tables):
            cells = [cell for owner, cell in self.plan.cells if owner == number]
            table.write_rows_to(reducer.columns[first : first + len(cells)], cells)
            first += len(cells)
        return reducer, tables

    def play(self, first: int, count: int) -> Chunk:
        """Safe to call from several threads at once."""
        import numpy as np

        try:
            reducer, tables = self._idle.pop()
        except IndexError:
            reducer, tables = self._new_bench()
        started, rows = time.perf_counter(), []
        for start in range(first, first + count, reducer.capacity):
            games = min(reducer.capacity, first + count - start)
            for table in tables:
                table.play(start, games)
            rows.append(reducer.add(games))
        chunk = Chunk(reducer.take(), np.concatenate(rows, axis=1), time.perf_counter() - started)
        self._idle.append((reducer, tables))  # not after a failure, which leaves them in mid-game
        return chunk
