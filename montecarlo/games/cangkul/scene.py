"""A Cangkul position and its moves, as a player would lay them out and say them."""

from ...core.messages import all_of, msg
from ...kit import amounts
from ...kit.packs import suit_name
from ...kit.scenes import CardRow, MoveWords, Scene, others_of, playing, who
from . import SUITS
from .rules import PACK
from .view import View


def _voids(view: View, seat: int) -> list[str]:
    lacked = [suit_name(name) for suit, name in enumerate(PACK.suits.values()) if view.lacks(seat, suit)]
    return [msg("now known to lack {suits}", suits=all_of(lacked))] if lacked and view.hand_sizes[seat] else []


def scene(view: View) -> Scene:
    game, others = view._table, others_of(view)
    trick, passers = list(game.trick_cards)[: game.in_trick], list(game.passers)[: view.passes]
    stock = amounts.cards(view.stock)
    facts = [msg("the stock has {amount}", amount=stock) if view.stock else msg("the stock is empty")]
    if game.turn == view.seat:
        facts.insert(0, msg("you lead") if view.leading else msg("you follow"))
    picked_up = [CardRow(msg("picked up by {who}", who=who(view, seat)), list(view.shown(seat))) for seat in others]
    return Scene(
        hand=[list(cards) for suit in range(SUITS) if (cards := view.hand & view.suit(suit))],
        table=[CardRow(msg("the trick"), trick, None if view.leading else view.top)],
        facts=facts,
        of_seats={s: [amounts.cards(view.hand_sizes[s]), *([msg("passed")] if s in passers else [])] for s in others},
        remembered=[CardRow(msg("set aside"), list(view.seen - trick)), *picked_up],
        remembered_of_seats={seat: _voids(view, seat) for seat in others},
    )


def move_words(view: View, move: int) -> MoveWords:
    return playing(PACK, move)
