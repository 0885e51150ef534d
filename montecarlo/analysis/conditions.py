"""Conditions on a game's events, holdings and outcome, as measures that are 1 where they hold."""

import math
import re
from collections.abc import Sequence

from ..core import conditions
from ..core.conditions import Within
from ..core.errors import InputError
from ..core.notices import notice
from ..core.text import as_typed, fold, pick, whole_number
from ..kit.info import GameInfo
from ..simulation.measures import ONE, Measure, constant, total
from ..simulation.setup import Setup
from .chances import askable, count_of, is_tables
from .figures import Condition
from .outcomes import Outcomes

_LOGIC = re.compile(r"[<>=!≥≤≠&|]|\b(and|or|not)\b", re.IGNORECASE)
_SYNTAX = re.compile(rf"[()+−–-]|{_LOGIC.pattern}", re.IGNORECASE)
_OF_A_SEAT = {"win": Outcomes.won, "score": Outcomes.seat_score}
_OF_THE_TABLE = ("moves", "deals", "lead_changes")


def _known(game: GameInfo) -> list[str]:
    """A game's own event or holding keeps its name."""
    return list(dict.fromkeys([*askable(game), *_OF_A_SEAT, *_OF_THE_TABLE]))


def _is_plain(game: GameInfo, text: str) -> bool:
    """A name alone may be written with spaces, as a condition's may not."""
    return fold(text) in map(fold, _known(game)) or not _SYNTAX.search(text)


def _named(setups: Sequence[Setup], typed: str, seat: object) -> Condition:
    game = setups[0].game
    name = pick(typed, _known(game), f"{game.title} event")
    needs_seat = name in _OF_A_SEAT and name not in askable(game)
    if seat is None:
        if needs_seat:
            raise InputError(f"Say whose {name} it is, as in {name}@0.")
        return Condition(name, None)
    if is_tables(game, name) and not needs_seat:
        raise InputError(f"{name} belongs to the table, not to a seat.")
    place = whole_number(seat, "The seat", 0, min(setup.players for setup in setups) - 1)
    if name in game.counters.holdings and setups[0].unit == "deal":
        check_looked_at(setups[0], name, place)
    return Condition(name, place)


def check_looked_at(setup: Setup, name: str, seat: int) -> None:
    holding = setup.game.counters.holdings[name]
    if seat not in holding.seats(setup.players):
        role = "deals" if seat == setup.players - 1 else "does not deal"
        raise InputError(f"{name} is not counted for seat {seat}, which {role}. It means: {holding.about}.")


def _parsed(setups: Sequence[Setup], text: str) -> conditions.Condition[Condition]:
    return conditions.read_condition(text, lambda name, seat: _named(setups, name, seat))


def _check_condition(setups: Sequence[Setup], text: str) -> None:
    """Refuses one that cannot be read, and warns of a sum that is unlikely to be meant."""
    holdings = setups[0].game.counters.holdings
    named = (name for span in conditions.ranges_in(_parsed(setups, text)) for name in span.names)
    for name in dict.fromkeys(name.event for name in named if name.seat is None):
        if name in holdings and not holdings[name].every_deal:
            notice(f"{name} is summed over all the hands at the table. For one hand's, write {name}@0.")


def read_given(setups: Sequence[Setup], typed: object) -> Condition:
    """EVENT for anyone's, EVENT@SEAT, or a whole condition."""
    text = as_typed(typed)
    name, at, seat = text.partition("@")
    if _is_plain(setups[0].game, name) and not _SYNTAX.search(seat):
        named = _named(setups, name, seat if at else None)
        is_own = named.event in askable(setups[0].game) or named.seat is None
        return named if is_own else Condition(f"{named.event}@{named.seat}", None)
    _check_condition(setups, text)
    return Condition(text, None)


def read_event(setups: Sequence[Setup], text: str) -> str:
    """Its key in the result: a name as the game spells it, or a condition as it was typed."""
    if "@" not in text and _is_plain(setups[0].game, text):
        return _named(setups, text, None).event
    _check_condition(setups, text)
    return text


def _count(games: Outcomes, named: Condition) -> Measure:
    if named.event in askable(games.setup.game):
        return count_of(games, named.event, None if named.seat is None else [named.seat])
    return getattr(games, named.event) if named.seat is None else _OF_A_SEAT[named.event](games, named.seat)


def _sum(games: Outcomes, plus: Sequence[Condition], minus: Sequence[Condition]) -> Measure:
    added, taken = (total(_count(games, named) for named in names) for names in (plus, minus))
    return added - taken if minus else added


def _holds(games: Outcomes, condition: conditions.Condition[Condition]) -> Measure:
    if isinstance(condition, Within):
        return _sum(games, condition.plus, condition.minus).between(condition.least, condition.most)
    parts = [_holds(games, part) for part in condition.parts]
    return total(parts).between(len(parts) if condition.needs_all else 1)


def has_count(text: str) -> bool:
    """Whether it is just a name or a sum, as in "caida@0 + caida@2". Any other condition only holds or not."""
    return not _LOGIC.search(text)


def count_named(games: Outcomes, text: str) -> Measure | None:
    if not has_count(text):
        return None
    found = conditions.read_sum(text, lambda name, seat: _named([games.setup], name, seat))
    count = _sum(games, found.plus, found.minus)
    return count + constant(found.number) if found.number else count


def holds(games: Outcomes, condition: Condition) -> Measure:
    if condition.event in askable(games.setup.game):
        return _count(games, condition).happened
    return _holds(games, _parsed([games.setup], condition.event))


def all_hold(games: Outcomes, given: Sequence[Condition]) -> Measure:
    return math.prod((holds(games, condition) for condition in given), start=ONE)
