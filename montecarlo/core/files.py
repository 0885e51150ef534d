"""Reading text as people save it, and writing without ever damaging an existing file."""

import io
import json
import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from .errors import InputError, RunError
from .text import shown

PathLike = str | os.PathLike[str]
LONGEST_LINE = 16 << 20
_RENAME_WAITS = (0.02, 0.05, 0.1, 0.2, 0.4)  # seconds
_unfinished: set[Path] = set()


def as_path(given: object) -> Path:
    if not isinstance(given, str | os.PathLike) or not str(given).strip() or "\0" in str(given):
        raise InputError(f"A file's name must be a path, not {shown(given)}.")
    return Path(os.path.expanduser(given))  # noqa: PTH111 (Path's own raises if there is no such user)


@contextmanager
def reading(path: PathLike) -> Iterator[TextIO]:
    """UTF-8 or UTF-16, with or without a byte-order mark, and any line ending."""
    try:
        file = as_path(path).open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    with io.TextIOWrapper(file, json.detect_encoding(file.peek()), errors="replace") as text:
        yield text


def read_text(path: PathLike, limit: int, what: str) -> str:
    with reading(path) as file:
        text = file.read(limit + 1)
    if len(text) > limit:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise InputError(f"{path} is larger than {size}, the limit for {what}.")
    return text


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


def check_replaceable(path: PathLike, kind: str, read: Callable[[Path], object]) -> Path:
    """Like `check_writable`, but also refuses a file that `read` does not take for one of this kind."""
    target = check_writable(path)
    if target.is_file() and target.stat().st_size:
        try:
            read(target)
        except InputError:
            raise InputError(f"{path} exists and is not {kind}. Choose another name, or delete it.") from None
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
