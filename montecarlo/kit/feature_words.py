"""A feature in a player's words: what it is to prefer more or less of it, or for it to lie in some range."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..core.text import listed, plural

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_COURTS = {"J": "a jack", "Q": "a queen", "K": "a king", "A": "an ace", "8": "an 8"}


@dataclass(frozen=True)
class Preference:
    """Of a move's feature. Each order must say exactly what it is to keep the moves with the most, or the least."""

    most: str
    least: str
    counted: str = ""  # what its number is of, where a player has to work it out
    if_negative: str = ""  # where a negative number stands for something else


WINNING = Preference("if you can win at once, do", "pass up a move that wins at once")


@dataclass(frozen=True, kw_only=True)
class Circumstance:
    """Of a situation's feature, which is never negative."""

    marks: Sequence[int] = range(16)  # the values at or below which a playbook may draw a line

    def phrase(self, least: int, most: int | None) -> str:
        """How a sentence opens if it holds from `least` to `most`. Empty if there are no words for that."""
        raise NotImplementedError


@dataclass(frozen=True)
class Flag(Circumstance):
    """0, or more."""

    yes: str
    no: str

    def phrase(self, least: int, most: int | None) -> str:
        return {(0, 0): f"when {self.no}", (1, None): f"when {self.yes}"}.get((least, most), "")


@dataclass(frozen=True)
class Count(Circumstance):
    clause: str  # with a place for the amount
    noun: str
    none: str = ""  # the clauses for 0 and for any more, where the plain ones would be clumsy
    some: str = ""

    def phrase(self, least: int, most: int | None) -> str:
        if most is None:
            clause = (
                self.some if self.some and least == 1 else self.clause.format(f"at least {plural(least, self.noun)}")
            )
        elif most == 0:
            clause = self.none or self.clause.format(f"no {self.noun}s")
        else:
            start = "exactly" if least == most else f"{least} to" if least else "at most"
            clause = self.clause.format(f"{start} {plural(most, self.noun)}")
        return f"when {clause}"


@dataclass(frozen=True)
class Rank(Circumstance):
    card: str
    ranks: Sequence[str]
    if_top: Flag | None = None  # plainer words for its being of the top rank, or not

    def phrase(self, least: int, most: int | None) -> str:
        top = len(self.ranks) - 1
        most = top if most is None else min(most, top)
        if least > most:
            return ""
        if self.if_top and (least, most) in ((0, top - 1), (top, top)):
            return f"when {self.if_top.yes if most == top else self.if_top.no}"
        low, high = (_COURTS.get(self.ranks[rank], f"a {self.ranks[rank]}") for rank in (least, most))
        if least == most:
            return f"when {self.card} is {low}"
        span = f"{high} or lower" if least == 0 else f"{low} or higher" if most == top else f"from {low} to {high}"
        return f"when {self.card} is {span}"


@dataclass(frozen=True)
class Ordinal(Circumstance):
    """It counts from 1."""

    noun: str

    def phrase(self, least: int, most: int | None) -> str:
        least = max(least, 1)
        if most == 0 or max(least, most or 0) >= len(_ORDINALS):
            return ""
        if most is None:
            return f"from the {_ORDINALS[least - 1]} {self.noun} on"
        if least == most:
            return f"in the {_ORDINALS[least - 1]} {self.noun}"
        return f"before the {_ORDINALS[most]} {self.noun}" if least == 1 else f"in {self.noun}s {least} to {most}"


@dataclass(frozen=True, kw_only=True)
class Amounting(Circumstance):
    subject: str

    def phrase(self, least: int, most: int | None) -> str:
        span = f"{least} or more" if most is None else str(most) if least == most else f"{least} to {most}"
        return f"with {self.subject} at {span}"


@dataclass(frozen=True, kw_only=True)
class Phase(Circumstance):
    words: Sequence[str]

    def phrase(self, least: int, most: int | None) -> str:
        chosen = self.words[least : None if most is None else most + 1]
        return f"while {listed(chosen, 'or')}" if chosen else ""
