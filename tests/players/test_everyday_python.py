import math
from dataclasses import dataclass

import numpy as np
import pytest
from montecarlo.strategies.kurko import expert

import montecarlo as mc
from montecarlo.games.catalog import find_game
from montecarlo.games.kurko import ACE, KING, NONE, QUEEN

WORTH = {0: 3, 1: 2.5, ACE: -4}
NAMED = {"fear": 2.0, "greed": -1.0}
COURTS = {QUEEN, KING}
careless = expert.using(keep_ace=0, patience=0.5)


@dataclass(frozen=True)
class Weights:
    rank: float = 1.0
    copies: int = 5


WEIGHTS = Weights(rank=-0.5)


def constants(view, moves, rng, own=Weights()):
    def worth(move):
        total = WORTH.get(move, 0) + NAMED["fear"] * (move in COURTS) + (WORTH[move] if move in WORTH else len(WORTH))
        return total + (WEIGHTS.rank + own.rank / 4) * move + WEIGHTS.copies * view.hand[move] + sum(WORTH.values())

    return max(moves, key=worth)


def sets(view, moves, rng):
    if moves & {0, view.top, NONE}:
        return min({0, view.top + 100 * view.leading} & moves or moves)
    rest = moves - {ACE}
    rest -= COURTS
    return max(rest or (moves | {ACE}) & moves)


def mathematics(view, moves, rng):
    unseen = np.array(view.unseen)
    ways = math.comb(int(unseen.sum()), 6 * view.trick) % 7 + math.factorial(view.trick) % 5 + math.comb(2, view.trick)
    ways += math.prod(count + 1 for count in view.hand) + math.isclose(view.trick / 3, 0.99, rel_tol=0.02)
    return np.array(moves)[ways % len(moves)]


def expert_except(view, moves, rng):
    return min(moves) if view.trick == 1 else careless(view, moves, rng) if view.leading else expert(view, moves, rng)


@pytest.mark.parametrize("function", [constants, sets, mathematics, expert_except])
def test_everyday_kurko_python_compiles_and_plays_as_it_does_interpreted(function):
    assert mc.strategy("kurko")(function).prepare(find_game("kurko")).notice == ""
    compiled, interpreted = (
        mc.simulate("kurko", strategies=function, deals=150, seed=1, rows=True, interpret=flag).rows
        for flag in (False, True)
    )
    assert compiled.equals(interpreted)


def test_a_kurko_built_in_that_is_called_keeps_its_settings():
    def same(view, moves, rng):
        return careless(view, moves, rng)

    rows = [mc.simulate("kurko", strategies=s, deals=300, seed=1, rows=True).rows for s in (same, careless, expert)]
    assert rows[0].equals(rows[1]) and not rows[0].equals(rows[2])


def test_a_missing_key_is_an_error_in_compiled_kurko_too():
    def careless_lookup(view, moves, rng):
        return max(moves, key=lambda move: WORTH[move])

    with pytest.raises(mc.StrategyError, match="KeyError"):
        mc.simulate("kurko", strategies=careless_lookup, deals=10, seed=1)


def test_a_kurko_strategy_can_be_tested_by_itself():
    moves = mc.Moves([5, 0, ACE])
    assert list(moves) == [0, 5, ACE] and moves - {ACE} == {0, 5} and moves == mc.Moves(moves)
    assert [mc.Rng(seed).random() for seed in (1, 1, 2)].count(mc.Rng(1).random()) == 2
    game = mc.start("kurko", seed=1)
    assert expert(game.view(), game.moves, mc.Rng(1)) == game.move_number(game.choice("expert"))
    with pytest.raises(ValueError, match="unlike -1"):
        mc.Moves([-1])
