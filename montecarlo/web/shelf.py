"""The page's games and past mistakes, each a JSON file in the user's data folder."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

import platformdirs
from pydantic import BaseModel, Field, ValidationError

from ..core.errors import InputError
from ..core.files import write_file

Key = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]


def data_root() -> Path:
    return Path(os.environ.get("MONTECARLO_DATA_DIR") or platformdirs.user_data_dir("montecarlo-cards"))


def key_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


class Stored(BaseModel):
    FOLDER: ClassVar[str]

    format: Literal[1] = 1
    started: datetime = Field(default_factory=lambda: datetime.now(UTC))
    player: str  # the name that was typed, which may be empty
    record: dict[str, Any]


class StoredGame(Stored):
    FOLDER = "games"

    seat: int | None = None  # None if it was pasted
    opponents: list[str] = []
    seed: int = 0
    scores: list[int] = []
    ended: bool = False  # played out or given up, so that its cards may be shown


class StoredMistake(Stored):
    """Its record stops before the move."""

    FOLDER = "mistakes"


Item = TypeVar("Item", bound=Stored)


class Shelf(Generic[Item]):
    def __init__(self, root: Path, kind: type[Item]) -> None:
        self.folder, self._kind = root / kind.FOLDER, kind

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}.json"

    def __len__(self) -> int:
        return len(list(self.folder.glob("*.json")))

    def __contains__(self, key: str) -> bool:
        return self._path(key).is_file()

    def read(self, key: str) -> Item:
        try:
            return self._kind.model_validate_json(self._path(key).read_bytes())
        except FileNotFoundError:
            raise InputError("There is no such game here.") from None
        except ValidationError:
            raise InputError(f"The file {key}.json is damaged, or from a later version.") from None

    def write(self, key: str, item: Item) -> None:
        self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_file(self._path(key), item.model_dump_json())

    def remove(self, key: str) -> None:
        self._path(key).unlink(missing_ok=True)

    def _readable(self) -> Iterator[tuple[str, Item]]:
        for path in self.folder.glob("*.json"):
            with suppress(InputError):
                yield path.stem, self.read(path.stem)

    def newest_first(self) -> list[tuple[str, Item]]:
        return sorted(self._readable(), key=lambda pair: pair[1].started, reverse=True)
