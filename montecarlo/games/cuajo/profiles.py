"""How much of one group of cards (aces; 3-4-5; J-H-K) combinations can cover, for each number of places.

No combination crosses the groups, so a hand's distance is the best split of its 16 places among three profiles.
Profiles are worked out when first needed and shared by all threads: each is written once, then published by a single
atomic store.
"""

import ctypes
from itertools import product

import numpy as np

from ...core.bits import either, shift_down
from ...core.bitset import BitSet
from ...core.kernel import kernel, routine
from ...core.memory import (
    clear,
    copy_until,
    lookup,
    prefetch,
    read_shared,
    scratch_like,
    symbol_reader,
    take_ticket,
    write_shared,
)
from ...core.streams import STEP
from ...core.structs import Row, RowType, Struct, row, stored_as, struct
from . import SUITS

ACES, LOW, COURT, _COLUMN = range(4)
PLACES = 16

# What a hand has of one card, in four bits. Each copy in hand adds 1.
PLAIN, SOWEE, LAID, LOCKED = 0, 5, 9, 10
_held = lookup((0, 1, 2, 3, 4, 0, 1, 2, 3, 0, 1, 2, 3, 4))
_in_pack = lookup((4, 4, 4, 4, 4, 3, 3, 3, 3, 0, 4, 4, 4, 4))
LOCK_WEIGHT = 32  # covering the locked card outweighs all the others, so it is covered whenever it can be

# Beside its cards (bit 3 * suit + rank), `wanted` says whether places are left over for kings to fill.
ONE_TO_SPARE, THREE_TO_SPARE = 1 << 12, 1 << 13
_CARDS = ONE_TO_SPARE - 1


@struct
class Profile(Struct):
    """By the number of places allowed. A court profile is stored backwards, which is how splits read it."""

    key: int
    steps: int = stored_as("int32")  # the numbers of places worth trying
    covered: Row[int] = row(20, "int8")  # the most cards that can be covered
    spare: Row[int] = row(PLACES + 1, "uint16")  # cards left over in some best choice
    wanted: Row[int] = row(PLACES + 1, "uint16")  # cards missing from some best choice
    flags: Row[int] = row(7, "int32")  # used in the shared table; they also fill two cache lines

    def start(self, key: int) -> None:
        clear(self)
        self.key = key
        for places in range(PLACES + 1):
            self.covered[places] = -1

    def offer(self, places: int, covered: int, spare: int, wanted: int) -> None:
        best = self.covered[places]
        self.spare[places] = either(covered <= best, self.spare[places], 0) | either(covered >= best, spare, 0)
        self.wanted[places] = either(covered <= best, self.wanted[places], 0) | either(covered >= best, wanted, 0)
        self.covered[places] = max(covered, best)

    @routine
    def finish(self) -> None:
        """Turns "exactly this many places" into "at most this many"."""
        self.steps, least_places = 1, 0
        for places in range(1, PLACES + 1):
            covered, before = self.covered[places], self.covered[places - 1]
            if covered > before:
                least_places = places
            idle = places - least_places
            if covered >= before and (idle < 3 or self.spare[places] & ~self.spare[places - 1]):
                self.steps |= 1 << places
            to_spare = ONE_TO_SPARE | THREE_TO_SPARE * (idle >= 3)
            self.offer(places, before, self.spare[places - 1], self.wanted[places - 1] | to_spare)

    def reverse(self) -> None:
        for low in range(PLACES // 2):
            high = PLACES - low
            self.covered[low], self.covered[high] = self.covered[high], self.covered[low]
            self.spare[low], self.spare[high] = self.spare[high], self.spare[low]
            self.wanted[low], self.wanted[high] = self.wanted[high], self.wanted[low]


_SLOT_BITS, _PROBES = 19, 8
_CLAIMS, _READY = range(2)
_MEMORY = np.zeros((2**_SLOT_BITS + 1) * ctypes.sizeof(Profile), np.uint8)  # pages are not touched until used
_slots = symbol_reader(
    RowType("slots", Profile, ctypes.sizeof(Profile)),
    "cuajo_profiles",
    _MEMORY[-_MEMORY.ctypes.data % ctypes.sizeof(Profile) :],
)


@kernel
def _slot(key: int, probe: int) -> Profile:
    slot: Profile = _slots()[shift_down((key ^ shift_down(key, 29)) * STEP, 64 - _SLOT_BITS) ^ probe]
    return slot


@kernel
def _recall(profile: Profile, key: int) -> bool:
    for probe in range(_PROBES):
        slot = _slot(key, probe)
        if not read_shared(slot.flags, _READY):
            return False
        if slot.key == key:
            copy_until(profile, slot, "flags")
            return True
    return False


@routine
def _remember(profile: Profile) -> None:
    """A profile that finds no room is just worked out again next time."""
    for probe in range(_PROBES):
        slot = _slot(profile.key, probe)
        if not read_shared(slot.flags, _CLAIMS) and take_ticket(slot.flags, _CLAIMS) == 0:
            copy_until(slot, profile, "flags")
            write_shared(slot.flags, _READY, 1)
            return


# A column is one rank across the suits. A pattern gives each suit's copies in sets, or _AS_SECRET.
# Copies a, b, c, d split into sets exactly when a + b + c + d >= 3 * max(a, b, c, d).
_AS_SECRET = 5
_PATTERNS = [
    sum(use << 4 * suit for suit, use in enumerate(uses))
    for uses in product(range(_AS_SECRET + 1), repeat=SUITS)
    if sum(use % _AS_SECRET for use in uses) >= 3 * max(use % _AS_SECRET for use in uses)
]
_pattern, _PATTERN_COUNT = lookup(_PATTERNS), len(_PATTERNS)


# A column's key has 12 bits a suit: the copies held, those free for sets, and the size of a secret, if one can be made.
_LOCKED_HERE = 1 << 9


@routine
def _build_column(profile: Profile, key: int) -> None:
    profile.start(key)
    for number in range(_PATTERN_COUNT):
        places, covered, spare, wanted, possible = 0, 0, 0, 0, True
        for suit in range(SUITS):
            card, use = key >> 12 * suit + 4, _pattern(number) >> 4 * suit & 15
            held, free, secret = card & 7, card >> 3 & 7, card >> 6 & 7
            used = secret if use == _AS_SECRET else use
            possible &= secret > 0 if use == _AS_SECRET else use <= free
            places += used
            covered += min(used, held) + LOCK_WEIGHT * (used > 0 and card & _LOCKED_HERE != 0)
            spare |= (held > used) << 3 * suit
            wanted |= (held < used) << 3 * suit
        if possible and places <= PLACES:
            profile.offer(places, covered, spare, wanted)
    profile.finish()
    _remember(profile)


@kernel
def _state_at(key: int, suit: int, rank: int) -> int:
    return key >> 16 * suit + 4 * rank + 4 & 15


@kernel
def _column_key(key: int, rank: int, runs: int) -> int:
    """What the runs leave of a rank. No more sets are of use than there are cards to cover."""
    column, cards = _COLUMN, 0
    for suit in range(SUITS):
        cards += max(_held(_state_at(key, suit, rank)) - (runs >> 4 * suit & 15), 0)
    for suit in range(SUITS):
        state, in_runs = _state_at(key, suit, rank), runs >> 4 * suit & 15
        held, untouched = max(_held(state) - in_runs, 0), (in_runs == 0) & (_held(state) > 0)
        card = held | min(_in_pack(state) - in_runs, cards) << 3 | untouched * _in_pack(state) << 6
        column |= (card | (untouched & (state >= LOCKED)) * _LOCKED_HERE) << 12 * suit + 4
    prefetch(_slot(column, 0))
    return column


@kernel
def _column(room: Profile, key: int) -> Profile:
    """Read where it lies, if that is its first slot; otherwise brought into `room`."""
    slot = _slot(key, 0)
    if read_shared(slot.flags, _READY) and slot.key == key:
        return slot
    if not _recall(room, key):
        _build_column(room, key)
    return room


@routine
def _offer_with_runs(profile: Profile, group: int, runs: int) -> None:
    """Once the number of runs in each suit is fixed, the three columns are independent."""
    key, places, covered, wanted = profile.key, 0, 0, 0
    first_key, second_key = _column_key(key, 0, runs), _column_key(key, 1, runs)
    third_key = _column_key(key, 2, runs) if group == LOW else _COLUMN
    for suit in range(SUITS):
        count = runs >> 4 * suit & 15
        for rank in range(3):
            state = _state_at(key, suit, rank)
            used = min(count, _held(state))
            kings = (group == COURT) & (rank == 2)  # those held have their places already
            places += count - kings * used
            covered += (not kings) * used + LOCK_WEIGHT * ((state >= LOCKED) & (count > 0))
            wanted |= (used < count) << 3 * suit + rank
    if places > PLACES:
        return
    first, second = _column(scratch_like(profile), first_key), _column(scratch_like(profile), second_key)
    third = _column(scratch_like(profile), third_key)
    for i in BitSet(first.steps & (2 << PLACES - places) - 1):
        for j in BitSet(second.steps & (2 << PLACES - places - i) - 1):
            for k in BitSet(third.steps & (2 << PLACES - places - i - j) - 1):
                holes = first.wanted[i] & _CARDS | (second.wanted[j] & _CARDS) << 1 | (third.wanted[k] & _CARDS) << 2
                profile.offer(
                    places + i + j + k,
                    covered + first.covered[i] + second.covered[j] + third.covered[k],
                    first.spare[i] | second.spare[j] << 1 | third.spare[k] << 2,
                    wanted | holes,
                )


@routine
def _build(profile: Profile, key: int) -> None:
    group, most_runs = key & 15, 0
    for suit in range(SUITS if group != ACES else 0):
        useful, possible = 0, 4
        for rank in range(3):
            useful = max(useful, _held(_state_at(key, suit, rank)))
            possible = min(possible, _in_pack(_state_at(key, suit, rank)))
        most_runs |= min(useful, possible) << 4 * suit
    profile.start(key)
    runs, suit = 0, 0
    while suit < SUITS:
        _offer_with_runs(profile, group, runs)
        suit = 0
        while suit < SUITS and not (runs ^ most_runs) >> 4 * suit & 15:  # count up, carrying from suit to suit
            runs &= ~(15 << 4 * suit)
            suit += 1
        runs += 1 << 4 * suit
    profile.finish()
    if group == COURT:
        profile.reverse()
    _remember(profile)


@kernel
def find_profile(profile: Profile, group: int, states: int) -> None:
    """`states` has 16 bits for each suit: four unused, then four for each rank of the group."""
    if not _recall(profile, states | group):
        _build(profile, states | group)


@kernel
def expect_profile(group: int, states: int) -> None:
    """Starts fetching it from memory, which takes longer than all else in a turn."""
    prefetch(_slot(states | group, 0))
