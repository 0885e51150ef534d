"""Reading text as people save it, and writing without ever damaging an existing file."""

import io
import itertools
import json
import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import InputError, RunError
from .notices import notice
from .text import shown

PathLike = str | os.PathLike[str]
_RENAME_WAITS = (0.02, 0.05, 0.1, 0.2, 0.4)  # seconds
_unfinished: set[Path] = set()


def as_path(given: object) -> Path:
    if not isinstance(given, str | os.PathLike) or not str(given).strip() or "\0" in str(given):
        raise InputError(f"A file's name must be a path, not {shown(given)}.")
    return Path(os.path.expanduser(given))  # noqa: PTH111 (Path's own raises if there is no such user)


def read_text(path: PathLike, limit: int, what: str) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line ending. `limit` is in bytes."""
    from bs4.dammit import UnicodeDammit

    try:
        with as_path(path).open("rb") as file:
            is_too_large = os.fstat(file.fileno()).st_size > limit or len(data := file.read(limit + 1)) > limit
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if is_too_large:
        size = f"{limit >> 20:,} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise InputError(f"{path} is larger than {size}, the limit for {what}.")
    text = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "windows-1252"]).unicode_markup
    return io.StringIO(text if data else "", newline=None).read()


def _beside(target: Path) -> Path:
    return target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.part")


def check_writable(path: PathLike) -> Path:
    """Refuses, before any long work, an output that could not be written."""
    target = as_path(path)
    try:
        if target.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder.")
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(f"Cannot write {path}: it is read-only or not a plain file.")
        if not target.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {target.parent}.")
        probe = _beside(target.resolve())
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    return target


def holds_anything(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def check_replaceable(path: PathLike, kind: str, objection: Callable[[Path], str], force: bool) -> Path:
    """Like `check_writable`, but keeps earlier work.

    `objection` says why a file must be kept, if it must. It raises InputError for one that is not of this kind.
    """
    target = check_writable(path)
    if force or not holds_anything(target):
        return target
    try:
        reason = objection(target)
    except InputError:
        reason = f"exists and is not {kind}"
    if reason:
        raise InputError(f"{path} {reason}. Choose another name, or replace it with --force.")
    return target


def _rename(part: Path, target: Path) -> None:
    """Windows refuses for as long as a reader holds the target."""
    for wait in _RENAME_WAITS:
        with suppress(PermissionError):
            part.replace(target)
            return
        time.sleep(wait)
    part.replace(target)


def discard_unfinished() -> None:
    """For a process that is about to end without unwinding."""
    for part in list(_unfinished):
        with suppress(OSError):
            part.unlink()


@contextmanager
def replacing(path: PathLike, *, durable: bool = True) -> Iterator[Path]:
    """Yields a scratch file, which takes the place of `path` only once it is whole."""
    target = as_path(path).resolve()
    part = _beside(target)
    _unfinished.add(part)
    try:
        yield part
        if durable:
            with part.open("rb+") as file:
                os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, part)
        _rename(part, target)
    except OSError as error:
        raise RunError(f"Could not write {path}: {error.strerror or error}. Any earlier file is unchanged.") from None
    finally:
        with suppress(OSError):
            part.unlink()
        _unfinished.discard(part)


def write_file(path: PathLike, content: str | bytes, *, durable: bool = True) -> None:
    with replacing(path, durable=durable) as part:
        part.write_bytes(content.encode() if isinstance(content, str) else content)


class Output:
    """The file of some long work. An earlier one stays until the work is finished; the work so far goes beside it."""

    def __init__(self, path: PathLike) -> None:
        self._given, self._final = str(path), as_path(path)
        endings = (f".partial{f'-{number}' if number > 1 else ''}{self._final.suffix}" for number in itertools.count(1))
        free = (name for name in map(self._final.with_suffix, endings) if not name.exists())
        self._draft = next(free) if holds_anything(self._final) else self._final

    def keep(self, content: str | bytes) -> None:
        write_file(self._draft, content)

    def close(self, content: str | bytes, *, finished: bool) -> str:
        """Gives the name of the file that holds the work."""
        if self._draft == self._final:
            self.keep(content)
        elif finished:
            write_file(self._final, content)
            self._draft.unlink(missing_ok=True)
        else:
            self.keep(content)
            notice(f"{self._given} is left as it was. The work so far is in {self._draft}.")
            return str(self._draft)
        return self._given
