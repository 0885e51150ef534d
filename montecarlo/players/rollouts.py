"""The compiled part of `search`: rollouts from one seat's position."""

import math

from ..jit.bits import highest, several, size
from ..jit.bitset import BitSet
from ..jit.calls import call_at, hand_back, move_from
from ..jit.kernel import address_of, kernel, routine
from ..jit.memory import (
    clear,
    copy_into,
    pointer_maker,
    scratch_like,
    scratch_maker,
)
from ..jit.structs import Row, Struct, row, struct, struct_type
from ..kit.counters import NONE
from ..kit.guessing import Guesser, guess_world, guesser_for, scratch_guesser, study
from ..kit.info import GameInfo
from ..kit.state import Agent, Code, Own, Public, State, copy_position, make_quiet, scratch_state, whole_state
from ..kit.states import address_for
from ..kit.turns import is_open_of, lead_spread_of, play_deal, step
from .endings import Solver, exact_value, solver_for
from .equity import equity
from .protocol import Bot

_FEWEST_WORLDS = 8  # in a round; a spread needs a few
DECISIONS, PLAYOUTS = range(2)  # what a searching seat counts in its memory


@struct
class _Settings(Struct):
    playouts: int
    caution: float  # how many standard errors a move must gain over the policy's own
    # Addresses:
    policy: int
    policy_parameters: int
    lead_spread: int
    near_best: int
    is_open: int
    solver: Solver
    code: Code
    guesser: Guesser


@struct
class _Gains(Struct):
    """By move, over the policy's own move in the same guessed worlds."""

    sums: Row[float] = row(64, "float64")
    squares: Row[float] = row(64, "float64")


_settings_at, _scratch_gains = pointer_maker(struct_type(_Settings)), scratch_maker(_Gains)


@routine
def _playout(trial: State, world: State, move: int, settings: _Settings) -> float:
    copy_position(trial, world)
    for seat in range(trial.players):
        trial.agents[seat].rng.position = world.agents[seat].rng.position
    if step(trial, move):
        play_deal(trial)
    return equity(trial, world.side_of(world.turn), settings.lead_spread)


@kernel
def _better_half(moves: int, gains: _Gains) -> int:
    kept = 0
    for _ in range((size(moves) + 1) // 2):
        best = NONE
        for move in BitSet(moves & ~kept):
            if best == NONE or gains.sums[move] > gains.sums[best]:
                best = move
        kept |= 1 << best
    return kept


@routine
def _solved_move(world: State, moves: int, settings: _Settings) -> int:
    solver, best, most = scratch_like(settings.solver), NONE, 0
    copy_into(solver, settings.solver)
    solver.side = world.side_of(world.turn)
    for move in BitSet(moves):
        value = exact_value(world, move, solver)
        if best == NONE or value > most:
            best, most = move, value
    return best


@routine
def search(public: Public, own: Own, agent: Agent, moves: int) -> int:
    """Paired rollouts with successive halving. The policy's own move stands unless another is clearly better.

    An ending in which nothing is hidden is solved instead.
    """
    settings: _Settings = _settings_at(agent.parameters)
    agent.memory[DECISIONS] += 1
    position, world, trial, guesser = whole_state(public, 0), scratch_state(), scratch_state(), settings.guesser
    make_quiet(world)
    make_quiet(trial)
    copy_into(world.code, settings.code)
    clear(trial.agents)
    if not guesser.own_guess:  # it takes notes, which other threads must not share
        guesser = scratch_guesser()
        copy_into(guesser, settings.guesser)
    is_open = settings.is_open and public.sides == 2 and call_at(settings.is_open, (position,)) == 1
    if is_open and study(guesser, position) and guess_world(world, position, guesser, agent.rng.word()):
        return hand_back(_solved_move(world, moves, settings))
    for seat in range(public.players):
        sitter = trial.agents[seat]
        sitter.seat, sitter.strategy, sitter.parameters = seat, settings.policy, settings.policy_parameters
    trial.agents[agent.seat].rng.position = agent.rng.word()
    usual = move_from(settings.policy, (public, own, trial.agents[agent.seat], moves))
    if settings.playouts <= 0:
        return hand_back(usual)
    if settings.near_best:
        moves = call_at(settings.near_best, (public, own, trial.agents[agent.seat], moves))
    rivals = moves & ~(1 << usual)
    if not rivals or not study(guesser, position):
        return hand_back(usual)

    gains, worlds, rounds = _scratch_gains(), 0, highest(2 * size(rivals) - 1) + 1
    clear(gains)
    for _ in range(rounds):
        for _ in range(max(settings.playouts // (rounds * (size(rivals) + 1)), _FEWEST_WORLDS)):
            if guess_world(world, position, guesser, agent.rng.word()):
                worlds += 1
                agent.memory[PLAYOUTS] += size(rivals) + 1
                usual_equity = _playout(trial, world, usual, settings)
                for move in BitSet(rivals):
                    gain = _playout(trial, world, move, settings) - usual_equity
                    gains.sums[move] += gain
                    gains.squares[move] += gain * gain
        if several(rivals):
            rivals = _better_half(rivals, gains)
    best = highest(rivals)
    spread = math.sqrt(max(gains.squares[best] - gains.sums[best] * gains.sums[best] / max(worlds, 1), 0.0))
    return hand_back(best if gains.sums[best] > max(settings.caution * spread, 1e-9) else usual)


def search_bot(game: GameInfo, policy: Bot, playouts: int, caution: float) -> Bot:
    address = address_of(search, Public(), Own(), Agent(), 0, announce="search")
    settings = _Settings(
        playouts=playouts,
        caution=caution,
        policy=policy.address,
        policy_parameters=policy.parameters_address,
        code=game.code(),
        guesser=guesser_for(game),
        lead_spread=address_for(game, lead_spread_of),
        near_best=policy.near_best() if policy.near_best else 0,
    )
    if game.trusts("is_open"):
        settings.is_open, settings.solver = address_for(game, is_open_of), solver_for(game)
    return Bot(address, settings, needs=[policy])
