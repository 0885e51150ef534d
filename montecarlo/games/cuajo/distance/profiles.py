"""How much of one group of cards (aces; 3-4-5; J-H-K) combinations can cover, for each number of places.

No combination crosses the groups, so a hand's distance is the best split of its 16 places among three profiles.
Profiles are worked out when first needed and shared by all threads: each is written once, then published by a single
atomic store.
"""

import ctypes

import numpy as np

from ....jit.bits import either, low_product, shift_down
from ....jit.kernel import RowType, kernel, routine
from ....jit.memory import (
    address_in,
    clear,
    copy_bytes,
    prefetch,
    read_shared,
    symbol_reader,
    take_ticket,
    write_shared,
)
from ....jit.streams import STEP
from ....jit.structs import Row, Struct, row, stored_as, struct
from ..cards import COURT

COLUMN = COURT + 1  # in a key, in place of a group: one rank across the suits
PLACES = 16

# What a hand has of one card, in four bits: 0 or one of these, and 1 more for each copy in hand.
SOWEE, LAID, LOCKED = 5, 9, 10
LOCK_WEIGHT = 32  # covering the locked card outweighs all the others, so it is covered whenever it can be

# A *yield* packs what some choices of combinations come to. From its lowest bits: the cards that they leave over and
# the cards that they lack (each with bit 3 * suit + rank), whether places are left for kings to fill, and how many
# cards they cover.
WANTED, COVERED = 12, 26
ONE_TO_SPARE, THREE_TO_SPARE = 1 << 24, 1 << 25
CARD_BITS = ONE_TO_SPARE - 1


@struct
class Profile(Struct):
    """By the number of places allowed. A court profile is stored backwards, which is how splits read it."""

    key: int
    steps: int = stored_as("int32")  # the numbers of places worth trying
    covered: Row[int] = row(PLACES + 1, "int8")  # as in `yields`, but a byte each
    yields: Row[int] = row(PLACES + 1, "uint32")  # of all the choices that cover the most
    flags: Row[int] = row(7, "int32")  # used in the shared table; they also fill two cache lines

    def start(self, key: int) -> None:
        clear(self)
        self.key = key

    def offer(self, places: int, offered: int) -> None:
        best = self.yields[places]
        self.yields[places] = either((offered ^ best) >> COVERED, max(offered, best), offered | best)

    @routine
    def finish(self) -> None:
        """Turns "exactly this many places" into "at most this many"."""
        self.steps, least_places = 1, 0
        for places in range(1, PLACES + 1):
            exact, before = self.yields[places], self.yields[places - 1]
            least_places = either(exact >> COVERED > before >> COVERED, places, least_places)
            idle, more_spare = places - least_places, exact & ~before & (1 << WANTED) - 1 != 0
            self.steps |= ((exact != 0) & (exact >> COVERED >= before >> COVERED) & ((idle < 3) | more_spare)) << places
            self.offer(places, before | ONE_TO_SPARE | THREE_TO_SPARE * (idle >= 3))
            self.covered[places] = self.yields[places] >> COVERED

    def reverse(self) -> None:
        for low in range(PLACES // 2):
            high = PLACES - low
            self.covered[low], self.covered[high] = self.covered[high], self.covered[low]
            self.yields[low], self.yields[high] = self.yields[high], self.yields[low]


_WITHOUT_FLAGS = Profile.flags.offset  # type: ignore[attr-defined]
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
    slot: Profile = _slots()[shift_down(low_product(key ^ shift_down(key, 29), STEP), 64 - _SLOT_BITS) ^ probe]
    return slot


@kernel
def recall(profile: Profile, key: int) -> bool:
    for probe in range(_PROBES):
        slot = _slot(key, probe)
        if not read_shared(slot.flags, _READY):
            return False
        if slot.key == key:
            copy_bytes(address_in(profile), address_in(slot), _WITHOUT_FLAGS)
            return True
    return False


@routine
def remember(profile: Profile) -> None:
    """A profile that finds no room is just worked out again next time."""
    for probe in range(_PROBES):
        slot = _slot(profile.key, probe)
        if not read_shared(slot.flags, _CLAIMS) and take_ticket(slot.flags, _CLAIMS) == 0:
            copy_bytes(address_in(slot), address_in(profile), _WITHOUT_FLAGS)
            write_shared(slot.flags, _READY, 1)
            return


@kernel
def expect(key: int) -> None:
    """Starts fetching a profile from memory, which takes longer than all else in a turn."""
    prefetch(_slot(key, 0))


@kernel
def in_first_slot(key: int, otherwise: Profile) -> Profile:
    """The shared profile itself, uncopied, if it is where most are."""
    slot = _slot(key, 0)
    return slot if read_shared(slot.flags, _READY) and slot.key == key else otherwise
