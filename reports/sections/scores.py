"""What is scored, from what, and how long games last."""

from collections.abc import Iterator

from montecarlo.display.charts.frames import Spread, labelled
from montecarlo.display.charts.plots import Bars, Dots
from montecarlo.display.formats import number, percent
from montecarlo.games.catalog import find_game
from montecarlo.runs.options import UNITS

from ..document import Block, Chart, Section
from ..gather.evidence import Evidence
from .wording import Data, brief_percent, opening


def _spread_chart(name: str, spread: Spread, counted: str, of: str, across: str) -> Chart:
    least, most = spread.quantile(0.05), spread.quantile(0.95)
    span = f"from {least:,} to {most:,}" if least < most else f"exactly {least:,}"
    title = f"{brief_percent(spread.share(least, most))} of {of} are {span} {counted}"
    bins = spread.binned()
    shown = spread.share(bins["from"].min(), bins["to"].max())["value"]
    note = f"The extremes seen were {spread.values[0]:,} and {spread.values[-1]:,}." * (shown < 1)
    return Chart(name, title, Bars(frame=bins, measure=f"share of {of} (%)", across=across), note)


def score_chart(data: Data) -> Chart:
    """Of a result of `simulate` or `odds`, with every side pooled."""
    game, unit = find_game(data["game"]), data["unit"]
    spread = Spread(data.get("scores") or [side["distribution"] for side in data["sides"]])
    whose = "player" if len(data.get("scores") or data["sides"]) == data["players"] else "side"
    across = f"one {whose}'s {'net ' * game.for_money}{game.score_unit} in a {unit}"
    return _spread_chart(f"scores-{unit}", spread, game.score_unit, f"{unit} scores", across)


def _lengths(data: Data) -> tuple[str, Chart | None]:
    unit, counted = data["unit"], "moves" if data["unit"] == "deal" else "deals"
    spread = Spread([data["lengths"][counted]])
    if len(spread.values) == 1:
        return f"Every {unit} played took {spread.values[0]:,} {counted}.", None
    chart = _spread_chart(f"length-{unit}", spread, f"{counted} long", UNITS[unit], f"{counted} in a {unit}")
    return f"A {unit} lasts {number(data['length'][counted])} {counted} on average.", chart


def _sources(data: Data, unit: str) -> Iterator[tuple[str, Chart | None]]:
    shares = {label: found for label, found in data.get("sources", {}).items() if found["value"] is not None}
    if len(shares) == 1:
        yield f"All {unit} are counted from one source: {next(iter(shares))}.", None
    elif shares:
        shares = dict(sorted(shares.items(), key=lambda item: -item[1]["value"]))
        source, share = next(iter(shares.items()))
        plot = Dots(frame=labelled(shares, "source"), measure=f"share of all {unit} in a match's first deal (%)")
        title = f"Where the {unit} come from: {source} brings {brief_percent(share)}"
        yield f"{opening(source)} brings {percent(share)} of a first deal's {unit}.", Chart("sources", title, plot)


def scores_section(evidence: Evidence) -> Section:
    game, runs = evidence.game, [data for data in (evidence.deals, evidence.matches) if data]
    means = " and ".join(f"{number(data['mean_score'])} in a {data['unit']}" for data in runs)
    lead = [] if game.for_money else [f"The mean score, in {game.score_unit}, is {means}."]
    sources, lengths = list(_sources(evidence.deals, game.score_unit)), [_lengths(data) for data in runs]
    stalls = [
        f"{percent(data['stalled'])} of {data['unit']} results come from play that stalled."
        for data in runs
        if data["stalled"]["value"]
    ]
    blocks: list[Block] = [" ".join(lead + [words for words, _ in sources]), tuple(map(score_chart, runs))]
    blocks += [chart for _, chart in sources if chart]
    blocks += [" ".join([words for words, _ in lengths] + stalls), tuple(chart for _, chart in lengths if chart)]
    findings = [words for words, chart in (*sources, *reversed(lengths)) if chart]
    return Section("Scores and length", blocks, findings[:1])
