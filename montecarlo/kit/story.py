"""The log in words, and what the seats outside an entry's audience are told of it.

A line's blanks are {seat}, {side}, {card}, {cards}, {suit}, {move}, {number}, and with a noun {number:trick}.
"""

import ctypes
import itertools
import string
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from ..core.messages import Language, Message, all_of, as_sentence, capitalised, joined, msg
from ..core.text import listed, plural
from ..jit.bitset import BitSet
from ..jit.cards import Cards
from ..jit.layouts import EVERYONE, NO_SEAT, PLACES_OF_A_ZONE
from . import amounts
from .packs import suit_name
from .state import AWARDED, COUNTED, ENTRY_WORDS, MOVED, PAID, RESTOCKED, SAID, STOCK, Entry

if TYPE_CHECKING:
    from .info import GameInfo

BLANKS = ("seat", "side", "card", "cards", "kinds", "suit", "move", "number")
_NOUNS = {"card": amounts.cards, "point": amounts.points}


def _parts(text: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(string.Formatter().parse(text))


def check_line(text: str, values: int | None = None, blanks: Sequence[str] = BLANKS) -> None:
    found = [name for _, name, _, _ in _parts(text) if name is not None]
    if unknown := [name for name in found if name not in blanks]:
        raise ValueError(f"a line's blanks are {listed('{' + name + '}' for name in blanks)}, not {{{unknown[0]}}}")
    if values is not None and (len(found) != values or values > ENTRY_WORDS // 4):
        raise ValueError(f"this line has {plural(len(found), 'blank')} for {plural(values, 'value')}; at most 4 fit")


@dataclass(frozen=True)
class Line:
    text: str
    audience: int = EVERYONE
    otherwise: str = ""  # what the other seats are told
    laid: Sequence[int] = ()  # cards that left a hand for the middle
    is_heading: bool = False
    is_dealing: bool = False
    move: int = 0  # the number of the one that it tells of, from 1

    def is_heard_by(self, seat: int) -> bool:
        return bool(self.audience >> seat & 1)

    def for_seat(self, seat: int) -> str:
        return self.text if self.is_heard_by(seat) else self.otherwise


def _filled(line: str, values: Sequence[tuple[str, Callable[[str], object]]]) -> str:
    """A game's own line, in any language. Each value comes with its blank's name, and is given the blank's noun."""

    def say(language: Language) -> str:
        waiting, words = list(values), []
        for literal, blank, noun, _ in _parts(language.text(line)):
            words.append(literal)
            if value := next((each for each in (*waiting, *values) if each[0] == blank), None):
                words.append(language(value[1](noun or "")))
                waiting = [each for each in waiting if each is not value]
        return "".join(words)

    return capitalised(Message(say))


def _told(line: str, **values: str) -> str:
    return _filled(line, [(blank, partial(lambda value, _: value, value)) for blank, value in values.items()])


class Narrator:
    """With `names`, it speaks of people and their cards; without, of seats and in the game's notation."""

    def __init__(self, info: "GameInfo", sides: Sequence[Sequence[int]], names: Sequence[str] = ()) -> None:
        self._info, self._pack, self._sides, self._names = info, info.pack, sides, names
        self._zones = {field.zone: field.name for field, _ in info.layout.places}

    def seat(self, seat: int) -> str:
        return self._names[seat] if 0 <= seat < len(self._names) else f"seat {seat}"

    def side(self, side: int) -> str:
        seats = self._sides[side % len(self._sides)]
        if len(seats) == 1:
            return self.seat(side)
        if self._names:
            return msg("{name}’s side", name=all_of(map(self.seat, seats)))
        return f"side {side % len(self._sides)} (seats {listed(seats)})"

    def scores(self, scores: Sequence[int]) -> str:
        if not self._names:
            return f"Scores: {' '.join(map(str, scores))}."
        scorer = self.seat if self._info.for_money else self.side
        each = (joined([scorer(place), score]) for place, score in enumerate(scores))
        return msg("Scores: {scores}.", scores=joined(each, ", "))

    def _cards(self, cards: Iterable[int]) -> str:
        known = [card for card in cards if card in self._pack.names]
        return (self._pack.spoken(known) if self._names else self._pack.write(known)) or msg("nothing")

    def _value(self, blank: str, number: int, noun: str) -> object:
        """A number that its blank cannot take is written as it is."""
        match blank:
            case "seat":
                return self.seat(number)
            case "side":
                return self.side(number)
            case "cards":
                return self._cards(Cards(number % 2**256, self._pack))
            case "kinds":
                return self._cards(BitSet(number % 2**64))
            case "card" if number in self._pack.names:
                return self._cards([number])
        if noun:
            return _NOUNS[noun](number) if noun in _NOUNS else plural(number, noun)
        names = {"suit": list(map(suit_name, self._pack.suits.values())), "move": self._info.moves}.get(blank, ())
        return names[number] if 0 <= number < len(names) else str(number)

    def _said(self, entry: Entry) -> str:
        line = ctypes.string_at(entry.first).decode()
        blanks = [blank for _, blank, _, _ in _parts(line) if blank]
        numbers = (_wide(entry, k) if blank == "cards" else entry.values[4 * k] for k, blank in enumerate(blanks))
        return _filled(line, [(b, partial(self._value, b, n)) for b, n in zip(blanks, numbers, strict=True)])

    def _usual_movement(self, source: str, giver: int, target: str, taker: int, is_dealing: bool, **values: str) -> str:
        source, target = (name.replace("_", " ") for name in (source, target))
        if not source and taker != NO_SEAT:
            return msg("{seat} is dealt {cards}.", **values) if is_dealing else msg("{seat} draws {cards}.", **values)
        if giver == taker == NO_SEAT:
            return f"From the {source or 'stock'} to the {target}: {values['cards']}."
        if giver == NO_SEAT:
            return f"{values['seat']} takes {values['cards']} from the {source}."
        if taker == NO_SEAT:
            return f"{values['seat']} plays {values['cards']} to the {target}."
        if giver == taker:
            return f"{values['seat']} moves {values['cards']} to its {target}."
        return f"{self.seat(giver)} gives {values['cards']} to {values['seat']}."

    def _moved(self, entry: Entry, mover: int, is_dealing: bool) -> Line:
        source, giver = divmod(entry.first, PLACES_OF_A_ZONE)
        target, taker = divmod(entry.second, PLACES_OF_A_ZONE)
        names = "" if entry.first == STOCK else self._zones[source], self._zones[target]
        told, cards = self._info.declared_fields[names[1]].told, list(Cards(_wide(entry, 0), self._pack))
        seat = self.seat(next(seat for seat in (taker, giver, mover) if seat != NO_SEAT))

        def line(shown: str) -> str:
            is_from_stock = told and "{seat}" in told and entry.first == STOCK
            if is_from_stock and taker == NO_SEAT:
                return msg("From the stock: {cards}.", cards=shown)
            if told is None or is_from_stock:
                return capitalised(
                    self._usual_movement(names[0], giver, names[1], taker, is_dealing, seat=seat, cards=shown)
                )
            return _told(told, seat=seat, cards=shown)

        is_laid = bool(names[0]) and giver == mover and taker == NO_SEAT
        unknown = msg("a card") if entry.count == 1 else amounts.cards(entry.count)
        known = (
            self._pack.the(cards[0])
            if self._names and entry.count == 1 and not self._pack.has_signs
            else self._cards(cards)
        )
        return Line(
            line(known),
            entry.audience,
            line(unknown),
            cards if is_laid else (),
            is_dealing=is_dealing and not names[0] and taker != NO_SEAT,
        )

    def _scored(self, entry: Entry) -> str:
        label, amount = self._info.counters.sources[entry.second].label, str(entry.count)
        if entry.what == PAID:
            payer, payee = self.seat(entry.position), self.seat(entry.first)
            clause = f"{payer} pays {payee} {plural(entry.count, 'cent')}"
        elif self._info.lowest_wins:
            clause = msg("{side} is charged {amount}", side=self.side(entry.first), amount=amount)
        else:
            clause = msg("{side} scores {amount}", side=self.side(entry.first), amount=amount)
        return as_sentence(msg("{scoring} for {source}", scoring=clause, source=msg(label)) if label else clause)

    def lines(self, entries: Sequence[Entry], mover: int) -> list[Line]:
        """For one step. Cards that went the same way one after another are told at once.

        Draws for one zone after another are a deal.
        """
        told = list(_joined(entries))
        is_drawn = [False, *(entry.what == MOVED and entry.first == STOCK for entry in told), False]
        lines = (self._line(entry, mover, is_drawn[k] or is_drawn[k + 2]) for k, entry in enumerate(told))
        return [line for line in lines if line.text]

    def _line(self, entry: Entry, mover: int, is_dealing: bool) -> Line:
        if entry.what == MOVED:
            return self._moved(entry, mover, is_dealing)
        if entry.what == RESTOCKED:
            zone = self._zones[entry.first // PLACES_OF_A_ZONE].replace("_", " ")
            return Line(f"From the {zone}, {plural(entry.count, 'card')} are shuffled and go under the stock.")
        if entry.what == SAID:
            return Line(self._said(entry), entry.audience)
        if entry.what in (AWARDED, PAID):
            return Line(self._scored(entry))
        assert entry.what == COUNTED
        event = next(event for event in self._info.counters.events.values() if event.counter == entry.second)
        if event.told is not None:
            return Line(_told(event.told, seat=self.seat(entry.first)), entry.audience)
        clause = msg(event.about) if event.of_table else f"{self.seat(entry.first)}: {event.label}"
        return Line(as_sentence(clause), entry.audience)

    def move(self, seat: int, phase: int, number: int) -> Line:
        move = self._info.numbered_moves[phase][number]
        known, unknown = (
            _told(move.family.told, seat=self.seat(seat), move=name) for name in (move.name, "a secret choice")
        )
        return Line(known, 1 << seat if move.family.secret else EVERYONE, unknown)


def _wide(entry: Entry, place: int) -> int:
    return sum(entry.values[4 * place + word] % 2**64 << 64 * word for word in range(4))


def _joined(entries: Sequence[Entry]) -> Iterator[Entry]:
    for _, group in itertools.groupby(entries, lambda e: (e.first, e.second) if e.what == MOVED else object()):
        first, *others = group
        whole, cards = Entry.copy_of(first), _wide(first, 0)
        for other in others:
            whole.count, cards = whole.count + other.count, cards + _wide(other, 0)
            whole.values[:4] = [ctypes.c_int64(cards >> 64 * word).value for word in range(4)]
        yield whole
