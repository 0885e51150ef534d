"""A game of Kurko in words."""

from ..base.state import Entry
from .about import PACK
from .rules import PLAYED


def narrate(entry: Entry) -> str:
    card = PACK.names[entry.first]
    if entry.what == PLAYED:
        return f"Seat {entry.seat} plays {card}{', its lowest: it has nothing high enough' if entry.second else ''}."
    return f"Seat {entry.seat} wins trick {entry.second} with the {card}."
