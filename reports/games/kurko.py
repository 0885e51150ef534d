"""Kurko's own section: the penalty by the hand dealt."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from montecarlo.display.charts.frames import labelled
from montecarlo.display.charts.plots import Bars, Chart
from montecarlo.display.formats import number
from montecarlo.engine.measures import total
from montecarlo.games.kurko.house_rules import KurkoRules
from montecarlo.runs.groups import Group
from montecarlo.runs.outcomes import Outcomes
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.planning import planned
from montecarlo.stats.verdicts import extremes

from ..document import Section, key_odds
from ..gather.evidence import Evidence, OwnQuestions
from .groups import group_means, groups
from .own_sections import GameSections

_LOWEST = {value: str(value) for value in range(2, 8)} | {8: "8+"}  # few hands have nothing lower
_ACES = {0: "0", 1: "1", 2: "2", 3: "3+"}
_JACK = 11


@dataclass(frozen=True)
class _Figures:
    lowest: dict[str, Group]
    aces: dict[str, Group]
    heavy: Estimate  # of the penalties


def _ask(games: Outcomes) -> _Figures:
    heavy = total(games.seat_score(seat).between(_JACK) for seat in games.seats)
    return _Figures(
        groups(games, "dealt_lowest", _LOWEST, games.mean_score_of),
        groups(games, "dealt_aces", _ACES, games.mean_score_of),
        planned(Ratio(heavy, games.event("last_trick"), kind="share")),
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
    deals, own, has_jokers = evidence.deals, evidence.own, KurkoRules(evidence.request.setup.rules).jokers > 0
    splits = [
        *_split(group_means(deals, own.lowest), "lowest", "lowest card dealt", "{} as its lowest card".format),
        *_split(
            group_means(deals, own.aces),
            "aces",
            f"aces{' and jokers' * has_jokers} dealt",
            lambda count: {"0": "no ace", "1": "one ace"}.get(count, f"{count} aces"),
        ),
    ]
    findings, charts = [finding for finding, _ in splits], tuple(chart for _, chart in splits)
    events = deals.figures.events
    odds = key_odds(events["dealt_aces"].per_hand, "hands", f"hold an ace{' or a joker' * has_jokers}.")
    odds += key_odds(
        events["forced_low"].per_player, "your deals", "force you to throw your lowest card at least once."
    )
    odds += key_odds(own.heavy, "penalties", f"are of {_JACK} points or more.")
    odds += key_odds(own.lowest[_LOWEST[8]].share, "hands", "have nothing under an 8.")
    lead = " ".join([*findings, *["Jokers count as aces."] * has_jokers, "Hands too rare to measure are left out."])
    yield Section("The penalty by the hand dealt", [lead, charts], odds)


SECTIONS = GameSections(OwnQuestions(_ask, pace=4), _sections)
