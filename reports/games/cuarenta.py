"""Cuarenta's own section: the risk of a caída, by the card left on the table."""

from collections.abc import Iterator
from dataclasses import dataclass

from montecarlo.display.charts.frames import labelled
from montecarlo.display.charts.plots import Bars, Chart
from montecarlo.display.formats import percent
from montecarlo.engine.measures import total
from montecarlo.games.cuarenta.about import PACK
from montecarlo.runs.outcomes import Outcomes
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.planning import planned
from montecarlo.stats.verdicts import extremes

from ..document import Section, key_odds
from ..gather.evidence import Evidence, OwnQuestions
from .own_sections import GameSections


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


SECTIONS = GameSections(OwnQuestions(_ask), _sections)
