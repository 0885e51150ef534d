"""Rewrites what people write first into plain loops: comprehensions, generators, and calls such as `max` and `sorted`.

Each becomes an inner function that does what Python would, in the same order. So the checks apply to it too.
"""

import ast
import math
import re
import sys
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any, TypeVar

from ..bitset import BitSet

Node = TypeVar("Node", bound=ast.AST)
PREFIX = "_mc_"  # of every name that is made up here; `library.py` supplies those that are not variables

_BEST = """
_found = False
for _item in EACH:
    _key = KEY(_item)
    if not _found:
        _best, _best_key, _found = _item, _key, True
    elif _key {} _best_key:
        _best, _best_key = _item, _key
if not _found:
    OTHERWISE
return _best
"""
_PLAIN_SUM = """
_total = _other
for _item in EACH:
    _total = _total + _item
return _total
"""
_COMPENSATED_SUM = """
_total, _lost = _other, 0.0
for _item in EACH:
    _lost += _rounding_error(_total, _item, _other)
    _total = _total + _item
return _compensated(_total, _lost)
"""
_SORTED = """
_keys, _items = [], []
for _item in EACH:
    _key, _place = KEY(_item), _len(_items)
    _keys.append(_key)
    _items.append(_item)
    while _place and (_keys[_place - 1] < _key if _other else _key < _keys[_place - 1]):
        _keys[_place], _items[_place] = _keys[_place - 1], _items[_place - 1]
        _place -= 1
    _keys[_place], _items[_place] = _key, _item
return _items
"""
_REFILL = "for _place, _item in _enumerate(_other):\n _source[_place] = _item"
# `_other` is the call's other argument, such as a default or a start.
_LOOPS: dict[object, str] = {
    max: _BEST.format(">"),
    min: _BEST.format("<"),
    sum: _COMPENSATED_SUM if sys.version_info >= (3, 12) else _PLAIN_SUM,
    sorted: _SORTED,
    math.prod: _PLAIN_SUM.replace("+", "*"),
    any: "for _item in EACH:\n if _item:\n  return True\nreturn False",
    all: "for _item in EACH:\n if not _item:\n  return False\nreturn True",
    next: "for _item in EACH:\n return _item\nOTHERWISE",
    list: "_items = []\nfor _item in EACH:\n _items.append(_item)\nreturn _items",
    BitSet: "_found = _no_moves\nfor _item in EACH:\n _found = _found | _item\nreturn _found",
    dict: "_items = {}\nfor _item in EACH:\n _items[_item[0]] = _item[1]\nreturn _items",
}
_USUAL_OTHER: dict[object, int] = {sum: 0, math.prod: 1, sorted: False}


def placed(node: Node, beside: ast.AST) -> Node:
    """Gives a line to whatever in it has none."""
    return ast.fix_missing_locations(ast.copy_location(node, beside))


def parsed(template: str, beside: ast.AST) -> list[Any]:
    statements = ast.parse(re.sub(r"\b_(?=[a-z])", PREFIX, template)).body
    for statement in statements:
        for node in ast.walk(statement):
            ast.copy_location(node, beside)
    return statements


def call_of(name: str, arguments: list[ast.expr], beside: ast.AST) -> ast.Call:
    return placed(ast.Call(ast.Name(PREFIX + name, ast.Load()), arguments, []), beside)


class _Filler(ast.NodeTransformer):
    """Fills in a template's capitals. EACH stands for a generator's loops, of which the first is over `_source`."""

    def __init__(self, items: ast.GeneratorExp | None, key: ast.expr | None) -> None:
        self._items, self._key = items, key

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if ast.unparse(node.func) != "KEY":
            return self.generic_visit(node)
        return placed(ast.Call(self._key, node.args, []), node) if self._key else node.args[0]

    def visit_For(self, node: ast.For) -> ast.AST:
        self.generic_visit(node)
        node.iter = placed(ast.Name(f"{PREFIX}source", ast.Load()), node)
        if self._items is None:
            return node
        body: list[ast.stmt] = [placed(ast.Assign([node.target], self._items.elt), node), *node.body]
        for loop in reversed(self._items.generators):
            for condition in reversed(loop.ifs):
                body = [placed(ast.If(condition, body, []), node)]
            source = node.iter if loop is self._items.generators[0] else loop.iter
            body = [placed(ast.For(loop.target, source, body, []), node)]
        return body[0]


class Rewriter(ast.NodeTransformer):
    """`known` has the values of the names that are not variables. Constants that are made up are added to `made`."""

    def __init__(self, known: dict[str, Any]) -> None:
        self.made: dict[str, Any] = {}
        self._known, self._count = known, 0
        self._hoisted: list[ast.stmt] = []

    def visit(self, node: ast.AST) -> Any:
        """The inner functions of a statement go just before it."""
        if not isinstance(node, ast.stmt):
            return super().visit(node)
        outer, self._hoisted = self._hoisted, []
        rewritten = super().visit(node)
        statements, self._hoisted = [*self._hoisted, rewritten], outer
        return statements

    def value_of(self, node: ast.expr) -> object:
        if isinstance(node, ast.Attribute) and isinstance(module := self.value_of(node.value), ModuleType):
            return getattr(module, node.attr, None)
        return self._known.get(node.id) if isinstance(node, ast.Name) else None

    def _new_name(self, kind: str) -> str:
        self._count += 1
        return f"{kind}_{self._count}"

    def constant(self, value: object, beside: ast.AST) -> ast.Name:
        name = PREFIX + self._new_name("constant")
        self.made[name] = self._known[name] = value
        return placed(ast.Name(name, ast.Load()), beside)

    def _hoist(self, arguments: ast.arguments, body: list[ast.stmt], beside: ast.AST) -> str:
        name = self._new_name("inner")
        (definition,) = parsed(f"def _{name}(): pass", beside)
        definition.args, definition.body = arguments, body
        statements = self.visit(definition)
        self._hoisted += statements
        return name

    def _inner_call(self, body: list[ast.stmt], source: ast.expr, other: ast.expr, beside: ast.AST) -> ast.expr:
        (function,) = parsed("def _(_source, _other): pass", beside)
        return call_of(self._hoist(function.args, body, beside), [source, other], beside)

    def _loop(
        self, call: ast.expr, like: object, items: ast.expr, other: ast.expr | None = None, key: ast.expr | None = None
    ) -> ast.expr:
        lazy = items if isinstance(items, ast.GeneratorExp) else None
        source = self.visit(lazy.generators[0].iter if lazy else items)
        other = self.visit(other) if other else None
        template = _LOOPS[like].replace("OTHERWISE", "return _other" if other else "raise _trip")
        filler = _Filler(lazy, self.visit(key) if key else None)
        body = [filler.visit(statement) for statement in parsed(template, call)]
        return self._inner_call(body, source, other or ast.Constant(_USUAL_OTHER.get(like, 0)), call)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.arg:
        node.annotation = None
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        match node:
            case ast.Assign([ast.Name(name)], ast.Lambda(arguments, result)):
                (definition,) = parsed("def _(): pass", node)
                definition.name, definition.args = name, arguments
                definition.body = [placed(ast.Return(result), node)]
                return self.generic_visit(definition)
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return placed(self.generic_visit(ast.Assign([node.target], node.value)) if node.value else ast.Pass(), node)

    def visit_Raise(self, node: ast.Raise) -> ast.stmt:
        """Python will raise the error itself."""
        return parsed("raise _trip", node)[0]

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        return placed(ast.If(self.visit(node.test), [ast.Pass()], parsed("raise _trip", node)), node)

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        name = self._hoist(node.args, [placed(ast.Return(node.body), node.body)], node)
        return placed(ast.Name(PREFIX + name, ast.Load()), node)

    def visit_ListComp(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp) -> ast.expr:
        return self._loop(node, list, ast.GeneratorExp(node.elt, node.generators))

    def visit_SetComp(self, node: ast.SetComp) -> ast.expr:
        return call_of("set", [self.visit_ListComp(node)], node)

    def visit_DictComp(self, node: ast.DictComp) -> ast.expr:
        pair = placed(ast.Tuple([node.key, node.value], ast.Load()), node)
        return self._loop(node, dict, ast.GeneratorExp(pair, node.generators))

    def visit_Set(self, node: ast.Set) -> ast.AST:
        members = [member.value for member in node.elts if isinstance(member, ast.Constant)]
        if len(members) < len(node.elts):
            return self.generic_visit(node)
        return self.constant(set(members), node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        match node:
            case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[ast.List(members)]):
                node.comparators = [placed(ast.Tuple(members, ast.Load()), node)]  # which needs no memory
        return self.generic_visit(node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Pow):
            node.right = _exponent(node.right)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Pow):
            node.value = _exponent(node.value)
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        match node.value:
            case ast.Call(ast.Attribute(ast.Name() as items, "sort"), [], keywords) if keywords:
                ordered = self._sorted(node.value, items, {keyword.arg: keyword.value for keyword in keywords})
                if ordered:
                    return placed(ast.Expr(self._inner_call(parsed(_REFILL, node), items, ordered, node)), node)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        return self._library_call(node, self.value_of(node.func)) or self.generic_visit(node)

    def _library_call(self, node: ast.Call, function: Any) -> ast.expr | None:
        """None if it is left as it is."""
        keywords = {keyword.arg: keyword.value for keyword in node.keywords}
        if function is BitSet and not keywords and len(node.args) <= 1:
            return self._moves(node, *node.args)
        if not node.args or any(isinstance(argument, ast.Starred) for argument in node.args):
            return None
        first, *others = node.args
        lazy, plain = isinstance(first, ast.GeneratorExp), not keywords
        if function in (max, min):
            return self._extreme(node, function, keywords)
        if function is sorted and not others and "key" in keywords:
            return self._sorted(node, first, keywords)
        if function in (sum, math.prod) and set(keywords) <= {"start"} and len(others) + len(keywords) <= 1:
            return self._loop(node, function, first, *others, *keywords.values()) if plain or not others else None
        if plain and ((function in (any, all) and not others) or (function is next and lazy and len(others) <= 1)):
            return self._loop(node, function, first, *others)
        if function in (list, set, sorted) and isinstance(first, ast.GeneratorExp):
            node.args[0] = placed(ast.ListComp(first.elt, first.generators), first)
        elif plain and function is pow and len(others) == 1:
            return self.visit(placed(ast.BinOp(first, ast.Pow(), others[0]), node))
        elif plain and function is math.log and len(others) == 1:
            top, bottom = (ast.Call(node.func, [number], []) for number in node.args)
            return self.visit(placed(ast.BinOp(top, ast.Div(), bottom), node))
        elif plain and function is float and not others and isinstance(first, ast.Constant):
            return placed(ast.Constant(float(str(first.value))), node) if isinstance(first.value, str) else None
        return None

    def _moves(self, call: ast.Call, members: ast.expr | None = None) -> ast.expr:
        """Made without a list, which would take memory."""
        match members:
            case None | ast.List([]):
                return self.constant(BitSet(), call)
            case ast.GeneratorExp(item, loops) | ast.ListComp(item, loops) | ast.SetComp(item, loops):
                return self._loop(call, BitSet, ast.GeneratorExp(item, loops))
            case ast.List(items) | ast.Set(items):
                members = placed(ast.Tuple(items, ast.Load()), call)
        return call_of("moves_of", [self.visit(members)], call)

    def _extreme(self, call: ast.Call, function: Callable[..., Any], keywords: Mapping[Any, Any]) -> ast.expr | None:
        first, *others = call.args
        if others and not keywords:
            best = self.visit(first)
            for other in others:
                choice = f"return _other if _other {'>' if function is max else '<'} _source else _source"
                best = self._inner_call(parsed(choice, call), best, self.visit(other), call)
            return best
        items = placed(ast.Tuple(call.args, ast.Load()), call) if others else first
        key, allowed = keywords.get("key"), {"key"} if others else {"key", "default"}
        needs_loop = keywords or isinstance(items, ast.GeneratorExp)
        if needs_loop and set(keywords) <= allowed and _is_plain_key(key, items):
            return self._loop(call, function, items, keywords.get("default"), key)
        return None

    def _sorted(self, call: ast.expr, items: ast.expr, keywords: Mapping[Any, Any]) -> ast.expr | None:
        if isinstance(items, ast.GeneratorExp):  # Python makes every item before the first key
            items = placed(ast.ListComp(items.elt, items.generators), items)
        if not (set(keywords) <= {"key", "reverse"} and _is_plain_key(keywords.get("key"), items)):
            return None
        reverse = keywords.get("reverse")
        return self._loop(call, sorted, items, reverse and call_of("whole", [reverse], call), keywords.get("key"))


def _is_plain_key(key: ast.expr | None, items: ast.expr) -> bool:
    """Whether it means the same inside the loop."""
    while isinstance(key, ast.Attribute):
        key = key.value
    if not isinstance(key, ast.Name):
        return isinstance(key, ast.Lambda | None)
    loops = items.generators if isinstance(items, ast.GeneratorExp) else []
    return not any(getattr(target, "id", "") == key.id for loop in loops for target in ast.walk(loop.target))


def _exponent(node: ast.expr) -> ast.expr:
    """A whole number's power is a float if the exponent is negative. So unless that is known, it is kept as one."""
    return node if isinstance(node, ast.Constant) else call_of("as_float", [node], node)
