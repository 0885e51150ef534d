"""The results of `compare`, `advise` and `tune` as sentences and tables."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import combinations
from typing import Any

from ...core.text import as_typed, listed, plural
from ...games.base.description import Aim
from ...games.catalog import find_game
from ...runs.options import UNITS
from ...runs.standings import both_ways, standings
from ..formats import Estimate, number, percent, points
from ..layout import Block, Grid

Data = Mapping[str, Any]
_MARKS = {"better": " +", "worse": " -", "equal": " =", "undecided": " ?"}
_EVENTS_SHOWN = 4


def _share(fraction: float) -> str:
    return f"{100 * fraction:.3g}%"


def gain_words(data: Data) -> str:
    game = find_game(data["game"])
    return f"{game.score_unit} {'saved' if game.lowest_wins else 'gained'}"


def sides_of(pair: Data) -> int:
    return round(1 / pair["fair"])


def pairing_name(pair: Data, sides: int | None = None) -> str:
    """As in "expert against greedy", or "one expert among 3 greedy players"."""
    others = (sides or sides_of(pair)) - 1
    return f"one {pair['a']} among {others} {pair['b']} players" if others > 1 else f"{pair['a']} against {pair['b']}"


def seating_among(rival: str, sides: int) -> str:
    return f"As one player among {sides - 1} {rival} players" if sides > 2 else f"Against {rival}"


def all_pairs(data: Data) -> list[Data]:
    return [*data["pairs"], *data.get("reverse_pairs", ())]


def _finding(data: Data, pair: Data, verdict: str) -> str:
    a, b = pair["a"], pair["b"]
    return {
        "better": f"{a} is better than {b}",
        "worse": f"{a} is worse than {b}",
        "equal": f"{a} and {b} are equal to within {100 * data['stopping']['margin']:g} points of win rate",
        "odd one gains": f"Neither {a} nor {b} is simply better, since each gains as the odd one out",
        "odd one loses": f"Neither {a} nor {b} is simply better, since each loses as the odd one out",
        "undecided": f"No verdict on {a} against {b} after {plural(pair['n'], data['unit'])}",
    }[verdict]


def _duel_conclusion(data: Data) -> str:
    pair, *reverse = all_pairs(data)
    wins = f"wins {percent(pair['win_rate'], interval=False)} of {UNITS[data['unit']]}"
    fair = f"where a fair share is {_share(pair['fair'])}"
    if sides_of(pair) == 2:
        return f"{_finding(data, pair, pair['verdict'])}: {pair['a']} {wins}, {fair}."
    if not reverse:  # a run saved by 0.1.0
        return f"Played one way round only: {pairing_name(pair)} {wins}, {fair}."
    verdict, theirs = both_ways(pair, *reverse), percent(reverse[0]["win_rate"], interval=False)
    finding = _finding(data, pair, verdict)
    if verdict == "undecided" and {pair["verdict"], reverse[0]["verdict"]} != {"undecided"}:
        finding = f"Neither {pair['a']} nor {pair['b']} is shown to be better both ways round"
    return f"{finding}: {pairing_name(pair)} {wins}, and {pairing_name(reverse[0])} wins {theirs}, {fair}."


def conclusion(data: Data) -> str:
    if "ranking" not in data:
        return _duel_conclusion(data)
    best, *others = (entry["strategy"] for entry in data["ranking"])
    verdicts = standings(data["pairs"])
    if unproven := [other for other in others if verdicts[best, other] != "better"]:
        return f"{best} ranks first, but is not shown to beat {listed(unproven, 'or')}."
    return f"{best} ranks first, and beats every other strategy."


def odd_ones_out(data: Data) -> Iterator[str]:
    """Of a tournament."""
    verdicts = standings(data["pairs"])
    for verdict, verb in (("odd one gains", "gains"), ("odd one loses", "loses")):
        if found := [f"{a} and {b}" for a, b in combinations(data["strategies"], 2) if verdicts[a, b] == verdict]:
            yield f"Each {verb} as the odd one out among the other, so neither is simply better: {'; '.join(found)}."


def _stopping(data: Data) -> Iterator[Block]:
    if data["stopping"]["sequential"]:
        cap = plural(data["stopping"]["cap"], data["unit"])
        yield f"Play stops at a verdict, or at the cap of {cap}; the intervals allow for that."
    if data["comparisons"] > 1:
        yield f"The win rates' intervals are widened to hold for all {data['comparisons']} comparisons at once."


def _duel(data: Data, pair: Data) -> Iterator[Block]:
    rows = [
        ["win rate", percent(pair["win_rate"])],
        ["fair share", _share(pair["fair"])],
        [
            f"{gain_words(data)} per {data['unit']}",
            number(pair["score_gain"], signed=True),
        ],
        *([["stalled", percent(pair["stalled"])]] if pair["stalled"]["value"] else []),
    ]
    yield Grid(pairing_name(pair), ["figure", pair["a"]], rows)


def _luck_and_events(data: Data, pair: Data) -> Iterator[Block]:
    saving = pair["pairing_saving"]
    if saving is None:
        yield "Every shuffle gave the same result over its rotations, so pairing cancelled all the luck seen."
    else:
        yield f"Pairing: fresh shuffles for every game would have taken {saving:.2f} times as many for this precision."

    def clarity(name: str) -> float:
        gap = pair["events"][name]["difference"]
        return 0.0 if gap["low"] is None else float(abs(gap["value"]) / (gap["high"] - gap["low"]))

    events = [
        (name, pair["events"][name])
        for name in sorted(pair["events"], key=clarity, reverse=True)
        if clarity(name) > 0.5
    ]
    rows = [
        [name, number(e["a"]), number(e["b"]), number(e["difference"], signed=True)]
        for name, e in events[:_EVENTS_SHOWN]
    ]
    title = f"The events that differ most clearly, per player and {data['unit']}"
    title += f", with {pairing_name(pair)}" * (sides_of(pair) > 2)
    yield (
        Grid(title, ["event", pair["a"], pair["b"], "difference"], rows)
        if rows
        else "No event clearly differs between them."
    )


def _tournament(data: Data) -> Iterator[Block]:
    order, pairs = [entry["strategy"] for entry in data["ranking"]], {(p["a"], p["b"]): p for p in data["pairs"]}
    others, verdicts = sides_of(data["pairs"][0]) - 1, standings(data["pairs"])
    columns = {"win_rate": "mean win rate"}
    if others > 1 and "rival_win_rate" in data["ranking"][0]:
        columns = {"win_rate": "one of it among a rival wins", "rival_win_rate": "one rival among it wins"}
    rows = [
        [
            f"{k}. {entry['strategy']}",
            *(percent(entry[key]) for key in columns),
            str(sum(verdicts.get((entry["strategy"], other)) == "better" for other in order)),
        ]
        for k, entry in enumerate(data["ranking"], 1)
    ]
    title = f"Ranking{', both ways round' * (len(columns) > 1)} (a fair share is {_share(data['pairs'][0]['fair'])})"
    yield Grid(title, ["strategy", *columns.values(), "shown to beat"], rows)

    def cell(pair: Data | None) -> str:
        if pair is None or pair["win_rate"]["value"] is None:
            return ""
        found = pair["win_rate"]
        reach = max(found["high"] - found["value"], found["value"] - found["low"])
        return f"{100 * found['value']:.1f}±{max(100 * reach, 0.1):.1f}{_MARKS[pair['verdict']]}"

    rows = [[f"{k}. {a}", *(cell(pairs.get((a, b))) for b in order)] for k, a in enumerate(order, 1)]
    who = f"one of the row among {others} of the column" if others > 1 else "the row against the column"
    yield Grid(f"Win rate in % of {who}", ["", *map(str, range(1, len(order) + 1))], rows)
    yield "+ above a fair share, - below it, = equal within the margin, ? undecided."
    yield from odd_ones_out(data)
    for group in data["cycles"]:
        yield f"Cycle: {listed(group)} beat one another in turn, so their order depends on who is at the table."
    if stalls := [f"{pairing_name(p)}, {percent(p['stalled'])}" for p in data["pairs"] if p["stalled"]["value"]]:
        yield f"Stalled games, counted as drawn: {'; '.join(stalls)}."


def comparison(data: Data) -> Iterator[Block]:
    if "ranking" in data:
        yield from _tournament(data)
    else:
        for pair in all_pairs(data):
            yield from _duel(data, pair)
        yield from _luck_and_events(data, data["pairs"][0])
    yield from _stopping(data)


def varied_comparison(data: Data) -> Iterator[Block]:
    first = data["variants"][0]
    for variant in data["variants"]:
        yield f"With {variant['variant']}: {conclusion(variant)}"
    rows = [
        [
            v["variant"],
            pairing_name(p),
            percent(p["win_rate"]),
            number(p["score_gain"], signed=True),
            percent(p["stalled"]),
        ]
        for v in data["variants"]
        for p in all_pairs(v)
    ]
    yield Grid("Each variant", ["variant", "pairing", "win rate", gain_words(data), "stalled"], rows, 2)
    rows = [
        [
            gaps["variant"],
            pairing_name(p, sides_of(variant["pairs"][0])),
            points(p["win_rate"]),
            number(p["score_gain"], signed=True),
        ]
        for gaps, variant in zip(data["differences"], data["variants"][1:], strict=True)
        for p in all_pairs(gaps)
    ]
    yield Grid(
        f"Paired differences from {first['variant']}",
        ["variant", "pairing", "points of win rate", gain_words(data)],
        rows,
        2,
    )
    yield from _stopping(first)


def advice(data: Data) -> Iterator[Block]:
    best, *others = data["moves"]
    yield from (f"{name.capitalize()}: {cards}." for name, cards in data["cards"].items())
    if not data["cards"]:
        yield "\n".join(data["position"])
    if data["assumed"]:
        yield f"Assumed: {'; '.join(data['assumed'])}."
    close = [move["move"] for move in others if move["close"]]
    if close:
        yield f"Too close to call: {listed([best['move'], *close])}."
    else:
        yield f"{'Best' if others else 'The only legal move'}: {best['move']}."
    columns = _advice_columns(data)
    rows = [
        [m["move"], m["about"], *("" if m is best and gap else write(m[key]) for _, key, write, gap in columns)]
        for m in data["moves"]
    ]
    header = ["move", "what it does", *(heading for heading, _, _, _ in columns)]
    yield Grid(f"Every legal move, best first by {aim_words(data)}", header, rows, 2)


def aim_words(data: Data) -> str:
    return {
        Aim.WIN: f"the chance of winning the {data['unit']}",
        Aim.MONEY: "the money that your side gains",
        Aim.LOW_PENALTY: "your own expected penalty in this deal",
        Aim.NOT_LOSING: "the chance of not being the loser",
    }[data["ranked_by"]]


def _advice_columns(data: Data) -> list[tuple[str, str, Callable[[Estimate], str], bool]]:
    """Each column's heading, key and format, and whether it is a gap to the first move."""
    signed = partial(number, signed=True)
    if data["ranked_by"] == Aim.LOW_PENALTY:
        return [("your penalty", "objective", number, False), ("against first", "objective_gain", signed, True)]
    if data["ranked_by"] == Aim.NOT_LOSING:
        return [("you do not lose", "objective", percent, False), ("against first", "objective_gain", points, True)]
    return [
        (f"wins the {data['unit']}", "win_rate", percent, False),
        ("win rate against first", "win_gain", points, True),
        (gain_words(data), "score_gain", signed, True),
    ]


def tuning(data: Data) -> Iterator[Block]:
    start, rival = data["strategies"]
    rows = [
        [name, as_typed(p["start"]), as_typed(p["tuned"]), " to ".join(map(as_typed, p["range"]))]
        for name, p in data["parameters"].items()
    ]
    yield Grid(f"After {plural(data['generations'], 'generation')}", ["parameter", "start", "tuned", "range"], rows)
    rows = [
        [key, percent(data[key]["win_rate"]), number(data[key]["score_gain"], signed=True)]
        for key in ("start", "tuned")
    ]
    rows.append(
        ["paired difference", points(data["gain"]["win_rate"]), number(data["gain"]["score_gain"], signed=True)]
    )
    yield Grid(
        f"{seating_among(rival, sides_of(data))}, on fresh shuffles (a fair share is {_share(data['fair'])})",
        ["", "win rate", gain_words(data)],
        rows,
    )
    yield {
        "better": f"Confirmed: the tuned parameters do better than {start}.",
        "worse": f"Not confirmed: the tuned parameters do worse, so keep {start}.",
    }.get(data["verdict"], f"Not confirmed: the tuned parameters are not shown to do better than {start}.")
    yield f"SPEC: {data['spec']}"
