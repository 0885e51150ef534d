"""How often each event happens, and what a dealt hand holds."""

from collections.abc import Iterator

from montecarlo.display.charts.frames import labelled, tidy
from montecarlo.display.charts.plots import Curves, Dots
from montecarlo.display.formats import MISSING, Estimate, exact_percent, number, one_in, percent
from montecarlo.display.layout import Grid
from montecarlo.games.base.description import Game
from montecarlo.games.catalog import find_game
from montecarlo.runs.options import UNITS

from ..document import Block, Chart, KeyOdds, Section, Table
from ..gather.evidence import Evidence
from .wording import Data, brief_percent, key_odds, opening

_RAREST_COUNT = 1e-4


def _label(game: Game, name: str) -> str:
    return (game.counters.events.get(name) or game.counters.holdings[name]).label


def events_chart(data: Data) -> Chart:
    """Of a result of `simulate` or `odds`."""
    game, units = find_game(data["game"]), UNITS[data["unit"]]
    chances = {_label(game, name): event["probability"] for name, event in data["events"].items()}
    chances = dict(sorted(chances.items(), key=lambda item: -(item[1]["value"] or 0)))
    seen = {label: found for label, found in chances.items() if found["value"]}
    names = [f"{label} in {brief_percent(found)}" for label, found in seen.items()]
    title = f"The table sees {names[0]} of {units}" if seen else f"None of these events was seen in these {units}"
    values = [found["value"] for found in seen.values()]
    logarithmic = bool(seen) and values[0] > 100 * values[-1]
    unseen = [label for label in chances if label not in seen] if logarithmic else []
    plot = Dots(
        frame=labelled(seen if logarithmic else chances, "event"),
        measure=f"{units} in which it happens (%{', logarithmic scale' * logarithmic})",
        logarithmic=logarithmic,
    )
    title += f", and {names[-1]}" if len(names) > 1 else ""
    return Chart("events-chances", title, plot, f"Never seen: {', '.join(unseen)}." * bool(unseen))


def curve_chart(data: Data, name: str) -> Chart:
    """The chance that an event has come by each turn, as far as that still grows."""
    curve, label = data["events"][name]["by_turn"], _label(find_game(data["game"]), name)
    whose, final = "one player" if "per_player" in data["events"][name] else "the table", curve[-1]["value"] or 0
    half, last = (next(t for t, e in enumerate(curve, 1) if (e["value"] or 0) >= part * final) for part in (0.5, 0.998))
    frame = labelled(dict(enumerate(curve[: last + 1], 1)), "turn")
    plot = Curves(frame=frame, measure="chance so far (%)", across="the player's own turn")
    title = f"{opening(label)} comes to {whose} by turn {half} in {brief_percent(curve[half - 1])} of deals"
    return Chart(f"{name}-by-turn", title, plot, "The band is the 95% interval.")


def _event_table(data: Data, game: Game) -> Table:
    rows, tidied = [], []
    for name, declared in game.counters.events.items():
        event = data["events"][name]
        own = percent(event["per_player"]) if "per_player" in event else MISSING
        chance = event["probability"]
        rows.append(
            [f"{declared.label}\n{declared.about}", one_in(chance), percent(chance), own, number(event["mean"])]
        )
        tidied += [(name, key, event[key]) for key in ("probability", "per_player", "mean") if key in event]
    header = ["event", "odds", "at the table", "for one player", "times a deal"]
    grid = Grid("Every event: the chance that it happens at least once in a deal", header, rows)
    return Table("events", grid, tidy(tidied, "event", "figure"), stacked=True)


def _holdings(data: Data, game: Game) -> Iterator[tuple[str, Estimate]]:
    for name, holding in game.counters.holdings.items():
        yield opening(holding.about), data["events"][name]["per_hand"]
        for count, found in enumerate(data["events"][name].get("by_count", ())):
            if found.get("exact", found["value"]) >= _RAREST_COUNT:
                yield f"{opening(holding.label)}: exactly {count}", found


def _hand_table(data: Data, game: Game) -> Iterator[Table]:
    if not (holdings := dict(_holdings(data, game))):
        return
    known = [found for found in holdings.values() if "exact" in found]
    inside = sum(found["low"] <= found["exact"] <= found["high"] for found in known)
    rows = [
        [what, one_in(found), exact_percent(found["exact"]) if "exact" in found else MISSING, percent(found)]
        for what, found in holdings.items()
    ]
    note = (
        f"Exact values are counted, not simulated. Inside the simulated interval: {inside} of {len(known)}; "
        "by chance, about 1 in 20 falls outside."
    )
    grid = Grid("Per hand, as first dealt", ["hand", "odds", "exact", "simulated"], rows)
    yield Table("hands", grid, labelled(holdings, "hand"), note * bool(known))


def _key_odds(data: Data, game: Game) -> Iterator[KeyOdds]:
    """One player's chance where that is a fair question, since it is what a player wants to know."""
    for name, holding in game.counters.holdings.items():
        yield from key_odds(data["events"][name]["per_hand"], "hands", opening(holding.about))
    for name, event in game.counters.events.items():
        if not event.holding:
            what, figures = f"{opening(event.label)}: {event.about}", data["events"][name]
            yield from key_odds(figures["probability"], "deals", what) or key_odds(
                figures.get("per_player", figures["probability"]), "of your deals", what
            )


def odds_section(evidence: Evidence) -> Section:
    data, game = evidence.deals, evidence.game
    events = {name: data["events"][name] for name in game.counters.events}
    blocks: list[Block] = [events_chart({**data, "events": events}), _event_table(data, game)] if events else []
    return Section("The odds of every event", [*blocks, *_hand_table(data, game)], odds=list(_key_odds(data, game)))
