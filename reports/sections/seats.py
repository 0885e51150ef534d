"""Whether it matters where one sits."""

from typing import Any

from montecarlo.text.charts.play import best_and_worst, is_even, seat_chart
from montecarlo.text.formats import fair_share, percent

from ..document import Section
from ..gather.evidence import Evidence, Sample


def _dealer_finding(sample: Sample) -> str:
    request, sides, rate = sample.request, len(sample.figures.sides), sample.figures.sides[-1].win_rate
    first = "first " if request.unit == "match" else ""
    who = f"the {first}dealer" + ("'s side" if sides < request.players else "")
    facts = f"{who} wins {percent(rate)} of {request.units}, where a fair share is {fair_share(sides)}"
    if not is_even(request):
        return f"With this line-up {facts}."
    rates = dict(enumerate(side.win_rate for side in sample.figures.sides))
    sign = rate.sign(1 / sides) if best_and_worst(rates) else 0  # so as to agree with the chart's title
    verdict = {1: "is an advantage", -1: "is a handicap", 0: "shows no clear effect"}[sign]
    furthest = max(rates, key=lambda side: sign * rates[side].value)
    opener = f" Seat 0, which plays first, wins {percent(sample.figures.sides[0].win_rate)}." if sides > 2 else ""
    if 0 < furthest < sides - 1:
        opener += f" Seat {furthest} wins {percent(rates[furthest])}."
    return f"Dealing{' first' if first else ''} {verdict}: {facts}.{opener}"


def seats_section(evidence: Evidence[Any]) -> Section:
    findings = list(map(_dealer_finding, evidence.samples))
    whole = evidence.samples[-1]
    is_uneven = best_and_worst(dict(enumerate(side.win_rate for side in whole.figures.sides)))
    title = f"Where you sit {'changes' if is_uneven else 'is not shown to change'} who wins a {whole.request.unit}"
    title = title if is_even(whole.request) else "With this line-up, each seat wins a share of its own"
    lead = " ".join(["Seats are numbered in playing order, from seat 0 after the dealer.", *findings])
    return Section(title, [lead, tuple(map(seat_chart, evidence.samples))])
