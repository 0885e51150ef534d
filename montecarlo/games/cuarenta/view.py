"""What a Cuarenta player sees."""

from ...jit.bits import at_least, cards_in, contains, either, one, only, ranks_in, size, within
from ...jit.bitset import BitSet
from ...jit.views import view_class
from ..base.turns import wins_at_once
from ..fishing.view import FishingView
from . import RANKS, TARGET
from .about import GAME
from .captures import cards_taken, cards_won, clearers_of, hauls_on, rank_played, run_taken
from .moves import FIRST_MATCH, FIRST_SUM, MOVES
from .rules import CAIDA_POINTS, Public

_MOVE_COUNT, _ALL_RANKS = len(MOVES), (1 << RANKS) - 1


@view_class
class View(FishingView):
    _public: Public
    _game = GAME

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
        return self._public.is_caida(within(move, _MOVE_COUNT))

    def is_limpia(self, move: int) -> bool:
        """Whether a move empties the table."""
        return self._table_after(move) == 0

    def captures(self, move: int) -> int:
        """How many cards a move puts in your pile, itself and the run included."""
        return cards_won(self._possible(move)) + size(run_taken(self._public.table, move))

    def run(self, move: int) -> int:
        """How many cards a move takes as a run."""
        return size(run_taken(self._public.table, self._possible(move)))

    def points(self, move: int) -> int:
        """What a move scores for caída and limpia."""
        caida = self.is_caida(move)
        return CAIDA_POINTS * caida + self.is_limpia(move) * self._public.limpia_points(self.side, caida)

    def wins_now(self, move: int) -> bool:
        """Whether a move wins the game at once."""
        could = self.score + self.points(move) >= TARGET or self.to_play == 1
        return could and wins_at_once(self._public, self._own, move)

    def replies(self, move: int) -> BitSet:
        """The set of captures that the next player could make after a move, holding any unseen card."""
        return BitSet(at_least(self._public.allowed(ranks_in(self._unseen()), self._table_after(move)), FIRST_MATCH))

    def own_replies(self, move: int) -> BitSet:
        """The set of captures that your other cards could make on the table that a move leaves."""
        return BitSet(at_least(self._public.allowed(self.kept(move).bits, self._table_after(move)), FIRST_MATCH))

    def reply_captures(self, move: int, reply: int) -> int:
        """How many cards one of those replies would put in the next player's pile."""
        return cards_won(within(reply, _MOVE_COUNT)) + size(run_taken(self._table_after(move), reply))

    def reply_is_limpia(self, move: int, reply: int) -> bool:
        """Whether one of those replies would empty the table."""
        return self.reply_captures(move, reply) == cards_in(self._table_after(move)) + 1

    def _possible(self, move: int) -> int:
        if not contains(self._public.table, cards_taken(within(move, _MOVE_COUNT))):
            raise IndexError
        return move

    def _capturing_ranks(self, table: int) -> int:
        ranks = 0
        for capture in BitSet(at_least(self._public.allowed(_ALL_RANKS, table), FIRST_MATCH)):
            ranks |= only(rank_played(capture))
        return ranks

    def _hauls(self, table: int) -> int:
        return hauls_on(table, self._public.rules.sums)

    def _clearers(self, table: int) -> int:
        return clearers_of(table, self._public.rules.sums)

    def _table_after(self, move: int) -> int:
        taken = cards_taken(self._possible(move)) + run_taken(self._public.table, move)
        return self._public.table + either(taken, -taken, one(rank_played(move)))
