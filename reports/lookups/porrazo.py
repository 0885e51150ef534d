"""Porrazo's look-up charts: whether to make a porrazo, when to lay the tendido, and the chances from each score."""

from collections.abc import Iterator
from dataclasses import replace

from montecarlo.engine.survey import Inquiry
from montecarlo.games.porrazo import ACE, JACK, KING, QUEEN, TENDIDO_CHOICE
from montecarlo.games.porrazo.about import batches_for
from montecarlo.games.porrazo.house_rules import PorrazoRules
from montecarlo.players.steps import Step
from montecarlo.stats.samples import AMOUNT

from ..sheet.bench import Bench, banded, by_cell
from ..sheet.look_up import LookUp, verdicts

_RANKS = {ACE: "ace to 10", JACK: "jack", QUEEN: "queen", KING: "king"}
_NEXT = {0: "cannot have it", 1: "has not announced", 2: "has announced"}
_TABLE = {0: "0 or 1", 2: "2 or 3", 4: "4 or 5", 6: "6 or 7", 8: "8 or more"}
_SHARES_OF_TARGET = (0, 0.25, 0.5, 0.66, 0.82, 0.9)


def _porrazos(bench: Bench) -> LookUp:
    inquiry = Inquiry(["next_announced"], ["rank", "copies", "unseen_copies"], focus=[Step("is_porrazo", True)])
    frame = bench.decisions(inquiry, 0.15, lambda frame: frame[frame["copies"] == 1])
    threat = (frame["unseen_copies"] > 0) * (1 + (frame["next_announced"] > 0))
    return LookUp(
        name="porrazo",
        title="You can make a porrazo with a single card: take it, or decline?",
        down="the next player",
        across="the card",
        rows=list(_NEXT.values()),
        columns=list(_RANKS.values()),
        cells=by_cell(frame, banded(threat, _NEXT), banded(frame["rank"], _RANKS), "win_gain", AMOUNT),
        style=verdicts("take", "decline", 100),
        note=(
            "It is judged by the extra deals won in 100. They cannot have it if you have seen the other copies. "
            "The steps are rougher, so where they differ from a verdict here, follow the chart."
        ),
    )


def _tendido(bench: Bench) -> LookUp:
    frame = bench.decisions(Inquiry(["batches_left", "table_size"], focus=[Step("lays_tendido", True)]), 0.06)
    last = batches_for(bench.setup.players)
    batches = {batch: str(batch) for batch in range(1, last)}
    batch, kind = banded(last - frame["batches_left"], batches), replace(AMOUNT, swing=bench.setup.game.score_swing)
    return LookUp(
        name="tendido",
        title="As dealer: lay the tendido with this batch, or wait?",
        down="cards on the table",
        across="the batch",
        rows=list(_TABLE.values()),
        columns=list(batches.values()),
        cells=by_cell(frame, banded(frame["table_size"], _TABLE), batch, "lead_gain", kind),
        style=verdicts("lay", "wait"),
        note=(
            "The figure is what laying it adds to your lead over the whole deal, "
            "in points, against timing it as expert does."
        ),
    )


def look_ups(bench: Bench) -> Iterator[LookUp]:
    rules = PorrazoRules(bench.setup.rules)
    yield _porrazos(bench)
    if rules.tendido == TENDIDO_CHOICE:
        yield _tendido(bench)
    yield bench.by_score(
        int(share * rules.target + 0.2) for share in _SHARES_OF_TARGET if share * rules.target + 0.2 < rules.target
    )
