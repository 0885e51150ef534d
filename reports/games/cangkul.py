"""Cangkul's pages: the game in a player's words, its look-up charts and its own sections."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from montecarlo.analysis.groups import Group
from montecarlo.analysis.outcomes import Outcomes
from montecarlo.core.messages import msg
from montecarlo.games.cangkul.rules import DEEPEST_DIG, Cangkul
from montecarlo.kit.info import Aim
from montecarlo.players.steps import Step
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
from montecarlo.text.formats import number, percent
from montecarlo.text.layout import Grid, Text

from ..document import Part, Section, Table, key_odds
from ..gather.evidence import Evidence, OwnQuestions
from ..sheet.action_chart import action_chart, numbered
from ..sheet.brief import Belief, Brief, numbers_of
from ..sheet.look_up import CHANCES, LookUp
from ..sheet.sampler import Sampler, banded, by_cell
from .groups import group_means, groups
from .pages import GamePages


def _to_the_last(setup: Setup) -> bool:
    return setup.rules.ending == "last"


def _tagline(setup: Setup) -> str:
    if _to_the_last(setup):
        return msg("Follow suit or dig for it; the last player left with cards loses.")
    return msg("Follow suit or dig for it; the first player out of cards wins.")


def _rules(setup: Setup) -> Iterator[tuple[str, str]]:
    dealt = {"players": setup.players, "n": numbers_of(setup).HAND}
    yield msg("Cards"), msg("52 cards. Each of the {players} players gets {n}, and the rest are the stock.", **dealt)
    yield msg("Leading"), msg("The player after the dealer leads any card.")
    yield (
        msg("Tricks"),
        msg("The highest card of the suit led wins, and leads the next. Aces are high, and there are no trumps."),
    )
    yield msg("Following"), msg("Play a card of the suit led, if you have one.")
    yield (
        msg("Digging"),
        msg(
            "If you have none, draw until one comes, and play it. "
            "If the stock runs out first, keep what you drew and pass."
        ),
    )
    yield (
        msg("Passing"),
        msg("If nobody passed, the trick is set aside. Otherwise those who passed pick it up, a card each in turn."),
    )
    if _to_the_last(setup):
        end = msg(
            "You are out when you play your last card. Play goes on until only one player holds cards, and loses."
        )
    else:
        end = msg("The first to play their last card wins at once, even in mid-trick.")
    yield msg("The end"), end


_BRIEF = Brief(
    tagline=_tagline,
    rules=_rules,
    beliefs={
        "lead_short": Belief(msg("Lead your short suits, to be rid of them.")),
        "hunt_voids": Belief(msg("Lead any suit that somebody has dug for or passed on."), ["known_voids"]),
    },
    terms={
        "is_master": msg("A sure winner has no higher card of its suit still out."),
        "suit_out": msg("A card is still out if it is in the stock or in another hand."),
        "stops_leader": msg(
            "A player is known to lack a suit after digging for it or passing, until they get more of it."
        ),
    },
)


# The sheet's chart, and other look-up charts.

_OUT = {0: "0 to 2", 3: "3 or 4", 5: "5 or 6", 7: "7 or 8", 9: "9 or more"}
_CASES = {0: "the stock lasts", 1: "the stock is empty", 2: "one is known to lack it"}


def _action(sampler: Sampler) -> LookUp:
    query = TraceQuery(["cards", "fewest_cards"], focus=[Step("is_master", True, "leading")])
    frame = sampler.decisions(query, 0.3)
    return action_chart(
        sampler.setup,
        frame,
        name="sure-winner",
        title=msg("You lead, and hold a sure winner: play it now, or hold it back?"),
        actions=(msg("play it"), msg("hold it")),
        down=numbered(msg("cards in your hand"), frame["cards"], (2, 3, 4, 5)),
        across=numbered(msg("cards in the shortest other hand"), frame["fewest_cards"], (1, 2, 3, 4)),
        note=msg("With few cards, keeping the lead takes you out. With more, you will need it to win the lead back."),
    )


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
    figures = evidence.deals.figures
    odds = key_odds(own.depths["1"], msg("A dig ends at the first card drawn."))
    odds += key_odds(own.deep, msg("A dig draws {n} cards or more.", n=_DEEP))
    odds += key_odds(figures.events["stock_out"].probability, msg("A deal uses up the stock."))
    if is_even(evidence.deals.request) and evidence.request.setup.largest_share == 1:
        odds += key_odds(figures.sides[0].win_rate, msg("The player who leads first wins."))
    title = f"You dig about {number(own.digs).text} times a deal"
    yield Section(title, [finding, charts, *_stalls(evidence)], odds)


PAGES = GamePages(_BRIEF, _action, _look_ups, OwnQuestions(_ask, pace=1.5), _sections)
