"""A network's weights, and their file: a NumPy archive of whole numbers and names, in which nothing runs."""

import hashlib
import io
import json
import os
import zipfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..core.errors import InputError
from ..core.files import PathLike, as_path, check_replaceable, write_file
from ..core.text import listed, shown
from ..kit.info import GameInfo
from .made_for import MadeFor

FORMAT = 1
FIRST_WIDTH, SECOND_WIDTH = 64, 32
# How many binary places each kind of number has.
INPUT_PLACES, ACTIVATION_PLACES, WEIGHT_PLACES = 12, 9, 10
SCORE_PLACES = ACTIVATION_PLACES + WEIGHT_PLACES
_LARGEST_FILE = 4 << 20  # also once unpacked
_ARRAYS = {
    "situation": ("int16", (-1, FIRST_WIDTH)),
    "move": ("int16", (-1, FIRST_WIDTH)),
    "first_bias": ("int32", (FIRST_WIDTH,)),
    "second": ("int16", (FIRST_WIDTH, SECOND_WIDTH)),
    "second_bias": ("int32", (SECOND_WIDTH,)),
    "output": ("int16", (SECOND_WIDTH,)),
}


@dataclass(frozen=True, eq=False)
class Weights:
    """score = output · relu(second · relu(situation · inputs + move · inputs + first_bias) + second_bias)

    The rows of `situation` and `move` are in the order of the game's inputs.
    """

    game: GameInfo
    situation: np.ndarray
    move: np.ndarray
    first_bias: np.ndarray
    second: np.ndarray
    second_bias: np.ndarray
    output: np.ndarray
    made_for: MadeFor | None = None  # files of 0.2.0 do not say

    def digest(self) -> str:
        return hashlib.sha256(b"".join(getattr(self, name).tobytes() for name in _ARRAYS)).hexdigest()

    def carried_to(self, variant: GameInfo) -> "Weights":
        """Inputs go by their names. One that only the variant has gets no weight."""

        def rows(own: np.ndarray, of_move: bool) -> np.ndarray:
            by_name = dict(zip(self.game.features.inputs(of_move=of_move), own, strict=True))
            return np.array([by_name.get(name, 0 * own[0]) for name in variant.features.inputs(of_move=of_move)])

        return replace(self, game=variant, situation=rows(self.situation, False), move=rows(self.move, True))

    def save(self, path: PathLike, force: bool = False) -> None:
        write_file(check_weights_target(self.game, self.made_for, path, force), self.as_file())

    def as_file(self) -> bytes:
        features, file = self.game.features, io.BytesIO()
        names = {"situation_inputs": features.inputs(of_move=False), "move_inputs": features.inputs(of_move=True)}
        arrays: dict[str, Any] = {name: getattr(self, name) for name in _ARRAYS} | names
        arrays |= {"table": json.dumps(asdict(self.made_for))} if self.made_for else {}
        np.savez_compressed(file, format=FORMAT, game=self.game.name, **arrays)
        return file.getvalue()


def check_weights_target(game: GameInfo, table: MadeFor | None, path: PathLike, force: bool) -> Path:
    """Weights replace only those of the same game and table."""

    def objection(file: Path) -> str:
        stored = _read_arrays(file)
        if (owner := str(stored.get("game", "no game"))) != game.name:
            return f"holds weights for {owner[:40]}"
        theirs = _made_for(file, stored)
        return f"holds weights for {theirs}" if theirs and table and not theirs.is_at(table) else ""

    if as_path(path).suffix.lower() != ".npz":
        raise InputError(f"A weights file's name ends in .npz, unlike {path}.")
    return check_replaceable(path, "a weights file", objection, force)


def _read_arrays(path: PathLike) -> dict[str, np.ndarray]:
    try:
        file = as_path(path).open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    try:
        with file, zipfile.ZipFile(file) as archive:
            if (
                max(os.fstat(file.fileno()).st_size, sum(entry.file_size for entry in archive.infolist()))
                > _LARGEST_FILE
            ):
                raise InputError(f"{path} is larger than {_LARGEST_FILE >> 20} MiB, the limit for a weights file.")
            arrays = {
                name.removesuffix(".npy"): np.lib.format.read_array(io.BytesIO(archive.read(name)), allow_pickle=False)
                for name in archive.namelist()
            }
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib and NumPy raise many kinds
        raise InputError(f"{path} is damaged, or is not a weights file ({error}).") from None
    number = arrays.get("format")
    if number is None or number.shape or number.dtype.kind != "i" or number < 1:
        raise InputError(f"{path} is not a weights file: it has no format number. `train` writes them.")
    if number > FORMAT:
        raise InputError(f"{path} has format {number}, but this version reads up to {FORMAT}. Upgrade to open it.")
    return arrays


def _made_for(path: PathLike, stored: dict[str, np.ndarray]) -> MadeFor | None:
    if "table" not in stored:
        return None
    try:
        table = json.loads(str(stored["table"]))
        return MadeFor(int(table["players"]), dict(table["rules"]), bool(table["any_table"]))
    except (ValueError, TypeError, KeyError, RecursionError):
        raise InputError(f"{path} is damaged: the table that it was trained for cannot be read.") from None


def _in_present_order(
    path: PathLike, rows: np.ndarray, stored: np.ndarray | None, present: Sequence[str]
) -> np.ndarray:
    """An input that was added since the file was written gets no weight."""
    if stored is None or stored.dtype.kind != "U" or stored.shape != rows.shape[:1] or len(set(stored)) < len(stored):
        raise InputError(f"{path} is damaged: its weights do not match the names of their features.")
    if unknown := [name for name in stored.tolist() if name not in present]:
        raise InputError(f"{path} is of other features: this version has no {listed(map(shown, unknown[:3]), 'or')}.")
    ordered = np.zeros((len(present), FIRST_WIDTH), rows.dtype)
    ordered[[present.index(name) for name in stored.tolist()]] = rows
    return ordered


def read_weights(game: GameInfo, path: PathLike) -> Weights:
    stored, arrays = _read_arrays(path), {}
    if (owner := str(stored.get("game", "no game"))) not in game.lineage:
        raise InputError(f"{path} holds weights for {owner[:40]}, not {game.name}.")
    for name, (kind, shape) in _ARRAYS.items():
        found = stored.get(name, np.zeros(()))
        fits = found.ndim == len(shape) and all(
            size in (-1, real) for size, real in zip(shape, found.shape, strict=True)
        )
        if not fits or found.dtype.name != kind:
            raise InputError(f"{path} is damaged: {name} is missing, or is not an array of {kind} in the right shape.")
        arrays[name] = found.astype(kind)  # in this machine's byte order
    for name, of_move in (("situation", False), ("move", True)):
        present = game.features.inputs(of_move=of_move)
        arrays[name] = _in_present_order(path, arrays[name], stored.get(f"{name}_inputs"), present)
    return Weights(game, **arrays, made_for=_made_for(path, stored))
