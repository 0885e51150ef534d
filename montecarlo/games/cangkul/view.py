"""What a Cangkul player sees."""

from math import perm

from ...jit.bits import either, within
from ...jit.kernel import kernel
from ...jit.memory import lookup
from ...jit.views import indexed, view_class
from ...kit import NONE, Moves
from ...kit.view import CommonView, Starter
from . import RANKS, SUITS
from .rules import ALL_CARDS, CARDS, PACK, STRIDE

_permutations = lookup(float(perm(pool, count)) for count in range(CARDS + 1) for pool in range(CARDS + 1))


@kernel
def _ways_to_draw(pool: int, count: int) -> float:
    return _permutations(count * (CARDS + 1) + pool)


@view_class
class View(CommonView):
    @property
    def hand(self) -> Moves:
        """The set of your cards."""
        return self._hand.kinds

    @property
    def seen(self) -> Moves:
        """The set of cards set aside or in this trick."""
        return self._table.seen.kinds

    @property
    def unseen(self) -> Moves:
        """The set of cards whose place you do not know."""
        cards = ALL_CARDS - self._table.seen - self._hand
        for shown in self._table.shown:
            cards -= shown
        return cards.kinds

    @indexed(SUITS)
    def length(self, suit: int) -> int:
        """How many of a suit you hold."""
        return len(self._hand & PACK.suit(suit))

    @indexed("players")
    def hand_sizes(self, seat: int) -> int:
        """How many cards a seat holds."""
        return self._table.hand_sizes[seat]

    @property
    def shortest_hand(self) -> int:
        """The other seat with the fewest cards, of those who have any; of equals, the first after you."""
        seat, found, fewest = self.seat, self.next_seat, CARDS
        for _ in range(self.players - 1):
            seat = self._table.after(seat)
            held = self._table.hand_sizes[seat]
            shorter = (held > 0) & (held < fewest)
            found, fewest = either(shorter, seat, found), either(shorter, held, fewest)
        return found

    @property
    def stock(self) -> int:
        """How many cards are in the stock."""
        return self._table.stock

    @property
    def trick(self) -> int:
        """The trick's number, from 1."""
        return self._table.trick

    @property
    def leading(self) -> bool:
        """Whether the trick is still empty."""
        return self._table.in_trick == 0

    @property
    def leader(self) -> int:
        """The seat that leads this trick."""
        return self._table.leader

    @property
    def top(self) -> int:
        """The card that is winning the trick, or NONE."""
        return self._table.top

    @property
    def winning(self) -> int:
        """The seat that is winning the trick, or NONE."""
        return NONE if self.leading else self._table.winning

    @property
    def passes(self) -> int:
        """How many have passed in this trick."""
        return self._table.passes

    def card(self, rank: int, suit: int) -> int:
        """The card of a rank and suit."""
        return within(suit, SUITS) * STRIDE + within(rank, RANKS)

    def suit_of(self, card: int) -> int:
        """A card's suit."""
        if card not in ALL_CARDS:
            raise IndexError
        return PACK.suit_of(card)

    def rank_of(self, card: int) -> int:
        """A card's rank."""
        return card - self.suit_of(card) * STRIDE

    def suit(self, suit: int) -> Moves:
        """The set of all 13 cards of a suit, as in `view.hand & view.suit(HEARTS)`."""
        return PACK.suit(within(suit, SUITS)).kinds

    def up_to(self, card: int) -> Moves:
        """The set of a card and the lower ones of its suit."""
        cards = PACK.suit(self.suit_of(card)).kinds
        return cards - cards.at_least(card + 1)

    def higher_out(self, card: int) -> int:
        """How many higher cards of its suit other players or the stock hold."""
        return len((PACK.suit(self.suit_of(card)) - self._table.seen - self._hand).at_least(card + 1))

    def sure_winners(self, suit: int) -> Moves:
        """The set of your cards of a suit that no other player or the stock can beat."""
        cards = self.suit(suit)
        return (self.hand & cards).at_least((cards - self.seen - self.hand).highest + 1)

    def shown(self, seat: int) -> Moves:
        """The set of cards that a seat picked up and still holds."""
        return self._table.shown[within(seat, self.players)].kinds

    def could_hold(self, seat: int, suit: int) -> int:
        """How many of a seat's unshown cards could be of a suit, given where it dug or passed."""
        places = len(self._table.places_for(within(seat, self.players), within(suit, SUITS)))
        return places if self._table._infers else max(self._table.hand_sizes[seat] - len(self.shown(seat)), 0)

    def lacks(self, seat: int, suit: int) -> bool:
        """Whether everyone knows that a seat has none of a suit."""
        return (self.could_hold(seat, suit) == 0) & (not self.shown(seat) & PACK.suit(suit))

    def chance_lacks(self, seat: int, suit: int) -> float:
        """Roughly the chance that a seat has none of a suit, if its unshown cards are any of the unseen ones."""
        unseen, cards = self.unseen, self.suit(suit)
        sure_of = self.hand if seat == self.seat else self.shown(seat)
        drawn = min(self.could_hold(seat, suit), len(unseen)) * (seat != self.seat)
        return (not sure_of & cards) * _ways_to_draw(len(unseen - cards), drawn) / _ways_to_draw(len(unseen), drawn)

    def __facts__(self) -> dict[str, object]:
        lacks = {
            seat: "".join(letter for suit, letter in enumerate(PACK.suits) if self.lacks(seat, suit))
            for seat in range(self.players)
        }
        trick = list(self._table.trick_cards)[: self._table.in_trick]
        return {
            "hand": PACK.write(self.hand) or "nothing",
            f"trick {self.trick}": PACK.write(trick) or "empty",
            "hand sizes": " ".join(map(str, self.hand_sizes)),
            "stock": self.stock,
            "known voids": ", ".join(f"seat {seat} {suits}" for seat, suits in lacks.items() if suits),
            "set aside": PACK.write(self.seen - trick) or "nothing",
        }


STARTER = Starter(
    '''(view, moves, rng, length=1.0):
    """Follow high. Lead a high card of a long suit."""
    if not view.leading:
        return max(moves)
    return max(moves, key=lambda card: view.rank_of(card) + length * view.length[view.suit_of(card)])
''',
)
