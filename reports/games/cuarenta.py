"""Cuarenta's pages: the game in a player's words, its look-up charts and its own sections."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from montecarlo.analysis.outcomes import Outcomes
from montecarlo.core.messages import joined, msg, per_cent
from montecarlo.games.cuarenta import TARGET
from montecarlo.games.cuarenta.rules import PACK
from montecarlo.players.steps import Step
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
from ..sheet.action_chart import action_chart, numbered
from ..sheet.brief import Belief, Brief, numbers_of
from ..sheet.look_up import CHANCES, LookUp
from ..sheet.sampler import Sampler, banded, by_cell
from .pages import GamePages


def _count(setup: Setup) -> str:
    rules, game = setup.rules, numbers_of(setup)
    if not rules.count_below:
        return msg("At this table, captured cards score nothing.")
    usual = msg(
        "When the last batch is played out, the side with more cards scores. {half} cards score {points}, and each two "
        "more, or an odd one, add 2. Fewer cards score {fewer}. A tie goes to the side that did not deal.",
        points=game.POINTS_FOR_HALF,
        half=game.HALF_THE_PACK,
        fewer=game.POINTS_FOR_MOST,
    )
    barred = msg("A side with {n} or more scores nothing here.", n=rules.count_below)
    return joined([usual, barred if rules.count_below < TARGET else ""])


def _capturing(setup: Setup) -> Iterator[str]:
    if setup.rules.sums == "two":
        yield msg("Play one card. It takes one of its rank or, from A to 7, exactly two that add up to it.")
    else:
        yield msg("Play one card. It takes one of its rank or, from A to 7, two or more that add up to it.")
    if setup.rules.capture == "may":
        yield msg("You may play any card to the table instead.")
    else:
        yield msg("A card that can capture must; any other stays on the table.")


def _rules(setup: Setup) -> Iterator[tuple[str, str]]:
    rules, game = setup.rules, numbers_of(setup)
    who = msg("Two partnerships play.") if setup.players == 4 else msg("Two play.")
    pack = msg(
        "There are 40 cards: A to 7, J, Q and K. Suits do not matter. Hands come in batches of {n}.", n=game.HAND
    )
    yield msg("Cards"), joined([who, pack])
    yield msg("Capturing"), joined(_capturing(setup))
    runs = msg(
        "A capture also takes one card of each next rank above the card played, up to the first that is missing. J "
        "follows 7."
    )
    overlook = msg("Here {some} of runs are overlooked, and go to the opponents.", some=per_cent(100 * rules.overlook))
    yield msg("Runs"), joined([runs, overlook if rules.overlook else ""])
    caida = msg("Matching the card just played to the table, in the same batch, scores {n}.", n=game.CAIDA_POINTS)
    yield msg("Caída"), caida
    limpia = msg(
        "Clearing the table scores {n}, for a side under {limit}. With a caída, it adds {more} to the caída's points.",
        n=game.LIMPIA_POINTS,
        limit=game.LIMPIA_LIMIT,
        more=max(rules.caida_limpia - game.CAIDA_POINTS, 0) or msg("nothing"),
    )
    yield msg("Limpia"), limpia
    ronda = msg(
        "Three of a kind in a batch scores {n} for a side under {limit}. "
        "A caída on one of its cards scores {caida} at the deal's end, for a side under {limit}.",
        n=rules.ronda,
        limit=game.RONDA_LIMIT,
        caida=game.RONDA_CAIDA_POINTS,
    )
    recall = msg("Here {some} of those are remembered.", some=per_cent(100 * rules.recall))
    yield msg("Ronda"), joined([ronda, recall if rules.recall < 1 else ""])
    yield msg("Four of a kind"), msg("Dealt in one batch, it wins the match.")
    yield msg("The count"), _count(setup)
    yield msg("The match"), msg("The first side to reach {n} wins at once.", n=game.target)


_BRIEF = Brief(
    tagline=lambda setup: msg(
        "Capture by matches, sums and runs; the first side to {n} wins.", n=numbers_of(setup).target
    ),
    rules=_rules,
    beliefs={
        "face_cards": Belief(msg("A face card is safer to play to the table than a number."), ["is_court"]),
        "keep_caidas": Belief(msg("Hold back the ranks that they are likely to play, for a caída.")),
        "hunt_ronda": Belief(msg("Lie in wait for the ronda of the player before you.")),
    },
    terms={
        "points": msg("The points on offer are for a caída or a limpia."),
        "run_left": msg(
            "A run is two or more ranks in a row, such as 6 7 J. Look at the table as it will be after your play."
        ),
        "rank": msg("The ace is lowest."),
    },
)


# The sheet's chart, and other look-up charts.

_UNSEEN = {
    1: "one, with a batch to come",
    2: "two, with a batch to come",
    3: "three, with a batch to come",
    4: "one, in the last batch",
    5: "two, in the last batch",
    6: "three, in the last batch",
}
_SCORES = (0, 10, 20, 30, 36, 38)


def _action(sampler: Sampler) -> LookUp:
    query = TraceQuery(["table_size"], ["unseen_copies"], focus=[Step("is_court", True, "not can_capture")])
    frame = sampler.decisions(query, 0.4)
    return action_chart(
        sampler.setup,
        frame,
        name="face-card",
        title=msg("You cannot capture: play a face card to the table, or a number?"),
        actions=(msg("face card"), msg("number")),
        down=numbered(msg("cards on the table"), frame["table_size"], (0, 1)),
        across=numbered(msg("cards like the face card that you have not seen"), frame["unseen_copies"], range(4), 3),
        note=msg("A face card makes no sum, but it falls to a caída like any other. So count what can still match it."),
    )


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
        note="With no copy unseen there is no risk. It is lower if they have already passed that rank over. "
        "It jumps in the last batch, where every unseen card is in somebody's hand.",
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
    odds = key_odds(own.overall, msg("A card played to the table falls to a caída."))
    odds += key_odds(events["dealt_ronda"].per_hand, msg("A first hand holds a ronda."))
    odds += key_odds(events["ronda_caida"].probability, msg("A deal has a caída on a card of a ronda."))
    odds += key_odds(events["four_of_a_kind"].probability, msg("A deal ends the match with four of a kind."))
    title = f"{percent(own.overall).text} of the cards played to the table fall to a caída"
    yield Section(title, [" ".join([*findings, caveat]), charts], odds)


PAGES = GamePages(_BRIEF, _action, _look_ups, OwnQuestions(_ask), _sections)
