"""Numba's compiler, less the work that our kernels do not need. A first run mostly waits for it."""

import inspect
from typing import Any

from llvmlite import binding
from numba import types
from numba.core import typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import PassManager

_NEVER_NEEDED = (
    *(untyped_passes.WithLifting, untyped_passes.FindLiterallyCalls, untyped_passes.LiteralUnroll),
    *(untyped_passes.RewriteSemanticConstants, untyped_passes.InlineInlinables),
    *(typed_passes.NoPythonSupportedFeatureValidation, typed_passes.DumpParforDiagnostics),
)
_arithmetic: dict[tuple[Any, ...], Any] = {}

if binding.get_process_triple().startswith("x86_64"):
    # It would turn a choice between two fields back into a branch, which the cards make unpredictable.
    binding.set_option("", "-x86-cmov-converter=false")


class Passes(PassManager):
    def _runPass(self, index: int, step: Any, state: Any) -> None:
        """Without timing, tracing and checking each one."""
        step.analysis = self._analysis
        step.run_pass(state)


class _Typing:
    """Numba's typing context, which would try dozens of templates afresh for every `+` of two numbers."""

    def __init__(self, context: Any) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def resolve_function_type(self, function: Any, args: Any, keywords: Any) -> Any:
        if keywords or type(function) is not types.Function or not all(map(_is_number, args)):
            return self._context.resolve_function_type(function, args, keywords)
        if (key := (function.typing_key, *args)) not in _arithmetic:
            _arithmetic[key] = self._context.resolve_function_type(function, args, keywords)
        return _arithmetic[key]


def _is_number(kind: Any) -> bool:
    return isinstance(kind, types.Number | types.Boolean)


class _Library(JITCodeLibrary):
    readable = 0  # bytes, behind the first argument

    def add_ir_module(self, module: Any) -> None:
        """LLVM does without a branch only where it knows that both sides' loads are safe."""
        if self.readable:
            first = next(function for function in module.functions if function.blocks).args[2]
            first.attributes.dereferenceable, first.attributes.align = self.readable, 8
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        """The passes over the whole module repeat these."""
        module.data_layout = self._codegen._data_layout


class _InlinedLibrary(_Library):
    """Its callers copy it and optimise it there, so it is only tidied, and gets no machine code."""

    def _optimize_final_module(self) -> None:
        passes = binding.create_new_module_pass_manager()
        passes.add_always_inliner_pass()
        passes.add_global_dead_code_eliminate_pass()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.run(self._final_module, self._codegen._pass_builder())

    def _finalize_final_module(self) -> None:
        self._finalized = True
        self._finalize_dynamic_globals()
        shared = self._get_module_for_linking()
        environments = (each.name for each in shared.global_variables if "NumbaEnv" in each.name)  # Numba sets its own
        self._final_module = binding.parse_assembly(
            "".join(f'@"{name}" = common global i8* null\n' for name in environments)
        )
        super()._finalize_final_module()


class Pipeline(Compiler):
    def steps(self) -> list[Any]:
        (usual,) = super().define_pipelines()
        idle: list[Any] = []
        if not self.state.flags.nrt:  # without it there are no arrays to fuse and no lists to build
            idle = [*_NEVER_NEEDED, typed_passes.NopythonRewrites]
            if not any(map(inspect.iscode, self.state.func_id.code.co_consts)):
                idle += [untyped_passes.InlineClosureLikes, untyped_passes.MakeFunctionToJitFunction]
        return [step for step, _ in usual.passes if step not in idle]

    def define_pipelines(self) -> Any:
        passes, self.state.typingctx = Passes("nopython"), _Typing(self.state.typingctx)
        for step in self.steps():
            passes.add_pass(step)
        passes.finalize()
        return [passes]

    def _compile_bytecode(self) -> Any:
        kind = _InlinedLibrary if self.state.flags.forceinline else _Library
        self.state.library = kind(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        self.state.library.readable = getattr(next(iter(self.state.args), None), "readable", 0)
        self.state.library.enable_object_caching()
        return super()._compile_bytecode()


class RoutinePipeline(Pipeline):
    def _compile_bytecode(self) -> Any:
        self.state.func_id.unique_id = 0  # Numba numbers symbols by the order of compiling, which varies
        return super()._compile_bytecode()
