"""A game of Cangkul in words."""

from collections.abc import Sequence

from ...core.text import plural
from ..base.counters import NONE
from ..base.state import Entry
from .about import MAX_TRICKS, PACK
from .rules import DUG, PASSED, PICKED_UP, PLAYED, TRICK_WON, WENT_OUT


def _dug(entry: Entry, kept: str) -> str:
    outcome = "the stock runs out" if entry.second == NONE else f"plays the {PACK.names[entry.second]} that comes"
    return f"Seat {entry.seat} digs, keeps {kept}, and {outcome}."


def narrate(entry: Entry, deck: Sequence[int]) -> str:
    who, first, second = f"Seat {entry.seat}", entry.first, entry.second
    if entry.what == PLAYED:
        return f"{who} {'follows with' if second else 'leads'} {PACK.names[first]}."
    if entry.what == DUG:
        return _dug(entry, PACK.write_set(first))
    if entry.what == PASSED:
        return f"{who} has no {list(PACK.suits.values())[first]} and passes."
    if entry.what == TRICK_WON:
        return f"{who} wins trick {second} with the {PACK.names[first]}."
    if entry.what == PICKED_UP:
        return f"{who} picks up the {PACK.names[first]}."
    return f"{who} is out." if entry.what == WENT_OUT else f"Nobody has won after {MAX_TRICKS:,} tricks: a stall."


def conceal(entry: Entry) -> str | None:
    return _dug(entry, plural(entry.first.bit_count(), "card")) if entry.what == DUG else None
