"""A Cuajo hand, and its distance from complete.

A king is a combination by itself, so combinations that use at most 16 places can be padded to a complete hand. Take
off the places of the kings held and of the laid secrets: the rest is the budget. The distance is the budget less the
most cards that combinations within it can cover.
"""

from typing import Any

from ...core.bits import either, has, lowest
from ...core.bitset import BitSet
from ...core.kernel import kernel, routine
from ...core.lanes import lane_maxima, lane_sums, lanes_equal, lanes_from, largest, sorted_quarters, union_at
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
    WANTED,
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
_BOTH_SETS = 1 | 1 << 32
_USUAL_ACE_STEPS = 0b11001  # trying these even in vain is cheaper than a loop of unpredictable length
# From the three ranks' totals, four bits each. Any order is correct, so a total that overflows does no harm.
_rank_order = lookup(
    sum(rank << 16 * place for place, rank in enumerate(sorted(range(3), key=lambda rank: totals >> 4 * rank & 15)))
    for totals in range(16**3)
)
_fixed_ranks = lookup((0xFF0, 0, 0xF00))  # by group: totals that keep a rank where it is


@kernel
def is_king(card: int) -> bool:
    return KINGS >> card & 1 != 0


@kernel
def _union(profile: Profile, places: int) -> int:
    return union_at(profile.yields, places) | either(places >> PLACES, profile.yields[PLACES], 0)


@kernel
def _rank_states(states: int, rank: int) -> int:
    return states >> 4 * rank + 4 & 15 * EACH_SUIT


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
class Sorting(Struct):
    """Suits are interchangeable, and so are 3, 4 and 5, and J and H: sorted, many hands share one profile."""

    states: int  # 16 bits a suit: four unused, then the state of each rank
    sowee: int  # one copy of it, if it is of this group
    key: int  # the sorted states, and the group
    suits: int  # 16 bits for each sorted suit: the real suit's first card
    ranks: int  # 16 bits for each sorted rank: the real rank

    def sort(self, group: int) -> None:
        states = _without_idle_sowee(self.states, self.sowee)
        states = either(group == COURT, _without_idle_kings(states), states)
        ranks = self.ranks = _rank_order(total(states) >> 4 | _fixed_ranks(group))
        by_rank = _SUIT_TAGS
        for place in range(3):
            by_rank |= _rank_states(states, ranks >> 16 * place & 15) << 4 * place + 4
        by_suit = sorted_quarters(by_rank)
        self.key, self.suits = by_suit & _STATES | group, (by_suit & ~_STATES) * RANKS
        expect(self.key)

    def real_cards(self, group: int, yielded: int) -> int:
        """Undoes the sorting: the set of cards left over, and 32 bits up the set of those lacking."""
        cards, by_suit, real = yielded & 0xFFF | (yielded >> WANTED & 0xFFF) << 32, 0, 0
        for place in range(SUITS):
            by_suit |= (cards >> 3 * place & 7 * _BOTH_SETS) << (self.suits >> 16 * place & 63)
        if group == ACES:
            return by_suit
        for place in range(3):
            real |= (by_suit >> place & ALL_ACES * _BOTH_SETS) << (self.ranks >> 16 * place & 63)
        return real << _first_rank(group)


@struct
class Group(Sorting):
    profile: Profile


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
    distance: int  # NONE while it is not known
    spare: int  # of 16 cards, the discards that keep the distance
    wanted: int  # of 15, the cards that would lower it; see `helpful`
    may_help: int  # at least those, and the kings; it outlasts the discard of a spare card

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
        self.distance, self.may_help = NONE, ALL_CARDS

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
        before, may_help, was_spare = self.distance, self.may_help, has(self.spare, card)
        self.remove(card)
        self.distance = INFINITE if before == INFINITE else max(before, 1) + (not was_spare)
        self.may_help = either(was_spare, may_help, ALL_CARDS)  # no new choice of combinations has become a best one
        self.sort_groups()

    def pick_up(self, card: int, foreseen: Sorting) -> None:
        """The new distance mostly follows from the last appraisal."""
        helps = (self.stale == 0) & (self.wanted != NONE) & has(self.wanted, card)
        distance = either(helps | (not has(self.may_help, card)), self.distance - helps, NONE)
        self.add(card)
        self.distance = distance
        number = group_of(card)
        group = self.groups[number]
        if (foreseen.states == group.states) & (foreseen.sowee == group.sowee) & (foreseen.key & 15 == number):
            copy_into(group, foreseen)
            self.unsorted ^= 1 << number

    def sort_groups(self) -> None:
        for group in BitSet(self.unsorted):
            self.groups[group].sort(group)
        self.unsorted = 0

    def foresee(self, card: int, foreseen: Sorting) -> None:
        """Sorts the card's group as if the hand had got it, which starts fetching that profile."""
        group = self.groups[group_of(card)]
        foreseen.states, foreseen.sowee = group.states + _one_copy(card), group.sowee
        foreseen.sort(group_of(card))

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
            find_profile(self.groups[group].profile, self.groups[group].key)
        self.stale = 0

    def covered_with(self, for_aces: int) -> Any:
        """In each lane, what is covered if 3-4-5 get that many places and the court cards get the rest."""
        aces, low, court = self.groups[ACES].profile, self.groups[LOW].profile, self.groups[COURT].profile
        rest = self.budget - for_aces
        in_low, in_court = lanes_from(low.covered, 0), lanes_from(court.covered, PLACES - rest)
        return lane_sums(in_low, in_court, aces.covered[for_aces], rest)

    def ace_steps(self) -> BitSet:
        return BitSet(self.groups[ACES].profile.steps & (2 << self.budget) - 1 | _USUAL_ACE_STEPS)

    @routine
    def measure(self) -> int:
        """Finds the distance, and returns the most that is covered."""
        best = self.covered_with(0)
        for for_aces in self.ace_steps():
            best = lane_maxima(best, self.covered_with(for_aces))
        covered: int = largest(best)
        out_of_kings = self.kings == PLACES - 1 and is_king(self.sowee)  # nothing is left to pad with
        impossible = covered < self.lock_weight() or out_of_kings
        self.distance = INFINITE if impossible else self.budget + self.lock_weight() - covered
        return covered

    def lock_weight(self) -> int:
        return LOCK_WEIGHT if self.locked != NONE and not is_king(self.locked) else 0

    @routine
    def appraise(self) -> None:
        """Finds the best splits of the budget among the groups, and the cards that they leave over or lack."""
        self.fetch_profiles()
        aces, low, court = self.groups[ACES].profile, self.groups[LOW].profile, self.groups[COURT].profile
        known = 0 <= self.distance < INFINITE
        covered = self.budget + self.lock_weight() - self.distance if known else self.measure()
        at_aces, at_low, at_court = 0, 0, 0
        for for_aces in self.ace_steps():
            splits = lanes_equal(self.covered_with(for_aces), covered)
            at_aces |= (splits != 0) << for_aces
            at_low |= splits
            at_court |= splits << PLACES - self.budget + for_aces

        from_low = _union(low, at_low)
        cards = self.groups[ACES].real_cards(ACES, _union(aces, at_aces)) | self.groups[LOW].real_cards(LOW, from_low)
        cards |= self.groups[COURT].real_cards(COURT, _union(court, at_court))
        self.spare = cards & ALL_CARDS if 0 < self.distance < INFINITE else self.discards()
        if from_low & THREE_TO_SPARE or self.kings >= PLACES - 4 or not 0 < self.distance < INFINITE:
            # Profiles leave out combinations that cover nothing, which matter only here.
            self.wanted, self.may_help = NONE, ALL_CARDS
        else:
            self.wanted = cards >> 32 | either(from_low & ONE_TO_SPARE, KINGS & ~self.whole & ~self.laid, 0)
            self.may_help = self.wanted | KINGS

    def helps(self, card: int) -> bool:
        """Whether a card would lower the distance of these 15. For most cards that takes no appraisal."""
        return has(self.may_help, card) and has(self.helpful(), card)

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
