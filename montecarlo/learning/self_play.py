"""Rounds of play and learning. What is learned depends on the seed, but not on the number of threads."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from ..core.errors import StrategyError
from ..jit.kernel import address_of
from ..jit.streams import Stream
from ..kit.counters import NONE
from ..kit.house_rules import Rule, RuleValue
from ..kit.info import Aim, GameInfo
from ..kit.state import Agent
from ..kit.states import address_for
from ..kit.turns import lead_spread_of
from ..players.inference import network_bot
from ..players.protocol import Bot
from ..players.weights import SCORE_PLACES, Weights
from ..simulation.setup import Setup
from .learner import Learner, Lessons, critic_learner, lessons_from, player_learner, random_weights
from .match_odds import MatchOdds
from .trials import MOST_TRIALS_IN_A_DEAL, TRIED, Lane, Standing, Trial, play_trials

_LANES = 8  # series of matches in a round
_TRIAL_ROOM = 4000
_CLOSENESS = 2.0  # times the usual gap to the runner-up among the trials
_WARM_UP = 0.15  # the share of the rounds over which the critic comes to be trusted
_ROUGH = 0.4  # of the rounds from scratch, which fit what each move gains; the rest polish the choice
_OTHER_TABLES = 2  # of the lanes, where training is for any table


@dataclass(frozen=True)
class _Found:
    setup: Setup
    trials: np.ndarray
    standings: np.ndarray


class _Series:
    """The matches of one lane at one table. They go on from round to round."""

    def __init__(self, setup: Setup, seed: int, rival: Bot | None) -> None:
        self.setup, self._state, self._other = setup, setup.new_state(), setup.new_state()
        self._lane = Lane(seed=seed, luck=Stream(seed), against_rival=rival is not None)
        self._lane.lead_spread = address_for(setup.game, lead_spread_of)
        address_of(play_trials, self._state, self._other, self._lane, announce="training")
        self._rival = rival
        if rival:
            self._lane.rival = Agent(strategy=rival.address, parameters=rival.parameters_address)

    def play(self, network: Bot, critic: Bot, trust: float, moves: int, close_gap: float) -> _Found:
        lane, room = self._lane, _TRIAL_ROOM + MOST_TRIALS_IN_A_DEAL
        trials, standings = np.empty(room, np.dtype(Trial)), np.empty((TRIED + 2) * room, np.dtype(Standing))
        lane.network = Agent(strategy=network.address, parameters=network.parameters_address)
        lane.moves_left, lane.close_gap = moves, close_gap
        lane.critic, lane.trust = critic.parameters_address, trust
        lane.trials, lane.trial_count, lane.trial_room = trials.ctypes.data, 0, _TRIAL_ROOM
        lane.standings, lane.standing_count, lane.standing_room = standings.ctypes.data, 0, TRIED * _TRIAL_ROOM
        finished = play_trials(self._state, self._other, lane)
        if self._rival:
            self._rival.check()
        if not (finished and (trials["endings"][: lane.trial_count, 1:] != NONE).any(axis=1).all()):
            raise StrategyError("The rival gave an illegal move. `compare` it with `random` to see where.")
        return _Found(self.setup, trials[: lane.trial_count], standings[: lane.standing_count])


def random_setup(game: GameInfo, dice: np.random.Generator) -> Setup:
    """Any number of players, with each house rule changed one time in three."""
    while True:
        changed = {rule.name: _other_value(rule, dice) for rule in game.rules.values() if dice.random() < 1 / 3}
        players = int(dice.choice(game.players))
        if not game.conflict(players, rules := game.house_rules(changed)):
            return Setup(game, players, rules, "match")


def _other_value(rule: Rule, dice: np.random.Generator) -> RuleValue:
    if isinstance(rule.default, bool):
        return not rule.default
    if rule.choices:
        return rule.choices[dice.integers(1, len(rule.choices))]
    if isinstance(rule.default, float):
        return dice.random()
    usual = int(rule.default)
    return int(np.clip(dice.integers(usual // 4, 2 * usual + 1), *rule.span))


class SelfPlay:
    def __init__(self, setup: Setup, start: Weights | None, rival: Bot | None, *, any_table: bool) -> None:
        self._setup, self._start, self._rival = setup, start, rival
        self._dice, self._any_table = np.random.default_rng(setup.seed), any_table
        self._series = [self._new_series(setup) for _ in range(_LANES - _OTHER_TABLES * any_table)]
        self._odds, self._close_gap = MatchOdds(self._dice), float(2**SCORE_PLACES)
        self._learner: Learner | None = None
        self._critic: Learner | None = None
        self._trust = 0.0
        self.weights = start or random_weights(setup.game, self._dice)
        network_bot(self.weights)  # compiles it

    def _new_series(self, setup: Setup) -> _Series:
        return _Series(setup, int(self._dice.integers(2**62)), self._rival)

    def _lanes(self, moves: int, first: bool) -> list[Callable[[], _Found]]:
        """The work of a round. The first visits more tables, so that the inputs are scaled for all."""
        count = _OTHER_TABLES * self._any_table * (8 if first else 1)
        others = [self._new_series(random_setup(self._setup.game, self._dice)) for _ in range(count)]
        network = network_bot(self.weights)
        critic = network_bot(self._critic.weights()) if self._critic else network
        settings = network, critic, self._trust, moves // _LANES, self._close_gap
        return [partial(each.play, *settings) for each in self._series + others]

    def _learn(self, found: Sequence[_Found], number: int, rounds: int, helper: Executor | None) -> None:
        parts, game, pace = [], self._setup.game, 1 - (number - 1) / rounds
        for each in (each for each in found if len(each.trials)):
            chances, starts = self._odds.chances(each.setup, each.standings), np.unique(each.trials["start"])
            parts.append(lessons_from(game, each.trials, chances))
            self._odds.learn(each.setup, each.standings[starts], chances[starts + 1], pace)
        if parts:
            lessons = Lessons.joined(parts)
            if self._learner or self._start:
                self._close_gap = max(
                    float(np.median(np.concatenate([each.trials["gap"] for each in found]))) * _CLOSENESS, 1
                )
            rough = 0 if self._start else round(_ROUGH * rounds)
            first, count = (1, rough) if number <= rough else (rough + 1, rounds - rough)
            if not self._learner or number == first:
                start = None if number <= rough else self.weights
                self._learner = player_learner(game, lessons, start, count, self._dice)
            self._learner.learn(lessons, 1 - (number - first) / count, helper)
            self.weights = self._learner.weights()
            if game.sizes.critic_trust and self._setup.aim != Aim.LOW_PENALTY:  # a critic tells chances
                self._critic = self._critic or critic_learner(game, lessons, rounds, self._dice)
                self._critic.learn(lessons, pace, helper)
                self._trust = game.sizes.critic_trust * min(number / rounds / _WARM_UP, 1)

    def rounds(self, count: int, moves: int, threads: int) -> Generator[int, None, None]:
        """Yields the number of each round once it is learned. The next is being played meanwhile."""
        with threadpool_limits(1), ThreadPoolExecutor(1) as helper, ThreadPoolExecutor(threads) as pool:
            playing = list(map(pool.submit, self._lanes(moves, first=True)))
            try:
                for number in range(1, count + 1):
                    found = [future.result() for future in playing]
                    lanes = self._lanes(moves, first=False) if number < count else []
                    learning = pool.submit(self._learn, found, number, count, helper if threads > 1 else None)
                    playing = list(map(pool.submit, lanes))
                    learning.result()
                    yield number
            finally:
                pool.shutdown(cancel_futures=True)
