"""`tune`: better values for a strategy's parameters."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..analysis.answers import AnswerSet
from ..analysis.options import Count, read_setup, read_size, usual_size
from ..analysis.rules_files import RulesGiven
from ..analysis.studies import Runner
from ..core.progress import ProgressBar
from ..core.text import pick, whole_number
from ..games.catalog import Named
from ..learning.table_players import player_for
from ..learning.tuning import Objective, Space, TuningFigures, tune_parameters
from ..players.protocol import Player
from ..text.tidy import wide_row
from .result import Result

if TYPE_CHECKING:
    import pandas as pd

_GENERATIONS = 25
_OBJECTIVES = {"win": Objective.WIN, "score": Objective.SCORE}


class Tuning(Result[TuningFigures, None]):
    def __init__(self, answer_set: AnswerSet[TuningFigures, None], strategy: Player) -> None:
        super().__init__(answer_set)
        self.strategy = strategy  # with the tuned parameters

    @property
    def spec(self) -> str:
        return self._answer_set.first.figures.spec

    @property
    def parameters(self) -> pd.DataFrame:
        return self._frame(["parameter"], lambda a: (wide_row(p, parameter=n) for n, p in a.figures.parameters.items()))


def tune(
    game: Named,
    strategy: object = None,
    *,
    against: object = None,
    only: str | Sequence[str] | None = None,
    objective: str = "win",
    generations: Count = _GENERATIONS,
    players: Count = None,
    rules: RulesGiven = None,
    deals: Count = None,
    matches: Count = None,
    unit: str | None = None,
    seed: Count = None,
    threads: Count = None,
    scheduler: Any = None,
    interpret: bool = False,
) -> Tuning:
    """Searches for parameters that do better against a rival, by default `expert`.

    `deals` or `matches` is how many each candidate plays. `objective` is "win" or "score". The parameters tuned are
    those in `only`, or else those with declared ranges, or else every numeric one.
    """
    unit, n = read_size(deals, matches, unit, "match")
    setup = replace(read_setup(game, players, rules, unit, seed), interpret=interpret)
    start, rival = player_for(setup, strategy), player_for(setup, against or None)
    space, aim = Space(start, only), _OBJECTIVES[pick(objective, _OBJECTIVES, "objective")]
    rounds = whole_number(generations, "The number of generations", 1, 10_000)
    shuffles = math.ceil((n or usual_size(replace(setup, lineup=(rival,))) / 40) / len(setup.sides))
    with Runner(ProgressBar(f"{setup.game.title}: tune"), threads, scheduler) as runner:
        answer, tuned = tune_parameters(setup, space, rival, aim, rounds, shuffles, runner)
    return Tuning(AnswerSet([answer], timing=runner.timing()), tuned)
