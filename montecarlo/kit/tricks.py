"""A base for games of tricks, written as any game is."""

from ..jit.bitset import NONE
from ..jit.cards import Cards
from ..jit.layouts import Zone
from .declarations import Card, Seat, feature, owned, public
from .game import Game


class TrickGame(Game):
    """Each seat plays a card to each trick. The highest trump wins, or else the highest card of the suit led."""

    hand = owned(Zone)
    trick = public(Zone, told="{seat} plays {cards}.")
    tricks = public(0, about="the tricks played")
    trump = public(Cards)  # all the cards that are trumps
    led = public(Cards)  # all the cards of the suit led
    top = public(Card)  # the card that heads the trick
    winning = public(Seat)  # and its player
    lacks = public(Cards, each_seat=True)  # the suits that each seat has failed to follow

    def beats(self, card: int) -> bool:
        """Whether a card would head a trick that has been led to."""
        if (card in self.trump) != (self.top in self.trump):
            return card in self.trump
        return card > self.top and (card in self.trump or card in self.led)

    def add_to_trick(self, card: int) -> bool:
        """Plays a card for the seat whose turn it is, and passes the turn. True if the trick is then complete."""
        seat = self.turn
        if not self.trick:
            self.led = self.trump if card in self.trump else self.pack.same_suit(card) - self.trump
            self.top, self.winning = card, seat
        elif self.beats(card):
            self.top, self.winning = card, seat
        if card not in self.led:
            self.lacks[seat] |= self.led
        self.move(card, self.hand[seat], self.trick)
        self.turn = self.after(seat)
        return len(self.trick) == self.players

    def take_trick(self, zone: Zone) -> None:
        """Moves the trick to a zone. Its winner is to lead."""
        self.say("{seat} wins the trick with the {card}.", self.winning, self.top)
        self.move(self.trick, self.trick, zone)
        self.turn, self.led, self.top = self.winning, self.pack.cards(), NONE
        self.tricks += 1

    def turn_number(self) -> int:
        return self.tricks + 1

    @feature("you follow", "you lead", groups=True)
    def following(self) -> int:
        """1 if the trick has been led to."""
        return bool(self.trick)

    @feature("you play last to the trick", "somebody plays after you")
    def playing_last(self) -> int:
        """1 if you play last to the trick."""
        return len(self.trick) == self.players - 1

    @feature(
        "beat the best card in the trick",
        "stay under the best card in the trick",
        why=("You may win it, and lead next.", "Somebody else will win it."),
    )
    def heads(self, move: int) -> int:
        """1 if it heads a trick that has been led to."""
        return bool(self.trick) and move in self.hand[self.turn] and self.beats(move)
