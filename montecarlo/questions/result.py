"""Results. Each is its JSON, and gives DataFrames, text and a chart of it."""

from __future__ import annotations

import copy
import importlib
import io
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ..core.errors import InputError
from ..core.files import PathLike
from ..display.formats import played_by
from ..display.layout import as_html, print_blocks
from ..display.tidy import COLUMNS, as_csv, tidy_rows
from ..display.words.comparisons import conclusion
from ..display.words.presentation import blocks
from ..players.function import Strategy

if TYPE_CHECKING:
    import pandas as pd


def _flat(entry: Mapping[str, Any]) -> dict[str, Any]:
    """An estimate becomes the columns NAME, NAME_low and NAME_high. Nested parts are left out."""
    row: dict[str, Any] = {}
    for key, value in entry.items():
        if isinstance(value, dict) and "value" in value:
            row |= {key if part == "value" else f"{key}_{part}": number for part, number in value.items()}
        elif not isinstance(value, dict) and key not in ("distribution", "by_turn", "by_count"):
            row[key] = value
    return row


class Result:
    """What every result has."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data

    @property
    def n(self) -> int:
        return int(self._data["n"])

    @property
    def seed(self) -> int:
        return int(self._data["seed"])

    @property
    def partial(self) -> bool:
        """Whether the run was stopped early."""
        return bool(self._data["partial"])

    @property
    def variants(self) -> list[Any]:
        """With `vary`, a whole result for each value."""
        return [type(self)(variant) for variant in self._data.get("variants", ())]

    @property
    def differences(self) -> pd.DataFrame:
        """With `vary`, each figure's paired difference from the first variant."""
        frame = self.to_frame()
        return frame[frame["section"] == "differences"].dropna(axis=1, how="all").reset_index(drop=True)

    def to_dict(self) -> dict[str, Any]:
        """As `--format json` prints it."""
        return copy.deepcopy(self._data)

    def to_frame(self) -> pd.DataFrame:
        """A row for each estimate."""
        import pandas as pd

        return pd.DataFrame(tidy_rows(self._data), columns=COLUMNS)

    def to_csv(self) -> str:
        """As `--format csv` prints it."""
        return as_csv([COLUMNS, *(list(row.values()) for row in tidy_rows(self._data))])

    def plot(self) -> Any:
        """A matplotlib figure of the main finding."""
        return importlib.import_module("montecarlo.display.charts.results").plot_result(self._data)

    def _frame(self, index: list[str], entries: Any) -> pd.DataFrame:
        """`entries(result)` gives one variant's rows."""
        import pandas as pd

        results = self._data.get("variants", [self._data])
        rows = [({"variant": r["variant"]} if len(results) > 1 else {}) | _flat(e) for r in results for e in entries(r)]
        frame = pd.DataFrame(rows)
        return frame.set_index(["variant"] * (len(results) > 1) + index) if rows and index else frame

    def __repr__(self) -> str:
        text = io.StringIO()
        print_blocks(blocks(self._data), text)
        return "\n".join(line.rstrip() for line in text.getvalue().splitlines())

    def _repr_html_(self) -> str:
        return as_html(blocks(self._data))


class _WithRows(Result):
    def __init__(self, data: dict[str, Any], rows: pd.DataFrame | None = None) -> None:
        super().__init__(data)
        self._rows = rows

    @property
    def rows(self) -> pd.DataFrame:
        """A row for each game."""
        if self._rows is None:
            raise InputError("This run kept no rows in memory. Ask simulate or compare for them with rows=True.")
        return self._rows


def _numbered(name: str, entries: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    return [{name: place, **entry} for place, entry in enumerate(entries)]


class Simulation(_WithRows):
    @property
    def sides(self) -> pd.DataFrame:
        def entries(result: Mapping[str, Any]) -> list[dict[str, Any]]:
            named = ({**side, "strategy": played_by(result["strategies"], side["seats"])} for side in result["sides"])
            return _numbered("side", named)

        return self._frame(["side"], entries)

    @property
    def seats(self) -> pd.DataFrame:
        def entries(result: Mapping[str, Any]) -> list[dict[str, Any]]:
            seated = zip(result["seats"], result["strategies"], strict=True)
            return _numbered("seat", ({**seat, "strategy": strategy} for seat, strategy in seated))

        return self._frame(["seat"], entries)

    @property
    def events(self) -> pd.DataFrame:
        return self._frame(["event"], lambda result: [{"event": name, **e} for name, e in result["events"].items()])

    @property
    def seat_events(self) -> pd.DataFrame:
        def entries(result: Mapping[str, Any]) -> list[dict[str, Any]]:
            return [
                {"seat": s, "event": name, **e}
                for s, own in enumerate(result["seats"])
                for name, e in own["events"].items()
            ]

        return self._frame(["seat", "event"], entries)

    @property
    def distribution(self) -> pd.DataFrame:
        """How many times each side ended on each score."""

        def entries(result: Mapping[str, Any]) -> list[dict[str, Any]]:
            return [
                {"side": s, "score": score, "count": n}
                for s, own in enumerate(result["sides"])
                for score, n in own["distribution"]
            ]

        return self._frame(["side", "score"], entries)


class Odds(Simulation):
    @property
    def by_turn(self) -> pd.DataFrame:
        """One player's chance that an event has come by each turn of a deal. Most events need `odds(by="turn")`."""

        def entries(result: Mapping[str, Any]) -> list[dict[str, Any]]:
            curves = {name: event.get("by_turn", ()) for name, event in result["events"].items()}
            return [
                {"event": name, "turn": t, "chance": e}
                for name, curve in curves.items()
                for t, e in enumerate(curve, 1)
            ]

        return self._frame(["event", "turn"], entries)


class Comparison(_WithRows):
    @property
    def pairs(self) -> pd.DataFrame:
        return self._frame([], lambda result: result["pairs"])

    @property
    def reverse_pairs(self) -> pd.DataFrame:
        """Of two strategies with three or more sides: one of the second among the first."""
        return self._frame([], lambda result: result.get("reverse_pairs", ()))

    @property
    def ranking(self) -> pd.DataFrame:
        """Of three or more strategies."""
        return self._frame(["strategy"], lambda result: result.get("ranking", ()))

    @property
    def matrix(self) -> pd.DataFrame:
        """The win rate of each row's strategy against a table of each column's."""
        pairs = self._frame([], lambda result: [*result["pairs"], *result.get("reverse_pairs", ())])
        return pairs.pivot_table("win_rate", ["variant", "a"] if "variant" in pairs else "a", "b", sort=False)

    @property
    def conclusion(self) -> str:
        """The result in a sentence."""
        return " ".join(map(conclusion, self._data.get("variants", [self._data])))


class Advice(Result):
    @property
    def moves(self) -> pd.DataFrame:
        """Best first."""
        return self._frame([], lambda result: result["moves"])

    @property
    def best(self) -> str:
        return str(self._data["moves"][0]["move"])


class Tuning(Result):
    def __init__(self, data: dict[str, Any], strategy: Strategy) -> None:
        super().__init__(data)
        self.strategy = strategy  # with the tuned parameters

    @property
    def spec(self) -> str:
        return str(self._data["spec"])

    @property
    def parameters(self) -> pd.DataFrame:
        return self._frame(
            ["parameter"], lambda result: [{"parameter": n, **p} for n, p in result["parameters"].items()]
        )


def load(path: PathLike) -> Any:
    """Opens a saved run, without simulating and without running any code that it names."""
    from ..runs.saved import read_run

    data = read_run(path)["result"]
    try:
        result = {"simulate": Simulation, "odds": Odds, "compare": Comparison}[data["kind"]](data)
        list(blocks(data))
    except (LookupError, TypeError, AttributeError, ArithmeticError):
        raise InputError(f"{path} is damaged: its result lacks parts that a saved run has.") from None
    return result
