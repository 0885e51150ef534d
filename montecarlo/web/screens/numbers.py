"""Odds, a comparison, and the sheet, for the chosen table."""

import base64
import importlib
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from ...analysis.standings import Pair, both_ways
from ...api import compare as comparing
from ...api import odds as estimating
from ...api.result import Result, answer_set_of
from ...core.errors import InputError
from ...core.messages import capitalised, counted, decimal, joined, msg
from ...stats.estimate import Estimate
from ...stats.verdicts import Verdict
from ..boards import Json
from ..club import Visit, Word, strategy_named
from ..words import with_interval
from .lobby import event_label

_MOST_TURNS = 15


def _table(visit: Visit) -> dict[str, Any]:
    return {"players": visit.choices.players, "rules": visit.choices.rules}


def _chart(title: str, bars: Iterable[tuple[str, Estimate]], mark: float | None = None) -> Json:
    def bar(label: str, found: Estimate) -> Json:
        low, high = (found.low, found.high) if found.bounded else (0, 1)
        about = {"label": label, "text": with_interval(found, per_cent=True)}
        return about | {"value": found.or_zero, "low": low, "high": high}

    return {"title": title, "bars": [bar(*each) for each in bars], "mark": mark}


def _finding(result: Result[Any, Any], headline: str, charts: Iterable[Json]) -> Json:
    if result.partial:
        raise KeyboardInterrupt
    request = answer_set_of(result).first.request
    deals, matches = counted("{n} deal", "{n} deals", result.n), counted("{n} match", "{n} matches", result.n)
    basis = msg(
        "From {games}, played by {who}. The brackets give 95% intervals.",
        games=deals if request.unit == "deal" else matches,
        who=joined(dict.fromkeys(request.strategies), ", "),
    )
    return {"headline": headline, "charts": [c for c in charts if c["bars"]], "basis": basis, "details": repr(result)}


def odds(
    visit: Visit, question: Annotated[str, Field(max_length=300)] = "", unit: Literal["deal", "match"] = "deal"
) -> Json:
    """Of an event or a condition, or else of every event."""
    game, asked = visit.game, [question] if question.strip() else list(visit.game.counters.events)
    result = estimating.odds(game, *asked, by="seat", unit=unit, **_table(visit))
    figures = answer_set_of(result).first.figures
    known = game.counters.events
    chances = [(event_label(game, n) if n in known else n, each.probability) for n, each in figures.events.items()]
    title = msg("At least once in a deal") if unit == "deal" else msg("At least once in a match")
    if chances[1:]:
        return _finding(result, "", [_chart(title, sorted(chances, key=lambda each: -each[1].or_zero))])
    ((name, event),), ((label, chance),) = figures.events.items(), chances
    figure = {"event": label, "chance": with_interval(chance, per_cent=True)}
    headline = (
        msg("{event}: in {chance} of deals.", **figure)
        if unit == "deal"
        else msg("{event}: in {chance} of matches.", **figure)
    )
    seats = [
        (msg("Player {n}", n=place), seat.events[name].probability)
        for place, seat in enumerate(figures.seats, 1)
        if name in seat.events and seat.events[name].probability.defined
    ]
    turns = [(msg("By turn {n}", n=n), each) for n, each in enumerate(event.by_turn or (), 1)][:_MOST_TURNS]
    charts = [_chart("", [(label, chance)]), _chart(msg("For each player; the last deals first"), seats)]
    return _finding(result, headline, [*charts, _chart(msg("For one player, as the deal goes on"), turns)])


def _pairing(pair: Pair) -> str:
    if pair.sides == 2:
        return msg("{a} against {b}", a=pair.a, b=pair.b)
    return msg("one {a} at a table of {b}", a=pair.a, b=pair.b)


def compare(visit: Visit, a: Word, b: Word) -> Json:
    names = [strategy_named(visit.game, name).label for name in (a, b)]
    if names[0] == names[1]:
        raise InputError("Choose two different strategies.")
    result = comparing.compare(visit.game, *names, **_table(visit))
    pair, *others = answer_set_of(result).first.figures.all_pairs
    reverse, (a, b) = others[0] if others else pair.mirrored(), names
    headline = {
        Verdict.BETTER: msg("{a} wins more often than {b}.", a=a, b=b),
        Verdict.WORSE: msg("{a} wins more often than {b}.", a=b, b=a),
        Verdict.EQUAL: msg("{a} and {b} win about equally often.", a=a, b=b),
    }.get(both_ways(pair, reverse), msg("Neither {a} nor {b} is shown to be better.", a=a, b=b))
    title = msg("Matches won. The line marks a fair share, {share}%.", share=decimal(100 * pair.fair, 0))
    chart = _chart(title, [(_pairing(each), each.win_rate) for each in (pair, reverse)], pair.fair)
    return _finding(result, capitalised(headline), [chart])


def sheet(visit: Visit) -> str:
    """Both its pages, as a PDF in base 64."""
    report = importlib.import_module("montecarlo.reports.report").report
    with tempfile.TemporaryDirectory() as folder:
        path = report(visit.game, Path(folder, "sheet.pdf"), back=True, lang=visit.language.code, **_table(visit))
        return base64.b64encode(path.read_bytes()).decode()
