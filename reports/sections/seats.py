"""Whether it matters where one sits."""

from montecarlo.display.charts.frames import labelled
from montecarlo.display.charts.plots import Dots
from montecarlo.display.formats import Estimate, percent, played_by, side_name
from montecarlo.runs.options import UNITS

from ..document import Chart, Section
from ..gather.evidence import Evidence
from .wording import Data, brief_percent, extremes, fair_share, opening, sign_of


def place_name(data: Data, seats: list[int]) -> str:
    deals = " (dealer)" if data["unit"] == "deal" else " (first dealer)"
    return side_name(seats) + deals * (data["players"] - 1 in seats)


def _is_even(data: Data) -> bool:
    return len(set(data["strategies"])) == 1


def _win_rates(data: Data) -> dict[str, Estimate]:
    """Of each seat where a seat wins a deal by itself, and otherwise of each side."""
    if data["unit"] == "deal" and "win_rate" in data["seats"][0]:
        places = [([seat], own["win_rate"]) for seat, own in enumerate(data["seats"])]
    else:
        places = [(side["seats"], side["win_rate"]) for side in data["sides"]]
    return {
        place_name(data, seats) + f", {played_by(data['strategies'], seats)}" * (not _is_even(data)): rate
        for seats, rate in places
    }


def _ends(rates: dict[str, Estimate]) -> tuple[str, str] | None:
    """The best and the worst, if they are shown to differ. Two sides' rates are one figure, judged by its interval."""
    if len(rates) != 2:
        return extremes(rates)
    first, second = rates
    return {1: (first, second), -1: (second, first)}.get(sign_of(rates[first], 0.5))


def seat_chart(data: Data) -> Chart:
    """Of a result of `simulate` or `odds`."""
    rates, units = _win_rates(data), UNITS[data["unit"]]
    if ends := _ends(rates):
        best, worst = ends
        title = f"{opening(best)}: {brief_percent(rates[best])} of {units} won; {worst}: {brief_percent(rates[worst])}"
    else:
        title = f"No seat is shown to win more {units} than another"
    plot = Dots(frame=labelled(rates, "place"), measure=f"{units} won (%)", reference=1 / len(rates))
    note = f"The dashed line is an equal share, {fair_share(len(rates))}."
    note += " Drawn deals count for no seat." * (len(rates) > len(data["sides"]))
    return Chart(
        f"seats-{data['unit']}", title, plot, note + " The seats' strategies differ too." * (not _is_even(data))
    )


def _dealer_finding(data: Data) -> str:
    sides, rate = len(data["sides"]), data["sides"][-1]["win_rate"]
    first = "first " * (data["unit"] == "match")
    who = f"the {first}dealer" + "'s side" * (sides < data["players"])
    facts = f"{who} wins {percent(rate)} of {UNITS[data['unit']]}, where a fair share is {fair_share(sides)}"
    if not _is_even(data):
        return f"With this line-up {facts}."
    verdict = {1: "is an advantage", -1: "is a handicap", 0: "shows no clear effect"}[sign_of(rate, 1 / sides)]
    return f"Dealing{' first' * bool(first)} {verdict}: {facts}."


def seats_section(evidence: Evidence) -> Section:
    runs = [data for data in (evidence.deals, evidence.matches) if data]
    findings = [_dealer_finding(data) for data in runs]
    lead = " ".join(["Seats are numbered in playing order, from seat 0 after the dealer.", *findings])
    return Section("Seat and dealer advantage", [lead, tuple(map(seat_chart, runs))], findings[:1])
