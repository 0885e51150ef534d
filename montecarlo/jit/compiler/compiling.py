"""Compiles a strategy, with the helpers that it calls, behind the one signature that the loop calls by address."""

import ctypes
import numbers
import re
import warnings
from dataclasses import dataclass
from types import CellType, FunctionType, ModuleType
from typing import Any

from numba import types
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic, overload

from ...core.errors import RunError
from ...core.notices import notice
from ..bits import highest, lowest
from ..bitset import BIT_SET, INLINED, BitSet
from ..calls import RAISED, hand_back
from ..kernel import NO_WRAPPERS, Kernel, RowType
from ..memory import pointer_maker
from ..streams import as_rng
from ..structs import struct_type
from ..views import BaseView, view_maker
from . import everyday  # noqa: F401 (it registers overloads)
from .constants import as_constant
from .mismatches import UncompilableError, refuse_words_as_numbers
from .references import BoundFunction, as_function, fingerprint, is_users, references, visible_names
from .rewriting import AS_MOVE, PRESENT, rewritten

_CHECKED = NO_WRAPPERS | {"boundscheck": True, "forceinline": True}
_SLOTS = {
    "_whole": pointer_maker(RowType("parameters", "int64", 8)),
    "_real": pointer_maker(RowType("parameters", "float64", 8)),
}


@dataclass(frozen=True)
class Compiled:
    kernel: Kernel
    address: int  # 0 if the strategy must run as Python
    notice: str = ""  # which says why


_compiled: dict[tuple[type[BaseView], str], Compiled] = {}


def _as_move(value: Any) -> Any:
    raise NotImplementedError


@overload(_as_move, jit_options=INLINED, strict=False)
def _as_move_compiled(value: Any) -> Any:
    if isinstance(value, types.Integer):
        return lambda value: types.int64(value)
    if isinstance(value, types.Optional) and isinstance(value.type, types.Integer):
        return lambda value: types.int64(RAISED if value is None else value + 0)
    return lambda value: types.int64(RAISED)


@intrinsic
def _present(_: Any, value: Any) -> Any:
    """A value that is known not to be None, typed as such."""
    kind = value.type if isinstance(value, types.Optional) else value
    if kind == types.none:
        return None

    def emit(context: Any, builder: Any, called: Any, values: Any) -> Any:
        context.nrt.incref(builder, kind, values[0])
        return values[0]

    return kind(kind), emit


def _quick(builtin: Any, of_set: Any) -> Any:
    """`max` or `min`, in one instruction for a set. Numba's own version would win over an overload of the builtin."""

    def stand_in(*items: Any) -> Any:
        raise NotImplementedError

    def of_moves(*items: Any) -> Any:
        if not items[0].bits:
            raise ValueError
        return of_set(items[0].bits)

    def choose(*items: Any) -> Any:
        return of_moves if items == (BIT_SET,) else lambda *items: builtin(*items)

    of_moves.__qualname__ = f"{builtin.__name__}_of_moves"
    overload(stand_in, jit_options=INLINED, strict=False)(choose)
    return stand_in


_QUICK = ((max, _quick(max, highest)), (min, _quick(min, lowest)))


class _Cloner:
    """Copies functions with globals of their own, in which helpers are compiled too."""

    def __init__(self, strategy: BoundFunction, identity: str) -> None:
        self.home, self.identity = strategy.function.__module__ or "", identity
        self.clones: dict[FunctionType, Kernel | None] = {}

    def clone(self, function: FunctionType, *, returns_move: bool = False) -> Kernel:
        if function in self.clones:
            if done := self.clones[function]:
                return done
            # Compiled, it could overflow the stack and take the interpreter down.
            code = function.__code__
            raise UncompilableError(f"{function.__name__} calls itself", code, code.co_firstlineno)
        self.clones[function] = None
        names = visible_names(function) | {AS_MOVE: _as_move, PRESENT: _present}
        for path, value, _ in list(references(function)):
            owner = names
            for name in path[:-1]:
                owner = vars(owner[name]) if getattr(owner.get(name), "__stand_in__", False) else {}
            if not getattr(owner.get(path[-1]), "__stand_in__", False) or not isinstance(value, ModuleType):
                owner[path[-1]] = self.convert(value)
        code = rewritten(function, returns_move=returns_move)
        cells = tuple(CellType(names.get(name)) for name in code.co_freevars)
        copy = FunctionType(code, names, function.__name__, function.__defaults__, cells)
        copy.__kwdefaults__, copy.__qualname__ = (
            function.__kwdefaults__,
            f"{code.co_name}_{len(self.clones)}_{self.identity[:12]}",
        )
        compiled = self.clones[function] = Kernel(copy, dict(_CHECKED), None)
        return compiled

    def convert(self, value: Any) -> Any:
        if isinstance(value, BoundFunction) and value.settings:
            return self.clone(self._with_settings(value))
        if (function := as_function(value)) and is_users(function, self.home):
            return self.clone(function)
        if isinstance(value, ModuleType) and is_users(value, self.home):
            stand_in = ModuleType(value.__name__)
            vars(stand_in)["__stand_in__"] = True
            return stand_in
        if isinstance(value, list) and value and len({type(item) for item in value}) == 1:
            return tuple(map(self.convert, value))  # Numba takes no global list
        if type(value) is tuple:
            return tuple(map(self.convert, value))
        return next((quick for builtin, quick in _QUICK if value is builtin), as_constant(value))

    def _with_settings(self, strategy: BoundFunction) -> FunctionType:
        """Its function, with them as the defaults."""
        function: Any = strategy.function
        names = function.__code__.co_varnames[: function.__code__.co_argcount][3:]
        values = {name: self.convert(value) for name, value in strategy.parameters.items()}
        defaults = tuple(values.pop(name) for name in names)
        copy = FunctionType(function.__code__, function.__globals__, function.__name__, defaults, function.__closure__)
        copy.__kwdefaults__, copy.__module__ = values or None, function.__module__
        return copy


def _is_number(value: object) -> bool:
    return isinstance(value, numbers.Real)


def parameter_block(strategy: BoundFunction) -> Any:
    """The numeric parameters, eight bytes each, in the order in which the compiled strategy reads them."""
    values = [value for value in strategy.parameters.values() if _is_number(value)]
    block = (ctypes.c_int64 * (len(values) + 1))()
    reals = ctypes.cast(block, ctypes.POINTER(ctypes.c_double))
    for place, value in enumerate(values):
        (block if isinstance(value, numbers.Integral) else reals)[place] = value
    return block


def strategy_signature(view: type[BaseView]) -> tuple[Any, ...]:
    return (*map(struct_type, view.layouts), types.int64)


def _adapter(view: type[BaseView], strategy: BoundFunction, identity: str) -> FunctionType:
    names = {"_view": view_maker(view), "_set": BitSet, "_rng": as_rng, "_move": _as_move, **_SLOTS}
    arguments, place = ["_view(public, own, chair)", "_set(moves)", "_rng(chair.rng)"], 0
    for name, value in strategy.parameters.items():
        if _is_number(value):
            slot = f"{'_whole' if isinstance(value, numbers.Integral) else '_real'}(chair.parameters)[{place}]"
            arguments.append(f"{name}={slot}{' != 0' if isinstance(value, bool) else ''}")
            place += 1
        else:
            names[f"_fixed_{name}"] = tuple(value) if isinstance(value, list) else as_constant(value)
            arguments.append(f"{name}=_fixed_{name}")
    names |= {"__name__": __name__, "_hand_back": hand_back}
    body = f"_hand_back(_move(_strategy({', '.join(arguments)})))"
    exec(f"def seated_{identity[:12]}(public, own, chair, moves): return {body}", names)
    adapter: FunctionType = names[f"seated_{identity[:12]}"]
    return adapter


def _explain(error: Exception, strategy: BoundFunction) -> str:
    """One line from Numba's page: the user's line, and the reason."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    code = strategy.function.__code__
    places = [
        place
        for place in re.findall(r'File "([^"]+)", line (\d+)', text)
        if not re.search(r"numba|montecarlo.jit|<string>|unknown location", place[0])
    ]
    file, line = places[0] if places else (code.co_filename, code.co_firstlineno)
    lines = [part.strip() for part in text.splitlines() if part.strip() and not part.startswith("Failed in nopython")]
    reason = lines[0] if lines else type(error).__name__
    if found := re.search(r"Unknown attribute '(\w+)' of type Module\(<module '([\w.]+)'", text):
        reason = f"Numba cannot compile {found[2]}.{found[1]}"
    elif found := re.search(r"Untyped global name '(\w+)'", text):
        reason = f"Numba cannot compile the use of {found[1]}"
    elif found := re.search(r"Unknown attribute '(\w+)' of type montecarlo\S*View", text):
        reason = f"a view has no {found[1]}"
    elif found := re.search(r"No implementation of function .*?<(?:built-in )?(?:function|class) '?([\w.]+)", reason):
        reason = f"Numba cannot compile this use of {found[1].rpartition('.')[2].replace('stand_in', 'max or min')}"
    return f"{file}, line {line}: {reason[:160].rstrip('.:')}"


def compile_strategy(view: type[BaseView], strategy: BoundFunction) -> Compiled:
    """Gives the notice, once, if it must run as Python."""
    identity = fingerprint(strategy)
    with global_compiler_lock:
        if (view, identity) not in _compiled:
            _compiled[view, identity] = _compile(view, strategy, identity)
        return _compiled[view, identity]


def _compile(view: type[BaseView], strategy: BoundFunction, identity: str) -> Compiled:
    adapter = _adapter(view, strategy, identity)
    ours = strategy.is_built_in
    seated = Kernel(adapter, dict(NO_WRAPPERS), identity if ours else None)
    try:
        with warnings.catch_warnings(action="ignore"):
            function: Any = strategy.function
            cloner = _Cloner(strategy, identity)
            adapter.__globals__["_strategy"] = cloner.clone(function, returns_move=True)
            address = seated.address(strategy_signature(view))
            for original, clone in cloner.clones.items():
                refuse_words_as_numbers(clone, original.__code__)
            return Compiled(seated, address)
    except Exception as error:
        if ours:
            raise RunError(f"The built-in {strategy.name} did not compile ({_explain(error, strategy)}).") from error
        notice(text := f"{strategy.name} runs as Python, which is slower ({_explain(error, strategy)}).")
        return Compiled(seated, 0, text)
