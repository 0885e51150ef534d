"""Cuarenta's own section: the risk of a caída, by the card left on the table."""

from collections.abc import Iterator

from montecarlo.display.charts.frames import labelled
from montecarlo.display.charts.plots import Bars
from montecarlo.display.formats import percent
from montecarlo.engine.measures import total
from montecarlo.games.cuarenta.about import PACK
from montecarlo.runs.outcomes import Outcomes
from montecarlo.stats.estimators import Figure

from ..document import Chart, Section
from ..gather.evidence import Evidence, Extras
from ..sections.wording import Data, brief_percent, extremes, key_odds


def _ask(games: Outcomes) -> Data:
    left, fell = ({name: games.detail(key, r) for r, name in enumerate(PACK.ranks)} for key in ("exposed", "fell"))
    all_left = total(left.values())
    return {
        "risk": {name: Figure(fell[name], left[name], kind="share") for name in left},
        "left": {name: Figure(left[name], all_left, kind="share") for name in left},
        "overall": Figure(total(fell.values()), all_left, kind="share"),
    }


def _by_card(own: Data, key: str, measure: str, title: str, otherwise: str) -> Chart:
    """`title` has a place each for the highest card and the lowest."""
    ends = extremes(own[key]) or ()
    cards = [f"the {card} ({brief_percent(own[key][card])})" for card in ends]
    plot = Bars(frame=labelled(own[key], "card"), measure=measure, across="card left on the table")
    return Chart(f"caida-{key}", title.format(*cards) if ends else otherwise, plot)


def _sections(evidence: Evidence) -> Iterator[Section]:
    own = evidence.deals["own"]
    if own["overall"]["value"] is None:
        return
    findings = [f"A card left on the table falls to a caída {percent(own['overall'])} of the time."]
    if ends := extremes(own["risk"]):
        riskiest, safest = (f"{percent(own['risk'][card])} for the {card}" for card in ends)
        findings.append(f"The risk of a caída runs from {safest} to {riskiest}.")
    charts = (
        _by_card(own, "risk", "falls to a caída (%)", "Caídas catch {} more than {}", "No card is shown to be riskier"),
        _by_card(
            own, "left", "share of cards left (%)", "Players leave {} more than {}", "No card is shown to be left more"
        ),
    )
    caveat = (
        "These are the cards that the players chose to leave for the next player in the batch, knowing what had been "
        "played, so a card picked blindly runs a different risk."
    )
    odds = key_odds(own["overall"], "cards", "The card that you leave falls to a caída")
    yield Section("Caída risk by card", [" ".join([*findings, caveat]), charts], findings, odds, charts[0])


EXTRAS = Extras(_sections, _ask)
