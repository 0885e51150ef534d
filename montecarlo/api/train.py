"""`train`: a network that learns by self-play, or a best response to a strategy."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..analysis.answers import AnswerSet
from ..analysis.options import Count, read_setup
from ..analysis.rules_files import RulesGiven
from ..analysis.studies import Runner
from ..core.errors import InputError
from ..core.files import Output, PathLike
from ..core.progress import ProgressBar, Unseen
from ..core.text import real_number, shown
from ..games.catalog import Named
from ..learning.table_players import player_for
from ..learning.training import Course, TrainingFigures, train_network
from ..players.network import Network
from ..players.protocol import Player
from ..players.specs import CHAMPION, yardstick_name
from ..players.weights import Weights, check_weights_target
from ..simulation.setup import Setup
from ..text.tidy import wide_row
from .result import Result

if TYPE_CHECKING:
    import pandas as pd

_LEAST_EFFORT, _MOST_EFFORT = 0.001, 10_000
_NOTHING = "scratch"


class Training(Result[TrainingFigures, None]):
    def __init__(self, answer_set: AnswerSet[TrainingFigures, None], network: Network) -> None:
        super().__init__(answer_set)
        self._network = network

    @property
    def strategy(self) -> Player:
        """The network, to be given wherever a strategy is taken."""
        return self._network

    @property
    def spec(self) -> str:
        """Empty if no file was written."""
        return self._answer_set.first.figures.spec

    @property
    def curve(self) -> pd.DataFrame:
        """The win rate at each checkpoint."""
        return self._frame(["moves"], lambda answer: map(wide_row, answer.figures.curve))

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Writes the weights to a .npz file."""
        self._network.weights.save(path, force)


def _starting_weights(setup: Setup, start: object) -> Weights | None:
    if start == _NOTHING:
        return None
    found = player_for(setup, start)
    if not isinstance(found, Network):
        raise InputError(f"Training starts from FILE.npz, {CHAMPION} or {_NOTHING}, not {found.label}.")
    return found.weights


def read_effort(typed: Count) -> float:
    effort = 1 if typed is None else real_number(typed, "The effort")
    if not _LEAST_EFFORT <= effort <= _MOST_EFFORT:
        raise InputError(f"The effort must be from {_LEAST_EFFORT} to {_MOST_EFFORT:,}, not {shown(typed)}.")
    return effort


def train(
    game: Named,
    output: PathLike | None = None,
    *,
    against: object = None,
    start: object = None,
    effort: Count = None,
    any_table: bool = False,
    players: Count = None,
    rules: RulesGiven = None,
    seed: Count = None,
    threads: Count = None,
    force: bool = False,
) -> Training:
    """Trains a network to win matches: by self-play, or as a best response to the strategy `against`.

    `output` is a .npz file. An earlier one stays until the training is finished, and is replaced only if it is of
    this game and table, or with `force`. `start` is a network to go on from, or "scratch";
    by default self-play starts from scratch, and a best response from `champion`. `effort` scales the usual minute.
    With `any_table`, a quarter of the play is at other player counts and house rules.
    """
    setup, best_response = read_setup(game, players, rules, "match", seed), against is not None
    if output is not None:
        check_weights_target(setup.game, setup.table, output, force)
    course = Course(
        setup=setup,
        rival=player_for(setup, against if best_response else yardstick_name(setup.game)),
        best_response=best_response,
        effort=read_effort(effort),
        start=_starting_weights(setup, start or (CHAMPION if best_response else _NOTHING)),
        any_table=any_table,
        spec="" if output is None else str(output),
    )

    with Runner(Unseen(), threads) as runner:
        bar = ProgressBar(f"{setup.game.title}: train")
        answer, network = train_network(course, runner, bar, None if output is None else Output(output))
    return Training(AnswerSet([answer], timing=runner.timing()), network)
