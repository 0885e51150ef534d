"""Kurko's own section: the penalty by the hand dealt."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from montecarlo.display.charts.frames import labelled
from montecarlo.display.charts.plots import Bars, Chart
from montecarlo.display.formats import number
from montecarlo.engine.measures import total
from montecarlo.games.kurko import RANKS, TRICKS
from montecarlo.games.kurko.about import DEALT_ACES, LOWEST_DEALT, PACK
from montecarlo.runs.outcomes import Outcomes
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.planning import planned
from montecarlo.stats.verdicts import extremes

from ..document import Section, key_odds
from ..gather.evidence import Evidence, OwnQuestions
from .groups import Group, group, group_means
from .own_sections import GameSections

_HIGH = PACK.ranks.index("8")  # few hands have nothing lower, so from here they are pooled
_MANY_ACES = 3
_COURT = PACK.ranks.index("J")


@dataclass(frozen=True)
class _Figures:
    lowest: dict[str, Group]
    aces: dict[str, Group]
    heavy: Estimate


def _ask(games: Outcomes) -> _Figures:
    def penalty(first: int, places: range) -> Group:
        return group(games, first, places, lambda seat: games.mean_score(games.seat_score(seat)))

    lowest = {PACK.ranks[rank]: range(rank, rank + 1) for rank in range(_HIGH)}
    aces = {str(count): range(count, count + 1) for count in range(_MANY_ACES)}
    lowest[f"{PACK.ranks[_HIGH]}+"], aces[f"{_MANY_ACES}+"] = range(_HIGH, RANKS), range(_MANY_ACES, TRICKS + 1)
    heavy = total(games.seat_score(seat).between(_COURT + 2) for seat in games.seats)
    return _Figures(
        {name: penalty(LOWEST_DEALT, ranks) for name, ranks in lowest.items()},
        {name: penalty(DEALT_ACES, counts) for name, counts in aces.items()},
        planned(Ratio(heavy, scale=len(games.seats), kind="share")),
    )


def _split(
    means: dict[str, Estimate], key: str, across: str, hand: Callable[[str], str]
) -> Iterator[tuple[str, Chart]]:
    """`hand` words one group, given its name."""
    if not means:
        return
    if ends := extremes(means):
        (worst, most), (best, least) = ((hand(end), means[end]) for end in ends)
        finding = f"A hand with {worst} costs {number(most)} points a deal; with {best}, {number(least)}."
        title = f"With {worst} a deal costs {number(most).text}; with {best}, {number(least).text}"
    else:
        title = f"The penalty is not shown to depend on the {across}"
        finding = f"{title}."
    plot = Bars(frame=labelled(means, key), measure="mean penalty (points)", scale=1, across=across)
    yield finding, Chart(f"penalty-by-{key}", title, plot)


def _sections(evidence: Evidence[_Figures]) -> Iterator[Section]:
    deals, own = evidence.deals, evidence.own
    splits = [
        *_split(group_means(deals, own.lowest), "lowest", "lowest card dealt", "{} as its lowest card".format),
        *_split(
            group_means(deals, own.aces),
            "aces",
            "aces and jokers dealt",
            lambda count: {"0": "no ace", "1": "one ace"}.get(count, f"{count} aces"),
        ),
    ]
    findings, charts = [finding for finding, _ in splits], tuple(chart for _, chart in splits)
    odds = key_odds(own.heavy, "of your deals", "You are caught with a jack or worse: 11 points or more")
    for name, what in (
        (PACK.ranks[0], "Your hand holds a 2"),
        (f"{PACK.ranks[_HIGH]}+", "Your hand has nothing under 8"),
    ):
        odds += key_odds(own.lowest[name].share, "hands", what)
    odds += key_odds(own.aces[f"{_MANY_ACES}+"].share, "hands", "You are dealt three or more aces")
    lead = " ".join([*findings, "Jokers count as aces. Hands too rare to measure are left out."])
    yield Section("The penalty by the hand dealt", [lead, charts], findings, odds, next(iter(charts), None))


SECTIONS = GameSections(OwnQuestions(_ask, pace=4), _sections)
