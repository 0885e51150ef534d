"""The kinds of value that compiled code may hold, and which may stand in for which."""

from collections.abc import Iterator
from enum import Flag, auto
from typing import Any

from numba import types

from ..bitset import BitSetType
from ..card_types import CardsType, PackType
from ..game_types import GameType, RowOfGame, TextType
from ..streams import RngType
from ..structs import StructType
from ..views import SequenceType, ViewType
from .constants import GlobalList, TableType


class Kind(Flag):
    BOOL = auto()
    INT = auto()
    FLOAT = auto()
    STR = auto()
    NONE = auto()
    TUPLE = auto()
    LIST = auto()
    GLOBAL_LIST = auto()
    DICT = auto()
    SET = auto()
    GLOBAL_DICT_OR_SET = auto()
    RECORD = auto()
    RANGE = auto()
    SLICE = auto()
    ITERATOR = auto()
    ARRAY = auto()
    MOVES = auto()
    CARDS = auto()
    PACK = auto()
    GAME = auto()
    TEXT = auto()
    COUNTS = auto()
    VIEW = auto()
    RNG = auto()
    FUNCTION = auto()
    MODULE = auto()
    OTHER_VALUE = auto()

    @property
    def words(self) -> str:
        return str(self.name).lower().replace("_", " ")


NUMBER = Kind.BOOL | Kind.INT | Kind.FLOAT
WHOLE = Kind.BOOL | Kind.INT
ANY = ~Kind.OTHER_VALUE

_SCALARS = {types.boolean: Kind.BOOL, types.int64: Kind.INT, types.float64: Kind.FLOAT}
_BY_CLASS: dict[Any, Kind] = {
    types.UnicodeType: Kind.STR,
    types.NoneType: Kind.NONE,
    types.BaseAnonymousTuple: Kind.TUPLE,
    types.List: Kind.LIST,
    types.DictType: Kind.DICT,
    TableType: Kind.GLOBAL_DICT_OR_SET,
    types.RangeType: Kind.RANGE,
    types.SliceType: Kind.SLICE,
    BitSetType: Kind.MOVES,
    CardsType: Kind.CARDS,
    PackType: Kind.PACK,
    GameType: Kind.GAME,
    TextType: Kind.TEXT,
    SequenceType | RowOfGame: Kind.COUNTS,
    ViewType | StructType: Kind.VIEW,
    RngType: Kind.RNG,
    types.IteratorType | types.Pair: Kind.ITERATOR,
    types.DictItemsIterableType | types.DictKeysIterableType | types.DictValuesIterableType: Kind.ITERATOR,
    types.Callable: Kind.FUNCTION,
    types.Module: Kind.MODULE,
}


def plain(numba_type: Any) -> Any:
    """Compiled code that meets a None in place of a value trips, so one that may be None counts as its value."""
    if isinstance(numba_type, types.Optional):
        return plain(numba_type.type)
    is_scalar = isinstance(numba_type, types.IntegerLiteral | types.BooleanLiteral | types.StringLiteral)
    return types.unliteral(numba_type) if is_scalar else numba_type


def kind_of(numba_type: Any) -> Kind:
    found = plain(numba_type)
    if isinstance(found, types.BaseNamedTuple):
        return Kind.GLOBAL_LIST if issubclass(found.instance_class, GlobalList) else Kind.RECORD
    if isinstance(found, types.Array):
        return Kind.ARRAY if found.dtype in _SCALARS else Kind.OTHER_VALUE
    if isinstance(found, types.Set):
        return Kind.SET if plain(found.dtype) == types.int64 else Kind.OTHER_VALUE
    by_class = (kind for classes, kind in _BY_CLASS.items() if isinstance(found, classes))
    return _SCALARS.get(found) or next(by_class, Kind.OTHER_VALUE)


def _members(numba_type: Any) -> list[Any]:
    found = plain(numba_type)
    if isinstance(found, types.BaseTuple):
        return list(found)
    if isinstance(found, TableType):
        return [found.key_type]
    if isinstance(found, types.IterableType) and kind_of(found) not in Kind.STR | Kind.MOVES:
        return [found.iterator_type.yield_type]
    return []


def _leaves(numba_type: Any, outermost: bool) -> Iterator[Kind]:
    kind, members = kind_of(numba_type), _members(numba_type)
    if not members or (not outermost and kind not in Kind.TUPLE | Kind.LIST):
        yield kind
    for member in members:
        yield from _leaves(member, False)


def are_comparable(*numba_types: Any) -> bool:
    """Whether all that they hold is of one sort. Compiled, a number never equals a word, as a house rule may."""
    leaves = {leaf for each in numba_types for leaf in _leaves(each, True)}
    return any(all(leaf in sort for leaf in leaves) for sort in (NUMBER, Kind.STR, Kind.MOVES | Kind.INT))


def conversions(given: Any, wanted: Any) -> Iterator[tuple[Kind, Kind]]:
    """What changes its kind, if a value of one type is kept as another."""
    given, wanted = plain(given), plain(wanted)
    if given == wanted or given == types.none or isinstance(wanted, types.Omitted):
        return
    same_kind = kind_of(given) == kind_of(wanted)
    if same_kind and kind_of(given) in Kind.TUPLE | Kind.LIST | Kind.ARRAY:
        for pair in zip(_members(given), _members(wanted), strict=False):
            yield from conversions(*pair)
    elif not same_kind:
        yield kind_of(given), kind_of(wanted)


WIDENINGS = {(Kind.BOOL, Kind.INT), (Kind.BOOL, Kind.FLOAT), (Kind.INT, Kind.FLOAT)}
