"""What every result has: its JSON, DataFrames, text and charts."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from ..analysis.answers import Answer, AnswerSet
from ..core.errors import InputError
from ..core.files import PathLike, check_writable, write_file
from ..core.spreadsheets import as_csv, marked
from ..text.layout import as_html, as_text
from ..text.tidy import TIDY_COLUMNS, difference_rows, tidy_frame, tidy_rows
from ..text.words import presentation_of

if TYPE_CHECKING:
    import pandas as pd

Figures = TypeVar("Figures")
Gaps = TypeVar("Gaps")


class Result(Generic[Figures, Gaps]):
    def __init__(self, answer_set: AnswerSet[Figures, Gaps]) -> None:
        self._answer_set = answer_set

    @property
    def n(self) -> int:
        return self._answer_set.first.n

    @property
    def seed(self) -> int:
        return self._answer_set.first.request.seed

    @property
    def partial(self) -> bool:
        """Whether the run was stopped early."""
        return self._answer_set.first.partial

    @property
    def variants(self) -> list[Self]:
        """With `vary`, a whole result for each value."""
        return [type(self)(AnswerSet([answer])) for answer in self._answer_set.answers if self._answer_set.is_varied]

    @property
    def differences(self) -> pd.DataFrame:
        """With `vary`, each figure's paired difference from the first variant."""
        return tidy_frame(difference_rows(self._answer_set)).dropna(axis=1, how="all")

    def to_dict(self) -> dict[str, Any]:
        """As `--format json` prints it."""
        return self._answer_set.to_json()

    def to_frame(self) -> pd.DataFrame:
        """A row for each estimate."""
        return tidy_frame(tidy_rows(self._answer_set))

    def to_csv(self, path: PathLike | None = None) -> str:
        """As `--format csv` prints it. With a path, it is written there too."""
        text = as_csv([TIDY_COLUMNS, *tidy_rows(self._answer_set)])
        if path is not None:
            write_file(check_writable(path), marked(text))
        return text

    def plot(self, ax: Any = None) -> Any:
        """A matplotlib figure of the main finding. With `ax`, it is drawn on those axes, and their figure is given."""
        from ..text.charts.drawing import draw, draw_on
        from ..text.charts.results import charts_of

        chart = next(charts_of(self._answer_set))
        if ax is None:
            return draw(chart, titled=True)
        draw_on(ax, chart)
        return ax.figure

    def _frame(self, index: list[str], rows: Callable[[Answer[Figures]], Iterable[dict[str, Any]]]) -> pd.DataFrame:
        """`rows` gives one variant's."""
        import pandas as pd

        varied = ["variant"] if self._answer_set.is_varied else []
        frame = pd.DataFrame(
            [dict.fromkeys(varied, a.variant) | row for a in self._answer_set.answers for row in rows(a)]
        )
        return frame.set_index(varied + index) if len(frame) and index else frame

    def __repr__(self) -> str:
        return as_text(presentation_of(self._answer_set).blocks())

    def _repr_html_(self) -> str:
        return as_html(presentation_of(self._answer_set).blocks())


class ResultWithRows(Result[Figures, Gaps]):
    def __init__(
        self,
        answer_set: AnswerSet[Figures, Gaps],
        rows: pd.DataFrame | None = None,
        decisions: pd.DataFrame | None = None,
    ) -> None:
        super().__init__(answer_set)
        self._rows, self._decisions = rows, decisions

    @property
    def decisions(self) -> pd.DataFrame:
        """A row for each legal move of each decision, with its features."""
        if self._decisions is None:
            raise InputError(
                "This run kept no decisions in memory. Ask simulate or compare for them with decisions=True."
            )
        return self._decisions

    @property
    def rows(self) -> pd.DataFrame:
        """A row for each game."""
        if self._rows is None:
            raise InputError("This run kept no rows in memory. Ask simulate or compare for them with rows=True.")
        return self._rows


def answer_set_of(result: Result[Figures, Gaps]) -> AnswerSet[Figures, Gaps]:
    """For the command line and the reports. They are no part of a result's public face."""
    return result._answer_set
