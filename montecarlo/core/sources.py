"""A fingerprint of everything that decides how a game is dealt and played."""

import hashlib
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent


@cache
def sources_digest() -> str:
    digest = hashlib.sha256()
    for folder in ("core", "games", "engine"):
        for path in sorted((PACKAGE / folder).rglob("*.py"), key=Path.as_posix):
            digest.update(path.relative_to(PACKAGE).as_posix().encode() + path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
