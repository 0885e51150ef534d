"""Cuajo's own sections: the payouts, and purro."""

import math
from dataclasses import dataclass

from montecarlo.core.text import plural
from montecarlo.display.charts.frames import PooledDistribution, estimate_frame, labelled, round_step
from montecarlo.display.charts.play import curve_chart, place_name
from montecarlo.display.charts.plots import Bars, Chart, Curves, Dots
from montecarlo.display.formats import number, opening, percent, signed
from montecarlo.display.layout import Grid, Text
from montecarlo.engine.measures import ONE, Measure, total
from montecarlo.games.cuajo.about import COUNTERS, FOR_SECRETS, WAIT_BAND, WAIT_BANDS
from montecarlo.games.cuajo.house_rules import CuajoRules
from montecarlo.runs.outcomes import Outcomes
from montecarlo.stats.estimate import UNDEFINED, Estimate
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.planning import planned
from montecarlo.stats.verdicts import extremes

from ..document import Part, Section, Table, key_odds
from ..gather.evidence import Evidence, OwnQuestions, Sample
from .own_sections import GameSections

_SOURCES = list(COUNTERS.sources.values())
_TURNS_LISTED = (1, 2, 3, 5, 8, 12)
_LOSSES_DRAWN, _LOSSES_LISTED = 30, 6


def _collected(games: Outcomes, source: int) -> Measure:
    """What changes hands in a deal. One player wins, but several may be paid for secrets, which net out."""
    if source == FOR_SECRETS:
        return games.event("secret") * (2 * CuajoRules(games.setup.rules).secret)
    nets = [games.counter(source, [seat]) for seat in games.seats]
    return total(net * net.between(1) for net in nets)


def _band_name(band: int) -> str:
    least = band * WAIT_BAND
    return f"{least}+" if band == WAIT_BANDS - 1 else f"{least}–{least + WAIT_BAND - 1}"


@dataclass(frozen=True)
class _Figures:
    paid: dict[str, Estimate]  # by the source's name
    paid_in_all: Estimate
    net: dict[str, list[Estimate]]  # by source, then seat
    waits: dict[str, Estimate]
    waits_won: dict[str, Estimate]
    purro_by_seat: list[list[Estimate]]  # by each of the turns listed, and at all


def _ask(games: Outcomes) -> _Figures:
    def share(part: Measure, whole: Measure = ONE) -> Estimate:
        return planned(Ratio(part, whole, kind="share"))

    collected = {source.name: _collected(games, source.counter) for source in _SOURCES}
    waits = {_band_name(b): (games.detail("waits", b), games.detail("waits_won", b)) for b in range(WAIT_BANDS)}
    return _Figures(
        {name: planned(Ratio(cents, kind="count")) for name, cents in collected.items()},
        planned(Ratio(total(collected.values()), kind="count")),
        {s.name: [planned(Ratio(games.counter(s.counter, [seat]))) for seat in games.seats] for s in _SOURCES},
        {band: share(called, games.event("purro")) for band, (called, _) in waits.items()},
        {band: share(won, called) for band, (called, won) in waits.items()},
        [
            [share(games.by_turn("purro", seat, turn)) for turn in _TURNS_LISTED]
            + [share(games.event("purro", [seat]).happened)]
            for seat in games.seats
        ],
    )


def _money_by_seat(deals: Sample) -> Chart:
    nets = {place_name(deals.request, [seat]): own.score for seat, own in enumerate(deals.figures.seats)}
    title = "No seat is shown to make more money than another"
    if ends := extremes(nets):
        most, least = (signed(nets[end]).text for end in ends)
        title = f"{opening(ends[0])} nets {most} cents a deal, and {ends[1]} {least}"
    plot = Dots(frame=labelled(nets, "seat"), measure="net cents a deal", scale=1, signed=True, reference=0)
    return Chart("money-by-seat", title, plot)


def _money_by_strategy(evidence: Evidence[_Figures]) -> Chart:
    # What the expert's side gains the rival's loses, and two players share that.
    nets = {rival: duel.score_gain.rescaled(-1 / 2) for rival, duel in evidence.deal_duels.items()}
    nets = dict(sorted(nets.items(), key=lambda item: -item[1].value))
    losing = sum(net.sign() < 0 for net in nets.values())
    title = f"{losing} of {len(nets)} rivals are shown to lose money to {evidence.expert}"
    measure = f"net cents a deal for each partner, against {evidence.expert}"
    plot = Dots(frame=labelled(nets, "strategy"), measure=measure, scale=1, signed=True, reference=0)
    return Chart("money-by-strategy", title, plot)


def _parts(deals: Sample, own: _Figures) -> Table:
    parts = [(source.label, [own.paid[source.name], *own.net[source.name]]) for source in _SOURCES]
    parts.append(("in all", [own.paid_in_all, *(seat.score for seat in deals.figures.seats)]))
    rows: list[list[Text]] = [[opening(part), number(paid), *map(signed, nets)] for part, (paid, *nets) in parts]
    header = ["part", "changes hands", *(place_name(deals.request, [seat]) for seat in range(deals.request.players))]
    cells = ((part, *cell) for part, found in parts for cell in zip(header[1:], found, strict=True))
    note = (
        "Each column adds up to its last row, but for rounding. The two conditions are holding cards that go with the "
        "winning card, and a copy of the sowee with cards that go with it."
    )
    grid = Grid("Cents a deal: what is paid, and each seat's net", header, rows)
    return Table("money-parts", grid, estimate_frame(cells, "part", "column"), note, stacked=True)


def _dollars(cents: int) -> str:
    return f"${cents / 100:,.2f}".removesuffix(".00")


def _evening(matches: Sample) -> list[Part]:
    spread, deals = PooledDistribution(matches.figures.scores), CuajoRules(matches.request.rules).length
    lead = f"An evening is taken to be one match, of {plural(deals, 'deal')}."
    if (worst := -spread.quantile(0.001)) <= 0:
        return [f"{lead} Hardly anyone ended one down: {percent(spread.share(most=-1))} of players."]
    step, fine = round_step(worst / (_LOSSES_LISTED + 1)), round_step(worst / _LOSSES_DRAWN)
    amounts = [step * count for count in range(1, min(math.ceil(worst / step), _LOSSES_LISTED) + 1)]
    listed = [(_dollars(cents), spread.share(most=-cents)) for cents in amounts]
    curve = labelled({cents / 100: spread.share(most=-cents) for cents in range(fine, worst + fine, fine)}, "dollars")
    title = f"{percent(listed[0][1]).text} of players end an evening {listed[0][0]} or more down"
    unit = "loss in dollars"
    plot = Curves(frame=curve, measure="chance of losing at least that (%)", across=unit)
    down = [("any amount", spread.share(most=-1)), *listed]
    row: list[Text] = ["Down", *(percent(found) for _, found in down)]
    up = [spread.share(least=cents) for cents in (1, *amounts)]
    grid = Grid(
        "The chance that one player ends an evening down, or up, by at least",
        ["", *(amount for amount, _ in down)],
        [row, ["Up", *map(percent, up)]],
    )
    rows = [("down", c, found) for c, (_, found) in zip((1, *amounts), down, strict=True)]
    rows += [("up", c, found) for c, found in zip((1, *amounts), up, strict=True)]
    table = Table("evening", grid, estimate_frame(rows, "direction", "cents"), stacked=True)
    return [lead, Chart("evening-losses", title, plot, "The band is the 95% interval."), table]


def _payouts(evidence: Evidence[_Figures]) -> Section:
    deals, own = evidence.deals, evidence.own
    largest = max(_SOURCES, key=lambda source: own.paid[source.name].value)
    most = f"{number(own.paid[largest.name])} of them for {largest.label}"
    finding = f"In a deal {number(own.paid_in_all)} cents change hands, {most}."
    evening = _evening(evidence.matches) if evidence.matches else []
    lead = f"{finding} Each opponent pays the winner; the partner neither pays nor receives."
    blocks = [lead, (_money_by_seat(deals), _money_by_strategy(evidence)), _parts(deals, own), *evening]
    return Section("Payouts", blocks)


def _purro_by_seat(deals: Sample, own: _Figures) -> Table:
    seats = {place_name(deals.request, [seat]): chances for seat, chances in enumerate(own.purro_by_seat)}
    header = ["", *(f"by turn {turn}" for turn in _TURNS_LISTED), "at all"]
    rows: list[list[Text]] = [[opening(seat), *map(percent, chances)] for seat, chances in seats.items()]
    frame = estimate_frame(
        ((s, *pair) for s, chances in seats.items() for pair in zip(header[1:], chances, strict=True)), "seat", "when"
    )
    return Table("purro-by-seat", Grid("The chance of having called purro, by seat", header, rows), frame, stacked=True)


def _wait_charts(own: _Figures) -> tuple[Chart, ...]:
    waits, wins, across = own.waits, own.waits_won, "winning cards that the caller has not seen"
    usual = max(waits, key=lambda band: waits[band].value)
    title = "More winning cards are not shown to win more often"
    if ends := extremes(wins):
        best, worst = (f"{percent(wins[end]).text} with {end}" for end in ends)
        title = f"A purro wins {best} cards out, and {worst}"
    return (
        Chart(
            "waits",
            f"{percent(waits[usual]).text} of purros wait on {usual} cards",
            Bars(frame=labelled(waits, "cards"), measure="share of purros (%)", across=across),
        ),
        Chart("waits-won", title, Bars(frame=labelled(wins, "cards"), measure="purros that win (%)", across=across)),
    )


def _purro(evidence: Evidence[_Figures]) -> Section:
    events = evidence.deals.figures.events
    purro, sequels = events["purro"], events["purro"].sequels or {}
    finding = f"You call purro, one card from winning, in {percent(purro.per_player or UNDEFINED)} of deals."
    curve = curve_chart(evidence.game, "purro", purro)
    blocks: list[Part] = [curve, _purro_by_seat(evidence.deals, evidence.own)]
    if purro.mean.or_zero:
        won, lost = percent(sequels["then_wins"]), percent(sequels["then_lost"])
        finding += f" Of those calls {won} go on to win, and {lost} are given up when the hand stops being ready."
        finding += " The rest are still waiting when somebody else wins, or the deal is drawn."
        blocks.append(_wait_charts(evidence.own))
    odds = key_odds(purro.per_player, "your deals", "bring you to purro.")
    odds += key_odds(purro.probability, "deals", "see a purro from somebody.")
    odds += key_odds(sequels["then_wins"], "purros", "go on to win.")
    odds += key_odds(events["porbis"].probability, "deals", "are won with porbis.")
    lead = f"{finding} Somebody at the table calls it in {percent(purro.probability)} of deals."
    return Section("Purro", [lead, *blocks], odds)


SECTIONS = GameSections(OwnQuestions(_ask, pace=2.4), lambda evidence: (_purro(evidence), _payouts(evidence)))
