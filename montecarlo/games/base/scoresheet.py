"""The moves of a scoresheet, from which a game's `read_deal` works out the deck."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any

from ...core.errors import InputError
from ...core.text import shown
from .notation import Pack


@dataclass
class Deal:
    top: list[int] = field(default_factory=list)  # the first cards of its deck
    moves: list[str] = field(default_factory=list)


@dataclass
class Scoresheet:
    pack: Pack
    state: Any  # of the table, to try things on
    words: deque[tuple[int, str]]  # those still to be read, each with its line; a card is in the pack's notation

    def takes(self, *words: str) -> bool:
        """Reads these words, if they come next."""
        found = len(self.words) >= len(words) and all(self.words[k][1] == word for k, word in enumerate(words))
        for _ in words * found:
            self.words.popleft()
        return found

    def card(self) -> int:
        if not self.words:
            raise InputError(
                "It stops while cards are still in hand. "
                "Write every card dealt, in turn, even if the match ended first."
            )
        line, word = self.words.popleft()
        try:
            (card,) = self.pack.read(word)
        except (InputError, ValueError):
            raise InputError(
                f"On line {line}, {shown(word)} stands where a card should. {self.pack.reader.hint}"
            ) from None
        return card


def dealt_in_turn(played: list[int], players: int) -> list[int]:
    """A batch's cards as they came off the deck, given the order in which they were played."""
    return [card for seat in range(players) for card in played[seat::players]]
