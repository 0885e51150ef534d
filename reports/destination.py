"""Where a report goes. Checking it loads nothing heavy, so a mistake is refused at once."""

import os
from dataclasses import dataclass
from pathlib import Path

from montecarlo.core.errors import InputError
from montecarlo.core.files import PathLike, check_writable
from montecarlo.core.text import pick, shown

PAPERS = ("a4", "letter")
_SUFFIXES = (".pdf", ".html", ".htm")


@dataclass(frozen=True)
class Destination:
    output: Path | None
    paper: str
    data: Path | None


def _as_path(given: object, what: str) -> Path:
    if not isinstance(given, str | os.PathLike) or not str(given).strip() or "\0" in str(given):
        raise InputError(f"{what} must be a path, not {shown(given)}.")
    return Path(given).expanduser()


def _check_output(output: PathLike) -> Path:
    path = _as_path(output, "The report's file")
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"Cannot write {output}: a report's name ends in .pdf or .html.")
    return check_writable(path)


def _check_folder(data: PathLike) -> Path:
    """It is made only when there is something to put in it."""
    folder = _as_path(data, "The data folder")
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise InputError(f"Cannot save data in {data}: {nearest} is not a folder.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"Cannot save data in {data}: {nearest} is read-only.")
    return folder


def check_destination(output: PathLike | None, paper: str | None, data: PathLike | None) -> Destination:
    return Destination(
        None if output is None else _check_output(output),
        pick(paper or PAPERS[0], PAPERS, "paper size"),
        None if data is None else _check_folder(data),
    )
