"""`games`: what there is to play. It loads no compiler."""

from collections.abc import Iterator
from typing import Any

from ..core.text import as_typed
from ..display.layout import Block, Grid
from ..games.catalog import find_game, game_names
from ..players.specs import DEFAULT, built_in


def describe(game: str | None = None) -> dict[str, Any]:
    """The games; or for one, its house rules, events and strategies."""
    if game is None:
        return {"games": [describe(name) for name in game_names()]}
    found = find_game(game)
    counted = found.counters.holdings | found.counters.events
    return {
        "game": found.name,
        "about": found.about,
        "players": list(found.players),
        "default_players": found.default_players,
        "rules": {r.name: {"default": r.default, "allowed": r.allowed, "about": r.about} for r in found.rules},
        "events": {
            name: {"about": event.about, "of_table": event.of_table} for name, event in found.counters.events.items()
        },
        "holdings": {name: {"about": counted[name].about} for name in counted if name not in found.counters.events},
        "strategies": {
            name: {"about": s.about, "parameters": s.defaults, "tips": dict(s.tips)}
            for name, s in built_in(found).items()
        },
    }


def catalogue_blocks(data: dict[str, Any]) -> Iterator[Block]:
    if "games" in data:
        rows = [[entry["game"], find_game(entry["game"]).player_counts, entry["about"]] for entry in data["games"]]
        yield Grid("Games", ["game", "players", "about"], rows, 3)
        yield "montecarlo games GAME lists a game's house rules, events and strategies."
        return
    game = find_game(data["game"])
    yield f"{game.title}: {game.about}"
    yield f"Players: {game.player_counts}" + f" ({game.default_players} by default)" * (len(game.players) > 1) + "."
    rows = [[name, as_typed(r["default"]), r["allowed"], r["about"]] for name, r in data["rules"].items()]
    yield Grid("House rules (-r NAME=VALUE)", ["name", "default", "allowed", "about"], rows, 4)
    yield Grid("Events", ["name", "about"], [[name, event["about"]] for name, event in data["events"].items()], 2)
    yield Grid(
        "Dealt hands, for odds", ["name", "about"], [[name, h["about"]] for name, h in data["holdings"].items()], 2
    )
    rows = [
        [name, s["about"], " ".join(f"{key}={as_typed(value)}" for key, value in s["parameters"].items())]
        for name, s in data["strategies"].items()
    ]
    yield Grid(f"Strategies (-s NAME; the default is {DEFAULT})", ["name", "about", "parameters"], rows, 3)


def catalogue_rows(data: dict[str, Any]) -> Iterator[list[object]]:
    yield ["game", "kind", "name", "default", "about"]
    for entry in data.get("games", [data]):
        yield [entry["game"], "game", entry["game"], "", entry["about"]]
        for kind in ("rules", "events", "holdings", "strategies") if "games" not in data else ():
            for name, item in entry[kind].items():
                yield [entry["game"], kind, name, as_typed(item.get("default", "")), item["about"]]
