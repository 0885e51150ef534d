"""Where a report goes. Checking it loads nothing heavy, so a mistake is refused at once."""

import os
from dataclasses import dataclass
from pathlib import Path

from montecarlo.core.errors import InputError
from montecarlo.core.files import PathLike, as_path, check_writable
from montecarlo.core.text import pick

PAPERS = ("a4", "letter")
_LONGEST_TITLE = 100
_SUFFIXES = (".pdf", ".html", ".htm")


@dataclass(frozen=True)
class Destination:
    output: Path | None
    paper: str
    data: Path | None
    title: str


def _check_output(output: PathLike) -> Path:
    path = as_path(output)
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"Cannot write {output}: a report's name ends in .pdf or .html.")
    return check_writable(path)


def _check_folder(data: PathLike) -> Path:
    """It is made only when there is something to put in it."""
    folder = as_path(data)
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise InputError(f"Cannot save data in {data}: {nearest} is not a folder.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"Cannot save data in {data}: {nearest} is read-only.")
    return folder


def check_destination(
    output: PathLike | None, paper: str | None, data: PathLike | None, title: str | None
) -> Destination:
    heading = "" if title is None else " ".join(str(title).split())
    if len(heading) > _LONGEST_TITLE:
        raise InputError(f"A title has at most {_LONGEST_TITLE} characters, not {len(heading):,}.")
    return Destination(
        None if output is None else _check_output(output),
        pick(paper or PAPERS[0], PAPERS, "paper size"),
        None if data is None else _check_folder(data),
        heading,
    )
