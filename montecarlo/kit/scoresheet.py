"""The moves of a scoresheet, from which a game's `read_deal` works out the deck."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ..core.errors import InputError
from ..core.text import shown
from .packs import Pack


@dataclass(frozen=True)
class Word:
    text: str  # a card is in the pack's notation
    line: int
    place: int  # among the sheet's words
    label: str = ""  # the name that it stands under
    opens: bool = False  # it comes straight after that name


@dataclass
class Deal:
    top: list[int] = field(default_factory=list)  # the first cards of its deck
    moves: list[str] = field(default_factory=list)


class Scoresheet:
    """With `names`, by seat, each seat's moves are taken from under its name. Otherwise they are taken in order."""

    def __init__(self, pack: Pack, game: Any, words: Iterable[Word], names: Iterable[str] = ()) -> None:
        self.pack, self.game, self._names = pack, game, list(names)  # the game is to try things on
        self._under = defaultdict[str, deque[Word]](deque)
        for word in words:
            self._under[word.label if self._names else ""].append(word)
        self.deals = 0  # read so far
        self.played: list[tuple[int, Word]] = []  # each card, with its seat
        self._seat = 0

    def __bool__(self) -> bool:
        return any(self._under.values())

    def turn_to(self, place: int) -> None:
        """To the player who comes so many after the dealer's next."""
        self._seat = (self.deals + place) % self.game.players

    def _coming(self) -> deque[Word]:
        own = self._under[self._names[self._seat] if self._names else ""]
        return min(filter(None, (own, self._under[""])), key=lambda words: words[0].place, default=own)

    def takes(self, *texts: str) -> bool:
        """Reads these words, if they come next."""
        words = self._coming()
        found = len(words) >= len(texts) and all(words[k].text == text for k, text in enumerate(texts))
        for _ in texts * found:
            words.popleft()
        return found

    def card(self) -> int:
        return self._next_card()[0]

    def played_by(self, place: int) -> int:
        self.turn_to(place)
        card, word = self._next_card()
        self.played.append((self._seat, word))
        return card

    def _next_card(self) -> tuple[int, Word]:
        if not (words := self._coming()):
            whose = f" by {self._names[self._seat]}" if self._names else ""
            hint = f"Write every card played{whose}, even if the match ended first."
            raise InputError(f"It stops while cards are still in hand. {hint}")
        word = words.popleft()
        try:
            (card,) = self.pack.read(word.text)
        except ValueError:
            hint = self.pack.reader.hint
            raise InputError(f"On line {word.line}, {shown(word.text)} stands where a card should. {hint}") from None
        return card, word


def dealt_in_turn(played: list[int], players: int) -> list[int]:
    """A batch's cards as they came off the deck, given the order in which they were played."""
    return [card for seat in range(players) for card in played[seat::players]]
