"""Plays all the games that one game's report rests on."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from montecarlo.analysis.answers import Answer
from montecarlo.analysis.chances import event_figures, usual_events
from montecarlo.analysis.duels import DuelFigures, duel_study
from montecarlo.analysis.figures import OddsFigures
from montecarlo.analysis.outcomes import Outcomes
from montecarlo.analysis.request import Naming, Request
from montecarlo.analysis.standings import ComparisonFigures, Stopping
from montecarlo.analysis.studies import Runner, Study
from montecarlo.analysis.tournament import Tournament
from montecarlo.analysis.variants import Variant
from montecarlo.kit.info import GameInfo
from montecarlo.players.specs import find_player
from montecarlo.simulation.measures import total
from montecarlo.stats.estimate import Distribution, Estimate
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.planning import filled, planned, planned_distribution
from montecarlo.stats.verdicts import MARGIN

from .pricing import PricedTip, TipTrial
from .request import ReportRequest
from .sizes import Sizes, rotations_for

Own = TypeVar("Own")
_ROUNDS = 5


@dataclass(frozen=True, kw_only=True)
class SampleFigures(OddsFigures):
    """Those of `odds`, and how the scores and lengths are spread."""

    scores: list[Distribution]  # of each side, or of each seat where money is played for
    mean_score: Estimate
    lengths: Distribution  # in moves of a deal, or deals of a match
    sources: dict[str, Estimate]  # by name, each one's share of a deal's points


Sample = Answer[SampleFigures]


@dataclass(frozen=True)
class OwnQuestions(Generic[Own]):
    """What a game asks for its own sections."""

    of_deals: Callable[[Outcomes], Own]  # more figures from the report's deals
    experiment: Callable[[ReportRequest], Study[Any] | None] = lambda request: None  # deals at tables of its own
    pace: float = 1  # scales the default sizes to how quickly the game's strategies play


@dataclass(frozen=True)
class Evidence(Generic[Own]):
    request: ReportRequest
    deals: Sample
    matches: Sample | None  # None if a match is one deal
    ladder: Answer[ComparisonFigures]
    deal_duels: dict[str, DuelFigures]  # the expert against each rival, over single deals
    deals_a_duel: list[int]
    first: Sequence[int]  # the places of the playbook's steps to learn first
    playbook_duels: dict[tuple[str, str], DuelFigures]  # over matches: "first" or "all", against "plain" or "expert"
    trial: TipTrial
    tips: Sequence[PricedTip]
    own: Own
    experiment: Study[Any] | None

    @property
    def game(self) -> GameInfo:
        return self.request.setup.game

    @property
    def expert(self) -> str:
        return self.request.expert.label

    @property
    def samples(self) -> list[Sample]:
        return [self.deals, *([self.matches] if self.matches else [])]


def _outline(games: Outcomes) -> SampleFigures:
    """Events and sources are counted over deals only."""
    game, of_deals = games.setup.game, games.setup.unit == "deal"
    scores = [games.seat_score(seat) for seat in (games.seats if game.for_money else range(len(games.setup.sides)))]
    counted = of_deals and not game.for_money  # money sums to nothing over the table
    parts = {source.name: games.counter(source.counter) for source in game.counters.sources.values() if counted}
    return SampleFigures(
        events={name: event_figures(games, name) for name in usual_events(game) if of_deals},
        seats=[games.seat_figures(seat, {}) for seat in games.seats],
        sides=games.side_figures(),
        course=games.course(),
        scores=list(map(planned_distribution, scores)),
        mean_score=planned(replace(games.mean_score(total(scores)), scale=len(scores))),
        lengths=planned_distribution(games.moves if of_deals else games.deals),
        sources={name: planned(Ratio(part, total(parts.values()), kind="share")) for name, part in parts.items()},
    )


def _play(runner: Runner, work: dict[Study[object], int], later: int) -> None:
    """All advance together, so that the time left can be told. One shuffle of each first finds a broken strategy."""
    runner.played = 0
    runner.expected = later + sum(shuffles * len(study.job.setups) for study, shuffles in work.items())
    for done in range(_ROUNDS + 1):
        for study, shuffles in work.items():
            runner.play(study, max(shuffles * done // _ROUNDS, 1))


def _playbook_duels(request: ReportRequest, first: Sequence[int]) -> dict[tuple[str, str], Study[DuelFigures]]:
    whole = request.playbook
    books = {"first": replace(whole, written=tuple(whole.steps[place] for place in first))} if first else {}
    rivals = {"plain": find_player(request.setup.game, "greedy"), "expert": request.expert}
    return {
        (name, against): duel_study(request.match_setup, book, rival)
        for name, book in (books | {"all": whole}).items()
        for against, rival in rivals.items()
    }


def gather(
    request: ReportRequest, sizes: Sizes, questions: OwnQuestions[Own], first: Sequence[int], runner: Runner
) -> Evidence[Own]:
    setup, match_setup = request.setup, request.match_setup
    tournament = Tournament([Variant(match_setup, request.ladder)], Stopping(False, MARGIN, None))
    dealt = Outcomes(replace(setup, detailed=True))
    of_deals, own = _outline(dealt), questions.of_deals(dealt)
    deals = Study([dealt.setup], [of_deals, own])
    matches = Study([match_setup], _outline(Outcomes(match_setup))) if setup.game.sizes.deals_per_match > 1 else None
    duels = [duel_study(setup, request.expert, rival) for rival in request.rivals]
    playbook = _playbook_duels(request, first)
    trial, experiment = TipTrial(match_setup, request.adviser), questions.experiment(request)

    duelling: list[tuple[Study[object], int]] = [(pairing.study, sizes.pairing) for pairing in tournament.pairings]
    duelling += [(study, sizes.deal_duel) for study in duels] + [(study, sizes.playbook) for study in playbook.values()]
    work: dict[Study[object], int] = {deals: sizes.deals}
    work |= {study: rotations_for(games, study.job.setups) for study, games in duelling}
    if matches:
        work[matches] = sizes.matches
    if experiment:
        work[experiment] = math.ceil(sizes.deal_duel / 2)
    _play(runner, work, sizes.tips)
    trial.play(runner, sizes.tips)

    def sample(study: Study[object], outline: SampleFigures) -> Sample:
        return Answer(
            Request.of("report", study.job.setups[0], request.naming), study.n, False, filled(outline, study.sums)
        )

    return Evidence(
        request,
        sample(deals, of_deals),
        sample(matches, matches.outline) if matches else None,
        tournament.answer_set(Naming.of(request.ladder)).first,
        {rival: study.answer() for rival, study in zip(tournament.labels[0][1:], duels, strict=True)},
        [study.n * len(setup.sides) for study in duels],
        first,
        {key: study.answer() for key, study in playbook.items()},
        trial,
        trial.prices(),
        filled(own, deals.sums),
        experiment,
    )
