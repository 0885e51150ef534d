"""Which strategies win, and how much of winning is skill."""

from montecarlo.analysis.display_choices import conclusion
from montecarlo.analysis.formats import Estimate, number, percent
from montecarlo.analysis.layout import Grid
from montecarlo.analysis.request import UNITS
from montecarlo.core.text import listed

from .charts import Dots
from .document import TONES, Block, Chart, Section, Table
from .evidence import Evidence
from .tables import labelled, rescaled, tidy
from .wording import Data, brief_percent, fair_share, sign_of

_MARKS = {"better": "▲", "worse": "▼", "equal": "=", "undecided": "?"}
_NOVICE = "random"


def _sides(data: Data) -> int:
    return round(1 / data["pairs"][0]["fair"])


def _standings(data: Data) -> dict[str, Estimate]:
    """Best first. Two strategies have no ranking, only the first's win rate."""
    if "ranking" not in data:
        return {data["pairs"][0]["a"]: data["pairs"][0]["win_rate"]}
    return {entry["strategy"]: entry["win_rate"] for entry in data["ranking"]}


def ladder_chart(data: Data) -> Chart:
    """Of a result of `compare`."""
    standings, ranked = _standings(data), "ranking" in data
    names = {f"{f'{k}. ' * ranked}{name}": found for k, (name, found) in enumerate(standings.items(), 1)}
    measure = f"{UNITS[data['unit']]} won{', averaged over its rivals' * ranked} (%)"
    plot = Dots(frame=labelled(names, "strategy"), measure=measure, reference=data["pairs"][0]["fair"])
    note = f"The dashed line is a fair share, {fair_share(_sides(data))}."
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
    title = "Head to head: matches won (%) by the row's strategy at a table of the column's"
    note = (
        f"▲ better, ▼ worse, = equal to within {100 * data['stopping']['margin']:g} points, ? undecided. "
        f"The intervals hold for all {data['comparisons']} comparisons at once."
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
    blocks: list[Block] = [lead, chart, _who_plays(evidence), _head_to_head(data)]
    blocks += [f"The strategies {listed(group)} beat one another in turn." for group in data.get("cycles", ())]
    finding = f"Of {len(data['strategies'])} strategies, {conclusion(data)}"
    return Section("The strategy ladder", blocks, [finding], emblem=chart)


def skill_share(win_rate: Estimate, sides: int) -> Estimate:
    """The share of games that, won outright with the rest drawn by lot, would give this win rate."""
    return rescaled(win_rate, sides / (sides - 1), -1 / sides)


def skill_section(evidence: Evidence) -> Section:
    expert, sides = evidence.expert, _sides(evidence.ladder)
    wins = {"match": {pair["b"]: pair["win_rate"] for pair in evidence.ladder["pairs"] if pair["a"] == expert}}
    if evidence.matches:
        wins["single deal"] = {rival: duel["win_rate"] for rival, duel in evidence.deal_duels.items()}
    rivals = sorted(wins["match"], key=lambda rival: -wins["match"][rival]["value"])
    shares = tidy(((r, unit, skill_share(wins[unit][r], sides)) for r in rivals for unit in wins), "rival", "unit")
    plot = Dots(frame=shares, series="unit", measure=f"share settled by {expert}'s skill (%)", reference=0)

    won = wins["match"][_NOVICE]
    skill = skill_share(won, sides)
    finding = f"Against {_NOVICE} play, {expert} wins {percent(won)} of matches"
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
    return Section(
        "Skill and luck", [lead, Chart("skill", title, plot, "Below zero, the rival has the edge.")], [finding]
    )
