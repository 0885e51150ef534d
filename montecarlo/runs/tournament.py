"""`compare`: which strategy is better, and by how much."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from typing import Any

from ..core.errors import InputError
from ..core.files import PathLike
from ..core.text import fold, real_number, whole_number
from ..engine.measures import ONE
from ..engine.setup import Setup
from ..games.catalog import find_game
from ..players.function import distinct_labels
from ..players.specs import as_list, built_in
from ..questions.result import Comparison
from ..stats.estimators import Estimate, differences, estimate, evaluate, moments
from ..stats.intervals import ALPHA, anytime_quantile, confidence_sequence, next_look, normal_quantile
from .duels import Duel
from .options import MOST_GAMES, Count, RulesGiven, Variant, Vary, heading, read_variants
from .rows import RowLayout, RowSource
from .run import Conduct
from .standings import cycles, ranking
from .studies import Runner, Study
from .variants import side_by_side

MARGIN = 0.005
_CAP, _CAP_WITH_SEARCH = 2_000_000, 4_000
_FIRST_LOOK, _FIRST_LOOK_WITH_SEARCH = 2000, 32  # shuffles; enough to say by how much, where that is cheap
_MIRRORED = {"better": "worse", "worse": "better"}


@dataclass(frozen=True)
class Judging:
    alpha: float  # for each pairing
    margin: float
    sequential: bool

    def quantile(self, shuffles: int) -> float:
        return anytime_quantile(max(shuffles, 1), self.alpha) if self.sequential else normal_quantile(self.alpha)

    def win_rate(self, study: Study, duel: Duel) -> Estimate:
        figure, sums = duel.win_rate, study.sums
        found = estimate(figure, sums, self.quantile(study.n))
        if self.sequential and study.n:
            wins, squares = sums(figure.top, ONE) / figure.scale, sums(figure.top, figure.top) / figure.scale**2
            low, high = confidence_sequence(study.n, wins, squares, self.alpha)
            found["low"], found["high"] = low, min(high, figure.most)
        return found

    def verdict(self, win_rate: Estimate, fair: float) -> str:
        if win_rate["low"] is None:
            return "undecided"
        if win_rate["low"] > fair or win_rate["high"] < fair:
            return "better" if win_rate["low"] > fair else "worse"
        return (
            "equal" if fair - self.margin < win_rate["low"] and win_rate["high"] < fair + self.margin else "undecided"
        )


class Pairing:
    """One strategy against another, in each variant."""

    def __init__(self, variants: Sequence[Variant], a: int, b: int, labels: list[list[str]], rows: bool) -> None:
        setups: list[Setup] = []
        self.places, self.names = (a, b), [(names[a], names[b]) for names in labels]
        self.duels = [Duel.add_to(setups, table, named[a], named[b]) for _, table, named in variants]
        trees = [
            {"win_rate": d.win_rate, "score_gain": d.score_gain, "stalled": d.stalled, "events": d.event_figures()}
            for d in self.duels
        ]
        headlines = [{key: tree[key] for key in ("win_rate", "score_gain", "stalled")} for tree in trees]
        alone = [[games.win_rate(side) for side, games in enumerate(duel.tables)] for duel in self.duels]
        sources = [
            RowSource(
                games, ({"variant": v[0]} if v[0] else {}) | {"a": a, "b": b, "a_side": side}, side, len(duel.tables)
            )
            for v, duel, (a, b) in zip(variants, self.duels, self.names, strict=True)
            for side, games in enumerate(duel.tables)
        ]
        tree = {"variants": trees, "differences": [differences(h, headlines[0]) for h in headlines[1:]], "alone": alone}
        self.study = Study(setups, tree, rows=RowLayout(sources) if rows else None)

    def shuffles_needed(self, judging: Judging) -> float:
        """A rough guess; 0 once every verdict is in."""
        needed = 0.0
        for duel in self.duels:
            found, fair = judging.win_rate(self.study, duel), float(duel.fair)
            if judging.verdict(found, fair) == "undecided":
                gap = abs(found["value"] - fair)
                reach = (found["high"] - found["low"]) / 2 / max(gap, judging.margin - gap, 1e-6)
                needed = max(needed, self.study.n * max(reach * reach, 1.1))
        return needed

    def _saving(self, variant: int) -> float | None:
        """How many times as many games the same precision would take with a fresh shuffle for each."""
        sums, alone = self.study.sums, self.study.tree["alone"][variant]
        paired = moments(self.duels[variant].win_rate, sums)
        unpaired = sum(found[1] for figure in alone if (found := moments(figure, sums))) / len(alone) ** 2
        return float(unpaired / paired[1]) if paired and paired[1] else None

    def result(self, variant: int, judging: Judging) -> dict[str, Any]:
        study, duel, (a, b) = self.study, self.duels[variant], self.names[variant]
        figures = evaluate(study.tree["variants"][variant], study.sums, judging.quantile(study.n))
        win_rate, fair = judging.win_rate(study, duel), float(duel.fair)
        return {
            "a": a,
            "b": b,
            "win_rate": win_rate,
            "fair": fair,
            "score_gain": figures["score_gain"],
            "verdict": judging.verdict(win_rate, fair),
            "n": study.n * len(duel.tables),
            "pairing_saving": self._saving(variant),
            "stalled": figures["stalled"],
            "events": figures["events"],
        }


def _flipped(found: Estimate, about: float) -> Estimate:
    pairs = zip(("value", "low", "high"), ("value", "high", "low"), strict=True)
    return {key: None if found[other] is None else about - found[other] for key, other in pairs}


def _mirror(pair: dict[str, Any]) -> dict[str, Any]:
    """With two sides, b against a is the same games."""
    events = {
        n: {"a": e["b"], "b": e["a"], "difference": _flipped(e["difference"], 0)} for n, e in pair["events"].items()
    }
    changed = {"a": pair["b"], "b": pair["a"], "verdict": _MIRRORED.get(pair["verdict"], pair["verdict"])}
    return (
        pair
        | changed
        | {"win_rate": _flipped(pair["win_rate"], 1), "score_gain": _flipped(pair["score_gain"], 0), "events": events}
    )


class Tournament:
    """Every pairing of the strategies that the variants name."""

    def __init__(self, variants: Sequence[Variant], margin: float, sequential: bool, rows: bool = False) -> None:
        self.variants, count = variants, len(variants[0][2])
        self.labels = [distinct_labels(named) for _, _, named in variants]
        two_sided = all(len(table.sides) == 2 for _, table, _ in variants)
        self.mirrored = count > 2 and two_sided
        order = list((combinations if two_sided or count == 2 else permutations)(range(count), 2))
        self.listed = [Pairing(variants, a, b, self.labels, rows) for a, b in order]
        self.reverse = [Pairing(variants, 1, 0, self.labels, False)] if count == 2 and not two_sided else []
        self.pairings = self.listed + self.reverse
        self.first_look = _FIRST_LOOK_WITH_SEARCH if any(s.searches for s in variants[0][2]) else _FIRST_LOOK
        # A conclusion needs the reverse pairing's verdict as well, so that adds no chance of a false one.
        self.judging = Judging(ALPHA / (len(order) * len(variants)), margin, sequential)

    def play(self, runner: Runner, most: int) -> None:
        """The pairings advance together, so that a partial result covers them all."""
        look = 0
        while look < most:
            look = min(next_look(look, self.first_look) if self.judging.sequential else max(16 * look, 64), most)
            needs = {pairing: self._need(pairing, most) for pairing in self.pairings}
            left = sum(max(need - p.study.n, 0) * len(p.study.job.setups) for p, need in needs.items())
            runner.expected = int(runner.played + left)
            for pairing in (pairing for pairing, need in needs.items() if need):
                runner.play(pairing.study, look)
            if not any(needs.values()):
                return

    def _need(self, pairing: Pairing, most: int) -> float:
        at_look = pairing.study.n == next_look(pairing.study.n - 1, self.first_look)
        return min(pairing.shuffles_needed(self.judging), most) if self.judging.sequential and at_look else most

    def result(self, partial: bool, stopping: dict[str, Any]) -> dict[str, Any]:
        results = []
        for place, ((_, table, _), labels) in enumerate(zip(self.variants, self.labels, strict=True)):
            pairs = [pairing.result(place, self.judging) for pairing in self.listed]
            if self.mirrored:
                pairs = sorted([*pairs, *map(_mirror, pairs)], key=lambda p, at=labels.index: (at(p["a"]), at(p["b"])))  # type: ignore[misc]
            result = heading("compare", table, max(pair["n"] for pair in pairs), partial, labels)
            result |= {"pairs": pairs, "stopping": stopping, "comparisons": round(ALPHA / self.judging.alpha)}
            if self.reverse and len(table.sides) > 2:
                result["reverse_pairs"] = [pairing.result(place, self.judging) for pairing in self.reverse]
            if len(labels) > 2:
                ranked = ranking(labels, pairs)
                beats = {entry["strategy"]: entry["beats"] for entry in ranked}
                result |= {"ranking": ranked, "cycles": cycles({label: beats[label] for label in labels})}
            results.append(result)
        groups = {"pairs": self.listed} | ({"reverse_pairs": self.reverse} if self.reverse else {})
        gaps = [
            {key: [self._gap(pairing, place) for pairing in pairings] for key, pairings in groups.items()}
            for place in range(1, len(results))
        ]
        return side_by_side([label for label, _, _ in self.variants], results, gaps)

    def _gap(self, pairing: Pairing, variant: int) -> dict[str, Any]:
        study, (a, b) = pairing.study, pairing.names[variant]
        return {
            "a": a,
            "b": b,
            **evaluate(study.tree["differences"][variant - 1], study.sums, self.judging.quantile(study.n)),
        }


def _entrants(game: str, given: Sequence[object]) -> list[object]:
    quick = [name for name, strategy in built_in(find_game(game)).items() if not strategy.searches]
    specs = [spec for item in given for spec in as_list(item)]
    if any(isinstance(spec, str) and fold(spec) == "all" for spec in specs):
        specs = [
            *quick,
            *(spec for spec in specs if not (isinstance(spec, str) and fold(spec) in ("all", *map(fold, quick)))),
        ]
    if len(specs) < 2:
        raise InputError(f"Name two or more strategies to compare, or all. Choices: {', '.join(quick)}, search.")
    return specs


def compare(
    game: str,
    *strategies: object,
    players: Count = None,
    rules: RulesGiven = None,
    deals: Count = None,
    matches: Count = None,
    unit: str | None = None,
    seed: Count = None,
    margin: float | str = MARGIN,
    cap: Count = None,
    vary: Vary = None,
    rows: bool | PathLike | None = False,
    threads: Count = None,
    scheduler: Any = None,
    interpret: bool = False,
    save: PathLike | None = None,
    resume: PathLike | None = None,
) -> Comparison:
    """Plays strategies against each other on the same shuffles in every rotation. "all" is every built-in but search.

    Without `deals` or `matches`, a pairing plays until one is shown better, or the gap in win rate is shown to be
    within `margin`, or `cap` games are played.
    """
    conduct = Conduct(threads, scheduler, rows, save, resume)
    unit, n = conduct.size(deals, matches, unit, "match")
    if n and cap is not None:
        raise InputError(
            "A cap limits a comparison that stops by itself; with a number of deals or matches it has no use."
        )
    variants = read_variants(game, players, rules, unit, conduct.seed(seed), _entrants(game, strategies), vary)
    variants = [(label, replace(table, interpret=interpret), named) for label, table, named in variants]
    usual_cap = _CAP_WITH_SEARCH if any(strategy.searches for strategy in variants[0][2]) else _CAP
    limit = n or (usual_cap if cap is None else whole_number(cap, "The cap", 1, MOST_GAMES))
    margin = real_number(margin, "The margin (a fraction of all games, so half a point is 0.005)", 0, 0.25)
    tournament, shuffles = Tournament(variants, margin, not n, bool(rows)), math.ceil(limit / len(variants[0][1].sides))
    stopping = {"sequential": not n, "margin": margin, "cap": None if n else limit}
    return conduct.run(
        Comparison,
        "compare",
        [pairing.study for pairing in tournament.pairings],
        {"way of stopping": "a fixed size" if n else "at the verdict", "margin": None if n else margin},
        shuffles,
        lambda runner: tournament.play(runner, shuffles),
        lambda partial: tournament.result(partial, stopping),
    )
