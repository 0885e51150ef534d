"""Charts of a table's games: who wins from which seat, what is scored, and how often things happen."""

from collections.abc import Iterator, Mapping, Sequence

from ...analysis.answers import Answer
from ...analysis.figures import EventFigures, OddsFigures, PlayFigures
from ...analysis.request import Request
from ...kit.info import GameInfo
from ...stats.estimate import UNDEFINED, Curve, Distribution, Estimate
from ...stats.verdicts import Key, extremes
from ..formats import fair_share, opening, percent, played_by, side_name
from ..words.runs import seat_name
from .frames import PooledDistribution, labelled
from .plots import Bars, Chart, Curves, Dots


def place_name(request: Request, seats: list[int]) -> str:
    role = " (dealer)" if request.unit == "deal" else " (first dealer)"
    return side_name(seats) + role * (request.players - 1 in seats)


def is_even(request: Request) -> bool:
    return len(set(request.strategies)) == 1


def _win_rates(request: Request, figures: PlayFigures) -> dict[str, Estimate]:
    """Of each seat where a seat wins a deal by itself, and otherwise of each side."""
    places = [
        ([seat], own.win_rate) for seat, own in enumerate(figures.seats) if own.win_rate and request.unit == "deal"
    ]
    return {
        place_name(request, seats) + (f", {played_by(request.strategies, seats)}" if not is_even(request) else ""): rate
        for seats, rate in places or [(side.seats, side.win_rate) for side in figures.sides]
    }


def best_and_worst(rates: Mapping[Key, Estimate]) -> tuple[Key, Key] | None:
    """None unless they are shown to differ. Two sides' rates are one figure, judged by its interval."""
    if len(rates) != 2:
        return extremes(rates)
    first, second = rates
    return {1: (first, second), -1: (second, first)}.get(rates[first].sign(0.5))


def seat_chart(answer: Answer[PlayFigures]) -> Chart:
    request, rates = answer.request, _win_rates(answer.request, answer.figures)
    title = f"No seat is shown to win more {request.units} than another"
    if ends := best_and_worst(rates):
        (best, most), (worst, least) = ((end, percent(rates[end]).text) for end in ends)
        title = f"{opening(best)}: {most} of {request.units} won; {worst}: {least}"
    plot = Dots(frame=labelled(rates, "place"), measure=f"{request.units} won (%)", reference=1 / len(rates))
    note = f"The dashed line is an equal share, {fair_share(len(rates))}."
    if len(rates) > len(answer.figures.sides):
        note += " Drawn deals count for no seat."
    if not is_even(request):
        note += " The seats' strategies differ too."
    return Chart(f"seats-{request.unit}", title, plot, note)


def spread_chart(name: str, spread: PooledDistribution, counted: str, of: str, across: str) -> Chart:
    least, most = spread.quantile(0.05), spread.quantile(0.95)
    span = f"from {least:,} to {most:,}" if least < most else f"exactly {least:,}"
    title = f"{percent(spread.share(least, most)).text} of {of} are {span} {counted}"
    bins = spread.binned()
    drawn = spread.share(bins["from"].min(), bins["to"].max()).value
    note = f"The extremes seen were {spread.values[0]:,} and {spread.values[-1]:,}." if drawn < 1 else ""
    return Chart(name, title, Bars(frame=bins, measure=f"share of {of} (%)", across=across), note)


def score_chart(request: Request, scores: Sequence[Distribution]) -> Chart:
    """Of every side's scores, or every player's, pooled."""
    game, unit, whose = request.game, request.unit, "player" if len(scores) == request.players else "side"
    across = f"one {whose}'s {'net ' if game.for_money else ''}{game.score_unit} in a {unit}"
    return spread_chart(f"scores-{unit}", PooledDistribution(scores), game.score_unit, f"{unit} scores", across)


def _label(game: GameInfo, name: str) -> str:
    declared = game.counters.events.get(name) or game.counters.holdings.get(name)
    return declared.label if declared else name


def events_chart(request: Request, events: Mapping[str, EventFigures], seat: int | None = None) -> Chart:
    """Of the table, or of the seat whose hand was fixed."""
    who = "The table" if seat is None else f"With this hand, seat {seat}"
    chances = {_label(request.game, name): event.probability for name, event in events.items()}
    chances, units = dict(sorted(chances.items(), key=lambda item: -item[1].or_zero)), request.units
    seen = {label: found for label, found in chances.items() if found.or_zero}
    names = [f"{label} in {percent(found).text}" for label, found in seen.items()]
    title = f"{who} sees {names[0]} of {units}" if seen else f"None of these events was seen in these {units}"
    values = [found.value for found in seen.values()]
    logarithmic = bool(seen) and values[0] > 100 * values[-1]
    unseen = [label for label in chances if label not in seen] if logarithmic else []
    plot = Dots(
        frame=labelled(seen if logarithmic else chances, "event"),
        measure=f"{units} in which it happens (%{', logarithmic scale' if logarithmic else ''})",
        logarithmic=logarithmic,
    )
    if len(names) > 1:
        title += f", and {names[-1]}"
    return Chart(
        "events-chances" if seat is None else "events-of-hand",
        title,
        plot,
        f"Never seen: {', '.join(unseen)}." if unseen else "",
    )


def _split_chart(request: Request, name: str, split: str, chances: Mapping[str, Estimate]) -> Chart:
    finding = f"no {split} is shown to differ from another"
    if ends := extremes(chances):
        finding = ", and ".join(f"{percent(chances[end]).text} for {end}" for end in ends)
    plot = Dots(frame=labelled(chances, split), measure=f"{request.units} in which one player has it (%)")
    return Chart(f"{name}-by-{split}", f"{opening(_label(request.game, name))}: {finding}", plot)


def split_charts(request: Request, figures: OddsFigures) -> Iterator[Chart]:
    """One player's chance of each event, by strategy and by seat, where those splits were asked for."""
    for name, event in figures.events.items():
        if event.by_strategy:
            by_strategy = {label: own.probability for label, own in event.by_strategy.items()}
            yield _split_chart(request, name, "strategy", by_strategy)
        by_seat = {
            seat_name(request, seat): own.events[name].probability
            for seat, own in enumerate(figures.seats)
            if name in own.events and own.events[name].probability.defined
        }
        if "seat" in figures.by and by_seat:
            yield _split_chart(request, name, "seat", by_seat)


def curve_chart(game: GameInfo, name: str, event: EventFigures) -> Chart:
    """The chance that an event has come by each turn, as far as that still grows."""
    curve, whose = event.by_turn or Curve([UNDEFINED]), "one player" if event.per_player else "the table"
    half, last = (
        next(t for t, e in enumerate(curve, 1) if e.or_zero >= part * curve[-1].or_zero) for part in (0.5, 0.998)
    )
    frame = labelled(dict(enumerate(curve[: last + 1], 1)), "turn")
    plot = Curves(frame=frame, measure="chance so far (%)", across="the player's own turn")
    title = f"{opening(_label(game, name))} comes to {whose} by turn {half} in {percent(curve[half - 1]).text} of deals"
    return Chart(f"{name}-by-turn", title, plot, "The band is the 95% interval.")
