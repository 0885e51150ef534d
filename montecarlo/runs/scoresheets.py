"""A scoresheet as a game record. It has a heading, as "kurko players=3 jokers=3", and then the moves."""

import re
from collections import Counter, deque
from dataclasses import replace
from typing import Any

from ..core.errors import InputError
from ..core.text import assignment, fold, plural
from ..engine.setup import Setup
from ..engine.states import new_state
from ..engine.stepping import Play, move_meant, position_of
from ..games.base.parts import parts_of
from ..games.base.scoresheet import Deal, Scoresheet
from ..games.base.typed_position import check_copies
from ..games.catalog import game_names
from .options import read_setup, with_score

_LABEL = re.compile(r"^[^:]*:|^\s*\d+[.)]\s|[|/]")  # as in "trick 2:" or "2.", and bars between the moves


def _lines(text: str) -> list[tuple[int, str]]:
    lines = ((number, line.partition("#")[0].strip()) for number, line in enumerate(text.splitlines(), 1))
    return [(number, line) for number, line in lines if line]


def _heading(line: str) -> list[str]:
    line = re.sub(r"(?i)(\d+)\s+players", r"players=\1", re.sub(r"\s*[=:]\s*", "=", line))
    return [word.rstrip(",;") for word in re.sub(r"(?i)^game=", "", line).split()]


def is_scoresheet(text: str) -> bool:
    return any(fold(word) in game_names() for _, line in _lines(text)[:1] for word in _heading(line)[:1])


def _read_table(heading: list[str]) -> Setup:
    game, *words = heading
    settings = {name.lower(): value for name, value in (assignment(word, "A setting in the heading") for word in words)}
    players, score = settings.pop("players", None), settings.pop("score", None)
    return with_score(read_setup(game, players, settings, "match"), score)


def _read_deals(setup: Setup, lines: list[tuple[int, str]]) -> list[Deal]:
    game, deals = setup.game, list[Deal]()
    if not (read_deal := parts_of(game).read_deal):
        raise InputError(f"In {game.title} the moves do not show every hand, so it needs a record with its deck.")
    words = (
        (number, word) for number, line in lines for word in game.pack.move_parts(_LABEL.sub(" ", line), signs=True)
    )
    sheet = Scoresheet(game.pack, new_state(setup), deque(words))
    while sheet.words or not deals:
        try:
            deal = read_deal(sheet)
            check_copies(game, setup.rules, deal.top)
        except InputError as error:
            raise InputError(f"deal {len(deals) + 1}: {error}") from None
        deals.append(deal)
    return deals


def read_scoresheet(text: str) -> dict[str, Any]:
    (_, heading), *lines = _lines(text)
    setup = _read_table(_heading(heading))
    deals, pack = _read_deals(setup, lines), Counter(setup.game.deck(setup.rules))
    setup = setup if deals[1:] or setup.scores else replace(setup, unit="deal")
    game = Play(setup, decks=[deal.top + list((pack - Counter(deal.top)).elements()) for deal in deals], chances=[])
    for number, deal in enumerate(deals, 1):
        if game.over:
            raise InputError(f"The match is over after {plural(number - 1, 'deal')}, but the moves go on.")
        for place, move in enumerate(deal.moves, 1):
            if game.over:
                break
            try:
                game.play(move_meant(game, move))
            except InputError as error:
                raise InputError(f"deal {number}, move {place}: {error}") from None
    if game.turn is not None or position_of(game).state.dealt > len(deals[-1].top):
        raise InputError("It stops in the middle of a deal. Write every card dealt, to the end of the deal or match.")
    return game.record()
