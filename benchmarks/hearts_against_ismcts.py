"""A player trained for the example Hearts, against OpenSpiel's search: python benchmarks/hearts_against_ismcts.py

Two of each sit alternately, and each deal is played both ways round. No cards are passed, since the search cannot.
"""

import argparse
import statistics
from pathlib import Path
from typing import Any

import pyspiel

import montecarlo as mc
from montecarlo.games.catalog import find_game

HEARTS = find_game(Path(__file__).parents[1] / "examples/games/hearts.py")
RULES = {"passing": "none"}
SIMULATIONS, EXPLORATION = 1000, 26.0  # the second is the range of the scores
SEED, GOAL = 2026, 1.0


def _actions(state: Any) -> dict[str, int]:
    return {state.action_to_string(action).replace("T", "10"): action for action in state.legal_actions()}


def points_saved(network: object, search: Any, index: int, side: int) -> float:
    """By a network's seat, against a searching seat, in one deal."""
    game = mc.start(HEARTS, rules=RULES, seed=SEED, index=index)
    state, deck = (
        pyspiel.load_game("hearts", {"pass_cards": False}).new_initial_state(),
        game.record()["decks"][0].split(),
    )
    state.apply_action(state.legal_actions()[0])
    for place in range(len(deck)):
        state.apply_action(_actions(state)[deck[13 * (place % 4) + place // 4]])
    while game.turn is not None:
        actions = _actions(state)
        if game.turn % 2 == side or len(actions) == 1:
            move = game.choice(network)
        else:
            move = state.action_to_string(search.step(state)).replace("T", "10")
        game.play(move)
        state.apply_action(actions[move])
    return (sum(game.scores[1 - side :: 2]) - sum(game.scores[side::2])) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200)
    network = mc.train(HEARTS, rules=RULES, seed=1).strategy
    policy, rollouts = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT, pyspiel.RandomRolloutEvaluator(1, 1)
    search = pyspiel.ISMCTSBot(1, rollouts, EXPLORATION, SIMULATIONS, -1, policy, False, False)
    saved = [
        statistics.fmean(points_saved(network, search, index, side) for side in range(2))
        for index in range(parser.parse_args().deals)
    ]
    mean, reach = statistics.fmean(saved), 1.96 * statistics.stdev(saved) / len(saved) ** 0.5
    print(
        f"Points a deal fewer than ISMCTS: {mean:.2f} ({mean - reach:.2f} to {mean + reach:.2f}); the goal is {GOAL}."
    )


if __name__ == "__main__":
    main()
