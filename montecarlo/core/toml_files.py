"""TOML as people save it."""

import tomllib
from typing import Any

from .errors import InputError
from .files import PathLike, read_text

_LARGEST_FILE = 64 << 10
_PLAIN = str.maketrans("\u00a0\u201c\u201d\u2018\u2019", " \"\"''")  # as pasted from a page or a word processor


def read_toml(path: PathLike, what: str, hint: str) -> dict[str, Any]:
    """`what` the file should be, and a `hint` at how to write one."""
    text = read_text(path, _LARGEST_FILE, what).translate(_PLAIN)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}. {hint}") from None
    except ValueError:
        raise InputError(f"{path} has a number of thousands of digits.") from None
