"""The statements and expressions that are compiled, once `rewriting` has turned comprehensions into loops."""

import ast
import re
from typing import Any

from ...core.errors import InputError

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


class UncompilableError(InputError):
    """The code does something that is not listed."""

    def __init__(self, what: str, file: str, line: int, *, ending: str = " is not compiled") -> None:
        super().__init__(f"{file}, line {line}: {what}{ending}")
        self.parts = what, file, line, ending

    def __reduce__(self) -> tuple[Any, ...]:
        return InputError, self.args


_REASONS = {
    r"Unknown attribute '(\w+)' of type Module\(<module '([\w.]+)'": "{1}.{0} is not compiled",
    r"name '(\w+)' is not defined": "the name {0} is not defined",
    r"Untyped global name '(\w+)'": "the use of {0} is not compiled",
    r"Unknown attribute '(\w+)' of type montecarlo\S*View": "a view has no {0}",
    r"Unknown attribute '(\w+)' of type Seen": "there is no {0} that a seat may see",
    r"Unknown attribute '(\w+)' of type (?:Cards|Zone|BitSet)": "cards and moves have no {0}",
    r"Unknown attribute '(\w+)' of type (?:int64|Literal)": "a card or a number has no {0}",
    r"Unknown attribute '(\w+)' of type \S*Rules": "there is no house rule {0}",
    r"Unknown attribute '(\w+)'": "there is no {0} here",
    r"Cannot resolve setattr: .*?\)\.(\w+)": "{0} is not a field that can be set",
    r"Cannot unify .*? for '(?:_mc_\d+_)?([a-zA-Z]\w*)": "{0} holds values of different kinds",
    r"Cannot unify|unify return type": "this gives values of different kinds",
    r"No implementation of function .*?<built-in function contains>": "this use of `in` is not compiled",
    r"No implementation of function .*?<(?:built-in )?(?:function|class) '?(?:[\w]+\.)*(\w+)": (
        "this use of {0} is not compiled"
    ),
    r"Invalid use of BoundFunction\(\w+\.(\w+)": "{0} cannot take these arguments",
}


def explained(error: Exception, function: Any) -> UncompilableError:
    """One line from Numba's page: the user's line, and the reason."""
    if isinstance(error, UncompilableError):
        return error
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    places = re.findall(r'File "([^"]+)", line (\d+)', text)
    places = [place for place in places if not re.search(r"numba|montecarlo.(jit|kit)|<string>|unknown loc", place[0])]
    line = int(places[0][1]) if places else function.__code__.co_firstlineno
    lines = [
        part.strip() for part in text.splitlines() if part.strip() and not part.startswith(("Failed in ", "- Resol"))
    ]
    known = (
        words.format(*found.groups()) for pattern, words in _REASONS.items() if (found := re.search(pattern, text))
    )
    reason = next(known, lines[0][:160].rstrip(".:") if lines else type(error).__name__)
    return UncompilableError(reason, function.__code__.co_filename, line, ending="")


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
