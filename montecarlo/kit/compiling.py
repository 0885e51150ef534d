"""Compiles a game's methods, as they are first needed."""

import ast
import inspect
from collections.abc import Mapping, Sequence
from types import FunctionType
from typing import Any

from ..core.notices import notice
from ..jit.bitset import BitSet
from ..jit.compiler.cloning import Cloner
from ..jit.compiler.constants import as_constant, fits
from ..jit.compiler.pipeline import options_for
from ..jit.compiler.rewriting import PREFIX, Rewriter, parsed, placed
from ..jit.compiler.syntax import UncompilableError
from ..jit.game_types import Text
from ..jit.kernel import Kernel, Routine
from ..jit.layouts import LAYOUTS, MISSING
from .declarations import Marked
from .packs import Pack
from .story import check_line

MOST_ROUNDS = 10_000  # of a `while` loop
_SUPER = f"{PREFIX}super_"
_GIVE_MOVES = ("legal", "possible_cards")
_IN_THE_LOOP = ("legal", "play")
_SELDOM = ("_start", "_take_stock", "_note_event", "_note_hands", "_sides_of")
_TOLD_OF_PRINT: set[str] = set()


class _GameSyntax(ast.NodeTransformer):
    """Rewrites what only a game's code may do."""

    def __init__(self, owner: Any, function: FunctionType, rewriter: Rewriter, *, checked: bool) -> None:
        self._owner, self._function, self._rewriter, self._checked = owner, function, rewriter, checked
        self._file, self._depth = function.__code__.co_filename, 0

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self._depth += 1
        self._self = node.args.args[0].arg if self._depth == 1 and node.args.args else getattr(self, "_self", "")
        self.generic_visit(node)
        self._depth -= 1
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        self.generic_visit(node)
        if self._depth == 1 and node.value and self._function.__name__ in _GIVE_MOVES:
            node.value = self._as_moves(node.value)
        return node

    def _as_moves(self, node: ast.expr) -> ast.expr:
        """Each branch may give its moves in a way of its own."""
        match node:
            case ast.IfExp():
                node.body, node.orelse = self._as_moves(node.body), self._as_moves(node.orelse)
                return node
            case ast.BoolOp(ast.Or(), values) if not any(isinstance(value, ast.Constant) for value in values):
                *preferred, last = values
                node.values = [*(self._converted(value, "moves_of") for value in preferred), self._as_moves(last)]
                return node
        return self._converted(node, "as_moves")

    def _converted(self, node: ast.expr, name: str) -> ast.expr:
        is_display = isinstance(node, ast.List | ast.Set | ast.ListComp | ast.SetComp | ast.GeneratorExp)
        function = self._rewriter.constant(BitSet, node) if is_display else ast.Name(PREFIX + name, ast.Load())
        return placed(ast.Call(function, [node], []), node)

    def visit_While(self, node: ast.While) -> Any:
        self.generic_visit(node)
        if not self._checked:
            return node
        rounds = f"_rounds_{node.lineno}"
        node.body = [*parsed(f"{rounds} += 1\nassert {rounds} < {MOST_ROUNDS}", node), *node.body]
        return [*parsed(f"{rounds} = 0", node), node]

    def visit_Expr(self, node: ast.Expr) -> Any:
        match node.value:
            case ast.Call(ast.Name("print" | "breakpoint" as name)):
                if self._file not in _TOLD_OF_PRINT:
                    _TOLD_OF_PRINT.add(self._file)
                    notice(f"{self._file}, line {node.lineno}: {name} runs only with --interpret.")
                return placed(ast.Pass(), node)
            case ast.Call(ast.Attribute(ast.Name(game), "say"), [text, *values], keywords):
                return self._saying(game, text, values, keywords)
        return self.generic_visit(node)

    def _saying(self, game: str, text: ast.expr, values: list[ast.expr], keywords: list[ast.keyword]) -> ast.stmt:
        if any(keyword.arg != "only" for keyword in keywords):
            raise UncompilableError("`say` with a keyword other than `only`", self._file, text.lineno)
        (test,) = parsed(f"if {game}.WATCHED:\n {game}.BEGIN(0, -100)" + f"\n {game}.VALUE(0)" * len(values), text)
        test.test.attr = "_watched"
        begin, *others = (statement.value for statement in test.body)
        begin.func.attr = "_begin_line"
        begin.args = [self._text(text, len(values)), *([self.visit(each.value) for each in keywords] or begin.args[1:])]
        for call, value in zip(others, values, strict=True):
            call.func.attr, call.args = "_note_value", [self.visit(value)]
        return test

    def _text(self, node: ast.expr, values: int) -> ast.expr:
        match node:
            case ast.IfExp():
                return placed(
                    ast.IfExp(self.visit(node.test), self._text(node.body, values), self._text(node.orelse, values)),
                    node,
                )
            case ast.Constant(str(text)):
                try:
                    check_line(text, values)
                except ValueError as error:
                    raise UncompilableError(str(error), self._file, node.lineno, ending="") from None
                return self._rewriter.constant(Text(text), node)
        raise UncompilableError(
            '`say` takes plain text with blanks, as in "{seat} takes {cards}."', self._file, node.lineno, ending=""
        )

    def _pack_in(self, node: ast.expr) -> Any:
        match node:
            case ast.Attribute(ast.Name(name), "pack") if name == self._self:
                return self._owner.pack
        return self._rewriter.value_of(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(ast.Attribute(owner, method), [] | [ast.Constant(str())] as names, []):
                if isinstance(pack := self._pack_in(owner), Pack) and method in ("card", "cards", "rank", "suit"):
                    try:
                        return self._rewriter.constant(getattr(pack, method)(*map(ast.literal_eval, names)), node)
                    except (ValueError, TypeError) as error:
                        raise UncompilableError(str(error).rstrip("."), self._file, node.lineno, ending="") from None
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        match node:
            case ast.Attribute(ast.Call(ast.Name("super"), []), name):
                place = self._owner.__mro__.index(inspect.getclosurevars(self._function).nonlocals["__class__"])
                return placed(
                    ast.Attribute(ast.Name(self._self, ast.Load()), f"{_SUPER}{place}_{name}", node.ctx), node
                )
        if inspect.isclass(owner := self._rewriter.value_of(node.value)) and hasattr(owner, node.attr):
            return self._rewriter.constant(getattr(owner, node.attr), node)
        return self.generic_visit(node)


def find_member(key: str, name: str) -> Any:
    return LAYOUTS[key].member(name)


class Members:
    """Gives what compiled code finds under each name of a game: a kernel, a property of one, or a constant."""

    def __init__(self, owner: type, key: str, words: Mapping[str, Sequence[str]], *, checked: bool) -> None:
        self._owner, self._key, self._checked, self._found = owner, key, checked, dict[str, Any]()
        self._cloner = Cloner(owner.__bases__[0].__module__, key, words=words, checked=checked, adapt=self._adapted)

    def _adapted(self, definition: ast.FunctionDef, function: FunctionType, rewriter: Rewriter) -> Any:
        return _GameSyntax(self._owner, function, rewriter, checked=self._checked).visit(definition)

    def _declared(self, name: str) -> Any:
        classes = self._owner.__mro__
        if name.startswith(_SUPER):
            place, _, name = name.removeprefix(_SUPER).partition("_")
            classes = classes[int(place) + 1 :]
        return next((vars(each)[name] for each in classes if name in vars(each)), MISSING)

    def _compiled(self, function: FunctionType, name: str) -> Kernel:
        finder = find_member, self._key, name
        if function.__module__ not in ("montecarlo.kit.game", "montecarlo.kit.info"):
            return self._cloner.clone_method(function, name, finder, inline=name in _IN_THE_LOOP)
        options, key = options_for(checked=self._checked), f"kit {name}"
        if name not in _SELDOM:
            return Kernel(function, options | {"forceinline": True}, key)
        routine = Routine(function, options, key)
        routine.finder = finder
        return routine

    def __call__(self, name: str) -> Any:
        if name not in self._found:
            member = self._declared(name)
            member = member.function if isinstance(member, Marked) else member
            if isinstance(member, property) and isinstance(member.fget, FunctionType):
                member = property(self._compiled(member.fget, name))
            elif isinstance(member, FunctionType):
                member = self._compiled(member, name)
            elif member is not MISSING:
                member = as_constant(member)
                member = member if name.startswith("_") or fits(member) else MISSING
            self._found[name] = member
        return self._found[name]
