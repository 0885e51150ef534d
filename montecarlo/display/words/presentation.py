"""Any result as sentences and tables."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...core.text import as_typed, plural
from ...games.catalog import find_game
from ..formats import line_up
from ..layout import Block
from . import comparisons as display_choices
from . import runs as display_runs

_BODIES = {
    "simulate": display_runs.simulation,
    "odds": display_runs.odds,
    "compare": display_choices.comparison,
    "advise": display_choices.advice,
    "tune": display_choices.tuning,
}


def summary(data: Mapping[str, Any]) -> str:
    """What was played."""
    game, kind, varied = find_game(data["game"]), data["kind"], data.get("variants", [data])
    same = [name for name in data["rules"] if all(v["rules"][name] == data["rules"][name] for v in varied)]
    rules = [f"{name}={as_typed(value)}" for name, value in game.changed_rules(data["rules"]).items() if name in same]
    players = [f"{data['players']} players"] * (len({variant["players"] for variant in varied}) == 1)
    size = plural(data["n"], data["unit"]) + {"advise": " for each move", "tune": " to confirm"}.get(kind, "")
    if kind == "compare" and len(varied[0]["pairs"]) > 1:
        size = f"{'up to ' * varied[0]['stopping']['sequential']}{size} a pairing"
    seated = [line_up(data["strategies"])] * (kind not in ("compare", "tune"))
    facts = [size, f"seed {data['seed']}", *seated]
    return f"{', '.join([game.title, *players, *rules])}: {', '.join(facts)}."


def blocks(data: Mapping[str, Any]) -> Iterator[Block]:
    if data["partial"]:
        yield "PARTIAL: the run was stopped early, and these are the figures so far."
    if data["kind"] == "compare" and "variants" not in data:
        yield display_choices.conclusion(data)
    yield summary(data)
    if "variants" not in data:
        yield from _BODIES[data["kind"]](data)
    elif data["kind"] == "compare":
        yield from display_choices.varied_comparison(data)
    else:
        yield from display_runs.variants(data)
    yield "Ranges in brackets are 95% intervals."
