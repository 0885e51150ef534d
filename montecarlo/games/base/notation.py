"""Cards and moves as people write them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ...core.text import as_typed, fold, listed, plain
from .card_names import ENGLISH, ENGLISH_SUITS, Names
from .card_reader import CardReader, words_of

FRENCH_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_WORDS = {"A": "ace", "J": "jack", "H": "horse", "Q": "queen", "K": "king"}
_TIMES = re.compile(r"(?<!si)x|[×+_]")  # as in 5x2+3, but not in "six"


@dataclass(frozen=True)
class Pack:
    """A card is its rank's place, plus `stride` times its suit's where suits matter. Elsewhere a suit is dropped."""

    ranks: Sequence[str]
    suits: Mapping[str, str] = field(default_factory=dict)
    stride: int = 0
    rank_names: Sequence[Names] = (ENGLISH,)
    suit_names: Sequence[Names] = (ENGLISH_SUITS,)

    @cached_property
    def names(self) -> dict[int, str]:
        suits = list(self.suits) or [""]
        return {s * self.stride + r: rank + suit for s, suit in enumerate(suits) for r, rank in enumerate(self.ranks)}

    @cached_property
    def reader(self) -> CardReader:
        def by_name(tables: Sequence[Names], numbers: Mapping[str, int]) -> dict[str, int]:
            entries = ((sign, names) for table in tables for sign, names in table.items() if sign in numbers)
            return {plain(name): numbers[sign] for sign, names in entries for name in (sign, *names.split())}

        ranks = by_name(self.rank_names, {rank: place for place, rank in enumerate(self.ranks)})
        suits = by_name(self.suit_names, {suit: s * self.stride for s, suit in enumerate(self.suits or FRENCH_SUITS)})
        letters = listed(f"{letter} ({name})" for letter, name in self.suits.items())
        hint = f"Ranks are {' '.join(self.ranks)}" + f"; suits are {letters}" * bool(letters)
        return CardReader(ranks, suits, bool(self.suits), f"{hint}.")

    def read(self, typed: object) -> list[int]:
        """Cards as people write them, or a list of them."""
        return self.reader.read(", ".join(map(as_typed, typed if isinstance(typed, list | tuple) else [typed])))

    def write(self, cards: Iterable[int]) -> str:
        return " ".join(self.names[card] for card in cards)

    def write_counts(self, counts: Iterable[int]) -> str:
        """Cards given as how many there are of each."""
        return self.write(card for card, count in enumerate(counts) for _ in range(count)) or "nothing"

    def write_packed(self, counts: int) -> str:
        return self.write_counts(counts >> 4 * rank & 15 for rank in range(len(self.ranks)))

    def write_set(self, cards: int) -> str:
        return self.write(card for card in self.names if cards >> card & 1) or "nothing"

    def rank_and_suit(self, card: int) -> tuple[str, str]:
        """The rank's sign, and the suit's name if suits matter."""
        suit, rank = divmod(card, self.stride) if self.suits else (0, card)
        return self.ranks[rank], list(self.suits.values())[suit] if self.suits else ""

    def in_words(self, cards: Iterable[int]) -> str:
        def words(card: int) -> str:
            rank, suit = self.rank_and_suit(card)
            return _RANK_WORDS.get(rank, rank) + f" of {suit}" * bool(suit)

        return ", ".join(map(words, cards)) or "nothing"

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
