"""Numba's compiler, less the work that our kernels do not need. A first run mostly waits for it."""

import inspect
from typing import Any

from llvmlite import binding
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.typed_passes import NopythonRewrites
from numba.core.untyped_passes import InlineClosureLikes


class _Library(JITCodeLibrary):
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
    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        if not self.state.flags.nrt:  # without it there are no arrays to fuse and no lists to build
            has_closures = any(map(inspect.iscode, self.state.func_id.code.co_consts))
            idle = [NopythonRewrites] if has_closures else [NopythonRewrites, InlineClosureLikes]
            pipeline.passes = [(step, about) for step, about in pipeline.passes if step not in idle]
        return [pipeline]

    def _compile_bytecode(self) -> Any:
        kind = _InlinedLibrary if self.state.flags.forceinline else _Library
        self.state.library = kind(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        self.state.library.enable_object_caching()
        return super()._compile_bytecode()


class RoutinePipeline(Pipeline):
    def _compile_bytecode(self) -> Any:
        self.state.func_id.unique_id = 0  # Numba numbers symbols by the order of compiling, which varies
        return super()._compile_bytecode()
