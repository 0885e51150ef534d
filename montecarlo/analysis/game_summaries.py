"""What a saved run keeps of a user's game, so that its result can be told without the game's file."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from ..kit import Game, Pack, event, holding, points_for
from ..kit.counters import FollowUp
from ..kit.house_rules import Rule
from ..kit.info import GameInfo
from ..simulation.setup import Setup

_FACTS = ("lowest_wins", "for_money", "score_unit")
_SETTINGS = ("partners", "aim", "deals", "target", "one_loser")


def game_summary(tables: Sequence[Setup]) -> dict[str, Any]:
    game, pack = tables[0].game, tables[0].game.pack
    events, holdings = game.counters.events.values(), game.counters.holdings.values()
    return {
        "name": game.name,
        "spec": game.spec,
        "about": game.about,
        "pack": [pack.ranks, pack.suits, pack.copies, pack.stride],
        "facts": {"player_counts": game.players, "players": game.default_players}
        | {name: getattr(game, name) for name in _FACTS},
        "sizes": asdict(game.sizes),
        "rules": {name: asdict(rule) for name, rule in game.rules.items()},
        "events": [
            [each.name, each.label, each.about, each.of_table, each.holding, each.follow_ups] for each in events
        ],
        "holdings": [[each.name, each.about, each.least, each.most, each.whose] for each in holdings],
        "sources": {each.name: each.label for each in game.counters.sources.values() if each.label},
        "tables": {str(table.table): {name: table.setting(name) for name in _SETTINGS} for table in tables},
    }


def _unplayable(*_: object) -> int:
    raise NotImplementedError


def _holding(about: str, least: int, most: int, whose: Any) -> Any:
    def amount(game: Game, seat: int) -> int:
        raise NotImplementedError

    amount.__doc__ = about
    return holding(least, most, whose=whose)(amount)


def summarised_game(summary: Mapping[str, Any]) -> GameInfo:
    """It cannot be played."""

    def setting(name: str) -> property:
        def at_table(game: Any) -> Any:
            table = Setup(info, game.players, game.rules, "deal").table
            return summary["tables"][str(table)][name]

        return property(at_table)

    rules = {
        name: Rule(**facts | {key: tuple(facts[key]) for key in ("choices", "span")})
        for name, facts in summary["rules"].items()
    }
    members = {name: summary["facts"][name] for name in ("player_counts", "players", *_FACTS)}
    members |= {"name": summary["name"], "__doc__": summary["about"], "pack": Pack(*summary["pack"])}
    members |= {
        "Rules": type("Rules", (), rules),
        "Sizes": type("Sizes", (), summary["sizes"]),
        "__module__": "montecarlo.summaries",
    }
    members |= dict.fromkeys(("deal", "legal", "play"), _unplayable) | {name: setting(name) for name in _SETTINGS}
    for number, (name, label, about, of_table, held, follow_ups) in enumerate(summary["events"]):
        ends = tuple(FollowUp(*each) for each in follow_ups)
        members[f"EVENT_{number}"] = event(
            about, name=name, label=label, of_table=of_table, holding=held, follow_ups=ends
        )
    members |= {str(name): _holding(*facts) for name, *facts in summary["holdings"]}
    members |= {f"FOR_{name.upper()}": points_for(label) for name, label in summary["sources"].items()}
    info = GameInfo(type("Summary", (Game,), members), summary["spec"])
    info.key = f"Summary{id(info)}"
    return info
