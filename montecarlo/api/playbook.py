"""`playbook`: a short strategy that a person can follow."""

from __future__ import annotations

from contextlib import closing
from typing import TYPE_CHECKING

from ..analysis.answers import Answer, AnswerSet
from ..analysis.options import Count, read_setup
from ..analysis.request import Naming, Request
from ..analysis.rules_files import RulesGiven
from ..analysis.studies import Runner, Stage
from ..core.files import Output, PathLike, write_file
from ..core.progress import ProgressBar, Unseen
from ..core.text import pick, whole_number
from ..games.catalog import Named
from ..kit.features import Effort
from ..learning.appraisal import PlaybookFigures, appraisal, appraisal_shuffles
from ..learning.mining import USUAL_LENGTH, mine
from ..learning.table_players import mining_at
from ..players import playbook as playbooks
from ..players.playbook_files import as_toml, check_playbook_target
from ..players.protocol import Player
from ..text.tidy import wide_row
from .result import Result
from .train import read_effort

if TYPE_CHECKING:
    import pandas as pd

_MOST_STEPS = 20
_MINING = 0.8  # of the time
_AFTER_STOP = 20  # an interrupted search is measured on this many times fewer shuffles


class Playbook(Result[PlaybookFigures, None]):
    def __init__(self, answer_set: AnswerSet[PlaybookFigures, None], player: playbooks.Playbook) -> None:
        super().__init__(answer_set)
        self._player = player

    @property
    def strategy(self) -> Player:
        """To be given wherever a strategy is taken."""
        return self._player

    @property
    def spec(self) -> str:
        """Empty if no file was written."""
        return self._answer_set.first.figures.spec

    @property
    def steps(self) -> pd.DataFrame:
        """Each step's sentence and worth."""
        return self._frame(
            ["step"], lambda answer: (wide_row(s, step=k) for k, s in enumerate(answer.figures.steps, 1))
        )

    @property
    def by_length(self) -> pd.DataFrame:
        """What fewer of the steps would win."""
        return self._frame(["length"], lambda answer: map(wide_row, answer.figures.by_length))

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Writes it to a .toml file."""
        setup = self._answer_set.first.request.setup
        target = check_playbook_target(setup.game, setup.table, path, force)
        write_file(target, as_toml(setup.game, self._player.steps, setup.table))


def playbook(
    game: Named,
    output: PathLike | None = None,
    *,
    steps: Count = None,
    features: str = "count",
    effort: Count = None,
    players: Count = None,
    rules: RulesGiven = None,
    seed: Count = None,
    threads: Count = None,
    force: bool = False,
) -> Playbook:
    """Finds a list of at most `steps` steps, by default 8, that a person can follow at this table.

    `features` is the most that a step may ask of a player: "glance", "count" or "work".
    `output` is a .toml file to write it to. It replaces only a playbook that was found for this table, or with
    `force` any file. `effort` scales the usual minute.
    """
    setup, spec = read_setup(game, players, rules, "match", seed), "" if output is None else str(output)
    length = USUAL_LENGTH if steps is None else whole_number(steps, "The number of steps", 1, _MOST_STEPS)
    scale, hardest = read_effort(effort), Effort(pick(features, Effort, "effort of a feature"))
    if output is not None:
        check_playbook_target(setup.game, setup.table, output, force)
    with closing(ProgressBar(f"{setup.game.title}: playbook")) as bar, Runner(Unseen(), threads) as runner:
        mining = mining_at(setup, length, scale, runner, hardest)
        mined = mine(mining, runner, Stage(bar, 0, _MINING))
        if output is not None:
            spec = Output(output).close(as_toml(setup.game, mined.steps, setup.table), finished=not mined.partial)
        study, shuffles = appraisal(mining, mined, spec), appraisal_shuffles(mining)
        runner.progress, runner.played, runner.expected = Stage(bar, _MINING, 1), 0, 0
        finished = runner.play_or_stop(study, shuffles // _AFTER_STOP + 1 if mined.partial else shuffles)
    if not study.n:
        raise KeyboardInterrupt
    player = mining.playbook(mined.steps, spec)
    request = Request.of("playbook", setup, Naming.of([player, mining.rival]), [player.label, mining.rival.label])
    answer = Answer(request, study.n * len(setup.sides), mined.partial or not finished, study.answer())
    return Playbook(AnswerSet([answer], timing=runner.timing()), player)
