"""Compiled code on disk.

Numba's own cache notices edits to a function's own file only, and two processes that add to one function's index at
once can leave it pointing at the wrong code. Here the folder is named after all compiled sources, and each
specialisation is one file, written atomically.
"""

import hashlib
import os
import pickle
import shutil
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import compiler, serialize
from numba.core.registry import cpu_target

from ..core.errors import RunError
from ..core.files import write_file
from ..core.sources import cache_root, sources_digest

_VERSIONS_KEPT = 3  # several installs may share the folder
_PREFIX = "kernels-"

# Symbol -> (how to find it, argument types) of the routines in memory. Code that calls one needs it loaded first.
SHARED_ROUTINES: dict[str, tuple[tuple[Any, ...], tuple[Any, ...]]] = {}


@cache
def cache_folder() -> Path:
    root = cache_root()
    settings = (sources_digest(), numba.__version__, sys.version, numba.config.BOUNDSCHECK)
    folder = root / (_PREFIX + hashlib.sha256(repr(settings).encode()).hexdigest()[:16])
    with suppress(OSError):  # an unwritable cache costs time, nothing else
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
        for old in sorted(root.glob(_PREFIX + "*"), key=os.path.getmtime)[:-_VERSIONS_KEPT]:
            shutil.rmtree(old, ignore_errors=True)
    return folder


def _path(key: str) -> Path:
    identity = repr((key, cpu_target.target_context.codegen().magic_tuple()))
    return cache_folder() / hashlib.sha256(identity.encode()).hexdigest()[:32]


def _checksum(path: Path, payload: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + payload).digest()


def load_bytes(key: str) -> bytes:
    """Empty for a file that is missing or damaged, which is then compiled and written again."""
    try:
        stored = (path := _path(key)).read_bytes()
    except OSError:
        return b""
    return stored[32:] if _checksum(path, stored[32:]) == stored[:32] else b""


def store_bytes(key: str, payload: bytes) -> None:
    with suppress(RunError):
        write_file(path := _path(key), _checksum(path, payload) + payload, durable=False)


class DiskCache:
    """The cache of one function, with the interface that a Numba dispatcher expects."""

    def __init__(self, key: str) -> None:
        self._key = key

    @property
    def cache_path(self) -> str:
        return str(cache_folder())

    def key(self, signature: object) -> str:
        return f"{self._key} {signature}"

    def has(self, signature: object) -> bool:
        return _path(self.key(signature)).exists()

    def load_overload(self, signature: object, context: Any) -> Any:
        if not (stored := load_bytes(self.key(signature))):
            return None
        needed, code = pickle.loads(stored)
        for (find, *names), kinds in needed.values():
            find(*names).compile(kinds)
        if not needed.keys() <= SHARED_ROUTINES.keys():  # LLVM would abort on the missing symbol
            return None
        numba.core.runtime.rtsys.initialize(context)
        return compiler.CompileResult._rebuild(context, *code)

    def save_overload(self, signature: object, result: Any) -> None:
        if not result.library.has_dynamic_globals:
            called = (f.name for f in result.library._get_module_for_linking().functions if f.is_declaration)
            needed = {symbol: SHARED_ROUTINES[symbol] for symbol in called if symbol in SHARED_ROUTINES}
            store_bytes(self.key(signature), serialize.dumps((needed, result._reduce())))
