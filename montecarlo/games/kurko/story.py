"""A game of Kurko in words."""

from collections.abc import Sequence

from ..base.state import Entry
from .about import PACK
from .rules import PLAYED


def narrate(entry: Entry, deck: Sequence[int]) -> str:
    card = PACK.names[entry.first]
    if entry.what == PLAYED:
        return f"Seat {entry.seat} plays {card}{', its lowest: it has nothing high enough' if entry.second else ''}."
    return f"Seat {entry.seat} wins trick {entry.second} with the {card}."


def conceal(entry: Entry) -> str | None:
    return f"Seat {entry.seat} plays {PACK.names[entry.first]}." if entry.what == PLAYED else None
