"""The passes that users' code goes through: few of Numba's, none of which may drop an operation that could raise."""

from typing import Any

from numba import types
from numba.core import ir, postproc, typed_passes, untyped_passes
from numba.core.compiler import run_frontend
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.errors import NumbaError, TypingError, UnsupportedBytecodeError
from numba.core.inline_closurecall import InlineWorker
from numba.core.ir_utils import (
    build_definitions,
    compute_cfg_from_blocks,
    fixup_var_define_in_scope,
    get_definition,
    guard,
    simplify_CFG,
)

from ..kernel import OPTIONS, Kernel, Routine
from ..pipelines import Pipeline, RoutinePipeline
from .checks import CheckedLowering, UncheckedLowering
from .syntax import UncompilableError, explained
from .uses import TypedFunction
from .vetting import vet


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


@register_pass(mutates_CFG=True, analysis_only=False)
class _LowerUnchecked(typed_passes.NativeLowering):
    _name = "montecarlo_lower_unchecked"
    lowering_class = UncheckedLowering


_PASSES = (
    *(untyped_passes.TranslateByteCode, untyped_passes.FixupArgs, untyped_passes.IRProcessing, _InlineInnerFunctions),
    *(untyped_passes.DeadBranchPrune, untyped_passes.GenericRewrites, untyped_passes.ReconstructSSA),
    *(typed_passes.NopythonTypeInference, typed_passes.PreLowerStripPhis, _Vet, typed_passes.IRLegalization),
    typed_passes.AnnotateTypes,
)


class _VettedPipeline(Pipeline):
    def steps(self) -> list[Any]:
        return [*_PASSES, _Lower if self.state.flags.boundscheck else _LowerUnchecked, typed_passes.NoPythonBackend]


class _VettedRoutinePipeline(_VettedPipeline, RoutinePipeline):
    pass


class VettedKernel(Kernel):
    _pipeline = _VettedPipeline

    @global_compiler_lock
    def compile(self, signature: Any) -> Any:
        code = self.py_func.__code__
        if self._compiling_counter:  # compiled, it could overflow the stack and take the interpreter down
            raise UncompilableError("a function that calls itself", code.co_filename, code.co_firstlineno)
        try:
            return super().compile(signature)
        except (NumbaError, TypeError, NotImplementedError, UnsupportedBytecodeError) as error:
            if isinstance(error, TypingError) and types.none in signature:
                raise  # its caller may yet find that the argument can be something else, and will then ask again
            raise explained(error, self.py_func) from error


class VettedRoutine(VettedKernel, Routine):
    _pipeline = _VettedRoutinePipeline


def options_for(*, checked: bool) -> dict[str, Any]:
    """Only the games that we ship, and test, go without the checks."""
    return OPTIONS | (
        {"boundscheck": True, "error_model": "python", "_nrt": True} if checked else {"boundscheck": False}
    )
