"""Kurko's pages: the game in a player's words, its look-up charts and its own sections."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from montecarlo.analysis.groups import Group
from montecarlo.analysis.outcomes import Outcomes
from montecarlo.core.text import plural
from montecarlo.games.kurko import (
    ACE,
    EIGHT,
    JACK,
    KING,
    NONE,
    QUEEN,
    SIX,
    TEN,
    TWO,
)
from montecarlo.games.kurko.rules import PACK
from montecarlo.players.steps import Step
from montecarlo.simulation.measures import total
from montecarlo.simulation.setup import Setup
from montecarlo.simulation.tracing import TraceQuery
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.planning import planned
from montecarlo.stats.samples import AMOUNT
from montecarlo.stats.verdicts import extremes
from montecarlo.text.charts.frames import labelled
from montecarlo.text.charts.plots import Bars, Chart
from montecarlo.text.formats import number

from ..document import Section, key_odds
from ..gather.evidence import Evidence, OwnQuestions
from ..sheet.brief import Belief, Brief, Scene, in_words, numbers_of
from ..sheet.look_up import LookUp, amounts, verdicts
from ..sheet.sampler import Sampler, banded, by_cell
from .groups import group_means, groups
from .pages import GamePages


def _tagline(setup: Setup) -> str:
    if setup.rules.ties == "all":
        return "Six tricks without suits; the highest cards in the last one are penalised."
    return setup.game.about


def _rules(setup: Setup) -> Iterator[tuple[str, str]]:
    rules, game = setup.rules, numbers_of(setup)
    jokers = f" and {plural(rules.jokers, 'joker')}, each an ace in every way" if rules.jokers else ""
    yield (
        "Cards",
        (
            f"52 cards{jokers}. Suits do not matter. The 2 is low and the ace high. "
            f"Each of the {setup.players} players gets {in_words(game.TRICKS)}."
        ),
    )
    yield "Leading", "The player after the dealer leads any card. A trick's winner leads the next."
    needed = "the card led" if rules.follow == "led" else "the highest in the trick"
    low = "Your lowest card is always allowed too." if rules.follow == "free" else "If you have none, play your lowest."
    yield "Following", f"Play a card at least as high as {needed}. {low}"
    yield "Tricks", "The highest card wins; of equal cards, the last played."
    is_high = rules.last_ace == "high"
    two, ace = game.TWOS_PENALTY, game.TWOS_PENALTY + ACE if is_high else game.LOW_ACE_PENALTY
    low_cards = "2 to 10 as marked" if two == 2 else f"{two} for a 2 and one more for each rank above it"
    who = "Everyone whose card equals the highest" if rules.ties == "all" else "Its winner"
    yield (
        "The last trick",
        (
            f"In the last trick aces {'stay highest' if is_high else 'are lowest'}. "
            f"{who} is penalised the card's value: "
            f"{low_cards}, jack {two + JACK}, queen {two + QUEEN}, king {two + KING}, ace {ace}."
        ),
    )
    yield (
        "The match",
        (
            f"It ends after a deal that leaves at most one player under {plural(rules.limit, 'point')}. "
            "The lowest score wins."
        ),
    )


def _scene(view: Any) -> Scene:
    in_order = (view.played(view.trick, (view.seat + later) % view.players) for later in range(1, view.players))
    after = f"{plural(view.to_follow, 'player')} after you" if view.to_follow else "nobody after you"
    setting = f"Trick {view.trick}. You {'lead' if view.leading else 'follow'}, with {after}."
    return Scene(list(view.cards), {"trick": [rank for rank in in_order if rank != NONE]}, setting)


_BRIEF = Brief(
    tagline=_tagline,
    rules=_rules,
    beliefs={
        "keep_low": Belief("Your lowest card is worth saving for the last trick.", ["is_lowest", "is_lone_lowest"]),
        "spare_low": Belief("Your second-lowest card is worth saving too.", ["is_among_two_lowest"]),
        "keep_guard": Belief("Your highest card is worth saving as a guard.", ["is_highest", "is_lone_highest"]),
        "keep_ace": Belief("One ace is worth keeping to the end.", ["is_ace", "is_last_ace"]),
        "patience": Belief("High cards are better saved for the later tricks.", ["rank"]),
        "squeeze": Belief("The more players follow you, the higher you should play.", ["to_follow"]),
        "duck_last": Belief("When you play last, the cheapest winning card is best.", ["to_follow"]),
        "hunt_leader": Belief("It pays to play high when the opponent with the best score has yet to follow."),
        "seven_up": Belief("It pays to play a 7 or higher while you can.", ["is_seven_up"]),
        "coast": Belief("With an ace in hand for the last trick, it pays to play low.", ["highest"]),
    },
    scene=_scene,
    move=lambda view, move: (f"play the {PACK.in_words([move])}", move),
)


# Look-up charts. The first goes on the sheet.

_LOWEST_DEALT = {value: str(value) for value in range(2, 8)} | {8: "8 or more"}
_HIGHEST_DEALT = {2: "10 or less", 11: "jack", 12: "queen", 13: "king", 14: "ace"}
_MIDDLE = {TWO: "2 to 5", SIX: "6 or 7", EIGHT: "8 or 9", TEN: "10 or jack", QUEEN: "queen or king"}
_HIGHEST = {TWO: "9 or less", TEN: "10", JACK: "jack", QUEEN: "queen", KING: "king", ACE: "ace"}


def _look_ups(sampler: Sampler) -> Iterator[LookUp]:
    bands = {"dealt_highest": _HIGHEST_DEALT, "dealt_lowest": _LOWEST_DEALT}
    yield LookUp(
        name="penalty",
        title="What a hand is likely to cost you: penalty points a deal, on average",
        down="your highest card",
        across="your lowest card, counting aces as high",
        rows=list(_HIGHEST_DEALT.values())[::-1],
        columns=list(_LOWEST_DEALT.values()),
        cells=sampler.by_hand(bands, lambda games: {"penalty": games.mean_score_of}, 1)["penalty"],
        style=amounts(1, 0.4),
    )
    if (trick := numbers_of(sampler.setup).TRICKS - 2) < 1:
        return
    query = TraceQuery(["second_highest", "highest"], focus=[Step("is_highest", True, f"trick == {trick}")])
    frame = sampler.decisions(query, 0.6)
    frame["saved"] = -frame["score_gain"]
    middle, highest = banded(frame["second_highest"], _MIDDLE | {ACE: "ace"}), banded(frame["highest"], _HIGHEST)
    yield LookUp(
        name="last-three",
        title="With three cards left: play your highest, or keep it and play a lower one?",
        down="your middle card",
        across="your highest card",
        rows=[*_MIDDLE.values(), "ace"],
        columns=list(_HIGHEST.values()),
        cells=by_cell(frame, middle, highest, "saved", replace(AMOUNT, swing=sampler.setup.game.sizes.score_swing)),
        style=verdicts("play it", "keep it"),
        note="The figure is the penalty points that playing it saves in this deal, wherever a lower card is legal too.",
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
    odds = key_odds(events["dealt_aces"].per_hand, "hands", f"hold an ace{' or a joker' if has_jokers else ''}.")
    odds += key_odds(
        events["forced_low"].per_player, "your deals", "force you to throw your lowest card at least once."
    )
    odds += key_odds(own.heavy, "penalties", f"are of {_JACK} points or more.")
    odds += key_odds(own.lowest[_LOWEST[8]].share, "hands", "have nothing under an 8.")
    lead = " ".join(
        [*findings, *(["Jokers count as aces."] if has_jokers else []), "Hands too rare to measure are left out."]
    )
    yield Section("The penalty by the hand dealt", [lead, charts], odds)


PAGES = GamePages(_BRIEF, _look_ups, OwnQuestions(_ask, pace=4), _sections)
