"""Cards as Python values. A card is a number, and some cards are a word with a count for each number."""

import ctypes
import itertools
import numbers
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .bitset import NONE, BitSet

MOST_COPIES = 7  # a count has four bits, and the top one guards a subtraction


@dataclass(frozen=True)
class Numbering:
    """A card's number is its rank's place, plus `stride` times its suit's. `card_types` compiles the methods."""

    ranks: Sequence[str]
    suits: Mapping[str, str] = field(default_factory=dict)
    copies: int = 1
    stride: int = 0

    @cached_property
    def names(self) -> dict[int, str]:
        suits = list(self.suits) or [""]
        return {s * self.stride + r: rank + suit for s, suit in enumerate(suits) for r, rank in enumerate(self.ranks)}

    @property
    def width(self) -> int:
        """The bits of each count."""
        return 1 if self.copies == 1 else 4

    @cached_property
    def words(self) -> int:
        return next(words for words in (1, 2, 4) if 64 * words >= self.width * (max(self.names) + 1))

    def checked(self, card: Any) -> int:
        if isinstance(card, bool) or not isinstance(card, numbers.Integral) or card not in self.names:
            raise ValueError(f"{'NONE' if card == NONE else repr(card)} is not a card")
        return int(card)

    def of(self, cards: Iterable[int]) -> "Cards":
        counts = Counter(map(self.checked, cards))
        for card, count in counts.items():
            if count > (1 if self.width == 1 else MOST_COPIES):
                raise ValueError(f"that makes {count} of the {self.names[card]}, which is more than the pack has")
        return Cards(sum(count << self.width * card for card, count in counts.items()), self)

    def _from_word(self, word: int) -> "Cards":
        return Cards(word, self)

    def _where(self, test: Callable[[int], bool]) -> "Cards":
        return self.of([*filter(test, self.names)] * self.copies)

    def rank_of(self, card: int) -> int:
        """From 0 for the lowest."""
        return self.checked(card) % self.stride

    def suit_of(self, card: int) -> int:
        """From 0 for the first."""
        return self.checked(card) // self.stride

    def rank(self, rank: Any) -> "Cards":
        """All the cards of a rank."""
        if operator.index(rank) not in range(len(self.ranks)):
            raise ValueError(f"{rank} is not a rank")
        return self._where(lambda card: self.rank_of(card) == rank)

    def suit(self, suit: Any) -> "Cards":
        """All the cards of a suit."""
        if operator.index(suit) not in range(len(self.suits) or 1):
            raise ValueError(f"{suit} is not a suit")
        return self._where(lambda card: self.suit_of(card) == suit)

    def same_rank(self, card: int) -> "Cards":
        return self.rank(self.rank_of(card))

    def same_suit(self, card: int) -> "Cards":
        return self.suit(self.suit_of(card))


class Cards:
    """Some cards, in no order, and perhaps with copies. They never change.

    They work with `for` (rising), `in`, `len`, indexing, `min`, `max`, `==`, `<=` and `>=`; and with `+`, `-`, `&`
    and `|`, whose other side may also be one card, or `Moves`.
    """

    __slots__ = ("_bits", "pack")

    def __init__(self, bits: int, pack: Numbering) -> None:
        if not isinstance(pack, Numbering):
            raise TypeError('cards come from a pack, as in FRENCH.cards("QS 2C")')
        self._bits, self.pack = bits, pack

    @property
    def bits(self) -> int:
        return self._bits

    def __iter__(self) -> Iterator[int]:
        rest, width = self.bits, self.pack.width
        while rest:
            card = ((rest & -rest).bit_length() - 1) // width
            rest -= 1 << width * card
            yield card

    def __len__(self) -> int:
        return self.bits.bit_count() if self.pack.width == 1 else sum(1 for _ in self)

    def __bool__(self) -> bool:
        return self.bits != 0

    def __getitem__(self, index: int) -> int:
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there is no card number {index} among {len(self)}")
        return tuple(self)[index]

    def count(self, card: int) -> int:
        """How many copies there are of a card."""
        if isinstance(card, str):
            raise TypeError(f"a card is a number, such as pack.card({card!r})")
        width = self.pack.width
        return self.bits >> width * card & (1 << width) - 1 if operator.index(card) >= 0 else 0

    def __contains__(self, card: Any) -> bool:
        return self.count(card) > 0

    @property
    def lowest(self) -> int:
        """NONE if there is none."""
        return min(self, default=NONE)

    @property
    def highest(self) -> int:
        """NONE if there is none."""
        return max(self, default=NONE)

    @property
    def kinds(self) -> BitSet:
        """Each different card."""
        return BitSet(list(self), self.pack.names.__getitem__)

    @property
    def most_alike(self) -> int:
        """The most copies of any one card."""
        return max(Counter(self).values(), default=0)

    def with_copies(self, least: int) -> BitSet:
        """The cards of which there are at least so many."""
        if not 1 <= operator.index(least) <= MOST_COPIES:
            raise ValueError(f"copies go from 1 to {MOST_COPIES}, unlike {least}")
        return BitSet([card for card in self if self.count(card) >= least], self.pack.names.__getitem__)

    def at_least(self, card: int) -> "Cards":
        """Those whose number is this or higher."""
        return self.pack.of(each for each in self if each >= operator.index(card))

    def run_from(self, card: int) -> "Cards":
        """One of this card, and of each next higher of its suit, up to the first that is not here."""
        suit = range(card, (card // self.pack.stride + 1) * self.pack.stride) if operator.index(card) >= 0 else ()
        return self.pack.of(itertools.takewhile(self.__contains__, suit))

    def _counted(self, other: "Cards | BitSet | int") -> Counter[int]:
        if isinstance(other, BitSet):
            return Counter(dict.fromkeys(other, MOST_COPIES))
        return Counter(other if isinstance(other, Cards) else [self.pack.checked(other)])

    def __add__(self, other: "Cards | int") -> "Cards":
        if isinstance(other, BitSet):
            return NotImplemented
        return self.pack.of((Counter(self) + self._counted(other)).elements())

    def __sub__(self, other: "Cards | BitSet | int") -> "Cards":
        return self.pack.of((Counter(self) - self._counted(other)).elements())

    def __and__(self, other: "Cards | BitSet | int") -> "Cards":
        return self.pack.of((Counter(self) & self._counted(other)).elements())

    def __or__(self, other: "Cards | BitSet | int") -> Any:
        """With a move, or with moves, it gives moves."""
        if isinstance(other, Cards):
            return self.pack.of((Counter(self) | Counter(other)).elements())
        return self.kinds | other

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cards):
            raise TypeError(f"cards can equal only cards, unlike {other!r}; use `in` for one card")
        return self.bits == other.bits

    def __le__(self, other: "Cards") -> bool:
        return not self - other if isinstance(other, Cards) else NotImplemented

    def __ge__(self, other: "Cards") -> bool:
        return not other - self if isinstance(other, Cards) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.bits)

    def _word(self, place: int) -> int:
        return ctypes.c_int64(self.bits >> 64 * place).value

    def __reduce__(self) -> tuple[Any, ...]:
        return Cards, (self.bits, self.pack)

    def __repr__(self) -> str:
        return " ".join(self.pack.names[card] for card in self) or "nothing"
