"""`review`: every decision of recorded games, graded on what its seat could know."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any, overload

from ..analysis.answers import Answer, AnswerSet
from ..analysis.options import Count, read_seed
from ..analysis.request import Naming, Request
from ..analysis.studies import Runner
from ..core.files import PathLike
from ..core.progress import ProgressBar, Unseen
from ..core.text import whole_number
from ..games.catalog import Named
from ..players.specs import CHAMPION
from ..table.grading import Grade, grade
from ..table.play import Play, position_of
from ..table.records import GameFile
from ..table.reviews import ReviewFigures, decisions_in, player_totals, seat_total
from ..text.layout import as_html, as_text
from ..text.tidy import wide_row
from ..text.words.reviews import by_unit, summary_of
from .replay import replay
from .result import Result, answer_set_of
from .train import read_effort

if TYPE_CHECKING:
    import pandas as pd


class Review(Result[ReviewFigures, None]):
    @property
    def decisions(self) -> pd.DataFrame:
        """What was played, the best move, the loss and the reasons, wherever there was a choice."""
        return self._frame(["move"], lambda answer: map(wide_row, answer.figures.decisions))

    @property
    def seats(self) -> pd.DataFrame:
        """Each seat's mistakes, and what they cost."""
        return self._frame(["seat"], lambda answer: map(wide_row, answer.figures.seats))


class Reviews(list[Review]):
    """Of the games in one file."""

    @property
    def players(self) -> pd.DataFrame:
        """Each player's total. Games whose costs are in different units have rows of their own."""
        import pandas as pd

        kinds = by_unit([answer_set_of(each).first for each in self]).items()
        totals = ((unit, player_totals([answer.figures for _, answer in games])) for unit, games in kinds)
        return pd.DataFrame([wide_row(total, unit=unit) for unit, found in totals for total in found]).set_index(
            "player"
        )

    def __repr__(self) -> str:
        return as_text(summary_of([answer_set_of(each).first for each in self])) if self[1:] else super().__repr__()

    def _repr_html_(self) -> str | None:
        return as_html(summary_of([answer_set_of(each).first for each in self])) if self[1:] else None


def _review(game: Play, seat: Count, effort: float, seed: int, threads: Count) -> Review:
    setup = position_of(game).setup
    names = game.record().get("names") or [f"seat {each}" for each in range(setup.players)]
    chosen = None if seat is None else whole_number(seat, "The seat", 0, setup.players - 1)
    decisions, grades, partial = list(decisions_in(game, chosen)), list[Grade](), False
    with closing(ProgressBar(f"{setup.game.title}: review")) as bar, Runner(Unseen(), threads) as runner:
        try:
            for position, played in decisions:
                asked = seed ^ position.state.moves, effort, len(decisions), runner, names[position.seat]
                grades.append(grade(position, played, *asked))
                bar.show(len(grades), len(decisions))
        except KeyboardInterrupt:
            if not grades:
                raise
            partial = True
    totals = [seat_total(each, names[each], grades) for each in range(setup.players) if chosen in (None, each)]
    request = Request.of("review", replace(setup, seed=seed), Naming([CHAMPION], True), [CHAMPION])
    figures = ReviewFigures(decisions=grades, seats=totals, ranked_by=setup.aim)
    return Review(AnswerSet([Answer(request, 1, partial, figures)], timing=runner.timing()))


def review_records(games: GameFile, *, seat: Count, effort: Count, seed: Count, threads: Count) -> Iterator[Review]:
    """One at a time. After Ctrl-C, the last is partial."""
    asked = read_effort(effort), read_seed(seed)
    for game in games:
        yield (found := _review(game, seat, *asked, threads))
        if found.partial:
            return


@overload
def review(source: Mapping[str, Any] | Play, **options: Any) -> Review: ...
@overload
def review(source: PathLike, **options: Any) -> Reviews: ...
def review(  # type: ignore[misc]
    source: PathLike | Mapping[str, Any] | Play,
    *,
    game: Named | None = None,
    seat: Count = None,
    effort: Count = None,
    seed: Count = None,
    threads: Count = None,
) -> Review | Reviews:
    """Grades every decision, or one `seat`'s, with `champion` playing on. `effort` scales the playouts.

    A file of records, or a scoresheet, gives a list of reviews; a game that cannot be read is left out, with a notice.
    One record as a dict, or a `Play`, gives one. Records of your own game need that `game`.
    """
    if isinstance(source, str | os.PathLike):
        return Reviews(
            review_records(GameFile(source, game, narrate=False), seat=seat, effort=effort, seed=seed, threads=threads)
        )
    return _review(replay(source, game=game), seat, read_effort(effort), read_seed(seed), threads)
