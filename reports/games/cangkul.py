"""Cangkul's own section: digs and stalls."""

from collections.abc import Iterator
from dataclasses import dataclass

from montecarlo.display.charts.frames import estimate_frame, labelled
from montecarlo.display.charts.play import is_even
from montecarlo.display.charts.plots import Bars, Chart
from montecarlo.display.formats import fair_share, number, percent
from montecarlo.display.layout import Grid, Text
from montecarlo.engine.measures import total
from montecarlo.games.cangkul.about import DEEPEST_DIG, MAX_TRICKS
from montecarlo.runs.groups import Group
from montecarlo.runs.outcomes import Outcomes
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.planning import planned
from montecarlo.stats.verdicts import extremes

from ..document import Part, Section, Table, key_odds
from ..gather.evidence import Evidence, OwnQuestions
from .groups import group_means, groups
from .own_sections import GameSections

_DEEP = 6
_MOST_STALLS_LISTED = 6


@dataclass(frozen=True)
class _Figures:
    depths: dict[str, Estimate]
    deep: Estimate
    digs: Estimate
    voids: dict[str, Group]


def _ask(games: Outcomes) -> _Figures:
    digs, depths = games.event("dig"), {d: games.detail("dig_depth", d) for d in range(1, DEEPEST_DIG + 1)}
    deep = total(count for depth, count in depths.items() if depth >= _DEEP)
    return _Figures(
        {f"{d}{'+' * (d == DEEPEST_DIG)}": planned(Ratio(count, digs, kind="share")) for d, count in depths.items()},
        planned(Ratio(deep, digs, kind="share")),
        planned(Ratio(digs, scale=len(games.seats), kind="count")),
        groups(games, "dealt_void", {0: "none", 1: "one", 2: "two or more"}, games.win_rate),
    )


def _void_chart(evidence: Evidence[_Figures]) -> Iterator[Chart]:
    if rates := group_means(evidence.deals, evidence.own.voids):
        title = "Missing a suit is not shown to change the chance of winning"
        if ends := extremes(rates):
            best, worst = (f"{percent(rates[end]).text} with {end}" for end in ends)
            title = f"Suits missing from the hand: it wins {best}, {worst}"
        plot = Bars(frame=labelled(rates, "voids"), measure="deals won (%)", across="suits missing from the hand dealt")
        yield Chart("wins-by-voids", title, plot)


def _stalls(evidence: Evidence[_Figures]) -> Iterator[Part]:
    pairs = evidence.ladder.figures.pairs
    stalling = sorted((pair for pair in pairs if pair.stalled.or_zero), key=lambda pair: -pair.stalled.or_zero)
    yield (
        f"A deal still open after {MAX_TRICKS:,} tricks has stalled, and is drawn. That happens to "
        f"{percent(evidence.deals.figures.course.stalled)} of deals at this table. On the ladder, stalls were seen in "
        f"{len(stalling) or 'none'} of the {len(pairs)} pairings."
    )
    if stalling:
        rows: list[list[Text]] = [[pair.a, pair.b, percent(pair.stalled)] for pair in stalling[:_MOST_STALLS_LISTED]]
        grid = Grid("The pairings in which most deals stalled", ["one player", "the others", "stalled"], rows, 2)
        yield Table("stalls", grid, estimate_frame(((pair.a, pair.b, pair.stalled) for pair in pairs), "a", "b"))


def _sections(evidence: Evidence[_Figures]) -> Iterator[Section]:
    own = evidence.own
    finding, charts = f"A player digs {number(own.digs)} times a deal.", tuple(_void_chart(evidence))
    if own.deep.defined:
        finding += f" Of all digs, {percent(own.deep)} draw {_DEEP} cards or more."
        plot = Bars(frame=labelled(own.depths, "cards"), measure="share of digs (%)", across="cards drawn in one dig")
        charts = (
            Chart("dig-depth", f"{percent(own.depths['1']).text} of digs end at the first card", plot),
            *charts,
        )
    figures, fair = evidence.deals.figures, fair_share(evidence.request.setup.players)
    odds = key_odds(own.depths["1"], "digs", "end at the first card drawn.")
    odds += key_odds(own.deep, "digs", f"draw {_DEEP} cards or more.")
    odds += key_odds(figures.events["stock_out"].probability, "deals", "use up the stock.")
    if is_even(evidence.deals.request) and evidence.request.setup.largest_share == 1:
        odds += key_odds(
            figures.sides[0].win_rate, "deals", f"go to the player who leads first. A fair share is {fair}."
        )
    yield Section("Digs and stalls", [finding, charts, *_stalls(evidence)], odds)


SECTIONS = GameSections(OwnQuestions(_ask, pace=1.5), _sections)
