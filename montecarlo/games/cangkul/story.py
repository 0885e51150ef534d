"""A game of Cangkul in words."""

from ..base.counters import NONE
from ..base.state import Entry
from .about import MAX_TRICKS, PACK
from .rules import DUG, PASSED, PICKED_UP, PLAYED, TRICK_WON, WENT_OUT


def narrate(entry: Entry) -> str:
    who, first, second = f"Seat {entry.seat}", entry.first, entry.second
    if entry.what == PLAYED:
        return f"{who} {'follows with' if second else 'leads'} {PACK.names[first]}."
    if entry.what == DUG:
        outcome = "the stock runs out" if second == NONE else f"plays the {PACK.names[second]} that comes"
        return f"{who} digs, keeps {PACK.write_set(first)}, and {outcome}."
    if entry.what == PASSED:
        return f"{who} has no {list(PACK.suits.values())[first]} and passes."
    if entry.what == TRICK_WON:
        return f"{who} wins trick {second} with the {PACK.names[first]}."
    if entry.what == PICKED_UP:
        return f"{who} picks up the {PACK.names[first]}."
    return f"{who} is out." if entry.what == WENT_OUT else f"Nobody has won after {MAX_TRICKS:,} tricks: a stall."
