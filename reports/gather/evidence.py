"""Plays all the games that one game's report rests on."""

import importlib
import importlib.util
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from montecarlo.engine.measures import total
from montecarlo.engine.setup import Setup
from montecarlo.games.base.description import Game
from montecarlo.runs.chances import askable, chance_figures
from montecarlo.runs.duels import Duel
from montecarlo.runs.options import heading
from montecarlo.runs.outcomes import Outcomes
from montecarlo.runs.studies import Runner, Study
from montecarlo.runs.tournament import MARGIN, Tournament
from montecarlo.stats.estimators import Figure, Histogram

from ..document import Section
from ..sections.wording import Data
from .pricing import PricedTip, TipTrial
from .request import Brief
from .sizes import choose_sizes, rotations_for

_ROUNDS = 5


@dataclass(frozen=True)
class Evidence:
    brief: Brief
    deals: Data  # shaped as the result of `odds`, with the game's own figures under "own"
    matches: Data | None  # None if a match is one deal
    ladder: Data  # the result of `compare`
    deal_duels: dict[str, Data]  # the expert against each rival, over single deals
    tips: Sequence[PricedTip]
    experiment: Data | None

    @property
    def game(self) -> Game:
        return self.brief.table.game

    @property
    def expert(self) -> str:
        return self.brief.expert.label


@dataclass(frozen=True)
class Extras:
    """What a game adds to its report, as `EXTRAS` in the module here that bears its name."""

    sections: Callable[[Evidence], Iterable[Section]] = lambda evidence: ()
    ask: Callable[[Outcomes], Any] = lambda games: None  # more figures from the report's deals
    experiment: Callable[[Brief], Study | None] = lambda brief: None  # deals at tables of its own
    pace: float = 1  # scales the default sizes to how quickly the game's strategies play


def extras_of(game: Game) -> Extras:
    name = f"montecarlo.reports.games.{game.name}"
    return getattr(importlib.util.find_spec(name) and importlib.import_module(name), "EXTRAS", Extras())


def _course(games: Outcomes) -> dict[str, Any]:
    """Who won, with what scores, and how long it took."""
    setup = games.setup
    scorers = games.seats if setup.game.for_money else range(len(setup.sides))
    scores = [games.seat_score(seat) for seat in scorers]
    return {
        "sides": games.side_figures(),
        "seats": [games.seat_figures(seat) for seat in games.seats],
        "scores": [Histogram(score) for score in scores],
        "mean_score": replace(games.score_figure(total(scores)), scale=len(scores)),
        "lengths": {"moves": Histogram(games.moves), "deals": Histogram(games.deals)},
        **games.course_figures(),
    }


def _deal_study(table: Setup, extras: Extras) -> Study:
    games = Outcomes(replace(table, detailed=True))
    tree = _course(games) | {"events": {name: chance_figures(games, name) for name in askable(table.game)}}
    if not table.game.for_money:  # money sums to nothing over the table
        parts = {label: games.counter(counter) for counter, label in table.game.counters.sources.items()}
        whole = total(parts.values())
        tree["sources"] = {label: Figure(part, whole, kind="share") for label, part in parts.items()}
    return Study([games.setup], tree | {"own": extras.ask(games)})


def _deal_duels(brief: Brief) -> list[Study]:
    studies = []
    for rival in brief.rivals:
        setups: list[Setup] = []
        duel = Duel.add_to(setups, brief.table, brief.expert, rival)
        studies.append(Study(setups, {"win_rate": duel.win_rate, "score_gain": duel.score_gain}))
    return studies


def _play(runner: Runner, work: dict[Study, int]) -> None:
    """All advance together, so that the time left can be told. One shuffle of each first finds a broken strategy."""
    runner.expected = runner.played + sum(shuffles * len(study.job.setups) for study, shuffles in work.items())
    for done in range(_ROUNDS + 1):
        for study, shuffles in work.items():
            runner.play(study, max(shuffles * done // _ROUNDS, 1))


def _result(study: Study) -> Data:
    return heading("odds", study.job.setups[0], study.n, False) | study.answer()


def gather(brief: Brief, runner: Runner) -> Evidence:
    table, extras, sides = brief.table, extras_of(brief.table.game), len(brief.table.sides)
    tournament = Tournament([("", brief.match_table, list(brief.ladder))], MARGIN, sequential=False)
    sizes = choose_sizes(brief, runner, len(tournament.pairings), extras.pace)
    deals, duels, trial = _deal_study(table, extras), _deal_duels(brief), TipTrial(brief.match_table, brief.adviser)
    matches = (
        Study([brief.match_table], _course(Outcomes(brief.match_table))) if table.game.deals_per_match > 1 else None
    )

    work = {deals: sizes.deals}
    duelling = [(pairing.study, sizes.pairing) for pairing in tournament.pairings]
    duelling += [(study, sizes.deal_duel) for study in duels] + [(study, sizes.tip) for study in trial.studies]
    work |= {study: rotations_for(games, study.job.setups) for study, games in duelling}
    if matches:
        work[matches] = sizes.matches
    if experiment := extras.experiment(brief):
        work[experiment] = math.ceil(sizes.deal_duel / 2)
    _play(runner, work)

    rivals = tournament.labels[0][1:]  # the expert is first
    return Evidence(
        brief,
        _result(deals),
        _result(matches) if matches else None,
        tournament.result(False, {"sequential": False, "margin": MARGIN, "cap": None}),
        {rival: study.answer() | {"n": study.n * sides} for rival, study in zip(rivals, duels, strict=True)},
        trial.prices(),
        _result(experiment) if experiment else None,
    )
