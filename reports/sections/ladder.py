"""Which strategies win, and how much of winning is skill."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from montecarlo.analysis.standings import ComparisonFigures, Pair, Placing
from montecarlo.core.text import listed
from montecarlo.stats.estimate import Estimate
from montecarlo.stats.verdicts import Verdict
from montecarlo.text.charts.frames import estimate_frame
from montecarlo.text.charts.plots import Chart, Dots
from montecarlo.text.charts.results import ladder_chart
from montecarlo.text.formats import fair_share, number, percent
from montecarlo.text.layout import Grid, Text
from montecarlo.text.words.comparisons import matrix_seating, odd_ones_out, seating_among

from ..document import TONES, Part, Section, Table
from ..gather.evidence import Evidence

_MARKS = {Verdict.BETTER: "▲", Verdict.WORSE: "▼", Verdict.EQUAL: "=", Verdict.UNDECIDED: "?"}
_NOVICE = "random"


def _head_to_head(figures: ComparisonFigures, order: Sequence[str]) -> Table:
    pairs = {(pair.a, pair.b): pair for pair in figures.pairs}

    def cell(pair: Pair | None) -> Text:
        if pair is None:
            return ""
        rate = number(pair.win_rate, scale=100, between="–")
        return replace(rate, text=f"{_MARKS[pair.verdict]} {rate.text}")

    rows: list[list[Text]] = [[f"{k}. {a}", *(cell(pairs.get((a, b))) for b in order)] for k, a in enumerate(order, 1)]
    tones = [["", *(TONES.get(pairs[a, b].verdict, "") if a != b else "" for b in order)] for a in order]
    header = ["strategy", *(f"against {k}" if len(order) < 8 else f"v. {k}" for k in range(1, len(order) + 1))]
    title = f"Head to head: matches won (%) by {matrix_seating(figures.sides)}"
    note = (
        f"▲ above a fair share, ▼ below it, = equal to within {100 * figures.stopping.margin:g} points, "
        f"? undecided. The intervals hold for all {figures.comparisons} comparisons at once."
    )
    entries = ((pair.a, pair.b, pair.n, pair.verdict.value, pair.win_rate) for pair in figures.pairs)
    frame = estimate_frame(entries, "a", "b", "n", "verdict")
    return Table("head-to-head", Grid(title, header, rows), frame, note, stacked=True, tones=tones)


def _who_plays(evidence: Evidence[Any], ranks: Sequence[Placing]) -> Table:
    about = dict(zip(evidence.ladder.request.strategies, (p.about for p in evidence.request.ladder), strict=True))
    rows: list[list[Text]] = [
        [f"{k}. {r.strategy}", about[r.strategy], percent(r.win_rate)] for k, r in enumerate(ranks, 1)
    ]
    frame = estimate_frame(
        ((rank.strategy, about[rank.strategy], rank.win_rate) for rank in ranks), "strategy", "about"
    )
    return Table("strategies", Grid("The strategies", ["strategy", "how it plays", "matches won"], rows, 2), frame)


def ladder_section(evidence: Evidence[Any]) -> Section:
    ladder, figures, chart = evidence.ladder, evidence.ladder.figures, ladder_chart(evidence.ladder)
    ranks = figures.ranking or []  # every game has three strategies or more
    lead = "Each strategy takes one side against a table of each other one, and plays every shuffle from every side."
    if figures.sides > 2:
        lead += " One beats another only if it gains as the odd one out, and the other loses."
    blocks: list[Part] = [lead, chart, _who_plays(evidence, ranks), _head_to_head(figures, [r.strategy for r in ranks])]
    place = next((k for k, rank in enumerate(ranks, 1) if rank.strategy == evidence.request.playbook.label), 0)
    title = f"Of {len(ranks)} ways to play, the sheet's steps come out at number {place}"
    blocks += odd_ones_out(ladder)
    blocks += [f"The strategies {listed(group)} beat one another in turn." for group in figures.cycles or ()]
    return Section(title, blocks)


def skill_share(win_rate: Estimate, sides: int, largest_share: float) -> Estimate:
    """The share of games that, won outright with the rest drawn by lot, would give this win rate."""
    return win_rate.rescaled(1 / (largest_share - 1 / sides), -1 / sides)


def skill_section(evidence: Evidence[Any]) -> Section:
    expert, sides, request = evidence.expert, evidence.ladder.figures.sides, evidence.request
    wins = {"match": {pair.b: pair.win_rate for pair in evidence.ladder.figures.pairs if pair.a == expert}}
    most = {"match": request.match_setup.largest_share or 1}
    if evidence.matches and request.setup.largest_share:
        wins["single deal"] = {rival: duel.win_rate for rival, duel in evidence.deal_duels.items()}
        most["single deal"] = request.setup.largest_share
    rivals = sorted(wins["match"], key=lambda rival: -wins["match"][rival].value)
    shares = estimate_frame(
        ((r, unit, skill_share(wins[unit][r], sides, most[unit])) for r in rivals for unit in wins), "rival", "unit"
    )
    plot = Dots(frame=shares, series="unit", measure=f"share settled by {expert}'s skill (%)", reference=0)

    won = wins["match"][_NOVICE]
    skill = skill_share(won, sides, most["match"])
    finding = f"{seating_among(_NOVICE, sides)}, {expert} wins {percent(won)} of matches"
    if most["match"] < 1:
        finding += f", of a possible {fair_share(sides - 1)}"
    if skill.sign() > 0:
        finding += f": as if skill settled {percent(skill)} of them, and luck the rest."
        title = f"Against {_NOVICE} play, skill settles {percent(skill).text} of matches and luck the rest"
    else:
        finding += f", where luck alone would give {fair_share(sides)}: no edge from skill is shown."
        title = f"No edge from skill is shown against {_NOVICE} play"
    lead = (
        f"{finding} The chart measures this against each rival: 0% is a lottery, and 100% a game that {expert} "
        "always wins. It is the win rate's lead over a fair share, as a part of the most that the lead could be."
    )
    heading = "Skill is not shown to count" if skill.sign() <= 0 else "Skill counts, but luck has its say"
    heading = "Skill nearly always beats play without thought" if skill.low > 0.9 else heading
    if shared := [unit for unit in most if most[unit] < 1]:
        lead += f" All but the loser share a {listed(shared, 'or')}, so the most is {fair_share(sides - 1)}."
    return Section(heading, [lead, Chart("skill", title, plot, "Below zero, the rival has the edge.")])
