"""Cuajo's look-up charts: what comes of a dealt hand, and the common waits."""

from collections.abc import Iterator
from dataclasses import replace

from montecarlo.display.formats import rough_percent
from montecarlo.engine.measures import total
from montecarlo.engine.survey import Inquiry
from montecarlo.runs.groups import OfSeat
from montecarlo.runs.outcomes import Outcomes
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.samples import AMOUNT, SHARE, mean_of_rows

from ..sheet.bench import Bench, banded
from ..sheet.look_up import CHANCES, LookUp, amounts

_DISTANCE = {0: "1 or 2", 3: "3", 4: "4", 5: "5", 6: "6 or more"}
_KINGS = {0: "0", 1: "1", 2: "2", 3: "3", 4: "4 or more"}
_CARDS = {0: "none", 1: "1", 2: "2", 3: "3", 4: "4", 5: "5 or more"}
_WITH_KINGS = {0: "only these", 1: "these, or any king"}


def _figures(games: Outcomes) -> dict[str, OfSeat]:
    return {
        "purro": lambda seat: Ratio(games.event("purro", [seat]).happened, kind="share"),
        "win": lambda seat: Ratio(total(games.event(way, [seat]) for way in games.setup.game.seat_wins), kind="share"),
        "money": games.mean_score_of,
    }


def _dealt_hands(bench: Bench) -> Iterator[LookUp]:
    found = bench.by_hand({"dealt_distance": _DISTANCE, "dealt_kings": _KINGS}, _figures, 0.4)
    purro = LookUp(
        name="purro",
        title="Your chance of calling purro, by the hand that you are dealt",
        down="cards from complete",
        across="kings in your 15 cards",
        rows=list(_DISTANCE.values()),
        columns=list(_KINGS.values()),
        cells=found["purro"],
        style=CHANCES,
        note="It is for the three who do not deal. A hand 1 card from complete is ready.",
    )
    money = amounts(0, bench.setup.game.score_swing / 10, signed=True)
    seen = (p for p, won in found["win"].items() if won.reach < CHANCES.vague and found["money"][p].reach < money.vague)
    under = {p: f"{rough_percent(found['win'][p].value)}, {5 * round(found['money'][p].value / 5):+}¢" for p in seen}
    yield replace(
        purro, under=under, about_under="Under each: your own chance of winning the deal, and your average money."
    )
    yield replace(purro, name="wins", title="Your own chance of winning the deal", cells=found["win"], note="")
    yield replace(purro, name="money", title="Your net cents a deal", cells=found["money"], style=money, note="")


def _waits(bench: Bench) -> Iterator[LookUp]:
    inquiry = Inquiry(of_move=["wanted", "wait", "wants_any_king"], forced_too=True, events=["purro"])
    calls = bench.decisions(inquiry, 0.025, lambda frame: frame[frame["purro"] == 1])
    games = calls["index"].to_numpy()
    kings, others = banded(calls["wants_any_king"], _WITH_KINGS), banded(calls["wanted"], _CARDS)
    kinds = {(k, c): ((kings == k) & (others == c)).to_numpy() for k in _WITH_KINGS.values() for c in _CARDS.values()}
    kinds = {place: chosen for place, chosen in kinds.items() if chosen.any()}
    shares = LookUp(
        name="waits",
        title="The common waits: each one's share of all purros",
        down="it wins with",
        across="different cards waited for",
        rows=list(_WITH_KINGS.values()),
        columns=list(_CARDS.values()),
        cells={place: mean_of_rows(games, chosen, SHARE) for place, chosen in kinds.items()},
        style=CHANCES,
    )
    yield shares
    live = {
        p: mean_of_rows(games[chosen], calls["wait"].to_numpy()[chosen], replace(AMOUNT, swing=4))
        for p, chosen in kinds.items()
    }
    title = "The live cards of each wait: those that would win, and that the caller has not seen"
    yield replace(shares, name="live-cards", title=title, cells=live, style=amounts(1, 1))


def look_ups(bench: Bench) -> Iterator[LookUp]:
    yield from _dealt_hands(bench)
    yield from _waits(bench)
