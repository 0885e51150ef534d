"""How strong the built-in players are: python benchmarks/ladder.py [GAME ...] [--only TABLE ...]"""

import argparse
from collections.abc import Callable
from typing import Any

import montecarlo as mc
from montecarlo.games.catalog import find_game, game_names
from montecarlo.stats.estimate import Estimate
from montecarlo.text.formats import percent

SEED = 2026  # no strategy was tuned or trained on it
MATCHES, FEWER_MATCHES = 40_000, 10_000
SEARCH_MATCHES = {"cangkul": 2000, "cuajo": 100, "cuarenta": 600, "kurko": 600, "porrazo": 400}  # about a minute each
DEALS = 100_000
HEADLINE_EVENTS = {"cangkul": "pass", "cuajo": "purro", "cuarenta": "caida", "kurko": "ace_last", "porrazo": "porrazo"}
RESPONSE_EFFORT = 0.4
RUNGS = [("greedy", "random"), ("expert", "greedy"), ("playbook", "expert"), ("champion", "expert")]


def _shown(found: dict[str, Any]) -> str:
    return str(percent(Estimate(**found["win_rate"])))


def _wins(game: str, a: str, b: str, matches: int, players: int | None = None) -> dict[str, Any]:
    pair: dict[str, Any] = mc.compare(game, a, b, matches=matches, players=players, seed=SEED).to_dict()["pairs"][0]
    return pair


def ladder(game: str) -> list[str]:
    """Fair | `greedy` v. `random` | `expert` v. `greedy` | `playbook` v. `expert` | `champion` v. `expert`"""
    pairs = [_wins(game, a, b, FEWER_MATCHES if game == "cuajo" else MATCHES) for a, b in RUNGS]
    return [f"{pairs[0]['fair']:.0%}", *map(_shown, pairs)]


def counts(game: str) -> list[str]:
    """`champion` v. `expert`, by players (fair share)"""
    others = [players for players in find_game(game).players if players != find_game(game).default_players]
    pairs = {players: _wins(game, "champion", "expert", FEWER_MATCHES, players) for players in others}
    return ["; ".join(f"{players} ({pair['fair']:.0%}): {_shown(pair)}" for players, pair in pairs.items())]


def responses(game: str) -> list[str]:
    """A best response v. `expert` | A best response v. `champion`"""
    rivals = ("expert", "champion")
    return [_shown(mc.train(game, against=rival, effort=RESPONSE_EFFORT, seed=SEED).to_dict()) for rival in rivals]


def search(game: str) -> list[str]:
    """`search` v. `champion`"""
    return [_shown(_wins(game, "search", "champion", SEARCH_MATCHES.get(game, 1000)))]


def odds(game: str) -> list[str]:
    """Event | Under `expert` | Under `champion`"""
    event, cells = HEADLINE_EVENTS[game], []
    for player in ("expert", "champion"):
        found = mc.odds(game, event, strategies=player, deals=DEALS, seed=SEED).to_dict()["events"][event]
        cells.append(str(percent(Estimate(**found["per_player"]))))
    return [f"`{event}`", *cells]


TABLES: dict[str, Callable[[str], list[str]]] = {f.__name__: f for f in (ladder, counts, responses, search, odds)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", default=game_names())
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES))
    options = parser.parse_args()
    for table in (TABLES[name] for name in options.only):
        heading = f"| Game | {table.__doc__} |"
        print(f"\n{heading}\n|{'---|' * (heading.count('|') - 1)}")
        for game in options.games:
            print(f"| {game} | {' | '.join(table(game))} |", flush=True)


if __name__ == "__main__":
    main()
