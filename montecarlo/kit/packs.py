"""Cards and moves as people write them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..core.errors import InputError
from ..core.messages import msg
from ..core.text import as_typed, fold, listed, pick, plain, shown
from ..jit.bitset import ROOM
from ..jit.cards import MOST_COPIES, Cards, Numbering
from .card_names import ENGLISH, ENGLISH_SUITS, Names
from .card_names import SPANISH as SPANISH_RANKS
from .card_reader import CardReader, words_of

FRENCH_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_WORDS = {"A": "ace", "J": "jack", "H": "horse", "Q": "queen", "K": "king"}
_THE_RANKS = {
    "A": msg("the ace"), "J": msg("the jack"), "H": msg("the horse"), "Q": msg("the queen"), "K": msg("the king"),
}  # fmt: skip
_A_RANKS = {
    "A": msg("an ace"), "J": msg("a jack"), "H": msg("a horse"), "Q": msg("a queen"), "K": msg("a king"),
    "8": msg("an 8"),
}  # fmt: skip
_SUITS = {"clubs": msg("clubs"), "diamonds": msg("diamonds"), "hearts": msg("hearts"), "spades": msg("spades")}
_SIGNS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠", "": ""}
_TIMES = re.compile(r"(?<!si)x|[×+_]")  # as in 5x2+3, but not in "six"


def a_rank(sign: str) -> str:
    return _A_RANKS.get(sign) or msg("a {number}", number=sign)


def suit_name(name: str) -> str:
    return _SUITS.get(name, name)


@dataclass(frozen=True)
class Pack(Numbering):
    """`ranks` rise, as in "7 8 9 10 J Q K A". `suits` gives each one's name by its letter, and is empty where suits
    play no part. `copies` is the most that there are of any card.
    """

    rank_names: Sequence[Names] = (ENGLISH,)
    suit_names: Sequence[Names] = (ENGLISH_SUITS,)

    def __post_init__(self) -> None:
        ranks = tuple(self.ranks.split() if isinstance(self.ranks, str) else map(str, self.ranks))
        vars(self).update(ranks=ranks, suits=dict(self.suits), stride=self.stride or len(ranks))
        if not ranks or len(set(map(plain, self.names.values()))) < len(ranks) * (len(self.suits) or 1):
            raise InputError("A pack needs ranks, and each card a name of its own.")
        if max(self.names) >= ROOM or not 1 <= self.copies <= MOST_COPIES:
            raise InputError(f"A pack has at most {ROOM} different cards, and 1 to {MOST_COPIES} copies of each.")

    def card(self, name: str) -> int:
        if len(cards := self.read(name)) != 1:
            raise InputError(f"{shown(name)} is not one card.")
        return cards[0]

    def cards(self, names: str = "") -> Cards:
        """Just those named, as "QS 2C"."""
        return self.of(self.read(names) if names else [])

    def rank(self, rank: int | str) -> Cards:
        """All the cards of a rank, given by its number or its name."""
        return super().rank(
            self.reader.ranks[pick(plain(rank), self.reader.ranks, "rank")] if isinstance(rank, str) else rank
        )

    def suit(self, suit: int | str) -> Cards:
        """All the cards of a suit, given by its number or its name."""
        if isinstance(suit, str):
            suit = self.reader.suits[pick(plain(suit), self.reader.suits, "suit")] // self.stride
        return super().suit(suit)

    def move_names(self, pattern: str) -> list[str]:
        return [pattern.format(self.names[card]) if card in self.names else "" for card in range(max(self.names) + 1)]

    @cached_property
    def reader(self) -> CardReader:
        def by_name(tables: Sequence[Names], numbers: Mapping[str, int]) -> dict[str, int]:
            entries = ((sign, names) for table in tables for sign, names in table.items() if sign in numbers)
            return {plain(name): numbers[sign] for sign, names in entries for name in (sign, *names.split())}

        numbers = {suit: s * self.stride * bool(self.suits) for s, suit in enumerate(self.suits or FRENCH_SUITS)}
        ranks = by_name([*self.rank_names, dict.fromkeys(self.ranks, "")], {r: k for k, r in enumerate(self.ranks)})
        suits = by_name([*self.suit_names, self.suits], numbers)
        letters = listed(f"{letter} ({name})" for letter, name in self.suits.items())
        hint = f"Ranks are {' '.join(self.ranks)}" + (f"; suits are {letters}" if letters else "")
        return CardReader(ranks, suits, bool(self.suits), f"{hint}.")

    def read(self, typed: object) -> list[int]:
        """Cards as people write them, or a list of them."""
        return self.reader.read(", ".join(map(as_typed, typed if isinstance(typed, list | tuple) else [typed])))

    def write(self, cards: Iterable[int]) -> str:
        return " ".join(self.names[card] for card in cards)

    def write_counts(self, counts: Iterable[int]) -> str:
        """Cards given as how many there are of each."""
        return self.write(card for card, count in enumerate(counts) for _ in range(count)) or "nothing"

    def rank_and_suit(self, card: int) -> tuple[str, str]:
        """The rank's sign, and the suit's name if suits matter."""
        suit, rank = divmod(card, self.stride) if self.suits else (0, card)
        return self.ranks[rank], list(self.suits.values())[suit] if self.suits else ""

    def in_words(self, cards: Iterable[int]) -> str:
        def words(card: int) -> str:
            rank, suit = self.rank_and_suit(card)
            return _RANK_WORDS.get(rank, rank) + (f" of {suit}" if suit else "")

        return ", ".join(map(words, cards)) or "nothing"

    @property
    def has_signs(self) -> bool:
        return set(self.suits.values()) <= _SIGNS.keys()

    def spoken(self, cards: Sequence[int]) -> str:
        """For a player who does not know the suits' letters."""
        if self.has_signs:
            return " ".join(rank + _SIGNS[suit] for rank, suit in map(self.rank_and_suit, cards))
        return self.in_words(cards)

    def the(self, card: int) -> str:
        """As in "the queen of hearts", in any language."""
        sign, suit = self.rank_and_suit(card)
        rank = _THE_RANKS.get(sign) or msg("the {number}", number=sign)
        return msg("{rank} of {suit}", rank=rank, suit=suit_name(suit)) if suit else rank

    def same_move(self, typed: str, notation: str) -> bool:
        mine, theirs = self.move_parts(typed), self.move_parts(notation)
        same_parts = mine[:1] == theirs[:1] and sorted(mine) == sorted(theirs)  # the cards of a sum come in any order
        return same_parts or fold(typed) == fold(notation)

    def move_parts(self, text: str, *, signs: bool = False) -> list[str]:
        """Its cards in the pack's notation, and its other words. With `signs`, an x or + is kept, as "+"."""
        words, parts = words_of(_TIMES.sub(" + " if signs else " ", plain(text))), list[str]()
        while words:
            cards, count = next(iter(self.reader.at_start(words)), ((), 1))
            parts += [self.names[card] for card in cards] or words[:1]
            del words[:count]
        return parts


FRENCH = Pack("2 3 4 5 6 7 8 9 10 J Q K A", FRENCH_SUITS)
SPANISH = Pack(
    "A 2 3 4 5 6 7 J H K",
    {"o": "coins", "c": "cups", "e": "swords", "b": "batons"},
    rank_names=(ENGLISH, SPANISH_RANKS, {"H": "horse knight caballo"}),
    suit_names=({"o": "coin oros oro", "c": "cup copas copa", "e": "sword espadas espada", "b": "baton bastos basto"},),
)
