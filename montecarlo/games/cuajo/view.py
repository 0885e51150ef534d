"""What a Cuajo player sees."""

from ...core.text import listed
from ...jit.bits import has, within
from ...jit.bitset import BitSet
from ...jit.kernel import kernel, routine
from ...jit.memory import copy_into, scratch_like
from ...jit.views import counts, indexed, view_class
from ..base.counters import NONE
from ..base.view import CommonView
from . import CARDS, DRAW, INFINITE, RANKS, SECRET, SUITS, TAKE
from .about import GAME, HAND, PACK
from .cards import ALL_ACES, KINGS, companions, is_king
from .distance.hand import Hand
from .rules import DISCARDING, DRAWING, LOCKING, SEATS, Public


@routine
def _try_move(trial: Hand, hand: Hand, public: Public, move: int) -> None:
    """Makes `trial` the hand after a move. The unknown card of a draw is left out."""
    copy_into(trial, hand)
    if move == TAKE and hand.size == HAND and public.offer != NONE:
        trial.add(public.offer)
    elif has(hand.whole << SECRET, move):
        trial.lay(move - SECRET)
    elif has(hand.held, move) and public.phase == LOCKING and hand.locked == NONE:
        trial.lock(move)
    elif has(hand.discards(), move) and hand.size > HAND:
        trial.discard(move)
        return
    elif move != DRAW:
        raise IndexError
    trial.appraise()


@kernel
def _helpful(hand: Hand) -> int:
    return hand.helpful() if hand.size == HAND else 0


@routine
def _outs_if_taken(hand: Hand, public: Public, seat: int) -> int:
    taken = scratch_like(hand)
    _try_move(taken, hand, public, TAKE)
    most, limit = 0, public.live_among(seat, hand, taken.wanted_after_discard())
    for card in BitSet(taken.spare):
        if most < limit:
            waits = hand.helpful() if card == public.offer else taken.helpful_after(card)
            most = max(most, public.live_among(seat, hand, waits))
    return most


@view_class
class View(CommonView):
    _public: Public
    _own: Hand
    _game = GAME

    @property
    def drawing(self) -> bool:
        """Whether the moves are DRAW and TAKE."""
        return self._public.phase == DRAWING

    @property
    def discarding(self) -> bool:
        """Whether the moves are discards, and any secrets."""
        return self._public.phase == DISCARDING

    @property
    def locking(self) -> bool:
        """Whether the moves are cards to lock."""
        return self._public.phase == LOCKING

    @counts(CARDS)
    def hand(self, card: int) -> int:
        """How many you hold, without laid and locked cards."""
        return self._own.counts[card]

    @counts(CARDS)
    def seen(self, card: int) -> int:
        """How many were discarded, or are known to be in other hands."""
        return self._public.exposed[card] - self._public.known[self.seat].shown[card]

    @counts(CARDS)
    def unseen(self, card: int) -> int:
        """How many are live: in the stock, or unseen in other hands."""
        return self._public.live(self.seat, self._own, card)

    @property
    def sowee(self) -> int:
        """The card turned up."""
        return self._public.sowee

    @property
    def offer(self) -> int:
        """The discard that may be taken, or NONE."""
        return self._public.offer

    @property
    def stock(self) -> int:
        """How many cards are in the stock."""
        return self._public.stock

    @property
    def turn(self) -> int:
        """The number of the round of turns, from 1."""
        return self._public.round()

    @property
    def distance(self) -> int:
        """How many cards your hand is from complete, or INFINITE."""
        return self._own.distance

    @property
    def helpful(self) -> BitSet:
        """With 15 cards, the set of cards that would lower the distance."""
        return BitSet(_helpful(self._own))

    @property
    def outs(self) -> int:
        """How many of those cards are live."""
        return self._public.live_among(self.seat, self._own, self.helpful.bits)

    @property
    def outs_in_reach(self) -> int:
        """With 16 cards, how many live cards would help after one of the best discards or another."""
        hand = self._own
        return self._public.live_among(self.seat, hand, hand.wanted_after_discard()) if hand.size > HAND else 0

    @property
    def outs_if_taken(self) -> int:
        """The most outs that you could have after TAKE and one of the best discards."""
        return _outs_if_taken(self._own, self._public, self.seat) if self.drawing and self._own.size == HAND else 0

    @property
    def best_discards(self) -> BitSet:
        """With 16 cards, the set of discards that leave the smallest distance."""
        return BitSet(self._own.spare if self._own.size > HAND else 0)

    @property
    def secrets(self) -> BitSet:
        """The set of `SECRET + card` moves that you could make now."""
        return BitSet(self._own.secrets() << SECRET if self.discarding and self._own.size > HAND else 0)

    @property
    def laid(self) -> BitSet:
        """The set of cards that you have laid as secrets."""
        return BitSet(self._own.laid)

    @property
    def locked(self) -> int:
        """The card that you locked, or NONE."""
        return self._own.locked

    @property
    def kings(self) -> int:
        """How many kings you have, laid and locked ones too."""
        return self._own.kings

    @property
    def held(self) -> BitSet:
        """The set of cards that you hold."""
        return BitSet(self._own.held)

    @property
    def kings_in_hand(self) -> BitSet:
        """The set of kings that you hold."""
        return BitSet(self._own.held & KINGS)

    @indexed(SEATS)
    def money(self, seat: int) -> int:
        """A seat's net cents."""
        return self._public.scores[seat]

    @counts(SEATS)
    def purro(self, seat: int) -> int:
        """1 if a seat is purro, else 0."""
        return self._public.purro >> seat & 1

    @counts(SEATS)
    def penalised(self, seat: int) -> int:
        """How many penalised turns a seat has left."""
        return self._public.known[seat].penalised

    @indexed(SEATS)
    def secrets_laid(self, seat: int) -> int:
        """How many secrets a seat has laid."""
        return self._public.known[seat].secrets

    @counts(SEATS)
    def sowee_laid(self, seat: int) -> int:
        """1 if one of them is the sowee secret, else 0."""
        return self._public.known[seat].sowee_secret

    def shown(self, seat: int, card: int) -> int:
        """How many of a card a seat is known to have."""
        return self._public.known[within(seat, SEATS)].shown[within(card, CARDS)]

    def discarded(self, seat: int) -> BitSet:
        """The set of cards that a seat has discarded."""
        return BitSet(self._public.known[within(seat, SEATS)].discarded)

    def declined(self, seat: int) -> BitSet:
        """The set of discards that a seat did not take."""
        return BitSet(self._public.known[within(seat, SEATS)].declined)

    def card(self, rank: int, suit: int) -> int:
        """The card of a rank and suit."""
        return within(suit, SUITS) * RANKS + within(rank, RANKS)

    def rank_of(self, card: int) -> int:
        """A card's rank."""
        return within(card, CARDS) % RANKS

    def suit_of(self, card: int) -> int:
        """A card's suit."""
        return within(card, CARDS) // RANKS

    def is_king(self, card: int) -> bool:
        """Whether a card is a king."""
        return is_king(within(card, CARDS))

    def goes_with(self, card: int) -> BitSet:
        """The set of the other aces, or of the rest of a card's run."""
        return BitSet(companions(within(card, CARDS)))

    def combines_with(self, card: int) -> BitSet:
        """The set of cards that can share a set or a run with a card."""
        same_rank = ALL_ACES << self.rank_of(card) & ~(1 << card)
        return BitSet(same_rank | companions(card))

    def helps(self, card: int) -> bool:
        """Whether a card is in `helpful`. This is quicker."""
        return self._own.size == HAND and self._own.helps(card)

    def distance_after(self, move: int) -> int:
        """The distance after a discard, a secret, a lock or TAKE."""
        trial = scratch_like(self._own)
        _try_move(trial, self._own, self._public, move)
        return trial.distance

    def helpful_after(self, discard: int) -> BitSet:
        """The set of cards that would lower the distance after a discard."""
        trial = scratch_like(self._own)
        _try_move(trial, self._own, self._public, discard)
        return BitSet(_helpful(trial))

    def outs_after(self, discard: int) -> int:
        """How many of those cards are live."""
        return self._public.live_among(self.seat, self._own, self.helpful_after(discard).bits)

    def distance_with(self, discard: int, card: int) -> int:
        """The distance after a discard and then drawing a card, of which a copy must be left."""
        trial = scratch_like(self._own)
        _try_move(trial, self._own, self._public, discard)
        if trial.size > HAND or trial.owned(within(card, CARDS)) == trial.copies(card):
            raise IndexError
        trial.add(card)
        trial.appraise()
        return trial.distance

    def __move_name__(self, move: int) -> str:
        return f"lock {PACK.names[move]}" if self.locking and move < SECRET else GAME.moves[move]

    def __facts__(self) -> dict[str, object]:
        return {
            "hand": PACK.write_counts(self.hand),
            "secrets laid": PACK.write(self.laid),
            "others' secrets": listed(
                f"{count} by seat {seat}" for seat, count in enumerate(self.secrets_laid) if count and seat != self.seat
            ),
            "locked": PACK.names.get(self.locked),
            "distance": "infinite" if self.distance == INFINITE else self.distance,
            "sowee": PACK.names[self.sowee],
            "on offer": PACK.names.get(self.offer),
            "stock": self.stock,
            "purro": listed(f"seat {seat}" for seat in range(SEATS) if self.purro[seat]),
            "penalised": listed(f"seat {seat}" for seat in range(SEATS) if self.penalised[seat]),
            "seen": PACK.write_counts(self.seen),
        }
