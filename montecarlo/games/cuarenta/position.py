"""A Cuarenta position as a player types it, and what a move would do there."""

from ...core.errors import InputError
from ...core.text import listed
from ...kit import Moves
from ...kit.counters import NONE
from ...kit.typed_position import TypedPosition
from ..fishing.position import OPTIONS as OPTIONS
from ..fishing.position import carry_over as carry_over
from ..fishing.position import read_announcements, read_table, refuse_piles_of_one
from . import CAPTURE_MUST, RANKS
from .moves import MOVES, PACK
from .rules import WINNING_CARDS, Cuarenta
from .view import View


def read(typed: TypedPosition, game: Cuarenta) -> None:
    hand, table = typed.hand(game.HAND), typed.cards("table")
    game.batches = 4 * RANKS // (game.HAND * game.players)
    if not game.rules.overlook:  # an overlooked run may be of one card
        refuse_piles_of_one(typed, game)
    read_table(typed, game, hand, [], [(batch, 0) for batch in range(1, game.batches + 1)])
    if max(map(hand.count, hand)) == WINNING_CARDS:
        game.four_of_a_kind(game.turn)
    if game.over:
        raise InputError("Four of a kind wins the match at once: there is nothing to choose.")
    if len(set(table)) < len(table) and game.rules.capture == CAPTURE_MUST:
        raise InputError("The table cannot hold two cards of one rank, unless the house rule is capture=may.")
    _check_last_card(game)
    typed.set_scores(game)
    read_announcements(
        typed, game, {"ronda": 3}, lambda seat: 2 if game.scores[game.side_of(seat)] < game.RONDA_LIMIT else 3
    )
    if game.is_match and typed.game.changes.plays_alike:
        _check_scores(game)


def _check_last_card(game: Cuarenta) -> None:
    if game.last != NONE:
        moves = game.allowed(Moves([game.last]), game.table - game.last)
        if game.last not in moves:  # a rank's own number is the move that leaves it on the table
            card = PACK.names[game.last]
            raise InputError(f"That {card} had to capture, as {MOVES[min(moves)]}, so it was not left on the table.")


def _check_scores(game: Cuarenta) -> None:
    for side in range(game.sides):
        score, seats = game.scores[side], range(side, game.players, game.sides)
        rondas = sum(game.fewest_alike[seat] > 1 for seat in seats)
        if score < rondas * game.rules.ronda:
            raise InputError(f"--score: a ronda scores {game.rules.ronda} at once, so its side cannot have {score}.")
        plays = sum(game.HAND - game.hand_sizes[seat] for seat in seats)
        if rondas and score - game.rules.ronda - plays * (game.CAIDA_POINTS + game.LIMPIA_POINTS) >= game.RONDA_LIMIT:
            raise InputError(
                f"--score: a ronda is called only under {game.RONDA_LIMIT}, so its side cannot have {score}."
            )


def describe(view: View, move: int) -> str:
    if not view.is_capture(move):
        copies = view.unseen[view.rank_of(move)]
        return f"stays on the table, with {copies or 'no'} cop{'y' if copies == 1 else 'ies'} unseen"
    taken = PACK.write_counts(view.table[rank] - view.table_after(move, rank) for rank in range(RANKS))
    feats = listed((["caída"] if view.is_caida(move) else []) + (["limpia"] if view.is_limpia(move) else []))
    return f"takes {taken}" + (f"; {feats}, {view.points(move)} points" if feats else "")
