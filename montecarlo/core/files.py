"""Reading text as people save it, and writing without ever damaging an existing file."""

import codecs
import io
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from .errors import InputError, RunError

PathLike = str | os.PathLike[str]
LONGEST_LINE = 16 << 20


@contextmanager
def reading(path: PathLike) -> Iterator[TextIO]:
    """UTF-8 or UTF-16, with or without a byte-order mark, and any line ending."""
    try:
        file = Path(path).expanduser().open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    wide = file.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    with io.TextIOWrapper(file, "utf-16" if wide else "utf-8-sig", errors="replace") as text:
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
    target = Path(path).expanduser()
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


@contextmanager
def replacing(path: PathLike, *, durable: bool = True) -> Iterator[Path]:
    """Yields a scratch file, which takes the place of `path` only once it is whole."""
    target = Path(path).expanduser().resolve()
    part = _beside(target)
    try:
        yield part
        if durable:
            with part.open("rb+") as file:
                os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, part)
        part.replace(target)
    except OSError as error:
        raise RunError(f"Could not write {path}: {error.strerror or error}. Any earlier file is unchanged.") from None
    finally:
        with suppress(OSError):
            part.unlink()


def write_file(path: PathLike, content: str | bytes, *, durable: bool = True) -> None:
    with replacing(path, durable=durable) as part:
        part.write_bytes(content.encode() if isinstance(content, str) else content)
