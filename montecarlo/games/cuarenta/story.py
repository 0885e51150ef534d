"""A game of Cuarenta in words."""

from collections.abc import Sequence

from ..base.state import Entry
from .about import PACK
from .moves import MOVES
from .rules import COUNTED, FELL_ON_RONDA, FORGOTTEN, FOUR, OVERLOOKED, PLAYED, RONDA_HELD, SWEPT_IN_VAIN, TABLE_NOW


def _played(who: str, number: int, run: int) -> str:
    move = MOVES[number]
    card = PACK.names[move.rank]
    if not move.takes:
        return f"{who} leaves {card} on the table."
    taken = "+".join(PACK.names[rank] for rank in move.takes)
    how = f"takes the sum {taken}" if len(move.takes) > 1 else f"matches the {taken}"
    return f"{who} plays {card} and {how}" + (f", with the run {PACK.write_packed(run)}." if run else ".")


def narrate(entry: Entry, deck: Sequence[int]) -> str:
    who, first = f"Seat {entry.seat}", entry.first
    if entry.what == PLAYED:
        return _played(who, first, entry.second)
    return {
        OVERLOOKED: f"{who} overlooks the run, so the opponents take {PACK.write_packed(first)}.",
        TABLE_NOW: f"Table: {PACK.write_packed(first)}.",
        FOUR: f"{who} has four of a kind, which wins the match.",
        RONDA_HELD: f"{who} announces a ronda." if first else f"{who} has a ronda, but at 30 or more says nothing.",
        FELL_ON_RONDA: "That card was part of a ronda: a ronda caída, to be claimed when the deal ends.",
        FORGOTTEN: f"Side {entry.seat} forgets to claim a ronda caída.",
        SWEPT_IN_VAIN: "The limpia adds no points.",
        COUNTED: f"The count: side 0 has {first} cards and side 1 has {entry.second}.",
    }[entry.what]


def conceal(entry: Entry) -> str | None:
    """A ronda's rank is never announced, so only its holder could tell that a caída fell on it."""
    return "" if (entry.what == RONDA_HELD and not entry.first) or entry.what == FELL_ON_RONDA else None
