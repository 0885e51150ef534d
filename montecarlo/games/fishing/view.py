"""What a player of either fishing game sees."""

from typing import TYPE_CHECKING

from ...jit.bits import cards_in, of_ranks, one_of_each, weighed, within, without_ranks
from ...jit.views import counts, indexed, view_class
from ...kit import NONE, Cards, Moves
from ...kit.view import CommonView
from .batches import COPIES
from .chances import chance_of_rank, coming_hand_size


@view_class
class FishingView(CommonView):
    if TYPE_CHECKING:

        def rank_of(self, move: int) -> int: ...
        def points(self, move: int) -> int: ...
        def captures(self, move: int) -> int: ...
        def wins_now(self, move: int) -> bool: ...
        def _table_after(self, move: int) -> Cards: ...
        def _capturing_ranks(self, table: Cards) -> Moves: ...
        def _hauls(self, table: Cards) -> int: ...
        def _clearers(self, table: Cards) -> int: ...

    @property
    def ranks(self) -> int:
        """How many ranks the pack has."""
        return self._table._ranks

    @counts("ranks")
    def hand(self, rank: int) -> int:
        """How many you hold."""
        return self._hand.count(rank)

    @counts("ranks")
    def table(self, rank: int) -> int:
        """How many lie on the table."""
        return self._table.table.count(rank)

    @counts("ranks")
    def seen(self, rank: int) -> int:
        """How many have been face up in this deal, the table included."""
        return self._table.seen.count(rank)

    @counts("ranks")
    def unseen(self, rank: int) -> int:
        """How many are in other hands or still to be dealt."""
        return COPIES - (self._table.seen + self._hand).count(rank)

    @counts("ranks")
    def threats(self, rank: int) -> int:
        """As `unseen`, but 0 for a rank that lay on the table when the next player left a card in this batch."""
        return self._threats().count(rank)

    @property
    def unseen_cards(self) -> int:
        """How many cards in all are in other hands or still to be dealt."""
        return len(self._unseen())

    @property
    def chance_per_card(self) -> float:
        """The chance that the next player has any one unseen card when they next play, if all are alike."""
        return coming_hand_size(self._table, self.next_seat) / max(self.unseen_cards, 1)

    @property
    def table_size(self) -> int:
        """How many cards lie on the table."""
        return len(self._table.table)

    @indexed("players")
    def hand_sizes(self, seat: int) -> int:
        """How many cards a seat holds."""
        return self._table.hand_sizes[seat]

    @indexed("sides")
    def piles(self, side: int) -> int:
        """How many cards a side has captured."""
        return self._table.piles[side]

    @property
    def last(self) -> int:
        """The rank that the previous player in this batch left on the table, or NONE."""
        return self._table.last

    @property
    def batch(self) -> int:
        """The batch's number, from 1."""
        return self._table.batch

    @property
    def batches(self) -> int:
        """How many batches a deal has."""
        return self._table.batches

    @property
    def to_play(self) -> int:
        """How many cards are still to be played in this batch, this one included."""
        return self._table.to_play

    def played(self, seat: int, rank: int) -> int:
        """How many of a rank a seat has played in this batch."""
        return self._table.played[within(seat, self.players)].count(within(rank, self.ranks))

    def passed_over(self, seat: int) -> Moves:
        """The set of ranks that could have captured when a seat left a card in this batch. It seldom holds them."""
        return self._capturing_ranks(self._table.passed_over[within(seat, self.players)])

    def announced(self, seat: int) -> int:
        """How many of a kind a seat announced in this batch, or 0."""
        alike = self._table.fewest_alike[within(seat, self.players)]
        return alike if alike > 1 else 0

    def chance_holds(self, seat: int, rank: int) -> float:
        """Roughly the chance that a seat has a rank when it next plays, from the cards seen and its announcement."""
        if within(seat, self.players) == self.seat:
            return 1.0 if within(rank, self.ranks) in self._hand else 0.0
        return chance_of_rank(self._table, self._unseen().bits, seat, within(rank, self.ranks))

    def haul_left(self, move: int) -> int:
        """The most cards that each card of `threats` could win after a move, itself included, summed."""
        return weighed(self._hauls(self._table_after(move)), self._threats().bits)

    def limpia_outs(self, move: int) -> int:
        """How many of the `threats` could clear the table after a move."""
        return cards_in(of_ranks(self._threats().bits, self._clearers(self._table_after(move))))

    def table_after(self, move: int, rank: int) -> int:
        """How many of a rank lie on the table after a move."""
        return self._table_after(move).count(within(rank, self.ranks))

    def table_size_after(self, move: int) -> int:
        """How many cards lie on the table after a move."""
        return len(self._table_after(move))

    def left(self, move: int) -> Moves:
        """The set of ranks on the table after a move."""
        return self._table_after(move).kinds

    def kept(self, move: int) -> Moves:
        """The set of ranks in your hand after a move."""
        return (self._hand - self.rank_of(move)).kinds

    def _unseen(self) -> Cards:
        return self._table.pack._from_word(self._table._all_cards.bits - self._table.seen.bits - self._hand.bits)

    def _threats(self) -> Cards:
        passed_over = one_of_each(self._table.passed_over[self.next_seat].bits)
        return self._table.pack._from_word(without_ranks(self._unseen().bits, passed_over))

    def __facts__(self) -> dict[str, object]:
        pack, seats = self._info.pack, range(self.players)
        return {
            "hand": pack.write_counts(self.hand),
            "table": pack.write_counts(self.table),
            "just left": "" if self.last == NONE else pack.names[self.last],
            "batch": f"{self.batch} of {self.batches}",
            "announced": ", ".join(f"seat {s} {self.announced(s)} of a kind" for s in seats if self.announced(s)),
            "seen": pack.write_counts(self.seen),
            "cards captured": " ".join(map(str, self.piles)),
        }
