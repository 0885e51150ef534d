"""What each reason is worth in playouts, and how many clear gaps have one: python benchmarks/reasons.py [GAME]...

The worths that a game declares decide which reason is given. Here they are fitted afresh, by least squares.
"""

import argparse
from collections import Counter

import numpy as np

import montecarlo as mc
from montecarlo.analysis.studies import Runner
from montecarlo.core.progress import Unseen
from montecarlo.games.catalog import find_game, game_names
from montecarlo.kit.features import WINS_NOW
from montecarlo.table.contrasts import differences_from
from montecarlo.table.evaluation import evaluate_position, usual_playouts, with_players
from montecarlo.table.play import position_of
from montecarlo.table.reasoning import gap_of, is_simple, main_differences

SEED, SHARE = 2026, 0.03  # of the playouts of advice


def measure(name: str, positions: int, runner: Runner) -> None:
    simple = [each for each in find_game(name).reasons.contrasts if is_simple(each) and each.name != WINS_NOW]
    rows, gaps, given, dice = [], [], Counter[str](), np.random.default_rng(SEED)
    for index in range(positions):
        game, choices = mc.start(name, seed=SEED, index=index), []
        while not game.over:
            choices += [position_of(game)] if len(game.moves) > 1 else []
            game.play(game.choice("champion"))
        if not choices:
            continue
        position, forced = with_players(choices[dice.integers(len(choices))], None, SEED)
        playouts = max(round(usual_playouts(position) * SHARE), 100)
        numbers = {words: move for move, words in position.moves().items()}
        values = {numbers[each.move]: each for each in evaluate_position(position, playouts, runner, forced).moves}
        best, *others = values
        for move, found in differences_from(position, best, others, simple, playouts, runner).items():
            by_contrast = {each.contrast: each.best - each.other for each in found}
            rows.append([by_contrast.get(each, 0) for each in simple])
            gaps.append(gap_of(position, values[move]))
        for move, main in main_differences(position, values, playouts, runner).items():
            given[main.contrast.name if main else "no reason"] += not values[move].close
    fitted = np.linalg.lstsq(np.array(rows, float), np.array(gaps))[0]
    print(f"{name}: {given.total()} clear gaps. Their reasons: {dict(given.most_common())}")
    for each, worth in zip(simple, fitted, strict=True):
        print(f"  {each.name}: declared {each.worth:g}, fitted {worth:.2g}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=game_names())
    parser.add_argument("--positions", type=int, default=200)
    asked = parser.parse_args()
    with Runner(Unseen()) as runner:
        for name in asked.games:
            measure(name, asked.positions, runner)


if __name__ == "__main__":
    main()
