"""A Cuarenta position as a player types it, and what a move would do there."""

from ...core.errors import InputError
from ...core.text import listed
from ..fishing.position import read_announcements, read_table
from ..situation import Situation
from . import RANKS, TARGET
from .about import HAND, PACK
from .rules import RONDA_LIMIT, State
from .view import View


def read(typed: Situation, state: State) -> None:
    hand, table = typed.hand(HAND), typed.cards("table")
    state.begin_deal()
    read_table(typed, state, hand, [], lambda batch: 0)
    if max(map(hand.count, hand)) == 4:
        raise InputError("Four of a kind wins the match at once: there is nothing to choose.")
    if len(set(table)) < len(table) and typed.rules["capture"] == "must":
        raise InputError("The table cannot hold two cards of one rank, unless the house rule is capture=may.")
    typed.set_scores(state, 0, TARGET - 1)
    read_announcements(typed, state, {"ronda": 3}, lambda seat: 2 if state.scores[seat & 1] < RONDA_LIMIT else 3)


def describe(view: View, move: int) -> str:
    if not view.is_capture(move):
        return "stays on the table"
    taken = PACK.write_counts(view.table[rank] - view.table_after(move, rank) for rank in range(RANKS))
    feats = listed(["caída"] * view.is_caida(move) + ["limpia"] * view.is_limpia(move))
    return f"takes {taken}" + (f"; {feats}, {view.points(move)} points" if feats else "")
