"""How strong the built-in players are: python benchmarks/ladder.py [GAME ...] [--search-matches N]"""

import argparse

import montecarlo as mc
from montecarlo.display.formats import percent
from montecarlo.games.catalog import game_names
from montecarlo.stats.estimate import Estimate

SEED = 2026  # no strategy was tuned on it
MATCHES = 40_000
# Enough to tell `search` from `expert`, in a few minutes on two cores.
SEARCH_MATCHES = {"cangkul": 2000, "cuajo": 400, "cuarenta": 1000, "kurko": 1000, "porrazo": 600}
CLOSE_RUNGS = {("cuajo", "search", "expert"): 1600}
RUNGS = [("greedy", "random"), ("expert", "random"), ("expert", "greedy"), ("search", "greedy"), ("search", "expert")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", default=game_names())
    parser.add_argument("--search-matches", metavar="N", help="for each rung with search")
    options = parser.parse_args()

    def matches(game: str, a: str, b: str) -> int | str:
        usual = CLOSE_RUNGS.get((game, a, b)) or SEARCH_MATCHES.get(game, 1000)
        return (options.search_matches or usual) if a == "search" else MATCHES

    print(f"| Game | Fair share | {' | '.join(f'`{a}` v. `{b}`' for a, b in RUNGS)} |\n|{'---|' * (len(RUNGS) + 2)}")
    for game in options.games:
        pairs = [mc.compare(game, a, b, matches=matches(game, a, b), seed=SEED).to_dict()["pairs"][0] for a, b in RUNGS]
        rates = (str(percent(Estimate(**pair["win_rate"]))) for pair in pairs)
        print(f"| {game} | {pairs[0]['fair']:.0%} | {' | '.join(rates)} |", flush=True)


if __name__ == "__main__":
    main()
