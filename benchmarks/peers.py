"""Other card-game libraries, on one core. None has our games, so they are compared by moves a second."""

import time
from collections.abc import Callable
from importlib.metadata import version

OPEN_SPIEL_GAMES = ("oh_hell", "hearts", "crazy_eights", "gin_rummy")
ISMCTS_GAMES = ("oh_hell",)  # in hearts, OpenSpiel 2.0.2's ISMCTS crashes the interpreter
RLCARD_GAMES = ("uno", "gin-rummy", "bridge")
_SIMULATIONS = 1000


def versions() -> str:
    return f"OpenSpiel {version('open_spiel')}, RLCard {version('rlcard')}"


def _rate(work: Callable[[int], int], seconds: float) -> float:
    """`work(round)` returns how much it did."""
    done, rounds, started = 0, 0, time.process_time()
    while (elapsed := time.process_time() - started) < seconds:
        done, rounds = done + work(rounds), rounds + 1
    return done / elapsed


def open_spiel_moves(name: str, seconds: float) -> float:
    """The loop runs in C++ with uniform bots. Dealing is timed, but only the players' moves are counted."""
    import pyspiel

    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(player, player + 1) for player in range(game.num_players())]

    def play(seed: int) -> pyspiel.State:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        return state

    sample = [sum(step.player >= 0 for step in play(seed).full_history()) for seed in range(500)]
    return _rate(lambda seed: play(seed).is_terminal(), seconds) * sum(sample) / len(sample)


def open_spiel_simulations(name: str, seconds: float) -> float:
    """Its C++ ISMCTS with random rollouts, at every decision of a deal."""
    import random

    import pyspiel

    game, dice = pyspiel.load_game(name), random.Random(1)
    bot = pyspiel.ISMCTSBot(1, pyspiel.RandomRolloutEvaluator(1, 1), 1.4, _SIMULATIONS)

    def play(_: int) -> int:
        state, searches = game.new_initial_state(), 0
        while not state.is_terminal():
            legal = state.legal_actions()
            choosing = not state.is_chance_node() and len(legal) > 1
            state.apply_action(bot.step(state) if choosing else dice.choice(legal))
            searches += choosing
        return searches * _SIMULATIONS

    return _rate(play, seconds)


def rlcard_moves(name: str, seconds: float) -> float:
    import random

    import rlcard

    table, dice = rlcard.make(name, config={"seed": 1}), random.Random(1)

    def play(_: int) -> int:
        (state, _), moves = table.reset(), 0
        while not table.is_over():
            (state, _), moves = table.step(dice.choice(list(state["legal_actions"]))), moves + 1
        return moves

    return _rate(play, seconds)
