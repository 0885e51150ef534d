"""Positions to practise on, from the champion's own games: some for each of the sheet's steps, and exceptions."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from ..analysis.studies import Runner
from ..kit.scenes import picture_of
from ..learning.regret import Sample
from ..learning.table_players import player_for
from ..players.specs import CHAMPION
from ..simulation.positions import Position
from ..simulation.setup import Setup
from ..simulation.threads import interruptibly
from .citing import Guide
from .evaluation import Evaluation, evaluate_position, usual_playouts, with_players
from .play import Play, position_of, watch
from .reasoning import explained

_DECISIONS_A_DRILL, _FEWEST_DECISIONS = 300, 6000
_MOST_MOVES = 14
_FIRST_LOOK, _LEAST, _MOST = 0.01, 0.02, 0.15  # shares of the playouts of `advise`
_FEWEST_PLAYOUTS = 100
_ROOM = 1.5  # how many times its noise the narrowest gap is planned to be
_ALPHA = 0.01
_PATIENCE = 8  # unclear positions in a row, after which a kind is given up
_CLEARER = 0.3  # of a kind's positions, those that the champion is surest of


class Level(IntEnum):
    EASY = 1  # one of the steps to learn first decides
    MIDDLING = 2
    HARD = 3  # the sheet gives another move, or leaves a choice


@dataclass(frozen=True)
class Drill:
    game: Play  # at the decision
    evaluation: Evaluation
    step: int | None  # the place of the one that decides, or that it is an exception to
    is_exception: bool
    level: Level

    @property
    def order(self) -> tuple[Level, float]:
        """Within a level, the wider the gap, the easier."""
        return self.level, -abs(self.evaluation.moves[1].objective_gain.value)


def drill_of(game: Play, evaluation: Evaluation, guide: Guide) -> Drill:
    dropped = interruptibly(lambda: guide.dropped_at(position_of(game)))
    own = dropped.pop(game.move_number(evaluation.moves[0].move))
    rival = max(dropped.values())
    if own <= rival:
        return Drill(game, evaluation, own if own < rival else None, own < rival, Level.HARD)
    is_marked = any(step.first for step in guide.steps)
    is_first = guide.steps[rival].first if is_marked else 2 * rival < len(guide.steps)
    return Drill(game, evaluation, rival, False, Level.EASY if is_first else Level.MIDDLING)


Kind = tuple[int, bool]  # a step's place, and whether the champion breaks it


def _candidates(setup: Setup, guide: Guide, decisions: int, threads: int) -> dict[Kind, Iterator[Play]]:
    sample = Sample(setup, player_for(setup, CHAMPION), decisions, threads, guide.steps, only_known=True)
    drafts = list(map(sample.draft, guide.steps))
    left = np.array([sample.left(drafts[:count]) for count in range(len(drafts) + 1)]).T.tolist()
    cases, margins = defaultdict[Kind, list[int]](list), np.zeros(len(sample))
    for case, (start, end) in enumerate(itertools.pairwise(sample.starts.tolist())):
        regrets = sample.regrets[start:end]
        best, margins[case] = 1 << int(regrets.argmin()), np.sort(regrets)[1]
        if end - start <= _MOST_MOVES and margins[case]:
            after = left[case][1:]
            place = next((k for k, kept in enumerate(after) if kept == best or not kept & best), len(drafts))
            cases[place, place == len(drafts) or after[place] != best].append(case)

    def games(kind: Kind) -> Iterator[Play]:
        surest = sorted(cases[kind], key=lambda case: -margins[case])
        mixed = 0 if kind[1] else int(_CLEARER * len(surest))  # else the easy ones would all be alike
        met = set[int]()
        for decision in sample.trace.decisions[sorted(surest[:mixed]) + surest[mixed:]]:
            if (index := int(decision["index"])) not in met:
                met.add(index)
                yield watch(sample.setup, index, int(decision["number"]))

    return {kind: games(kind) for kind in sorted(cases, key=lambda kind: kind[::-1])}


def _clear_ranking(unseated: Position, seed: int, runner: Runner) -> tuple[Position, Evaluation] | None:
    """A first look picks the move and sizes the test, which is made on fresh playouts."""

    def look(share: float, seed: int) -> tuple[Position, Evaluation]:
        playouts = max(round(usual_playouts(position) * share), _FEWEST_PLAYOUTS)
        seeded = replace(position, setup=replace(position.setup, seed=seed))
        if (found := evaluate_position(seeded, playouts, runner, forced, alpha=_ALPHA)).partial:
            raise KeyboardInterrupt
        return seeded, found

    position, forced = with_players(unseated, None, seed)
    _, first = look(_FIRST_LOOK, seed)
    gaps = [move.objective_gain for move in first.moves[1:]]
    if not all(gap.value and gap.bounded for gap in gaps):
        return None
    needed = first.n / usual_playouts(position) * max(_ROOM * gap.reach / abs(gap.value) for gap in gaps) ** 2
    if needed > _ROOM**2 * _MOST:
        return None
    position, fresh = look(min(max(needed, _LEAST), _MOST), seed + 1)
    is_clear = fresh.moves[0].move == first.moves[0].move and not any(move.close for move in fresh.moves[1:])
    return (position, fresh) if is_clear else None


def _in_turn(kinds: dict[Kind, Iterator[Drill]]) -> Iterator[Drill]:
    """Exceptions are taken every other round, for as long as the rest last."""
    for round_ in itertools.count():
        for kind, drills in list(kinds.items()):
            if not (kind[1] and round_ % 2):
                if drill := next(drills, None):
                    yield drill
                else:
                    del kinds[kind]
        if not kinds:
            return


def find_drills(setup: Setup, count: int, runner: Runner) -> Iterator[Drill]:
    """Of single deals; of matches, for the steps that only a match brings up. There may be fewer than `count`."""
    guide, shown, seeds = Guide.of_table(setup), set[Sequence[str]](), itertools.count(setup.seed // 2, 2)
    decisions = max(count * _DECISIONS_A_DRILL, _FEWEST_DECISIONS)
    candidates = _candidates(replace(setup, unit="deal"), guide, decisions, runner.local_threads)
    unmet = {place for place in range(len(guide.steps)) if not {(place, False), (place, True)} & candidates.keys()}
    if unmet and setup.match_length != 1:
        of_matches = _candidates(replace(setup, unit="match"), guide, decisions, runner.local_threads)
        candidates |= {kind: games for kind, games in of_matches.items() if kind[0] in unmet}

    def clear_ones(games: Iterator[Play]) -> Iterator[Drill]:
        misses = 0
        for game in games:
            view = game.view()
            picture = tuple(picture_of(view, setup.game.scene(view)).lines())
            if picture not in shown and (found := _clear_ranking(position_of(game), next(seeds), runner)):
                misses = 0
                shown.add(picture)
                yield drill_of(game, explained(*found, runner, None), guide)
            elif (misses := misses + 1) == _PATIENCE:
                return

    return itertools.islice(_in_turn({kind: clear_ones(games) for kind, games in candidates.items()}), count)
