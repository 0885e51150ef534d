"""Cuajo's own sections: the payouts, and purro."""

import math
from collections.abc import Iterator

from montecarlo.core.text import plural
from montecarlo.display.charts.frames import Spread, labelled, rescaled, round_step, tidy
from montecarlo.display.charts.plots import Bars, Curves, Dots
from montecarlo.display.formats import Estimate, number, percent
from montecarlo.display.layout import Grid
from montecarlo.engine.measures import Measure, total
from montecarlo.games.cuajo.about import COUNTERS, FOR_SECRETS, WAIT_BAND, WAIT_BANDS
from montecarlo.runs.outcomes import Outcomes
from montecarlo.stats.estimators import Figure

from ..document import Block, Chart, Section, Table
from ..gather.evidence import Evidence, Extras
from ..sections.events import curve_chart
from ..sections.seats import place_name
from ..sections.wording import Data, brief_percent, extremes, key_odds, opening, sign_of

_TOTAL = "in all"
_TURNS_LISTED = (1, 2, 3, 5, 8, 12)
_LOSSES_DRAWN, _LOSSES_LISTED = 30, 6


def _collected(games: Outcomes, source: int) -> Measure:
    """What changes hands in a deal. One player wins, but several may be paid for secrets, which net out."""
    if source == FOR_SECRETS:
        return games.event("secret") * (2 * games.setup.rules["secret"])
    nets = [games.counter(source, [seat]) for seat in games.seats]
    return total(net * net.between(1) for net in nets)


def _band_name(band: int) -> str:
    least = band * WAIT_BAND
    return f"{least}+" if band == WAIT_BANDS - 1 else f"{least}–{least + WAIT_BAND - 1}"


def _ask(games: Outcomes) -> Data:
    collected = {label: _collected(games, source) for source, label in COUNTERS.sources.items()}
    waits = {_band_name(b): (games.detail("waits", b), games.detail("waits_won", b)) for b in range(WAIT_BANDS)}
    purros = [games.event("purro", [seat]).happened for seat in games.seats]
    return {
        "paid": {
            label: Figure(cents, kind="count")
            for label, cents in (collected | {_TOTAL: total(collected.values())}).items()
        },
        "net": {
            label: [Figure(games.counter(source, [seat])) for seat in games.seats]
            for source, label in COUNTERS.sources.items()
        },
        "waits": {band: Figure(called, games.event("purro"), kind="share") for band, (called, _) in waits.items()},
        "waits_won": {band: Figure(won, called, kind="share") for band, (called, won) in waits.items()},
        "seats": [
            [Figure(games.by_turn("purro", seat, turn), kind="share") for turn in _TURNS_LISTED]
            + [Figure(purros[seat], kind="share")]
            for seat in games.seats
        ],
    }


def _cents(found: Estimate) -> str:
    return number(found, signed=True, interval=False)


def _money_by_seat(deals: Data) -> Chart:
    nets = {place_name(deals, [seat]): own["score"] for seat, own in enumerate(deals["seats"])}
    title = "No seat is shown to make more money than another"
    if ends := extremes(nets):
        title = f"{opening(ends[0])} nets {_cents(nets[ends[0]])} cents a deal, and {ends[1]} {_cents(nets[ends[1]])}"
    plot = Dots(frame=labelled(nets, "seat"), measure="net cents a deal", scale=1, signed=True, reference=0)
    return Chart("money-by-seat", title, plot)


def _money_by_strategy(evidence: Evidence) -> Chart:
    # What the expert's side gains the rival's loses, and two players share that.
    nets = {rival: rescaled(duel["score_gain"], -1 / 2) for rival, duel in evidence.deal_duels.items()}
    nets = dict(sorted(nets.items(), key=lambda item: -item[1]["value"]))
    losing = sum(sign_of(net) < 0 for net in nets.values())
    title = f"{losing} of {len(nets)} rivals are shown to lose money to {evidence.expert}"
    measure = f"net cents a deal for each partner, against {evidence.expert}"
    return Chart(
        "money-by-strategy",
        title,
        Dots(frame=labelled(nets, "strategy"), measure=measure, scale=1, signed=True, reference=0),
    )


def _parts(deals: Data) -> Table:
    paid, nets = deals["own"]["paid"], deals["own"]["net"] | {_TOTAL: [seat["score"] for seat in deals["seats"]]}
    rows = [[opening(part), number(paid[part]), *(number(net, signed=True) for net in nets[part])] for part in paid]
    header = ["part", "changes hands", *(place_name(deals, [seat]) for seat in range(deals["players"]))]
    frame = tidy(
        (
            (part, column, found)
            for part in paid
            for column, found in zip(header[1:], [paid[part], *nets[part]], strict=True)
        ),
        "part",
        "column",
    )
    note = (
        "Each column adds up to its last row, but for rounding. The two conditions are holding cards that go with the "
        "winning card, and a copy of the sowee with cards that go with it."
    )
    return Table(
        "money-parts", Grid("Cents a deal: what is paid, and each seat's net", header, rows), frame, note, stacked=True
    )


def _dollars(cents: int) -> str:
    return f"${cents / 100:,.2f}".removesuffix(".00")


def _evening(matches: Data) -> tuple[list[Block], list[tuple[str, Estimate]]]:
    """With the chance of being down by each of some round amounts."""
    spread, deals = Spread(matches["scores"]), matches["rules"]["length"]
    lead = f"An evening is taken to be one match, of {plural(deals, 'deal')}."
    if (worst := -spread.quantile(0.001)) <= 0:
        return [f"{lead} Hardly anyone ended one down: {percent(spread.share(most=-1))} of players."], []
    step, fine = round_step(worst / (_LOSSES_LISTED + 1)), round_step(worst / _LOSSES_DRAWN)
    amounts = [step * count for count in range(1, min(math.ceil(worst / step), _LOSSES_LISTED) + 1)]
    listed = [(_dollars(cents), spread.share(most=-cents)) for cents in amounts]
    curve = labelled({cents / 100: spread.share(most=-cents) for cents in range(fine, worst + fine, fine)}, "dollars")
    title = f"{brief_percent(listed[0][1])} of players end an evening {listed[0][0]} or more down"
    unit = "loss in dollars"
    plot = Curves(frame=curve, measure="chance of losing at least that (%)", across=unit)
    down = [("any amount", spread.share(most=-1)), *listed]
    row = ["Down", *(percent(found) for _, found in down)]
    up = [spread.share(least=cents) for cents in (1, *amounts)]
    grid = Grid(
        "The chance that one player ends an evening down, or up, by at least",
        ["", *(amount for amount, _ in down)],
        [row, ["Up", *map(percent, up)]],
    )
    rows = [("down", c, found) for c, (_, found) in zip((1, *amounts), down, strict=True)]
    rows += [("up", c, found) for c, found in zip((1, *amounts), up, strict=True)]
    table = Table("evening", grid, tidy(rows, "direction", "cents"), stacked=True)
    return [lead, Chart("evening-losses", title, plot, "The band is the 95% interval."), table], listed


def _payouts(evidence: Evidence) -> Section:
    deals = evidence.deals
    paid = dict(deals["own"]["paid"])
    whole = paid.pop(_TOTAL)
    largest = max(paid, key=lambda part: paid[part]["value"])
    finding = f"In a deal {number(whole)} cents change hands, {number(paid[largest])} of them for {largest}."
    evening, losses = _evening(evidence.matches) if evidence.matches else ([], [])
    odds = [
        card
        for amount, found in losses[1:2]
        for card in key_odds(found, "evenings", f"You end a match {amount} or more down")
    ]
    lead = f"{finding} Each opponent pays the winner; the partner neither pays nor receives."
    blocks = [lead, (_money_by_seat(deals), _money_by_strategy(evidence)), _parts(deals), *evening]
    return Section("Payouts", blocks, [finding], odds)


def _purro_by_seat(deals: Data) -> Table:
    seats = {place_name(deals, [seat]): chances for seat, chances in enumerate(deals["own"]["seats"])}
    header = ["", *(f"by turn {turn}" for turn in _TURNS_LISTED), "at all"]
    rows = [[opening(seat), *map(percent, chances)] for seat, chances in seats.items()]
    frame = tidy(
        ((s, *pair) for s, chances in seats.items() for pair in zip(header[1:], chances, strict=True)), "seat", "when"
    )
    return Table("purro-by-seat", Grid("The chance of having called purro, by seat", header, rows), frame, stacked=True)


def _wait_charts(own: Data) -> tuple[Chart, ...]:
    waits, wins, across = own["waits"], own["waits_won"], "winning cards that the caller has not seen"
    usual = max(waits, key=lambda band: waits[band]["value"])
    title = "More winning cards are not shown to win more often"
    if ends := extremes(wins):
        best, worst = (f"{brief_percent(wins[end])} with {end}" for end in ends)
        title = f"A purro wins {best} cards out, and {worst}"
    return (
        Chart(
            "waits",
            f"{brief_percent(waits[usual])} of purros wait on {usual} cards",
            Bars(frame=labelled(waits, "cards"), measure="share of purros (%)", across=across),
        ),
        Chart("waits-won", title, Bars(frame=labelled(wins, "cards"), measure="purros that win (%)", across=across)),
    )


def _purro(evidence: Evidence) -> Section:
    deals, purro = evidence.deals, evidence.deals["events"]["purro"]
    finding, curve = (
        f"You call purro, one card from winning, in {percent(purro['per_player'])} of deals.",
        curve_chart(deals, "purro"),
    )
    blocks: list[Block] = [curve, _purro_by_seat(deals)]
    if purro["mean"]["value"]:
        finding += (
            f" Of those calls {percent(purro['then_wins'])} go on to win, and {percent(purro['then_lost'])} are lost."
        )
        blocks.append(_wait_charts(deals["own"]))
    odds = key_odds(purro["per_player"], "of your deals", "You call purro")
    odds += key_odds(purro["then_wins"], "purros", "Your purro goes on to win")
    odds += key_odds(
        deals["events"]["porbis"]["probability"], "deals", "Porbis: won with no king, or only one, in a run"
    )
    odds += key_odds(deals["events"]["secret"]["per_player"], "of your deals", "You lay a secret")
    lead = f"{finding} Somebody at the table calls it in {percent(purro['probability'])} of deals."
    return Section("Purro", [lead, *blocks], [finding], odds, curve)


def _sections(evidence: Evidence) -> Iterator[Section]:
    yield from (_purro(evidence), _payouts(evidence))


EXTRAS = Extras(_sections, _ask, pace=2.4)
