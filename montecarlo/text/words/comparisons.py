"""The result of `compare` as sentences and tables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from ...analysis.answers import Answer, AnswerSet
from ...analysis.request import Request
from ...analysis.standings import ComparisonFigures, ComparisonGaps, Pair, PairGap, Placing, both_ways, standings
from ...core.text import listed, plural
from ...stats.verdicts import Verdict
from ..formats import fair_share, gain_words, number, percent, points, signed
from ..layout import Block, Cell, Grid, Text
from .disagreements import explanation
from .presentation import Presentation, present

_MARKS = {Verdict.BETTER: " +", Verdict.WORSE: " -", Verdict.EQUAL: " =", Verdict.UNDECIDED: " ?"}
_EVENTS_SHOWN = 4


def pairing_name(pair: Pair | PairGap, sides: int) -> str:
    """As in "expert against greedy", or "one expert among 3 greedy players"."""
    return f"one {pair.a} among {sides - 1} {pair.b} players" if sides > 2 else f"{pair.a} against {pair.b}"


def seating_among(rival: str, sides: int) -> str:
    return f"As one player among {sides - 1} {rival} players" if sides > 2 else f"Against {rival}"


def matrix_seating(sides: int) -> str:
    return f"one of the row among {sides - 1} of the column" if sides > 2 else "the row against the column"


def _finding(answer: Answer[ComparisonFigures], verdict: Verdict) -> str:
    pair = answer.figures.pairs[0]
    a, b = pair.a, pair.b
    return {
        Verdict.BETTER: f"{a} is better than {b}",
        Verdict.WORSE: f"{a} is worse than {b}",
        Verdict.EQUAL: f"{a} and {b} are equal to within {100 * answer.figures.stopping.margin:g} points of win rate",
        Verdict.ODD_ONE_GAINS: f"Neither {a} nor {b} is simply better, since each gains as the odd one out",
        Verdict.ODD_ONE_LOSES: f"Neither {a} nor {b} is simply better, since each loses as the odd one out",
        Verdict.UNDECIDED: f"No verdict on {a} against {b} after {plural(pair.n, answer.request.unit)}",
    }[verdict]


def _duel_conclusion(answer: Answer[ComparisonFigures]) -> str:
    (pair, *others), sides = answer.figures.all_pairs, answer.figures.sides
    wins = f"wins {percent(pair.win_rate).text} of {answer.request.units}"
    fair = f"where a fair share is {fair_share(sides)}"
    if sides == 2:
        by_money, by_wins = pair.score_gain.sign() * answer.request.game.for_money, pair.win_rate.sign(0.5)
        finding = _finding(answer, pair.verdict)
        if by_money * by_wins < 0:
            finding = f"Neither {pair.a} nor {pair.b} is simply better"
        money = f", but it {'gains' if by_money > 0 else 'loses'} money" if by_money not in (0, by_wins) else ""
        return f"{finding}: {pair.a} {wins}, {fair}{money}"
    if not others:  # a run saved by 0.1.0
        return f"Played one way round only: {pairing_name(pair, sides)} {wins}, {fair}"
    reverse, verdict = others[0], both_ways(pair, others[0])
    finding = _finding(answer, verdict)
    if verdict == Verdict.UNDECIDED and {pair.verdict, reverse.verdict} != {verdict}:
        finding = f"Neither {pair.a} nor {pair.b} is shown to be better both ways round"
    theirs = f"{pairing_name(reverse, sides)} wins {percent(reverse.win_rate).text}"
    return f"{finding}: {pairing_name(pair, sides)} {wins}, and {theirs}, {fair}"


def headline(answer: Answer[ComparisonFigures]) -> str:
    if not answer.figures.ranking:
        return _duel_conclusion(answer)
    best, *others = (rank.strategy for rank in answer.figures.ranking)
    verdicts = standings(answer.figures.pairs)
    if unproven := [other for other in others if verdicts[best, other] != Verdict.BETTER]:
        return f"{best} ranks first, but is not shown to beat {listed(unproven, 'or')}"
    return f"{best} ranks first, and beats every other strategy"


def conclusion(answer: Answer[ComparisonFigures]) -> str:
    return f"{headline(answer)}."


def odd_ones_out(answer: Answer[ComparisonFigures]) -> Iterator[str]:
    """Of a tournament."""
    verdicts, entrants = standings(answer.figures.pairs), answer.request.strategies
    for verdict, verb in ((Verdict.ODD_ONE_GAINS, "gains"), (Verdict.ODD_ONE_LOSES, "loses")):
        if found := [f"{a} and {b}" for a, b in combinations(entrants, 2) if verdicts[a, b] == verdict]:
            yield f"Each {verb} as the odd one out among the other, so neither is simply better: {'; '.join(found)}."


def _stopping(request: Request, figures: ComparisonFigures) -> Iterator[Block]:
    if cap := figures.stopping.cap:
        yield f"Play stops at a verdict, or at the cap of {plural(cap, request.unit)}; the intervals allow for that."
    if figures.comparisons > 1:
        yield f"The win rates' intervals are widened to hold for all {figures.comparisons} comparisons at once."


def _duel(request: Request, pair: Pair) -> Grid:
    rows: list[list[Text]] = [
        ["win rate", percent(pair.win_rate)],
        ["fair share", Cell(fair_share(pair.sides), numbers=(100 / pair.sides,), unit="%")],
        [f"{gain_words(request.game)} per {request.unit}", signed(pair.score_gain)],
    ]
    if pair.stalled.or_zero:
        rows.append(["stalled", percent(pair.stalled)])
    return Grid(pairing_name(pair, pair.sides), ["figure", pair.a], rows)


def _luck_and_events(request: Request, pair: Pair) -> Iterator[Block]:
    if (saving := pair.pairing_saving) is None:
        yield "Every shuffle gave the same result over its rotations, so pairing cancelled all the luck seen."
    else:
        yield f"Pairing: fresh shuffles for every game would have taken {saving:.2f} times as many for this precision."

    def clarity(name: str) -> float:
        gap = pair.events[name].difference
        return abs(gap.value) / (gap.high - gap.low) if gap.bounded else 0.0

    clear = {name: pair.events[name] for name in sorted(pair.events, key=clarity, reverse=True) if clarity(name) > 0.5}
    rows: list[list[Text]] = [[name, number(e.a), number(e.b), signed(e.difference)] for name, e in clear.items()]
    title = f"The events that differ most clearly, per player and {request.unit}"
    if pair.sides > 2:
        title += f", with {pairing_name(pair, pair.sides)}"
    header = ["event", pair.a, pair.b, "difference"]
    yield Grid(title, header, rows[:_EVENTS_SHOWN]) if rows else "No event clearly differs between them."


def _ranking(figures: ComparisonFigures, ranks: Sequence[Placing]) -> Grid:
    both, verdicts = figures.sides > 2 and ranks[0].rival_win_rate is not None, standings(figures.pairs)
    rows: list[list[Text]] = [
        [
            f"{place}. {rank.strategy}",
            percent(rank.win_rate),
            *([percent(rank.rival_win_rate)] if both and rank.rival_win_rate else []),
            str(sum(verdicts.get((rank.strategy, other.strategy)) == Verdict.BETTER for other in ranks)),
        ]
        for place, rank in enumerate(ranks, 1)
    ]
    rates = ["one of it among a rival wins", "one rival among it wins"] if both else ["mean win rate"]
    title = f"Ranking{', both ways round' if both else ''} (a fair share is {fair_share(figures.sides)})"
    return Grid(title, ["strategy", *rates, "shown to beat"], rows)


def _tournament(answer: Answer[ComparisonFigures], ranks: Sequence[Placing]) -> Iterator[Block]:
    def cell(pair: Pair | None) -> Text:
        if pair is None or not pair.win_rate.defined:
            return ""
        text = f"{100 * pair.win_rate.value:.1f}±{max(100 * pair.win_rate.reach, 0.1):.1f}{_MARKS[pair.verdict]}"
        return replace(percent(pair.win_rate), text=text, aside="")

    figures, order = answer.figures, [rank.strategy for rank in ranks]
    pairs = {(pair.a, pair.b): pair for pair in figures.pairs}
    yield _ranking(figures, ranks)
    rows: list[list[Text]] = [
        [f"{place}. {a}", *(cell(pairs.get((a, b))) for b in order)] for place, a in enumerate(order, 1)
    ]
    yield Grid(f"Win rate in % of {matrix_seating(figures.sides)}", ["", *map(str, range(1, len(order) + 1))], rows)
    yield "+ above a fair share, - below it, = equal within the margin, ? undecided."
    yield from odd_ones_out(answer)
    for group in figures.cycles or ():
        yield f"Cycle: {listed(group)} beat one another in turn, so their order depends on who is at the table."
    if stalls := [f"{pairing_name(p, p.sides)}, {percent(p.stalled)}" for p in figures.pairs if p.stalled.or_zero]:
        yield f"Stalled games, counted as drawn: {'; '.join(stalls)}."


def _variants(answer_set: AnswerSet[ComparisonFigures, ComparisonGaps]) -> Iterator[Block]:
    gain = gain_words(answer_set.first.request.game)
    yield from (f"With {answer.variant}: {conclusion(answer)}" for answer in answer_set.answers)
    rows: list[list[Text]] = [
        [answer.variant, pairing_name(p, p.sides), percent(p.win_rate), signed(p.score_gain), percent(p.stalled)]
        for answer in answer_set.answers
        for p in answer.figures.all_pairs
    ]
    yield Grid("Each variant", ["variant", "pairing", "win rate", gain, "stalled"], rows, 2)
    rows = [
        [answer.variant, pairing_name(gap, answer.figures.sides), points(gap.win_rate), signed(gap.score_gain)]
        for answer, gaps in answer_set.later
        for gap in gaps.pairs + (gaps.reverse_pairs or [])
    ]
    yield Grid(
        f"Paired differences from {answer_set.first.variant}",
        ["variant", "pairing", "points of win rate", gain],
        rows,
        2,
    )


def present_comparison(answer_set: AnswerSet[ComparisonFigures, ComparisonGaps]) -> Presentation:
    first, request, figures = answer_set.first, answer_set.first.request, answer_set.first.figures
    if answer_set.is_varied:
        body = list(_variants(answer_set))
    elif figures.ranking:
        body = list(_tournament(first, figures.ranking))
    else:
        body = [*(_duel(request, pair) for pair in figures.all_pairs), *_luck_and_events(request, figures.pairs[0])]
    size = ("up to " if figures.stopping.sequential else "") + "{} a pairing" if len(figures.pairs) > 1 else "{}"
    verdict = "" if answer_set.is_varied else conclusion(first)
    return present(
        answer_set,
        [*body, *explanation(request, figures), *_stopping(request, figures)],
        size,
        seated=False,
        conclusion=verdict,
    )
