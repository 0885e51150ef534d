"""Optimises compiled functions again as one piece, with settings that a run never changes as constants.

It works on LLVM's own code, so Numba's slow typing is not repeated. A setting's loads are known by their alias tag,
or, since LLVM drops that from a load that it moves, by their place in the state that a function is given.
"""

import hashlib
import pickle
import re
import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from llvmlite import binding
from numba import config
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from .cache import load_bytes, store_bytes
from .kernel import AT_ADDRESS, ROUTINE_LIBRARIES
from .structs import SETTING

_KIND = re.compile(rf'^(!\d+) = !\{{!"{SETTING}([^"]+)", !\d+, i64 0\}}', re.MULTILINE)
_TAG = re.compile(r"^(!\d+) = !\{(!\d+), \2, i64 0\}", re.MULTILINE)
_FUNCTION = re.compile(r"^define .*?^\}", re.MULTILINE | re.DOTALL)
_LOAD = re.compile(r"= load (i64|i8|double), ptr ([^,]+),(?:.*!tbaa (!\d+))?.*")
_loaded: list[Any] = []  # machine code lasts as long as its library


def _symbol(address: int) -> str:
    return str(AT_ADDRESS[address].result.fndesc.llvm_func_name)


def _literal(kind: str, value: float) -> str:
    return f"0x{struct.pack('>d', value).hex()}" if kind == "double" else str(int(value))


@dataclass(frozen=True)
class Tailoring:
    """Functions are given by their addresses."""

    entries: Sequence[int]  # those that will be called
    values: Mapping[str, float]  # by setting
    callees: Mapping[str, int]  # by setting, for those that hold an address
    inlined: Sequence[int]
    offsets: Mapping[int, str]  # of the settings in the state
    state_size: int

    @cached_property
    def _functions(self) -> list[int]:
        return list(dict.fromkeys([*self.entries, *self.callees.values()]))

    @property
    def is_cached(self) -> bool:
        """Like the functions themselves: what holds a user's strategy is not."""
        return all(AT_ADDRESS[address].key for address in self._functions)

    @cached_property
    def key(self) -> str:
        def named(address: int) -> object:
            return AT_ADDRESS[address].key or address

        callees = {name: named(address) for name, address in self.callees.items()}
        identity = (list(map(named, self.entries)), dict(self.values), callees, list(map(named, self.inlined)))
        return f"tailored_{hashlib.sha256(repr(identity).encode()).hexdigest()[:24]}"

    def _with_constants(self, library: Any) -> Any:
        module = library._get_module_for_linking()
        text, declared = str(module), {function.name for function in module.functions}
        kinds = dict(_KIND.findall(text))
        settings = {tag: kinds.get(kind) for tag, kind in _TAG.findall(text)}

        def constant(by_pointer: Mapping[str, str | None], load: re.Match[str]) -> str:
            kind, name = load[1], by_pointer.get(load[2]) or settings.get(load[3]) or ""
            if name in self.callees:
                return f'= ptrtoint ptr @"{_symbol(self.callees[name])}" to i64'
            return f"= bitcast {kind} {_literal(kind, self.values[name])} to {kind}" if name in self.values else load[0]

        text = _FUNCTION.sub(
            lambda function: _LOAD.sub(partial(constant, self._pointers(function[0])), function[0]), text
        )
        undeclared = set(map(_symbol, self.callees.values())) - declared
        return binding.parse_assembly(text + "".join(f'\ndeclare i32 @"{name}"(...)' for name in sorted(undeclared)))

    def _pointers(self, function: str) -> dict[str, str | None]:
        """The setting that each of a function's pointers into the state is at."""
        heading = function.partition("\n")[0]
        if not (state := re.search(rf"(?<=dereferenceable\({self.state_size}\) )%[\w.]+|%arg\.public\b", heading)):
            return {}
        found = re.findall(
            rf"(%\S+) = getelementptr [a-z ]*i8, ptr {re.escape(state[0])}, i64 (\d+)$", function, re.MULTILINE
        )
        return {pointer: self.offsets.get(int(offset)) for pointer, offset in found}

    def _linked(self) -> Any:
        libraries = ROUTINE_LIBRARIES | {_symbol(each): AT_ADDRESS[each].result.library for each in self._functions}
        symbols = [f'@"{_symbol(each)}"' for each in self.entries]
        module = binding.parse_assembly(  # the linker takes only what is used
            f"@entries = internal constant [{len(symbols)} x ptr] [{', '.join(f'ptr {each}' for each in symbols)}]"
            + "".join(f"\ndeclare i32 {each}(...)" for each in symbols)
        )
        while name := next((f.name for f in module.functions if f.is_declaration and f.name in libraries), ""):
            module.link_in(self._with_constants(libraries[name]))
        for address in self.inlined:
            module.get_function(_symbol(address)).add_function_attribute("alwaysinline")
        exported = {_symbol(address): f"{self.key}_{place}" for place, address in enumerate(self.entries)}
        for function in [each for each in module.functions if not each.is_declaration]:
            # The loader knows even an internal function by its name, and would take a copy for the original.
            function.linkage = "external" if function.name in exported else "internal"
            function.name = exported.get(function.name, f"{self.key}_{function.name}")
        return module

    def _compiled(self, codegen: Any) -> Any:
        library = codegen.create_library(self.key)
        library.enable_object_caching()
        library._final_module = self._linked()
        usual, config.LOOP_VECTORIZE = config.LOOP_VECTORIZE, False
        try:
            library.finalize()
        finally:
            config.LOOP_VECTORIZE = usual
        library.get_pointer_to_function(f"{self.key}_0")  # which makes the machine code
        return library

    @global_compiler_lock
    def addresses(self, *, may_compile: bool) -> list[int]:
        """Of the entries' copies. Empty if they are not on disk, and may not be compiled."""
        codegen = cpu_target.target_context.codegen()
        if stored := self.is_cached and load_bytes(self.key):
            library = codegen.unserialize_library(pickle.loads(stored))
        elif not may_compile:
            return []
        else:
            library = self._compiled(codegen)
            if self.is_cached:
                store_bytes(self.key, pickle.dumps(library.serialize_using_object_code()))
        _loaded.append(library)
        return [library.get_pointer_to_function(f"{self.key}_{place}") for place in range(len(self.entries))]
