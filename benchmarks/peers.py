"""The example games as OpenSpiel has them, played at random on one core."""

import time

import pyspiel

# For each example, OpenSpiel's options for the same table. Its Hearts passes no cards in one deal of four.
SAME_TABLE: dict[str, dict[str, int]] = {
    "hearts": {},
    "oh_hell": {"players": 4, "num_tricks_fixed": 7},
    "crazy_eights": {"players": 4, "max_draw_cards": 5, "max_turns": 1000},
}


def moves_a_second(name: str, seconds: float) -> float:
    """The loop runs in C++ with uniform bots. Dealing is timed, but only the players' moves are counted."""
    game = pyspiel.load_game(name, SAME_TABLE[name])
    bots = [pyspiel.make_uniform_random_bot(player, player + 1) for player in range(game.num_players())]

    def play(seed: int) -> pyspiel.State:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        return state

    sample = [sum(step.player >= 0 for step in play(seed).full_history()) for seed in range(500)]
    deals, started = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - started) < seconds:
        play(deals)
        deals += 1
    return deals / elapsed * sum(sample) / len(sample)
