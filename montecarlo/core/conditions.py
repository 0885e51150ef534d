"""Conditions as people type them: names, whole numbers, + and -, comparisons, and, or, not, and brackets.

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
_SIGNS = {"=": "==", "≥": ">=", "≤": "<=", "≠": "!=", "<>": "!=", "−": "-", "–": "-"}
_WORDS = {"and": "and", "or": "or", "not": "not", "&&": "and", "||": "or"}
_KEPT = {"<", ">", "<=", ">=", "==", "!=", "(", ")", "@", "-", "+"}
_NAME_NEEDED = "A name is needed here, alone or in a comparison."
_RANGES = {ast.Lt: (-ENDLESS, -1), ast.LtE: (-ENDLESS, 0), ast.Eq: (0, 0), ast.GtE: (0, ENDLESS), ast.Gt: (1, ENDLESS)}


@dataclass(frozen=True)
class Within(Generic[Name]):
    """Holds if the sum of `plus` less that of `minus` is from `least` to `most`. `plus` is never empty."""

    plus: tuple[Name, ...]
    minus: tuple[Name, ...]
    least: int
    most: int

    @property
    def names(self) -> tuple[Name, ...]:
        return self.plus + self.minus


@dataclass(frozen=True)
class Sum(Generic[Name]):
    plus: tuple[Name, ...] = ()
    minus: tuple[Name, ...] = ()
    number: int = 0

    def __add__(self, other: "Sum[Name]") -> "Sum[Name]":
        return Sum(self.plus + other.plus, self.minus + other.minus, self.number + other.number)

    def __neg__(self) -> "Sum[Name]":
        return Sum(self.minus, self.plus, -self.number)

    def within(self, least: int, most: int) -> Within[Name]:
        if not self.plus:
            return (-self).within(-most, -least)
        return Within(self.plus, self.minus, *(end - self.number * (abs(end) < ENDLESS) for end in (least, most)))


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
                f"{shown(word)} has no meaning here. "
                "Use names, whole numbers, + and -, comparisons, and, or, not and brackets.",
            )
        return "0" if word.isdecimal() else "x"

    def refusal(self, place: int, reason: str) -> InputError:
        return InputError(f"{reason}\n  {self.text}\n  {' ' * place}^")

    def _place(self, offset: int) -> int:
        return next((token.start() for start, token in self.tokens.items() if start >= offset), len(self.text))

    def parsed(self) -> ast.expr:
        try:
            return ast.parse(self.source, mode="eval").body
        except SyntaxError as error:
            place = self._place(error.offset - 1) if error.offset else len(self.text)
        raise self.refusal(
            place, "This condition cannot be read: a name, number, bracket or joining word is missing or astray."
        )

    def condition(self, node: ast.expr, depth: int = 0) -> Condition[Name]:
        if depth > DEEPEST:
            raise self.refusal(self._place(node.col_offset), f"A condition goes at most {DEEPEST} deep.")
        match node:
            case ast.BoolOp(word, parts):
                return _joined(isinstance(word, ast.And), [self.condition(part, depth + 1) for part in parts])
            case ast.UnaryOp(ast.Not(), part):
                return _opposite(self.condition(part, depth + 1))
            case ast.Compare(first, signs, rest):
                pairs = zip(pairwise([first, *rest]), signs, strict=True)
                return _joined(True, [self._comparison(left, sign, right) for (left, right), sign in pairs])
        return self._with_a_name(self.sum(node), node).within(1, ENDLESS)

    def _comparison(self, left: ast.expr, sign: ast.cmpop, right: ast.expr) -> Condition[Name]:
        if isinstance(sign, ast.NotEq):
            return _opposite(self._comparison(left, ast.Eq(), right))
        return self._with_a_name(self.sum(left) + -self.sum(right), right).within(*_RANGES[type(sign)])

    def _with_a_name(self, found: Sum[Name], node: ast.expr) -> Sum[Name]:
        if not (found.plus or found.minus):
            raise self.refusal(self._place(node.col_offset), _NAME_NEEDED)
        return found

    def sum(self, node: ast.expr) -> Sum[Name]:
        match node:
            case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
                return self.sum(left) + (self.sum(right) if isinstance(sign, ast.Add) else -self.sum(right))
            case ast.UnaryOp(ast.UAdd() | ast.USub() as sign, part):
                return self.sum(part) if isinstance(sign, ast.UAdd) else -self.sum(part)
            case ast.BinOp(ast.UnaryOp(sign, name), ast.MatMult() as at, seat):  # as Python reads -score@0
                return self.sum(ast.copy_location(ast.UnaryOp(sign, ast.BinOp(name, at, seat)), node))
            case ast.BinOp(name, ast.MatMult(), seat):
                if not isinstance(seat, ast.Constant):
                    raise self.refusal(self._place(seat.col_offset), "A seat's number must follow @.")
                return Sum((self._name(name, self.sum(seat).number),))
            case ast.Constant():
                if (number := int(self.tokens[node.col_offset][0])) > LARGEST_NUMBER:
                    raise self.refusal(self._place(node.col_offset), f"A number is at most {LARGEST_NUMBER:,}.")
                return Sum(number=number)
        return Sum((self._name(node, None),))

    def _name(self, node: ast.expr, seat: int | None) -> Name:
        if not isinstance(node, ast.Name):
            raise self.refusal(self._place(node.col_offset), _NAME_NEEDED)
        try:
            return self.find(self.tokens[node.col_offset][0], seat)
        except InputError as error:
            reason = str(error)
        raise self.refusal(self._place(node.col_offset), reason)


def _reader(text: str, find: Callable[[str, int | None], Name]) -> _Reader[Name]:
    if len(text) > LONGEST:
        raise InputError(f"A condition has at most {LONGEST} characters, and {shown(text)} has {len(text):,}.")
    return _Reader(re.sub(r"\s", " ", text), find)


def read_condition(text: str, find: Callable[[str, int | None], Name]) -> Condition[Name]:
    """`find` is given each name, and any seat after an @. It raises InputError for one that it does not know."""
    reader = _reader(text, find)
    return reader.condition(reader.parsed())


def read_sum(text: str, find: Callable[[str, int | None], Name]) -> Sum[Name]:
    """Of a condition that compares and joins nothing."""
    reader = _reader(text, find)
    return reader.sum(reader.parsed())
