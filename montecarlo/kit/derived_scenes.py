"""The scene of a game that brings none, from the fields that its seat may see."""

from typing import Any

from ..core.messages import msg
from ..jit.bitset import NONE
from ..jit.layouts import Field, Holds, Seen
from . import amounts
from .scenes import CardRow, MoveWords, Scene, others_of, playing, who
from .view import field_in_words

_MOST_ON_THE_TABLE = 13  # a larger heap is only remembered
_LONGEST_FACT = 40


def _shown_fields(view: Any) -> list[Field]:
    info = view._info
    fields = ((info.layout.fields[name], declared) for name, declared in info.declared_fields.items())
    return [
        field
        for field, declared in fields
        if field.seen != Seen.BY_NOBODY and field is not info.layout.fields["_hand"] and field.holds != Holds.STRUCT
        if field.holds == Holds.ZONE or (declared.told != "" and not field.length)
    ]


def _fact(view: Any, field: Field, value: Any) -> list[str]:
    if field.holds in (Holds.SEAT, Holds.CARD) and value != NONE:
        words = who(view, value) if field.holds == Holds.SEAT else view._info.pack.the(value)
    else:
        words = field_in_words(view._info, field, value)
    is_told = words and len(words) <= _LONGEST_FACT
    return [msg("{name}: {value}", name=field.name.replace("_", " "), value=words)] if is_told else []


def scene(view: Any) -> Scene:
    game, pack = view._table, view._info.pack
    table, remembered, facts = list[CardRow](), list[CardRow](), list[str]()
    of_seats: dict[int, list[str]] = {seat: [amounts.cards(game._hand_sizes[seat])] for seat in others_of(view)} | {
        view.seat: []
    }
    known: dict[int, list[str]] = {seat: [] for seat in of_seats}
    fields = _shown_fields(view)
    singled_out = [getattr(game, field.name) for field in fields if field.holds == Holds.CARD and not field.stride]
    for field in fields:
        name, value = field.name.replace("_", " "), getattr(game, field.name)
        if field.stride and field.seen == Seen.BY_ALL:
            for seat in of_seats:
                if field.holds == Holds.ZONE:
                    label = msg("{zone}, of {who}", zone=name, who=who(view, seat))
                    remembered.append(CardRow(label, list(value[seat])))
                else:
                    (known if field.holds == Holds.CARDS else of_seats)[seat] += _fact(view, field, value[seat])
        elif field.holds == Holds.ZONE:
            cards = sorted(value[view.seat] if field.stride else value, key=singled_out.__contains__)  # it lies on top
            row = CardRow(name, cards, next((card for card in singled_out if card in cards), None))
            is_in_view = len(cards) <= _MOST_ON_THE_TABLE
            (table if is_in_view else remembered).append(row)
            table += [CardRow(name, [row.marked], row.marked)] if row.marked is not None and not is_in_view else []
        else:
            facts += _fact(view, field, value[view.seat] if field.stride else value)
    facts += [msg("the stock has {amount}", amount=amounts.cards(view._public.stock))] if view._public.stock else []
    suits = [[card for card in view._hand if pack.suit_of(card) == suit] for suit in range(len(pack.suits))]
    hand = list(filter(None, suits or [list(view._hand)]))
    return Scene(
        hand=hand, table=table, facts=facts, of_seats=of_seats, remembered=remembered, remembered_of_seats=known
    )


def move_words(view: Any, number: int) -> MoveWords:
    pack, move = view._info.pack, view._info.numbered_moves[view._table._phase][number]
    card = number - move.first if move.family.of_cards else None
    if card is not None and move.name == pack.names[card] and card in view._hand:
        return playing(pack, card)
    in_hand = card is not None and card in view._hand
    return MoveWords(move.name, f"“{move.name}”", card if in_hand else None, [] if card is None or in_hand else [card])
