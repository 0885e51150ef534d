"""Makes compiled code print a line wherever +, - or * overflows, which LLVM is entitled to compile wrongly."""

from llvmlite import ir
from numba.core import cgutils

REPORT = "Overflow in"


def _watch(name):
    plain = getattr(ir.IRBuilder, name)

    def watched(builder, a, b, flags=(), **options):
        if "nsw" not in flags:
            return plain(builder, a, b, flags=flags, **options)
        outcome = getattr(builder, f"s{name}_with_overflow")(a, b)
        builder.call(_reporter(builder.module, builder.function.name), [builder.extract_value(outcome, 1)])
        return builder.extract_value(outcome, 0)

    setattr(ir.IRBuilder, name, watched)


def _reporter(module, culprit):
    """A function of its own, since Numba does not expect arithmetic to branch."""
    name = f"report_{culprit}"
    if name not in module.globals:
        function = ir.Function(module, ir.FunctionType(ir.VoidType(), [ir.IntType(1)]), name)
        function.linkage = "internal"
        builder = ir.IRBuilder(function.append_basic_block())
        with builder.if_then(function.args[0], likely=False):
            cgutils.printf(builder, f"{REPORT} {culprit[:100]}\n")
        builder.ret_void()
    return module.globals[name]


def watch():
    for name in ("add", "sub", "mul"):
        _watch(name)
