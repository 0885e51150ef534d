"""A position and its moves as a player would lay them out and say them. Sheets, reviews and the page all show these."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..core.messages import as_sentence, joined, msg
from .packs import Pack


@dataclass(frozen=True)
class CardRow:
    label: str
    cards: Sequence[int]
    marked: int | None = None  # the card that matters most, such as the one to beat


@dataclass(frozen=True, kw_only=True)
class Scene:
    """Whatever is remembered was seen earlier, and is no longer in view."""

    hand: Sequence[Sequence[int]]  # in groups
    table: Sequence[CardRow] = ()
    facts: Sequence[str] = ()
    of_seats: Mapping[int, Sequence[str]] = field(default_factory=dict)  # a few words each
    remembered: Sequence[CardRow] = ()
    remembered_of_seats: Mapping[int, Sequence[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class MoveWords:
    order: str  # as in "play the 7"
    name: str  # as in "the 7" or "drawing"
    card: int | None = None  # that it is made with
    takes: Sequence[int] = ()  # from the table


def playing(pack: Pack, card: int) -> MoveWords:
    return MoveWords(msg("play {card}", card=pack.the(card)), pack.the(card), card)


def spelled_out(counts: Iterable[int]) -> list[int]:
    """Cards, from how many there are of each."""
    return [card for card, count in enumerate(counts) for _ in range(count)]


def others_of(view: Any) -> list[int]:
    """In playing order."""
    return [(view.seat + later) % view.players for later in range(1, view.players)]


def who(view: Any, seat: int) -> str:
    later = (seat - view.seat) % view.players
    if not later:
        return msg("you")
    if view.players == 2:
        return msg("your opponent")
    if not view.is_opponent(seat) and view.players == 4:
        return msg("your partner")
    if 2 * later == view.players:
        return msg("the player opposite")
    if later == 1:
        return msg("the next player")
    return (
        msg("the player before you") if later == view.players - 1 else msg("the player {n} places after you", n=later)
    )


def _score(view: Any) -> str:
    own, *others = (view.scores[(view.side + later) % view.sides] for later in range(view.sides))
    if others[1:]:
        return msg("your score is {own}; the others, in turn, have {others}", own=own, others=joined(others, ", "))
    return msg("your score is {own}, and theirs {other}", own=own, other=others[0])


@dataclass(frozen=True)
class Picture:
    """A scene with nothing left to look up, in the order in which it is read."""

    pack: Pack
    rows: Sequence[CardRow]
    hand: Sequence[Sequence[int]]
    sentences: Sequence[str]

    def lines(self) -> Iterator[str]:
        for row in self.rows:
            yield f"{row.label}: {self.pack.write(row.cards)}"
        if any(self.hand):
            yield f"you hold: {' | '.join(map(self.pack.write, self.hand))}"
        yield " ".join(self.sentences)


def picture_of(view: Any, scene: Scene, *, with_memory: bool = True) -> Picture:
    def of_seat(seat: int) -> Iterator[str]:
        notes = [*scene.of_seats.get(seat, ()), *(scene.remembered_of_seats.get(seat, ()) if with_memory else ())]
        if notes:
            yield msg("{who}: {notes}", who=who(view, seat), notes=joined(notes, ", "))

    told = [*scene.facts, *(words for seat in (view.seat, *others_of(view)) for words in of_seat(seat))]
    told += [_score(view)] if view.is_match and any(view.scores) else []
    rows = [row for row in (*(scene.remembered if with_memory else ()), *scene.table) if row.cards]
    return Picture(view._info.pack, rows, scene.hand, list(map(as_sentence, told)))
