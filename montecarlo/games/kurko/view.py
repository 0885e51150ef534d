"""What a Kurko player sees."""

from ...jit.bits import ONE_OF_EACH, low_product, lowest, within
from ...jit.views import counts, indexed, view_class
from ...kit import NONE, Moves
from ...kit.view import CommonView, Starter
from . import RANKS
from .rules import ALL_RANKS, PACK


@view_class
class View(CommonView):
    @counts(RANKS)
    def hand(self, rank: int) -> int:
        """How many you hold."""
        return self._hand.count(rank)

    @property
    def hand_size(self) -> int:
        """How many cards you hold."""
        return self._table.hand_sizes[self.seat]

    @indexed("hand_size")
    def cards(self, place: int) -> int:
        """Your cards' ranks, lowest first."""
        running_totals = low_product(self._hand.bits, ONE_OF_EACH)  # quicker than indexing, for up to eight cards
        return lowest(running_totals + (7 - place) * ONE_OF_EACH & ONE_OF_EACH << 3) >> 2

    @counts(RANKS)
    def seen(self, rank: int) -> int:
        """How many have been played in this deal."""
        return self._table.seen.count(rank)

    @counts(RANKS)
    def unseen(self, rank: int) -> int:
        """How many are in other hands or were not dealt."""
        return self._table._all_cards.count(rank) - (self._table.seen + self._hand).count(rank)

    @property
    def lowest(self) -> int:
        """Your lowest rank, or NONE."""
        return self._hand.lowest

    @property
    def highest(self) -> int:
        """Your highest rank, or NONE."""
        return self._hand.highest

    @property
    def trick(self) -> int:
        """The trick's number, from 1."""
        return self._table.trick

    @property
    def leading(self) -> bool:
        """Whether the trick is still empty."""
        return self._table.to_play == self.players

    @property
    def to_follow(self) -> int:
        """How many play to this trick after the player whose turn it is."""
        return self._table.to_play - 1

    @property
    def top(self) -> int:
        """The rank that is winning the trick, or NONE."""
        return NONE if self.leading else self._table.top

    @property
    def winning(self) -> int:
        """The seat that is winning the trick, or NONE."""
        return NONE if self.leading else self._table.winning

    def beats(self, rank: int) -> bool:
        """Whether a rank would head the trick."""
        return self._table.beats(within(rank, RANKS))

    def penalty(self, rank: int) -> int:
        """What winning the last trick with a rank costs."""
        return self._table.penalty(within(rank, RANKS))

    def played(self, trick: int, seat: int) -> int:
        """The rank that a seat played to a trick, or NONE."""
        return self._table.played[within(seat, self.players)][within(trick - 1, self._table.TRICKS)]

    def may_hold(self, seat: int, rank: int) -> bool:
        """False if a seat's low cards have shown that it holds none of a rank."""
        return within(rank, RANKS) in self._possible(seat)

    def lowest_possible(self, seat: int) -> int:
        """The lowest rank that a seat may hold."""
        return self._floor(self._possible(seat))

    def highest_possible(self, seat: int) -> int:
        """The highest rank that a seat may hold."""
        return self._ceiling(self._possible(seat))

    def _floor(self, ranks: Moves) -> int:
        return min(abs(ranks.lowest), RANKS - 1)

    def _ceiling(self, ranks: Moves) -> int:
        return max(ranks.highest, -1)

    def _possible(self, seat: int) -> Moves:
        ranks: Moves = self._table.possible_ranks(within(seat, self.players))
        return ranks if self._table._infers else ALL_RANKS

    def __facts__(self) -> dict[str, object]:
        leader = self._table.leaders[self.trick - 1]
        in_order = (self.played(self.trick, (leader + i) % self.players) for i in range(self.players))
        return {
            "hand": PACK.write_counts(self.hand),
            f"trick {self.trick}": PACK.write(rank for rank in in_order if rank != NONE) or "empty",
            "seen": PACK.write_counts(self.seen),
        }


STARTER = Starter(
    '''(view, moves, rng, keep_ace=True):
    """Play high, but keep one ace for the last trick, where it is lowest."""

    def worth(rank):
        if keep_ace and rank == ACE and view.hand[ACE] == 1:
            return -1
        return rank

    return max(moves, key=worth)
''',
    "from montecarlo.games.kurko import ACE\n",
)
