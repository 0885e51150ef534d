"""What is scored, from what, and how long games last."""

from collections.abc import Iterator, Mapping
from typing import Any

from montecarlo.core.text import plural
from montecarlo.kit.info import GameInfo
from montecarlo.stats.estimate import UNDEFINED, Estimate
from montecarlo.text.charts.frames import PooledDistribution, labelled
from montecarlo.text.charts.play import score_chart, spread_chart
from montecarlo.text.charts.plots import Chart, Dots
from montecarlo.text.formats import number, opening, percent

from ..document import Part, Section
from ..gather.evidence import Evidence, Sample


def _lengths(sample: Sample) -> tuple[str, Chart | None]:
    unit, length = sample.request.unit, sample.figures.course.length
    counted, mean = ("moves", length.moves) if unit == "deal" else ("deals", length.deals)
    spread = PooledDistribution([sample.figures.lengths])
    if len(spread.values) == 1:
        return f"Every {unit} played took {plural(spread.values[0], counted.removesuffix('s'))}.", None
    chart = spread_chart(f"length-{unit}", spread, f"{counted} long", sample.request.units, f"{counted} in a {unit}")
    return f"A {unit} lasts {number(mean)} {counted} on average.", chart


def _sources(game: GameInfo, found: Mapping[str, Estimate]) -> Iterator[tuple[str, Chart | None]]:
    shares = {s.label: found[s.name] for s in game.counters.sources.values() if found.get(s.name, UNDEFINED).defined}
    unit = game.score_unit
    if len(shares) == 1:
        yield f"All {unit} are counted from one source: {next(iter(shares))}.", None
    elif shares:
        shares = dict(sorted(shares.items(), key=lambda item: -item[1].value))
        source, share = next(iter(shares.items()))
        plot = Dots(frame=labelled(shares, "source"), measure=f"share of all {unit} in a match's first deal (%)")
        title = f"Where the {unit} come from: {source} brings {percent(share).text}"
        yield f"{opening(source)} brings {percent(share)} of a first deal's {unit}.", Chart("sources", title, plot)


def scores_section(evidence: Evidence[Any]) -> Section:
    game, samples = evidence.game, evidence.samples
    means = " and ".join(f"{number(sample.figures.mean_score)} in a {sample.request.unit}" for sample in samples)
    lead = [] if game.for_money else [f"The mean score, in {game.score_unit}, is {means}."]
    sources, lengths = list(_sources(game, evidence.deals.figures.sources)), list(map(_lengths, samples))
    stalls = [
        f"{percent(sample.figures.course.stalled)} of {sample.request.unit} results come from play that stalled."
        for sample in samples
        if sample.figures.course.stalled.or_zero
    ]
    scores = tuple(score_chart(sample.request, sample.figures.scores) for sample in samples)
    blocks: list[Part] = [" ".join(lead + [words for words, _ in sources]), scores]
    length = samples[-1].figures.course.length
    title = f"A deal lasts about {plural(round(length.moves.value), 'move')}"
    title = f"A match lasts about {plural(round(length.deals.value), 'deal')}" if samples[1:] else title
    blocks += [chart for _, chart in sources if chart]
    blocks += [" ".join([words for words, _ in lengths] + stalls), tuple(chart for _, chart in lengths if chart)]
    return Section(title, blocks)
