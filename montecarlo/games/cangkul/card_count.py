"""Where the cards of a typed Cangkul position can be: in the other hands, in the stock, or set aside."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from ...core.text import plural
from . import SUITS
from .rules import CARDS, STRIDE


@dataclass(frozen=True)
class CardCount:
    """Seats count from the trick's leader, so the player's own seat is the number of plays to the trick."""

    players: int
    dealt: int  # to each
    me: int
    own: int  # how many cards the player holds
    seen: Sequence[int]  # the cards known to be set aside
    unseen: Sequence[int]  # by suit, how many cards could be in other hands
    voids: Mapping[int, set[int]]  # by seat, the suits that it lacks
    may_be_out: bool
    fewest: Mapping[int, int]  # by seat, how many cards it is known to hold

    @property
    def others(self) -> list[int]:
        return [(self.me + later) % self.players for later in range(1, self.players)]

    @property
    def hidden(self) -> int:
        return sum(self.unseen)

    @property
    def full_stock(self) -> int:
        return CARDS - self.dealt * self.players

    @property
    def shortage(self) -> str:
        return f"that leaves only {plural(self.hidden, 'card')} for the others and the stock"

    def fault(self, sizes: Sequence[int], stock: int) -> str:
        """Why the others cannot hold these many beside this stock, if they cannot."""
        aside = self.hidden + len(self.seen) - sum(sizes) - stock
        if aside < len(self.seen):
            return self.shortage
        if any(size < self.fewest[seat] for seat, size in zip(self.others, sizes, strict=True)):
            return "a player has fewer cards than they are known to hold"
        if not self._can_hold(dict(zip(self.others, sizes, strict=True))):
            return "too few cards are left in the suits that the others may hold"
        if outs := sizes.count(0):  # tricks have since been short, so little is certain
            too_few = stock > 0 and aside + self.me < self.dealt * outs + (self.dealt - 1) * (self.players - outs)
            return f"nobody can be out when only {plural(aside, 'card')} are set aside" if too_few else ""
        tricks, odd = divmod(aside, self.players)
        if odd:
            return f"that leaves {aside} set aside, but a trick that is set aside has {self.players} cards"
        suits = Counter(card // STRIDE for card in self.seen)
        if sum(-(-count // self.players) for count in suits.values()) > tricks:
            return f"the cards seen do not fit into the {plural(tricks, 'trick')} set aside, each of one suit"
        return self._fault_of_hands(sizes, tricks) if stock else ""

    def _can_hold(self, sizes: Mapping[int, int]) -> bool:
        """Hall's condition: those who lack all the suits of a set must find their cards in the other suits."""
        for lacked in (set(suits) for count in range(1, SUITS + 1) for suits in combinations(range(SUITS), count)):
            needed = sum(
                size - self.fewest[seat] for seat, size in sizes.items() if lacked <= self.voids.get(seat, set())
            )
            if needed > self.hidden - sum(self.unseen[suit] for suit in lacked):
                return False
        return True

    def _fault_of_hands(self, sizes: Sequence[int], tricks: int) -> str:
        """While the stock lasts nobody passes, so each player has given one card to every trick."""
        for seat, size in zip([self.me, *self.others], [self.own, *sizes], strict=True):
            without_digging = self.dealt - tricks - (seat < self.me)
            if size < without_digging:
                return f"after {plural(tricks, 'trick')} a hand cannot be down to {plural(size, 'card')}"
            if size > without_digging and not tricks and not 0 < seat < self.me:
                return f"in the first trick, a player who has not had to follow cannot hold {size} cards"
        return ""

    def layouts(self, sizes: Sequence[int] | None, stock: int | None) -> Iterator[tuple[Sequence[int], int]]:
        """Ways to fill in what was not typed, the likeliest first. Some may have a fault."""
        for left in range(self.full_stock, -1, -1) if stock is None else [stock]:
            if sizes is not None:
                yield sizes, left
                continue
            in_hands = self.hidden + len(self.seen) - left
            totals = range(in_hands, len(self.others) - 1, -self.players)
            for total in sorted(totals, key=lambda total: abs(total + self.me - self.own * len(self.others))):
                yield self._shared(total, fewest=1), left
            if self.may_be_out:
                yield from ((self._shared(total, fewest=0), left) for total in range(self.hidden - left, 0, -1))

    def _shared(self, total: int, fewest: int) -> list[int]:
        """Evenly, but for the cards in this trick. What is over goes first to those who may have dug in it."""
        sizes = {seat: max(fewest, self.fewest[seat]) for seat in self.others}
        for _ in range(total - sum(sizes.values())):
            diggers = [seat for seat in sizes if 0 < seat < self.me]
            level = {seat: size + (seat < self.me) for seat, size in sizes.items()}
            full = self.own == self.dealt and diggers and min(level.values()) >= self.dealt
            in_order = sorted(diggers if full else sizes, key=level.__getitem__)
            with_room = (seat for seat in in_order if not self.voids or self._can_hold(sizes | {seat: sizes[seat] + 1}))
            sizes[next(with_room, in_order[0])] += 1
        return list(sizes.values())
