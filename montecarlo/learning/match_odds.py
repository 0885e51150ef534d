"""Each side's chance of winning the match from the scores between deals, learned from the matches played."""

import numpy as np

from ..kit.info import Aim
from ..players.equity import LOG_ODDS_A_SPREAD
from ..simulation.setup import Setup
from .perceptron import Floats, Perceptron, softmax

_RATE = 3e-3
_SWINGS = 2.5  # which makes a score about as uncertain as a win


class MatchOdds:
    """A small network corrects the rough rule that `search` uses."""

    def __init__(self, dice: np.random.Generator) -> None:
        self._network = Perceptron(3, 6, (16, 16), dice)

    @staticmethod
    def _inputs(setup: Setup, standings: np.ndarray) -> tuple[Floats, Floats, Floats]:
        """Those that the sides share, each side's own, and the rough rule's log odds."""
        game, sides = setup.game, len(setup.sides)
        scores, target = standings["scores"][:, :sides].astype(np.float32), setup.setting("target")
        spread = np.maximum(standings["spread"], 1).astype(np.float32)[:, None]
        odds = LOG_ODDS_A_SPREAD * (-scores if game.lowest_wins else scores) / spread
        ranked = np.sort(odds, axis=1)
        over_rival = odds - np.where(odds == ranked[:, -1:], ranked[:, -2:-1], ranked[:, -1:])
        to_go = np.clip((target - scores) / game.sizes.score_swing, -2, 6) * bool(target)
        after_dealer = (np.arange(sides) - standings["dealer"][:, None]) % sides
        own = [
            np.clip(over_rival, -5, 5),
            to_go - 2,
            1 / (0.25 + np.maximum(to_go, 0)),
            after_dealer == 0,
            after_dealer == 1,
        ]
        own.append(to_go.sum(axis=1, keepdims=True) / sides - to_go)
        shared = np.hstack(
            [
                np.minimum(spread / game.sizes.score_swing, 4),
                np.full_like(spread, 2 / sides),
                np.full_like(spread, setup.players / 4),
            ]
        )
        return shared, np.stack(own, axis=2, dtype=np.float32), odds

    def chances(self, setup: Setup, standings: np.ndarray) -> Floats:
        """[standing, side]. Where each side minds only its own penalty, that stands in for its chance."""
        if setup.aim == Aim.LOW_PENALTY:
            scores = standings["scores"][:, : len(setup.sides)].astype(np.float32)
            return 0.5 + (-scores if setup.game.lowest_wins else scores) / (_SWINGS * setup.game.sizes.score_swing)
        won = (standings["winners"][:, None] >> np.arange(len(setup.sides)) & 1).astype(np.float32)
        going_on = standings["winners"] == 0
        if going_on.any():
            shared, own, odds = self._inputs(setup, standings[going_on])
            won[going_on] = softmax(odds + self._network.scores(shared, own))
        return won / won.sum(axis=1, keepdims=True)

    def learn(self, setup: Setup, before: np.ndarray, after: Floats, pace: float) -> None:
        """Moves the chances before some deals toward those after them."""
        if setup.aim == Aim.LOW_PENALTY:
            return
        shared, own, odds = self._inputs(setup, before)
        gradient = self._network.gradient(shared, own, lambda scores: (softmax(odds + scores) - after) / len(after))
        self._network.descend(gradient, _RATE * pace)
