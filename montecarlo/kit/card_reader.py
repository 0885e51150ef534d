"""Reads cards as people write them: `10H`, `♥10`, `as de oros`, `10-J-Q`, `55JK2`."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from ..core.errors import InputError
from ..core.text import plain, shown

_SEPARATORS = re.compile(r"[\s,;\-–]+")
_PICTURES = re.compile("[\U0001f0a1-\U0001f0df]")
_JOINING_WORDS = ("of", "de")
_LONGEST_NAME = 3  # words
_LONGEST_RUN = 400  # letters


def _picture_in_words(picture: re.Match[str]) -> str:
    name = unicodedata.name(picture[0], picture[0]).removeprefix("PLAYING CARD ")
    return f" {'joker' if name.endswith('JOKER') else name} "


def words_of(text: str) -> list[str]:
    return [word for word in _SEPARATORS.split(_PICTURES.sub(_picture_in_words, text)) if plain(word)]


@dataclass(frozen=True)
class CardReader:
    ranks: Mapping[str, int]  # by each plain name
    suits: Mapping[str, int]  # by each plain name, what it adds to a card's number
    needs_suit: bool
    hint: str

    @cached_property
    def _cards(self) -> dict[str, int]:
        """By each name. Where two could be read alike, the later entries win."""
        pairs = [
            (rank, suit, number + more) for rank, number in self.ranks.items() for suit, more in self.suits.items()
        ]
        forms = ["{1}{0}", "{1} {0}", "{0}{1}", "{0} {1}", *(f"{{0}} {word} {{1}}" for word in _JOINING_WORDS)]
        cards = {form.format(rank, suit): card for form in forms for rank, suit, card in pairs}
        return cards if self.needs_suit else cards | dict(self.ranks)

    @cached_property
    def _short_card(self) -> re.Pattern[str]:
        """In a run with no spaces, 1 is no ace, since 11 could as well be a jack."""
        ranks, suits = (
            [name for name in names if len(name) == 1 or name == "10"] for names in (self.ranks, self.suits)
        )
        rank, suit = "|".join(name for name in ranks if name != "1"), f"[{''.join(suits)}]"
        return re.compile(f"(?:{rank}){suit}" + ("?" if not self.needs_suit else ""))

    def find(self, name: str) -> int | None:
        return self._cards.get(plain(name))

    def at_start(self, words: Sequence[str]) -> list[tuple[tuple[int, ...], int]]:
        """Each way to read the first words: the cards, and how many words that takes. The longest comes first."""
        counts = range(min(_LONGEST_NAME, len(words)), 0, -1)
        ways = [((card,), n) for n in counts if (card := self.find(" ".join(words[:n]))) is not None]
        run = plain(words[0])
        parts = self._short_card.findall(run) if len(run) <= _LONGEST_RUN else []
        if self.find(run) is None and "".join(parts) == run:
            return [*ways, (tuple(self._cards[part] for part in parts), 1)]
        return list(ways)

    def read(self, text: str) -> list[int]:
        """Commas settle which rank a suit goes with, unless one stands within a card."""
        with suppress(InputError):
            return [card for part in re.split("[,;]", text) for card in self._read(part)]
        return self._read(text)

    def _read(self, text: str) -> list[int]:
        words = words_of(text)
        readings: dict[int, set[tuple[int, ...]]] = {0: {()}}  # by how many words they take; two are enough to refuse
        for start in range(len(words)):
            for cards, count in self.at_start(words[start : start + _LONGEST_NAME]) if start in readings else ():
                readings.setdefault(start + count, set()).update(known + cards for known in sorted(readings[start])[:2])
        if len(words) not in readings:
            stuck = max(readings)
            within_card = stuck > 0 and plain(words[stuck]) in _JOINING_WORDS
            raise InputError(self._refusal(words[stuck - within_card :]))
        if len(readings[len(words)]) > 1:
            raise InputError(
                f"{shown(text)} can be read in more than one way. Put commas between the cards. {self.hint}"
            )
        return list(*readings[len(words)])

    def _refusal(self, words: Sequence[str]) -> str:
        if re.fullmatch(r"1[1-4]", words[0]) and not self.needs_suit:
            return f"{shown(words[0])} could be one card or two, so it is not a card of this pack. {self.hint}"
        count = _LONGEST_NAME if words[1:] and plain(words[1]) in _JOINING_WORDS else 1
        return f"{shown(' '.join(words[:count]))} is not a card of this pack. {self.hint}"
