"""A Kurko position as a player types it, and what a move would do there."""

from ...core.text import plural
from ..base.typed_position import TypedPosition, packed
from . import TRICKS
from .rules import State
from .view import View


def read(typed: TypedPosition, state: State) -> None:
    hand, trick = typed.hand(TRICKS), typed.cards("trick", typed.players - 1)
    earlier = TRICKS - len(hand)
    seen = typed.cards("seen", earlier * typed.players)
    typed.check_copies(hand, trick, seen)
    state.trick, state.seen = earlier, packed(seen)
    state.start_trick(0)
    for seat, rank in enumerate(trick):
        state.record(seat, rank)
        if state.beats(rank):
            state.top, state.winning = rank, seat
        state.to_play -= 1
    state.turn = len(trick)
    state.seats[state.turn].hand = packed(hand)
    typed.assumed.append(f"this is trick {state.trick}" + ("" if trick else ", and you lead"))
    if untold := earlier * typed.players - len(seen):
        typed.assumed.append(f"{plural(untold, 'card')} played earlier could have been any")
    typed.set_scores(state)


def describe(view: View, move: int) -> str:
    if view.leading:
        return "leads"
    if not view.beats(move):
        return "stays under"
    return "heads the trick" if view.to_follow else "wins the trick"
