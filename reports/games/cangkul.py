"""Cangkul's pages: the game in a player's words, its look-up charts and its own sections."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from montecarlo.analysis.groups import Group
from montecarlo.analysis.outcomes import Outcomes
from montecarlo.core.text import listed, plural
from montecarlo.games.cangkul.rules import DEEPEST_DIG, PACK, Cangkul
from montecarlo.kit.info import Aim
from montecarlo.simulation.measures import total
from montecarlo.simulation.setup import Setup
from montecarlo.simulation.tracing import TraceQuery
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.planning import planned
from montecarlo.stats.samples import SHARE
from montecarlo.stats.verdicts import extremes
from montecarlo.text.charts.frames import estimate_frame, labelled
from montecarlo.text.charts.play import is_even
from montecarlo.text.charts.plots import Bars, Chart
from montecarlo.text.formats import fair_share, number, percent
from montecarlo.text.layout import Grid, Text

from ..document import Part, Section, Table, key_odds
from ..gather.evidence import Evidence, OwnQuestions
from ..sheet.brief import Belief, Brief, Scene, in_words, numbers_of
from ..sheet.look_up import CHANCES, LookUp
from ..sheet.sampler import Sampler, banded, by_cell
from .groups import group_means, groups
from .pages import GamePages


def _to_the_last(setup: Setup) -> bool:
    return setup.rules.ending == "last"


def _rules(setup: Setup) -> Iterator[tuple[str, str]]:
    hand = in_words(numbers_of(setup).HAND)
    yield "Cards", f"52 cards. Each of the {setup.players} players gets {hand}, and the rest are the stock."
    yield "Leading", "The player after the dealer leads any card."
    yield "Tricks", "The highest card of the suit led wins, and leads the next. Aces are high, and there are no trumps."
    yield "Following", "Play a card of the suit led, if you have one."
    yield (
        "Digging",
        (
            "If you have none, draw until one comes, and play it. "
            "If the stock runs out first, keep what you drew and pass."
        ),
    )
    yield (
        "Passing",
        "If nobody passed, the trick is set aside. Otherwise those who passed pick it up, a card each in turn.",
    )
    if _to_the_last(setup):
        yield (
            "The end",
            "You are out when you play your last card. Play goes on until only one player holds cards, and loses.",
        )
    else:
        yield "The end", "The first to play their last card wins at once, even in mid-trick."


def _scene(view: Any) -> Scene:
    others = (view.hand_sizes[(view.seat + later) % view.players] for later in range(1, view.players))
    who = "The others hold" if view.players > 2 else "Your opponent holds"
    setting = (
        f"You {'lead' if view.leading else 'follow'}. {who} {listed(others)}; "
        f"the stock has {plural(view.stock, 'card')}."
    )
    return Scene(list(view.hand), {"to beat": [] if view.leading else [view.top]}, setting)


_BRIEF = Brief(
    tagline=lambda setup: (
        "Follow suit or dig for it; the last player left with cards loses." if _to_the_last(setup) else setup.game.about
    ),
    rules=_rules,
    beliefs={
        "lead_long": Belief("Your long suits are the ones to lead.", ["suit_length", "suit_surplus"]),
        "lead_short": Belief("Short suits are the ones to lead, to be rid of them."),
        "lead_scarce": Belief(
            "The suit with the fewest cards still out is the one to lead.", ["suit_out", "suit_surplus"]
        ),
        "hunt_voids": Belief("Any suit that somebody has dug for or passed on is a good lead.", ["known_voids"]),
        "stop_leader": Belief(
            "The best lead is a suit that the shortest hand lacks.", ["stops_leader", "helps_leader"]
        ),
        "keep_high": Belief("High cards are worth keeping, to regain the lead.", ["rank"]),
        "cash_out": Belief("With few cards left, a sure winner is the best lead.", ["is_master"]),
        "take_lead": Belief("A trick is always worth heading.", ["beats"]),
    },
    scene=_scene,
    move=lambda view, move: (f"play the {PACK.in_words([move])}", move),
)


# Look-up charts. The first goes on the sheet.

_OUT = {0: "0 to 2", 3: "3 or 4", 5: "5 or 6", 7: "7 or 8", 9: "9 or more"}
_CASES = {0: "the stock lasts", 1: "the stock is empty", 2: "one is known to lack it"}


def _leads(frame: pd.DataFrame) -> pd.DataFrame:
    """Digging and passing are automatic, so they come about with any move of the trick."""
    stuck = (frame["dig"] | frame["pass"]).groupby(frame["leading"].cumsum()).transform("max")
    return frame.assign(stuck=stuck)[frame["leading"] == 1]


def _look_ups(sampler: Sampler) -> Iterator[LookUp]:
    query = TraceQuery(["leading", "stock"], ["suit_out", "known_voids"], forced_too=True, events=["dig", "pass"])
    leads = sampler.decisions(query, 0.04, _leads)
    case = banded((leads["stock"] == 0) + 2 * (leads["known_voids"] > 0), _CASES)
    yield LookUp(
        name="leads",
        title="The chance that your lead makes somebody dig or pass",
        down="when",
        across="cards of the suit still out: not in your hand, and not set aside",
        rows=list(_CASES.values()),
        columns=list(_OUT.values()),
        cells=by_cell(leads, case, banded(leads["suit_out"], _OUT), "stuck", SHARE),
        style=CHANCES,
        note="In the first two rows nobody is known to lack the suit. A player may also go out before anyone is stuck."
        + (" Leads are counted however few players are still in." if sampler.setup.aim == Aim.NOT_LOSING else ""),
    )


# Its own sections.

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
        {
            f"{d}{'+' if d == DEEPEST_DIG else ''}": planned(Ratio(count, digs, kind="share"))
            for d, count in depths.items()
        },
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
        f"A deal still open after {Cangkul.MOST_TRICKS:,} tricks has stalled, and is drawn. That happens to "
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


PAGES = GamePages(_BRIEF, _look_ups, OwnQuestions(_ask, pace=1.5), _sections)
