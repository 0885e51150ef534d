"""The closing box: what was played, and how to play it again."""

import re
import shlex
from collections.abc import Iterable, Sequence
from typing import Any

from montecarlo.core.text import as_typed, plural
from montecarlo.display.formats import line_up
from montecarlo.engine.setup import Setup, command_spec
from montecarlo.games.catalog import find_game
from montecarlo.players.specs import DEFAULT, built_in, seat
from montecarlo.runs.options import UNITS

from ..document import Method
from ..gather.evidence import Evidence
from ..gather.request import Brief
from .wording import Data

_FROM_PYTHON = (
    "A strategy that was given as a Python function must first be saved in a file, and named as FILE.py:NAME."
)


def _repeated(option: str, values: Iterable[object]) -> list[str]:
    return [word for value in values for word in (option, as_typed(value))]


def _rules(data: Data) -> tuple[str, str]:
    rules = ", ".join(f"{name}={as_typed(value)}" for name, value in data["rules"].items())
    varied = ", ".join(variant["variant"] for variant in data.get("variants", ()))
    return "Rules", f"{data['players']} players; {rules or 'no house rules'}.{f' Varied: {varied}.' * bool(varied)}"


def _origin(data: Data) -> tuple[str, str]:
    return "Seed", f"{data['seed']}, with montecarlo {data['version']}."


def _counts(sizes: Iterable[int], unit: str) -> str:
    least, *_, most = sorted([*sizes] * 2)
    return f"{least:,} to " * (least < most) + plural(most, unit)


def report_command(brief: Brief) -> str:
    table, named = brief.table, [command_spec(strategy) or strategy.label for strategy in brief.named]
    words = ["montecarlo", "report", table.game.name, *table.table_options()]
    words += _repeated("-s", named if named != [DEFAULT] else [])
    words += _repeated("--include", (command_spec(strategy) or strategy.label for strategy in brief.included))
    for name, value in vars(brief.extent).items():
        words += _repeated(f"--{name}", [] if value is None else [value])
    return shlex.join([*words, "--seed", str(table.seed)])


def game_method(evidence: Evidence) -> Method:
    deals, brief = evidence.deals, evidence.brief
    played = " and ".join(plural(data["n"], data["unit"]) for data in (deals, evidence.matches) if data)
    samples = [
        f"Odds, seats and scores: {played}, {line_up(deals['strategies'])}.",
        f"Ladder: {_counts((pair['n'] for pair in evidence.ladder['pairs']), 'match')} a pairing.",
    ]
    if evidence.matches:
        samples.append(
            f"Single deals: {_counts((duel['n'] for duel in evidence.deal_duels.values()), 'deal')} a rival."
        )
    if evidence.tips:
        samples.append(f"Tips: {plural(evidence.tips[0].matches, 'match')} each.")
    intervals = (
        "Brackets, whiskers and bands are 95% intervals. Strategies are compared on the same shuffles, with "
        "Bonferroni's correction in the ladder and the tips. A deal alone is the first deal of a match, and tied sides "
        "share a win. The figures describe these strategies: people play differently."
    )
    facts = [_rules(deals), ("Samples", " ".join(samples)), ("Intervals", intervals), _origin(deals)]
    if not all(map(command_spec, (*brief.named, *brief.included))):
        facts.append(("Strategies", _FROM_PYTHON))
    return Method(facts, report_command(brief))


def _as_named(table: Setup, labels: Sequence[Any]) -> Sequence[str]:
    """The fewest names that seat this line-up, so that they fit every number of players varied."""
    starts = (labels[:count] for count in range(1, len(labels) + 1))
    return next(named for named in starts if list(seat(table.game, table.players, table.rules, named)) == labels)


def _odds_options(data: Data) -> list[str]:
    words = [*data["events"], *_repeated("--by", data["by"])]
    for name, value in data.get("fixed", {}).items():
        words += [f"--{name}", str(value)]
    if given := data.get("given"):
        for one in given.get("conditions", [given]):
            words += ["--given", one["event"] + f"@{one['seat']}" * (one["seat"] is not None)]
    return words


def result_command(data: Data) -> str:
    """Empty where the result does not hold all that was asked."""
    kind, variants = data["kind"], data.get("variants", [data])
    if kind not in ("simulate", "odds", "compare") or (kind == "compare" and data["partial"]):
        return ""
    table = Setup(find_game(data["game"]), data["players"], data["rules"], data["unit"])
    words, size = ["montecarlo", kind, data["game"]], [f"--{UNITS[data['unit']]}", str(data["n"])]
    if kind == "compare":
        stopping = variants[0]["stopping"]
        words += [re.sub(r" \(\d+\)$", "", label) for label in data["strategies"]]
        words += ["--margin", str(stopping["margin"])]
        size = ["--unit", data["unit"], "--cap", str(stopping["cap"])] if stopping["sequential"] else size
    else:
        words += _odds_options(variants[0]) if kind == "odds" else []
        words += _repeated("-s", _as_named(table, data["strategies"]))
    if len(variants) > 1:
        settings = [variant["variant"].rpartition("=") for variant in variants]
        words += ["--vary", f"{settings[0][0]}={','.join(value for _, _, value in settings)}"]
    return shlex.join([*words, *table.table_options(), *size, "--seed", str(data["seed"])])


def result_method(data: Data, sample: str) -> Method:
    facts = [
        _rules(data),
        ("Sample", sample),
        ("Intervals", "Brackets, whiskers and bands are 95% intervals."),
        _origin(data),
    ]
    known, command = built_in(find_game(data["game"])), result_command(data)
    if command and any(re.split("[, ]", label)[0] not in known and ".py:" not in label for label in data["strategies"]):
        facts.append(("Strategies", _FROM_PYTHON))
    return Method(facts, command)
