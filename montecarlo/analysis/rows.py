"""A row for each game, or for each deal of a match."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..core.errors import InputError
from ..core.text import as_list, as_typed, pick
from ..jit.cards import Cards
from ..kit import counters
from ..kit.counters import TABLE, WHOLE_WIN
from ..simulation.measures import Measure, cell_value
from .outcomes import Outcomes

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

    from ..simulation.deal_rows import DealRows

Columns = dict[str, Any]  # of numbers, by name


@dataclass(frozen=True)
class Details:
    """What rows carry beside the usual."""

    cards: bool = False
    turns: bool = False
    sources: bool = False
    deals: bool = False


def read_details(rows: object, typed: object, unit: str) -> Details | None:
    """None if no rows are wanted."""
    words = [word for text in as_list(typed) for word in re.split(r"[,\s]+", as_typed(text)) if word]
    details = Details(**{pick(word, [each.name for each in fields(Details)], "detail of rows"): True for word in words})
    if words and not rows:
        raise InputError("Details go in rows, so ask for those too: --rows FILE, or in Python rows=True.")
    if details.turns and unit == "match" and not details.deals:
        raise InputError("Turns are numbered within a deal, so in matches the detail turns goes with deals.")
    return details if rows else None


def _scorers(games: Outcomes) -> range:
    return games.seats if games.setup.game.for_money else range(len(games.setup.sides))


def _event_columns(games: Outcomes) -> Iterator[tuple[str, int, str]]:
    """Each event's name, with a seat or the table, and the ending of its column's name."""
    for name, event in games.events.items():
        yield from [(name, TABLE, "")] if event.of_table else ((name, seat, f"_{seat}") for seat in games.seats)


def _usual_measures(games: Outcomes) -> dict[str, Measure]:
    columns = {f"score_{scorer}": games.seat_score(scorer) for scorer in _scorers(games)}
    columns |= {f"win_{side}": games.win(side) for side in range(len(games.setup.sides))}
    columns |= {"moves": games.moves, "deals": games.deals, "stalled": games.stalled}
    columns |= {name + ending: games.event(name, [seat]) for name, seat, ending in _event_columns(games)}
    for name in games.setup.game.counters.holdings:
        if name not in games.events:
            columns |= {f"{name}_{seat}": games.dealt(name, seat) for seat in games.seats}
    return columns


@dataclass(frozen=True)
class RowSource:
    games: Outcomes
    labels: Mapping[str, object]
    rotation: int = 0
    rotations: int = 1


class _TableRows:
    def __init__(self, source: RowSource, details: Details) -> None:
        self._source, self._details, self._setup = source, details, source.games.setup
        self._games = Outcomes(self._setup) if details.deals else source.games
        self._hand_parts = range(2 * self._setup.game.pack.words if details.cards else 0)
        self.measures = _usual_measures(self._games) | dict(self._detailed_measures())

    def _detailed_measures(self) -> Iterator[tuple[str, Measure]]:
        games, details = self._games, self._details
        if details.deals:
            yield "dealer", games.counter(counters.DEALER, [TABLE])
        for source in self._setup.game.counters.sources.values() if details.sources else ():
            yield from ((f"score_{source.name}_{n}", games.counter(source.counter, [n])) for n in _scorers(games))
        for name, seat, ending in _event_columns(games) if details.turns else ():
            yield f"{name}_turn{ending}", games.first_turn(name, seat)
        for seat in games.seats:
            for part in self._hand_parts:
                yield f"hand_{seat} {part}", cell_value(games.place, counters.dealt_cards_cell(part, seat))

    @cached_property
    def _deal_rows(self) -> DealRows:
        from ..simulation.deal_rows import DealRows

        return DealRows(self._setup, list(self.measures.values()))

    def frame(self, first: int, count: int, kept: Iterator[np.ndarray]) -> pd.DataFrame:
        """Indexed by the shuffle. It takes its own measures from `kept`."""
        import numpy as np
        import pandas as pd

        values = iter(self._deal_rows.of(first, count)) if self._details.deals else kept
        data: Columns = {name: next(values).astype(np.int64) for name in self.measures}
        places = np.cumsum(data["deals"] == 1) - 1 if self._details.deals else np.arange(count)
        data = self._of_each_deal(data, places) if self._details.deals else data
        self._drop_hands_not_looked_at(data)
        self._mark_missing_turns(data)
        self._write_hands(data)
        winners, source = self._share_wins(data), self._source
        index = (first + places) * source.rotations + source.rotation
        return pd.DataFrame({"index": index, **source.labels, "winners": winners, **data}, first + places)

    def _of_each_deal(self, data: Columns, matches: np.ndarray) -> Columns:
        """Scores and moves become the deal's own, and wins the match's."""
        import numpy as np

        deal, totals = data.pop("deals"), {}
        last = np.flatnonzero(np.diff(matches, append=-1))[matches]

        def gained(name: str, start: int) -> Any:
            return data[name] - np.where(deal == 1, start, np.roll(data[name], 1))

        for scorer in _scorers(self._games):
            start = self._setup.scores[scorer] if scorer < len(self._setup.scores) else 0
            totals[f"total_{scorer}"], data[f"score_{scorer}"] = (
                data[f"score_{scorer}"],
                gained(f"score_{scorer}", start),
            )
        wins = {f"win_{side}": data[f"win_{side}"][last] for side in range(len(self._setup.sides))}
        return {"deal": deal, "dealer": data["dealer"], **totals} | data | wins | {"moves": gained("moves", 0)}

    def _drop_hands_not_looked_at(self, data: Columns) -> None:
        """The dealer is another seat in later deals, so there the column stays, with gaps."""
        import pandas as pd

        for name, holding in self._setup.game.counters.holdings.items():
            for seat in self._games.seats if holding.whose != "all" and name not in self._games.events else ():
                if self._details.deals:
                    is_skipped = (data["dealer"] == seat) != (holding.whose == "dealer")
                    data[f"{name}_{seat}"] = pd.arrays.IntegerArray(data[f"{name}_{seat}"], is_skipped)
                elif seat not in holding.seats(self._setup.players):
                    del data[f"{name}_{seat}"]

    def _mark_missing_turns(self, data: Columns) -> None:
        import pandas as pd

        for name, _, ending in _event_columns(self._games) if self._details.turns else ():
            turns = data[f"{name}_turn{ending}"]
            data[f"{name}_turn{ending}"] = pd.arrays.IntegerArray(turns, turns == 0)

    def _write_hands(self, data: Columns) -> None:
        import numpy as np

        pack = self._setup.game.pack
        for seat in self._games.seats if self._hand_parts else ():
            parts = np.stack([data.pop(f"hand_{seat} {part}") for part in self._hand_parts], axis=1).astype("<u4")
            data[f"hand_{seat}"] = [pack.write(Cards(int.from_bytes(row, "little"), pack)) for row in parts]

    def _share_wins(self, data: Columns) -> Any:
        """Returns the winners as text."""
        import numpy as np

        sides, winners = range(len(self._setup.sides)), 0
        for side in sides:
            data[f"win_{side}"] = data[f"win_{side}"] / WHOLE_WIN
            winners |= (data[f"win_{side}"] > 0) << side
        if self._source.rotations > 1:
            data["a_win"] = data[f"win_{self._source.rotation}"]
        return np.array([" ".join(str(s) for s in sides if mask >> s & 1) for mask in range(1 << len(sides))])[winners]


class RowLayout:
    def __init__(self, sources: Sequence[RowSource], details: Details) -> None:
        self._tables = [_TableRows(source, details) for source in sources]
        self.measures = [] if details.deals else [each for table in self._tables for each in table.measures.values()]

    def frame(self, first: int, kept: np.ndarray) -> pd.DataFrame:
        import pandas as pd

        values = iter(kept)
        frames = [table.frame(first, kept.shape[1], values) for table in self._tables]
        frame = pd.concat(frames).sort_index(kind="stable").reset_index(drop=True)
        return frame[list(dict.fromkeys([*max(frames, key=lambda each: each.shape[1]), *frame]))]
