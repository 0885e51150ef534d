"""Is `search` right where it departs from `champion`? python benchmarks/search_departures.py [GAME] [--matches N]

The two seldom differ, so whole games tell them apart slowly. Here both moves are played out afresh, to the deal's end.
"""

import argparse
import statistics
from collections.abc import Iterator
from dataclasses import replace

import montecarlo as mc
from montecarlo.analysis.studies import Runner
from montecarlo.core.progress import Unseen
from montecarlo.kit.state import State
from montecarlo.simulation.positions import Position
from montecarlo.table.evaluation import evaluate_position, with_players
from montecarlo.table.play import position_of

SEED, PLAYOUTS = 2026, 1500


def _gain(play: mc.Play, own: str, usual: str, runner: Runner) -> float:
    position, moves = position_of(play), [play.move_number(own), play.move_number(usual)]
    state = State.copy_of(position.state)
    state.is_match = False
    in_deal, _ = with_players(Position(replace(position.setup, unit="deal"), state), "champion", len(play.history))
    gains = {each.move: each.score_gain.value for each in evaluate_position(in_deal, PLAYOUTS, runner, {}, moves).moves}
    return gains[own] - gains[usual]


def _departures(game: str, index: int, runner: Runner) -> Iterator[float]:
    """Each one's gain, in a match that `champion` plays."""
    play = mc.start(game, unit="match", seed=SEED, index=index)
    while not play.over:
        own, usual = play.choice("search"), play.choice("champion")
        if own != usual:
            yield _gain(play, own, usual, runner)
        play.play(usual)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="cuajo")
    parser.add_argument("--matches", type=int, default=60)
    options = parser.parse_args()
    with Runner(Unseen()) as runner:
        matches = [list(_departures(options.game, index, runner)) for index in range(options.matches)]
    totals, count = list(map(sum, matches)), sum(map(len, matches))
    mean, reach = statistics.fmean(totals), 2 * statistics.stdev(totals) / len(totals) ** 0.5
    print(f"{count / len(totals):.1f} departures a match, over all seats.")
    print(f"Together they gain {mean:+.1f} ({mean - reach:+.1f} to {mean + reach:+.1f}) in score a match.")


if __name__ == "__main__":
    main()
