"""What a Porrazo player sees."""

from ...jit.bits import either, one_of_each, ranks_with_just, streaks, streaks_round, within
from ...jit.views import view_class
from ...kit import NONE, Cards, Moves
from ...kit.view import Starter, wins_at_once
from ..fishing.view import FishingView
from . import RANKS, TENDIDO
from .rules import PACK


@view_class
class View(FishingView):
    @property
    def choosing_tendido(self) -> bool:
        """Whether the moves are TENDIDO and WAIT. The new hand is not yet seen."""
        return self._table.choosing

    @property
    def tendido_due(self) -> bool:
        """Whether this deal's tendido is still to come."""
        return self._table.tendido_due

    @property
    def held(self) -> int:
        """The rank of a porrazo or counter that waits for this play, or NONE."""
        return self._table.held_rank

    def value(self, rank: int) -> int:
        """J 2, Q 3, K 4, and the others 1."""
        return self._table.value(within(rank, RANKS))

    def rank_of(self, move: int) -> int:
        """The rank that a move plays. Like the helpers below, it takes cards, not TENDIDO or WAIT."""
        return self._table.rank_of(within(move, TENDIDO))

    def is_porrazo(self, move: int) -> bool:
        """Whether a move is a porrazo."""
        return self._table.is_porrazo(self.rank_of(move), self._table.taken_by(move))

    def is_counter(self, move: int) -> bool:
        """Whether a move is a counter porrazo."""
        return (self.rank_of(move) == self.held) & (not self._table.countered)

    def is_san_benito(self, move: int) -> bool:
        """Whether a move wins the match as San Benito."""
        return (self.rank_of(move) == self.held) & self._table.countered

    def captures(self, move: int) -> int:
        """How many cards a move takes or holds, itself included."""
        if self.rank_of(move) == self.held:
            return self._table.held_cards + 1
        taken = self._table.taken_by(move)
        return len(taken.kinds) + bool(taken)

    def points(self, move: int) -> int:
        """What a move scores or holds. San Benito adds none."""
        game, rank = self._table, self.rank_of(move)
        if rank == self.held:
            return 0 if game.countered else game.blow_points(rank, True) + game.counter_limpia()
        taken = game.taken_by(move)
        porrazo = game.is_porrazo(rank, taken) * game.blow_points(rank, False)
        return porrazo + game.limpia_points(game.table, rank, taken, 0) + game.in_place_points(game.table, rank, taken)

    def wins_now(self, move: int) -> bool:
        """Whether a move wins the game at once."""
        could = self.is_san_benito(move) or self.score + self.points(move) >= self.rules.target or self.to_play == 1
        return could and wins_at_once(self, move)

    def replies(self, move: int) -> Moves:
        """The set of unseen ranks with which the next player could capture after a move."""
        return self._table_after(move).kinds & self._unseen()

    def reply_captures(self, move: int, rank: int) -> int:
        """How many cards the next player would take from the table with a rank, after a move."""
        return len(self._table.run_on(self._table_after(move), within(rank, RANKS)))

    def reply_points(self, move: int, rank: int) -> int:
        """What that rank would score for limpia, or in place if it captures nothing."""
        table = self._table_after(move)
        taken = self._table.run_on(table, within(rank, RANKS))
        return self._table.limpia_points(table, rank, taken, 1) + self._table.in_place_points(table, rank, taken)

    def _capturing_ranks(self, table: Cards) -> Moves:
        return table.kinds

    def _hauls(self, table: Cards) -> int:
        return one_of_each(table.bits) + either(
            self._table.rules.wrap, streaks_round(table.bits, RANKS), streaks(table.bits)
        )

    def _clearers(self, table: Cards) -> int:
        return ranks_with_just(self._hauls(table), min(len(table) + 1, 15))

    def _table_after(self, move: int) -> Cards:
        rank, table, taken = self.rank_of(move), self._table.table, self._table.taken_by(move).bits
        return PACK._from_word(
            either(rank == self.held, table.bits, either(taken, table.bits - taken, (table + rank).bits))
        )

    def __facts__(self) -> dict[str, object]:
        kind = "counter porrazo" if self._table.countered else "porrazo"
        return super().__facts__() | {
            "held": "" if self.held == NONE else f"seat {self._table.held_seat}'s {kind} on {PACK.names[self.held]}",
            "tendido": "to choose now" if self.choosing_tendido else "due" if self.tendido_due else "laid",
        }


STARTER = Starter(
    '''(view, moves, rng, full_table=6):
    """Lay the tendido on a full table. Score and capture; otherwise leave the rank most often seen."""
    if view.choosing_tendido:
        return TENDIDO if view.table_size >= full_table else WAIT

    def worth(move):
        gain = 100 * view.is_san_benito(move) + view.points(move) + view.captures(move)
        return gain - 0.1 * view.unseen[view.rank_of(move)]

    return max(moves, key=worth)
''',
    "from montecarlo.games.porrazo import TENDIDO, WAIT\n",
)
