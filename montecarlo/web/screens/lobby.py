"""Choosing a game and a table, and the games that are kept."""

import importlib
import json
from typing import Any

from ...analysis.options import read_setup
from ...core.errors import InputError
from ...core.messages import capitalised, joined, msg
from ...core.text import as_typed
from ...kit.house_rules import Rule
from ...kit.info import GameInfo
from ...players.specs import CHAMPION, EXPERT, PLAYBOOK, SEARCH, built_in
from ...text.languages import language_for, languages_of
from ..boards import Json, card_of, cards_of
from ..club import Visit
from ..shelf import Key
from ..words import nearest_language
from .advice import fields_of
from .play import table_of

_MOST_LISTED = 50
_OPPONENTS = {
    "random": msg("plays any card"),
    "greedy": msg("a plain player"),
    PLAYBOOK: msg("follows the sheet"),
    EXPERT: msg("a good player"),
    CHAMPION: msg("a very good player"),
    SEARCH: msg("the strongest, and slow"),
}


def _brief(game: GameInfo) -> Any:
    return importlib.import_module("montecarlo.reports.game_report").pages_of(game).brief


def _tile(game: GameInfo, visit: Visit) -> Json:
    cards, place = list(game.pack.names), list(visit.club.games).index(game.name)
    fan = [
        card_of(game.pack, cards[-1 - (place + k * (len(cards) // 3 + 2)) % len(cards)])["faces"][0] for k in range(3)
    ]
    tagline = nearest_language(game, visit.choices.lang)(_brief(game).tagline(read_setup(game, None, None, "deal")))
    return {"game": game.name, "title": game.title, "tagline": tagline, "fan": fan}


def _rule(rule: Rule) -> Json:
    choices = (rule.default, not rule.default) if isinstance(rule.default, bool) else rule.choices
    about = {"name": rule.name, "about": capitalised(msg(rule.about)), "usual": as_typed(rule.default)}
    return about | {"choices": list(map(as_typed, choices)), "span": rule.span}


def event_label(game: GameInfo, name: str) -> str:
    return joined([capitalised(msg(game.counters.events[name].about)), f"({name})"])


def menu(visit: Visit) -> Json:
    """All that the page needs for a table. If that cannot be played, it says why, and gives the usual one."""
    game, language, fault = visit.game, visit.language, ""
    try:
        setup = visit.setup()
    except InputError as error:
        setup, fault = read_setup(game, None, None, "deal"), str(error)
    players = built_in(game)
    return {
        "games": [_tile(each, visit) for each in visit.club.games.values()],
        "game": game.name,
        "title": game.title,
        "fault": fault,
        "lang": language.code,
        "languages": {code: language_for(game, code).name for code in languages_of(game)},
        "words": language.of_page(),
        "players": setup.players,
        "player_counts": game.players,
        "has_partners": len(setup.sides) < setup.players,
        "has_matches": setup.match_length != 1,
        "rules": list(map(_rule, game.rules.values())),
        "brief": list(_brief(game).rules(setup)),
        "strategies": {name: _OPPONENTS.get(name, "") for name in [*_OPPONENTS, *players] if name in players},
        "events": {name: event_label(game, name) for name in game.counters.events},
        "fields": fields_of(setup),
        "cards": cards_of(game.pack),
    }


def kept_games(visit: Visit) -> list[Json]:
    own = [(key, game) for key, game in visit.club.stored.newest_first() if visit.owns(game)]
    return [
        {
            "id": key,
            "table": table_of(game),
            "started": game.started.isoformat(),
            "names": game.record.get("names", []),
            "scores": game.scores,
            "ended": game.ended,
        }
        for key, game in own[:_MOST_LISTED]
    ]


def download(visit: Visit, id: Key | None = None) -> str:
    """The record of a game that has ended, or of all the player's."""
    shelf = visit.club.stored
    games = [shelf.read(id)] if id else [game for _, game in reversed(shelf.newest_first()) if visit.owns(game)]
    if not (ended := [game for game in games if game.ended]):
        raise InputError("A record shows every card, so it is given only once its game has ended.")
    return "".join(json.dumps(game.record) + "\n" for game in ended)


def delete(visit: Visit, id: Key | None = None) -> None:
    """One game, or all the player's that have ended."""
    shelf = visit.club.stored
    for key in [id] if id else [key for key, game in shelf.newest_first() if visit.owns(game) and game.ended]:
        shelf.remove(key)
