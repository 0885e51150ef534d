"""A Porrazo position as a player types it, and what a move would do there. An empty hand asks about the tendido."""

from ...core.errors import InputError
from ...core.text import pick, plural
from ..fishing.position import read_announcements, read_table
from ..situation import Situation
from . import RANKS, TENDIDO, WAIT
from .about import HAND, PACK
from .rules import TENDIDO_CARDS, State
from .scoring import value_of
from .view import View


def read(typed: Situation, state: State) -> None:
    hand, blows = typed.cards("hand", HAND), typed.cards("porrazo", 2)
    if len(set(blows)) > 1 or (blows and typed.given("last")):
        raise InputError("--porrazo is one rank, given twice after a counter, and then no card was left for --last.")
    laid = typed.given("tendido") and pick(typed.options["tendido"], ("laid", "due"), "value of --tendido") == "laid"
    state.begin_deal()

    def dealers_cards(batch: int) -> int:
        return TENDIDO_CARDS + state.spare_cards() if batch == state.batches else TENDIDO_CARDS * laid

    read_table(typed, state, hand, blows + blows[:1], dealers_cards)
    state.table_size, state.last_taker = len(typed.cards("table")), (state.turn - 1) % typed.players
    state.tendido_due, state.choosing = not laid and state.batch < state.batches, not hand
    if state.choosing and not (state.tendido_due and typed.rules["tendido"] == "choice"):
        raise InputError("An empty --hand asks about the tendido, but the dealer has no such choice here.")
    if state.tendido_due and not typed.given("tendido"):
        typed.assumed.append("the tendido is still due")
    if blows:
        held = state.held
        held.rank, held.seat, held.cards, held.countered = blows[0], state.last_taker, len(blows) + 1, len(blows) > 1
        held.limpia = 0 if state.table else value_of(blows[0])
        typed.assumed.append("the porrazo took no run")
    typed.set_scores(state, 0, state.rules.target - 1)
    if hand:
        read_announcements(typed, state, {"ronda": 2, "rondine": 3}, lambda seat: 1)


def describe(view: View, move: int) -> str:
    if view.choosing_tendido:
        return {TENDIDO: "lays four cards now", WAIT: "keeps the tendido for later"}[move]
    if view.is_san_benito(move):
        return "San Benito: wins the match"
    points = plural(view.points(move), "point")
    if view.is_counter(move):
        return f"counter porrazo; holds {points}"
    if not view.captures(move):
        return f"in place, {points}" if view.points(move) else "stays on the table"
    taken = PACK.write_counts(view.table[rank] - view.table_after(move, rank) for rank in range(RANKS))
    feat = f"; porrazo, holds {points}" if view.is_porrazo(move) else f"; limpia, {points}" if view.points(move) else ""
    return f"takes {taken}{feat}"
