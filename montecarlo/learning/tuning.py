"""`tune`: better parameters by CMA-ES, confirmed on shuffles that the search never saw."""

import math
import numbers
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..core.errors import InputError
from ..core.text import pick, whole_number
from ..engine.setup import Setup
from ..players.function import Strategy
from ..players.specs import DEFAULT, as_list, find_strategy
from ..questions.result import Tuning
from ..runs.duels import Duel
from ..runs.options import Count, RulesGiven, heading, read_size, read_table, usual_size
from ..runs.studies import Runner, Study
from ..runs.tournament import MARGIN, Judging
from ..stats.intervals import ALPHA

_GENERATIONS = 25
_CONFIRMATION = 20  # times a candidate's games
_FIRST_STEP = 0.2  # of each range
_OBJECTIVES = {"win": "win_rate", "score": "score_gain"}


class _Space:
    """The tuned parameters, each scaled to [0, 1]."""

    def __init__(self, start: Strategy, only: object) -> None:
        numeric = {name: value for name, value in start.parameters.items() if isinstance(value, numbers.Real)}
        typed = [word for text in as_list(only) for word in str(text).split(",")]
        names = [pick(word, numeric, f"numeric parameter of {start.name}") for word in typed] or list(
            start.ranges or numeric
        )
        if not names or start.searches:
            raise InputError(f"{start.name} has no parameters to tune. Give it keyword defaults, such as risk=0.5.")
        self.start, self.ranges = (
            start,
            {name: start.ranges.get(name) or _around(start.parameters[name]) for name in names},
        )

    def origin(self) -> list[float]:
        scaled = [(self.start.parameters[name] - low) / (high - low) for name, (low, high) in self.ranges.items()]
        return [min(max(value, 0.02), 0.98) for value in scaled] + [0.5] * (len(scaled) == 1)  # CMA-ES needs two

    def strategy_at(self, point: Sequence[float]) -> Strategy:
        values = {}
        for (name, (low, high)), scaled in zip(self.ranges.items(), point, strict=False):
            value, whole = (
                low + min(max(float(scaled), 0), 1) * (high - low),
                isinstance(self.start.defaults[name], numbers.Integral),
            )
            values[name] = round(value) if whole else round(value, 2 - math.floor(math.log10(high - low)))
        return self.start.using(**values)


def _around(value: Any) -> tuple[float, float]:
    """For a parameter without a declared range."""
    return (0, 1) if isinstance(value, bool) else (value - max(abs(value), 1), value + max(abs(value), 1))


def _trial(table: Setup, entrants: Sequence[Strategy], rival: Strategy, first: int) -> Study:
    setups: list[Setup] = []
    duels = [Duel.add_to(setups, table, entrant, rival) for entrant in entrants]
    figures = [{"win_rate": duel.win_rate, "score_gain": duel.score_gain} for duel in duels]
    gain = {key: figures[0][key] - figures[-1][key] for key in figures[0]}
    return Study(setups, {"entrants": figures, "gain": gain}, first=first)


def tune(
    game: str,
    strategy: object = DEFAULT,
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
    table = replace(read_table(game, players, rules, unit, seed), interpret=interpret)
    start, rival = find_strategy(table.game, strategy), find_strategy(table.game, against or DEFAULT)
    space, key = _Space(start, only), _OBJECTIVES[pick(objective, _OBJECTIVES, "objective")]
    rounds, sides = whole_number(generations, "The number of generations", 1, 10_000), len(table.sides)
    shuffles = math.ceil((n or usual_size(replace(table, lineup=(rival,))) / 40) / sides)

    import numpy as np
    from cmaes import CMA

    origin = np.array(space.origin())
    search = CMA(origin, _FIRST_STEP, bounds=np.array([[0.0, 1.0]] * len(origin)), seed=table.seed % 2**32)
    centres, partial = [origin], False
    with Runner(f"{table.game.title}: tune", threads, scheduler) as runner:
        runner.expected = shuffles * sides * (rounds * search.population_size + 2 * _CONFIRMATION)
        try:
            for generation in range(rounds):
                points = [search.ask() for _ in range(search.population_size)]
                study = _trial(table, [space.strategy_at(point) for point in points], rival, generation * shuffles)
                runner.play(study, shuffles)
                losses = [-entrant[key]["value"] for entrant in study.answer()["entrants"]]
                search.tell(list(zip(points, losses, strict=True)))
                centres.append(search.mean.copy())
        except KeyboardInterrupt:
            partial = True
        # The centre still wanders with the noise, so its last quarter is averaged.
        tuned = space.strategy_at(np.mean(centres[-max(len(centres) // 4, 1) :], axis=0))
        check = _trial(table, [tuned, start], rival, rounds * shuffles)
        try:
            runner.play(check, 0 if partial else _CONFIRMATION * shuffles)
        except KeyboardInterrupt:
            partial = True
        answer = check.answer()
        data = heading("tune", table, check.n * sides, partial, [start.label, rival.label]) | {
            "spec": tuned.label,
            "parameters": {
                name: {"start": start.parameters[name], "tuned": tuned.parameters[name], "range": list(span)}
                for name, span in space.ranges.items()
            },
            "tuned": answer["entrants"][0],
            "start": answer["entrants"][1],
            "gain": answer["gain"],
            "fair": 1 / sides,
            "objective": key,
            "verdict": Judging(ALPHA, MARGIN * (key == "win_rate"), False).verdict(answer["gain"][key], 0),
            "generations": len(centres) - 1,
            "timing": runner.timing(),
        }
    return Tuning(data, tuned)
