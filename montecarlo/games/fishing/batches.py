"""A base for games in which hands are dealt in batches, and cards capture from the table."""

import math

from ...kit import NONE, Card, Cards, Game, Zone, owned, public

COPIES = 4
_MOST_PLAYS_SOLVED = 10


class FishingGame(Game):
    HAND: int

    hand = owned(Zone)
    table = public(Zone, told="{seat} plays {cards}.")
    pile = public(Zone, each_seat=True, told="{seat} takes {cards}.")
    piles = public(0, each_seat=True)  # by side, how many cards it has captured
    seen = public(Cards)  # every card that has been face up in this deal
    untyped = public(0)  # in a typed position, how many more have been
    last = public(Card)  # the rank that the previous player in this batch left on the table
    batch = public(0)  # from 1
    batches = public(0)
    to_play = public(0)  # in this batch
    # What everyone knows of each seat's batch:
    played = public(Cards, each_seat=True)
    passed_over = public(Cards, each_seat=True)  # the cards that lay on the table whenever it left one there
    fewest_alike = public(0, each_seat=True)  # what its announcement, or its silence, says of its largest group
    most_alike = public(0, each_seat=True)

    def hand_out_batch(self) -> None:
        self.deal_each(self.hand, self.HAND)
        self.turn, self.last, self.to_play = self.after(self.dealer), NONE, self.HAND * self.players

    def announce(self, seat: int, fewest_alike: int, most_alike: int) -> None:
        self.played[seat] = self.passed_over[seat] = self.pack.cards()
        self.fewest_alike[seat], self.most_alike[seat] = fewest_alike, most_alike

    def show(self, rank: int) -> None:
        """The player whose turn it is has put down a card."""
        self.played[self.turn] += rank
        self.seen += rank
        self.to_play -= 1

    def land(self, rank: int, taken: Cards) -> Cards:
        """Puts the card on the table. Returns it with those that it takes, or nothing if it takes none."""
        seat, nothing = self.turn, self.pack.cards()
        if not taken:
            self.passed_over[seat] |= self.table
        self.move(rank, self.hand[seat], self.table)
        self.last = NONE if taken else rank
        return taken + rank if taken else nothing

    def capture(self, seat: int, cards: Cards) -> None:
        self.piles[self.side_of(seat)] += len(cards)
        self.move(cards, self.table, self.pile[seat])

    def is_open(self) -> bool:
        """Whether two players are in the last batch, so that each holds just the cards that the other has not seen."""
        is_last = self.batch == self.batches and not self.stock
        return self.players == 2 and is_last and not self.untyped and self.to_play <= _MOST_PLAYS_SOLVED

    def lead_spread(self) -> int:
        """In a race, the lead swings with the square root of the points still to score."""
        return int(math.sqrt(6.0 * max(self.target - max(self.scores) + 1, 0)))
