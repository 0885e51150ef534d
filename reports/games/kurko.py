"""Kurko's pages: the game in a player's words, its look-up charts and its own sections."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from montecarlo.analysis.groups import Group
from montecarlo.analysis.outcomes import Outcomes
from montecarlo.core.messages import counted, joined, msg
from montecarlo.games.kurko import (
    ACE,
    JACK,
    KING,
    QUEEN,
    TEN,
    TWO,
)
from montecarlo.games.kurko.rules import PACK
from montecarlo.kit.amounts import span
from montecarlo.players.steps import Step
from montecarlo.simulation.measures import total
from montecarlo.simulation.setup import Setup
from montecarlo.simulation.tracing import TraceQuery
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.planning import planned
from montecarlo.stats.verdicts import extremes
from montecarlo.text.charts.frames import labelled
from montecarlo.text.charts.plots import Bars, Chart
from montecarlo.text.formats import number

from ..document import Section, key_odds
from ..gather.evidence import Evidence, OwnQuestions
from ..sheet.action_chart import Axis, action_chart, numbered
from ..sheet.brief import Belief, Brief, numbers_of
from ..sheet.look_up import LookUp, amounts
from ..sheet.sampler import Sampler
from .groups import group_means, groups
from .pages import GamePages


def _tagline(setup: Setup) -> str:
    if setup.rules.ties == "all":
        return msg("Six tricks without suits; the highest cards in the last one are penalised.")
    return msg("Six tricks without suits; whoever wins the last one is penalised.")


def _last_trick(setup: Setup) -> Iterator[str]:
    game, is_high = numbers_of(setup), setup.rules.last_ace == "high"
    two, ace = game.TWOS_PENALTY, game.TWOS_PENALTY + ACE if is_high else game.LOW_ACE_PENALTY
    yield msg("In the last trick aces stay highest.") if is_high else msg("In the last trick aces are lowest.")
    if setup.rules.ties == "all":
        yield msg("Everyone whose card equals the highest is penalised its value.")
    else:
        yield msg("Its winner is penalised the card's value.")
    low = msg("2 to 10 as marked") if two == 2 else msg("{n} for a 2 and one more for each rank above it", n=two)
    courts = {"jack": two + JACK, "queen": two + QUEEN, "king": two + KING}
    yield msg("That is {low}, jack {jack}, queen {queen}, king {king}, ace {ace}.", low=low, ace=ace, **courts)


def _rules(setup: Setup) -> Iterator[tuple[str, str]]:
    rules = setup.rules
    with_jokers = counted(
        "52 cards and {n} joker, which is an ace in every way.",
        "52 cards and {n} jokers. A joker is an ace in every way.",
        rules.jokers,
    )
    each = msg("Each of the {players} players gets {n}.", players=setup.players, n=numbers_of(setup).TRICKS)
    ranks = msg("Suits do not matter. The 2 is low and the ace high.")
    yield msg("Cards"), joined([with_jokers if rules.jokers else msg("52 cards."), ranks, each])
    yield msg("Leading"), msg("The player after the dealer leads any card. A trick's winner leads the next.")
    if rules.follow == "led":
        needed = msg("Play a card at least as high as the card led.")
    else:
        needed = msg("Play a card at least as high as the highest in the trick.")
    is_free = rules.follow == "free"
    low = msg("Your lowest card is always allowed too.") if is_free else msg("If you have none, play your lowest.")
    yield msg("Following"), joined([needed, low])
    yield msg("Tricks"), msg("The highest card wins; of equal cards, the last played.")
    yield msg("The last trick"), joined(_last_trick(setup))
    ending = msg("It ends after a deal that leaves at most one player under {n}. The lowest score wins.", n=rules.limit)
    yield msg("The match"), ending


_BRIEF = Brief(
    tagline=_tagline,
    rules=_rules,
    beliefs={
        "spare_low": Belief(msg("Save your two lowest cards for the end."), ["is_among_two_lowest"]),
        "patience": Belief(msg("Save your high cards for the later tricks.")),
        "hunt_leader": Belief(msg("Play high when the player with the best score is still to follow.")),
    },
    terms=dict.fromkeys(
        ["rank", "is_seven_up"],
        msg(
            "Choose only among legal cards; an equal card is high enough. With nothing high enough, you are forced "
            "to throw your lowest."
        ),
    ),
)


# The sheet's chart, and other look-up charts.

_LOWEST_DEALT = {value: str(value) for value in range(2, 8)} | {8: "8 or more"}
_HIGHEST_DEALT = {2: "10 or less", 11: "jack", 12: "queen", 13: "king", 14: "ace"}


def _ranks(least: int, most: int | None) -> str:
    return span(PACK.ranks[least], PACK.ranks[ACE if most is None else most])


def _action(sampler: Sampler) -> LookUp:
    setup, last = sampler.setup, numbers_of(sampler.setup).TRICKS - 1
    frame = sampler.decisions(TraceQuery(["trick", "highest"], focus=[Step("is_lone_highest", True)]), 0.5)
    notes = [msg("Early on, a high card saves you from being forced. Near the end, it could lose you the last trick.")]
    notes += [msg("An ace cannot: there it is lowest.")] if setup.rules.last_ace == "low" else []
    return action_chart(
        setup,
        frame,
        name="highest",
        title=msg("You have a choice: play your highest card, or hold it back?"),
        actions=(msg("play it"), msg("hold it")),
        down=numbered(msg("trick"), frame["trick"], range(1, last + 1), last),
        across=Axis(
            msg("your highest card, of which you have just one"),
            frame["highest"],
            (TWO, TEN, JACK, QUEEN, KING, ACE),
            _ranks,
        ),
        note=joined(notes),
    )


def _look_ups(sampler: Sampler) -> Iterator[LookUp]:
    bands = {"dealt_highest": _HIGHEST_DEALT, "dealt_lowest": _LOWEST_DEALT}
    yield LookUp(
        name="penalty",
        title="The penalty points that a hand costs you, on average",
        down="your highest card",
        across="your lowest card, counting aces as high",
        rows=list(_HIGHEST_DEALT.values())[::-1],
        columns=list(_LOWEST_DEALT.values()),
        cells=sampler.by_hand(bands, lambda games: {"penalty": games.mean_score_of}, 1)["penalty"],
        style=amounts(1, 0.4),
    )


# Its own sections.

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
    deals, own, has_jokers = evidence.deals, evidence.own, evidence.request.setup.rules.jokers > 0
    splits = [
        *_split(group_means(deals, own.lowest), "lowest", "lowest card dealt", "{} as its lowest card".format),
        *_split(
            group_means(deals, own.aces),
            "aces",
            f"aces{' and jokers' if has_jokers else ''} dealt",
            lambda count: {"0": "no ace", "1": "one ace"}.get(count, f"{count} aces"),
        ),
    ]
    findings, charts = [finding for finding, _ in splits], tuple(chart for _, chart in splits)
    events = deals.figures.events
    aces = msg("A hand holds an ace or a joker.") if has_jokers else msg("A hand holds an ace.")
    odds = key_odds(events["dealt_aces"].per_hand, aces)
    odds += key_odds(events["forced_low"].per_player, msg("In a deal, you are forced to throw your lowest card."))
    odds += key_odds(own.heavy, msg("A penalty is of {n} points or more.", n=_JACK))
    odds += key_odds(own.lowest[_LOWEST[8]].share, msg("A hand has nothing under an 8."))
    lead = " ".join(
        [*findings, *(["Jokers count as aces."] if has_jokers else []), "Hands too rare to measure are left out."]
    )
    is_shown = extremes(group_means(deals, own.lowest)) or extremes(group_means(deals, own.aces))
    title = f"The hand that you are dealt {'tells' if is_shown else 'is not shown to tell'} what it will cost"
    yield Section(title, [lead, charts], odds)


PAGES = GamePages(_BRIEF, _action, _look_ups, OwnQuestions(_ask, pace=4), _sections)
