"""A fingerprint of everything that decides how a game is dealt and played."""

import hashlib
import importlib
import os
from functools import cache
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent.parent


def _digest(*folders: Path) -> str:
    digest = hashlib.sha256()
    for folder in folders:
        for path in sorted(
            (path for kind in ("py", "npz", "toml") for path in folder.rglob(f"*.{kind}")), key=Path.as_posix
        ):
            name = path.relative_to(folder.parent).as_posix()
            digest.update(name.encode() + path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


@cache
def sources_digest() -> str:
    return _digest(
        *(PACKAGE / folder for folder in ("core", "jit", "kit", "games", "players", "simulation", "learning"))
    )


def strategies_folder() -> Path:
    """It lies outside the package in a checkout."""
    return Path(*importlib.import_module("montecarlo.strategies").__path__)


@cache
def strategies_digest() -> str:
    return _digest(strategies_folder())


def cache_root() -> Path:
    return Path(os.environ.get("MONTECARLO_CACHE_DIR") or platformdirs.user_cache_dir("montecarlo-cards"))
