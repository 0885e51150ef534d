"""Words for players. A message reads as English, and keeps what it takes to be said in another language."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

BLANK = re.compile(r"\{(\w+)\}")


class Language:
    """English. A subclass looks the same things up in catalogs."""

    code = "en"

    @property
    def name(self) -> str:
        return "English"

    def __call__(self, value: object) -> str:
        """Plain text, such as a user's own, stays as it is."""
        if isinstance(value, Message):
            return value.say(self)
        return self.decimal(value, 0) if isinstance(value, int) else str(value)

    def of_page(self) -> dict[str, str]:
        """The translations of the words in the page's scripts."""
        return {}

    def text(self, english: str) -> str:
        return english

    def plural(self, one: str, many: str, count: int) -> str:
        return one if count == 1 else many

    def decimal(self, number: float, digits: int) -> str:
        return f"{number:,.{digits}f}"


ENGLISH = Language()


class Message(str):
    """Python's own operations on it give plain English, so build on it only with the functions below."""

    say: Callable[[Language], str]

    def __new__(cls, say: Callable[[Language], str]) -> Self:
        message = super().__new__(cls, say(ENGLISH))
        message.say = say
        return message

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __reduce_ex__(self, _: object) -> tuple[Any, ...]:
        return str, (str(self),)


def _filled(text: str, values: Mapping[str, object], language: Language) -> str:
    return BLANK.sub(lambda blank: language(values[blank[1]]) if blank[1] in values else blank[0], text)


def msg(english: str, /, **values: object) -> Message:
    """A whole clause, whose blanks are written {name}. Its English is its key in the catalogs."""
    return Message(lambda language: _filled(language.text(english), values, language))


def counted(one: str, many: str, n: int, /, **values: object) -> Message:
    """Its wording depends on {n}."""
    return Message(lambda language: _filled(language.plural(one, many, n), values | {"n": n}, language))


def joined(parts: Iterable[object], between: str = " ") -> Message:
    kept = [part for part in parts if part != ""]
    return Message(lambda language: between.join(map(language, kept)))


def all_of(parts: Iterable[object]) -> Message:
    *rest, last = list(parts) or [""]
    return msg("{first} and {last}", first=joined(rest, ", "), last=last) if rest else joined([last])


def one_of(parts: Iterable[object]) -> Message:
    *rest, last = list(parts) or [""]
    return msg("{first} or {last}", first=joined(rest, ", "), last=last) if rest else joined([last])


def capitalised(text: str) -> Message:
    return Message(lambda language: (said := language(text))[:1].upper() + said[1:])


def as_sentence(clause: str) -> Message:
    return joined([capitalised(clause), "."], "")


def decimal(number: float, digits: int = 1) -> Message:
    return Message(lambda language: language.decimal(round(number, digits) + 0.0, digits))


def per_cent(number: float) -> Message:
    """It is never rounded to certainty."""
    if 0 < number < 0.5:
        return msg("under 1%")
    return msg("over 99%") if 99.5 <= number < 100 else msg("{n}%", n=round(number))
