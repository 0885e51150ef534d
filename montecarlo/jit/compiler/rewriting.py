"""Rewrites what people write first into what Numba compiles: generator expressions, and `max` or `min` with a key.

Each becomes a small inner function with a plain loop, which allocates nothing and stops early where Python would.
"""

import ast
from types import CodeType, FunctionType
from typing import Any

from .definitions import compiled_like, definition_of
from .mismatches import UncompilableError, is_call, refuse_mismatches
from .references import nested_code

AS_MOVE, PRESENT = "_as_move_", "_present_"  # the compiler supplies these

# (before the loop, its body, after it). ITEM is the element, and KEY the key function.
_BEST = (
    "_best = _best_key = None",
    "_item = ITEM\n_key = KEY(_item)\n"
    "if _best is None or _key {0} _present_(_best_key):\n _best, _best_key = _item, _key",
    "if _best is None:\n {1}\nreturn _present_(_best)",
)
_LOOPS = {
    "sum": ("_total = {2}", "_total = _total + ITEM", "return _total"),
    "any": ("", "if ITEM:\n return True", "return False"),
    "all": ("", "if not ITEM:\n return False", "return True"),
    "next": ("", "return ITEM", "{1}"),
    "max": _BEST,
    "min": _BEST,
}
# Numba's `sorted` takes no key that uses the function's own variables, so the keys are worked out first.
_SORTED = "[_pair[1] for _pair in sorted([(KEY(_each), _each) for _each in ITEM], key=lambda p: p[0], reverse=OTHER)]"


class _Substitute(ast.NodeTransformer):
    def __init__(self, **parts: ast.expr) -> None:
        self.parts = parts

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self.parts.get(node.id, node)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, shadowed: set[str]) -> None:
        self.shadowed = shadowed
        self.hoisted: list[ast.stmt] = []
        self.scoped: list[str] = []  # variables of the enclosing lambdas and comprehensions
        self.count = 0

    def visit(self, node: ast.AST) -> Any:
        if not isinstance(node, ast.stmt):
            return super().visit(node)
        outer, self.hoisted = self.hoisted, []
        self.generic_visit(node)
        statements, self.hoisted = [*self.hoisted, node], outer
        return statements

    def _in_scope(self, node: Any, names: list[str]) -> Any:
        outer, self.scoped = self.scoped, list(dict.fromkeys([*self.scoped, *names]))
        self.generic_visit(node)
        self.scoped = outer
        return node

    def visit_Lambda(self, node: ast.Lambda) -> Any:
        return self._in_scope(node, [argument.arg for argument in node.args.args])

    def visit_ListComp(self, node: ast.ListComp | ast.GeneratorExp) -> Any:
        targets = [name.id for loop in node.generators for name in ast.walk(loop.target) if isinstance(name, ast.Name)]
        self._in_scope(node, targets)
        return ast.copy_location(ast.ListComp(node.elt, node.generators), node)

    visit_GeneratorExp = visit_ListComp

    def visit_Call(self, node: ast.Call) -> Any:
        name = node.func.id if isinstance(node.func, ast.Name) and node.func.id not in self.shadowed else ""
        lazy = bool(node.args) and isinstance(node.args[0], ast.GeneratorExp)
        self.generic_visit(node)
        keywords = {keyword.arg: keyword.value for keyword in node.keywords}
        if name in ("max", "min") and node.args and (lazy or keywords) and set(keywords) <= {"key", "default"}:
            items = node.args[0] if len(node.args) == 1 else ast.Tuple(node.args, ast.Load())
            return self._as_loop(node, name, items, lazy, keywords.get("key"), keywords.get("default"))
        if name == "sorted" and len(node.args) == 1 and "key" in keywords and set(keywords) <= {"key", "reverse"}:
            template = ast.parse(_SORTED, mode="eval").body
            for part in ast.walk(template):
                ast.copy_location(part, node)
            reverse = keywords.get("reverse", ast.copy_location(ast.Constant(False), node))
            return _Substitute(ITEM=node.args[0], KEY=keywords["key"], OTHER=reverse).visit(template)
        # Numba's own sum, any and all take only its own containers.
        folds = name in ("sum", "any", "all") and bool(node.args) and not isinstance(node.args[0], ast.Tuple)
        if name in _LOOPS and (lazy or folds) and not keywords and len(node.args) <= 1 + (name in ("sum", "next")):
            return self._as_loop(node, name, node.args[0], lazy, None, (*node.args, None)[1])
        return node

    def _as_loop(self, call: ast.Call, name: str, items: Any, lazy: bool, key: Any, other: Any) -> ast.expr:
        self.count += 1
        each = f"_each_{self.count}"
        if not lazy:
            items = ast.ListComp(
                ast.Name(each, ast.Load()), [ast.comprehension(ast.Name(each, ast.Store()), items, [], 0)]
            )
        fillers = (
            ">" if name == "max" else "<",
            "return _other" if other else "raise ValueError",
            "_other" if other else "0",
        )
        texts = [text.format(*fillers) if key else text.format(*fillers).replace("KEY", "") for text in _LOOPS[name]]
        outermost = items.generators[0].iter
        if other:  # Python works out both before the loop, which shows if they draw on `rng`
            texts[0] = f"_outermost = OUTERMOST\n_other = OTHER\n{texts[0]}"
            items.generators[0].iter = ast.Name("_outermost", ast.Load())
        before, body, after = (ast.parse(text).body for text in texts)
        for template in (*before, *body, *after):
            for part in ast.walk(template):
                ast.copy_location(part, call)
        substitute = _Substitute(ITEM=items.elt, KEY=key, OTHER=other, OUTERMOST=outermost)
        before, body, after = ([substitute.visit(statement) for statement in part] for part in (before, body, after))
        for loop in reversed(items.generators):
            for condition in reversed(loop.ifs):
                body = [ast.copy_location(ast.If(condition, body, []), call)]
            body = [ast.copy_location(ast.For(loop.target, loop.iter, body, []), call)]
        heading = f"_{name}_{self.count}({', '.join(self.scoped)})"
        definition: Any = ast.parse(f"def {heading}: pass").body[0]
        replacement = ast.parse(heading, mode="eval").body
        for part in (*ast.walk(definition), *ast.walk(replacement)):
            ast.copy_location(part, call)
        definition.body = [*before, *body, *after]
        self.hoisted.append(definition)
        return replacement


class _CheckReturns(ast.NodeTransformer):
    """Numba would turn a True or a float returned on one branch into the number returned on another."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.FunctionDef:
        return node

    def visit_Return(self, node: ast.Return) -> ast.stmt | list[ast.stmt]:
        return self._checked(node.value) if node.value else node

    def _checked(self, value: ast.expr) -> list[ast.stmt]:
        """Statements that return the value, with a check on each branch."""
        statements: list[ast.stmt]
        if isinstance(value, ast.IfExp):
            statements = [ast.If(value.test, self._checked(value.body), self._checked(value.orelse))]
        elif isinstance(value, ast.BoolOp):  # `a or b` returns either, so each is checked after it is tested
            first, *others = value.values
            rest = self._checked(ast.copy_location(ast.BoolOp(value.op, others), value) if others[1:] else others[0])
            name = f"_tested_{first.end_lineno}_{first.end_col_offset}"
            kept = self._checked(ast.copy_location(ast.Name(name, ast.Load()), first))
            branches = (kept, rest) if isinstance(value.op, ast.Or) else (rest, kept)
            statements = [
                ast.Assign([ast.Name(name, ast.Store())], first),
                ast.If(ast.Name(name, ast.Load()), *branches),
            ]
        else:
            statements = [ast.Return(ast.Call(ast.Name(AS_MOVE, ast.Load()), [value], []))]
        return [ast.copy_location(statement, value) for statement in statements]


def _real(exponent: ast.expr) -> ast.expr:
    if isinstance(exponent, ast.Constant):  # a minus sign is no part of a constant
        return exponent
    one = ast.copy_location(ast.Constant(1.0), exponent)
    return ast.copy_location(ast.BinOp(exponent, ast.Mult(), one), exponent)


def _mend_powers(definition: ast.FunctionDef) -> None:
    """Compiled, 2 ** -1 would be 0."""
    for node in list(ast.walk(definition)):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
            node.right = _real(node.right)
        elif isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Pow):
            node.value = _real(node.value)
        elif is_call(node, "pow") and len(node.args) == 2:
            node.args[1] = _real(node.args[1])


def rewritten(function: FunctionType, *, returns_move: bool) -> CodeType:
    """The function's code, checked and rewritten. Both need its source."""
    code = function.__code__
    definition = definition_of(function)
    if definition is None:
        raise UncompilableError(
            f"the source of {function.__name__} cannot be read to check it", code, code.co_firstlineno
        )
    refuse_mismatches(definition, code)
    _mend_powers(definition)
    if returns_move:
        _CheckReturns().generic_visit(definition)
    local_names = {name for part in nested_code(code) for name in (*part.co_varnames, *part.co_cellvars)}
    _Rewriter(local_names | set(code.co_freevars) | set(function.__globals__)).generic_visit(definition)
    return compiled_like(definition, code)
