"""Checks the statistics against known truths, over many seeds: python benchmarks/calibration.py [--seeds N]"""

import argparse
from collections import Counter
from collections.abc import Mapping
from typing import Any

import montecarlo as mc

COVERAGE = (0.935, 0.97)
MOST_FALSE_VERDICTS = 0.05


@mc.strategy("kurko")
def also_random(view: Any, moves: mc.Moves, rng: mc.Rng) -> int:
    """Equal in law to `random`, but from other random numbers, so that duplicate play cannot tie them exactly."""
    rng.random()
    return rng.choice(moves)


@mc.strategy("kurko")
def absent_minded(view: Any, moves: mc.Moves, rng: mc.Rng, lapses: float = 0.004) -> int:
    """`greedy`, but for a rare lapse, so that few shuffles differ, and mostly for the worse."""
    return min(moves) if rng.random() < lapses else max(moves)


def _against_greedy(deals: int, seed: int) -> Mapping[str, Any]:
    pair: Mapping[str, Any]
    (pair,) = mc.compare("kurko", absent_minded, "greedy", players=2, deals=deals, seed=seed).to_dict()["pairs"]
    return pair


def sparse_coverage(seeds: int, deals: int = 1200) -> dict[str, float]:
    """Where about five shuffles of a run differ. The truth is a run 5,000 times as long."""
    truth = _against_greedy(5000 * deals, seeds)
    runs = [_against_greedy(deals, seed) for seed in range(seeds)]
    kinds = {"win_rate": "a win rate, where few shuffles differ", "score_gain": "a gain, where few shuffles differ"}
    return {kind: sum(_covers(run[key], truth[key]["value"]) for run in runs) / seeds for key, kind in kinds.items()}


def _covers(found: Mapping[str, float], truth: float) -> bool:
    return found["low"] <= truth <= found["high"]


def covered(seed: int) -> dict[str, bool]:
    """For each kind of fixed-size interval, whether this seed's holds the truth."""
    odds = mc.odds("kurko", "dealt_aces", strategies="random", deals=1000, seed=seed, threads=1).to_dict()
    per_hand, own = odds["events"]["dealt_aces"]["per_hand"], odds["seats"][0]["events"]["dealt_aces"]
    (pair,) = mc.compare("kurko", also_random, "random", deals=2000, seed=seed, threads=1).to_dict()["pairs"]
    return {
        "a chance: one seat is dealt an ace": _covers(own["probability"], per_hand["exact"]),
        "a rate over dependent hands: any hand is": _covers(per_hand, per_hand["exact"]),
        "a mean count: aces in a hand": _covers(own["mean"], 6 * 6 / 54),
        "a win rate in duplicate play": _covers(pair["win_rate"], pair["fair"]),
        "a paired gain in score": _covers(pair["score_gain"], 0),
    }


def verdict(seed: int, margin: float = 0.005) -> str:
    """Of a comparison of equals that stops by itself."""
    result = mc.compare("kurko", also_random, "random", players=2, unit="deal", margin=margin, seed=seed, threads=1)
    return str(result.to_dict()["pairs"][0]["verdict"])


def coverage(seeds: int) -> dict[str, float]:
    runs = [covered(seed) for seed in range(seeds)]
    return {kind: sum(run[kind] for run in runs) / seeds for kind in runs[0]}


def false_verdicts(seeds: int, margin: float = 0.005) -> float:
    verdicts = Counter(verdict(seed, margin) for seed in range(seeds))
    return (verdicts["better"] + verdicts["worse"]) / seeds


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10_000)
    seeds = parser.parse_args().seeds
    shares = coverage(seeds)
    sparse = sparse_coverage(seeds)
    for kind, share in (shares | sparse).items():
        print(f"{share:7.2%} covered  {kind}", flush=True)
    wrong = false_verdicts(seeds)
    print(f"{wrong:7.2%} of comparisons that stop early call two equal strategies different")
    in_range = all(COVERAGE[0] <= share <= COVERAGE[1] for share in shares.values())
    return wrong <= MOST_FALSE_VERDICTS and in_range and min(sparse.values()) >= COVERAGE[0]


if __name__ == "__main__":
    raise SystemExit(0 if main() else "Not calibrated.")
