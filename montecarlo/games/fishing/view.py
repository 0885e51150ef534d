"""What a player of either fishing game sees."""

from typing import TYPE_CHECKING

from ...jit.bits import (
    ONE_OF_EACH,
    cards_in,
    contains,
    count_of,
    of_ranks,
    one,
    one_of_each,
    ranks_in,
    weighed,
    within,
    without_ranks,
)
from ...jit.bitset import BitSet
from ...jit.views import counts, indexed, view_class
from ..base.counters import NONE
from ..base.view import CommonView
from .chances import chance_of_rank, coming_hand_size
from .rules import COPIES, FishingPublic, Own


@view_class
class FishingView(CommonView):
    _public: FishingPublic
    _own: Own

    if TYPE_CHECKING:

        def rank_of(self, move: int) -> int: ...
        def points(self, move: int) -> int: ...
        def captures(self, move: int) -> int: ...
        def wins_now(self, move: int) -> bool: ...
        def _table_after(self, move: int) -> int: ...
        def _capturing_ranks(self, table: int) -> int: ...
        def _hauls(self, table: int) -> int: ...
        def _clearers(self, table: int) -> int: ...

    @property
    def ranks(self) -> int:
        """How many ranks the pack has."""
        return self._public.deck_size >> 2

    @counts("ranks")
    def hand(self, rank: int) -> int:
        """How many you hold."""
        return count_of(self._own.hand, rank)

    @counts("ranks")
    def table(self, rank: int) -> int:
        """How many lie on the table."""
        return count_of(self._public.table, rank)

    @counts("ranks")
    def seen(self, rank: int) -> int:
        """How many have been face up in this deal, the table included."""
        return count_of(self._public.seen, rank)

    @counts("ranks")
    def unseen(self, rank: int) -> int:
        """How many are in other hands or still to be dealt."""
        return COPIES - count_of(self._public.seen + self._own.hand, rank)

    @counts("ranks")
    def threats(self, rank: int) -> int:
        """As `unseen`, but 0 for a rank that lay on the table when the next player left a card in this batch."""
        return count_of(self._threats(), rank)

    @property
    def unseen_cards(self) -> int:
        """How many cards in all are in other hands or still to be dealt."""
        return self._public.deck_size - cards_in(self._public.seen + self._own.hand)

    @property
    def chance_per_card(self) -> float:
        """The chance that the next player has any one unseen card when they next play, if all are alike."""
        return coming_hand_size(self._public, self.next_seat) / max(self.unseen_cards, 1)

    @property
    def table_size(self) -> int:
        """How many cards lie on the table."""
        return cards_in(self._public.table)

    @indexed("players")
    def hand_sizes(self, seat: int) -> int:
        """How many cards a seat holds."""
        return self._public.cards_held(seat)

    @indexed("sides")
    def piles(self, side: int) -> int:
        """How many cards a side has captured."""
        return self._public.piles[side]

    @property
    def last(self) -> int:
        """The rank that the previous player in this batch left on the table, or NONE."""
        return self._public.last

    @property
    def batch(self) -> int:
        """The batch's number, from 1."""
        return self._public.batch

    @property
    def batches(self) -> int:
        """How many batches a deal has."""
        return self._public.batches

    @property
    def to_play(self) -> int:
        """How many cards are still to be played in this batch, this one included."""
        return self._public.to_play

    def played(self, seat: int, rank: int) -> int:
        """How many of a rank a seat has played in this batch."""
        return count_of(self._public.known[within(seat, self.players)].played, within(rank, self.ranks))

    def passed_over(self, seat: int) -> BitSet:
        """The set of ranks that could have captured when a seat left a card in this batch. It seldom holds them."""
        return BitSet(self._capturing_ranks(self._public.known[within(seat, self.players)].passed_over))

    def announced(self, seat: int) -> int:
        """How many of a kind a seat announced in this batch, or 0."""
        alike = self._public.known[within(seat, self.players)].fewest_alike
        return alike if alike > 1 else 0

    def chance_holds(self, seat: int, rank: int) -> float:
        """Roughly the chance that a seat has a rank when it next plays, from the cards seen and its announcement."""
        if within(seat, self.players) == self.seat:
            return 1.0 if count_of(self._own.hand, within(rank, self.ranks)) else 0.0
        return chance_of_rank(self._public, self._unseen(), seat, within(rank, self.ranks))

    def haul_left(self, move: int) -> int:
        """The most cards that each card of `threats` could win after a move, itself included, summed."""
        return weighed(self._hauls(self._table_after(move)), self._threats())

    def limpia_outs(self, move: int) -> int:
        """How many of the `threats` could clear the table after a move."""
        return cards_in(of_ranks(self._threats(), self._clearers(self._table_after(move))))

    def table_after(self, move: int, rank: int) -> int:
        """How many of a rank lie on the table after a move."""
        return count_of(self._table_after(move), within(rank, self.ranks))

    def table_size_after(self, move: int) -> int:
        """How many cards lie on the table after a move."""
        return cards_in(self._table_after(move))

    def left(self, move: int) -> BitSet:
        """The set of ranks on the table after a move."""
        return BitSet(ranks_in(self._table_after(move)))

    def kept(self, move: int) -> BitSet:
        """The set of ranks in your hand after a move."""
        played = one(self.rank_of(move))
        return BitSet(ranks_in(self._own.hand - played * contains(self._own.hand, played)))

    def _unseen(self) -> int:
        whole_pack = COPIES * ONE_OF_EACH & one(self.ranks) - 1
        return whole_pack - self._public.seen - self._own.hand

    def _threats(self) -> int:
        return without_ranks(self._unseen(), one_of_each(self._public.known[self.next_seat].passed_over))

    def __facts__(self) -> dict[str, object]:
        pack, seats = self._game.pack, range(self.players)
        return {
            "hand": pack.write_counts(self.hand),
            "table": pack.write_counts(self.table),
            "just left": "" if self.last == NONE else pack.names[self.last],
            "batch": f"{self.batch} of {self.batches}",
            "announced": ", ".join(f"seat {s} {self.announced(s)} of a kind" for s in seats if self.announced(s)),
            "seen": pack.write_counts(self.seen),
            "cards captured": " ".join(map(str, self.piles)),
        }
