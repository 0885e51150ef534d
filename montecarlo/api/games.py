"""`games`: what there is to play."""

import inspect
from collections.abc import Iterator
from typing import Any

from ..core.text import as_typed
from ..games.catalog import Named, find_game, game_names
from ..kit.counters import Holding
from ..kit.features import Feature
from ..kit.info import GameInfo
from ..kit.variants import Number
from ..players.specs import built_in, default_name
from ..text.layout import Block, Grid

_MOST_ITEMS = 13


def describe(game: Named | None = None) -> dict[str, Any]:
    """The games; or for one, its house rules, events, strategies and features."""
    if game is None:
        return {"games": [describe(name) for name in game_names()]}
    found = find_game(game)
    return {
        "game": found.name,
        "about": found.about,
        "players": list(found.players),
        "default_players": found.default_players,
        "rules": {r.name: {"default": r.default, "allowed": r.allowed, "about": r.about} for r in found.rules.values()},
        "changeable": {name: {"now": now, "about": about} for name, now, about in _changeable(found)},
        "events": {e.name: {"about": e.about, "of_table": e.of_table} for e in found.counters.events.values()},
        "holdings": {holding.name: {"about": holding.about} for holding in _plain_holdings(found)},
        "strategies": {
            name: {"about": player.about, "parameters": player.defaults, "tips": dict(player.tips)}
            for name, player in built_in(found).items()
        },
        "features": [_feature_facts(feature, name) for feature in found.features.declared for name in feature.columns],
    }


def _changeable(game: GameInfo) -> Iterator[list[str]]:
    """Each number with its value, and each named rule with its parameters."""
    for name, each in game.changeable.items():
        member = getattr(game.declared, name)
        if isinstance(each, Number):
            yield [name, str(member), f"{each.about} ({each.least} to {each.most:,})".replace("`", "")]
        else:
            yield [name, f"({', '.join(list(inspect.signature(member).parameters)[1:])})", each.about]


def _feature_facts(feature: Feature, name: str) -> dict[str, Any]:
    """Of one of its numbers."""
    return {"name": name, "about": feature.about, "of": feature.subject, "effort": feature.effort.value}


def _columns(feature: Feature) -> str:
    """As a playbook names it."""
    items = feature.items if len(feature.items) <= _MOST_ITEMS else [*feature.items[:2], "…", feature.items[-1]]
    return f"{feature.name}_({'|'.join(items)})" if items else feature.name


def _plain_holdings(game: GameInfo) -> list[Holding]:
    """Those that are not events too."""
    return [holding for holding in game.counters.holdings.values() if holding.name not in game.counters.events]


def game_blocks(game: GameInfo | None) -> Iterator[Block]:
    if game is None:
        rows = [[each.name, each.player_counts, each.about] for each in map(find_game, game_names())]
        yield Grid("Games", ["game", "players", "about"], rows, 3)
        yield "montecarlo games GAME lists a game's house rules, events, strategies and features."
        return
    yield f"{game.title}: {game.about}"
    usual = f" ({game.default_players} by default)" if len(game.players) > 1 else ""
    yield f"Players: {game.player_counts}{usual}."
    rows = [[rule.name, as_typed(rule.default), rule.allowed, rule.about] for rule in game.rules.values()]
    yield Grid("House rules (-r NAME=VALUE)", ["name", "default", "allowed", "about"], rows, 4)
    if game.changeable:
        yield Grid("Numbers and rules that a variant may change", ["name", "now", "about"], list(_changeable(game)), 3)
    yield Grid("Events", ["name", "about"], [[e.name, e.about] for e in game.counters.events.values()], 2)
    yield Grid("Dealt hands, for odds", ["name", "about"], [[h.name, h.about] for h in _plain_holdings(game)], 2)
    rows = [
        [name, player.about, " ".join(f"{key}={as_typed(value)}" for key, value in player.defaults.items())]
        for name, player in built_in(game).items()
    ]
    yield Grid(f"Strategies (-s NAME; the default is {default_name(game)})", ["name", "about", "parameters"], rows, 3)
    rows = [[_columns(feature), feature.subject, feature.effort, feature.about] for feature in game.features.declared]
    yield Grid("Features, for playbooks and networks", ["name", "of", "effort", "about"], rows, 4)


def game_rows(game: GameInfo | None) -> Iterator[list[str]]:
    yield ["game", "kind", "name", "default", "about"]
    for each in [game] if game else map(find_game, game_names()):
        yield [each.name, "game", each.name, "", each.about]
    if game:
        yield from ([game.name, "rules", rule.name, as_typed(rule.default), rule.about] for rule in game.rules.values())
        yield from ([game.name, "changeable", *row] for row in _changeable(game))
        yield from ([game.name, "events", event.name, "", event.about] for event in game.counters.events.values())
        yield from ([game.name, "holdings", holding.name, "", holding.about] for holding in _plain_holdings(game))
        yield from ([game.name, "strategies", name, "", player.about] for name, player in built_in(game).items())
        yield from ([game.name, "features", each.name, "", each.about] for each in game.features.declared)
