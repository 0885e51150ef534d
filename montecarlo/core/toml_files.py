"""TOML as people save it."""

import re
import tomllib
from decimal import Decimal
from typing import Any

from .errors import InputError
from .files import PathLike, read_text

_LARGEST_FILE = 64 << 10
_PLAIN = str.maketrans("\u00a0\u201c\u201d\u2018\u2019", " \"\"''")  # as pasted from a page or a word processor
_DEEPEST_KEY = 30  # the parser's time grows with the square of it
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{_DEEPEST_KEY}}}""")


def read_toml(path: PathLike, what: str, hint: str) -> dict[str, Any]:
    """`what` the file should be, and a `hint` at how to write one. A fraction is a Decimal, which keeps its digits."""
    return parse_toml(read_toml_text(path, what), path, hint)


def read_toml_text(path: PathLike, what: str) -> str:
    return read_text(path, _LARGEST_FILE, what).translate(_PLAIN)


def parse_toml(text: str, path: PathLike, hint: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):
        raise InputError(f"{path} has a key of more than {_DEEPEST_KEY} dotted parts. {hint}")
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}. {hint}") from None
    except (ValueError, ArithmeticError):
        raise InputError(f"{path} has a number of thousands of digits.") from None
