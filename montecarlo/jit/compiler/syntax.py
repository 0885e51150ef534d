"""The statements and expressions that are compiled, once `rewriting` has turned comprehensions into loops."""

import ast

_LISTED = (
    *(ast.FunctionDef, ast.arguments, ast.arg, ast.Return, ast.Raise, ast.Expr, ast.Pass),
    *(ast.Assign, ast.AugAssign, ast.If, ast.For, ast.While, ast.Break, ast.Continue),
    *(ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.Slice, ast.Call, ast.keyword),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Tuple, ast.List, ast.Set, ast.Dict),
    *(ast.operator, ast.unaryop, ast.boolop, ast.cmpop, ast.expr_context),
)
_WORDS = {
    ast.GeneratorExp: "a generator that is not read at once",
    ast.NamedExpr: ":=",
    ast.JoinedStr: "an f-string",
    ast.Starred: "unpacking with *",
    ast.ImportFrom: "`import`",
    ast.Delete: "`del`",
    ast.ClassDef: "`class`",
}


class UncompilableError(Exception):
    """The code does something that is not listed."""

    def __init__(self, what: str, file: str, line: int) -> None:
        super().__init__(f"{file}, line {line}: {what} is not compiled")


def _unlisted(node: ast.AST, outermost: ast.FunctionDef) -> str:
    if not isinstance(node, _LISTED):
        return _WORDS.get(type(node), f"`{type(node).__name__.lower()}`")
    match node:
        case ast.FunctionDef(args=arguments) if arguments.vararg or arguments.kwarg:
            return "a function with * or ** arguments"
        case ast.FunctionDef(args=arguments) if node is not outermost:
            if node.decorator_list or arguments.defaults or arguments.kwonlyargs:
                return "an inner function with a default or a decorator"
        case ast.keyword(arg=None):
            return "unpacking with **"
        case ast.Dict(keys=keys) if None in keys:
            return "unpacking with **"
    return ""


def check_syntax(definition: ast.FunctionDef, file: str) -> None:
    for node in ast.walk(definition):
        if what := _unlisted(node, definition):
            raise UncompilableError(what, file, getattr(node, "lineno", definition.lineno))
