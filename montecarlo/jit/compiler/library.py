"""Everyday Python that Numba lacks, or does otherwise; and what rewritten code calls."""

import math
import numbers
import operator
from collections.abc import Collection
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic, overload

from ..bits import highest, lowest
from ..bitset import BIT_SET, INLINED, BitSet
from ..card_types import CardsType
from ..views import SequenceType
from .constants import TableType

_MOST = 2**63 - 1
_OPTIONS: Any = {"jit_options": INLINED, "strict": False}


def _are_whole(*kinds: Any) -> bool:
    return all(isinstance(kind, types.Integer | types.Boolean) for kind in kinds)


@overload(math.factorial, **_OPTIONS)
def _factorial(n: Any) -> Any:
    factorials = tuple(map(math.factorial, range(21)))

    def factorial(n: int) -> int:
        if not 0 <= n < len(factorials):
            raise OverflowError
        return factorials[int(n)]

    return factorial if _are_whole(n) else None


@overload(math.comb, **_OPTIONS)
def _comb(n: Any, k: Any) -> Any:
    def comb(n: int, k: int) -> int:
        if n < 0 or k < 0:
            raise ValueError
        ways = int(k <= n)
        for step in range(1, min(k, n - k) + 1):
            common = math.gcd(ways, step)
            factor = (n + 1 - step) // (step // common)
            if ways // common > _MOST // factor:
                raise OverflowError
            ways = ways // common * factor
        return ways

    return comb if _are_whole(n, k) else None


@overload(math.isclose, **_OPTIONS)
def _isclose(a: Any, b: Any, rel_tol: Any = 1e-9, abs_tol: Any = 0.0) -> Any:
    def isclose(a: float, b: float, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
        if rel_tol < 0 or abs_tol < 0:
            raise ValueError
        if math.isinf(a) or math.isinf(b):
            return a == b
        return abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol)

    return isclose


@overload(np.array, **_OPTIONS)
def _array(object: Any, dtype: Any = None) -> Any:
    if not (isinstance(object, SequenceType) or object == BIT_SET):
        return None
    if dtype is None or isinstance(dtype, types.Omitted | types.NoneType):
        return lambda object, dtype=None: np.array(list(object))
    return lambda object, dtype=None: np.array(list(object), dtype)


def _as_moves(members: Any, all_fit: bool) -> BitSet:
    raise NotImplementedError


@overload(_as_moves, **_OPTIONS)
def _as_moves_compiled(members: Any, all_fit: Any) -> Any:
    if members == BIT_SET:
        return lambda members, all_fit: members
    if isinstance(members, CardsType):
        return lambda members, all_fit: members.kinds
    if isinstance(members, types.Integer):
        return lambda members, all_fit: _as_moves((members,), all_fit)
    if isinstance(members, TableType):
        keys = members.table.keys
        return lambda members, all_fit: _as_moves(keys, all_fit)

    def as_moves(members: Any, all_fit: bool) -> BitSet:
        bits = 0
        for member in members:
            if 0 <= member < 63:
                bits |= 1 << member
            elif all_fit:
                raise ValueError
        return BitSet(bits)

    return as_moves if _are_whole(members.iterator_type.yield_type) else None


def as_moves(members: Any) -> BitSet:
    """Of one move, of some cards, or of any collection of moves."""
    if members is None or isinstance(members, bool | str):
        raise TypeError(f"moves or cards are needed here, not {members!r}")
    members = [int(members)] if isinstance(members, numbers.Integral) else members
    if isinstance(members, list | set | tuple) and any(isinstance(each, Collection) for each in members):
        raise TypeError("a move is one card or number, so make a choice of several cards one decision for each")
    return BitSet(members)


overload(as_moves, **_OPTIONS)(lambda members: lambda members: _as_moves(members, True))


def _with_a_set(operation: Any, in_place: Any, function: Any) -> None:
    def choose(a: Any, b: Any) -> Any:
        return function if BIT_SET in (a, b) and any(isinstance(k, types.Set | TableType) for k in (a, b)) else None

    overload(operation, **_OPTIONS)(choose)
    overload(in_place, **_OPTIONS)(lambda a, b: choose(a, b) if a == BIT_SET else None)


_with_a_set(operator.and_, operator.iand, lambda a, b: _as_moves(a, False) & _as_moves(b, False))
_with_a_set(operator.or_, operator.ior, lambda a, b: _as_moves(a, True) | _as_moves(b, True))
_with_a_set(operator.sub, operator.isub, lambda a, b: _as_moves(a, True) - _as_moves(b, False))


def _stand_in(name: str, choose: Any) -> Any:
    """A function that only compiled code calls. `choose` is given its arguments' types, and gives its code."""

    def stand_in(*arguments: Any) -> Any:
        raise NotImplementedError

    stand_in.__name__ = stand_in.__qualname__ = name
    overload(stand_in, **_OPTIONS)(choose)
    return stand_in


def _extreme(builtin: Any, of_set: Any) -> Any:
    """`max` or `min`, in one instruction for a set. Numba's own version would win over an overload of the builtin."""

    def of_moves(items: Any) -> Any:
        if not items.bits:
            raise ValueError
        return of_set(items.bits)

    def choose(items: Any) -> Any:
        if isinstance(items, CardsType):
            return lambda items: stand_in(items.kinds)
        return of_moves if items == BIT_SET else lambda items: builtin(items)

    of_moves.__qualname__ = f"{builtin.__name__}_of_moves"
    stand_in = _stand_in(builtin.__name__, choose)
    return stand_in


def _with_lost_part(total: Any, lost: Any) -> Any:
    if isinstance(total, types.Float):
        return lambda total, lost: total + lost if math.isfinite(lost) else total
    return lambda total, lost: total


highest_of, lowest_of = _extreme(max, highest), _extreme(min, lowest)
as_float = _stand_in("**", lambda exponent: lambda exponent: exponent * 1.0)
moves_of = _stand_in("Moves", lambda members: lambda members: _as_moves(members, True))
whole = _stand_in("reverse", lambda flag: lambda flag: flag)
compensated = _stand_in("sum", _with_lost_part)


@intrinsic
def rounding_error(_: Any, total: Any, item: Any, start: Any) -> Any:
    """What adding an item loses, which `sum` makes up for from Python 3.12. `checks` has its code."""
    return types.float64(total, item, start), None


@intrinsic
def if_set(_: Any, value: Any, is_set: Any) -> Any:
    def emit(context: Any, builder: Any, called: Any, values: Any) -> Any:
        with builder.if_then(builder.not_(values[1]), likely=False):
            context.call_conv.return_user_exc(builder, UnboundLocalError)
        context.nrt.incref(builder, value, values[0])
        return values[0]

    return value(value, types.boolean), emit


# By the names that `rewriting` and `unset` give them.
SUPPLIED = {
    **{"len": len, "set": set, "trip": ValueError, "if_set": if_set, "whole": whole, "as_float": as_float},
    **{"rounding_error": rounding_error, "compensated": compensated, "enumerate": enumerate},
    **{"no_moves": BitSet(), "moves_of": moves_of, "as_moves": as_moves},
}
