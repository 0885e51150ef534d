"""Numbers a game's moves, and what it counts."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..core.errors import InputError
from ..core.text import listed
from ..jit.bitset import ROOM
from .counters import MAX_COUNTERS, Counters, Event, Holding, Source
from .declarations import DeclaredEvent, DeclaredHolding, DeclaredSource, Family, Statistic

MAX_PHASES = 8
_MOST_EVENTS_AND_SOURCES = 50


@dataclass(frozen=True)
class Move:
    name: str
    family: Family
    first: int  # its family's first number


def number_moves(cards: Family, families: Mapping[str, Family], phases: Sequence[str]) -> list[dict[int, Move]]:
    """For each phase. The cards keep their numbers, and each other family takes the first room that it fits."""
    if unknown := {family.phase for family in families.values()} - {"", *phases}:
        raise InputError(f"Moves are for the phase {listed(map(repr, unknown))}, which phase = public(...) must list.")
    if len(phases) > MAX_PHASES:
        raise InputError(f"A game has at most {MAX_PHASES} phases.")

    def numbered(chosen: Sequence[Family]) -> dict[int, Move]:
        found: dict[int, Move] = {}
        for family in chosen:
            starts = range(ROOM + 1 - len(family.names))
            first = next((n for n in starts if not found.keys() & range(n, n + len(family.names))), None)
            if first is None:
                raise InputError(
                    f'A decision has at most {ROOM} moves, cards included, which leaves no room for "{family.names[0]}"'
                    " and its like. Give them a phase of their own."
                )
            found |= {first + place: Move(name, family, first) for place, name in enumerate(family.names) if name}
        if len({move.name for move in found.values()}) < len(found):
            raise InputError('Each move needs a name of its own, as moves("bid {}", range(8)) gives.')
        return found

    usual = [cards, *(family for family in families.values() if not family.phase)]
    return [numbered([f for f in families.values() if phase and f.phase == phase] or usual) for phase in phases or [""]]


def number_counters(declared: Mapping[str, Any], *, is_shipped: bool) -> tuple[Counters, dict[str, int]]:
    """With the constants that the game's code reads. Limits are trusted only where they are tested."""
    counters, numbers = Counters(), {}

    def of_kind(kind: type) -> list[tuple[str, Any]]:
        return [(attribute, each) for attribute, each in declared.items() if isinstance(each, kind)]

    for attribute, event in of_kind(DeclaredEvent):
        name = event.name or attribute.lower()
        numbers[attribute] = counter = counters.reserve(name)
        label, most = event.label or name.replace("_", " "), event.most if is_shipped and event.most else math.inf
        facts = event.of_table, event.holding, event.timed, event.follow_ups, most, event.told, event.recorded
        counters.events[name] = Event(name, label, event.about, counter, *facts)
    unnamed = [] if is_shipped else [("_usual_source", DeclaredSource(""))]
    for attribute, source in [*of_kind(DeclaredSource), *unnamed]:
        name = attribute.lower().removeprefix("for_") if source.label else "other"
        numbers[attribute] = counter = counters.reserve(f"source {name}")
        counters.sources[counter] = Source(name, source.label, counter)
    numbers["_first_statistic"] = counters.end
    for attribute, statistic in of_kind(Statistic):
        numbers[attribute] = counters.reserve(attribute.lower(), statistic.size)
    numbers["_first_holding"] = counters.end
    for name, holding in of_kind(DeclaredHolding):
        every_deal = holding.exact is not None
        counter = counters.reserve(f"holding {name}", holding.most + 1 if every_deal else 1)
        about, label = holding.about[0].lower() + holding.about[1:].removesuffix("."), name.replace("_", " ")
        counters.holdings[name] = Holding(
            name, label, about, counter, holding.most, holding.whose, holding.least, every_deal
        )
        if not 0 <= holding.least <= holding.most <= 200:
            raise InputError(f"The holding {name} must lie within 0 to 200.")
    if counters.end > MAX_COUNTERS or len(counters.events) + len(counters.sources) > _MOST_EVENTS_AND_SOURCES:
        raise InputError(
            f"A game has at most {_MOST_EVENTS_AND_SOURCES} events and ways of scoring, "
            f"and {MAX_COUNTERS} counters in all."
        )
    events = counters.events.values()
    return counters, {"_usual_source": 0} | numbers | {
        "_events": sum(1 << event.counter for event in events),
        "_table_events": sum(1 << event.counter for event in events if event.of_table),
        "_announced": sum(1 << event.counter for event in events if event.told or event.of_table),
        "_silent": sum(1 << event.counter for event in events if event.told == ""),
        "_sources": sum(1 << counter for counter in counters.sources),
    }
