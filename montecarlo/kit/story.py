"""The log in words, and what the seats outside an entry's audience are told of it.

A line's blanks are {seat}, {side}, {card}, {cards}, {suit}, {move}, {number}, and with a noun {number:trick}.
"""

import ctypes
import itertools
import string
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..core.text import listed, plural
from ..jit.bitset import BitSet
from ..jit.cards import Cards
from ..jit.layouts import EVERYONE, NO_SEAT, PLACES_OF_A_ZONE
from .state import AWARDED, COUNTED, ENTRY_WORDS, MOVED, PAID, RESTOCKED, SAID, STOCK, Entry

if TYPE_CHECKING:
    from .info import GameInfo

BLANKS = ("seat", "side", "card", "cards", "kinds", "suit", "move", "number")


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

    def for_seat(self, seat: int) -> str:
        return self.text if self.audience >> seat & 1 else self.otherwise


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


class Narrator:
    def __init__(self, info: "GameInfo", sides: Sequence[Sequence[int]]) -> None:
        self._info, self._pack, self._sides = info, info.pack, sides
        self._zones = {field.zone: field.name for field, _ in info.layout.places}

    def side(self, side: int) -> str:
        seats = self._sides[side % len(self._sides)]
        return f"side {side % len(self._sides)} (seats {listed(seats)})" if len(seats) > 1 else f"seat {side}"

    def _value(self, blank: str, noun: str | None, number: int) -> str:
        """A number that its blank cannot take is written as it is."""
        names: Any = {"card": self._pack.names, "suit": dict(enumerate(self._pack.suits.values()))}
        names["move"] = dict(enumerate(self._info.moves))
        match blank:
            case "seat":
                return f"seat {number}"
            case "side":
                return self.side(number)
            case "cards":
                return (
                    " ".join(self._pack.names.get(card, "?") for card in Cards(number % 2**256, self._pack))
                    or "nothing"
                )
            case "kinds":
                return " ".join(self._pack.names.get(card, "?") for card in BitSet(number % 2**64)) or "nothing"
        return plural(number, noun) if noun else str(names.get(blank, {}).get(number, number))

    def _said(self, entry: Entry) -> Iterator[str]:
        place = 0
        for words, blank, noun, _ in _parts(ctypes.string_at(entry.first).decode()):
            yield words
            if blank:
                yield self._value(blank, noun, _wide(entry, place) if blank == "cards" else entry.values[4 * place])
                place += 1

    def _usual_movement(self, source: str, giver: int, target: str, taker: int, is_dealing: bool) -> str:
        source, target = (name.replace("_", " ") for name in (source, target))
        if not source and taker != NO_SEAT:
            return "{seat} is dealt {cards}." if is_dealing else "{seat} draws {cards}."
        if giver == taker == NO_SEAT:
            return f"From the {source or 'stock'} to the {target}: {{cards}}."
        if giver == NO_SEAT:
            return f"{{seat}} takes {{cards}} from the {source}."
        if taker == NO_SEAT:
            return f"{{seat}} plays {{cards}} to the {target}."
        return (
            f"{{seat}} moves {{cards}} to its {target}."
            if giver == taker
            else f"seat {giver} gives {{cards}} to {{seat}}."
        )

    def _moved(self, entry: Entry, mover: int, is_dealing: bool) -> Line:
        source, giver = divmod(entry.first, PLACES_OF_A_ZONE)
        target, taker = divmod(entry.second, PLACES_OF_A_ZONE)
        names = "" if entry.first == STOCK else self._zones[source], self._zones[target]
        told = self._info.declared_fields[names[1]].told
        if told and "{seat}" in told and entry.first == STOCK and taker == NO_SEAT:
            told = "From the stock: {cards}."
        elif told is None or (entry.first == STOCK and "{seat}" in told):
            told = self._usual_movement(names[0], giver, names[1], taker, is_dealing)
        seat = next(seat for seat in (taker, giver, mover) if seat != NO_SEAT)
        cards = self._value("cards", None, _wide(entry, 0)), "a card" if entry.count == 1 else f"{entry.count} cards"
        known, unknown = (_sentence(told.format(seat=f"seat {seat}", cards=each)) for each in cards)
        return Line(known, entry.audience, unknown)

    def _scored(self, entry: Entry) -> str:
        label = self._info.counters.sources[entry.second].label
        reason = f" for {label}." if label else "."
        if entry.what == PAID:
            return f"Seat {entry.position} pays seat {entry.first} {plural(entry.count, 'cent')}{reason}"
        return f"{self.side(entry.first)} {'is charged' if self._info.lowest_wins else 'scores'} {entry.count}{reason}"

    def lines(self, entries: Sequence[Entry], mover: int) -> list[Line]:
        """For one step. Cards that went the same way one after another are told at once."""
        takers = {entry.second for entry in entries if entry.what == MOVED and entry.first == STOCK}
        is_dealing = len(takers) > 1
        return [line for entry in _joined(entries) if (line := self._line(entry, mover, is_dealing)).text]

    def _line(self, entry: Entry, mover: int, is_dealing: bool) -> Line:
        if entry.what == MOVED:
            return self._moved(entry, mover, is_dealing)
        if entry.what == RESTOCKED:
            zone = self._zones[entry.first // PLACES_OF_A_ZONE].replace("_", " ")
            return Line(f"From the {zone}, {plural(entry.count, 'card')} are shuffled and go under the stock.")
        if entry.what == SAID:
            return Line(_sentence("".join(self._said(entry))), entry.audience)
        if entry.what in (AWARDED, PAID):
            return Line(_sentence(self._scored(entry)))
        assert entry.what == COUNTED
        event = next(event for event in self._info.counters.events.values() if event.counter == entry.second)
        usual = f"{event.about}." if event.of_table else f"{{seat}}: {event.label}."
        told = usual if event.told is None else event.told
        return Line(_sentence(told.replace("{seat}", f"seat {entry.first}")), entry.audience)

    def move(self, seat: int, phase: int, number: int) -> Line:
        move = self._info.numbered_moves[phase][number]
        known, unknown = (
            _sentence(move.family.told.format(seat=f"seat {seat}", move=name))
            for name in (move.name, "a secret choice")
        )
        return Line(known, 1 << seat if move.family.secret else EVERYONE, unknown)


def _wide(entry: Entry, place: int) -> int:
    return sum(entry.values[4 * place + word] % 2**64 << 64 * word for word in range(4))


def _joined(entries: Sequence[Entry]) -> Iterator[Entry]:
    for _, group in itertools.groupby(entries, lambda e: (e.first, e.second) if e.what == MOVED else object()):
        first, *others = group
        joined, cards = Entry.copy_of(first), _wide(first, 0)
        for other in others:
            joined.count, cards = joined.count + other.count, cards + _wide(other, 0)
            joined.values[:4] = [ctypes.c_int64(cards >> 64 * word).value for word in range(4)]
        yield joined
