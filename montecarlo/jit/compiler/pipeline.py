"""The passes that users' code goes through: few of Numba's, none of which may drop an operation that could raise."""

from typing import Any

from numba.core import ir, postproc, typed_passes, untyped_passes
from numba.core.compiler import run_frontend
from numba.core.compiler_machinery import FunctionPass, PassManager, register_pass
from numba.core.inline_closurecall import InlineWorker
from numba.core.ir_utils import (
    build_definitions,
    compute_cfg_from_blocks,
    fixup_var_define_in_scope,
    get_definition,
    guard,
    simplify_CFG,
)

from ..kernel import NO_WRAPPERS, Kernel
from ..pipelines import Pipeline
from .checks import CheckedLowering
from .uses import TypedFunction
from .vetting import vet

_OPTIONS = NO_WRAPPERS | {"boundscheck": True, "forceinline": True, "error_model": "python", "_nrt": True}


def _inline_a_call(function: Any, block: ir.Block) -> list[Any]:
    """Gives the new blocks, with their labels."""
    for place, statement in enumerate(block.body):
        if isinstance(statement, ir.Assign) and getattr(statement.value, "op", "") == "call":
            callee = guard(get_definition, function, statement.value.func)
            if getattr(getattr(callee, "value", None), "__globals__", None) is function.func_id.func.__globals__:
                body = run_frontend(callee.value)
                callee.value = None  # Numba could not type it
                return list(InlineWorker().inline_ir(function, block, place, body, ())[-1])
    return []


@register_pass(mutates_CFG=True, analysis_only=False)
class _InlineInnerFunctions(FunctionPass):
    """Numba's own pass also deletes whatever is unused, such as a division by zero."""

    _name = "montecarlo_inline"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        function = state.func_ir
        work = list(function.blocks.items())
        while work:
            work += _inline_a_call(function, work.pop()[1])
        for label in compute_cfg_from_blocks(function.blocks).dead_nodes():
            del function.blocks[label]
        function.blocks = simplify_CFG(function.blocks)
        function._definitions = build_definitions(function.blocks)
        postproc.PostProcessor(function).run()
        fixup_var_define_in_scope(function.blocks)
        return True


@register_pass(mutates_CFG=False, analysis_only=True)
class _Vet(FunctionPass):
    _name = "montecarlo_vet"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        vet(TypedFunction(state.func_ir, state.typemap, state.calltypes))
        return False


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lower(typed_passes.NativeLowering):
    _name = "montecarlo_lower"
    lowering_class = CheckedLowering


_PASSES = (
    *(untyped_passes.TranslateByteCode, untyped_passes.FixupArgs, untyped_passes.IRProcessing, _InlineInnerFunctions),
    *(untyped_passes.DeadBranchPrune, untyped_passes.GenericRewrites, untyped_passes.ReconstructSSA),
    *(typed_passes.NopythonTypeInference, typed_passes.PreLowerStripPhis, _Vet, typed_passes.IRLegalization),
    *(typed_passes.AnnotateTypes, _Lower, typed_passes.NoPythonBackend),
)


class _CheckedPipeline(Pipeline):
    def define_pipelines(self) -> Any:
        passes = PassManager("checked")
        for each in _PASSES:
            passes.add_pass(each)
        passes.finalize()
        return [passes]


class CheckedKernel(Kernel):
    _pipeline = _CheckedPipeline

    def __init__(self, function: Any) -> None:
        super().__init__(function, dict(_OPTIONS), None)
