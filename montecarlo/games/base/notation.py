"""Cards and moves as people write them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ...core.errors import InputError
from ...core.text import as_typed, fold, listed, plain, shown

FRENCH_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_SUIT_SIGNS = str.maketrans("♣♧♦♢♥♡♠♤", "ccddhhss")
_RANK_WORDS = {"A": "ace", "J": "jack", "H": "horse", "Q": "queen", "K": "king"}
_SEPARATORS = r"[\s,;]+"


@dataclass(frozen=True)
class Pack:
    """A card is its rank's place, plus `stride` times its suit's where suits matter."""

    ranks: Sequence[str]
    suits: Mapping[str, str] = field(default_factory=dict)
    stride: int = 0
    aliases: Mapping[str, str] = field(default_factory=dict)  # other spellings of ranks

    @cached_property
    def names(self) -> dict[int, str]:
        suits = list(self.suits) or [""]
        return {s * self.stride + r: rank + suit for s, suit in enumerate(suits) for r, rank in enumerate(self.ranks)}

    @cached_property
    def _spellings(self) -> dict[str, int]:
        ranks = {rank: rank for rank in self.ranks} | {"T": "10", "1": "A"} | dict(self.aliases)
        ranks |= {word: rank for rank, word in _RANK_WORDS.items()}
        numbers = {name: card for card, name in self.names.items()}
        # Where suits do not matter, a typed suit is simply dropped.
        suits = {suit: suit for suit in self.suits} or dict.fromkeys(["", *FRENCH_SUITS], "")
        return {
            (typed_rank + typed_suit).lower(): numbers[rank + suit]
            for typed_rank, rank in ranks.items()
            for typed_suit, suit in suits.items()
            if rank + suit in numbers
        }

    def find(self, word: str) -> int | None:
        text = plain(word)
        # The sign for clubs must not pass for the letter of cups.
        return self._spellings.get(text if self.suits and self.suits != FRENCH_SUITS else text.translate(_SUIT_SIGNS))

    def read(self, typed: object) -> list[int]:
        """Cards separated by spaces or commas, or a list of them."""
        text = " ".join(map(as_typed, typed if isinstance(typed, list | tuple) else [typed]))
        words = [word for word in re.split(_SEPARATORS, text) if plain(word)]
        cards = []
        while words:
            word = words.pop(0)
            if words and self.find(words[0]) is None and self.find(word + words[0]) is not None:
                word += words.pop(0)  # a suit set apart from its rank
            card = self.find(word)
            if card is None:
                suits = listed(f"{letter} ({name})" for letter, name in self.suits.items())
                hint = f"Ranks are {' '.join(self.ranks)}" + (f"; suits are {suits}" if suits else "")
                raise InputError(f"{shown(word)} is not a card of this pack. {hint}.")
            cards.append(card)
        return cards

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
        return fold(typed) == fold(notation) or self._move_parts(typed) == self._move_parts(notation)

    def _move_parts(self, text: str) -> list[str]:
        words = [word for word in re.split(r"[\s,x×+_-]+", plain(text)) if word]
        parts = [word if (card := self.find(word)) is None else self.names[card] for word in words]
        return parts[:1] + sorted(parts[1:])  # the cards of a sum come in any order
