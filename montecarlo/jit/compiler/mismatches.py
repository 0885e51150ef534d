"""Finds code that would compile to something other than what it means in Python, so that it runs as Python instead."""

import ast
import operator
from types import CodeType
from typing import Any, TypeGuard

from numba import types

# These read a generator at once: to its end, or in a loop that the rewriter stops where Python would.
_READ_AT_ONCE = ("sum", "any", "all", "next", "max", "min", "sorted", "list", "set", "prod")
# Compiled, these reach an array's memory without a check.
_UNCHECKED = ("flat", "ctypes", "itemset", "as_strided", "nditer")


class UncompilableError(Exception):
    """The function would compile, but not to what it means in Python."""

    def __init__(self, reason: str, code: CodeType, line: int) -> None:
        super().__init__(f'{reason}\nFile "{code.co_filename}", line {line}')


def is_call(node: ast.AST, *names: str) -> TypeGuard[ast.Call]:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in names


def _is_set(node: ast.AST) -> bool:
    return isinstance(node, ast.Set | ast.SetComp) or is_call(node, "set")


def refuse_mismatches(definition: ast.FunctionDef, code: CodeType) -> None:
    order_unused: list[ast.AST] = []
    read_at_once: list[ast.AST] = []
    for node in ast.walk(definition):  # parents come before their children
        if isinstance(node, ast.Compare):
            order_unused += node.comparators
        if is_call(node, "len", "sorted", "min", "max") and not node.keywords:
            order_unused += node.args
        if isinstance(node, ast.BinOp) and not (_is_set(node.left) and _is_set(node.right)):  # then it is with moves
            order_unused += [node.left, node.right]
        if isinstance(node, ast.AugAssign):
            order_unused.append(node.value)
        if is_call(node, *_READ_AT_ONCE) or (isinstance(node, ast.Call) and ast.unparse(node.func) == "math.prod"):
            read_at_once += node.args[:1]

        if _is_set(node) and node not in order_unused:
            reason = "a set's order would differ; use a list"
        elif isinstance(node, ast.GeneratorExp) and node not in read_at_once:
            reason = "this generator would be run early; write it as a list, in [ ]"
        elif isinstance(node, ast.NamedExpr):  # Numba fails on most, and the rewriter would change their scope
            reason = "Numba cannot compile :=; assign on a line of its own"
        elif isinstance(node, ast.Attribute) and node.attr in _UNCHECKED:
            reason = f"{node.attr} would not be checked; index the array itself"
        else:
            continue
        raise UncompilableError(reason, code, getattr(node, "lineno", 0))


def _holds(kind: Any, wanted: Any) -> bool:
    """Whether a type is of the wanted sort, or a collection of it."""
    if isinstance(kind, types.BaseTuple):
        return any(_holds(item, wanted) for item in kind)
    inner = getattr(kind, "dtype", None) or getattr(kind, "type", None)
    if isinstance(kind, types.IterableType) and not isinstance(kind, types.UnicodeType):
        inner = kind.iterator_type.yield_type
    return isinstance(kind, wanted) or (isinstance(inner, types.Type) and _holds(inner, wanted))


def refuse_words_as_numbers(compiled: Any, code: CodeType) -> None:
    """Compiled, a number never equals a word. As Python, a house rule equals its word."""
    for result in compiled.overloads.values():
        for call, signature in result.type_annotation.calltypes.items():
            if getattr(call, "op", "") == "binop" and call.fn in (operator.eq, operator.ne, operator.contains):
                words, numbers = (
                    any(_holds(kind, sort) for kind in signature.args)
                    for sort in (types.UnicodeType | types.StringLiteral, types.Number)
                )
                if words and numbers:
                    reason = "it compares a number with a word; the game's constants, such as ACE, compile"
                    raise UncompilableError(reason, code, call.loc.line)
