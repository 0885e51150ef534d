"""Names and numbers as people type them."""

import difflib
import math
import numbers
import re
import shlex
import sys
import unicodedata
from collections.abc import Callable, Iterable
from decimal import Decimal, InvalidOperation
from typing import cast

from .errors import InputError

_MULTIPLIERS = {"k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9, "t": 10**12}
_LIKELY_STAKE = 1000  # cents
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def plain(text: str) -> str:
    """Lower case, without accents or invisible marks."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))


def fold(name: str) -> str:
    """A name without its case, accents and spacing."""
    return re.sub(r"[\s_-]+", "", plain(name))


def _written(value: object, write: Callable[[object], str] = str) -> str:
    try:
        return write(value)
    except ValueError:  # Python refuses to write out a number of thousands of digits
        return "a huge number"


def shown(value: object) -> str:
    """A user's value, short enough for a message."""
    text = _written(value, str if isinstance(value, Decimal) else repr)
    return text if len(text) <= 60 else text[:57] + "..."


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def plural(count: int, noun: str) -> str:
    ending = "" if count == 1 else "es" if noun.endswith(("ch", "ss")) else "s"
    return f"{count:,} {noun}{ending}"


def pick(typed: object, choices: Iterable[str], what: str) -> str:
    """The choice that `typed` names, or a refusal that gives the nearest ones."""
    choices = list(choices)
    if isinstance(typed, str) and typed in choices:
        return str(typed)
    by_fold = {fold(choice): choice for choice in choices}
    wanted = fold(_written(typed)[:200])
    if wanted in by_fold:
        return by_fold[wanted]
    near = difflib.get_close_matches(wanted, by_fold, n=1)
    hint = f" Did you mean {by_fold[near[0]]}?" if near else ""
    raise InputError(f"Unknown {what} {shown(typed)}.{hint} Choices: {', '.join(choices) or 'none'}.")


def whole_number(typed: object, what: str, least: int, most: int) -> int:
    """Reads 1000000, 1,000,000, 1_000_000, 1e6, 1M and 500k."""
    text = plain(_written(typed)).strip()
    if re.fullmatch(r"[+-]?\d{1,3}([,_ ']\d{3})+[a-z]?", text):
        text = re.sub(r"[,_ ']", "", text)
    elif isinstance(typed, str) and re.fullmatch(r"[1-9]\d{0,2}\.000", text):
        raise InputError(f"{what} {shown(typed)} could be {text[:-4]} or {text[:-4]}000: write it without the point.")
    multiplier = _MULTIPLIERS.get(text[-1:], 1)
    try:
        number = Decimal(text[:-1] if multiplier > 1 else text) * multiplier
        if least <= number <= most and number == int(number):
            return int(number)
    except (InvalidOperation, ArithmeticError):
        pass
    raise InputError(f"{what} must be a whole number from {least:,} to {most:,}, not {shown(typed)}.")


def cents(typed: object, what: str, least: int, most: int) -> int:
    """Reads 300, 300¢, $3 and 3.00. One such as 3.0 could be dollars or cents."""
    text = plain(_written(typed)).strip()
    if found := re.fullmatch(r"([+-]?\d{1,12}) ?(?:¢|c|cents?)", text):
        return whole_number(found[1], what, least, most)
    found = re.fullmatch(r"([+-]?)(\$ ?)?(\d{0,12})(?:[.,](\d\d?))?( ?\$| dollars?)?", text)
    if found and (found[3] or found[4]):
        sign, fraction = -1 if found[1] == "-" else 1, found[4] or ""
        if_dollars = sign * int(f"{found[3]}{fraction:0<2}")
        if found[2] or found[5] or len(fraction) == 2:
            return whole_number(if_dollars, f"{what}, in cents,", least, most)
        if fraction and 0 < abs(if_dollars) <= _LIKELY_STAKE:
            raise InputError(f"{what} is in cents, and {shown(typed)} could be dollars. For that, write {if_dollars}.")
    return whole_number(typed, f"{what}, in cents,", least, most)


def whole_numbers(
    typed: object, what: str, count: int, least: int, most: int, read: Callable[..., int] = whole_number
) -> list[int]:
    """As in 36-30, 36:30 or 36,30, or a list."""
    text = re.sub(r"\s+[-–]\s+", " ", " ".join(map(as_typed, as_list(typed))))
    words = [word for word in re.split(r"[\s,;:/]+|(?<=\d)[-–]", text) if word]
    if len(words) != count:
        raise InputError(f"{what} needs {plural(count, 'number')}, not {shown(typed)}.")
    return [read(word, f"Each number of {what}", least, most) for word in words]


def real_number(typed: object, what: str, least: float = -math.inf, most: float = math.inf) -> float:
    """Reads 0.5 and 50%."""
    text = _written(typed).strip()
    try:
        number = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        number = math.nan
    if not (math.isfinite(number) and least <= number <= most):
        span = f" from {least:g} to {most:g}" if math.isfinite(least) else ""
        raise InputError(f"{what} must be a number{span}, not {shown(typed)}.")
    return number


def truth(typed: object, what: str) -> bool:
    if (word := fold(_written(typed))) not in _TRUTHS:
        raise InputError(f"{what} must be true or false, not {shown(typed)}.")
    return _TRUTHS[word]


def as_typed(value: object) -> str:
    """A value as it would be typed on the command line."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, numbers.Real) and -1e15 < cast(float, value) < 1e15 and float(value).is_integer():
        return str(int(float(value)))
    return _written(value)


def assignment(typed: str, what: str) -> tuple[str, str]:
    name, equals, value = typed.partition("=")
    if not (equals and name.strip() and value.strip()):
        raise InputError(f"{what} must look like NAME=VALUE, not {shown(typed)}.")
    return name.strip(), value.strip()


def as_list(given: object) -> list[object]:
    """One thing, several, or none."""
    given = getattr(given, "tolist", lambda: given)()  # a NumPy array or pandas Series
    return [] if given is None else list(given) if isinstance(given, list | tuple | range) else [given]


def command_line(words: Iterable[str]) -> str:
    """Quoted for this system's shell. On Windows, double quotes suit both cmd and PowerShell."""
    if sys.platform != "win32":
        return shlex.join(words)
    return " ".join(
        word if re.fullmatch(r"[\w./\\:=+-]+", word) else '"' + word.replace('"', '""') + '"' for word in words
    )
