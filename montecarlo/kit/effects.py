"""What a variant's method does to the game, read from its source."""

import ast
import inspect
from collections.abc import Iterator
from enum import Flag, auto
from types import FunctionType

from ..jit.compiler.definitions import definition_of
from .declarations import DeclaredField, Marked
from .game import Game


class Effect(Flag):
    SCORES = auto()  # or ends the deal
    STEERS = auto()  # it moves cards, or sets a field of the base game
    RECALLS = auto()  # it reads a field that the variant added
    UNKNOWN = SCORES | STEERS | RECALLS


_OF_THE_KIT = dict.fromkeys(("award", "pay", "end_deal", "end_match"), Effect.SCORES)
_OF_THE_KIT |= dict.fromkeys(("draw", "deal_each", "move", "restock", "chance"), Effect.STEERS)


def _member_named(node: ast.AST, game: str) -> str:
    """Of `self.NAME`, `self.NAME[i]` or `super().NAME`. Otherwise empty."""
    match node:
        case ast.Subscript(whole):
            return _member_named(whole, game)
        case ast.Attribute(ast.Name(owner), name) if owner == game:
            return name
        case ast.Attribute(ast.Call(ast.Name("super")), name):
            return name
    return ""


def _is_super(node: ast.AST, name: str) -> bool:
    match node:
        case ast.Attribute(ast.Call(ast.Name("super")), called):
            return called == name
    return False


class Effects:
    def __init__(self, variant: type[Game], base: type[Game]) -> None:
        self._variant = variant
        fields = (name for name in dir(variant) if isinstance(getattr(variant, name), DeclaredField))
        self._added = {name for name in fields if not hasattr(base, name)}

    def of(self, function: FunctionType, callers: tuple[FunctionType, ...] = ()) -> Effect:
        """With those of all that it calls, other than the method that it overrides."""
        if not (definition := definition_of(function)) or not definition.args.args:
            return Effect.UNKNOWN
        found = Effect(0)
        for effect in self._of_each_part(definition, (*callers, function)):
            found |= effect
        return found

    def _of_each_part(self, definition: ast.FunctionDef, callers: tuple[FunctionType, ...]) -> Iterator[Effect]:
        game, nodes = definition.args.args[0].arg, list(ast.walk(definition))
        owners = {id(node.value) for node in nodes if isinstance(node, ast.Attribute)}
        for node in nodes:
            if isinstance(node, ast.Name) and node.id == game and id(node) not in owners:
                yield Effect.UNKNOWN  # the game is handed to other code
            elif isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
                yield Effect(0) if _member_named(node, game) in self._added else Effect.STEERS
            elif isinstance(node, ast.Attribute) and not _is_super(node, definition.name):
                yield self._of_member(_member_named(node, game), callers)

    def _of_member(self, name: str, callers: tuple[FunctionType, ...]) -> Effect:
        found = _OF_THE_KIT.get(name, Effect.RECALLS if name in self._added else Effect(0))
        for owner in self._variant.__mro__[:-2]:
            if (function := function_of(vars(owner).get(name))) and function not in callers:
                found |= self.of(function, callers)
        return found

    def only_watches(self, function: FunctionType) -> bool:
        """Whether it always does just what the method that it overrides would, beside counting and taking notes."""
        if not (definition := definition_of(function)) or self.of(function) & ~Effect.RECALLS:
            return False
        nodes, parameters = list(ast.walk(definition)), [each.arg for each in definition.args.args[1:]]
        call = f"super().{definition.name}({', '.join(parameters)})"
        places = [k for k, line in enumerate(definition.body) if ast.unparse(line) in (call, f"return {call}")]
        if not places or sum(_is_super(node, definition.name) for node in nodes) > 1:
            return False
        before = [node for line in definition.body[: places[0]] for node in ast.walk(line)]
        rebound = {node.id for node in before if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        results = [ast.unparse(node.value) for node in nodes if isinstance(node, ast.Return) and node.value]
        returns_early = any(isinstance(node, ast.Return) for node in before)
        return not returns_early and not rebound & set(parameters) and set(results) <= {call}


def function_of(member: object) -> FunctionType | None:
    """Of a method, a property, a feature or a holding."""
    function = member.function if isinstance(member, Marked) else getattr(member, "fget", member)
    return function if inspect.isfunction(function) else None
