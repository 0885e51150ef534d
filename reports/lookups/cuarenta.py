"""Cuarenta's look-up charts: the risk of a caída, and the chance of winning from each score."""

from collections.abc import Iterator

import pandas as pd

from montecarlo.engine.survey import Inquiry
from montecarlo.games.cuarenta.about import HAND
from montecarlo.stats.samples import SHARE

from ..sheet.bench import Bench, banded, by_cell
from ..sheet.look_up import CHANCES, LookUp

_UNSEEN = {
    1: "one, with a batch to come",
    2: "two, with a batch to come",
    3: "three, with a batch to come",
    4: "one, in the last batch",
    5: "two, in the last batch",
    6: "three, in the last batch",
}
_HELD = {count: str(count) for count in range(1, HAND + 1)}
_SCORES = (0, 10, 20, 30, 36, 38)


def _cards_left(frame: pd.DataFrame) -> pd.DataFrame:
    """Those that stay on the table for the next play of the batch, and could be matched."""
    fell = frame["caida"].shift(-1, fill_value=0)
    return frame.assign(fell=fell)[(frame["exposed_copies"] > 0) & (frame["plays_left"] > 0)]


def look_ups(bench: Bench) -> Iterator[LookUp]:
    inquiry = Inquiry(["plays_left", "batches_left"], ["exposed_copies"], forced_too=True, events=["caida"])
    left = bench.decisions(inquiry, 0.05, _cards_left)
    held = banded((left["plays_left"] - 1) // bench.setup.players + 1, _HELD)
    unseen = banded(left["exposed_copies"] + 3 * (left["batches_left"] == 0), _UNSEEN)
    yield LookUp(
        name="caida",
        title="The chance that the card you leave falls to a caída",
        down="copies that you have not seen",
        across="cards in the next player's hand",
        rows=list(_UNSEEN.values()),
        columns=list(_HELD.values())[::-1],
        cells=by_cell(left, unseen, held, "fell", SHARE),
        style=CHANCES,
        note="With no copy unseen there is no risk. It is lower if they have already passed that rank over.",
    )
    yield bench.by_score(_SCORES)
