"""A Kurko position and its moves, as a player would lay them out and say them."""

from collections.abc import Iterator

from ...core.messages import msg
from ...kit import amounts
from ...kit.packs import a_rank
from ...kit.scenes import CardRow, MoveWords, Scene, others_of, playing, spelled_out
from . import ACE, NONE
from .rules import PACK
from .view import View


def _shown_low(view: View, seat: int) -> Iterator[str]:
    if view.highest_possible(seat) < ACE:
        yield msg("nothing above {rank}", rank=a_rank(PACK.ranks[view.highest_possible(seat)]))
    if view.lowest_possible(seat):
        yield msg("nothing below {rank}", rank=a_rank(PACK.ranks[view.lowest_possible(seat)]))


def scene(view: View) -> Scene:
    leader = view._table.leaders[view.trick - 1]
    in_order = (view.played(view.trick, (leader + later) % view.players) for later in range(view.players))
    trick = [rank for rank in in_order if rank != NONE]
    if view.leading:
        turn = msg("you lead")
    elif view.to_follow:
        turn = msg("you have {amount} after you", amount=amounts.players(view.to_follow))
    else:
        turn = msg("you play last")
    earlier = spelled_out(view.seen[rank] - trick.count(rank) for rank in range(len(PACK.ranks)))
    return Scene(
        hand=[list(view.cards)],
        table=[CardRow(msg("the trick"), trick, None if view.leading else view.top)],
        facts=[msg("it is trick {number}", number=view.trick), *([turn] if view._public.turn == view.seat else [])],
        remembered=[CardRow(msg("played earlier"), earlier)],
        remembered_of_seats={seat: list(_shown_low(view, seat)) for seat in others_of(view)},
    )


def move_words(view: View, move: int) -> MoveWords:
    return playing(PACK, move)
