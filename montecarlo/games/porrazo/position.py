"""A Porrazo position as a player types it, and what a move would do there. An empty hand asks about the tendido."""

from dataclasses import replace

from ...core.errors import InputError
from ...core.messages import msg
from ...core.text import pick, plural
from ...kit import amounts
from ...kit.typed_position import Piles, PositionOption, Takes, TypedPosition
from ..fishing import position as fishing
from ..fishing.position import Extra, read_announcements, read_table, refuse_piles_of_one
from . import FOUR, NONE, RANKS, TENDIDO, TENDIDO_CHOICE, WAIT
from .rules import PACK, TENDIDO_CARDS, Porrazo, batches_for
from .view import View

OPTIONS = fishing.OPTIONS | {
    "announced": replace(fishing.OPTIONS["announced"], words={"ronda": "ronda", "rondine": "rondine"}),
    "porrazo": PositionOption(
        "the rank of a porrazo just made; twice if it was countered", msg("a porrazo just made; twice if countered")
    ),
    "tendido": PositionOption(
        "laid or due", msg("the tendido"), Takes.WORDS, {"laid": msg("already laid"), "due": msg("still due")}
    ),
}


def _tendido_is_laid(typed: TypedPosition, table: list[int]) -> bool | None:
    """None if nothing shows it. Only the dealer's cards, or a card in place, can lie beside their like."""
    said = typed.given("tendido") and pick(typed.options["tendido"], ("laid", "due"), "value of --tendido")
    twins = [rank for rank in table if rank > FOUR and table.count(rank) > 1]
    if twins and said == "due":
        raise InputError(f"Until the tendido is laid, the table cannot hold the {PACK.names[twins[0]]} twice.")
    return said == "laid" or bool(twins) if said or twins else None


def _dealers_cards(typed: TypedPosition, game: Porrazo, laid: bool | None) -> Extra:
    """The tendido is laid in the last batch at the latest, and under `tendido=last` only then."""
    early, last = range(1, game.batches), [(game.batches, 4 * RANKS - game.batches * game.HAND * game.players)]
    while_due = [(batch, 0) for batch in early]
    laid_early = [(batch, TENDIDO_CARDS) for batch in early if game.rules.tendido == TENDIDO_CHOICE]
    possible = {True: laid_early + last, False: while_due, None: while_due + last + laid_early}[laid]
    if (batch := typed.number("batch", 1, game.batches)) and batch not in dict(possible):
        raise InputError(f"In batch {batch} of {game.batches} the tendido cannot be {'laid' if laid else 'due'}.")
    return possible


def read(typed: TypedPosition, game: Porrazo) -> None:
    hand, blows = typed.cards("hand", game.HAND), typed.cards("porrazo", 2)
    table, last = typed.cards("table"), typed.cards("last", 1)
    if len(set(blows)) > 1 or (blows and last):
        raise InputError("--porrazo is one rank, given twice after a counter, and then no card was left for --last.")
    typed.check_copies(table)
    if last and table.count(last[0]) > 1 and not game.in_place_points(PACK.of(table) - last[0], last[0], PACK.cards()):
        raise InputError(f"That {PACK.names[last[0]]} had to capture the other, so it was not left on the table.")
    if not hand and typed.words("announced"):
        raise InputError("The dealer decides on the tendido before anyone has announced.")
    laid = _tendido_is_laid(typed, table)
    game.batches = batches_for(game.players, game.HAND)
    refuse_piles_of_one(typed, game)
    run, spread = read_table(typed, game, hand, blows + blows[:1], _dealers_cards(typed, game, laid))
    game.last_taker = game.before(game.turn)
    game.tendido_due, game.choosing = not spread, not hand
    if game.choosing and not (game.tendido_due and game.rules.tendido == TENDIDO_CHOICE):
        raise InputError("An empty --hand asks about the tendido, but the dealer has no such choice here.")
    if game.batch < game.batches and not typed.given("tendido"):
        typed.assumed.append(msg("the tendido is still due") if game.tendido_due else msg("the tendido has been laid"))
    if blows:
        game.held._put(PACK.of(blows + blows[:1]))
        game.held_rank, game.held_seat, game.countered = blows[0], game.last_taker, len(blows) > 1
        game.held_cards, game.held_limpia = len(blows) + 1 + run, 0 if table else game.value((blows[0] + run) % RANKS)
        with_run = msg("the porrazo took a run of {amount}", amount=amounts.cards(run))
        typed.assumed.append(with_run if run else msg("the porrazo took no run"))
    typed.set_scores(game)
    if hand:
        read_announcements(typed, game, {"ronda": 2, "rondine": 3}, lambda seat: 1)


def carry_over(piles: Piles, view: View, move: int) -> None:
    if view.choosing_tendido:
        return
    piles.move(piles["porrazo"], "porrazo", "seen")
    piles["seen"] += [] if view.held == NONE else [view.held]  # the card that the porrazo fell on
    if view.is_counter(move) or view.is_san_benito(move):
        piles.move([view.rank_of(move)], "hand", "seen")
    else:
        fishing.carry_over(piles, view, move)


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
