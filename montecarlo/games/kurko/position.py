"""A Kurko position as a player types it, and what a move would do there."""

from ...core.errors import InputError
from ...core.text import plural
from ...jit.bitset import BitSet
from ..base.typed_position import TypedPosition, packed
from . import RANKS, TRICKS
from .about import PACK
from .rules import State
from .view import View


def _leaders(state: State, tricks: list[list[int]]) -> list[int]:
    """Of each trick. Seat 0 leads the one in progress, so it won the last."""
    leaders = [0]
    for trick in reversed(tricks):
        state.trick = 0
        state.start_trick(0)
        for seat, rank in enumerate(trick):
            state.completes_trick(seat, rank)
        leaders.insert(0, (leaders[0] - state.winning) % state.players)
    return leaders


def _check_may_hold(typed: TypedPosition, state: State, seat: int, me: int, ranks: list[int]) -> None:
    if impossible := [rank for rank in ranks if not state.possible_ranks(seat) >> rank & 1]:
        who, card = typed.who((seat - me) % typed.players), PACK.in_words(impossible[:1])
        raise InputError(f"After playing low in an earlier trick, {who} could not still have had the {card}.")


def _replay(typed: TypedPosition, state: State, tricks: list[list[int]], first: int) -> None:
    """The last of the tricks is in progress, and `first` came before them all."""
    leaders, me = _leaders(state, tricks[:-1]), len(tricks[-1])
    state.trick = first
    for leader, trick in zip(leaders, tricks, strict=True):
        state.start_trick(leader)
        for rank in trick:
            _check_may_hold(typed, state, state.turn, me, [rank])
            state.record(state.turn, rank)
            state.completes_trick(state.turn, rank)


def read(typed: TypedPosition, state: State) -> None:
    hand, trick, players = typed.hand(TRICKS), typed.cards("trick", typed.players - 1), typed.players
    earlier = TRICKS - len(hand)
    told = typed.cards("tricks", earlier * players)
    if len(told) % players:
        raise InputError(f"--tricks has {plural(len(told), 'card')}, but each trick has {players}.")
    seen = typed.cards("seen", earlier * players - len(told))
    typed.check_copies(hand, trick, told, seen)
    state.seen, tricks = packed(seen), [told[start : start + players] for start in range(0, len(told), players)]
    _replay(typed, state, [*tricks, trick], earlier - len(tricks))
    _check_may_hold(typed, state, state.turn, state.turn, hand)
    state.seats[state.turn].hand = packed(hand)
    typed.assumed.append(f"this is trick {state.trick}" + ("" if trick else ", and you lead"))
    if untold := earlier * players - len(seen + told):
        typed.assumed.append(f"{plural(untold, 'card')} played earlier could have been any")
    possible = {later: BitSet(state.possible_ranks((state.turn + later) % players)) for later in range(1, players)}
    low = [
        f"{typed.who(later)} has only {PACK.names[r[0]]} to {PACK.names[r[-1]]}"
        for later, r in possible.items()
        if 0 < len(r) < RANKS
    ]
    if told and low:
        typed.echo["played_low"] = "; ".join(low)
    typed.set_scores(state)


def describe(view: View, move: int) -> str:
    if view.leading:
        return "leads"
    if not view.beats(move):
        return "stays under"
    return "heads the trick" if view.to_follow else "wins the trick"
