"""A game of Porrazo in words."""

from collections.abc import Sequence

from ...core.text import plural
from ..base.state import Entry
from . import rules
from .about import PACK


def narrate(entry: Entry, deck: Sequence[int]) -> str:
    who, first, second, cards = f"Seat {entry.seat}", entry.first, entry.second, PACK.write_packed
    card = PACK.names.get(first)
    return {
        rules.PLAYED: f"{who} plays {card} and takes {cards(second)}."
        if second
        else f"{who} leaves {card} on the table.",
        rules.TABLE_NOW: f"Table: {cards(first)}.",
        rules.WAITED: f"{who}, the dealer, waits with the tendido.",
        rules.LAID: f"{who} lays the tendido: {cards(first)} and {cards(second)}.",
        rules.SPARE: f"The spare cards {cards(first)} go on the table, which now holds {cards(second)}.",
        rules.ANNOUNCED: f"{who} announces a {'ronda' if first == 2 else 'rondine'}.",
        rules.STRUCK: f"Porrazo! It holds {plural(first, 'point')} until the next play.",
        rules.COUNTERED: f"{who} plays the third {card}. Counter porrazo! It holds {plural(second, 'point')} instead.",
        rules.SAINTED: f"{who} plays the fourth {card}. San Benito wins the match!",
        rules.TOO_LATE: f"{who} plays {card}, too late to have any effect.",
        rules.SWEPT: f"{who} made the last capture and takes what is on the table: {cards(first)}.",
        rules.COUNTED: f"The count: side {entry.seat} has {plural(first, 'card')}.",
    }[entry.what]
