"""What a Kurko player sees."""

from ...jit.bits import ONE_OF_EACH, cards_in, count_of, highest, low_product, lowest, ranks_in, within
from ...jit.views import counts, indexed, view_class
from ..base.counters import NONE
from ..base.view import CommonView
from . import RANKS, TRICKS
from .about import GAME, PACK
from .rules import Own, Public


@view_class
class View(CommonView):
    _public: Public
    _own: Own
    _game = GAME

    @counts(RANKS)
    def hand(self, rank: int) -> int:
        """How many you hold."""
        return count_of(self._own.hand, rank)

    @property
    def hand_size(self) -> int:
        """How many cards you hold."""
        return cards_in(self._own.hand)

    @indexed("hand_size")
    def cards(self, place: int) -> int:
        """Your cards' ranks, lowest first."""
        running_totals = low_product(self._own.hand, ONE_OF_EACH)
        return lowest(running_totals + (7 - place) * ONE_OF_EACH & ONE_OF_EACH << 3) >> 2

    @counts(RANKS)
    def seen(self, rank: int) -> int:
        """How many have been played in this deal."""
        return count_of(self._public.seen, rank)

    @counts(RANKS)
    def unseen(self, rank: int) -> int:
        """How many are in other hands or were not dealt."""
        return self._public.copies(rank) - count_of(self._public.seen + self._own.hand, rank)

    @property
    def lowest(self) -> int:
        """Your lowest rank, or NONE."""
        return lowest(ranks_in(self._own.hand)) if self._own.hand else NONE

    @property
    def highest(self) -> int:
        """Your highest rank, or NONE."""
        return highest(ranks_in(self._own.hand)) if self._own.hand else NONE

    @property
    def trick(self) -> int:
        """The trick's number, 1 to 6."""
        return self._public.trick

    @property
    def leading(self) -> bool:
        """Whether the trick is still empty."""
        return self._public.to_play == self.players

    @property
    def to_follow(self) -> int:
        """How many play to this trick after the player whose turn it is."""
        return self._public.to_play - 1

    @property
    def top(self) -> int:
        """The rank that is winning the trick, or NONE."""
        return NONE if self.leading else self._public.top

    @property
    def winning(self) -> int:
        """The seat that is winning the trick, or NONE."""
        return NONE if self.leading else self._public.winning

    def beats(self, rank: int) -> bool:
        """Whether a rank would head the trick."""
        return self._public.beats(within(rank, RANKS))

    def penalty(self, rank: int) -> int:
        """What winning the last trick with a rank costs."""
        return self._public.penalty(within(rank, RANKS))

    def played(self, trick: int, seat: int) -> int:
        """The rank that a seat played to a trick, or NONE."""
        rank = self._public.card_played(within(trick - 1, TRICKS) + 1, within(seat, self.players))
        return rank if rank >= 0 else NONE

    def may_hold(self, seat: int, rank: int) -> bool:
        """False if a seat's low cards have shown that it holds none of a rank."""
        return self._public.possible_ranks(within(seat, self.players)) >> within(rank, RANKS) & 1 != 0

    def lowest_possible(self, seat: int) -> int:
        """The lowest rank that a seat may hold."""
        return min(lowest(self._public.possible_ranks(within(seat, self.players))), RANKS - 1)

    def highest_possible(self, seat: int) -> int:
        """The highest rank that a seat may hold."""
        return highest(self._public.possible_ranks(within(seat, self.players)))

    def __facts__(self) -> dict[str, object]:
        leader = self._public.leaders_of[self.trick]
        in_order = (self.played(self.trick, (leader + i) % self.players) for i in range(self.players))
        return {
            "hand": PACK.write_counts(self.hand),
            f"trick {self.trick}": PACK.write(rank for rank in in_order if rank != NONE) or "empty",
            "seen": PACK.write_counts(self.seen),
        }
