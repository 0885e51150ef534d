"""What a Porrazo player sees."""

from ...jit.bits import (
    cards_in,
    either,
    one,
    one_of_each,
    ranks_in,
    ranks_with_just,
    size,
    streaks,
    streaks_round,
    within,
)
from ...jit.bitset import BitSet
from ...jit.views import view_class
from ..base.counters import NONE
from ..base.turns import wins_at_once
from ..fishing.view import FishingView
from . import RANKS, TENDIDO
from .about import GAME, PACK
from .rules import Public, in_place_points, limpia_points, rank_of
from .scoring import blow_points, value_of


@view_class
class View(FishingView):
    _public: Public
    _game = GAME

    @property
    def choosing_tendido(self) -> bool:
        """Whether the moves are TENDIDO and WAIT. The new hand is not yet seen."""
        return self._public.choosing

    @property
    def tendido_due(self) -> bool:
        """Whether this deal's tendido is still to come."""
        return self._public.tendido_due

    @property
    def held(self) -> int:
        """The rank of a porrazo or counter that waits for this play, or NONE."""
        return self._public.held.rank

    def value(self, rank: int) -> int:
        """J 2, Q 3, K 4, and the others 1."""
        return value_of(within(rank, RANKS))

    def rank_of(self, move: int) -> int:
        """The rank that a move plays. Like the helpers below, it takes cards, not TENDIDO or WAIT."""
        return rank_of(within(move, TENDIDO))

    def is_porrazo(self, move: int) -> bool:
        """Whether a move is a porrazo."""
        return self._public.is_porrazo(self.rank_of(move), self._public.taken_by(move))

    def is_counter(self, move: int) -> bool:
        """Whether a move is a counter porrazo."""
        return (self.rank_of(move) == self.held) & (not self._public.held.countered)

    def is_san_benito(self, move: int) -> bool:
        """Whether a move wins the match as San Benito."""
        return (self.rank_of(move) == self.held) & self._public.held.countered

    def captures(self, move: int) -> int:
        """How many cards a move takes or holds, itself included."""
        if self.rank_of(move) == self.held:
            return self._public.held.cards + 1
        taken = self._public.taken_by(move)
        return size(taken) + (taken != 0)

    def points(self, move: int) -> int:
        """What a move scores or holds. San Benito adds none."""
        public, rank = self._public, self.rank_of(move)
        if rank == self.held:
            return 0 if public.held.countered else blow_points(rank, True) + public.counter_limpia()
        taken = public.taken_by(move)
        porrazo = public.is_porrazo(rank, taken) * blow_points(rank, False)
        limpia = limpia_points(public.table, rank, taken, public.is_last_play(0))
        return porrazo + limpia + in_place_points(public.table_size, rank, taken)

    def wins_now(self, move: int) -> bool:
        """Whether a move wins the game at once."""
        could = self.is_san_benito(move) or self.score + self.points(move) >= self.rules.target or self.to_play == 1
        return could and wins_at_once(self._public, self._own, move)

    def replies(self, move: int) -> BitSet:
        """The set of unseen ranks with which the next player could capture after a move."""
        return BitSet(ranks_in(self._table_after(move)) & ranks_in(self._unseen()))

    def reply_captures(self, move: int, rank: int) -> int:
        """How many cards the next player would take from the table with a rank, after a move."""
        return size(self._public.run_on(self._table_after(move), within(rank, RANKS)))

    def reply_points(self, move: int, rank: int) -> int:
        """What that rank would score for limpia, or in place if it captures nothing."""
        table = self._table_after(move)
        taken = self._public.run_on(table, within(rank, RANKS))
        limpia = limpia_points(table, rank, taken, self._public.is_last_play(1))
        return limpia + in_place_points(cards_in(table), rank, taken)

    def _capturing_ranks(self, table: int) -> int:
        return ranks_in(table)

    def _hauls(self, table: int) -> int:
        return one_of_each(table) + either(self._public.rules.wrap, streaks_round(table, RANKS), streaks(table))

    def _clearers(self, table: int) -> int:
        return ranks_with_just(self._hauls(table), min(cards_in(table) + 1, 15))

    def _table_after(self, move: int) -> int:
        rank = self.rank_of(move)
        taken = self._public.taken_by(move)
        return self._public.table + either(rank == self.held, 0, either(taken, -taken, one(rank)))

    def __facts__(self) -> dict[str, object]:
        kind = "counter porrazo" if self._public.held.countered else "porrazo"
        return super().__facts__() | {
            "held": "" if self.held == NONE else f"seat {self._public.held.seat}'s {kind} on {PACK.names[self.held]}",
            "tendido": "to choose now" if self.choosing_tendido else "due" if self.tendido_due else "laid",
        }
