"""What a Cuarenta player sees."""

from ...jit.bits import either, within
from ...jit.views import view_class
from ...kit import Cards, Moves
from ...kit.view import Starter, wins_at_once
from ..fishing.view import FishingView
from . import RANKS
from .captures import cards_taken, cards_won, clearers_of, hauls_on, rank_played
from .moves import FIRST_MATCH, FIRST_SUM, MOVES, PACK

_MOVE_COUNT, _ALL_RANKS = len(MOVES), Moves(range(RANKS))


@view_class
class View(FishingView):
    def rank_of(self, move: int) -> int:
        """The rank that a move plays."""
        return rank_played(within(move, _MOVE_COUNT))

    def is_capture(self, move: int) -> bool:
        """Whether a move is a match or a sum."""
        return within(move, _MOVE_COUNT) >= FIRST_MATCH

    def is_sum(self, move: int) -> bool:
        """Whether a move is a sum."""
        return within(move, _MOVE_COUNT) >= FIRST_SUM

    def is_caida(self, move: int) -> bool:
        """Whether a move is a caída."""
        return self._table.is_caida(within(move, _MOVE_COUNT))

    def is_limpia(self, move: int) -> bool:
        """Whether a move empties the table."""
        return not self._table_after(move)

    def captures(self, move: int) -> int:
        """How many cards a move puts in your pile, itself and the run included."""
        return self._cards_won(self._table.table, self._possible(move))

    def run(self, move: int) -> int:
        """How many cards a move takes as a run."""
        return len(self._table.run_taken(self._table.table, self._possible(move)))

    def points(self, move: int) -> int:
        """What a move scores for caída and limpia."""
        caida = self.is_caida(move)
        return self._table.caida_points() * caida + self.is_limpia(move) * self._table.limpia_points(self.side, caida)

    def wins_now(self, move: int) -> bool:
        """Whether a move wins the game at once."""
        could = self.score + self.points(move) >= self._table.target or self.to_play == 1
        return could and wins_at_once(self, move)

    def replies(self, move: int) -> Moves:
        """The set of captures that the next player could make after a move, holding any unseen card."""
        return self._table.allowed(self._unseen().kinds, self._table_after(move)).at_least(FIRST_MATCH)

    def own_replies(self, move: int) -> Moves:
        """The set of captures that your other cards could make on the table that a move leaves."""
        return self._table.allowed(self.kept(move), self._table_after(move)).at_least(FIRST_MATCH)

    def reply_captures(self, move: int, reply: int) -> int:
        """How many cards one of those replies would put in the next player's pile."""
        return self._cards_won(self._table_after(move), within(reply, _MOVE_COUNT))

    def reply_is_limpia(self, move: int, reply: int) -> bool:
        """Whether one of those replies would empty the table."""
        return self.reply_captures(move, reply) == len(self._table_after(move)) + 1

    def _possible(self, move: int) -> int:
        if not cards_taken(within(move, _MOVE_COUNT)) <= self._table.table:
            raise IndexError
        return move

    def _cards_won(self, table: Cards, move: int) -> int:
        return cards_won(move) + len(self._table.run_taken(table, move).kinds)

    def _capturing_ranks(self, table: Cards) -> Moves:
        ranks = _ALL_RANKS - _ALL_RANKS
        for capture in self._table.allowed(_ALL_RANKS, table).at_least(FIRST_MATCH):
            ranks |= rank_played(capture)
        return ranks

    def _hauls(self, table: Cards) -> int:
        return hauls_on(table.bits, self._table.rules.sums)

    def _clearers(self, table: Cards) -> int:
        return clearers_of(table.bits, self._table.rules.sums)

    def _table_after(self, move: int) -> Cards:
        table = self._table.table
        taken = cards_taken(self._possible(move)) + self._table.run_taken(table, move)
        return PACK._from_word(either(move >= FIRST_MATCH, table.bits - taken.bits, (table + rank_played(move)).bits))


STARTER = Starter(
    '''(view, moves, rng, caution=1.0):
    """Score and capture; otherwise leave the rank that the next player is least likely to hold."""

    def worth(move):
        if view.is_capture(move):
            return 3 * view.points(move) + view.captures(move)
        return -caution * view.unseen[view.rank_of(move)]

    return max(moves, key=worth)
''',
)
