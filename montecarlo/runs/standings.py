"""Who is better than whom, from pairings played both ways round.

With three or more sides, one A among Bs and one B among As are different games, and each strategy may gain, or lose,
just by being the odd one out. So A is better than B only if it gains among Bs and B loses among As.
"""

from collections.abc import Mapping, Sequence
from typing import Any

Pair = Mapping[str, Any]
_BOTH_WAYS = {
    ("better", "worse"): "better",
    ("worse", "better"): "worse",
    ("equal", "equal"): "equal",
    ("better", "better"): "odd one gains",
    ("worse", "worse"): "odd one loses",
}


def both_ways(pair: Pair, reverse: Pair) -> str:
    return _BOTH_WAYS.get((pair["verdict"], reverse["verdict"]), "undecided")


def standings(pairs: Sequence[Pair]) -> dict[tuple[str, str], str]:
    """For every two strategies, in both orders."""
    by_names = {(pair["a"], pair["b"]): pair for pair in pairs}
    return {(a, b): both_ways(pair, by_names[b, a]) for (a, b), pair in by_names.items()}


def _mean_win_rate(pairs: Sequence[Pair]) -> dict[str, float | None]:
    values = {key: [pair["win_rate"][key] for pair in pairs] for key in ("value", "low", "high")}
    return {key: None if None in found else sum(found) / len(found) for key, found in values.items()}


def ranking(labels: Sequence[str], pairs: Sequence[Pair]) -> list[dict[str, Any]]:
    """By what it wins among the others, less what they win among it. The averages hold, since the pairs' do at once."""
    verdicts = standings(pairs)
    entries: list[dict[str, Any]] = [
        {
            "strategy": label,
            "win_rate": _mean_win_rate([pair for pair in pairs if pair["a"] == label]),
            "beats": [other for other in labels if verdicts.get((label, other)) == "better"],
            "rival_win_rate": _mean_win_rate([pair for pair in pairs if pair["b"] == label]),
        }
        for label in labels
    ]
    return sorted(entries, key=lambda e: (e["rival_win_rate"]["value"] or 0) - (e["win_rate"]["value"] or 0))


def cycles(beats: Mapping[str, Sequence[str]]) -> list[list[str]]:
    """Groups in which each strategy beats, through the others, every other."""
    reach = {a: set(beaten) for a, beaten in beats.items()}
    for middle in beats:
        reach = {a: beaten | reach[middle] if middle in beaten else beaten for a, beaten in reach.items()}
    groups = {tuple(b for b in beats if b in reach[a] and a in reach[b]) for a in beats}
    return sorted(list(group) for group in groups if group)
