"""A Cuajo hand, and its distance from complete.

A king is a combination by itself, so combinations that use at most 16 places can be padded to a complete hand. Take
off the places of the kings held and of the laid secrets: the rest is the budget. The distance is the budget less the
most cards that combinations within it can cover.
"""

from ...core.bits import either, has, lowest
from ...core.bitset import BitSet
from ...core.kernel import kernel, routine
from ...core.lanes import lane_maxima, lane_sums, lanes_equal, lanes_from, largest, union_at
from ...core.memory import clear, copy_into, lookup, scratch_like
from ...core.structs import Row, Struct, row, struct
from ..counters import NONE
from . import ACE, CARDS, INFINITE, JACK, KING, RANKS, SUITS, THREE
from .covering import EACH_SUIT, excess, find_profile, total
from .profiles import (
    ACES,
    COURT,
    LAID,
    LOCK_WEIGHT,
    LOCKED,
    LOW,
    ONE_TO_SPARE,
    PLACES,
    SOWEE,
    THREE_TO_SPARE,
    Profile,
    expect,
)

ALL_CARDS = (1 << CARDS) - 1
ALL_ACES = sum(1 << RANKS * suit for suit in range(SUITS))
KINGS = ALL_ACES << KING
_GROUPS = [ACES, LOW, LOW, LOW, COURT, COURT, COURT] * SUITS
_FIRST_RANKS = (ACE, THREE, JACK)
group_of, _first_rank = lookup(_GROUPS), lookup(_FIRST_RANKS)
_one_copy = lookup(
    16 << 16 * (card // RANKS) + 4 * (card % RANKS - _FIRST_RANKS[_GROUPS[card]]) for card in range(CARDS)
)
# The cards that go with a card: the other aces, or the rest of its run.
companions = lookup(
    (ALL_ACES if _GROUPS[card] == ACES else 7 << card - card % RANKS + _FIRST_RANKS[_GROUPS[card]]) & ~(1 << card)
    for card in range(CARDS)
)
_EACH_CARD = 0x1110 * EACH_SUIT
_STATES = ~(15 * EACH_SUIT)
_SUIT_TAGS = 0x0003000200010000


@kernel
def is_king(card: int) -> bool:
    return KINGS >> card & 1 != 0


@kernel
def _union(cards: Row[int], places: int) -> int:
    return union_at(cards, places) | either(places >> PLACES, cards[PLACES], 0)


@kernel
def _sorted_suits(states: int) -> int:
    a, b, c, d = states & 65535, states >> 16 & 65535, states >> 32 & 65535, states >> 48 & 65535
    a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
    a, b, c, d = min(a, c), min(b, d), max(a, c), max(b, d)
    return a | min(b, c) << 16 | max(b, c) << 32 | d << 48


@kernel
def _rank_states(states: int, rank: int) -> int:
    return states >> 4 * rank + 4 & 15 * EACH_SUIT


@kernel
def _weight(states: int, rank: int) -> int:
    """Orders the ranks, and keeps each one's number in its lowest bits."""
    return total(_rank_states(states, rank)) << 2 | rank


@kernel
def _without_idle_sowee(states: int, mark: int) -> int:
    """With no copy of the sowee held, lacking its fourth matters only beside three or more of another card."""
    plain = states - SOWEE * mark
    crowded = plain & ~(3 * _EACH_CARD) | plain & plain >> 1 & _EACH_CARD
    return either(crowded | plain & 15 * mark, states, plain)


@kernel
def _without_idle_kings(states: int) -> int:
    """Kings beyond one more than a suit's jacks or horses could only start runs that cover nothing."""
    jacks, horses, kings = _rank_states(states, 0), _rank_states(states, 1), _rank_states(states, 2)
    marked = kings + (16 - SOWEE) * EACH_SUIT & 16 * EACH_SUIT  # the sowee, or laid
    return states - (excess(kings, jacks + excess(horses, jacks) + EACH_SUIT + marked) << 12)


@struct
class Group(Struct):
    """Suits are interchangeable, and so are 3, 4 and 5, and J and H: sorted, many hands share one profile."""

    profile: Profile
    states: int  # 16 bits a suit: four unused, then the state of each rank
    sowee: int  # one copy of it, if it is of this group
    suits: int  # in the lowest bits of each 16, the real suit of each sorted one
    ranks: Row[int] = row(8, "int8")  # the real rank of each sorted one

    def sort(self, group: int) -> None:
        states = _without_idle_sowee(self.states, self.sowee)
        if group == COURT:
            states = _without_idle_kings(states)
        a, b, c = _weight(states, 0), _weight(states, 1), _weight(states, 2)
        b, c = b | (group == ACES) << 10, c | (group != LOW) << 11  # these stay where they are
        a, b = min(a, b), max(a, b)
        a, b, c = min(a, c) & 3, max(a, min(b, c)) & 3, max(b, c) & 3
        self.ranks[0], self.ranks[1], self.ranks[2] = a, b, c
        states = _rank_states(states, a) << 4 | _rank_states(states, b) << 8 | _rank_states(states, c) << 12
        self.suits = _sorted_suits(states | _SUIT_TAGS)
        expect(self.suits & _STATES | group)

    def real_cards(self, group: int, cards: int) -> int:
        """Undoes the sorting."""
        by_suit, real = 0, 0
        for place in range(SUITS):
            by_suit |= (cards >> 3 * place & 7) << RANKS * (self.suits >> 16 * place & 3)
        if group == ACES:
            return by_suit
        for place in range(3):
            real |= (by_suit >> place & ALL_ACES) << self.ranks[place]
        return real << _first_rank(group)


@struct
class Hand(Struct):
    groups: Row[Group] = row(3, Group)
    counts: Row[int] = row(32, "int8")  # copies in hand: not the laid or locked ones
    held: int  # the set of cards with a copy in hand
    whole: int  # those with every copy in hand
    laid: int
    locked: int
    sowee: int
    size: int  # laid and locked cards too
    kings: int  # likewise
    budget: int
    unsorted: int  # a set of groups
    stale: int  # the set of groups whose profile is out of date
    # What `appraise` finds:
    distance: int
    spare: int  # of 16 cards, the discards that keep the distance
    wanted: int  # of 15, the cards that would lower it; see `helpful`

    def empty(self, sowee: int) -> None:
        clear(self.counts)
        self.held, self.whole, self.laid, self.size, self.kings = 0, 0, 0, 0, 0
        self.locked, self.sowee, self.budget, self.stale, self.unsorted = NONE, sowee, PLACES, 7, 7
        for group in range(3):
            self.groups[group].states = self.groups[group].sowee = 0
        self.groups[group_of(sowee)].sowee = _one_copy(sowee)
        self.change(sowee, SOWEE)

    def copies(self, card: int) -> int:
        """How many are in play."""
        return 4 - (card == self.sowee)

    def owned(self, card: int) -> int:
        return self.counts[card] + (card == self.locked) + (self.laid >> card & 1) * self.copies(card)

    def owned_cards(self) -> int:
        return self.held | self.laid | (0 if self.locked == NONE else 1 << self.locked)

    def change(self, card: int, steps: int) -> None:
        self.groups[group_of(card)].states += steps * _one_copy(card)
        self.stale |= 1 << group_of(card)
        self.unsorted |= 1 << group_of(card)

    def add(self, card: int) -> None:
        self.counts[card] += 1
        self.held |= 1 << card
        self.whole |= (self.counts[card] == self.copies(card)) << card
        self.size += 1
        self.kings += is_king(card)
        self.budget -= is_king(card)
        self.change(card, 1)

    def take_out(self, card: int, count: int) -> None:
        self.counts[card] -= count
        self.held &= ~((self.counts[card] == 0) << card)
        self.whole &= ~(1 << card)

    def remove(self, card: int) -> None:
        self.take_out(card, 1)
        self.size -= 1
        self.kings -= is_king(card)
        self.budget += is_king(card)
        self.change(card, -1)

    def discard(self, card: int) -> None:
        """The distance follows from the last appraisal, so the next can wait until it is wanted."""
        if self.distance != INFINITE:
            self.distance = max(self.distance, 1) + (not has(self.spare, card))
        self.remove(card)
        self.sort_groups()

    def sort_groups(self) -> None:
        for group in BitSet(self.unsorted):
            self.groups[group].sort(group)
        self.unsorted = 0

    def expect(self, card: int) -> None:
        """Starts fetching the profile that the hand would need if it got this card."""
        group = self.groups[group_of(card)]
        trial = scratch_like(group)
        trial.states, trial.sowee = group.states + _one_copy(card), group.sowee
        trial.sort(group_of(card))

    def lay(self, card: int) -> None:
        copies = self.copies(card)
        self.take_out(card, copies)
        self.laid |= 1 << card
        self.budget -= copies * (not is_king(card))
        self.change(card, LAID - copies - SOWEE * (card == self.sowee))

    def lock(self, card: int) -> None:
        self.take_out(card, 1)
        self.locked = card
        if not is_king(card):  # a king has to be used in any case
            self.change(card, LOCKED - 1)

    def discards(self) -> int:
        return self.held & ~KINGS

    def discardable_count(self) -> int:
        return self.size - (PLACES - self.budget) - (self.locked != NONE and not is_king(self.locked))

    def locks(self) -> int:
        """A discard must remain possible."""
        return self.held if self.discardable_count() >= 2 else self.held & KINGS

    def secrets(self) -> int:
        legal = 0
        for card in BitSet(self.whole):
            others = self.discardable_count() - self.counts[card] * (not is_king(card))
            lock_costs_one = card == self.sowee and not self.held & KINGS & ~(1 << card)
            legal |= (others >= 1 + lock_costs_one) << card
        return legal

    def fetch_profiles(self) -> None:
        self.sort_groups()
        for group in BitSet(self.stale):
            find_profile(self.groups[group].profile, self.groups[group].suits & _STATES | group)
        self.stale = 0

    @routine
    def appraise(self) -> None:
        """Tries every split of the budget among the groups: the aces' steps in turn, the other two side by side."""
        self.fetch_profiles()
        aces, low, court = self.groups[ACES].profile, self.groups[LOW].profile, self.groups[COURT].profile
        budget, in_low = self.budget, lanes_from(low.covered, 0)
        steps = BitSet(aces.steps & (2 << budget) - 1)
        best = lane_sums(in_low, in_low, 0, -1)
        for for_aces in steps:
            rest = budget - for_aces
            sums = lane_sums(in_low, lanes_from(court.covered, PLACES - rest), aces.covered[for_aces], rest)
            best = lane_maxima(best, sums)
        covered = largest(best)

        at_aces, at_low, at_court = 0, 0, 0
        for for_aces in steps:
            rest = budget - for_aces
            sums = lane_sums(in_low, lanes_from(court.covered, PLACES - rest), aces.covered[for_aces], rest)
            splits = lanes_equal(sums, covered)
            at_aces |= (splits != 0) << for_aces
            at_low |= splits
            at_court |= splits << PLACES - rest

        if self.locked != NONE and not is_king(self.locked):
            covered -= LOCK_WEIGHT
        out_of_kings = self.kings == PLACES - 1 and is_king(self.sowee)  # nothing is left to pad with
        self.distance = INFINITE if covered < 0 or out_of_kings else budget - covered

        full = self.size == PLACES
        from_aces = _union(aces.spare, at_aces) if full else _union(aces.wanted, at_aces)
        from_low = _union(low.spare, at_low) if full else _union(low.wanted, at_low)
        from_court = _union(court.spare, at_court) if full else _union(court.wanted, at_court)
        cards = self.groups[ACES].real_cards(ACES, from_aces) | self.groups[LOW].real_cards(LOW, from_low)
        cards |= self.groups[COURT].real_cards(COURT, from_court)
        if full:
            self.spare = cards if 0 < self.distance < INFINITE else self.discards()
        elif from_low & THREE_TO_SPARE or self.kings >= PLACES - 4 or self.distance == INFINITE:
            self.wanted = NONE  # profiles leave out combinations that cover nothing, which matter only here
        else:
            self.wanted = cards | either(from_low & ONE_TO_SPARE, KINGS & ~self.whole & ~self.laid, 0)

    def helpful(self) -> int:
        """The set of cards that would lower the distance of these 15."""
        if self.stale:
            self.appraise()
        return self.wanted if self.wanted != NONE else self.helpful_by_trial()

    @routine
    def helpful_by_trial(self) -> int:
        trial, cards = scratch_like(self), 0
        for card in range(CARDS):
            if self.owned(card) < self.copies(card):
                copy_into(trial, self)
                trial.add(card)
                trial.appraise()
                cards |= (trial.distance < self.distance) << card
        return cards

    @routine
    def is_porbis(self) -> bool:
        """For a complete hand: no king, or one that can lie in a run."""
        if self.kings != 1:
            return self.kings == 0
        king = lowest(self.owned_cards() & KINGS)
        rest = scratch_like(self)
        rest.empty(self.sowee)
        for card in range(CARDS):
            loose = self.counts[card] + (card == self.locked) - (king - 2 <= card <= king)
            if loose < 0:
                return False
            for _ in range(loose):
                rest.add(card)
        rest.budget = rest.size
        rest.appraise()
        return rest.distance == 0
