"""What a variant changes in its base, and so which of the things written by hand for the base still hold."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Flag, auto
from typing import Any

from ..core.errors import InputError
from ..core.text import listed, shown
from ..jit.compiler.references import nested_code
from .declarations import Declaration, Marked
from .effects import Effect, Effects, function_of
from .game import Game
from .house_rules import Rule

_NO_PART_OF_PLAY = ("Rules", "Sizes", "name", "players", "player_counts", "score_unit")


class Handmade(Flag):
    """What a built-in game has that restates its rules."""

    INFERENCE = auto()  # about hidden cards: guesses, solved endings, typed positions and scoresheets
    EXACT_ODDS = auto()
    REASONS = auto()  # with the words for what a move does, and the look-up charts
    FEATURES = auto()
    PAYOUTS = auto()
    RULES_IN_BRIEF = auto()
    ALL = INFERENCE | EXACT_ODDS | REASONS | FEATURES | PAYOUTS | RULES_IN_BRIEF


NOTHING = Handmade(0)
OF_DEALING = Handmade.INFERENCE | Handmade.EXACT_ODDS
OF_PLAY = Handmade.INFERENCE | Handmade.REASONS


@dataclass(frozen=True)
class Number:
    about: str
    least: int
    most: int


@dataclass(frozen=True)
class NamedRule:
    """A method that a variant may override."""

    about: str
    headings: tuple[str, ...]  # of the rules in brief that state it
    outdates: Handmade = NOTHING


Changeable = Mapping[str, Number | NamedRule]


@dataclass(frozen=True)
class Changes:
    outdated: Handmade = NOTHING
    rewritten: tuple[tuple[tuple[str, ...], str], ...] = ()  # headings of the rules in brief, and the words now
    plays_alike: bool = True


def _own_members(variant: type[Game], base: type[Game]) -> dict[str, Any]:
    owners = (owner for owner in reversed(variant.__mro__) if owner not in base.__mro__)
    members = {name: member for owner in owners for name, member in vars(owner).items()}
    return {name: member for name, member in members.items() if name not in _NO_PART_OF_PLAY and name[:2] != "__"}


def changes_in(variant: type[Game], base: type[Game], changeable: Changeable) -> Changes:
    outdated, rewritten, plays_alike, effects = NOTHING, [], True, Effects(variant, base)
    for name, member in _own_members(variant, base).items():
        if not hasattr(base, name) or member == getattr(base, name):
            continue
        known, function = changeable.get(name), function_of(member)
        if function and effects.only_watches(function):
            continue
        plays_alike = False
        if isinstance(known, NamedRule) and function:
            rewritten.append((known.headings, " ".join((function.__doc__ or "").split())))
            outdated |= known.outdates
            if effects.of(function) & (Effect.STEERS | Effect.RECALLS):
                outdated |= Handmade.INFERENCE
        elif not isinstance(known, Number):
            outdated = Handmade.ALL
    return Changes(outdated, tuple(rewritten), plays_alike)


def _names_used(members: Iterable[object]) -> set[str]:
    functions = filter(None, (function_of(getattr(member, "function", member)) for member in members))
    return {name for function in functions for code in nested_code(function.__code__) for name in code.co_names}


def check_changes(variant: type[Game], base: type[Game], changeable: Changeable, beside: Iterable[object]) -> None:
    """Refuses a change that would silently do nothing, or that the base cannot take. `beside` is all in its file."""
    members, title = _own_members(variant, base), base.__name__
    used = _names_used([*members.values(), *beside])
    for name, member in members.items():
        known, usual = changeable.get(name), getattr(base, name, None)
        if isinstance(known, Number) and not (type(member) is int and known.least <= member <= known.most):
            raise InputError(f"{name} must be a whole number from {known.least} to {known.most}, not {shown(member)}.")
        if isinstance(usual, property) and not function_of(member):
            raise InputError(f"In {title}, {name} follows from a house rule. Give that a new default in class Rules.")
        if hasattr(base, name) or name in used or isinstance(member, Declaration | Marked):
            continue
        if name in vars(getattr(base, "Rules", object)):
            raise InputError(f"{name} is a house rule, so its new default belongs in an inner class, `class Rules:`.")
        if isinstance(member, int | float) or difflib.get_close_matches(name, changeable, 1, 0.75):
            raise InputError(f"Nothing uses {name}. What can be changed in {title}: {listed(changeable)}.")


def redeclared(inherited: Rule, member: object, *, is_fixed: bool) -> Rule:
    """A plain value is a new default. The built-in games' rules are fixed to the values that their code can take."""
    if not isinstance(member, Rule):
        return replace(inherited, default=inherited.read(member))
    is_a_list_of_numbers = inherited.choices and type(inherited.default) is type(member.default) is int
    if is_fixed and not is_a_list_of_numbers:
        return replace(inherited, default=inherited.read(member.default), about=member.about)
    return replace(member, name=inherited.name)
