"""What a Cuajo player sees."""

from typing import Any

from ...core.text import listed
from ...jit.bits import has, within
from ...jit.bitset import BitSet
from ...jit.kernel import kernel, routine
from ...jit.memory import copy_into, scratch_like
from ...jit.views import counts, indexed, view_class
from ...kit.counters import NONE
from ...kit.view import CommonView, Starter
from . import CARDS, DRAW, INFINITE, RANKS, SECRET, SUITS, TAKE
from .cards import ALL_ACES, HAND, KINGS, PACK, companions, is_king
from .distance.hand import Hand
from .outs import live, live_among
from .rules import SEATS

DISCARDING, DRAWING, LOCKING = range(3)  # as compiled code reads the phase


@routine
def _try_move(trial: Hand, hand: Hand, game: Any, move: int) -> None:
    """Makes `trial` the hand after a move. The unknown card of a draw is left out."""
    copy_into(trial, hand)
    if move == TAKE and hand.size == HAND and game.offer != NONE:
        trial.add(game.offer)
    elif has(hand.whole << SECRET, move):
        trial.lay(move - SECRET)
    elif has(hand.held, move) and game.phase == LOCKING and hand.locked == NONE:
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
def _outs_if_taken(hand: Hand, game: Any, seat: int) -> int:
    taken = scratch_like(hand)
    _try_move(taken, hand, game, TAKE)
    most, limit = 0, live_among(game, seat, taken.wanted_after_discard())
    for card in BitSet(taken.spare):
        if most < limit:
            waits = hand.helpful() if card == game.offer else taken.helpful_after(card)
            most = max(most, live_among(game, seat, waits))
    return most


@view_class
class View(CommonView):
    @property
    def _sorted(self) -> Hand:
        hand: Hand = self._table.sorted[self.seat]
        return hand

    @property
    def drawing(self) -> bool:
        """Whether the moves are DRAW and TAKE."""
        return self._table.phase == DRAWING

    @property
    def discarding(self) -> bool:
        """Whether the moves are discards, and any secrets."""
        return self._table.phase == DISCARDING

    @property
    def locking(self) -> bool:
        """Whether the moves are cards to lock."""
        return self._table.phase == LOCKING

    @counts(CARDS)
    def hand(self, card: int) -> int:
        """How many you hold, without laid and locked cards."""
        return self._sorted.counts[card]

    @counts(CARDS)
    def seen(self, card: int) -> int:
        """How many were discarded, or are known to be in other hands."""
        return self._table.exposed.count(card) - self._table.shown[self.seat].count(card)

    @counts(CARDS)
    def unseen(self, card: int) -> int:
        """How many are live: in the stock, or unseen in other hands."""
        return live(self._table, self.seat, card)

    @property
    def sowee(self) -> int:
        """The card turned up."""
        return self._table.sowee

    @property
    def offer(self) -> int:
        """The discard that may be taken, or NONE."""
        return self._table.offer

    @property
    def stock(self) -> int:
        """How many cards are in the stock."""
        return self._table.stock

    @property
    def turn(self) -> int:
        """The number of the round of turns, from 1."""
        return self._table.turn_number()

    @property
    def distance(self) -> int:
        """How many cards your hand is from complete, or INFINITE."""
        return self._sorted.distance

    @property
    def helpful(self) -> BitSet:
        """With 15 cards, the set of cards that would lower the distance."""
        return BitSet(_helpful(self._sorted))

    @property
    def outs(self) -> int:
        """How many of those cards are live."""
        return self._live_among(self.helpful.bits)

    def _live_among(self, cards: int) -> int:
        return live_among(self._table, self.seat, cards)

    @property
    def outs_in_reach(self) -> int:
        """With 16 cards, how many live cards would help after one of the best discards or another."""
        hand = self._sorted
        return self._live_among(hand.wanted_after_discard()) if hand.size > HAND else 0

    @property
    def outs_if_taken(self) -> int:
        """The most outs that you could have after TAKE and one of the best discards."""
        return _outs_if_taken(self._sorted, self._table, self.seat) if self.drawing and self._sorted.size == HAND else 0

    @property
    def best_discards(self) -> BitSet:
        """With 16 cards, the set of discards that leave the smallest distance."""
        return BitSet(self._sorted.spare if self._sorted.size > HAND else 0)

    @property
    def secrets(self) -> BitSet:
        """The set of `SECRET + card` moves that you could make now."""
        return BitSet(self._sorted.secrets() << SECRET if self.discarding and self._sorted.size > HAND else 0)

    @property
    def laid(self) -> BitSet:
        """The set of cards that you have laid as secrets."""
        return BitSet(self._sorted.laid)

    @property
    def locked(self) -> int:
        """The card that you locked, or NONE."""
        return self._sorted.locked

    @property
    def kings(self) -> int:
        """How many kings you have, laid and locked ones too."""
        return self._sorted.kings

    @property
    def held(self) -> BitSet:
        """The set of cards that you hold."""
        return BitSet(self._sorted.held)

    @property
    def kings_in_hand(self) -> BitSet:
        """The set of kings that you hold."""
        return BitSet(self._sorted.held & KINGS)

    @indexed(SEATS)
    def money(self, seat: int) -> int:
        """A seat's net cents."""
        return self._table.scores[seat]

    @counts(SEATS)
    def purro(self, seat: int) -> int:
        """1 if a seat is purro, else 0."""
        return int(seat in self._table.purro)

    @counts(SEATS)
    def penalised(self, seat: int) -> int:
        """How many penalised turns a seat has left."""
        return self._table.penalised[seat]

    @indexed(SEATS)
    def secrets_laid(self, seat: int) -> int:
        """How many secrets a seat has laid."""
        return self._table.secrets[seat]

    @counts(SEATS)
    def sowee_laid(self, seat: int) -> int:
        """1 if one of them is the sowee secret, else 0."""
        return self._table.sowee_secret[seat]

    def shown(self, seat: int, card: int) -> int:
        """How many of a card a seat is known to have."""
        return self._table.shown[within(seat, SEATS)].count(within(card, CARDS))

    def discarded(self, seat: int) -> BitSet:
        """The set of cards that a seat has discarded."""
        return self._table.discarded[within(seat, SEATS)]

    def declined(self, seat: int) -> BitSet:
        """The set of discards that a seat did not take."""
        return self._table.declined[within(seat, SEATS)]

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
        return self._sorted.size == HAND and self._sorted.helps(card)

    def distance_after(self, move: int) -> int:
        """The distance after a discard, a secret, a lock or TAKE."""
        trial = scratch_like(self._sorted)
        _try_move(trial, self._sorted, self._table, move)
        return trial.distance

    def helpful_after(self, discard: int) -> BitSet:
        """The set of cards that would lower the distance after a discard."""
        trial = scratch_like(self._sorted)
        _try_move(trial, self._sorted, self._table, discard)
        return BitSet(_helpful(trial))

    def outs_after(self, discard: int) -> int:
        """How many of those cards are live."""
        return self._live_among(self.helpful_after(discard).bits)

    def distance_with(self, discard: int, card: int) -> int:
        """The distance after a discard and then drawing a card, of which a copy must be left."""
        trial = scratch_like(self._sorted)
        _try_move(trial, self._sorted, self._table, discard)
        if trial.size > HAND or trial.owned(within(card, CARDS)) == trial.copies(card):
            raise IndexError
        trial.add(card)
        trial.appraise()
        return trial.distance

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


STARTER = Starter(
    '''(view, moves, rng, lay_secrets=True):
    """Take what helps, and discard so as to keep the most live cards that would help."""
    if view.drawing:
        return TAKE if view.helps(view.offer) else DRAW
    if view.locking:
        return min(moves, key=lambda card: view.distance_after(card))
    for secret in view.secrets:
        if lay_secrets and view.distance_after(secret) <= view.distance:
            return secret
    return max(view.best_discards, key=lambda card: view.outs_after(card))
''',
    "from montecarlo.games.cuajo import DRAW, TAKE\n",
)
