"""A row for each game, kept as a DataFrame or streamed to a file."""

from __future__ import annotations

import importlib.util
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.errors import InputError
from ..core.files import PathLike, as_path, check_writable, replacing
from ..core.spreadsheets import as_cell, marked
from ..kit.counters import WHOLE_WIN
from ..simulation.measures import Measure
from .outcomes import Outcomes

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd


def _columns(games: Outcomes) -> dict[str, Measure]:
    sides = range(len(games.setup.sides))
    columns = {
        f"score_{seat}": games.seat_score(seat) for seat in (games.seats if games.setup.game.for_money else sides)
    }
    columns |= {f"win_{side}": games.win(side) for side in sides}
    columns |= {"moves": games.moves, "deals": games.deals, "stalled": games.stalled}
    for name, event in games.events.items():
        by_seat = {f"{name}_{seat}": games.event(name, [seat]) for seat in games.seats}
        columns |= {name: games.event(name)} if event.of_table else by_seat
    for name, holding in games.setup.game.counters.holdings.items():
        if name not in games.events:
            columns |= {f"{name}_{seat}": games.dealt(name, seat) for seat in holding.seats(games.setup.players)}
    return columns


@dataclass(frozen=True)
class RowSource:
    games: Outcomes
    labels: Mapping[str, object]
    rotation: int = 0
    rotations: int = 1


class RowLayout:
    def __init__(self, sources: Sequence[RowSource]) -> None:
        self._sources = [(source, _columns(source.games)) for source in sources]
        self._names = [*max((columns for _, columns in self._sources), key=len)]
        self.measures = [measure for _, columns in self._sources for measure in columns.values()]

    def frame(self, first: int, kept: np.ndarray) -> pd.DataFrame:
        import numpy as np
        import pandas as pd

        frames, values = [], iter(kept.astype(np.int64))
        shuffles = np.arange(first, first + kept.shape[1])
        for source, columns in self._sources:
            data: dict[str, Any] = {name: next(values) for name in columns}
            sides, winners = range(len(source.games.setup.sides)), np.zeros_like(shuffles)
            for side in sides:
                data[f"win_{side}"] = data[f"win_{side}"] / WHOLE_WIN
                winners |= (data[f"win_{side}"] > 0) << side
            names = np.array([" ".join(str(s) for s in sides if mask >> s & 1) for mask in range(1 << len(sides))])
            if source.rotations > 1:
                data["a_win"] = data[f"win_{source.rotation}"]
            index = shuffles * source.rotations + source.rotation
            frames.append(pd.DataFrame({"index": index, **source.labels, "winners": names[winners], **data}, shuffles))
        frame = pd.concat(frames).sort_index(kind="stable").reset_index(drop=True)
        last = [*self._names, *(["a_win"] if "a_win" in frame else [])]
        return frame[[name for name in frame if name not in last] + last]


class RowSink:
    """Keeps the rows in memory."""

    def __init__(self) -> None:
        self._frames: list[pd.DataFrame] = []

    def add(self, frame: pd.DataFrame) -> None:
        self._frames.append(frame)

    def kept(self) -> pd.DataFrame | None:
        import pandas as pd

        return pd.concat(self._frames, ignore_index=True) if self._frames else None


class _CsvSink(RowSink):
    def __init__(self, path: Path, stack: ExitStack) -> None:
        super().__init__()
        self._file = stack.enter_context(path.open("w", encoding="utf-8", newline=""))

    def add(self, frame: pd.DataFrame) -> None:
        for name in {"variant", "a", "b"} & set(frame):
            frame[name] = frame[name].map(as_cell)
        is_first = self._file.tell() == 0
        text = frame.to_csv(index=False, header=is_first, lineterminator="\n")
        self._file.write(marked(text) if is_first else text)


class _ParquetSink(RowSink):
    def __init__(self, path: Path, stack: ExitStack) -> None:
        super().__init__()
        self._path, self._stack = path, stack
        self._writer: Any = None

    def add(self, frame: pd.DataFrame) -> None:
        import pyarrow
        import pyarrow.parquet

        table = pyarrow.Table.from_pandas(frame, preserve_index=False)
        self._writer = self._writer or self._stack.enter_context(
            pyarrow.parquet.ParquetWriter(self._path, table.schema)
        )
        self._writer.write_table(table)


@contextmanager
def row_sink(rows: bool | PathLike | None, what: str = "Rows") -> Iterator[RowSink | None]:
    """True keeps the rows; a path streams them to a file that appears when the run ends."""
    if rows is None or isinstance(rows, bool):
        yield RowSink() if rows else None
        return
    suffix = as_path(rows).suffix.lower()
    if suffix not in (".csv", ".parquet"):
        raise InputError(f"{what} go to a .csv or .parquet file, not {rows}.")
    if suffix == ".parquet" and not importlib.util.find_spec("pyarrow"):
        raise InputError('Parquet needs the extra: pip install ".[parquet]" in the project\'s folder.')
    with replacing(check_writable(rows)) as part, ExitStack() as stack:
        yield (_CsvSink if suffix == ".csv" else _ParquetSink)(part, stack)
