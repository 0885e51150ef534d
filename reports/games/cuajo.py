"""Cuajo's pages: the game in a player's words, its look-up charts and its own sections."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from montecarlo.analysis.groups import OfSeat
from montecarlo.analysis.outcomes import Outcomes
from montecarlo.core.text import plural
from montecarlo.games.catalog import shipped_game
from montecarlo.games.cuajo.rules import WAIT_BAND, WAIT_BANDS, Cuajo
from montecarlo.players.steps import Step
from montecarlo.simulation.measures import ONE, Measure, total
from montecarlo.simulation.setup import Setup
from montecarlo.simulation.tracing import TraceQuery
from montecarlo.stats.estimate import UNDEFINED, Estimate
from montecarlo.stats.estimators import Ratio
from montecarlo.stats.planning import planned
from montecarlo.stats.samples import AMOUNT, SHARE, mean_of_rows
from montecarlo.stats.verdicts import extremes
from montecarlo.text.charts.frames import PooledDistribution, estimate_frame, labelled, round_step
from montecarlo.text.charts.play import curve_chart, place_name
from montecarlo.text.charts.plots import Bars, Chart, Curves, Dots
from montecarlo.text.formats import number, opening, percent, rough_percent, signed
from montecarlo.text.layout import Grid, Text

from ..document import Part, Section, Table, key_odds
from ..gather.evidence import Evidence, OwnQuestions, Sample
from ..sheet.action_chart import action_chart, named, numbered
from ..sheet.brief import Belief, Brief
from ..sheet.look_up import CHANCES, LookUp, amounts
from ..sheet.sampler import Sampler, banded
from .pages import GamePages


def _rules(setup: Setup) -> Iterator[tuple[str, str]]:
    rules = setup.rules
    yield (
        "Cards",
        (
            "Two partnerships play, with four copies each of A, 3, 4, 5, jack, horse and king in four suits. "
            "Each gets 15, and the "
            "dealer 16. The next card, the sowee, is turned up and stays out of play."
        ),
    )
    yield (
        "Combinations",
        (
            "Three or four of a rank in different suits; 3-4-5 or J-H-K of one suit; a king alone; or a secret: "
            "four identical cards, or three of the sowee."
        ),
    )
    yield (
        "A turn",
        (
            "Draw, or take the last discard. If your 16 cards all combine, you win. If not, you may lay secrets, for "
            f"{rules.secret}¢ each, and then discard any card but a king. "
            "With a secret of the sowee you lay down, or lock, any one more card."
        ),
    )
    shown = "Every draw is shown" if rules.show_draws == "always" else "The others must show their draws"
    penalty = (
        f" If you stop being ready, you cannot win or call for {plural(rules.penalty, 'turn')}."
        if rules.penalty
        else ""
    )
    yield (
        "Purro",
        (
            "One card from complete after discarding, you call purro. "
            f"{shown}, and you may then claim one that completes your hand.{penalty}"
        ),
    )
    yield (
        "Payment",
        (
            f"The winner gets {rules.king_of_coins}¢ for each king of "
            f"coins, {rules.king}¢ for each other king, and a "
            f"bonus. With no king, or just one in a run, it is porbis: {rules.porbis}¢ flat."
        ),
    )
    extra = f" and the next {rules.extra_cards} of the stock" if rules.extra_cards else ""
    yield (
        "The bonus",
        (
            f"It is {rules.bonus_drawn}¢ if you drew the winning card. "
            f"Otherwise look among your cards{extra} for two that go with it ({rules.bonus_card}¢), for a "
            f"copy of the sowee with two that go with that ({rules.bonus_sowee}¢), or both ({rules.bonus_both}¢). "
            f"With neither it is {rules.bonus_neither}¢. "
            "With an ace go two aces of other suits; with any other card, the rest of its run."
        ),
    )
    yield "Who pays", "Each opponent pays every such sum. The partner neither pays nor receives."
    yield "A draw", "An empty stock draws the deal. Otherwise the winner deals next."
    yield "The match", f"After {plural(rules.length, 'deal')}, the side with more money wins."


_LIVE = "Your wait is the cards that would complete your hand, and a live card is a copy that you have not seen."
_BRIEF = Brief(
    tagline=lambda setup: setup.game.about,
    rules=_rules,
    beliefs={
        "chase_secrets": Belief("Keep three identical cards, in the hope of a secret.", ["breaks_secret"]),
        "chase_porbis": Belief("With only one king, play for porbis."),
        "keep_sowee": Belief("Keep a copy of the sowee, for the bonus.", ["is_last_sowee"]),
    },
    terms={
        **dict.fromkeys(["wait", "widens_wait", "outs", "kinds", "breaks_secret"], _LIVE),
        **dict.fromkeys(
            ["is_spare", "takes_help", "distance_left"],
            "Sort your hand into combinations and parts of them. Its distance from complete is how many cards it "
            "lacks to make 16 that all combine. A card is spare if you can sort as well without it.",
        ),
        "family": (
            "A card's family is itself and each different card in your hand that could combine with it: "
            "the same rank in another suit, or the same suit in its run. Finished combinations count too."
        ),
        "run_links": "Second copies do not count as others of a run, and aces have no run.",
    },
)


# The sheet's chart, and other look-up charts.

_DISTANCE = {0: "1 or 2", 3: "3", 4: "4", 5: "5", 6: "6 or more"}
_KINGS = {0: "0", 1: "1", 2: "2", 3: "3", 4: "4 or more"}
_CARDS = {0: "none", 1: "1", 2: "2", 3: "3", 4: "4", 5: "5 or more"}
_WITH_KINGS = {0: "only these", 1: "these, or any king"}


def _action(sampler: Sampler) -> LookUp:
    frame = sampler.decisions(TraceQuery(["distance"], ["takes_help", "widens"], focus=[Step("takes", True)]), 0.2)
    uses = ["is of no use", "is no closer, but gives you more live cards to wait for", "brings your hand closer"]
    use = (frame["widens"] > 0).where(frame["takes_help"] < 0, 2).astype(int)
    return action_chart(
        sampler.setup,
        frame,
        name="take",
        title="Take the discard, or draw?",
        actions=("take", "draw"),
        down=named("the discard", use, uses),
        across=numbered("cards from complete", frame["distance"], (1, 2, 3)),
        note="One card from complete, the others' draws can win for you too, so a wide wait matters more than a draw.",
    )


def _hand_figures(games: Outcomes) -> dict[str, OfSeat]:
    return {
        "purro": lambda seat: Ratio(games.event("purro", [seat]).happened, kind="share"),
        "win": lambda seat: Ratio(total(games.event(way, [seat]) for way in Cuajo.seat_wins), kind="share"),
        "money": games.mean_score_of,
    }


def _dealt_hands(sampler: Sampler) -> Iterator[LookUp]:
    found = sampler.by_hand({"dealt_distance": _DISTANCE, "dealt_kings": _KINGS}, _hand_figures, 0.4)
    purro = LookUp(
        name="purro",
        title="Your chance of calling purro, by the hand that you are dealt",
        down="cards from complete",
        across="kings in your 15 cards",
        rows=list(_DISTANCE.values()),
        columns=list(_KINGS.values()),
        cells=found["purro"],
        style=CHANCES,
        note="It is for the three who do not deal. A hand 1 card from complete is ready.",
    )
    money = amounts(0, sampler.setup.game.sizes.score_swing / 10, signed=True)
    yield purro
    yield replace(purro, name="wins", title="Your own chance of winning the deal", cells=found["win"], note="")
    yield replace(purro, name="money", title="Your net cents a deal", cells=found["money"], style=money, note="")


def _waits(sampler: Sampler) -> Iterator[LookUp]:
    query = TraceQuery(of_move=["wanted", "wait", "wants_any_king"], forced_too=True, events=["purro"])
    calls = sampler.decisions(query, 0.025, lambda frame: frame[frame["purro"] == 1])
    games = calls["index"].to_numpy()
    kings, others = banded(calls["wants_any_king"], _WITH_KINGS), banded(calls["wanted"], _CARDS)
    kinds = {(k, c): ((kings == k) & (others == c)).to_numpy() for k in _WITH_KINGS.values() for c in _CARDS.values()}
    kinds = {place: chosen for place, chosen in kinds.items() if chosen.any()}
    shares = LookUp(
        name="waits",
        title="Each wait's share of all purros",
        down="it wins with",
        across="different cards waited for",
        rows=list(_WITH_KINGS.values()),
        columns=list(_CARDS.values()),
        cells={place: mean_of_rows(games, chosen, SHARE) for place, chosen in kinds.items()},
        style=CHANCES,
    )
    yield shares
    live = {
        p: mean_of_rows(games[chosen], calls["wait"].to_numpy()[chosen], replace(AMOUNT, swing=4))
        for p, chosen in kinds.items()
    }
    title = "The live cards that each wait has"
    yield replace(shares, name="live-cards", title=title, cells=live, style=amounts(1, 1))


def _look_ups(sampler: Sampler) -> Iterator[LookUp]:
    yield from _dealt_hands(sampler)
    yield from _waits(sampler)


# Its own sections.

_SOURCES = list(shipped_game("cuajo").counters.sources.values())
_TURNS_LISTED = (1, 2, 3, 5, 8, 12)
_LOSSES_DRAWN, _LOSSES_LISTED = 30, 6


def _collected(games: Outcomes, source: int) -> Measure:
    """What changes hands in a deal. One player wins, but several may be paid for secrets, which net out."""
    if source == games.setup.game.counters.numbers["source secrets"]:
        return games.event("secret") * (2 * games.setup.rules.secret)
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
    spread, deals = PooledDistribution(matches.figures.scores), matches.request.setup.rules.length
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
    return Section(f"About {own.paid_in_all.value:,.0f} cents change hands in a deal", blocks)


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
    purro, follow_ups = events["purro"], events["purro"].follow_ups or {}
    finding = f"You call purro, one card from winning, in {percent(purro.per_player or UNDEFINED)} of deals."
    curve = curve_chart(evidence.game, "purro", purro)
    blocks: list[Part] = [curve, _purro_by_seat(evidence.deals, evidence.own)]
    if purro.mean.or_zero:
        won, lost = percent(follow_ups["then_wins"]), percent(follow_ups["then_lost"])
        finding += f" Of those calls {won} go on to win, and {lost} are given up when the hand stops being ready."
        finding += " The rest are still waiting when somebody else wins, or the deal is drawn."
        blocks.append(_wait_charts(evidence.own))
    odds = key_odds(purro.per_player, "A deal brings you to purro.")
    odds += key_odds(purro.probability, "Somebody calls purro in a deal.")
    odds += key_odds(follow_ups["then_wins"], "A purro goes on to win.")
    odds += key_odds(events["porbis"].probability, "A deal is won with porbis.")
    lead = f"{finding} Somebody at the table calls it in {percent(purro.probability)} of deals."
    return Section(
        f"You call purro in {rough_percent((purro.per_player or UNDEFINED).value)} of deals", [lead, *blocks], odds
    )


PAGES = GamePages(
    _BRIEF, _action, _look_ups, OwnQuestions(_ask, pace=2.4), lambda evidence: (_purro(evidence), _payouts(evidence))
)
