"""A Cuajo hand, and its distance from complete.

A king is a combination by itself, so combinations that use at most 16 places can be padded to a complete hand. Take
off the places of the kings held and of the laid secrets: the rest is the budget. The distance is the budget less the
most cards that combinations within it can cover.
"""

from typing import Any

from ....jit.bits import either, has, lowest, size
from ....jit.bitset import BitSet
from ....jit.kernel import kernel, routine
from ....jit.lanes import lane_maxima, lane_sums, lanes_equal, lanes_from, largest, sum_at, union_at
from ....jit.memory import clear, copy_into, scratch_like
from ....jit.structs import Row, Struct, row, struct
from ....kit.counters import NONE
from .. import CARDS, INFINITE
from ..cards import ACES, ALL_CARDS, COURT, KINGS, LOW, group_of, is_king, one_copy
from .covering import find_profile
from .profiles import LAID, LOCK_WEIGHT, LOCKED, ONE_TO_SPARE, PLACES, SOWEE, THREE_TO_SPARE, Profile
from .sorting import Sorting, changed

_USUAL_ACE_STEPS = 0b11001  # trying these even in vain is cheaper than a loop of unpredictable length


@kernel
def _union(profile: Profile, places: int) -> int:
    return union_at(profile.yields, places) | either(places >> PLACES, profile.yields[PLACES], 0)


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
    wanted: int  # what the best choices lack: of 15, the cards that would lower it; see `helpful`
    may_help: int  # at least those, and the kings; it outlasts the discard of a spare card

    def empty(self, sowee: int) -> None:
        clear(self.counts)
        self.held, self.whole, self.laid, self.size, self.kings = 0, 0, 0, 0, 0
        self.locked, self.sowee, self.budget, self.stale, self.unsorted = NONE, sowee, PLACES, 7, 7
        for group in range(3):
            self.groups[group].states = self.groups[group].sowee = 0
        self.groups[group_of(sowee)].sowee = one_copy(sowee)
        self.change(sowee, SOWEE)

    def copies(self, card: int) -> int:
        """How many are in play."""
        return 4 - (card == self.sowee)

    def owned(self, card: int) -> int:
        return self.counts[card] + (card == self.locked) + (self.laid >> card & 1) * self.copies(card)

    def lacking_among(self, cards: int) -> int:
        """How many copies of a set of cards the hand does not own."""
        unlaid = cards & ~self.laid
        return 4 * size(unlaid) - has(unlaid, self.sowee) - has(cards, self.locked) - sum_at(self.counts, cards)

    def owned_cards(self) -> int:
        return self.held | self.laid | (0 if self.locked == NONE else 1 << self.locked)

    def exhausted(self) -> int:
        """The set of cards of which the hand owns every copy."""
        with_locked = self.locked != NONE and self.owned(self.locked) == self.copies(self.locked)
        return self.whole | self.laid | (1 << self.locked if with_locked else 0)

    def change(self, card: int, steps: int) -> None:
        group = self.groups[group_of(card)]
        group.states = changed(group.states, one_copy(card), steps)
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
        foreseen.states, foreseen.sowee = changed(group.states, one_copy(card), 1), group.sowee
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
            self.wanted = cards >> 32 | either(from_low & ONE_TO_SPARE, KINGS & ~self.exhausted(), 0)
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
    def helpful_after(self, discard: int) -> int:
        trial = scratch_like(self)
        copy_into(trial, self)
        trial.discard(discard)
        helpful: int = trial.helpful()
        return helpful

    @routine
    def wanted_after_discard(self) -> int:
        """Of 16 cards: the set of those that would lower the distance after one of the best discards or another."""
        if self.wanted != NONE:
            return self.wanted
        cards = 0
        for card in BitSet(self.spare):
            cards |= self.helpful_after(card)
        return cards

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
