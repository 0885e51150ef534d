"""The figures that answer "how often?" for an event, or for something that a dealt hand holds."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from ..engine.measures import Measure, total
from ..games.base.counters import TABLE
from ..games.base.description import Game
from ..players.function import distinct_labels
from ..stats.estimators import Figure, pooled
from .outcomes import Outcomes, occurrence


def askable(game: Game) -> list[str]:
    return list(game.counters.events | game.counters.holdings)


def is_tables(game: Game, name: str) -> bool:
    return name in game.counters.events and game.counters.events[name].of_table


def _hands(games: Outcomes, holding: str, values: Iterable[int], seats: Iterable[int] | None = None) -> Measure:
    first = games.setup.game.counters.holdings[holding].counter
    return total(games.counter(first + value, seats) for value in values)


def count_of(games: Outcomes, name: str, seats: Collection[int] | None = None) -> Measure:
    """How many times an event happens, or how many of a holding the hands have."""
    if name in games.events:
        return games.event(name, seats)
    values = range(1, games.setup.game.counters.holdings[name].most + 1)
    return total(_hands(games, name, [value], seats) * value for value in values)


def _per_hand(games: Outcomes, holding: str) -> dict[str, Any]:
    setup = games.setup
    values = range(setup.game.counters.holdings[holding].most + 1)
    exact = None if setup.pinned else setup.game.module("exact").chances(holding, setup.rules)

    def share(wanted: Collection[int]) -> Figure:
        chance = None if exact is None else float(sum(exact.get(value, 0) for value in wanted))
        return Figure(_hands(games, holding, wanted), _hands(games, holding, values), kind="share", exact=chance)

    return {"per_hand": share(values[1:])} | ({"by_count": [share([v]) for v in values]} if len(values) > 2 else {})


def _curve(games: Outcomes, name: str, columns: Collection[int]) -> list[Figure]:
    turns = range(1, games.setup.game.turns + 1)
    by_turn = (total(games.by_turn(name, column, turn) for column in columns) for turn in turns)
    return [Figure(reached, scale=len(columns), kind="share") for reached in by_turn]


def _for_one_of(games: Outcomes, name: str, seats: Collection[int]) -> dict[str, Figure]:
    reached = total(count_of(games, name, [seat]).happened for seat in seats)
    if (holding := games.setup.game.counters.holdings.get(name)) and holding.whose != "all":
        # Only some seats' hands are looked at, and the others must not count as misses.
        looked_at = total(_hands(games, name, range(holding.most + 1), [seat]).happened for seat in seats)
        mean = Figure(count_of(games, name, seats), looked_at, kind="count")
        return {"probability": Figure(reached, looked_at, kind="share"), "mean": mean}
    mean = Figure(count_of(games, name, seats), scale=len(seats), kind="count")
    return {"probability": Figure(reached, scale=len(seats), kind="share"), "mean": mean}


def _has_curve(games: Outcomes, name: str, by: Collection[str]) -> bool:
    return name in games.events and games.setup.unit == "deal" and ("turn" in by or games.events[name].timed)


def chance_figures(games: Outcomes, name: str, by: Collection[str] = ()) -> dict[str, Any]:
    """The set-up must be `detailed`."""
    game, event = games.setup.game, games.events.get(name)
    figures: dict[str, Any] = occurrence(count_of(games, name))
    if not is_tables(game, name):
        figures["per_player"] = _for_one_of(games, name, games.seats)["probability"]
    if holding := event.holding if event else name:
        figures |= _per_hand(games, holding)
        hands, exact = len(game.counters.holdings[holding].seats(games.setup.players)), figures["per_hand"].exact
        if holding == name and games.setup.unit == "deal" and exact is not None:
            each = sum(value * share.exact for value, share in enumerate(figures.get("by_count", ()))) or exact
            figures["mean"] = replace(figures["mean"], exact=hands * each)
            figures["probability"] = replace(figures["probability"], exact=exact if hands == 1 else None)
    for key, _, counter in event.sequels if event else ():
        figures[key] = Figure(games.detail(counter), games.event(name), kind="share")
    if _has_curve(games, name, by):
        figures["by_turn"] = _curve(games, name, [TABLE] if is_tables(game, name) else games.seats)
    return figures


def seat_chance_figures(games: Outcomes, name: str, seat: int, by: Collection[str] = ()) -> dict[str, Any]:
    curve = {"by_turn": _curve(games, name, [seat])} if _has_curve(games, name, by) else {}
    return _for_one_of(games, name, [seat]) | curve


def strategy_chance_figures(seatings: Sequence[tuple[Outcomes, Measure]], name: str) -> dict[str, dict[str, Figure]]:
    """For one player of each strategy, pooled over the rotations of a line-up, each under its own condition."""
    strategies = list(dict.fromkeys(seatings[0][0].setup.lineup))
    figures = {}
    for strategy, label in zip(strategies, distinct_labels(strategies), strict=True):
        parts = [
            _for_one_of(games, name, [seat for seat in games.seats if games.setup.lineup[seat] is strategy])
            for games, _ in seatings
        ]
        figures[label] = {
            key: pooled([part[key].given(holds) for part, (_, holds) in zip(parts, seatings, strict=True)])
            for key in parts[0]
        }
    return figures
