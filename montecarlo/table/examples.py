"""What a playbook's steps do in the champion's own games: which matter most, and positions that show each at work."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..kit.features import GLANCE, WINS_NOW
from ..learning.drafting import without
from ..learning.regret import Sample
from ..learning.table_players import player_for
from ..players.specs import CHAMPION
from ..players.steps import MOST_FIRST_STEPS, Step, effort_of
from ..simulation.setup import Setup
from .play import Play, watch

_DECISIONS = 6000
_FEW_MOVES = 4
_MOST_CANDIDATES = 10  # for the steps to learn first
_MOST_STEPS = 60  # a set of them is one word
_TELLING = 0.8  # of the positions that would do, how many gain less than the one shown


@dataclass(frozen=True)
class Example:
    step: int  # its place
    game: Play  # at the decision
    values: dict[int, int]  # of the step's feature, by each move that the steps above have left
    kept: list[int]


def _example(sample: Sample, steps: Sequence[Step], place: int, saved: np.ndarray) -> Example | None:
    drafts, trace = tuple(map(sample.draft, steps)), sample.trace
    before, after = sample.left(drafts[:place]), sample.left(drafts[: place + 1])
    fitting = (saved > 0) & (before != after) & (sample.regret_by_decision(drafts) == 0)
    for wish in (np.bitwise_count(before) <= _FEW_MOVES, np.bitwise_count(after) == 1):
        fitting = fitting & wish if (fitting & wish).any() else fitting
    if not len(cases := np.flatnonzero(fitting)):
        return None
    case = cases[np.argsort(saved[cases], kind="stable")[int(_TELLING * len(cases))]]
    decision, options = trace.decisions[case], slice(*sample.starts[case : case + 2])
    column = trace.of_move[:, sample.features.index(steps[place].feature)]
    moves, values = trace.options["move"][options].tolist(), column[options].tolist()
    return Example(
        place,
        watch(sample.setup, int(decision["index"]), int(decision["number"])),
        {move: values[k] for k, move in enumerate(moves) if before[case] >> k & 1},
        [move for k, move in enumerate(moves) if after[case] >> k & 1],
    )


class Lesson:
    def __init__(self, setup: Setup, steps: Sequence[Step], threads: int) -> None:
        self._game, self._steps = setup.game, steps[:_MOST_STEPS]
        self._marked = [place for place, step in enumerate(steps) if step.first]
        self._saved: dict[int, np.ndarray] = {}  # by step, the regret that it saves at each decision
        if steps:
            self._sample = Sample(setup, player_for(setup, CHAMPION), _DECISIONS, threads, self._steps, only_known=True)
            self._drafts = tuple(map(self._sample.draft, self._steps))
            whole, regrets = self._sample.regret_by_decision(self._drafts), self._sample.regret_by_decision
            self._saved = {place: regrets(without(self._drafts, [place])) - whole for place in range(len(self._steps))}
        self.by_need = sorted(self._saved, key=lambda place: -self._saved[place].sum())

    def first_steps(self) -> list[int]:
        """The places of those that the playbook marks, or else of the best few that need no counting."""
        easy = [place for place in self.by_need if effort_of(self._game, self._steps[place]) == GLANCE]
        if self._marked or not easy:
            return self._marked
        winning = [place for place in easy if self._steps[place] == Step(WINS_NOW, True)][:1]
        others = [place for place in easy if place not in winning][:_MOST_CANDIDATES]
        counts = range(not winning, MOST_FIRST_STEPS - len(winning) + 1)
        choices = (sorted([*winning, *some]) for count in counts for some in itertools.combinations(others, count))
        return min(choices, key=lambda places: self._sample.regret([self._drafts[place] for place in places]))

    def examples(self, count: int) -> list[Example]:
        """Of the steps that save the most, in the playbook's order. The champion agrees with each."""
        found = (_example(self._sample, self._steps, place, self._saved[place]) for place in self.by_need)
        with_cards = (example for example in found if example and example.game.view()._hand)
        return sorted(itertools.islice(with_cards, count), key=lambda example: example.step)
