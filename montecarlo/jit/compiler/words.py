"""A field or house rule that takes words is a number when compiled, so a word beside it becomes its number."""

import ast
from collections.abc import Mapping, Sequence
from typing import Any

from ..layouts import number_of
from .syntax import UncompilableError


class Words(ast.NodeTransformer):
    """`words` are by a field's name, or by "rules." and a house rule's."""

    def __init__(self, words: Mapping[str, Sequence[str]], file: str) -> None:
        self._words, self._file = words, file

    def _choices(self, node: ast.expr) -> Sequence[str]:
        match node:
            case ast.Subscript(value):
                return self._choices(value)
            case ast.Attribute(ast.Attribute(_, "rules"), name):
                return self._words.get(f"rules.{name}", ())
            case ast.Attribute(ast.Name(), name):
                return self._words.get(name, ())
        return ()

    def _numbered(self, node: Any, choices: Sequence[str]) -> ast.expr:
        match node:
            case ast.Constant(str(word)):
                try:
                    return ast.copy_location(ast.Constant(number_of(word, choices)), node)
                except ValueError as error:
                    raise UncompilableError(str(error), self._file, node.lineno, ending="") from None
            case ast.Tuple(items) | ast.List(items):
                node.elts = [self._numbered(item, choices) for item in items]
            case ast.IfExp():
                node.body, node.orelse = self._numbered(node.body, choices), self._numbered(node.orelse, choices)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if len(node.ops) == 1 and isinstance(node.ops[0], ast.Eq | ast.NotEq | ast.In | ast.NotIn):
            if choices := self._choices(node.left):
                node.comparators = [self._numbered(node.comparators[0], choices)]
            elif choices := self._choices(node.comparators[0]):
                node.left = self._numbered(node.left, choices)
        return self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
                for place, target in enumerate(targets):
                    values[place] = self._numbered(values[place], c) if (c := self._choices(target)) else values[place]
            case ast.Assign([target]) if choices := self._choices(target):
                node.value = self._numbered(node.value, choices)
        return self.generic_visit(node)
