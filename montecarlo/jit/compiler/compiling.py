"""Compiles a strategy behind the one signature that the loop calls by address. Where it trips, Python decides."""

import ctypes
import hashlib
import warnings
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from numba import types
from numba.core.compiler_lock import global_compiler_lock

from ...core.errors import RunError
from ...core.notices import notice
from ..bits import has
from ..bitset import BitSet
from ..calls import attempt, call_python, hand_back
from ..kernel import NO_WRAPPERS, Kernel, RowType
from ..memory import copy_into, pointer_maker, scratch_like
from ..streams import as_rng
from ..structs import struct_type
from ..views import BaseView, view_maker
from .cloning import Cloner
from .kinds import Kind, kind_of
from .references import BoundFunction, fingerprint, is_number, nested_code
from .syntax import UncompilableError, explained

Callback = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * 4)  # (public, own, agent, moves)

_NAMES = {
    "__name__": __name__,
    "whole": pointer_maker(RowType("parameters", "int64", 8)),
    "real": pointer_maker(RowType("parameters", "float64", 8)),
    **{each.__name__: each for each in (BitSet, as_rng, has, hand_back, call_python, copy_into, scratch_like)},
}
_CHOOSE = """
def choose(public, own, agent, moves):
    return strategy(make_view(public, own, agent), BitSet(moves), as_rng(agent.rng), {parameters})
"""
_SEATED = """
def seated(public, own, agent, moves):
    luck = agent.rng.position
    {keep_memory}
    move = try_to_choose((public, own, agent, moves))
    if not has(moves, move):
        agent.rng.position = luck
        {restore_memory}
        move = call_python(whole(agent.parameters)[0], public, own, agent, moves)
    return hand_back(move)
"""


@dataclass(frozen=True)
class Compiled:
    kernel: Kernel | None
    address: int  # 0 if the strategy must run as Python
    notice: str = ""  # which says why


_compiled: dict[tuple[type[BaseView], str], Compiled] = {}


def parameter_block(strategy: BoundFunction, fallback: Any) -> Any:
    """The address of a `Callback`, and then the numeric parameters, eight bytes each."""
    values = [ctypes.cast(fallback, ctypes.c_void_p).value, *filter(is_number, strategy.parameters.values())]
    block = (ctypes.c_int64 * len(values))()
    reals = ctypes.cast(block, ctypes.POINTER(ctypes.c_double))
    for place, value in enumerate(values):
        (reals if isinstance(value, float) else block)[place] = value
    return block


def strategy_signature(view: type[BaseView]) -> tuple[Any, ...]:
    return (*map(struct_type, view.layouts), types.int64)


def _defined(text: str, names: dict[str, Any], identity: str) -> FunctionType:
    found: dict[str, FunctionType] = {}
    exec(text, _NAMES | names, found)
    (function,) = found.values()
    function.__qualname__ += f"_{identity[:12]}"
    return function


def _chooser(view: type[BaseView], strategy: BoundFunction, cloner: Cloner, identity: str) -> Kernel:
    function: Any = strategy.function
    names = {"strategy": cloner.clone(function, outermost=True), "make_view": view_maker(view)}
    parameters, place, code = [], 0, function.__code__
    for name, value in strategy.parameters.items():
        if is_number(value):
            place += 1
            slot = f"{'real' if isinstance(value, float) else 'whole'}(agent.parameters)[{place}]"
            parameters.append(f"{name}={slot} != 0" if isinstance(value, bool) else f"{name}={slot}")
        else:
            names[f"fixed_{name}"] = cloner.convert(value)
            cloner.cautions.note_constant(names[f"fixed_{name}"], code.co_filename, code.co_firstlineno)
            parameters.append(f"{name}=fixed_{name}")
    choose = _defined(_CHOOSE.format(parameters=", ".join(parameters)), names, identity)
    return Kernel(choose, NO_WRAPPERS | {"forceinline": True}, None)


def _seated(view: type[BaseView], strategy: BoundFunction, identity: str) -> Compiled:
    cloner = Cloner(strategy.function.__module__ or "", identity, words=view.words)
    choose = _chooser(view, strategy, cloner, identity)
    if not strategy.is_built_in:  # ours are tested, and may be on disk already
        result, code = choose.specialised(strategy_signature(view)).signature.return_type, strategy.function.__code__
        if kind_of(result) != Kind.INT:
            raise UncompilableError(f"returning {kind_of(result).words}", code.co_filename, code.co_firstlineno)
        cloner.cautions.check()
    remembers = any("memory" in part.co_names for each in cloner.clones for part in nested_code(each.__code__))
    text = _SEATED.format(
        keep_memory="before = scratch_like(agent); copy_into(before, agent)" if remembers else "",
        restore_memory="copy_into(agent, before)" if remembers else "",
    )
    function = _defined(text, {"try_to_choose": attempt(choose)}, identity)
    seated = Kernel(function, dict(NO_WRAPPERS), identity if strategy.is_built_in else None)
    return Compiled(seated, seated.address(strategy_signature(view)))


def _compile(view: type[BaseView], strategy: BoundFunction, identity: str) -> Compiled:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _seated(view, strategy, identity)
    except Exception as error:
        reason = explained(error, strategy.function)
        if strategy.is_built_in and strategy.function.__module__.endswith("any_game"):
            raise  # the game's own code is at fault
        if strategy.is_built_in:
            raise RunError(f"The built-in {strategy.name} did not compile ({reason}).") from error
        notice(text := f"{strategy.name} runs as Python, which is slower ({reason}).")
        return Compiled(None, 0, text)


def compile_strategy(view: type[BaseView], strategy: BoundFunction) -> Compiled:
    """Gives the notice, once, if it must run as Python."""
    identity = hashlib.sha256(f"{view.layout_key} {fingerprint(strategy)}".encode()).hexdigest()
    with global_compiler_lock:
        if (view, identity) not in _compiled:
            _compiled[view, identity] = _compile(view, strategy, identity)
        return _compiled[view, identity]
