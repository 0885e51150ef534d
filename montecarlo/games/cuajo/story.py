"""A game of Cuajo in words."""

from collections.abc import Sequence

from ...core.text import plural
from ..base.state import Entry
from . import INFINITE, rules
from .about import COUNTERS, PACK, STOCK_OUT, WIN_CLAIMED, WIN_TAKEN


def _won(who: str, how: int, card: str | None) -> str:
    if card is None:
        return f"{who} was dealt a complete hand, and wins."
    verb = {WIN_CLAIMED: "claims", WIN_TAKEN: "has taken"}.get(how, "has drawn")
    return f"{who} {verb} the {card}, and wins."


def narrate(entry: Entry, deck: Sequence[int]) -> str:
    who, first, second = f"Seat {entry.seat}", entry.first, entry.second
    card, source = PACK.names.get(first), COUNTERS.sources.get(second)
    distance = "can no longer complete its hand" if second == INFINITE else f"is {plural(second, 'card')} from complete"
    if entry.what == rules.EXTRA:
        return (
            f"The {plural(second, 'extra card')} from the stock: {PACK.write(sorted(deck[first:][:second])) or 'none'}."
        )
    return {
        rules.TURNED: f"The sowee is {card}.",
        rules.DREW: f"{who} draws {card}{', shown to all' if second else ''}.",
        rules.TOOK: f"{who} takes the {card}.",
        rules.LAID: f"{who} lays the {'sowee ' if second else ''}secret {card}.",
        rules.LOCKED: f"{who} locks {card} with it.",
        rules.DISCARDED: f"{who} discards {card}, and {distance}.",
        rules.CALLED: f"{who} calls purro, waiting for {PACK.write_set(first)}.",
        rules.LOST: f"{who} loses purro" + (f", and is penalised for {plural(first, 'turn')}." if first else "."),
        rules.WON: _won(who, first, PACK.names.get(second)),
        rules.PAID: f"Each opponent pays seat {entry.seat} {first} cents for {source and source.label}.",
        rules.DRAWN: "The stock is empty: the deal is drawn."
        if first == STOCK_OUT
        else "The deal stalls, and is drawn.",
    }[entry.what]


def conceal(entry: Entry) -> str | None:
    who, is_shown = f"Seat {entry.seat}", bool(entry.second)
    return {
        rules.DREW: None if is_shown else f"{who} draws.",
        rules.LAID: None if is_shown else f"{who} lays a secret.",
        rules.LOCKED: f"{who} locks a card with it.",
        rules.DISCARDED: f"{who} discards {PACK.names.get(entry.first)}.",
        rules.CALLED: f"{who} calls purro.",
    }.get(entry.what)
