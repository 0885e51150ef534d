"""What a player types at the table. A game's `read_position` turns it into that seat's position."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Literal, TypeVar

from ..core.errors import InputError
from ..core.messages import msg
from ..core.text import as_typed, fold, plural, shown, whole_number, whole_numbers
from .house_rules import HouseRules
from .info import GameInfo
from .scores import read_scores

Reading = TypeVar("Reading")


class Takes(Enum):
    CARDS = auto()
    WORDS = auto()  # some of the option's own
    NUMBERS = auto()
    NUMBER = auto()


@dataclass(frozen=True)
class PositionOption:
    """An option of `advise`, and a field of the page."""

    about: str
    label: str
    takes: Takes = Takes.CARDS
    words: Mapping[str, str] = field(default_factory=dict)  # each with its label
    by_player: Literal["", "all", "others"] = ""  # its entries are as in 1:5S
    repeats: str = ""  # another option, that lists its cards too
    main: bool = False  # the page shows it from the start

    @property
    def lists(self) -> bool:
        """A second one must not replace the first."""
        return self.takes != Takes.NUMBER and (self.takes != Takes.WORDS or bool(self.by_player))


class Piles(dict[str, list[int]]):
    """The cards of a typed position, by option, as a move leaves them for the next question."""

    def __missing__(self, name: str) -> list[int]:
        return self.setdefault(name, [])

    def move(self, cards: Iterable[int], source: str, target: str) -> None:
        for card in list(cards):
            if card in self[source]:  # else it was only assumed
                self[source].remove(card)
            self[target].append(card)


@dataclass(frozen=True)
class Payout:
    """For one way of winning."""

    way: str
    items: dict[str, int]  # in cents, from each opponent
    from_each_opponent: int
    in_all: int


class AlreadyWonError(InputError):
    def __init__(self, payouts: list[Payout], view: Any, echo: dict[str, str]) -> None:
        super().__init__("That hand is complete: you have won, and there is nothing to choose.")
        self.payouts, self.view, self.echo = payouts, view, echo


@dataclass
class TypedPosition:
    game: GameInfo
    players: int
    rules: HouseRules
    options: Mapping[str, object]
    attempt: int = 0
    readings: int = 1
    echo: dict[str, str] = field(default_factory=dict)  # the cards as understood, in words
    assumed: list[str] = field(default_factory=list)

    def choose(self, readings: Sequence[Reading]) -> Reading:
        """One of the ways to fill in what was not typed. If no deal agrees with it, the next attempt takes the next."""
        self.readings = len(readings)
        return readings[self.attempt]

    def given(self, name: str) -> bool:
        return self.options.get(name) is not None

    def words(self, name: str) -> list[str]:
        typed = self.options.get(name)
        text = " ".join(map(as_typed, typed if isinstance(typed, list | tuple) else [] if typed is None else [typed]))
        words = re.findall(r"[^\s,;]+", re.sub(r"\s*:\s*", ":", text))
        return [] if [fold(word) for word in words] in (["none"], ["empty"], [""]) else words

    def read(self, name: str, text: object) -> list[int]:
        """The cards in some part of an option."""
        try:
            return self.game.pack.read(text)
        except InputError as error:
            raise InputError(f"--{name.replace('_', '-')}: {error}") from None

    def cards(self, name: str, most: int = 128) -> list[int]:
        cards = self.read(name, self.options[name]) if self.words(name) else []
        if len(cards) > most:
            raise InputError(f"--{name} has {plural(len(cards), 'card')}, but can have at most {most} here.")
        if cards:
            self.echo[name] = self.game.pack.in_words(cards)
        return cards

    def hand(self, most: int) -> list[int]:
        if not (cards := self.cards("hand", most)):
            raise InputError("--hand needs at least one card.")
        return cards

    def number(self, name: str, least: int, most: int) -> int | None:
        return whole_number(self.options[name], f"--{name}", least, most) if self.given(name) else None

    def numbers(self, name: str, count: int, least: int, most: int) -> list[int] | None:
        return whole_numbers(self.options[name], f"--{name}", count, least, most) if self.given(name) else None

    def by_player(self, name: str, example: str) -> list[tuple[int, str]]:
        """Entries such as 1:ronda, where the number counts seats on from the player's own."""
        entries = []
        for word in self.words(name):
            later, _, what = word.partition(":")
            if not (later in map(str, range(self.players)) and bool(what) == (":" in example)):
                raise InputError(
                    f"--{name} takes entries like {example}, from 0 to {self.players - 1}, not {shown(word)}."
                )
            entries.append((int(later), what))
        return entries

    def cards_by_player(self, name: str) -> list[list[int]]:
        """Entries such as 1:5S 7S. The lists are in playing order, from the player's own."""
        before, *entries = re.split(r"(?<![^\s,;])(\d+):", " ".join(self.words(name)))
        if before.strip() or not set(entries[::2]) <= set(map(str, range(self.players))):
            example, option = f"1:{self.game.pack.names[1]}", name.replace("_", "-")
            raise InputError(
                f"--{option} takes entries like {example}, from 0 to {self.players - 1}, "
                f"not {shown(self.options[name])}."
            )
        cards: list[list[int]] = [[] for _ in range(self.players)]
        for later, text in zip(entries[::2], entries[1::2], strict=True):
            cards[int(later)] += self.read(name, text)
        if any(cards):
            told = (f"{self.who(later)}: {self.game.pack.in_words(own)}" for later, own in enumerate(cards) if own)
            self.echo[name] = "; ".join(told)
        return cards

    def who(self, later: int) -> str:
        return ("you", "the next player")[later] if later < 2 else f"the player {later} after you"

    def check_copies(self, *groups: list[int]) -> None:
        check_copies(self.game, self.players, self.rules, [card for group in groups for card in group])

    def set_scores(self, game: Any) -> None:
        """Own side first, then the others in playing order. Giving them makes the question one about the match."""
        state = game._state
        scores = (
            read_scores(self.game, self.players, self.rules, self.options["score"]) if self.given("score") else None
        )
        state.is_match = scores is not None
        if scores is None:
            self.assumed.append(msg("no score was given, so the aim is to do best in this deal"))
        for later, score in enumerate(scores or ()):
            state.scores[(state.turn + later) % state.sides] = score


def check_copies(game: GameInfo, players: int, rules: HouseRules, cards: list[int]) -> None:
    pack = Counter(game.deck(players, rules))
    for card, count in Counter(cards).items():
        if count > pack[card]:
            raise InputError(f"That makes {count} of the {game.pack.in_words([card])}, but the pack has {pack[card]}.")
