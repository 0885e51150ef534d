"""Plays every pairing of some strategies, to a fixed size or until each has its verdict."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

from ..players.protocol import cost_of, distinct_labels
from ..simulation.measures import ONE
from ..simulation.setup import Setup
from ..simulation.tally import Sums
from ..stats.estimate import Estimate
from ..stats.estimators import estimate, moments
from ..stats.intervals import ALPHA, anytime_quantile, confidence_sequence, next_look, normal_quantile
from ..stats.planning import differences, filled, planned
from ..stats.verdicts import Verdict, verdict_on
from .answers import Answer, AnswerSet
from .duels import Duel
from .request import Naming, Request
from .rows import Details, RowLayout, RowSource
from .standings import ComparisonFigures, ComparisonGaps, Pair, PairGap, Stopping, cycles, ranking
from .studies import Runner, Study
from .variants import Variant

_FIRST_LOOK, _EARLIEST_FIRST_LOOK = 2000, 32  # shuffles; enough to say by how much, where that is cheap


@dataclass(frozen=True)
class VerdictRule:
    alpha: float  # for each pairing
    margin: float
    sequential: bool

    def quantile(self, shuffles: int) -> float:
        return anytime_quantile(max(shuffles, 1), self.alpha) if self.sequential else normal_quantile(self.alpha)

    def win_rate(self, sums: Sums, duel: Duel) -> Estimate:
        ratio = duel.win_rate
        found = estimate(ratio, sums, self.quantile(sums.n))
        if not (self.sequential and sums.n):
            return found
        wins, squares = sums(ratio.top, ONE) / ratio.scale, sums(ratio.top, ratio.top) / ratio.scale**2
        low, high = confidence_sequence(sums.n, wins, squares, self.alpha)
        return Estimate(found.value, low, min(high, ratio.most))


class Pairing:
    """One strategy against another, in each variant."""

    def __init__(
        self, variants: Sequence[Variant], a: int, b: int, labels: list[list[str]], rows: Details | None
    ) -> None:
        setups: list[Setup] = []
        self.duels = [Duel.add_to(setups, variant.setup, variant.named[a], variant.named[b]) for variant in variants]
        self._levels = [
            PairGap(
                a=names[a],
                b=names[b],
                win_rate=planned(duel.win_rate),
                score_gain=planned(duel.score_gain),
                stalled=planned(duel.stalled),
            )
            for names, duel in zip(labels, self.duels, strict=True)
        ]
        self._events = [duel.event_gaps() for duel in self.duels]
        self._gaps = [differences(level, self._levels[0]) for level in self._levels[1:]]
        self._alone = [[games.win_rate(side) for side, games in enumerate(duel.tables)] for duel in self.duels]
        self.sources: list[RowSource] = []
        for variant, duel, level in zip(variants, self.duels, self._levels, strict=True):
            names = ({"variant": variant.label} if variant.label else {}) | {"a": level.a, "b": level.b}
            self.sources += [
                RowSource(g, {**names, "a_side": s}, s, len(duel.tables)) for s, g in enumerate(duel.tables)
            ]
        outline = [self._levels, self._events, self._gaps, [list(map(planned, rates)) for rates in self._alone]]
        self.study = Study(setups, outline, rows=RowLayout(self.sources, rows) if rows else None)

    def shuffles_needed(self, rule: VerdictRule) -> float:
        """A rough guess; 0 once every verdict is in."""
        needed = 0.0
        for duel in self.duels:
            found, fair = rule.win_rate(self.study.sums, duel), float(duel.fair)
            if verdict_on(found, fair, rule.margin) == Verdict.UNDECIDED:
                gap = abs(found.value - fair)
                reach = (found.high - found.low) / 2 / max(gap, rule.margin - gap, 1e-6)
                needed = max(needed, self.study.n * max(reach * reach, 1.1))
        return needed

    def _saving(self, variant: int) -> float | None:
        sums, alone = self.study.sums, self._alone[variant]
        paired = moments(self.duels[variant].win_rate, sums)
        unpaired = sum(found[1] for ratio in alone if (found := moments(ratio, sums))) / len(alone) ** 2
        return float(unpaired / paired[1]) if paired and paired[1] else None

    def pair(self, variant: int, rule: VerdictRule) -> Pair:
        sums, duel, level, z = self.study.sums, self.duels[variant], self._levels[variant], rule.quantile(self.study.n)
        win_rate, fair = rule.win_rate(sums, duel), float(duel.fair)
        return Pair(
            a=level.a,
            b=level.b,
            win_rate=win_rate,
            fair=fair,
            score_gain=filled(level.score_gain, sums, z),
            verdict=verdict_on(win_rate, fair, rule.margin),
            n=sums.n * len(duel.tables),
            pairing_saving=self._saving(variant),
            stalled=filled(level.stalled, sums, z),
            events=filled(self._events[variant], sums, z),
        )

    def gap(self, variant: int, rule: VerdictRule) -> PairGap:
        return filled(self._gaps[variant - 1], self.study.sums, rule.quantile(self.study.n))


class Tournament:
    """Every pairing of the strategies that the variants name."""

    def __init__(self, variants: Sequence[Variant], stopping: Stopping, rows: Details | None = None) -> None:
        self.variants, self.stopping, count = variants, stopping, len(variants[0].named)
        self.labels = [distinct_labels(variant.named) for variant in variants]
        two_sided = all(len(variant.setup.sides) == 2 for variant in variants)
        self.mirrored = count > 2 and two_sided
        order = list((combinations if two_sided or count == 2 else permutations)(range(count), 2))
        self.listed = [Pairing(variants, a, b, self.labels, rows) for a, b in order]
        self.reverse = [Pairing(variants, 1, 0, self.labels, None)] if count == 2 and not two_sided else []
        self.pairings = self.listed + self.reverse
        self.first_look = max(_FIRST_LOOK // cost_of(variants[0].named), _EARLIEST_FIRST_LOOK)
        # A conclusion needs the reverse pairing's verdict as well, so that adds no chance of a false one.
        self.comparisons = len(order) * len(variants)
        self.rule = VerdictRule(ALPHA / self.comparisons, stopping.margin, stopping.sequential)

    def play(self, runner: Runner, most: int) -> None:
        """The pairings advance together, so that a partial result covers them all."""
        look = 0
        while look < most:
            look = min(next_look(look, self.first_look) if self.rule.sequential else max(16 * look, 64), most)
            needs = {pairing: self._need(pairing, most) for pairing in self.pairings}
            left = sum(max(need - p.study.n, 0) * len(p.study.job.setups) for p, need in needs.items())
            runner.expected = int(runner.played + left)
            for pairing in (pairing for pairing, need in needs.items() if need):
                runner.play(pairing.study, look)
            if not any(needs.values()):
                return

    def _need(self, pairing: Pairing, most: int) -> float:
        at_look = pairing.study.n == next_look(pairing.study.n - 1, self.first_look)
        return min(pairing.shuffles_needed(self.rule), most) if self.rule.sequential and at_look else most

    def _figures(self, variant: int) -> ComparisonFigures:
        labels, pairs = self.labels[variant], [pairing.pair(variant, self.rule) for pairing in self.listed]
        if self.mirrored:
            pairs = sorted([*pairs, *map(Pair.mirrored, pairs)], key=lambda p: (labels.index(p.a), labels.index(p.b)))
        if len(labels) == 2:
            reverse = [pairing.pair(variant, self.rule) for pairing in self.reverse if pairs[0].sides > 2]
            return ComparisonFigures(pairs, self.stopping, self.comparisons, reverse or None)
        ranks = ranking(labels, pairs)
        beats = {rank.strategy: rank.beats for rank in ranks}
        circles = cycles({label: beats[label] for label in labels})
        return ComparisonFigures(pairs, self.stopping, self.comparisons, ranking=ranks, cycles=circles)

    def answer_set(self, naming: Naming, partial: bool = False) -> AnswerSet[ComparisonFigures, ComparisonGaps]:
        answers = []
        for place, (variant, labels) in enumerate(zip(self.variants, self.labels, strict=True)):
            figures, request = self._figures(place), Request.of("compare", variant.setup, naming, labels)
            answers.append(Answer(request, max(pair.n for pair in figures.pairs), partial, figures, variant.label))
        gaps = [
            ComparisonGaps(
                [pairing.gap(place, self.rule) for pairing in self.listed],
                [pairing.gap(place, self.rule) for pairing in self.reverse] or None,
            )
            for place in range(1, len(answers))
        ]
        return AnswerSet(answers, gaps)
