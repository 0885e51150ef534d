"""Page one: how to play, one look-up chart, a few odds, and the myths."""

from collections.abc import Iterator, Sequence
from typing import Any

from montecarlo.core.conditions import ranges_in
from montecarlo.core.text import plural
from montecarlo.players.specs import EXPERT
from montecarlo.players.steps import HOW_TO_FOLLOW, read_when, sentence
from montecarlo.stats.verdicts import Verdict
from montecarlo.text.formats import line_up

from ..document import Myth, Section, Sheet
from ..gather.evidence import Evidence
from ..gather.pricing import PricedTip
from .brief import Brief
from .look_up import LookUp

_MOST_ODDS, _MOST_MYTHS = 4, 4


def _sharers(evidence: Evidence[Any]) -> int:
    """How many share each win. Where all but one do, a player thinks of how often they are the loser."""
    return round(1 / (evidence.request.match_setup.largest_share or 1))


def _rivals(evidence: Evidence[Any]) -> str:
    several = evidence.request.setup.players > 2
    if evidence.expert == EXPERT:
        return "expert players" if several else "an expert"
    return "trained programs" if several else "a trained program"


def _promise(evidence: Evidence[Any]) -> str:
    setup, won, sharers = evidence.request.setup, evidence.playbook_duel.win_rate, _sharers(evidence)
    sides, reach = len(setup.sides), won.reach * sharers
    verb, share = ("wins", won.value) if sharers == 1 else ("loses", 1 - sharers * won.value)
    who = "a partnership that follows" if sides < setup.players else "following"
    rivals, rounding = _rivals(evidence), 1 if reach < 0.02 else 5
    matches = (
        f"about {rounding * round(100 * share / rounding)} matches in 100"
        if reach < 0.1
        else "a share of matches that this small run cannot tell"
    )
    return f"Against {rivals}, {who} these steps {verb} {matches}. A fair share is {100 / sides:.0f}."


def _truth(tip: PricedTip, evidence: Evidence[Any]) -> str:
    if tip.verdict == Verdict.EQUAL:
        return "It makes next to no difference."
    if evidence.game.for_money:
        return f"Acting on it costs your side about {max(round(-tip.score.value), 1)}¢ a deal."
    loss = -100 * tip.win_rate.value * _sharers(evidence)
    harm = f"costs about {plural(round(loss), 'match')} in 100" if loss >= 0.75 else "does slight harm"
    return f"Acting on it {harm}."


def _myths(evidence: Evidence[Any], brief: Brief) -> Iterator[Myth]:
    """The most harmful first. Of an author's own tip nothing is known, not even whether a step says the same."""
    request, steps = evidence.request, evidence.request.playbook.steps
    used = {step.feature for step in steps}
    used |= {span.plus[0] for step in steps if step.when for span in ranges_in(read_when(evidence.game, step.when))}
    for tip in reversed(evidence.tips):
        belief = brief.beliefs.get(tip.parameter) if request.expert.tips.get(tip.parameter) == tip.advice else None
        if belief and tip.verdict in (Verdict.WORSE, Verdict.EQUAL) and not used & set(belief.features):
            yield Myth(belief.words, _truth(tip, evidence))


def front(evidence: Evidence[Any], brief: Brief, look_ups: Sequence[LookUp], sections: Sequence[Section]) -> Sheet:
    deals = evidence.deals
    return Sheet(
        how_to_follow=" ".join([HOW_TO_FOLLOW, brief.with_steps, *evidence.ladder.request.notes]).strip(),
        steps=[sentence(evidence.game, step) for step in evidence.request.playbook.steps],
        promise=_promise(evidence),
        look_up=look_ups[0].table(rough=True) if look_ups else None,
        odds=[odds for section in sections for odds in section.odds][:_MOST_ODDS],
        myths=list(_myths(evidence, brief))[:_MOST_MYTHS],
        about_myths=f"Each was tried on top of all else that {evidence.request.adviser.label} does.",
        footnote=(
            f"Odds from {plural(deals.n, 'simulated deal')}, {line_up(deals.request.strategies)}. "
            f"The {evidence.expert} is a program: "
            f"people play differently. Seed {deals.request.seed}, montecarlo {deals.request.version}."
        ),
    )
