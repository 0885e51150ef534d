"""Page one: the steps and what they win, a chart of what to do, a few odds, and the myths."""

from collections.abc import Iterator, Sequence
from typing import Any

from montecarlo.core.messages import counted, joined, msg
from montecarlo.players.specs import EXPERT
from montecarlo.players.steps import HOW_TO_FOLLOW, columns_in, headed, reason_for
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.verdicts import Verdict
from montecarlo.text.charts.frames import estimate_frame
from montecarlo.text.layout import Grid, Text

from ..document import PrintedStep, Section, Sheet, Table
from ..gather.evidence import Evidence
from ..gather.pricing import PricedTip
from .brief import Brief
from .look_up import LookUp

_MOST_ODDS, _MOST_MYTHS = 4, 3
_SHARP, _VAGUE = 0.02, 0.1  # reaches of a win rate


def _steps(evidence: Evidence[Any]) -> Iterator[PrintedStep]:
    game, steps, previous = evidence.game, evidence.request.playbook.steps, ""
    worded = [headed(game, step) for step in steps]
    is_grouped = any(heading for heading, _ in worded)
    for place, (step, (heading, order)) in enumerate(zip(steps, worded, strict=True)):
        usual = (msg("Then, in any case") if place else msg("First, in any case")) if is_grouped else ""
        starts, previous = heading != previous or not place, heading
        yield PrintedStep(
            place + 1, (heading or usual) if starts else "", order, reason_for(game, step), place in evidence.first
        )


def _sharers(evidence: Evidence[Any]) -> int:
    """How many share each win. Where all but one do, a player thinks of how often they are the loser."""
    return round(1 / (evidence.request.match_setup.largest_share or 1))


def _wins(evidence: Evidence[Any]) -> Table:
    setup, sharers = evidence.request.setup, _sharers(evidence)

    def in_100(won: Estimate) -> Text:
        share, reach = won.value if sharers == 1 else 1 - sharers * won.value, won.reach * sharers
        if reach < _SHARP:
            return joined([round(100 * share)])
        return msg("about {n}", n=5 * round(20 * share)) if reach < _VAGUE else "?"

    books = {"first": msg("The ★ steps alone"), "all": msg("All the steps")}
    strong = msg("against experts") if evidence.expert == EXPERT else msg("against a trained program")
    rivals = {"plain": msg("against plain players"), "expert": strong}
    duels = evidence.playbook_duels
    rows: list[list[Text]] = [
        [label, *(in_100(duels[book, rival].win_rate) for rival in rivals)]
        for book, label in books.items()
        if (book, "plain") in duels
    ]
    unit = msg("Matches won in 100") if sharers == 1 else msg("Matches lost in 100")
    notes = [msg("A fair share is {n}.", n=round(100 / len(setup.sides)))]
    notes += [msg("Both partners follow the steps.")] if len(setup.sides) < setup.players else []
    frame = estimate_frame(((*key, duel.win_rate) for key, duel in duels.items()), "steps", "against")
    return Table("sheet-wins", Grid("", [unit, *rivals.values()], rows), frame, joined(notes))


def _cost(tip: PricedTip, evidence: Evidence[Any]) -> str:
    """Empty if it is too little to tell a player."""
    if evidence.game.for_money:
        cents = round(-tip.score.value)
        return msg("It costs your side about {n}¢ a deal.", n=cents) if cents >= evidence.trial.margin else ""
    loss = round(-100 * tip.win_rate.value * _sharers(evidence))
    return counted("It costs about {n} match in 100.", "It costs about {n} matches in 100.", loss) if loss > 0 else ""


def _myths(evidence: Evidence[Any], brief: Brief, used: set[str]) -> Iterator[tuple[str, str]]:
    """The most harmful first. Of an author's own tip nothing is known, not even whether a step says the same."""
    for tip in reversed(evidence.tips):
        is_the_experts = evidence.request.expert.tips.get(tip.parameter) == tip.advice
        belief = brief.beliefs.get(tip.parameter) if is_the_experts and tip.verdict == Verdict.WORSE else None
        if belief and not used & set(belief.features) and (cost := _cost(tip, evidence)):
            yield msg("“{belief}”", belief=belief.words), cost


def _footnote(evidence: Evidence[Any]) -> str:
    deals, request = evidence.deals, evidence.deals.request
    return joined(
        [
            msg("All of this comes from programs playing each other: people play differently."),
            msg("A plain player takes what is on offer, and looks no further."),
            msg(
                "The odds are from {n} deals, played by {who}.",
                n=deals.n,
                who=", ".join(dict.fromkeys(request.strategies)),
            ),
            msg("Seed {seed}, montecarlo {version}.", seed=str(request.seed), version=request.version),
            *evidence.ladder.request.notes,
        ]
    )


def front(evidence: Evidence[Any], brief: Brief, chart: LookUp | None, sections: Sequence[Section]) -> Sheet:
    used = [column.name for step in evidence.request.playbook.steps for column in columns_in(evidence.game, step)]
    starred = [msg("Learn the ★ steps first.")] if evidence.first else []
    return Sheet(
        titles={"steps": msg("How to play"), "odds": msg("Chances worth knowing"), "myths": msg("Myths")},
        how_to_follow=joined([HOW_TO_FOLLOW, *starred]),
        steps=list(_steps(evidence)),
        terms=joined(dict.fromkeys(brief.terms[name] for name in used if name in brief.terms)),
        wins=_wins(evidence),
        chart=chart.table(rough=True) if chart and chart.known else None,
        odds=[odds for section in sections for odds in section.odds][:_MOST_ODDS],
        myths=list(_myths(evidence, brief, set(used)))[:_MOST_MYTHS],
        footnote=_footnote(evidence),
    )
