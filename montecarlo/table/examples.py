"""Positions from real play in which one step of a playbook makes the difference, and the champion agrees with it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..learning.drafting import without
from ..learning.regret import Sample
from ..learning.table_players import player_for
from ..players.specs import CHAMPION
from ..players.steps import Step
from ..simulation.setup import Setup
from .play import Play, watch

_DECISIONS = 6000
_FEW_MOVES = 4
_MOST_STEPS = 60  # a set of them is one word
_TELLING = 0.8  # of the positions that would do, how many gain less than the one shown


@dataclass(frozen=True)
class Example:
    step: int  # its place
    game: Play  # at the decision
    values: dict[int, int]  # of the step's feature, by each move that the steps above have left
    kept: list[int]
    is_flag: bool  # the feature is only ever 0 or 1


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
        bool(np.isin(column, (0, 1)).all()),
    )


def find_examples(setup: Setup, steps: Sequence[Step], count: int, threads: int) -> list[Example]:
    """Of the steps that save the most, in the playbook's order."""
    steps = steps[:_MOST_STEPS]
    if not steps:
        return []
    sample = Sample(setup, player_for(setup, CHAMPION), _DECISIONS, threads, steps, only_known=True)
    drafts = tuple(map(sample.draft, steps))
    whole = sample.regret_by_decision(drafts)
    saved = {place: sample.regret_by_decision(without(drafts, [place])) - whole for place in range(len(steps))}
    found = (_example(sample, steps, place, saved[place]) for place in sorted(saved, key=lambda p: -saved[p].sum()))
    return sorted([example for example in found if example][:count], key=lambda example: example.step)
