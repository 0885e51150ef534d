"""Takes inner functions out, and passes them the variables that they read. Numba's closures are not Python's."""

import ast
from collections import Counter

from .rewriting import PREFIX, placed
from .syntax import UncompilableError
from .unset import set_by


class _Lifter(ast.NodeTransformer):
    """Each inner function's variables get names of their own, so that none hides another."""

    def __init__(self, file: str) -> None:
        self.lifted: list[ast.FunctionDef] = []
        self._file, self._count = file, 0
        self._scopes: list[dict[str, str]] = []
        self._times_set = Counter[str]()
        self._inner: dict[str, tuple[list[str], dict[str, str]]] = {}  # the variables that it reads, and its scope

    def _renamed(self, name: str) -> str:
        return next((scope[name] for scope in reversed(self._scopes) if name in scope), name)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        own = [each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)]
        own += [name for statement in node.body for name in set_by(statement)]
        self._count += 1
        scope = {name: f"{PREFIX}{self._count}_{name}" if self._scopes else name for name in own}
        self._times_set.update(scope[name] for name in own)
        self._scopes.append(scope)
        self.generic_visit(node)
        self._scopes.pop()
        if not self._scopes:
            return node
        name, outer = self._renamed(node.name), {name for each in self._scopes for name in each.values()}
        if self._times_set[name] > 1:
            raise UncompilableError("a function's name that is used again", self._file, node.lineno)
        read = sorted({each.id for each in ast.walk(node) if isinstance(each, ast.Name)} & outer)
        node.name, node.args.posonlyargs = PREFIX + name, [*map(ast.arg, read), *node.args.posonlyargs]
        self._inner[name] = read, scope
        self.lifted.append(ast.fix_missing_locations(node))
        return placed(ast.Pass(), node)

    def visit_arg(self, node: ast.arg) -> ast.arg:
        node.arg = self._renamed(node.arg)
        return node

    def visit_Name(self, node: ast.Name) -> ast.Name:
        if (name := self._renamed(node.id)) in self._inner:
            raise UncompilableError("a function that is passed around", self._file, node.lineno)
        return placed(ast.Name(name, node.ctx), node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = self._renamed(node.func.id) if isinstance(node.func, ast.Name) else ""
        if name not in self._inner:
            return self.generic_visit(node)
        read, scope = self._inner[name]
        arguments = [*(ast.Name(variable, ast.Load()) for variable in read), *map(self.visit, node.args)]
        keywords = [ast.keyword(scope.get(str(each.arg), each.arg), self.visit(each.value)) for each in node.keywords]
        return placed(ast.Call(ast.Name(PREFIX + name, ast.Load()), arguments, keywords), node)


def lift_inner_functions(definition: ast.FunctionDef, file: str) -> list[ast.FunctionDef]:
    lifter = _Lifter(file)
    lifter.visit(definition)
    return lifter.lifted
