"""Cuarenta's pages: the game in a player's words, its look-up charts and its own sections."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from montecarlo.analysis.outcomes import Outcomes
from montecarlo.games.cuarenta import TARGET
from montecarlo.games.cuarenta.rules import PACK
from montecarlo.simulation.measures import total
from montecarlo.simulation.setup import Setup
from montecarlo.simulation.tracing import TraceQuery
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.planning import planned
from montecarlo.stats.samples import SHARE
from montecarlo.stats.verdicts import extremes
from montecarlo.text.charts.frames import labelled
from montecarlo.text.charts.plots import Bars, Chart
from montecarlo.text.formats import percent

from ..document import Section, key_odds
from ..gather.evidence import Evidence, OwnQuestions
from ..sheet.brief import Belief, Brief, in_words, numbers_of
from ..sheet.look_up import CHANCES, LookUp
from ..sheet.sampler import Sampler, banded, by_cell
from . import fishing
from .pages import GamePages


def _count(setup: Setup) -> str:
    rules, game = setup.rules, numbers_of(setup)
    if not rules.count_below:
        return "At this table, captured cards score nothing."
    return (
        f"When the last batch is played out, the side with more cards scores: {game.POINTS_FOR_HALF} for "
        f"{game.HALF_THE_PACK} cards and 2 more for each further one or two, or {game.POINTS_FOR_MOST} for fewer. "
        "A tie goes to the side that did not deal."
    ) + (f" A side with {rules.count_below} or more scores nothing here." if rules.count_below < TARGET else "")


def _rules(setup: Setup) -> Iterator[tuple[str, str]]:
    rules, who = setup.rules, "Two partnerships play" if setup.players == 4 else "Two play"
    game = numbers_of(setup)
    batches = f"Hands come in batches of {in_words(game.HAND)}."
    yield "Cards", f"{who}, with 40 cards: A to 7, J, Q and K. Suits do not matter. {batches}"
    addends = "exactly two" if rules.sums == "two" else "two or more"
    must = (
        "You may leave any card on the table instead."
        if rules.capture == "may"
        else "A card that can capture must; any other stays on the table."
    )
    yield "Capturing", f"Play one card. It takes one of its rank or, from A to 7, {addends} that add up to it. {must}"
    overlook = (
        f" Here {100 * rules.overlook:g}% of runs are overlooked, and go to the opponents." if rules.overlook else ""
    )
    yield (
        "Runs",
        f"A capture also takes one card of each next rank, up to the first that is missing. J follows 7.{overlook}",
    )
    yield "Caída", f"Matching the card just left by the previous player, in the same batch, scores {game.CAIDA_POINTS}."
    yield (
        "Limpia",
        (
            f"Clearing the table scores {game.LIMPIA_POINTS}, for a side under {game.LIMPIA_LIMIT}. "
            f"With a caída, it adds {max(rules.caida_limpia - game.CAIDA_POINTS, 0) or 'nothing'}."
        ),
    )
    recall = f" Here {100 * rules.recall:g}% of those are remembered." if rules.recall < 1 else ""
    yield (
        "Ronda",
        (
            f"Three of a kind in a batch scores {rules.ronda} for a side under {game.RONDA_LIMIT}. "
            f"A caída on one of its cards scores {game.RONDA_CAIDA_POINTS} at the "
            f"deal's end, for a side under {game.RONDA_LIMIT}.{recall}"
        ),
    )
    yield "Four of a kind", "Dealt in one batch, it wins the match."
    yield "The count", _count(setup)
    yield "The match", f"The first side to reach {game.target} wins at once."


def _move(view: Any, move: int) -> tuple[str, int]:
    card, _, taken = view.__move_name__(move).partition("x")
    return f"take {taken.replace('+', ' + ')} with the {card}" if taken else f"leave the {card}", view.rank_of(move)


_BRIEF = Brief(
    tagline=lambda setup: setup.game.about,
    rules=_rules,
    beliefs={
        "take_cards": Belief("The bigger capture is the better one.", ["captures"]),
        "count_cards": Belief(
            "Counting cards tells you which is safe to leave.", ["unseen_copies", "exposed_copies", "can_be_matched"]
        ),
        "lead_pairs": Belief("One of a pair is the card to leave.", ["copies"]),
        "face_cards": Belief("A face card is safer to leave than a number.", ["is_court"]),
        "no_setups": Belief("Leaving a sum or a run is costly.", ["largest_reply", "live_replies", "risks_run"]),
        "guard_limpia": Belief("A table that one card can clear is to be avoided.", ["risks_limpia"]),
        "keep_table": Belief("It is unwise to empty the table, even for a limpia."),
        "keep_captures": Belief(
            "A card that matches the table is worth keeping for later.", ["matches_kept", "sure_matches_kept"]
        ),
        "low_first": Belief("Low cards should go first.", ["rank"]),
        "keep_caidas": Belief("It pays to hold back cards in the hope of a caída."),
        "hunt_ronda": Belief("It pays to lie in wait for the previous player's ronda."),
    },
    scene=partial(fishing.scene, PACK),
    move=_move,
)


# Look-up charts. The first goes on the sheet.

_UNSEEN = {
    1: "one, with a batch to come",
    2: "two, with a batch to come",
    3: "three, with a batch to come",
    4: "one, in the last batch",
    5: "two, in the last batch",
    6: "three, in the last batch",
}
_SCORES = (0, 10, 20, 30, 36, 38)


def _cards_left(frame: pd.DataFrame) -> pd.DataFrame:
    """Those that stay on the table for the next play of the batch, and could be matched."""
    fell = frame["caida"].shift(-1, fill_value=0)
    return frame.assign(fell=fell)[(frame["exposed_copies"] > 0) & (frame["plays_left"] > 0)]


def _look_ups(sampler: Sampler) -> Iterator[LookUp]:
    query = TraceQuery(["plays_left", "batches_left"], ["exposed_copies"], forced_too=True, events=["caida"])
    left = sampler.decisions(query, 0.05, _cards_left)
    game = numbers_of(sampler.setup)
    sizes = {count: str(count) for count in range(1, game.HAND + 1)}
    held = banded((left["plays_left"] - 1) // sampler.setup.players + 1, sizes)
    unseen = banded(left["exposed_copies"] + 3 * (left["batches_left"] == 0), _UNSEEN)
    yield LookUp(
        name="caida",
        title="The chance that the card you leave falls to a caída",
        down="copies that you have not seen",
        across="cards in the next player's hand",
        rows=list(_UNSEEN.values()),
        columns=list(sizes.values())[::-1],
        cells=by_cell(left, unseen, held, "fell", SHARE),
        style=CHANCES,
        note="With no copy unseen there is no risk. It is lower if they have already passed that rank over.",
    )
    yield sampler.by_score(score * game.target // TARGET // 2 * 2 for score in _SCORES)


# Its own sections.


@dataclass(frozen=True)
class _Figures:
    risk: dict[str, Estimate]  # by the card left
    left: dict[str, Estimate]
    overall: Estimate


def _ask(games: Outcomes) -> _Figures:
    left, fell = ({name: games.detail(key, r) for r, name in enumerate(PACK.ranks)} for key in ("exposed", "fell"))
    all_left = total(left.values())
    return _Figures(
        {name: planned(Ratio(fell[name], left[name], kind="share")) for name in left},
        {name: planned(Ratio(left[name], all_left, kind="share")) for name in left},
        planned(Ratio(total(fell.values()), all_left, kind="share")),
    )


def _by_card(shares: dict[str, Estimate], key: str, measure: str, title: str, otherwise: str) -> Chart:
    """`title` has a place each for the highest card and the lowest."""
    ends = extremes(shares) or ()
    cards = [f"the {card} ({percent(shares[card]).text})" for card in ends]
    plot = Bars(frame=labelled(shares, "card"), measure=measure, across="card left on the table")
    return Chart(f"caida-{key}", title.format(*cards) if ends else otherwise, plot)


def _sections(evidence: Evidence[_Figures]) -> Iterator[Section]:
    own = evidence.own
    if not own.overall.defined:
        return
    findings = [f"A card left on the table falls to a caída {percent(own.overall)} of the time."]
    if ends := extremes(own.risk):
        riskiest, safest = (f"{percent(own.risk[card])} for the {card}" for card in ends)
        findings.append(f"The risk of a caída runs from {safest} to {riskiest}.")
    charts = (
        _by_card(
            own.risk, "risk", "falls to a caída (%)", "Caídas catch {} more than {}", "No card is shown to be riskier"
        ),
        _by_card(
            own.left,
            "left",
            "share of cards left (%)",
            "Players leave {} more than {}",
            "No card is shown to be left more",
        ),
    )
    caveat = (
        "These are the cards that the players chose to leave for the next player in the batch, knowing what had been "
        "played, so a card picked blindly runs a different risk."
    )
    events = evidence.deals.figures.events
    odds = key_odds(own.overall, "cards left", "for the next player fall to a caída.")
    odds += key_odds(events["dealt_ronda"].per_hand, "first hands", "holds a ronda.")
    odds += key_odds(events["ronda_caida"].probability, "deals", "has a caída on a card of a ronda.")
    odds += key_odds(events["four_of_a_kind"].probability, "deals", "ends the match with four of a kind.")
    yield Section("Caída risk by card", [" ".join([*findings, caveat]), charts], odds)


PAGES = GamePages(_BRIEF, _look_ups, OwnQuestions(_ask), _sections)
