"""What a Cangkul player sees."""

from math import perm

from ...jit.bits import at_least, either, has, highest, size, within
from ...jit.bitset import BitSet
from ...jit.kernel import kernel
from ...jit.memory import lookup
from ...jit.views import indexed, view_class
from ..base.counters import NONE
from ..base.view import CommonView
from . import RANKS, SUITS
from .about import GAME, PACK, STRIDE
from .rules import ALL_CARDS, CARDS, Own, Public, cards_of, suit_of

_permutations = lookup(float(perm(pool, count)) for count in range(CARDS + 1) for pool in range(CARDS + 1))


@kernel
def _ways_to_draw(pool: int, count: int) -> float:
    return _permutations(count * (CARDS + 1) + pool)


@view_class
class View(CommonView):
    _public: Public
    _own: Own
    _game = GAME

    @property
    def hand(self) -> BitSet:
        """The set of your cards."""
        return BitSet(self._own.hand)

    @property
    def seen(self) -> BitSet:
        """The set of cards set aside or in this trick."""
        return BitSet(self._public.seen)

    @property
    def unseen(self) -> BitSet:
        """The set of cards whose place you do not know."""
        return BitSet(ALL_CARDS & ~self._public.located() & ~self._own.hand)

    @indexed(SUITS)
    def length(self, suit: int) -> int:
        """How many of a suit you hold."""
        return size(self._own.hand & cards_of(suit))

    @indexed("players")
    def hand_sizes(self, seat: int) -> int:
        """How many cards a seat holds."""
        return self._public.known[seat].size()

    @property
    def shortest_hand(self) -> int:
        """The other seat with the fewest cards, of those who have any; of equals, the first after you."""
        seat, found, fewest = self.seat, self.next_seat, CARDS
        for _ in range(self.players - 1):
            seat = self._public.after(seat)
            held = self._public.known[seat].size()
            shorter = (held > 0) & (held < fewest)
            found, fewest = either(shorter, seat, found), either(shorter, held, fewest)
        return found

    @property
    def stock(self) -> int:
        """How many cards are in the stock."""
        return self._public.stock()

    @property
    def trick(self) -> int:
        """The trick's number, from 1."""
        return self._public.trick

    @property
    def leading(self) -> bool:
        """Whether the trick is still empty."""
        return self._public.in_trick == 0

    @property
    def leader(self) -> int:
        """The seat that leads this trick."""
        return self._public.leader

    @property
    def top(self) -> int:
        """The card that is winning the trick, or NONE."""
        return self._public.top()

    @property
    def winning(self) -> int:
        """The seat that is winning the trick, or NONE."""
        return NONE if self.leading else self._public.winning()

    @property
    def passes(self) -> int:
        """How many have passed in this trick."""
        return self._public.passes

    def card(self, rank: int, suit: int) -> int:
        """The card of a rank and suit."""
        return within(suit, SUITS) * STRIDE + within(rank, RANKS)

    def suit_of(self, card: int) -> int:
        """A card's suit."""
        if not has(ALL_CARDS, card):
            raise IndexError
        return suit_of(card)

    def rank_of(self, card: int) -> int:
        """A card's rank."""
        return card - self.suit_of(card) * STRIDE

    def suit(self, suit: int) -> BitSet:
        """The set of all 13 cards of a suit, as in `view.hand & view.suit(HEARTS)`."""
        return BitSet(cards_of(within(suit, SUITS)))

    def up_to(self, card: int) -> BitSet:
        """The set of a card and the lower ones of its suit."""
        cards = cards_of(self.suit_of(card))
        return BitSet(cards - at_least(cards, card + 1))

    def higher_out(self, card: int) -> int:
        """How many higher cards of its suit other players or the stock hold."""
        out = cards_of(self.suit_of(card)) & ~self.seen.bits & ~self._own.hand
        return size(at_least(out, card + 1))

    def sure_winners(self, suit: int) -> BitSet:
        """The set of your cards of a suit that no other player or the stock can beat."""
        cards = self.suit(suit).bits
        return BitSet(at_least(self._own.hand & cards, highest(cards & ~self.seen.bits & ~self._own.hand) + 1))

    def shown(self, seat: int) -> BitSet:
        """The set of cards that a seat picked up and still holds."""
        return BitSet(self._public.known[within(seat, self.players)].shown)

    def could_hold(self, seat: int, suit: int) -> int:
        """How many of a seat's unshown cards could be of a suit, given where it dug or passed."""
        return self._public.known[within(seat, self.players)].room_for(within(suit, SUITS))

    def lacks(self, seat: int, suit: int) -> bool:
        """Whether everyone knows that a seat has none of a suit."""
        return (self.could_hold(seat, suit) == 0) & (self.shown(seat).bits & cards_of(suit) == 0)

    def chance_lacks(self, seat: int, suit: int) -> float:
        """Roughly the chance that a seat has none of a suit, if its unshown cards are any of the unseen ones."""
        unseen, cards = self.unseen.bits, self.suit(suit).bits
        sure_of = either(seat == self.seat, self._own.hand, self.shown(seat).bits)
        drawn = min(self.could_hold(seat, suit), size(unseen)) * (seat != self.seat)
        return (sure_of & cards == 0) * _ways_to_draw(size(unseen & ~cards), drawn) / _ways_to_draw(size(unseen), drawn)

    def __facts__(self) -> dict[str, object]:
        lacks = {
            seat: "".join(letter for suit, letter in enumerate(PACK.suits) if self.lacks(seat, suit))
            for seat in range(self.players)
        }
        trick = self._public.trick_cards[: self._public.in_trick]
        return {
            "hand": PACK.write_set(self.hand.bits),
            f"trick {self.trick}": PACK.write(trick) or "empty",
            "hand sizes": " ".join(map(str, self.hand_sizes)),
            "stock": self.stock,
            "known voids": ", ".join(f"seat {seat} {suits}" for seat, suits in lacks.items() if suits),
            "set aside": PACK.write_set(self.seen.bits - sum(1 << card for card in trick)),
        }
