"""A feature in a player's words: what it is to prefer more or less of it, or for it to lie in some range."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from ..core.messages import msg, one_of
from .amounts import Noun, cards, players, span
from .packs import a_rank


@dataclass(frozen=True)
class Preference:
    """Of a move's feature. Each order must say exactly what it is to keep the moves with the most, or the least."""

    most: str
    least: str
    _: KW_ONLY
    why: tuple[str, str] = ("", "")  # what each order has going for it
    counted: str = ""  # what its number is of, where a player has to work it out
    parts: int = 1  # its number is in so many parts of one
    where: str = ""  # a test of the situation, outside which it tells no moves apart

    def order(self, most: bool) -> str:
        return _said(self.most if most else self.least)

    def reason(self, most: bool) -> str:
        return _said(self.why[not most])


def _said(words: str) -> str:
    return msg(words) if type(words) is str and words else words


WINNING = Preference(
    "if a move wins at once, make it", "pass up a move that wins at once", why=("Nothing beats it.", "")
)
HIGH_OR_LOW = Preference(
    "play as high as you can",
    "play as low as you can",
    why=("Your low cards are the ones to keep.", "Your high cards will do more later."),
)
LONG_OR_SHORT = Preference(
    "play the suit of which you hold the most",
    "play the suit of which you hold the fewest",
    why=("You keep something in every suit.", "You are rid of that suit sooner."),
)


@dataclass(frozen=True, kw_only=True)
class Circumstance:
    """Of a situation's feature, which is never negative."""

    marks: Sequence[int] = range(16)  # the values at or below which a playbook may draw a line
    groups: bool = False  # a sheet heads its steps by it

    def clause(self, least: int, most: int | None) -> str:
        """That it is from `least` to `most`, to follow "when". Empty if there are no words for that."""
        raise NotImplementedError

    def heading(self, least: int, most: int | None) -> str:
        return msg("when {conditions}", conditions=self.clause(least, most))


@dataclass(frozen=True)
class Flag(Circumstance):
    """0, or more."""

    yes: str
    no: str

    def clause(self, least: int, most: int | None) -> str:
        return _said({(0, 0): self.no, (1, None): self.yes}.get((least, most), ""))


@dataclass(frozen=True)
class Count(Circumstance):
    words: str  # with a blank for the {amount}
    noun: Noun
    none: str = ""  # the clauses for 0 and for any more, where the plain ones would be clumsy
    some: str = ""
    floor: int = 0  # the least that it can be

    def clause(self, least: int, most: int | None) -> str:
        if plainer := {(0, 0): self.none, (1, None): self.some}.get((least, most)):
            return _said(plainer)
        least = max(least, self.floor) if most == self.floor else least
        if most is None:
            amount = msg("{amount} or more", amount=self.noun(least))
        elif least == most:
            amount = msg("just {amount}", amount=self.noun(most))
        elif least:
            amount = msg("{least} to {amount}", least=least, amount=self.noun(most))
        else:
            amount = msg("{amount} or fewer", amount=self.noun(most))
        return msg(self.words, amount=amount)


@dataclass(frozen=True)
class Rank(Circumstance):
    card: str
    ranks: Sequence[str]
    if_top: Flag | None = None  # plainer words for its being of the top rank, or not

    def clause(self, least: int, most: int | None) -> str:
        top = len(self.ranks) - 1
        most = top if most is None else min(most, top)
        if least > most:
            return ""
        if self.if_top and (least, most) in ((0, top - 1), (top, top)):
            return _said(self.if_top.yes if most == top else self.if_top.no)
        values = {"card": msg(self.card), "low": a_rank(self.ranks[least]), "high": a_rank(self.ranks[most])}
        if least == most:
            return msg("{card} is {low}", **values)
        if least == 0:
            return msg("{card} is {high} or lower", **values)
        return msg("{card} is {low} or higher", **values) if most == top else msg("{card} is {low} to {high}", **values)


@dataclass(frozen=True)
class TrickNumber(Circumstance):
    """It counts from 1."""

    def clause(self, least: int, most: int | None) -> str:
        if most is None:
            return msg("it is trick {first} or later", first=least)
        if max(least, 1) >= most:
            return msg("it is trick {number}", number=most) if most else ""
        return msg("it is trick {first} to {last}", first=max(least, 1), last=most)

    def heading(self, least: int, most: int | None) -> str:
        if most is None:
            return msg("from trick {first} on", first=least)
        if max(least, 1) >= most:
            return msg("in trick {number}", number=most)
        return msg("in tricks {first} to {last}", first=max(least, 1), last=most)


@dataclass(frozen=True, kw_only=True)
class Amounting(Circumstance):
    subject: str

    def clause(self, least: int, most: int | None) -> str:
        return msg("the count of {subject} is {span}", subject=self.subject, span=span(least, most))


@dataclass(frozen=True, kw_only=True)
class Phase(Circumstance):
    words: Sequence[str]

    def clause(self, least: int, most: int | None) -> str:
        chosen = self.words[least : None if most is None else most + 1]
        return msg("you are {phase}", phase=one_of(chosen)) if chosen else ""


HAND_SIZE = Count("you hold {amount}", cards, floor=1)
STOCK = Count("the stock has {amount}", cards, "the stock is empty", "the stock is not empty", marks=(0, 5, 10))
LEADING = Flag("you lead", "you follow", groups=True)
TO_FOLLOW = Count("you have {amount} after you", players, "you play last", "somebody plays after you")
