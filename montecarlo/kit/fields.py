"""Lays a game's fields out in its state."""

import ctypes
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from ..core.errors import InputError
from ..core.text import shown
from ..jit.bitset import NONE, BitSet
from ..jit.cards import Cards
from ..jit.layouts import Field, Holds, Layout, Seen, Zone, as_stored, generated
from ..jit.structs import CACHE_LINE, Struct, setting, struct
from .declarations import Card, DeclaredField, Seat
from .house_rules import Rule
from .packs import Pack
from .state import PUBLIC_ROOM, ROOM, Agent, Public, State

_KINDS: dict[Any, Holds] = {
    Zone: Holds.ZONE,
    Cards: Holds.CARDS,
    BitSet: Holds.MOVES,
    Card: Holds.CARD,
    Seat: Holds.SEAT,
}
_VALUES = {bool: Holds.FLAG, int: Holds.NUMBER, float: Holds.FRACTION, str: Holds.WORD}
_MOST_PLACES = 64


def _common_fields() -> dict[str, Field]:
    def field(owner: Any, name: str, holds: Holds = Holds.NUMBER, **facts: Any) -> Field:
        facts.setdefault("read_only", True)
        return Field(name=name, holds=holds, offset=getattr(owner, name).offset, **facts)

    fields = [field(Public, name) for name in ("players", "sides", "scorers", "dealer", "deal_number", "stock")]
    fields += [
        field(Public, "turn", Holds.SEAT, read_only=False, may_be_none=False),
        field(State, "next_dealer", Holds.SEAT, read_only=False, may_be_none=False, seen=Seen.BY_NOBODY),
        field(Public, "is_match", Holds.FLAG, item_size=1),
        field(Public, "scores", stride=8, counted_by="scorers"),
    ]
    return {each.name: each for each in fields}


def _unplaced(name: str, declared: DeclaredField, pack: Pack) -> Field:
    kind, *more = declared.first or (None,)
    holds = _KINDS.get(kind) if callable(kind) else _VALUES.get(type(kind))
    field = Field(name=name, holds=holds or Holds.STRUCT, seen=declared.seen, offset=0, length=declared.length)
    if isinstance(kind, type) and issubclass(kind, Struct):
        return replace(field, struct=kind, item_size=ctypes.sizeof(kind))
    if not holds or (more and not all(isinstance(word, str) for word in declared.first)):
        raise InputError(
            f"The field {name} starts as a number, True or False, or one of some words; "
            f"or it is a Zone, Cards, Moves, Card or Seat. It cannot be {shown(kind)}."
        )
    if holds == Holds.ZONE and (declared.length or declared.kept):
        raise InputError(f"The zone {name} cannot be a list, or be kept from deal to deal.")
    size = 8 * pack.words if holds in (Holds.ZONE, Holds.CARDS) else 1 if holds == Holds.CARD and field.length else 8
    field = replace(field, item_size=size, words=declared.first if holds == Holds.WORD else ())
    if holds in (Holds.ZONE, Holds.CARDS, Holds.MOVES):
        first = bytes(size)
    else:
        first = as_stored(field, pack, NONE if callable(kind) else kind)
    first *= field.length or 1
    return replace(field, first=first + bytes(-len(first) % 8))


def rules_struct(key: str, rules: Mapping[str, Rule]) -> type[Struct]:
    kinds = {name: int if isinstance(rule.default, str) else type(rule.default) for name, rule in rules.items()}
    members = {name: setting(kind, prefix="rules.") for name, kind in kinds.items()}
    layout: type[Struct] = generated(
        f"{key}Rules", (Struct,), members | {"__annotations__": kinds, "read_only": True}, struct
    )
    return layout


class _Placer:
    def __init__(self, seats: int) -> None:
        self.fields, self.end, self._seats = _common_fields(), ctypes.sizeof(Public), seats

    def place(self, field: Field, each_seat: bool = False) -> None:
        if field.holds == Holds.STRUCT and field.item_size % CACHE_LINE == 0:
            self.end += -self.end % CACHE_LINE
        size = field.item_size * (field.length or 1)
        size += -size % 8
        self.fields[field.name] = replace(field, offset=self.end, stride=size if each_seat else 0)
        self.end += size * (self._seats if each_seat else 1)


def lay_out(
    key: str,
    pack: Pack,
    seats: int,
    rules: type[Struct],
    declared: Mapping[str, DeclaredField],
    member: Callable[[str], Any],
) -> Layout:
    fields = {name: _unplaced(name, each, pack) for name, each in declared.items()}
    zones = [name for name, field in fields.items() if field.holds == Holds.ZONE]
    placer = _Placer(seats)
    placer.place(Field(name="rules", holds=Holds.STRUCT, offset=0, struct=rules, item_size=ctypes.sizeof(rules)))
    placer.place(Field(name="_all_cards", holds=Holds.CARDS, offset=0, item_size=8 * pack.words))
    for number, name in enumerate(zones):
        fields[name] = replace(fields[name], zone=number)
        if fields[name].seen != Seen.BY_ALL:
            sizes = f"{name}_size{'s' if declared[name].each_seat else ''}"
            fields[name] = replace(fields[name], sizes=placer.end)
            placer.place(
                Field(name=sizes, holds=Holds.NUMBER, offset=0, first=bytes(8), read_only=True, is_size=True),
                declared[name].each_seat,
            )
    ends = {}
    for seen in Seen:
        for name, field in fields.items():
            if field.seen == seen:
                placer.place(
                    replace(field, kept=declared[name].kept), declared[name].each_seat and seen != Seen.BY_OWNER
                )
        if seen == Seen.BY_ALL and any(field.holds == Holds.STRUCT for field in fields.values()):
            placer.end += -placer.end % CACHE_LINE
        ends[seen] = placer.end
        if seen == Seen.BY_OWNER:
            own_size = max(placer.end - ends[Seen.BY_ALL], 8)
            own_size += -own_size % (CACHE_LINE if own_size > CACHE_LINE else 8)
            placer.end = ends[Seen.BY_ALL] + seats * own_size
    placed = {
        name: replace(f, stride=own_size) if name in fields and f.seen == Seen.BY_OWNER else f
        for name, f in placer.fields.items()
    }
    placed["_hand"] = next(placed[name] for name in zones if placed[name].seen == Seen.BY_OWNER)
    placed["_hand_sizes"] = placed[f"{placed['_hand'].name}_sizes"]
    placed |= {"_phase": placed["phase"]} if "phase" in placed and placed["phase"].holds == Holds.WORD else {}
    layout = Layout(
        key=key,
        pack=pack,
        fields=placed,
        seats=seats,
        public_size=ends[Seen.BY_ALL],
        own_size=own_size,
        size=placer.end,
        structs={"_state": State, "_public": Public, "_agent": Agent},
        member=member,
    )
    if layout.public_size > PUBLIC_ROOM or layout.size > ROOM or len(layout.places) > _MOST_PLACES:
        raise InputError(
            f"A game's fields may take {ROOM:,} bytes, of which {PUBLIC_ROOM:,} are public, at 8 for a number; "
            f"and it may have {_MOST_PLACES} zones, counting each seat's."
        )
    return layout
