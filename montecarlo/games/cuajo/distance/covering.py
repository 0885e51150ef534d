"""Works out a group's profile: for each choice of runs, the sets and secrets of what they leave of each rank.

Numbers that differ by suit are kept four to a word, 16 bits each, and worked on at once.
"""

from itertools import product

from ....jit.bits import low_product, shift_down
from ....jit.bitset import BitSet
from ....jit.kernel import kernel, routine
from ....jit.memory import lookup, scratch_like, scratch_maker
from ....jit.structs import Row, Struct, row, struct
from .. import SUITS
from ..cards import ACES, COURT, LOW
from . import profiles
from .profiles import CARD_BITS, COVERED, LOCK_WEIGHT, PLACES, WANTED, Profile

EACH_SUIT = 0x0001000100010001
# By a card's state:
_held = lookup((0, 1, 2, 3, 4, 0, 1, 2, 3, 0, 1, 2, 3, 4))
_in_pack = lookup((4, 4, 4, 4, 4, 3, 3, 3, 3, 0, 4, 4, 4, 4))


@kernel
def total(numbers: int) -> int:
    return shift_down(low_product(numbers, EACH_SUIT), 48)


@kernel
def excess(numbers: int, others: int) -> int:
    """The differences, or 0 where they would be negative."""
    gaps = (numbers | 256 * EACH_SUIT) - others
    return gaps & (gaps >> 8 & EACH_SUIT) * 255


@kernel
def _nonzero(numbers: int) -> int:
    return numbers + 255 * EACH_SUIT >> 8 & EACH_SUIT


@kernel
def _as_cards(flags: int) -> int:
    """Moves each suit's flag to bit 3 * suit."""
    return low_product(flags, 1 << 39 | 1 << 26 | 1 << 13 | 1) >> 39 & 0o1111


# A column is one rank across the suits. A pattern gives each suit's copies in sets, or _AS_SECRET.
# Copies a, b, c, d split into sets exactly when a + b + c + d >= 3 * max(a, b, c, d).
_AS_SECRET = 5
_PATTERNS = [
    sum(use << 4 * suit for suit, use in enumerate(uses))
    for uses in product(range(_AS_SECRET + 1), repeat=SUITS)
    if sum(use % _AS_SECRET for use in uses) >= 3 * max(use % _AS_SECRET for use in uses)
]
_pattern, _PATTERN_COUNT = lookup(_PATTERNS), len(_PATTERNS)


# A column's key has 16 bits a suit: four unused, the copies held, those free for sets, and the size of a secret.
_LOCKED_HERE = 1 << 9


@routine
def _build_column(profile: Profile, key: int) -> None:
    profile.start(key)
    for number in range(_PATTERN_COUNT):
        places, covered, spare, wanted, possible = 0, 0, 0, 0, True
        for suit in range(SUITS):
            card, use = key >> 16 * suit + 4, _pattern(number) >> 4 * suit & 15
            held, free, secret = card & 7, card >> 3 & 7, card >> 6 & 7
            used = secret if use == _AS_SECRET else use
            possible &= secret > 0 if use == _AS_SECRET else use <= free
            places += used
            covered += min(used, held) + LOCK_WEIGHT * (used > 0 and card & _LOCKED_HERE != 0)
            spare |= (held > used) << 3 * suit
            wanted |= (held < used) << 3 * suit
        if possible and places <= PLACES:
            profile.offer(places, covered << COVERED | wanted << WANTED | spare)
    profile.finish()
    for places in range(PLACES + 1):
        profile.yields[places] &= ~(
            profiles.ONE_TO_SPARE | profiles.THREE_TO_SPARE
        )  # so that the columns' yields can be added
    profiles.remember(profile)


@kernel
def _column(room: Profile, key: int) -> Profile:
    room.key = 0
    profile = profiles.in_first_slot(key, room)
    if not profile.key and not profiles.recall(room, key):
        _build_column(room, key)
    return profile


@struct
class _Rank(Struct):
    held: int
    in_pack: int
    locked: int

    def read(self, states: int) -> None:
        self.held, self.in_pack, self.locked = 0, 0, 0
        for suit in range(SUITS):
            state = states >> 16 * suit & 15
            self.held |= _held(state) << 16 * suit
            self.in_pack |= _in_pack(state) << 16 * suit
            self.locked |= (state >= profiles.LOCKED) << 16 * suit

    def column_left_by(self, runs: int) -> int:
        """Its key. No more sets are of use than there are cards to cover."""
        held, free = excess(self.held, runs), self.in_pack - runs
        free -= excess(free, total(held) * EACH_SUIT)
        untouched = _nonzero(self.held) & ~_nonzero(runs)
        secrets = self.in_pack & untouched * 7
        return (held | free << 3 | secrets << 6 | (untouched & self.locked) * _LOCKED_HERE) << 4 | profiles.COLUMN


@struct
class _Choice(Struct):
    """A number of runs in each suit. Once that is fixed, the three columns are independent."""

    places: int
    covered: int
    wanted: int
    columns: Row[int] = row(3)


@struct
class _Choices(Struct):
    ranks: Row[_Rank] = row(3, _Rank)
    count: int
    found: Row[_Choice] = row(5**SUITS, _Choice)

    def add(self, group: int, runs: int) -> None:
        choice = self.found[self.count]
        choice.places, choice.covered, choice.wanted = 3 * total(runs), 0, 0
        for number in range(3):
            rank = self.ranks[number]
            missing = excess(runs, rank.held)
            choice.wanted |= _as_cards(_nonzero(missing)) << number
            choice.covered += LOCK_WEIGHT * (rank.locked & _nonzero(runs) != 0)
            if number == 2 and group != LOW:  # kings that are held have their places already
                choice.places -= total(runs - missing)
                choice.columns[number] = profiles.COLUMN
            else:
                choice.covered += total(runs - missing)
                choice.columns[number] = rank.column_left_by(runs)
                profiles.expect(choice.columns[number])
        self.count += choice.places <= PLACES

    def list_all(self, key: int) -> None:
        group, useful, possible = key & 15, 0, 4 * EACH_SUIT
        for number in range(3):
            rank = self.ranks[number]
            rank.read(key >> 4 * number + 4)
            useful += excess(rank.held, useful)
            possible -= excess(possible, rank.in_pack)
        most_runs = (useful - excess(useful, possible)) * (group != ACES)
        self.count, runs, suit = 0, 0, 0
        while suit < SUITS:
            self.add(group, runs)
            suit = 0
            while suit < SUITS and not (runs ^ most_runs) >> 16 * suit & 15:  # count up, carrying from suit to suit
                runs &= ~(15 << 16 * suit)
                suit += 1
            runs += 1 << 16 * (suit & 3)


_scratch_choices = scratch_maker(_Choices)


@kernel
def _as_rank(column_yield: int, rank: int) -> int:
    return column_yield & ~CARD_BITS | (column_yield & CARD_BITS) << rank


@kernel
def _offer_columns(profile: Profile, choice: _Choice) -> None:
    first, second = _column(scratch_like(profile), choice.columns[0]), _column(scratch_like(profile), choice.columns[1])
    third, left = _column(scratch_like(profile), choice.columns[2]), PLACES - choice.places
    covered, wanted = choice.covered << COVERED, choice.wanted << WANTED
    for k in BitSet(third.steps & (2 << left) - 1):
        for j in BitSet(second.steps & (2 << left - k) - 1):
            rest = covered + _as_rank(second.yields[j], 1) + _as_rank(third.yields[k], 2)
            for i in BitSet(first.steps & (2 << left - k - j) - 1):
                profile.offer(choice.places + i + j + k, rest + first.yields[i] | wanted)


@routine
def _build(profile: Profile, key: int) -> None:
    choices: _Choices = _scratch_choices()
    choices.list_all(key)
    profile.start(key)
    for number in range(choices.count):
        _offer_columns(profile, choices.found[number])
    profile.finish()
    if key & 15 == COURT:
        profile.reverse()
    profiles.remember(profile)


@kernel
def find_profile(profile: Profile, key: int) -> None:
    """A key has 16 bits a suit: four unused, then the state of each rank. Its lowest bits are the group."""
    if not profiles.recall(profile, key):
        _build(profile, key)
