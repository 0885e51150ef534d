"""Checks each read of a variable that may not have been set, where compiled code would find a 0."""

import ast
from collections.abc import Iterator
from typing import Any

from .rewriting import PREFIX, call_of, parsed, placed


def _flag(name: str) -> str:
    return f"{PREFIX}has_{name}"


def set_by(node: ast.AST) -> Iterator[str]:
    """In its own scope."""
    if isinstance(node, ast.FunctionDef):
        yield node.name
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    else:
        for child in ast.iter_child_nodes(node):
            yield from set_by(child)


class _Flags(ast.NodeTransformer):
    """Raises a variable's flag wherever it is set."""

    def __init__(self, names: set[str]) -> None:
        self._names = names

    def _raised(self, setter: ast.AST) -> list[ast.stmt]:
        names = sorted(self._names & set(set_by(setter)))
        return parsed("\n".join(f"_has_{name} = True" for name in names), setter)

    def visit_Assign(self, node: ast.Assign | ast.FunctionDef) -> list[ast.stmt]:
        return [node, *self._raised(node)]

    visit_FunctionDef = visit_Assign

    def visit_For(self, node: ast.For) -> ast.For:
        self.generic_visit(node)
        node.body = [*self._raised(node.target), *node.body]
        return node


class _Reads(ast.NodeTransformer):
    """Follows the statements in order. What an inner function reads must be set where it is defined."""

    def __init__(self) -> None:
        self._unsure: set[str] = set()  # the variables that may be unset here
        self._checked: set[str] = set()

    def _block(self, statements: list[ast.stmt], unsure: set[str]) -> set[str]:
        """Gives what may be unset after it."""
        self._unsure, block = set(unsure), ast.Module(statements, [])
        self.generic_visit(block)
        return self._unsure

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.FunctionDef:
        arguments = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        own = {name for statement in node.body for name in set_by(statement) if not name.startswith(PREFIX)}
        outside, checked_outside, self._checked = self._unsure, self._checked, set()
        self._block(node.body, (outside | own) - arguments)
        flagged = self._checked & own
        _Flags(flagged).generic_visit(node)
        node.body = [*parsed("\n".join(f"_has_{name} = False" for name in sorted(flagged)), node), *node.body]
        self._unsure, self._checked = outside - {node.name}, checked_outside | (self._checked - own)
        return node

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if isinstance(node.ctx, ast.Store):
            self._unsure = self._unsure - {node.id}
        elif node.id in self._unsure:
            self._checked.add(node.id)
            return call_of("if_set", [node, ast.Name(_flag(node.id), ast.Load())], node)
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.Assign:
        node.value = self.visit(node.value)
        node.targets = [self.visit(target) for target in node.targets]
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        checks: list[ast.stmt] = []
        if isinstance(node.target, ast.Name) and node.target.id in self._unsure:
            checks = [placed(ast.Expr(self.visit(placed(ast.Name(node.target.id, ast.Load()), node))), node)]
        self.generic_visit(node)
        return [*checks, node]

    def visit_If(self, node: ast.If) -> ast.If:
        node.test = self.visit(node.test)
        before = self._unsure
        self._unsure = self._block(node.body, before) | self._block(node.orelse, before)
        return node

    def _loop(self, node: ast.For | ast.While, set_first: set[str]) -> Any:
        before = self._unsure
        self._block(node.body, before - set_first)
        self._block(node.orelse, before)
        self._unsure = before
        return node

    def visit_For(self, node: ast.For) -> ast.For:
        node.iter = self.visit(node.iter)
        return self._loop(node, set(set_by(node.target)))

    def visit_While(self, node: ast.While) -> ast.While:
        node.test = self.visit(node.test)
        return self._loop(node, set())

    def visit_Return(self, node: ast.stmt) -> ast.stmt:
        self.generic_visit(node)
        self._unsure = set()  # nothing follows it
        return node

    visit_Raise = visit_Break = visit_Continue = visit_Return


def check_unset(definition: ast.FunctionDef) -> None:
    _Reads().visit(definition)
