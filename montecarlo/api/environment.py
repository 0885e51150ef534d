"""A game as a PettingZoo environment, in which agents take turns."""

from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ..analysis.options import read_seed
from ..core.errors import InputError
from ..kit.info import Aim
from ..simulation.feature_rows import every_feature, features
from ..simulation.setup import Setup
from ..table.play import Play

_LIMIT = 2**15  # no feature comes near it
_CENTS = 100


class Environment(AECEnv):
    """An observation is the situation's features, and then each move's; they are 0 for a move that is not legal."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "montecarlo_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, setup: Setup, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f'The render mode is "ansi", "human" or None, not {render_mode!r}.')
        self._setup, self._index, self.render_mode = setup, 0, render_mode
        query, self._actions = every_feature(setup.game), len(setup.game.moves)
        self._situation, self._of_move = len(query.situation), len(query.of_move)
        self.possible_agents = [f"player_{seat}" for seat in range(setup.players)]
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(self._actions) for agent in self.possible_agents}

    def _new_observation_space(self) -> Any:
        numbers = spaces.Box(-_LIMIT, _LIMIT, (self._situation + self._actions * self._of_move,), np.float32)
        return spaces.Dict({"observation": numbers, "action_mask": spaces.Box(0, 1, (self._actions,), np.int8)})

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals the next game of the seed's run. One that is over before anybody moves is skipped."""
        if seed is not None:
            self._setup, self._index = replace(self._setup, seed=read_seed(seed)), 0
        while True:
            self.game, self._index = Play(self._setup, self._index, narrate=False), self._index + 1
            if not self.game.over:
                break
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.turn or 0]

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        """Features are of a decision, so an agent who is not to move sees zeros."""
        situation, of_move = np.zeros(self._situation), np.zeros((self._actions, self._of_move))
        mask = np.zeros(self._actions, np.int8)
        if self.possible_agents.index(agent) == self.game.turn:
            legal, found = list(self.game.moves), features(self.game.view(), self.game.moves).to_numpy()
            situation, of_move[legal], mask[legal] = found[0, : self._situation], found[:, self._situation :], 1
        return {"observation": np.concatenate([situation, of_move.ravel()]).astype(np.float32), "action_mask": mask}

    def _reward(self, seat: int) -> float:
        """The side's share of the win, or the seat's net dollars, or less its penalty in a game that is just that."""
        if self._setup.game.for_money:
            return self.game.scores[seat] / _CENTS
        if self._setup.aim == Aim.LOW_PENALTY and self._setup.match_length == 1:
            return -self.game.scores[seat % len(self._setup.sides)]
        return (seat % len(self._setup.sides) in self.game.winners) / len(self.game.winners)

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise InputError(f"{self.agent_selection} is still playing, so needs a move.")
        self.game.play(int(action))
        if self.render_mode == "human":
            self.render()
        if self.game.turn is not None:
            self.agent_selection = self.agents[self.game.turn]
            return
        self.rewards = {agent: self._reward(seat) for seat, agent in enumerate(self.agents)}
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game)
        return repr(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass
