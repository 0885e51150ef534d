"""A scoresheet as a game record. Its moves stand in the order played, or under their players' names."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from ..analysis.options import read_setup, with_score
from ..core.errors import InputError
from ..core.text import listed, plural, shown
from ..kit.scoresheet import Deal, Scoresheet, Word
from ..kit.typed_position import check_copies
from ..simulation.setup import Setup
from .play import Play, move_meant, position_of
from .sheet_layout import SheetText, sheets_in

_MOST_WORDS = 130  # of one deal


@dataclass(frozen=True)
class _Reading:
    record: dict[str, Any]
    played: list[tuple[int, Word]]  # each card, with its seat


def _played(setup: Setup, deals: Sequence[Deal]) -> Play:
    pack = Counter(setup.deck)
    setup = setup if deals[1:] or setup.scores else replace(setup, unit="deal")
    decks = [deal.top + list((pack - Counter(deal.top)).elements()) for deal in deals]
    game = Play(setup, decks=decks, chances=[], narrate=False)
    for number, deal in enumerate(deals, 1):
        if game.over:
            raise InputError(f"The match is over after {plural(number - 1, 'deal')}, but the moves go on.")
        for place, move in enumerate(deal.moves, 1):
            if game.over:
                break
            try:
                game.play(move_meant(game, move))
            except InputError as error:
                raise InputError(f"deal {number}, move {place}: {error}") from None
    return game


class _Reader:
    """Of one way to read a sheet: by these `names`, or in order if there are none."""

    def __init__(self, setup: Setup, words: Sequence[Word], names: Sequence[str]) -> None:
        self._setup, self._words, self._names = setup, words, names
        self._game = setup.game.playing(setup.new_state())

    def _next_deal(self, sheet: Scoresheet) -> Deal:
        if not (reader := self._setup.game.supplied("scoresheet")):
            raise InputError("its moves do not show every hand, so it needs a record with its deck.")
        deal: Deal = reader.read_deal(sheet)
        check_copies(self._setup.game, self._setup.players, self._setup.rules, deal.top)
        _played(replace(self._setup, scores=()), [deal])
        return deal

    def read(self, *, explain: bool = False) -> _Reading:
        sheet, deals = Scoresheet(self._setup.game.pack, self._game, self._words, self._names), list[Deal]()
        while sheet or not deals:
            start = len(sheet.played)
            try:
                deals.append(self._next_deal(sheet))
            except InputError as error:
                first = sheet.played[start][1].place if sheet.played[start:] else len(self._words)
                gap = self._gap(self._words[first:]) if explain and not self._names else ""
                reason = str(error).removeprefix("deal 1, ")
                raise InputError(
                    f"deal {len(deals) + 1}{', ' if reason != str(error) else ': '}{reason}{gap}"
                ) from None
            sheet.deals += 1
        game = _played(self._setup, deals)
        if game.turn is not None or position_of(game).state.dealt > len(deals[-1].top):
            raise InputError(
                "It stops in the middle of a deal. Write every card dealt, to the end of the deal or match."
            )
        return _Reading(game.record(), sheet.played)

    def _fits(self, words: Sequence[Word]) -> bool:
        with suppress(InputError):
            return bool(self._next_deal(Scoresheet(self._setup.game.pack, self._game, words)))
        return False

    def _gap(self, words: Sequence[Word]) -> str:
        """Where one more card would make these start with a legal deal. A line that is short is the likeliest."""
        pack, words = self._setup.game.pack, words[:_MOST_WORDS]
        moves = [word for word, before in zip(words, [None, *words], strict=False) if _is_move(word, before, pack)]
        lengths = Counter(word.line for word in moves)
        short = [line for line, count in lengths.items() if count + 1 == Counter(lengths.values()).most_common(1)[0][0]]
        for lines in ([short] if short else []) + [list(lengths)]:
            found = [line for line in lines if any(map(self._fits, _with_one_more(words, line, pack)))]
            if found:
                where = f"on line {found[0]}" if len(found) == 1 else f"from line {found[0]} to line {found[-1]}"
                return f" A card may be left out, somewhere {where}."
        return ""


def _is_move(word: Word, before: Word | None, pack: Any) -> bool:
    return word.text in pack.names.values() and not (before and before.text == "+")


def _with_one_more(words: Sequence[Word], line: int, pack: Any) -> Iterator[list[Word]]:
    places = [place for place, word in enumerate(words) if word.line == line]
    for place in range(places[0], places[-1] + 2):
        for card in pack.names.values():
            yield [*words[:place], Word(card, line, 0), *words[place:]]


def _seats_named(reading: _Reading, players: int) -> dict[int, str] | None:
    """None unless each name stands before the moves of just one seat, or before one round that it leads."""
    pairs = {(seat, word.label) for seat, word in reading.played if word.opens and word.label}
    starts = [place for place, (_, word) in enumerate(reading.played) if word.opens and word.label]
    if len(pairs) == players and any(end - start > players for start, end in itertools.pairwise(starts)):
        return None
    return dict(pairs) if len(dict(pairs)) == len({name for _, name in pairs}) == len(pairs) else None


def _labels_only_count(reading: _Reading, players: int) -> bool:
    """Whether they open whole rounds, as the numbers of tricks do."""
    return all(place % players == 0 for place, (_, word) in enumerate(reading.played) if word.opens and word.label)


def _with_names(reading: _Reading, names: Sequence[str]) -> dict[str, Any]:
    return reading.record | ({"names": list(names)} if names and not all(map(str.isdecimal, names)) else {})


def _in_order(setup: Setup, text: SheetText, labels: Sequence[str], *, explain: bool) -> dict[str, Any]:
    reading = _Reader(setup, text.words, ()).read(explain=explain)
    if (named := _seats_named(reading, setup.players)) is not None:
        return _with_names(
            reading, [named[seat] for seat in sorted(named)] if len(named) == setup.players else text.names
        )
    are_numbers = all(map(str.isdecimal, labels))
    if _labels_only_count(reading, setup.players):
        are_names = len(labels) == setup.players and not are_numbers
    else:
        are_names = len(labels) == setup.players or (len(labels) <= 2 * setup.players and not are_numbers)
    if are_names:
        raise InputError(
            f"The labels {listed(map(shown, labels))} look like players' names, but do not fit the turns of "
            f"{setup.players} players. Use one name for each player, or take the labels out."
        )
    return _with_names(reading, text.names)


def _record_of(text: SheetText) -> dict[str, Any]:
    if text.fault:
        raise text.fault
    settings, labels = dict(text.settings), list(dict.fromkeys(word.label for word in text.words if word.label))
    players, score = settings.pop("players", len(text.names) or None), settings.pop("score", None)
    if players is None and len(labels) in text.game.players and not any(map(str.isdecimal, labels)):
        players = len(labels) if sum(word.opens for word in text.words) > len(labels) else None
    setup = with_score(read_setup(text.game.name, players, settings, "match"), score)
    if len(labels) != setup.players:
        return _in_order(setup, text, labels, explain=True)

    names = [name.title() for name in text.names] if set(map(str.title, text.names)) == set(labels) else labels
    are_numbers = all(map(str.isdecimal, labels))
    records, faults = list[dict[str, Any]](), list[InputError]()
    for read in (
        lambda: _with_names(_Reader(setup, text.words, names).read(), names),
        lambda: _in_order(setup, text, labels, explain=are_numbers and not records),
    ):
        try:
            records.append(read())
        except InputError as error:
            faults.append(error)
    if not records:
        raise faults[are_numbers]
    opens_each_round = sum(word.opens for word in text.words) * setup.players >= len(records[0]["moves"])
    if not are_numbers and opens_each_round and records[0]["decks"] != records[-1]["decks"]:
        raise InputError("A name could stand before that player's cards, or before a trick. Write one move a name.")
    return records[-1] if are_numbers else records[0]


def records_of_sheets(text: str) -> Iterator[dict[str, Any] | InputError]:
    """An error stands for a sheet that cannot be read."""
    try:
        sheets = list(sheets_in(text))
    except InputError as error:
        yield error
        return
    for number, sheet in enumerate(sheets, 1):
        try:
            yield _record_of(sheet)
        except InputError as error:
            yield InputError(f"sheet {number}, {error}") if sheets[1:] else error
