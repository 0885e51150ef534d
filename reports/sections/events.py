"""How often each event happens, and what a dealt hand holds."""

from collections.abc import Iterator, Mapping
from typing import Any

from montecarlo.analysis.figures import EventFigures
from montecarlo.core.text import listed
from montecarlo.kit.info import GameInfo
from montecarlo.stats.estimate import UNDEFINED, Estimate
from montecarlo.text.charts.frames import estimate_frame, labelled
from montecarlo.text.charts.play import events_chart
from montecarlo.text.formats import exact_percent, number, one_in, opening, percent
from montecarlo.text.layout import Cell, Grid, Text

from ..document import Part, Section, Table
from ..gather.evidence import Evidence

_RAREST_COUNT = 1e-4


def _event_table(game: GameInfo, events: Mapping[str, EventFigures]) -> Table:
    rows: list[list[Text]] = []
    tidied = []
    for name, declared in game.counters.events.items():
        event, label = events[name], Cell(declared.label, under=declared.about)
        own = percent(event.per_player or UNDEFINED)
        rows.append([label, one_in(event.probability), percent(event.probability), own, number(event.mean)])
        figures = {"probability": event.probability, "per_player": event.per_player, "mean": event.mean}
        tidied += [(name, key, found) for key, found in figures.items() if found]
    header = ["event", "odds", "at the table", "for one player", "times a deal"]
    grid = Grid("Every event: the chance that it happens at least once in a deal", header, rows)
    note = "The chance for one player is an average over all the seats, even for what only some seats can do."
    holdings = (game.counters.holdings[name] for name in game.counters.events if name in game.counters.holdings)
    if of_some := [holding.label for holding in holdings if holding.whose != "all"]:
        note += f" But for {listed(of_some)} it is over the seats that can have it."
    return Table("events", grid, estimate_frame(tidied, "event", "figure"), note, stacked=True)


def _holdings(game: GameInfo, events: Mapping[str, EventFigures]) -> Iterator[tuple[str, Estimate]]:
    for name, holding in game.counters.holdings.items():
        if name not in events:
            continue
        yield opening(holding.about), events[name].per_hand or UNDEFINED
        for count, found in enumerate(events[name].by_count or ()):
            if found.best >= _RAREST_COUNT:
                yield f"{opening(holding.label)}: exactly {count}", found


def _hand_table(game: GameInfo, events: Mapping[str, EventFigures]) -> Iterator[Table]:
    if not (holdings := dict(_holdings(game, events))):
        return
    inside = [found.low <= found.exact <= found.high for found in holdings.values() if found.exact is not None]
    rows: list[list[Text]] = [
        [what, one_in(found), exact_percent(found), percent(found)] for what, found in holdings.items()
    ]
    note = (
        f"Exact values are counted, not simulated. Inside the simulated interval: {sum(inside)} of {len(inside)}; "
        "by chance, about 1 in 20 falls outside."
    )
    grid = Grid("Per hand, as first dealt", ["hand", "odds", "exact", "simulated"], rows)
    yield Table("hands", grid, labelled(holdings, "hand"), note * bool(inside))


def odds_section(evidence: Evidence[Any]) -> Section:
    game, found = evidence.game, evidence.deals.figures.events
    events = {name: found[name] for name in game.counters.events}
    blocks: list[Part] = [events_chart(evidence.deals.request, events), _event_table(game, found)] if events else []
    seen = sorted(
        (name for name in events if events[name].probability.or_zero), key=lambda name: events[name].probability.value
    )
    title = "What to expect of a deal"
    if seen and (rarest := events[seen[0]].probability).value < 0.5:
        title = f"The rarest thing seen is {game.counters.events[seen[0]].label}: {one_in(rarest)} deals"
    return Section(title, [*blocks, *_hand_table(game, found)])
