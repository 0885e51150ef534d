"""Cuarenta's look-up charts: the risk of a caída, and the chance of winning from each score."""

from collections.abc import Iterator

import pandas as pd

from montecarlo.engine.survey import Inquiry
from montecarlo.games.cuarenta.about import HAND
from montecarlo.stats.samples import SHARE

from ..sheet.bench import Bench, banded, by_cell
from ..sheet.look_up import CHANCES, LookUp

_UNSEEN = {0: "none", 1: "one", 2: "two", 3: "three"}
_HELD = {count: str(count) for count in range(1, HAND + 1)}
_SCORES = (0, 10, 20, 30, 36, 38)


def _cards_left(frame: pd.DataFrame) -> pd.DataFrame:
    """Those that stay on the table for the next play of the batch."""
    fell = frame["caida"].shift(-1, fill_value=0)
    return frame.assign(fell=fell)[(frame["exposed_copies"] >= 0) & (frame["plays_left"] > 0)]


def look_ups(bench: Bench) -> Iterator[LookUp]:
    inquiry = Inquiry(["plays_left"], ["exposed_copies"], forced_too=True, events=["caida"])
    left = bench.decisions(inquiry, 0.05, _cards_left)
    held = banded((left["plays_left"] - 1) // bench.setup.players + 1, _HELD)
    yield LookUp(
        name="caida",
        title="The chance that the card you leave falls to a caída",
        down="copies that you have not seen",
        across="cards in the next player's hand",
        rows=list(_UNSEEN.values()),
        columns=list(_HELD.values())[::-1],
        cells=by_cell(left, banded(left["exposed_copies"], _UNSEEN), held, "fell", SHARE),
        style=CHANCES,
        note="It is over all of a deal's batches. The fewer cards are still to be dealt, the higher the risk.",
    )
    yield bench.by_score(_SCORES)
