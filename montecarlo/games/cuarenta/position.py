"""A Cuarenta position as a player types it, and what a move would do there."""

from ...core.errors import InputError
from ...core.text import listed
from ...jit.bitset import BitSet
from ..base.counters import NONE
from ..base.typed_position import TypedPosition, packed
from ..fishing.position import read_announcements, read_table, refuse_piles_of_one
from . import CAPTURE_MUST, RANKS
from .about import HAND, PACK
from .moves import MOVES
from .rules import CAIDA_POINTS, LIMPIA_POINTS, RONDA_LIMIT, State
from .view import View


def read(typed: TypedPosition, state: State) -> None:
    hand, table = typed.hand(HAND), typed.cards("table")
    state.begin_deal()
    if not state.rules.overlook:  # an overlooked run may be of one card
        refuse_piles_of_one(typed, state)
    read_table(typed, state, hand, [], [(batch, 0) for batch in range(1, state.batches + 1)])
    if max(map(hand.count, hand)) == 4:
        raise InputError("Four of a kind wins the match at once: there is nothing to choose.")
    if len(set(table)) < len(table) and state.rules.capture == CAPTURE_MUST:
        raise InputError("The table cannot hold two cards of one rank, unless the house rule is capture=may.")
    _check_last_card(state)
    typed.set_scores(state)
    read_announcements(
        typed, state, {"ronda": 3}, lambda seat: 2 if state.scores[state.side_of(seat)] < RONDA_LIMIT else 3
    )
    if state.is_match:
        _check_scores(state)


def _check_last_card(state: State) -> None:
    if state.last != NONE:
        moves = BitSet(state.allowed(1 << state.last, state.table - packed([state.last])))
        if state.last not in moves:  # a rank's own number is the move that leaves it on the table
            card = PACK.names[state.last]
            raise InputError(f"That {card} had to capture, as {MOVES[min(moves)]}, so it was not left on the table.")


def _check_scores(state: State) -> None:
    for side in range(state.sides):
        score, seats = state.scores[side], range(side, state.players, state.sides)
        rondas = sum(state.known[seat].fewest_alike > 1 for seat in seats)
        if score < rondas * state.rules.ronda:
            raise InputError(f"--score: a ronda scores {state.rules.ronda} at once, so its side cannot have {score}.")
        plays = sum(HAND - state.cards_held(seat) for seat in seats)
        if rondas and score - state.rules.ronda - plays * (CAIDA_POINTS + LIMPIA_POINTS) >= RONDA_LIMIT:
            raise InputError(f"--score: a ronda is called only under {RONDA_LIMIT}, so its side cannot have {score}.")


def describe(view: View, move: int) -> str:
    if not view.is_capture(move):
        copies = view.unseen[view.rank_of(move)]
        return f"stays on the table, with {copies or 'no'} cop{'y' if copies == 1 else 'ies'} unseen"
    taken = PACK.write_counts(view.table[rank] - view.table_after(move, rank) for rank in range(RANKS))
    feats = listed(["caída"] * view.is_caida(move) + ["limpia"] * view.is_limpia(move))
    return f"takes {taken}" + (f"; {feats}, {view.points(move)} points" if feats else "")
