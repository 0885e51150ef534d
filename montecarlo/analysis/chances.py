"""The figures that answer "how often?" for an event, or for something that a dealt hand holds."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from ..kit.counters import TABLE, Holding
from ..kit.info import GameInfo
from ..players.protocol import distinct_labels
from ..simulation.measures import Measure, total
from ..stats.estimate import Curve
from ..stats.estimators import Ratio, pooled
from ..stats.planning import planned
from .figures import EventFigures
from .outcomes import Outcomes


def askable(game: GameInfo) -> list[str]:
    return list(game.counters.events | game.counters.holdings)


def usual_events(game: GameInfo) -> list[str]:
    """Those that are reported where none is named."""
    holdings = game.counters.holdings
    return [name for name in askable(game) if name not in holdings or holdings[name].every_deal]


def is_tables(game: GameInfo, name: str) -> bool:
    """Whether it belongs to no seat, as a condition does not."""
    return game.counters.events[name].of_table if name in game.counters.events else name not in game.counters.holdings


def _hands(games: Outcomes, name: str, values: Iterable[int], seats: Iterable[int] | None = None) -> Measure:
    holding, seats = games.setup.game.counters.holdings[name], games.seats if seats is None else list(seats)
    if holding.every_deal:
        return total(games.counter(holding.counter + value, seats, (0, games.most_deals)) for value in values)
    return total(games.first_hand(name, seat).between(value + 1, value + 1) for value in values for seat in seats)


def count_of(games: Outcomes, name: str, seats: Collection[int] | None = None) -> Measure:
    """How many times an event happens, or how many of a holding the hands have."""
    if name in games.events:
        return games.event(name, seats)
    holding = games.setup.game.counters.holdings[name]
    if not holding.every_deal:
        return total(games.dealt(name, seat) for seat in (games.seats if seats is None else seats))
    count = total(_hands(games, name, [value], seats) * value for value in range(1, holding.most + 1))
    return replace(count, limits=(0, holding.most * len(games.seats if seats is None else seats) * games.most_deals))


def _per_hand(games: Outcomes, holding: Holding) -> tuple[Ratio, list[Ratio]]:
    """The chance of any, and of each count where there may be several."""
    setup, values = games.setup, range(holding.most + 1)
    exact = (
        None
        if setup.pinned or not holding.every_deal
        else setup.game.exact_chances(holding.name, setup.players, setup.rules)
    )

    def share(wanted: Collection[int]) -> Ratio:
        chance = None if exact is None else float(sum(exact.get(value, 0) for value in wanted))
        return Ratio(
            _hands(games, holding.name, wanted), _hands(games, holding.name, values), kind="share", exact=chance
        )

    return share(values[1:]), [share([value]) for value in values] if holding.most > 1 else []


def _curve(games: Outcomes, name: str, columns: Collection[int], by: Collection[str]) -> Curve | None:
    if not (name in games.events and games.setup.unit == "deal" and ("turn" in by or games.events[name].timed)):
        return None
    turns = range(1, games.setup.game.sizes.turns + 1)
    by_turn = (total(games.by_turn(name, column, turn) for column in columns) for turn in turns)
    return Curve(planned(Ratio(reached, scale=len(columns), kind="share")) for reached in by_turn)


def _for_one_of(games: Outcomes, name: str, seats: Collection[int]) -> tuple[Ratio, Ratio]:
    """The chance of at least one, and the mean count."""
    reached, count = total(count_of(games, name, [seat]).happened for seat in seats), count_of(games, name, seats)
    if (holding := games.setup.game.counters.holdings.get(name)) and holding.whose != "all":
        # Only some seats' hands are looked at, and the others must not count as misses.
        looked_at = total(_hands(games, name, range(holding.most + 1), [seat]).happened for seat in seats)
        return Ratio(reached, looked_at, kind="share"), Ratio(count, looked_at, kind="count")
    return Ratio(reached, scale=len(seats), kind="share"), Ratio(count, scale=len(seats), kind="count")


def event_figures(games: Outcomes, name: str, by: Collection[str] = ()) -> EventFigures:
    """The set-up must be `detailed`."""
    game, event, count = games.setup.game, games.events.get(name), count_of(games, name)
    probability, mean = Ratio(count.happened, kind="share"), Ratio(count, kind="count")
    holding = game.counters.holdings.get(event.holding if event else name)
    per_hand, by_count = _per_hand(games, holding) if holding else (None, [])
    if holding and holding.name == name and games.setup.unit == "deal" and per_hand and per_hand.exact is not None:
        hands = len(holding.seats(games.setup.players))
        in_each = sum(value * (share.exact or 0) for value, share in enumerate(by_count)) or per_hand.exact
        mean = replace(mean, exact=hands * in_each)
        probability = replace(probability, exact=per_hand.exact if hands == 1 else None)
    follow_ups = {
        s.key: planned(Ratio(games.detail(s.counter), count, kind="share")) for s in (event.follow_ups if event else ())
    }
    return EventFigures(
        probability=planned(probability),
        mean=planned(mean),
        per_player=None if is_tables(game, name) else planned(_for_one_of(games, name, games.seats)[0]),
        per_hand=planned(per_hand) if per_hand else None,
        by_count=list(map(planned, by_count)) or None,
        follow_ups=follow_ups or None,
        by_turn=_curve(games, name, [TABLE] if is_tables(game, name) else games.seats, by),
    )


def seat_event_figures(games: Outcomes, name: str, seat: int, by: Collection[str] = ()) -> EventFigures:
    probability, mean = map(planned, _for_one_of(games, name, [seat]))
    return EventFigures(probability=probability, mean=mean, by_turn=_curve(games, name, [seat], by))


def strategy_event_figures(seatings: Sequence[tuple[Outcomes, Measure]], name: str) -> dict[str, EventFigures]:
    """For one player of each strategy, pooled over the rotations of a line-up, each under its own condition."""
    players, figures = list(dict.fromkeys(seatings[0][0].setup.lineup)), {}
    for player, label in zip(players, distinct_labels(players), strict=True):
        parts = []
        for games, holds in seatings:
            seats = [seat for seat in games.seats if games.setup.lineup[seat] is player]
            parts.append([ratio.given(holds) for ratio in _for_one_of(games, name, seats)])
        probability, mean = (planned(pooled(ratios)) for ratios in zip(*parts, strict=True))
        figures[label] = EventFigures(probability=probability, mean=mean)
    return figures
