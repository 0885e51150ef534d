"""The figures of `compare`, and who is better than whom.

With three or more sides, one A among Bs and one B among As are different games, and each strategy may gain, or lose,
just by being the odd one out. So A is better than B only if it gains among Bs and B loses among As.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..stats.estimate import Estimate, mean_of
from ..stats.verdicts import Verdict
from .duels import EventGap
from .json_form import column

_MIRRORED = {Verdict.BETTER: Verdict.WORSE, Verdict.WORSE: Verdict.BETTER}
_BOTH_WAYS = {
    (Verdict.BETTER, Verdict.WORSE): Verdict.BETTER,
    (Verdict.WORSE, Verdict.BETTER): Verdict.WORSE,
    (Verdict.EQUAL, Verdict.EQUAL): Verdict.EQUAL,
    (Verdict.BETTER, Verdict.BETTER): Verdict.ODD_ONE_GAINS,
    (Verdict.WORSE, Verdict.WORSE): Verdict.ODD_ONE_LOSES,
}


@dataclass(frozen=True, kw_only=True)
class Pair:
    """`a` on one side, and `b` on all the others."""

    a: str = column("subject")
    b: str = column("against")
    win_rate: Estimate
    fair: float
    score_gain: Estimate
    verdict: Verdict
    n: int = column("n")
    pairing_saving: float | None  # how many times as many games fresh shuffles would take for the same precision
    stalled: Estimate
    events: dict[str, EventGap]

    @property
    def sides(self) -> int:
        return round(1 / self.fair)

    def mirrored(self) -> "Pair":
        """With two sides, b against a is the same games."""
        return replace(
            self,
            a=self.b,
            b=self.a,
            win_rate=self.win_rate.taken_from(1),
            score_gain=self.score_gain.taken_from(0),
            verdict=_MIRRORED.get(self.verdict, self.verdict),
            events={name: EventGap(e.b, e.a, e.difference.taken_from(0)) for name, e in self.events.items()},
        )


@dataclass(frozen=True, kw_only=True)
class PairGap:
    """A pair's figures in one variant, less those in the first."""

    a: str = column("subject")
    b: str = column("against")
    win_rate: Estimate
    score_gain: Estimate
    stalled: Estimate


@dataclass(frozen=True)
class ComparisonGaps:
    pairs: list[PairGap]
    reverse_pairs: list[PairGap] | None = None


@dataclass(frozen=True, kw_only=True)
class Placing:
    strategy: str = column("subject")
    win_rate: Estimate  # among the others, on average
    beats: list[str]
    rival_win_rate: Estimate | None = None  # theirs among it; 0.1.0 did not give it


@dataclass(frozen=True, kw_only=True)
class Disagreement:
    """One kind of decision at which the first strategy, A, plays otherwise than B would."""

    text: str = column("subject")
    share: Estimate  # of A's decisions
    gain: Estimate  # of A's move over B's, each time: in the chance of winning, or else in score
    replay: str  # how to watch a game that has one
    move: int  # its number there, from 1
    a_plays: str
    b_plays: str


@dataclass(frozen=True)
class Stopping:
    sequential: bool
    margin: float
    cap: int | None


@dataclass(frozen=True)
class ComparisonFigures:
    pairs: list[Pair]
    stopping: Stopping
    comparisons: int  # how many win rates' intervals hold at once
    reverse_pairs: list[Pair] | None = None
    ranking: list[Placing] | None = None
    cycles: list[list[str]] | None = None
    disagreements: list[Disagreement] | None = None  # the costliest first
    gains_in: str | None = None  # what theirs are of: "win" or "score"

    @property
    def all_pairs(self) -> list[Pair]:
        return self.pairs + (self.reverse_pairs or [])

    @property
    def sides(self) -> int:
        return self.pairs[0].sides


def both_ways(pair: Pair, reverse: Pair) -> Verdict:
    return _BOTH_WAYS.get((pair.verdict, reverse.verdict), Verdict.UNDECIDED)


def standings(pairs: Sequence[Pair]) -> dict[tuple[str, str], Verdict]:
    """For every two strategies, in both orders."""
    by_names = {(pair.a, pair.b): pair for pair in pairs}
    return {(a, b): both_ways(pair, by_names[b, a]) for (a, b), pair in by_names.items()}


def ranking(labels: Sequence[str], pairs: Sequence[Pair]) -> list[Placing]:
    """By what a strategy wins among the others, less what they win among it."""
    verdicts, edges = standings(pairs), {}
    for label in labels:
        own = mean_of([pair.win_rate for pair in pairs if pair.a == label])
        theirs = mean_of([pair.win_rate for pair in pairs if pair.b == label])
        beats = [other for other in labels if verdicts.get((label, other)) == Verdict.BETTER]
        edges[label] = (
            theirs.or_zero - own.or_zero,
            Placing(strategy=label, win_rate=own, beats=beats, rival_win_rate=theirs),
        )
    return [rank for _, rank in sorted(edges.values(), key=lambda entry: entry[0])]


def cycles(beats: Mapping[str, Sequence[str]]) -> list[list[str]]:
    """Groups in which each strategy beats, through the others, every other."""
    reach = {a: set(beaten) for a, beaten in beats.items()}
    for middle in beats:
        reach = {a: beaten | reach[middle] if middle in beaten else beaten for a, beaten in reach.items()}
    groups = {tuple(b for b in beats if b in reach[a] and a in reach[b]) for a in beats}
    return sorted(list(group) for group in groups if group)
