"""Batches, the table and runs. Hands and the table are packed counts."""

from ...jit.bits import ONE_OF_EACH, either, one, one_of_each
from ...jit.kernel import kernel
from ...jit.memory import clear, lookup
from ...jit.structs import Row, Struct, row, struct
from ..base.counters import NONE
from ..base.state import CommonPublic

SEATS = 5
COPIES = 4


_quotient = lookup(cards // max(players, 1) for cards in range(32) for players in range(8))  # dividing is slow


@kernel
def run_from(table: int, rank: int) -> int:
    """One card of each rank from `rank` up to the first that the table lacks."""
    onward = ONE_OF_EACH & -one(rank)
    missing = onward & ~one_of_each(table)
    return onward & (missing & -missing) - 1


@struct
class Known(Struct):
    """What everyone knows of one seat's batch."""

    played: int
    passed_over: int  # the cards that lay on the table whenever it left one there
    # What its announcement, or its silence, says about its largest group of one rank.
    fewest_alike: int
    most_alike: int


@struct
class FishingPublic(CommonPublic):
    table: int
    seen: int  # every card that has been face up in this deal
    untyped: int  # in a typed position, how many more have been
    last: int  # the rank that the previous player in this batch left on the table, or NONE
    batch: int  # from 1
    batches: int
    hand_size: int
    to_play: int  # in this batch
    piles: Row[int] = row(SEATS)
    known: Row[Known] = row(SEATS, Known)

    def clear_table(self, hand_size: int, batches: int) -> None:
        self.table, self.seen, self.batch, self.to_play, self.last = 0, 0, 0, 0, NONE
        self.hand_size, self.batches = hand_size, batches
        clear(self.piles)

    def begin_batch(self) -> None:
        self.turn, self.last, self.to_play = self.after(self.dealer), NONE, self.hand_size * self.players

    def announce(self, seat: int, fewest_alike: int, most_alike: int) -> None:
        known = self.known[seat]
        known.played, known.passed_over, known.fewest_alike, known.most_alike = 0, 0, fewest_alike, most_alike

    def show(self, rank: int) -> None:
        """The player whose turn it is puts down a card."""
        self.known[self.turn].played += one(rank)
        self.seen += one(rank)
        self.to_play -= 1

    def land(self, rank: int, taken: int) -> None:
        """The card takes these from the table, or stays there if it takes none."""
        self.known[self.turn].passed_over |= either(taken, 0, self.table)
        self.table += either(taken, -taken, one(rank))
        self.last = either(taken, NONE, rank)

    def is_last_of_two(self) -> bool:
        """Whether two players are in the last batch, so that each holds just the cards that the other has not seen."""
        return (self.players == 2) & (self.batch == self.batches) & (self.untyped == 0)

    def cards_held(self, seat: int) -> int:
        seats_later = self.dealer - seat + either(seat > self.dealer, self.players, 0)
        return _quotient(8 * (self.to_play + self.players - 1 - seats_later) + self.players)


@struct
class Own(Struct):
    hand: int
