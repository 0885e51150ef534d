"""`compare`: which strategy is better, and by how much."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..analysis.answers import AnswerSet
from ..analysis.options import MOST_GAMES, Count, Vary
from ..analysis.rows import read_details
from ..analysis.rules_files import RulesGiven
from ..analysis.run import Run
from ..analysis.standings import ComparisonFigures, ComparisonGaps, Disagreement, Stopping
from ..analysis.studies import Runner
from ..analysis.tournament import Tournament
from ..analysis.variants import Variant
from ..core.errors import InputError
from ..core.files import PathLike
from ..core.progress import ProgressBar
from ..core.text import as_list, fold, real_number, whole_number
from ..games.catalog import Named, find_game
from ..kit.info import GameInfo
from ..players.protocol import cost_of
from ..players.specs import built_in
from ..stats.verdicts import MARGIN
from ..text.tidy import wide_row
from ..text.words.comparisons import conclusion
from .result import ResultWithRows
from .variants import read_variants

if TYPE_CHECKING:
    import pandas as pd

_CAP, _LOWEST_CAP = 2_000_000, 4_000


class Comparison(ResultWithRows[ComparisonFigures, ComparisonGaps]):
    @property
    def pairs(self) -> pd.DataFrame:
        return self._frame([], lambda answer: map(wide_row, answer.figures.pairs))

    @property
    def reverse_pairs(self) -> pd.DataFrame:
        """Of two strategies with three or more sides: one of the second among the first."""
        return self._frame([], lambda answer: map(wide_row, answer.figures.reverse_pairs or ()))

    @property
    def ranking(self) -> pd.DataFrame:
        """Of three or more strategies."""
        return self._frame(["strategy"], lambda answer: map(wide_row, answer.figures.ranking or ()))

    @property
    def matrix(self) -> pd.DataFrame:
        """The win rate of each row's strategy against a table of each column's."""
        pairs = self._frame([], lambda answer: map(wide_row, answer.figures.all_pairs))
        return pairs.pivot_table("win_rate", ["variant", "a"] if "variant" in pairs else "a", "b", sort=False)

    @property
    def disagreements(self) -> pd.DataFrame:
        """With `explain`, the kinds of decision at which the two differ, the costliest first."""
        if self._answer_set.first.figures.disagreements is None:
            raise InputError("This comparison was not explained. Ask compare for that with explain=True.")
        return self._frame([], lambda answer: map(wide_row, answer.figures.disagreements or ()))

    @property
    def conclusion(self) -> str:
        """The result in a sentence."""
        return " ".join(map(conclusion, self._answer_set.answers))


class _Explainer:
    def __init__(self, variants: Sequence[Variant], labels: Sequence[str], most: int | None) -> None:
        from ..table.disagreements import check_explicable

        if len(variants) > 1 or len(labels) > 2:
            raise InputError("An explanation is of two strategies, with nothing varied.")
        self._setup, (self._a, self._b), self._labels, self._most = variants[0].setup, variants[0].named, labels, most
        self._found: list[Disagreement] | None = None
        check_explicable(self._setup, self._a, self._b)

    def play(self, runner: Runner) -> None:
        from ..table.explaining import explain

        self._found = explain(self._setup, self._a, self._b, self._labels, self._most, runner)

    def added_to(
        self, found: AnswerSet[ComparisonFigures, ComparisonGaps]
    ) -> AnswerSet[ComparisonFigures, ComparisonGaps]:
        from ..table.disagreements import gains_in_wins

        figures = replace(
            found.first.figures, disagreements=self._found, gains_in="win" if gains_in_wins(self._setup) else "score"
        )
        return replace(found, answers=[replace(found.first, figures=figures)])


def _entrants(game: GameInfo, given: Sequence[object]) -> list[object]:
    quick = [name for name, strategy in built_in(game).items() if not strategy.is_slow]
    specs = [spec for item in given for spec in as_list(item)]
    if any(isinstance(spec, str) and fold(spec) == "all" for spec in specs):
        specs = [
            *quick,
            *(spec for spec in specs if not (isinstance(spec, str) and fold(spec) in ("all", *map(fold, quick)))),
        ]
    if len(specs) < 2:
        raise InputError(f"Name two or more strategies to compare, or all. Choices: {', '.join(quick)}, search.")
    return specs


def compare(
    game: Named,
    *strategies: object,
    players: Count = None,
    rules: RulesGiven = None,
    deals: Count = None,
    matches: Count = None,
    unit: str | None = None,
    seed: Count = None,
    score: object = None,
    explain: bool = False,
    margin: float | str = MARGIN,
    cap: Count = None,
    vary: Vary = None,
    rows: bool | PathLike | None = False,
    row_details: str | Sequence[str] | None = None,
    decisions: bool | PathLike | None = False,
    threads: Count = None,
    scheduler: Any = None,
    interpret: bool = False,
    save: PathLike | None = None,
    resume: PathLike | None = None,
    force: bool = False,
) -> Comparison:
    """Plays strategies against each other on the same shuffles in every rotation. "all" is every built-in but search.

    Without `deals` or `matches`, a pairing plays until one is shown better, or the gap in win rate is shown to be
    within `margin`, or `cap` games are played. A side may be a partnership, as "expert+random". `explain` finds
    the kinds of decision at which two strategies differ, and who is right.
    """
    run = Run("compare", threads, scheduler, rows, save, resume, decisions, force=force)
    unit, n = run.size(deals, matches, unit, "match")
    if n and cap is not None:
        raise InputError(
            "A cap limits a comparison that stops by itself; with a number of deals or matches it has no use."
        )
    game, details = find_game(game), read_details(rows, row_details, unit)
    entrants = _entrants(game, strategies)
    variants, naming = read_variants(game, players, rules, unit, run.seed(seed), entrants, vary, interpret, score)
    usual_cap = max(_CAP // cost_of(variants[0].named), _LOWEST_CAP)
    limit = n or (usual_cap if cap is None else whole_number(cap, "The cap", 1, MOST_GAMES))
    margin = real_number(margin, "The margin (a fraction of all games, so half a point is 0.005)", 0, 0.25)
    tournament = Tournament(variants, Stopping(not n, margin, None if n else limit), details)
    shuffles = math.ceil(limit / len(variants[0].setup.sides))
    explainer = _Explainer(variants, tournament.labels[0], n) if explain else None

    def play(runner: Runner) -> None:
        tournament.play(runner, shuffles)
        if explainer:
            explainer.play(runner)

    def answer_set(partial: bool) -> AnswerSet[ComparisonFigures, ComparisonGaps]:
        found = tournament.answer_set(naming, partial)
        return explainer.added_to(found) if explainer else found

    return run.conduct(
        [pairing.study for pairing in tournament.pairings],
        {"way of stopping": "a fixed size" if n else "at the verdict", "margin": None if n else margin},
        shuffles,
        play,
        answer_set,
        Comparison,
        ProgressBar(f"{variants[0].setup.game.title}: compare"),
        [(source, pairing.study) for pairing in tournament.listed for source in pairing.sources],
    )
