"""Conditions as people type them: names, whole numbers, comparisons, and, or, not, and brackets.

The text is parsed and never run. It comes down to ranges, joined by "and" and "or".
"""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Generic, TypeVar

from .errors import InputError
from .text import shown

Name = TypeVar("Name")
LONGEST, DEEPEST, LARGEST_NUMBER = 500, 12, 10**6
ENDLESS = 2**30  # the open end of a range
_TOKEN = re.compile(r"[<>=!]=|<>|&&|\|\||\w+|\S")
_SIGNS = {"=": "==", "≥": ">=", "≤": "<=", "≠": "!=", "<>": "!=", "−": "-"}
_WORDS = {"and": "and", "or": "or", "not": "not", "&&": "and", "||": "or"}
_KEPT = {"<", ">", "<=", ">=", "==", "!=", "(", ")", "@", "-"}
_RANGES = {ast.Lt: (-ENDLESS, -1), ast.LtE: (-ENDLESS, 0), ast.Eq: (0, 0), ast.GtE: (0, ENDLESS), ast.Gt: (1, ENDLESS)}


@dataclass(frozen=True)
class Within(Generic[Name]):
    """Holds if `plus` less `minus` is from `least` to `most`."""

    plus: Name
    minus: Name | None
    least: int
    most: int


@dataclass(frozen=True)
class Joined(Generic[Name]):
    needs_all: bool  # else any one will do
    parts: "tuple[Within[Name] | Joined[Name], ...]"


Condition = Within[Name] | Joined[Name]


def _joined(needs_all: bool, parts: list[Condition[Name]]) -> Condition[Name]:
    flat = [
        p
        for part in parts
        for p in (part.parts if isinstance(part, Joined) and part.needs_all == needs_all else [part])
    ]
    return flat[0] if len(flat) == 1 else Joined(needs_all, tuple(flat))


def _opposite(condition: Condition[Name]) -> Condition[Name]:
    if isinstance(condition, Joined):
        return _joined(not condition.needs_all, [_opposite(part) for part in condition.parts])
    outside = [(-ENDLESS, condition.least - 1), (condition.most + 1, ENDLESS)]
    return _joined(False, [Within(condition.plus, condition.minus, *ends) for ends in outside if ends[0] <= ends[1]])


def ranges_in(condition: Condition[Name]) -> Iterator[Within[Name]]:
    if isinstance(condition, Within):
        yield condition
    else:
        for part in condition.parts:
            yield from ranges_in(part)


class _Reader(Generic[Name]):
    """Python's parser is given stand-ins for the names and numbers, since `pass` is one and 007 another."""

    def __init__(self, text: str, find: Callable[[str, int | None], Name]) -> None:
        self.text, self.find, tokens = text, find, list(_TOKEN.finditer(text))
        stand_ins = [self._stand_in(token) for token in tokens]
        self.source = " ".join(stand_ins)
        self.tokens = dict(zip(accumulate((len(word) + 1 for word in stand_ins), initial=0), tokens, strict=False))
        for token, depth in zip(tokens, accumulate((word == "(") - (word == ")") for word in stand_ins), strict=True):
            if depth > DEEPEST:
                raise self.refusal(token.start(), f"A condition goes at most {DEEPEST} deep.")

    def _stand_in(self, token: re.Match[str]) -> str:
        word = _WORDS.get(token[0].lower()) or _SIGNS.get(token[0], token[0])
        if word in _KEPT or word in _WORDS:
            return word
        if not re.match(r"\w", word):
            raise self.refusal(
                token.start(),
                f"{shown(word)} has no meaning here. Use names, whole numbers, comparisons, and, or, not and brackets.",
            )
        return "0" if word.isdecimal() else "x"

    def refusal(self, place: int, reason: str) -> InputError:
        return InputError(f"{reason}\n  {self.text}\n  {' ' * place}^")

    def _place(self, offset: int) -> int:
        return next((token.start() for start, token in self.tokens.items() if start >= offset), len(self.text))

    def whole(self) -> Condition[Name]:
        try:
            return self._condition(ast.parse(self.source, mode="eval").body, 0)
        except SyntaxError as error:
            place = self._place(error.offset - 1) if error.offset else len(self.text)
        raise self.refusal(
            place, "This condition cannot be read: a name, number, bracket or joining word is missing or astray."
        )

    def _condition(self, node: ast.expr, depth: int) -> Condition[Name]:
        if depth > DEEPEST:
            raise self.refusal(self._place(node.col_offset), f"A condition goes at most {DEEPEST} deep.")
        match node:
            case ast.BoolOp(word, parts):
                return _joined(isinstance(word, ast.And), [self._condition(part, depth + 1) for part in parts])
            case ast.UnaryOp(ast.Not(), part):
                return _opposite(self._condition(part, depth + 1))
            case ast.Compare(first, signs, rest):
                pairs = zip(pairwise([first, *rest]), signs, strict=True)
                return _joined(True, [self._comparison(left, sign, right) for (left, right), sign in pairs])
        return Within(self._name(node), None, 1, ENDLESS)

    def _comparison(self, left: ast.expr, sign: ast.cmpop, right: ast.expr) -> Condition[Name]:
        if isinstance(sign, ast.NotEq):
            return _opposite(self._comparison(left, ast.Eq(), right))
        least, most = _RANGES[type(sign)]
        if self._number(left) is not None:
            left, right, least, most = right, left, -most, -least
        if (number := self._number(right)) is None:
            return Within(self._name(left), self._name(right), least, most)
        return Within(self._name(left), None, *(end + number * (abs(end) < ENDLESS) for end in (least, most)))

    def _number(self, node: ast.expr) -> int | None:
        match node:
            case ast.UnaryOp(ast.USub(), ast.Constant() as digits):
                return -(self._number(digits) or 0)
            case ast.Constant():
                if (number := int(self.tokens[node.col_offset][0])) > LARGEST_NUMBER:
                    raise self.refusal(self._place(node.col_offset), f"A number is at most {LARGEST_NUMBER:,}.")
                return number
        return None

    def _name(self, node: ast.expr) -> Name:
        seat = None
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.MatMult):
            if (seat := self._number(node.right)) is None:
                raise self.refusal(self._place(node.right.col_offset), "A seat's number must follow @.")
            node = node.left
        if not isinstance(node, ast.Name):
            raise self.refusal(self._place(node.col_offset), "A name is needed here, alone or in a comparison.")
        try:
            return self.find(self.tokens[node.col_offset][0], seat)
        except InputError as error:
            reason = str(error)
        raise self.refusal(self._place(node.col_offset), reason)


def read_condition(text: str, find: Callable[[str, int | None], Name]) -> Condition[Name]:
    """`find` is given each name, and any seat after an @. It raises InputError for one that it does not know."""
    if len(text) > LONGEST:
        raise InputError(f"A condition has at most {LONGEST} characters, and {shown(text)} has {len(text):,}.")
    return _Reader(re.sub(r"\s", " ", text), find).whole()
