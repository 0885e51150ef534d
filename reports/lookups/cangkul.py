"""Cangkul's look-up chart: the chance that a lead makes somebody dig or pass."""

from collections.abc import Iterator

import pandas as pd

from montecarlo.engine.survey import Inquiry
from montecarlo.games.base.description import Aim
from montecarlo.stats.samples import SHARE

from ..sheet.bench import Bench, banded, by_cell
from ..sheet.look_up import CHANCES, LookUp

_OUT = {0: "0 to 2", 3: "3 or 4", 5: "5 or 6", 7: "7 or 8", 9: "9 or more"}
_CASES = {0: "the stock lasts", 1: "the stock is empty", 2: "one is known to lack it"}


def _leads(frame: pd.DataFrame) -> pd.DataFrame:
    """Digging and passing are automatic, so they come about with any move of the trick."""
    stuck = (frame["dig"] | frame["pass"]).groupby(frame["leading"].cumsum()).transform("max")
    return frame.assign(stuck=stuck)[frame["leading"] == 1]


def look_ups(bench: Bench) -> Iterator[LookUp]:
    inquiry = Inquiry(["leading", "stock"], ["suit_out", "known_voids"], forced_too=True, events=["dig", "pass"])
    leads = bench.decisions(inquiry, 0.04, _leads)
    case = banded((leads["stock"] == 0) + 2 * (leads["known_voids"] > 0), _CASES)
    yield LookUp(
        name="leads",
        title="The chance that your lead makes somebody dig or pass",
        down="when",
        across="cards of the suit still out: not in your hand, and not set aside",
        rows=list(_CASES.values()),
        columns=list(_OUT.values()),
        cells=by_cell(leads, case, banded(leads["suit_out"], _OUT), "stuck", SHARE),
        style=CHANCES,
        note="In the first two rows nobody is known to lack the suit. A player may also go out before anyone is stuck."
        + " Leads are counted however few players are still in." * (bench.setup.aim == Aim.NOT_LOSING),
    )
