"""Which strategies win, and how much of winning is skill."""

from montecarlo.core.text import listed
from montecarlo.display.charts.frames import labelled, rescaled, tidy
from montecarlo.display.charts.plots import Dots
from montecarlo.display.formats import Estimate, number, percent
from montecarlo.display.layout import Grid
from montecarlo.display.words.comparisons import (
    all_pairs,
    conclusion,
    odd_ones_out,
    pairing_name,
    seating_among,
    sides_of,
)
from montecarlo.runs.options import UNITS

from ..document import TONES, Block, Chart, Section, Table
from ..gather.evidence import Evidence
from .wording import Data, brief_percent, fair_share, sign_of

_MARKS = {"better": "▲", "worse": "▼", "equal": "=", "undecided": "?"}
_NOVICE = "random"
_SEATINGS = {"win_rate": "one of it among rivals", "rival_win_rate": "one rival among it"}


def _sides(data: Data) -> int:
    return sides_of(data["pairs"][0])


def _standings(data: Data) -> dict[str, Estimate]:
    """Best first. Two strategies have no ranking, only the win rate of each pairing."""
    if "ranking" not in data:
        return {pair["a"]: pair["win_rate"] for pair in all_pairs(data)}
    return {entry["strategy"]: entry["win_rate"] for entry in data["ranking"]}


def ladder_chart(data: Data) -> Chart:
    """Of a result of `compare`."""
    units, sides, fair = UNITS[data["unit"]], _sides(data), data["pairs"][0]["fair"]
    note, series = f"The dashed line is a fair share, {fair_share(sides)}.", ""
    if "ranking" not in data:
        names = {pairing_name(pair) if sides > 2 else pair["a"]: pair["win_rate"] for pair in all_pairs(data)}
        frame, measure = labelled(names, "strategy"), f"{units} won (%)"
    else:
        entries = {f"{k}. {entry['strategy']}": entry for k, entry in enumerate(data["ranking"], 1)}
        frame = labelled({name: entry["win_rate"] for name, entry in entries.items()}, "strategy")
        measure = f"{units} won, averaged over its rivals (%)"
        if sides > 2 and "rival_win_rate" in data["ranking"][0]:
            rows = ((name, who, entry[key]) for name, entry in entries.items() for key, who in _SEATINGS.items())
            frame, series = tidy(rows, "strategy", "seating"), "seating"
            note += " A strong strategy wins much among rivals, and lets a rival among it win little."
    plot = Dots(frame=frame, measure=measure, reference=fair, series=series)
    return Chart("ladder", conclusion(data).removesuffix("."), plot, note)


def _head_to_head(data: Data) -> Table:
    order = list(_standings(data)) if "ranking" in data else data["strategies"]
    pairs = {(pair["a"], pair["b"]): pair for pair in data["pairs"]}

    def cell(pair: Data | None) -> str:
        if pair is None:
            return ""
        return f"{_MARKS[pair['verdict']]} {number(pair['win_rate'], scale=100)}".replace(" to ", "–")

    rows = [[f"{k}. {a}", *(cell(pairs.get((a, b))) for b in order)] for k, a in enumerate(order, 1)]
    tones = [["", *(TONES.get(pairs.get((a, b), {}).get("verdict"), "") for b in order)] for a in order]
    header = ["strategy", *(f"against {k}" if len(order) < 8 else f"v. {k}" for k in range(1, len(order) + 1))]
    others = _sides(data) - 1
    who = f"one of the row among {others} of the column" if others > 1 else "the row against the column"
    title = f"Head to head: matches won (%) by {who}"
    note = (
        f"▲ above a fair share, ▼ below it, = equal to within {100 * data['stopping']['margin']:g} points, "
        f"? undecided. The intervals hold for all {data['comparisons']} comparisons at once."
    )
    frame = tidy(((*key, p["n"], p["verdict"], p["win_rate"]) for key, p in pairs.items()), "a", "b", "n", "verdict")
    return Table("head-to-head", Grid(title, header, rows), frame, note, stacked=True, tones=tones)


def _who_plays(evidence: Evidence) -> Table:
    about = dict(zip(evidence.ladder["strategies"], (s.about for s in evidence.brief.ladder), strict=True))
    standings = _standings(evidence.ladder)
    rows = [[f"{k}. {name}", about[name], percent(found)] for k, (name, found) in enumerate(standings.items(), 1)]
    frame = tidy(((name, about[name], found) for name, found in standings.items()), "strategy", "about")
    return Table("strategies", Grid("The strategies", ["strategy", "how it plays", "matches won"], rows, 2), frame)


def ladder_section(evidence: Evidence) -> Section:
    data, chart = evidence.ladder, ladder_chart(evidence.ladder)
    lead = "Each strategy takes one side against a table of each other one, and plays every shuffle from every side."
    lead += " One beats another only if it gains as the odd one out, and the other loses." * (_sides(data) > 2)
    blocks: list[Block] = [lead, chart, _who_plays(evidence), _head_to_head(data), *odd_ones_out(data)]
    blocks += [f"The strategies {listed(group)} beat one another in turn." for group in data.get("cycles", ())]
    finding = f"Of {len(data['strategies'])} strategies, {conclusion(data)}"
    return Section("The strategy ladder", blocks, [finding], emblem=chart)


def skill_share(win_rate: Estimate, sides: int, largest_share: float) -> Estimate:
    """The share of games that, won outright with the rest drawn by lot, would give this win rate."""
    return rescaled(win_rate, 1 / (largest_share - 1 / sides), -1 / sides)


def skill_section(evidence: Evidence) -> Section:
    expert, sides, brief = evidence.expert, _sides(evidence.ladder), evidence.brief
    wins = {"match": {pair["b"]: pair["win_rate"] for pair in evidence.ladder["pairs"] if pair["a"] == expert}}
    most = {"match": brief.match_table.largest_share or 1}
    if evidence.matches and brief.table.largest_share:
        wins["single deal"] = {rival: duel["win_rate"] for rival, duel in evidence.deal_duels.items()}
        most["single deal"] = brief.table.largest_share
    rivals = sorted(wins["match"], key=lambda rival: -wins["match"][rival]["value"])
    shares = tidy(
        ((r, unit, skill_share(wins[unit][r], sides, most[unit])) for r in rivals for unit in wins), "rival", "unit"
    )
    plot = Dots(frame=shares, series="unit", measure=f"share settled by {expert}'s skill (%)", reference=0)

    won = wins["match"][_NOVICE]
    skill = skill_share(won, sides, most["match"])
    finding = f"{seating_among(_NOVICE, sides)}, {expert} wins {percent(won)} of matches"
    finding += f", of a possible {fair_share(sides - 1)}" * (most["match"] < 1)
    if sign_of(skill) > 0:
        finding += f": as if skill settled {percent(skill)} of them, and luck the rest."
        title = f"Against {_NOVICE} play, skill settles {brief_percent(skill)} of matches and luck the rest"
    else:
        finding += f", where luck alone would give {fair_share(sides)}: no edge from skill is shown."
        title = f"No edge from skill is shown against {_NOVICE} play"
    lead = (
        f"{finding} The chart measures this against each rival: 0% is a lottery, and 100% a game that {expert} "
        "always wins. It is the win rate's lead over a fair share, as a part of the most that the lead could be."
    )
    if shared := [unit for unit in most if most[unit] < 1]:
        lead += f" All but the loser share a {listed(shared, 'or')}, so the most is {fair_share(sides - 1)}."
    return Section(
        "Skill and luck", [lead, Chart("skill", title, plot, "Below zero, the rival has the edge.")], [finding]
    )
