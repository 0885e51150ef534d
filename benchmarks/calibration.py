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
    for kind, share in shares.items():
        print(f"{share:7.2%} covered  {kind}", flush=True)
    wrong = false_verdicts(seeds)
    print(f"{wrong:7.2%} of comparisons that stop early call two equal strategies different")
    return wrong <= MOST_FALSE_VERDICTS and all(COVERAGE[0] <= share <= COVERAGE[1] for share in shares.values())


if __name__ == "__main__":
    raise SystemExit(0 if main() else "Not calibrated.")
