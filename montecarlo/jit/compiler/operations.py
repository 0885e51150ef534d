"""What compiled code may do to each kind of value: the list of what is known to behave as Python does.

Each operation has the kinds of operand that it may take. A method is named with its dot, and its owner comes first.
"""

import math
import operator as op

import numpy as np

from . import library
from .kinds import ANY, NUMBER, WHOLE, Kind

BOOL, INT, FLOAT, STR, NONE = Kind.BOOL, Kind.INT, Kind.FLOAT, Kind.STR, Kind.NONE
TUPLE, LIST, DICT, SET, ARRAY, SLICE = Kind.TUPLE, Kind.LIST, Kind.DICT, Kind.SET, Kind.ARRAY, Kind.SLICE
MOVES, COUNTS, TABLE, RNG, DTYPE = Kind.MOVES, Kind.COUNTS, Kind.GLOBAL_DICT_OR_SET, Kind.RNG, Kind.FUNCTION
CARDS, PACK = Kind.CARDS, Kind.PACK

SEQUENCE = TUPLE | LIST | Kind.GLOBAL_LIST | COUNTS | MOVES | CARDS | ARRAY
ORDERED = SEQUENCE | DICT | Kind.RANGE | Kind.ITERATOR  # a set's order would not be Python's
SIZED = SEQUENCE | DICT | Kind.RANGE | SET | TABLE
TESTED = NUMBER | NONE | TUPLE | LIST | Kind.GLOBAL_LIST | SET | MOVES | CARDS | COUNTS
KEY = NUMBER | STR | TUPLE
BOUND = INT | NONE

Forms = list[tuple[Kind, ...]]
_NUMBERS: Forms = [(NUMBER, NUMBER)]
_ARRAYS: Forms = [(ARRAY, ARRAY | INT | FLOAT), (INT | FLOAT, ARRAY)]
_CARDS: Forms = [(CARDS | MOVES, CARDS | MOVES | INT)]
_SETS: Forms = [*_CARDS, (MOVES, SET | TABLE), (SET | TABLE, MOVES), (SET, SET)]
_ORDER: Forms = [*_NUMBERS, *_ARRAYS, (TUPLE, TUPLE), (LIST, LIST)]
_EQUALITY: Forms = [*_ORDER, (STR, STR), (MOVES, MOVES), (CARDS, CARDS)]

FROM_LIBM = (
    *(math.exp, math.expm1, math.log, math.log2, math.log10, math.log1p),
    *(math.sin, math.cos, math.tan, math.atan, math.tanh, math.erf),
)
TO_WHOLE = (int, round, math.floor, math.ceil, math.trunc)
COMPARISONS = (op.eq, op.ne, op.lt, op.le, op.gt, op.ge)
ARITHMETIC = (op.add, op.sub, op.mul, op.truediv, op.floordiv, op.mod, op.pow, op.neg, op.pos, abs)


def _each(operations: tuple[object, ...], forms: Forms) -> dict[object, Forms]:
    return dict.fromkeys(operations, forms)


OPERATIONS: dict[object, Forms] = {
    # Numbers
    op.add: [*_NUMBERS, *_ARRAYS, *_CARDS, (LIST, LIST), (TUPLE, TUPLE)],
    op.sub: [*_NUMBERS, *_ARRAYS, *_SETS],
    op.mul: [*_NUMBERS, *_ARRAYS, (LIST, INT), (INT, LIST)],
    op.truediv: [*_NUMBERS, *_ARRAYS],
    **_each((op.floordiv, op.mod, op.pow, math.pow), _NUMBERS),
    **_each((op.and_, op.or_), [(WHOLE, WHOLE), *_SETS]),
    **_each((op.xor, op.lshift, op.rshift), [(WHOLE, WHOLE)]),
    **_each((op.neg, op.pos, float, library.as_float), [(NUMBER,)]),
    **_each((abs, math.sqrt, math.fabs, math.isnan, math.isinf, math.isfinite), [(INT | FLOAT,)]),
    **_each((*FROM_LIBM, math.floor, math.ceil, math.trunc), [(INT | FLOAT,)]),
    **_each((op.invert, math.factorial), [(INT,)]),
    **_each((divmod, math.gcd, math.comb), [(INT, INT)]),
    int: [(NUMBER,)],
    round: [(INT | FLOAT,), (FLOAT, INT)],
    math.isclose: [(INT | FLOAT,) * count for count in (2, 3, 4)],
    # Tests
    **_each((op.lt, op.gt), _ORDER),
    **_each((op.le, op.ge), [*_ORDER, (CARDS, CARDS)]),
    **_each((op.eq, op.ne), _EQUALITY),
    **_each((op.is_, op.is_not), [(ANY, NONE)]),
    **_each((bool, op.not_), [(TESTED,)]),
    op.contains: [((SEQUENCE & ~ARRAY) | DICT | SET | TABLE, KEY), (Kind.RANGE, INT)],
    # Collections
    len: [(SIZED,)],
    iter: [(ORDERED,)],
    range: [(INT,) * count for count in (1, 2, 3)],
    slice: [(BOUND,) * count for count in (2, 3)],
    enumerate: [(ORDERED,), (ORDERED, INT)],
    zip: [(ORDERED,) * count for count in (2, 3, 4)],
    list: [(ORDERED,)],
    set: [(), (ORDERED | SET,)],
    sorted: [(ORDERED | SET,), (ORDERED | SET, BOOL)],
    **_each((library.highest_of, library.lowest_of), [(ORDERED | SET,)]),
    op.getitem: [
        (SEQUENCE | Kind.RECORD, INT),
        (TUPLE | LIST | Kind.GLOBAL_LIST, BOOL),
        (TUPLE | LIST | COUNTS | ARRAY, SLICE),
        (ARRAY, TUPLE),
        (DICT | TABLE, KEY),
    ],
    op.setitem: [
        *((LIST, INT, ANY), (DICT, KEY, ANY), (ARRAY, INT | TUPLE, NUMBER)),
        (COUNTS, INT | SLICE, NUMBER | CARDS | MOVES),
    ],
    ".append": [(LIST, ANY)],
    ".insert": [(LIST, INT, ANY)],
    ".pop": [(LIST,), (LIST, INT)],
    ".extend": [(LIST, LIST)],
    **_each((".index", ".remove"), [(LIST, KEY)]),
    ".count": [(LIST, KEY), (CARDS, INT)],
    **_each((".sort", ".reverse", ".copy"), [(LIST,)]),
    **_each((".add", ".discard"), [(SET, INT)]),
    ".get": [(DICT | TABLE, KEY), (DICT | TABLE, KEY, NUMBER)],
    **_each((".keys", ".values", ".items"), [(DICT | TABLE,)]),
    # Cards and moves
    **_each((".at_least", ".with_copies", ".run_from"), [(CARDS | MOVES, INT)]),
    **_each((".rank_of", ".suit_of", ".rank", ".suit", ".same_rank", ".same_suit"), [(PACK, INT)]),
    library.as_moves: [((ORDERED & ~DICT) | SET | TABLE | INT,)],
    library.moves_of: [((ORDERED & ~DICT) | SET | TABLE,)],
    # NumPy
    np.array: [(SEQUENCE,), (SEQUENCE, DTYPE)],
    **_each((np.zeros, np.ones), [(INT | TUPLE,), (INT | TUPLE, DTYPE)]),
    **_each((".sum", ".max", ".min", ".argmax", ".argmin"), [(ARRAY,)]),
    **_each((np.sum, np.max, np.min, np.argmax, np.argmin), [(ARRAY,)]),
    # The strategy's own stream
    ".random": [(RNG,)],
    ".integers": [(RNG, INT)],
    ".choice": [(RNG, SEQUENCE)],
    # What `rewriting` and `unset` put in
    library.if_set: [(ANY, BOOL)],
    library.whole: [(WHOLE,)],
    library.rounding_error: [(NUMBER, NUMBER, NUMBER)],
    library.compensated: [(NUMBER, FLOAT)],
}
KEYWORDS: dict[object, set[str]] = {
    sorted: {"reverse"},
    math.isclose: {"rel_tol", "abs_tol"},
    np.array: {"dtype"},
    np.zeros: {"dtype"},
    np.ones: {"dtype"},
}
WITH_ATTRIBUTES = Kind.VIEW | Kind.RECORD | Kind.MODULE | Kind.GAME | CARDS | MOVES

# These compare their operands, or what is in them.
COMPARING = (
    *(*COMPARISONS, op.contains, sorted, library.highest_of, library.lowest_of),
    *(".index", ".count", ".remove", ".sort"),
)
# These tell a list from a tuple.
ONLY_OF_LISTS = (
    *(*COMPARISONS, op.add, op.mul, op.setitem),
    *(".append", ".insert", ".pop", ".extend", ".remove", ".sort", ".reverse", ".copy"),
)
