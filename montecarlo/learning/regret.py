"""How much a list of steps gives away against a network's choices, over a sample of its decisions."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..analysis.options import seated
from ..core.conditions import Condition, Joined
from ..core.errors import InputError
from ..jit.bits import either, only, several, size
from ..jit.bitset import BitSet
from ..jit.kernel import kernel, routine
from ..jit.structs import Struct, struct
from ..kit.feature_words import Circumstance, Flag, Rank
from ..kit.features import COUNT, WINS_NOW, WORK, Column, Effort
from ..kit.info import GameInfo
from ..players.protocol import Player
from ..players.steps import Step, columns_in, read_when, tests_in
from ..players.weights import SCORE_PLACES
from ..simulation.setup import Setup
from ..simulation.tracing import Trace, TraceQuery, trace_parts

_MOST_REGRET = 2**SCORE_PLACES * 2  # a network is not taught how bad its blunders are
_COMMONEST = 0.97  # a test that holds more often than this, or fails that often, tells nothing apart


@dataclass(frozen=True)
class Draft:
    """A step while it is being mined."""

    preference: int  # twice the place of a move's feature, and 1 more for its least
    tests: tuple[int, ...] = ()


@struct
class _Sizes(Struct):
    decisions: int
    features: int
    place: int  # where a step is to go in


@kernel
def _kept(values: np.ndarray, width: int, first: int, moves: int, preference: int) -> int:
    """Here a move is its place among a decision's options."""
    kept, best, sign = 0, -(2**62), 1 - 2 * (preference % 2)
    for move in BitSet(moves):
        value = sign * values[(first + move) * width + preference // 2]
        kept = either(value > best, 0, kept) | either(value >= best, only(move), 0)
        best = max(best, value)
    return kept


@kernel
def _followed(values: np.ndarray, sizes: _Sizes, first: int, moves: int, preferences: np.ndarray, steps: int) -> int:
    for step in BitSet(steps):
        if several(moves):
            moves = _kept(values, sizes.features, first, moves, preferences[step])
    return moves


@kernel
def _mean_regret(regrets: np.ndarray, first: int, moves: int) -> int:
    total = 0
    for move in BitSet(moves):
        total += regrets[first + move]
    return total // size(moves)


@routine
def _follow_all(
    sizes: _Sizes,
    starts: np.ndarray,
    values: np.ndarray,
    preferences: np.ndarray,
    applying: np.ndarray,
    left: np.ndarray,
) -> None:
    """`applying` has, for each decision, the set of steps whose tests hold."""
    for case in range(sizes.decisions):
        moves = only(starts[case + 1] - starts[case]) - 1
        left[case] = _followed(values, sizes, starts[case], moves, preferences, applying[case])


@routine
def _try_all(
    sizes: _Sizes,
    starts: np.ndarray,
    values: np.ndarray,
    regrets: np.ndarray,
    preferences: np.ndarray,
    applying: np.ndarray,
    savings: np.ndarray,
) -> None:
    """Writes savings[decision, preference]: the regret that each would save, as one more step."""
    for case in range(sizes.decisions):
        first, earlier = starts[case], applying[case] & only(sizes.place) - 1
        moves = _followed(values, sizes, first, only(starts[case + 1] - first) - 1, preferences, earlier)
        if not several(moves):
            continue
        later = applying[case] - earlier
        usual = _followed(values, sizes, first, moves, preferences, later)
        for preference in range(2 * sizes.features):
            kept = _kept(values, sizes.features, first, moves, preference)
            if kept != moves:
                left = _followed(values, sizes, first, kept, preferences, later)
                if left != usual:
                    saved = _mean_regret(regrets, first, usual) - _mean_regret(regrets, first, left)
                    savings[2 * sizes.features * case + preference] = saved


def tests_of(column: Column, values: np.ndarray) -> list[str]:
    """In pairs, of which the second is the first's opposite."""
    words, name = column.feature.words, column.name
    if isinstance(words, Flag):
        return [name, f"not {name}"]
    marks = [
        mark for mark in np.unique(values).tolist()[:-1] if isinstance(words, Circumstance) and mark in words.marks
    ]
    written = [f"'{rank}'" for rank in words.ranks] if isinstance(words, Rank) else range(max(marks, default=0) + 2)
    return [test for mark in marks for test in (f"{name} <= {written[mark]}", f"{name} >= {written[mark + 1]}")]


def _holds(condition: Condition[str], values: Mapping[str, np.ndarray]) -> Any:
    if isinstance(condition, Joined):
        return (np.all if condition.needs_all else np.any)([_holds(part, values) for part in condition.parts], axis=0)
    value = values[condition.plus[0]] - sum(values[name] for name in condition.minus)
    return (condition.least <= value) & (value <= condition.most)


def where_holds(game: GameInfo, values: Mapping[str, np.ndarray], test: str) -> np.ndarray:
    return np.asarray(_holds(read_when(game, test), values))


def worded_columns(game: GameInfo, most: Effort = WORK) -> tuple[list[Column], list[Column]]:
    """Of the situation, and of a move."""
    situation, of_move = (
        [
            c
            for c in game.features.columns(of_move=kind).values()
            if c.feature.words and c.feature.effort.is_within(most)
        ]
        for kind in (False, True)
    )
    return situation, of_move


def _traced(setup: Setup, query: TraceQuery, decisions: int, threads: int) -> Trace:
    parts = list[Trace]()
    with closing(trace_parts(setup, query, range(decisions), threads)) as coming:
        for part in coming:
            parts.append(part)
            if sum(len(each.decisions) for each in parts) >= decisions:
                break
    return Trace.joined(parts)


class Sample:
    """Decisions of a network's own play, in the features that have words. It has the tests of the `known` steps too."""

    def __init__(
        self,
        setup: Setup,
        network: Player,
        decisions: int,
        threads: int,
        known: Sequence[Step],
        *,
        only_known: bool = False,
        effort: Effort = COUNT,
    ) -> None:
        situation, of_move = worded_columns(setup.game, effort)
        if only_known:
            used = {column.name for step in known for column in columns_in(setup.game, step)}
            columns = (setup.game.features.columns(of_move=kind).values() for kind in (False, True))
            situation, of_move = ([column for column in each if column.name in used] for each in columns)
        else:
            of_move = [column for column in of_move if column.name != WINS_NOW]  # that step is never left to choice
        self.features, self.setup = [column.name for column in of_move], seated(setup, [network])
        query = TraceQuery([column.name for column in situation], self.features, judge=network)
        self.trace = trace = _traced(self.setup, query, decisions, threads)
        if not len(self):
            raise InputError("Nobody ever has a choice at this table, so there is no playbook to find.")
        self.starts = np.concatenate([[0], np.cumsum(trace.decisions["options"])])
        merits = trace.options["merit"]
        self.regrets = np.minimum(np.maximum.reduceat(merits, self.starts[:-1])[trace.owners] - merits, _MOST_REGRET)

        values = dict(zip(query.situation, trace.situation.T, strict=True))

        holding = partial(where_holds, setup.game, values)
        tests = {test: holding(test) for column in situation for test in tests_of(column, values[column.name])}
        tests = {test: holds for test, holds in tests.items() if 1 - _COMMONEST < holds.mean() < _COMMONEST}
        tests |= {test: holding(test) for step in known for test in tests_in(step)}
        self.tests = list(tests)
        # By decision and test, with one more that always holds.
        self.holds = np.array([*tests.values(), np.ones(len(self), bool)]).T.astype(np.float32, order="C")

    def __len__(self) -> int:
        return len(self.trace.decisions)

    def step(self, draft: Draft) -> Step:
        return Step(
            self.features[draft.preference // 2],
            draft.preference % 2 == 0,
            " and ".join(self.tests[test] for test in sorted(draft.tests)),
        )

    def draft(self, step: Step) -> Draft:
        return Draft(
            2 * self.features.index(step.feature) + (not step.most),
            tuple(sorted(map(self.tests.index, tests_in(step)))),
        )

    def _arguments(self, drafts: Sequence[Draft]) -> tuple[_Sizes, np.ndarray, np.ndarray]:
        applying = np.zeros(len(self), np.int64)
        for place, draft in enumerate(drafts):
            applying |= self.holds[:, list(draft.tests)].all(axis=1).astype(np.int64) << place
        sizes = _Sizes(decisions=len(self), features=len(self.features))
        return sizes, np.array([draft.preference for draft in drafts], np.int64), applying

    def left(self, drafts: Sequence[Draft]) -> np.ndarray:
        """By decision, the set of the places of the options that these steps leave."""
        (sizes, preferences, applying), left = self._arguments(drafts), np.zeros(len(self), np.int64)
        _follow_all(sizes, self.starts, self.trace.of_move, preferences, applying, left)
        return left

    def regret_by_decision(self, drafts: Sequence[Draft]) -> np.ndarray:
        left, owners = self.left(drafts), self.trace.owners
        kept = left[owners] >> (np.arange(len(owners)) - self.starts[owners]) & 1
        regrets: np.ndarray = np.add.reduceat(kept * self.regrets, self.starts[:-1]) / np.bitwise_count(left)
        return regrets

    def regret(self, drafts: Sequence[Draft]) -> float:
        return float(self.regret_by_decision(drafts).sum())

    def savings(self, drafts: Sequence[Draft], place: int) -> np.ndarray:
        """[decision, preference], for a step without tests that goes in at a place."""
        sizes, preferences, applying = self._arguments(drafts)
        sizes.place, savings = place, np.zeros((len(self), 2 * len(self.features)), np.int32)
        _try_all(sizes, self.starts, self.trace.of_move, self.regrets, preferences, applying, savings)
        return savings
