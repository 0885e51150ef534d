"""Cangkul's own section: digs and stalls."""

from collections.abc import Iterator

from montecarlo.display.charts.frames import labelled, tidy
from montecarlo.display.charts.plots import Bars
from montecarlo.display.formats import number, percent
from montecarlo.display.layout import Grid
from montecarlo.engine.measures import total
from montecarlo.games.base.counters import WHOLE_WIN
from montecarlo.games.cangkul.about import DEALT_VOID, DEEPEST_DIG, MAX_TRICKS
from montecarlo.runs.outcomes import Outcomes
from montecarlo.stats.estimators import Figure

from ..document import Block, Chart, Section, Table
from ..gather.evidence import Evidence, Extras
from ..sections.wording import Data, brief_percent, extremes, key_odds
from .groups import counted_in, group, group_means

_DEEP = 6
_MOST_STALLS_LISTED = 6


def _ask(games: Outcomes) -> Data:
    digs, depths = games.event("dig"), {d: games.detail("dig_depth", d) for d in range(1, DEEPEST_DIG + 1)}
    deep = total(count for depth, count in depths.items() if depth >= _DEEP)
    voids = {"none": range(1), "one": range(1, 2), "two or more": range(2, 4)}
    return {
        "depths": {f"{d}{'+' * (d == DEEPEST_DIG)}": Figure(count, digs, kind="share") for d, count in depths.items()},
        "deep": Figure(deep, digs, kind="share"),
        "digs": Figure(digs, scale=len(games.seats), kind="count"),
        "voids": {
            name: group(games, counted_in(games, DEALT_VOID, counts), games.win, scale=WHOLE_WIN, kind="share")
            for name, counts in voids.items()
        },
    }


def _void_chart(deals: Data) -> Iterator[Chart]:
    if rates := group_means(deals, deals["own"]["voids"]):
        title = "Missing a suit is not shown to change the chance of winning"
        if ends := extremes(rates):
            best, worst = (f"{brief_percent(rates[end])} with {end}" for end in ends)
            title = f"Suits missing from the hand: it wins {best}, {worst}"
        plot = Bars(frame=labelled(rates, "voids"), measure="deals won (%)", across="suits missing from the hand dealt")
        yield Chart("wins-by-voids", title, plot)


def _stalls(evidence: Evidence) -> Iterator[Block]:
    pairs = evidence.ladder["pairs"]
    stalling = sorted((pair for pair in pairs if pair["stalled"]["value"]), key=lambda pair: -pair["stalled"]["value"])
    yield (
        f"A deal still open after {MAX_TRICKS:,} tricks has stalled, and is drawn. That happens to "
        f"{percent(evidence.deals['stalled'])} of deals at this table. On the ladder, stalls were seen in "
        f"{len(stalling) or 'none'} of the {len(pairs)} pairings."
    )
    if stalling:
        rows = [[pair["a"], pair["b"], percent(pair["stalled"])] for pair in stalling[:_MOST_STALLS_LISTED]]
        grid = Grid("The pairings in which most deals stalled", ["one player", "the others", "stalled"], rows, 2)
        yield Table("stalls", grid, tidy(((pair["a"], pair["b"], pair["stalled"]) for pair in pairs), "a", "b"))


def _sections(evidence: Evidence) -> Iterator[Section]:
    deals, own = evidence.deals, evidence.deals["own"]
    finding, charts = f"A player digs {number(own['digs'])} times a deal.", tuple(_void_chart(deals))
    if own["deep"]["value"] is not None:
        finding += f" Of all digs, {percent(own['deep'])} draw {_DEEP} cards or more."
        plot = Bars(
            frame=labelled(own["depths"], "cards"), measure="share of digs (%)", across="cards drawn in one dig"
        )
        charts = (
            Chart("dig-depth", f"{brief_percent(own['depths']['1'])} of digs end at the first card", plot),
            *charts,
        )
    odds = key_odds(own["depths"]["1"], "digs", "A dig ends at the first card")
    odds += key_odds(own["deep"], "digs", f"A dig draws {_DEEP} cards or more")
    yield Section("Digs and stalls", [finding, charts, *_stalls(evidence)], [finding], odds, next(iter(charts), None))


EXTRAS = Extras(_sections, _ask, pace=1.5)
