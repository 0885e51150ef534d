"""The results of `simulate` and `odds` as sentences and tables."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from ...core.text import listed
from ...games.base.description import Game
from ...games.catalog import find_game
from ..formats import MISSING, Estimate, exact_percent, number, one_in, percent, played_by, points, side_name
from ..layout import Block, Grid

Data = Mapping[str, Any]
_SHOWN_TURNS = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 60)


def _seat_name(data: Data, seat: int) -> str:
    return f"seat {seat}" + (" (dealer)" if data["unit"] == "deal" else " (deals first)") * (
        seat == data["players"] - 1
    )


def _standings(data: Data, game: Game) -> Iterator[Block]:
    score = f"mean {game.score_unit}"
    rows = [
        [
            side_name(side["seats"]) if len(side["seats"]) > 1 else _seat_name(data, side["seats"][0]),
            played_by(data["strategies"], side["seats"]),
            percent(side["win_rate"]),
            number(side["score"]),
        ]
        for side in data["sides"]
    ]
    yield Grid(f"Results per {data['unit']}", ["side", "strategy", "win rate", score], rows, 2)
    if game.seat_wins:
        rows = [
            [_seat_name(data, s), percent(own["win_rate"]), number(own["score"])] for s, own in enumerate(data["seats"])
        ]
        yield Grid("Each seat's own", ["seat", "deals won", score], rows)


def _stalls(data: Data) -> Iterator[Block]:
    if data["stalled"]["value"]:
        yield f"Stalled: {percent(data['stalled'])} of all. Stalled games are drawn, and count in every figure."


def _event_grid(data: Data) -> Grid:
    rows = [
        [name, percent(event["probability"]), one_in(event["probability"]), number(event["mean"])]
        for name, event in data["events"].items()
    ]
    return Grid(f"Per {data['unit']}, for the whole table", ["event", "at least once", "odds", "mean count"], rows)


def simulation(data: Data) -> Iterator[Block]:
    yield from _standings(data, find_game(data["game"]))
    yield _event_grid(data)
    deals = f", {number(data['length']['deals'])} deals" * (data["unit"] == "match")
    yield f"Mean length: {number(data['length']['moves'])} moves{deals}."
    yield from _stalls(data)


def _conditions(data: Data, game: Game) -> Iterator[Block]:
    fixed = data.get("fixed", {})
    for name in (name for name in fixed if name != "seat"):
        whose = f"Seat {fixed['seat']} holds" if name == "hand" else f"The {name} is the"
        yield f"{whose} {game.pack.in_words(game.pack.read(fixed[name]))}."
    if given := data.get("given"):
        each = (
            f"{one['event']} happened" + f" for seat {one['seat']}" * (one["seat"] is not None)
            for one in given.get("conditions", [given])
        )
        yield f"Only where {listed(each)}, which was in {percent(given['probability'])} of all."
    if goal := data.get("precision"):
        aim = f"±{100 * goal['reach']:g}% of itself" if goal["relative"] else f"±{goal['reach']:g}"
        stopped = "was stopped" if data["partial"] else f"stopped at its cap of {data['n']:,}"
        yield (
            f"Each chance is known to {aim}."
            if goal["reached"]
            else f"The run {stopped} before every chance was known to {aim}."
        )


def _per_hand(data: Data, game: Game) -> Iterator[Block]:
    def row(label: str, found: Estimate) -> list[str]:
        return [label, percent(found), exact_percent(found["exact"]) if "exact" in found else MISSING, one_in(found)]

    header = ["simulated", "exact", "odds"]
    if rows := [row(name, event["per_hand"]) for name, event in data["events"].items() if "per_hand" in event]:
        yield Grid("Per hand, as first dealt", ["event", *header], rows)
    for name, event in data["events"].items():
        counts = enumerate(event.get("by_count", ()))
        if rows := [
            row(str(count), found) for count, found in counts if found["value"] or found.get("exact", 0) > 1e-6
        ]:
            yield Grid(f"{name}: how many in one hand", ["count", *header], rows)


def _event_in_depth(data: Data, game: Game, name: str, alone: bool) -> Iterator[Block]:
    event, unit = data["events"][name], data["unit"]
    seats = [seat["events"][name] for seat in data["seats"] if name in seat["events"]]
    if seats and (alone or "seat" in data["by"] or "by_turn" in event or "hand" in data.get("fixed", ())):
        rows = [[_seat_name(data, s), percent(own["probability"]), number(own["mean"])] for s, own in enumerate(seats)]
        rows.append(["one player, any seat", percent(event["per_player"]), ""])
        yield Grid(f"{name}: for one player, per {unit}", ["who", "at least once", "mean count"], rows)
    if "by_strategy" in event:
        rows = [
            [label, percent(own["probability"]), number(own["mean"])] for label, own in event["by_strategy"].items()
        ]
        seating = "with the seats rotated" if "rotations" in data else "in its own seats only"
        title = f"{name}: for one player of each strategy, per {unit}, {seating}"
        yield Grid(title, ["strategy", "at least once", "mean count"], rows)
    if curve := event.get("by_turn"):
        turns = [turn for turn in _SHOWN_TURNS if turn < len(curve)] + [len(curve)]
        curves = {"one player" if seats else "the table": curve}
        if "seat" in data["by"]:
            curves |= {f"seat {s}": own["by_turn"] for s, own in enumerate(seats)}
        elif seats and "hand" in data.get("fixed", ()):
            curves = {f"seat {data['fixed']['seat']}": seats[data["fixed"]["seat"]]["by_turn"]} | curves
        rows = [[str(turn), *(percent(c[min(turn, len(c)) - 1]) for c in curves.values())] for turn in turns]
        yield Grid(f"{name}: the chance that it has come by a player's turn", ["turn", *curves], rows)
    declared = game.counters.events.get(name)
    for key, words, _ in declared.sequels if declared else ():
        if key in event and event[key]["value"] is not None:
            yield f"A {declared and declared.label} {words} {percent(event[key])} of the time."


def odds(data: Data) -> Iterator[Block]:
    game = find_game(data["game"])
    yield from _conditions(data, game)
    yield _event_grid(data)
    yield from _per_hand(data, game)
    for name in data["events"]:
        yield from _event_in_depth(data, game, name, len(data["events"]) <= 2)
    if "fixed" in data or "given" in data:
        yield from _standings(data, game)
    yield from _stalls(data)


def _varied_figures(data: Data) -> Iterator[tuple[str, tuple[Any, ...], bool]]:
    """(label, path, whether it is a rate) of each figure that is set side by side."""
    game, widest = find_game(data["game"]), max(data["variants"], key=lambda variant: len(variant["sides"]))
    for name, event in widest["events"].items():
        yield f"{name}: at least once", ("events", name, "probability"), True
        yield f"{name}: mean count", ("events", name, "mean"), False
        for key in ("per_player", "per_hand", *(key for key in event if key.startswith("then_"))):
            if key in event:
                yield f"{name}: {key.replace('_', ' ')}", ("events", name, key), True
    for side in range(len(widest["sides"])):
        yield f"side {side}: win rate", ("sides", side, "win_rate"), True
        yield f"side {side}: {game.score_unit}", ("sides", side, "score"), False
    yield "length: moves", ("length", "moves"), False
    if data["unit"] == "match":
        yield "length: deals", ("length", "deals"), False
    yield "seat 0's side: wins above its share", ("seat_advantage", "first"), True
    yield "dealer's side: wins above its share", ("seat_advantage", "dealer"), True
    yield "comebacks: the winner once trailed", ("comebacks",), True
    yield "stalled", ("stalled",), True


def _cell(tree: Any, path: tuple[Any, ...], write: Callable[[Estimate], str]) -> str:
    try:
        for step in path:
            tree = tree[step]
    except LookupError:
        return MISSING
    return write(tree)


def variants(data: Data) -> Iterator[Block]:
    first, *others = data["variants"]
    yield from _conditions({**first, **data}, find_game(data["game"]))
    for other, gaps in zip(others, data["differences"], strict=True):
        rows = []
        for label, path, rate in _varied_figures({**data, "variants": [first, other]}):
            level, gap = (percent, points) if rate else (number, partial(number, signed=True))
            rows.append([label, _cell(first, path, level), _cell(other, path, level), _cell(gaps, path, gap)])
        title = f"{other['variant']} against {first['variant']}, per {data['unit']}"
        yield Grid(title, ["figure", first["variant"], other["variant"], "paired difference"], rows)
    yield "Differences of rates are in percentage points."
