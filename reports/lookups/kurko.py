"""Kurko's look-up charts: the penalty by the hand dealt, and the play from the last three cards."""

from collections.abc import Iterator
from dataclasses import replace

from montecarlo.engine.survey import Inquiry
from montecarlo.games.kurko import ACE, EIGHT, JACK, KING, QUEEN, SIX, TEN, TRICKS, TWO
from montecarlo.players.steps import Step
from montecarlo.stats.samples import AMOUNT

from ..sheet.bench import Bench, banded, by_cell
from ..sheet.look_up import LookUp, amounts, verdicts

_LOWEST_DEALT = {value: str(value) for value in range(2, 8)} | {8: "8 or more"}
_HIGHEST_DEALT = {2: "10 or less", 11: "jack", 12: "queen", 13: "king", 14: "ace"}
_MIDDLE = {TWO: "2 to 5", SIX: "6 or 7", EIGHT: "8 or 9", TEN: "10 or jack", QUEEN: "queen or king"}
_HIGHEST = {TWO: "9 or less", TEN: "10", JACK: "jack", QUEEN: "queen", KING: "king", ACE: "ace"}


def look_ups(bench: Bench) -> Iterator[LookUp]:
    bands = {"dealt_highest": _HIGHEST_DEALT, "dealt_lowest": _LOWEST_DEALT}
    yield LookUp(
        name="penalty",
        title="What a hand is likely to cost you: penalty points a deal, on average",
        down="your highest card",
        across="your lowest card, counting aces as high",
        rows=list(_HIGHEST_DEALT.values())[::-1],
        columns=list(_LOWEST_DEALT.values()),
        cells=bench.by_hand(bands, lambda games: {"penalty": games.mean_score_of}, 1)["penalty"],
        style=amounts(1, 0.4),
    )
    inquiry = Inquiry(["second_highest", "highest"], focus=[Step("is_highest", True, f"trick == {TRICKS - 2}")])
    frame = bench.decisions(inquiry, 0.6)
    frame["saved"] = -frame["score_gain"]
    middle, highest = banded(frame["second_highest"], _MIDDLE | {ACE: "ace"}), banded(frame["highest"], _HIGHEST)
    yield LookUp(
        name="last-three",
        title="With three cards left: play your highest, or keep it and play a lower one?",
        down="your middle card",
        across="your highest card",
        rows=[*_MIDDLE.values(), "ace"],
        columns=list(_HIGHEST.values()),
        cells=by_cell(frame, middle, highest, "saved", replace(AMOUNT, swing=bench.setup.game.score_swing)),
        style=verdicts("play it", "keep it"),
        note="The figure is the penalty points that playing it saves in this deal, wherever a lower card is legal too.",
    )
