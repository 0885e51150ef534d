"""The results of `compare`, `advise` and `tune` as sentences and tables."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..core.text import as_typed, listed, plural
from ..games.catalog import find_game
from .formats import number, percent, points
from .layout import Block, Grid
from .request import UNITS

Data = Mapping[str, Any]
_MARKS = {"better": " +", "worse": " -", "equal": " =", "undecided": " ?"}
_EVENTS_SHOWN = 4


def _share(fraction: float) -> str:
    return f"{100 * fraction:.3g}%"


def gain_words(data: Data) -> str:
    game = find_game(data["game"])
    return f"{game.score_unit} {'saved' if game.lowest_wins else 'gained'}"


def pair_sentence(data: Data, pair: Data) -> str:
    a, b = pair["a"], pair["b"]
    finding = {
        "better": f"{a} is better than {b}",
        "worse": f"{a} is worse than {b}",
        "equal": f"{a} and {b} are equal to within {100 * data['stopping']['margin']:g} points of win rate",
        "undecided": f"No verdict on {a} against {b} after {plural(pair['n'], data['unit'])}",
    }[pair["verdict"]]
    wins = percent(pair["win_rate"], interval=False)
    return f"{finding}: {a} wins {wins} of {UNITS[data['unit']]}, where a fair share is {_share(pair['fair'])}."


def conclusion(data: Data) -> str:
    if "ranking" not in data:
        return pair_sentence(data, data["pairs"][0])
    best, *others = data["ranking"]
    unproven = [entry["strategy"] for entry in others if entry["strategy"] not in best["beats"]]
    if unproven:
        return f"{best['strategy']} ranks first, but is not shown to beat {listed(unproven, 'or')}."
    return f"{best['strategy']} ranks first, and beats every other strategy."


def _stopping(data: Data) -> Iterator[Block]:
    if data["stopping"]["sequential"]:
        cap = plural(data["stopping"]["cap"], data["unit"])
        yield f"Play stops at a verdict, or at the cap of {cap}; the intervals allow for that."
    if data["comparisons"] > 1:
        yield f"The intervals are widened to hold for all {data['comparisons']} comparisons at once."


def _duel(data: Data, pair: Data) -> Iterator[Block]:
    saving = pair["pairing_saving"]
    rows = [
        ["win rate", percent(pair["win_rate"])],
        ["fair share", _share(pair["fair"])],
        [
            f"{gain_words(data)} per {data['unit']}",
            number(pair["score_gain"], signed=True),
        ],
        *([["stalled", percent(pair["stalled"])]] if pair["stalled"]["value"] else []),
    ]
    yield Grid(f"{pair['a']} against {pair['b']}", ["figure", pair["a"]], rows)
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
    yield (
        Grid(title, ["event", pair["a"], pair["b"], "difference"], rows)
        if rows
        else "No event clearly differs between them."
    )


def _tournament(data: Data) -> Iterator[Block]:
    order, pairs = [entry["strategy"] for entry in data["ranking"]], {(p["a"], p["b"]): p for p in data["pairs"]}
    rows = [
        [f"{k}. {e['strategy']}", percent(e["win_rate"]), str(len(e["beats"]))]
        for k, e in enumerate(data["ranking"], 1)
    ]
    yield Grid(
        f"Ranking (a fair share is {_share(data['pairs'][0]['fair'])})",
        ["strategy", "mean win rate", "shown to beat"],
        rows,
    )

    def cell(pair: Data | None) -> str:
        if pair is None or pair["win_rate"]["value"] is None:
            return ""
        found = pair["win_rate"]
        reach = max(found["high"] - found["value"], found["value"] - found["low"])
        return f"{100 * found['value']:.1f}±{max(100 * reach, 0.1):.1f}{_MARKS[pair['verdict']]}"

    rows = [[f"{k}. {a}", *(cell(pairs.get((a, b))) for b in order)] for k, a in enumerate(order, 1)]
    yield Grid(
        "Win rate in % of the row against a table of the column", ["", *map(str, range(1, len(order) + 1))], rows
    )
    yield "+ better, - worse, = equal within the margin, ? undecided."
    for group in data["cycles"]:
        yield f"Cycle: {listed(group)} beat one another in turn, so their order depends on who is at the table."
    if stalls := [
        f"{p['a']} against {p['b']}, {percent(p['stalled'])}" for p in data["pairs"] if p["stalled"]["value"]
    ]:
        yield f"Stalled games, counted as drawn: {'; '.join(stalls)}."


def comparison(data: Data) -> Iterator[Block]:
    yield from _tournament(data) if "ranking" in data else _duel(data, data["pairs"][0])
    yield from _stopping(data)


def varied_comparison(data: Data) -> Iterator[Block]:
    first = data["variants"][0]
    for variant in data["variants"]:
        yield f"With {variant['variant']}: {conclusion(variant)}"
    rows = [
        [
            v["variant"],
            f"{p['a']} against {p['b']}",
            percent(p["win_rate"]),
            number(p["score_gain"], signed=True),
            percent(p["stalled"]),
        ]
        for v in data["variants"]
        for p in v["pairs"]
    ]
    yield Grid("Each variant", ["variant", "pairing", "win rate", gain_words(data), "stalled"], rows, 2)
    rows = [
        [v["variant"], f"{p['a']} against {p['b']}", points(p["win_rate"]), number(p["score_gain"], signed=True)]
        for v in data["differences"]
        for p in v["pairs"]
    ]
    yield Grid(
        f"Paired differences from {first['variant']}",
        ["variant", "pairing", "points of win rate", gain_words(data)],
        rows,
        2,
    )
    yield from _stopping(first)


def advice(data: Data) -> Iterator[Block]:
    game, (best, *others) = find_game(data["game"]), data["moves"]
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
    rows = [
        [
            m["move"],
            m["about"],
            percent(m["win_rate"]),
            *([points(m["win_gain"]), number(m["score_gain"], signed=True)] if m is not best else ["", ""]),
        ]
        for m in data["moves"]
    ]
    header = [
        "move",
        "what it does",
        f"wins the {data['unit']}",
        "win rate against first",
        gain_words(data),
    ]
    yield Grid(f"Every legal move, best first by {'money' if game.for_money else 'win rate'}", header, rows, 2)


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
        f"Against {rival} on fresh shuffles (a fair share is {_share(data['fair'])})",
        ["", "win rate", gain_words(data)],
        rows,
    )
    yield {
        "better": f"Confirmed: the tuned parameters do better than {start}.",
        "worse": f"Not confirmed: the tuned parameters do worse, so keep {start}.",
    }.get(data["verdict"], f"Not confirmed: the tuned parameters are not shown to do better than {start}.")
    yield f"SPEC: {data['spec']}"
