"""Where rows go: to a DataFrame, or streamed to a file."""

from __future__ import annotations

import importlib.util
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.errors import InputError
from ..core.files import PathLike, as_path, check_writable, replacing
from ..core.spreadsheets import as_cell, marked

if TYPE_CHECKING:
    import pandas as pd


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
        for name in (name for name in frame if name in ("variant", "a", "b") or name.startswith("hand_")):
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
