"""Finds the source of a function or a lambda, as a syntax tree."""

import __future__

import ast
import copy
import linecache
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

from .references import nested_code

_sources: dict[CodeType, str] = {}


def _essence(code: CodeType) -> list[object]:
    return [
        (
            part.co_code,
            part.co_names,
            part.co_varnames,
            [repr(c) for c in part.co_consts if not isinstance(c, CodeType)],
        )
        for part in nested_code(code)
    ]


def _compiled_like(node: ast.FunctionDef | ast.Lambda, original: CodeType, imports: str) -> CodeType:
    """Compiles a definition inside a function that supplies the same free variables."""
    module: Any = ast.parse(f"{imports}\ndef _outer({', '.join(original.co_freevars)}): pass")
    module.body[-1].body = [ast.Expr(node) if isinstance(node, ast.Lambda) else node]
    if isinstance(node, ast.FunctionDef) and node.name not in original.co_freevars:
        module.body[-1].body.insert(0, ast.Global([node.name]))  # in case it calls itself
    flags = original.co_flags & __future__.annotations.compiler_flag
    whole = compile(ast.fix_missing_locations(module), original.co_filename, "exec", flags, dont_inherit=True)
    outer = next(part for part in whole.co_consts if isinstance(part, CodeType))
    return [part for part in outer.co_consts if isinstance(part, CodeType)][-1]  # any before it are in its defaults


def _candidates(tree: ast.Module, code: CodeType) -> Iterator[ast.FunctionDef | ast.Lambda]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Lambda) and (code.co_name, code.co_firstlineno) == ("<lambda>", node.lineno):
            yield copy.deepcopy(node)
        elif isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            first_line = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
            if first_line == code.co_firstlineno:
                plain = copy.deepcopy(node)
                plain.decorator_list = []
                yield plain


def _imported_names(tree: ast.Module) -> str:
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom))
    names = {(alias.asname or alias.name).partition(".")[0] for node in imports for alias in node.names} - {"*"}
    return "; ".join(f"import {name}" for name in sorted(names))


def _as_definition(node: ast.Lambda) -> ast.FunctionDef:
    definition: Any = ast.copy_location(ast.parse("def _lambda(): pass").body[0], node)
    definition.args, definition.body = node.args, [ast.copy_location(ast.Return(node.body), node.body)]
    return definition


def remember_source(function: FunctionType) -> None:
    """For a function that may be compiled after its file has been edited again."""
    file = function.__code__.co_filename
    linecache.checkcache(file)
    _sources[function.__code__] = "".join(linecache.getlines(file, function.__globals__))


def source_of(function: FunctionType) -> str:
    code = function.__code__
    return _sources.get(code) or "".join(linecache.getlines(code.co_filename, function.__globals__))


_parsed = lru_cache(16)(ast.parse)


def definition_of(function: FunctionType) -> ast.FunctionDef | None:
    """None if there is no source, or if the file has been edited since it ran."""
    code = function.__code__
    try:
        tree = _parsed(source_of(function))
        for node in _candidates(tree, code):
            # Python compiles `module.name()` differently when it sees the import, and a notebook hides imports from it.
            for imports in (_imported_names(tree), ""):
                if _essence(_compiled_like(copy.deepcopy(node), code, imports)) == _essence(code):
                    return _as_definition(node) if isinstance(node, ast.Lambda) else node
    except (SyntaxError, ValueError):
        pass
    return None
