"""The compiled part of `search`: rollouts from one seat's position."""

import math

from ..games.base.counters import NONE
from ..games.base.description import Game
from ..games.base.guessing import guess_world
from ..games.base.parts import parts_of
from ..games.base.state import Chair, CommonPublic, GameState
from ..games.base.turns import advance, play_deal
from ..jit.bits import highest, several, size
from ..jit.bitset import BitSet
from ..jit.calls import call_at, hand_back, move_from
from ..jit.kernel import address_of, kernel, routine
from ..jit.memory import (
    clear,
    copy_into,
    copy_until,
    pointer_maker,
    scratch_like,
    scratch_maker,
    scratch_whole,
)
from ..jit.structs import Row, Struct, row, struct, struct_type
from .endings import Solver, exact_value, solver_for
from .outlook import outlook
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
    guess: int
    lead_spread: int
    near_best: int
    is_open: int
    solver: Solver


@struct
class _Gains(Struct):
    """By move, over the policy's own move in the same guessed worlds."""

    sums: Row[float] = row(64, "float64")
    squares: Row[float] = row(64, "float64")


_settings_at, _scratch_gains = pointer_maker(struct_type(_Settings)), scratch_maker(_Gains)


@routine
def _playout(trial: GameState, world: GameState, move: int, settings: _Settings) -> float:
    copy_until(trial, world, "moves")
    for seat in range(trial.players):
        trial.chairs[seat].rng.position = world.chairs[seat].rng.position
    advance(trial, move)
    play_deal(trial)
    return outlook(trial, world.side_of(world.turn), settings.lead_spread)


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
def _solved_move(world: GameState, moves: int, settings: _Settings) -> int:
    solver, best, most = scratch_like(settings.solver), NONE, 0
    copy_into(solver, settings.solver)
    solver.side = world.side_of(world.turn)
    for move in BitSet(moves):
        value = exact_value(world, move, solver)
        if best == NONE or value > most:
            best, most = move, value
    return best


@routine
def search(public: CommonPublic, own: Struct, chair: Chair, moves: int) -> int:
    """Paired rollouts with successive halving. The policy's own move stands unless another is clearly better.

    An ending in which nothing is hidden is solved instead.
    """
    settings: _Settings = _settings_at(chair.parameters)
    chair.memory[DECISIONS] += 1
    world = scratch_whole(public)
    trial = scratch_like(world)
    clear(world)
    is_open = settings.is_open and call_at(settings.is_open, (public,))
    if is_open and guess_world(world, public, own, settings.guess, chair.rng.word()):
        return hand_back(_solved_move(world, moves, settings))
    clear(trial)
    for seat in range(public.players):
        sitter = trial.chairs[seat]
        sitter.seat, sitter.strategy, sitter.parameters = seat, settings.policy, settings.policy_parameters
    trial.chairs[chair.seat].rng.position = chair.rng.word()
    usual = move_from(settings.policy, (public, own, trial.chairs[chair.seat], moves))
    if settings.playouts <= 0:
        return hand_back(usual)
    if settings.near_best:
        moves = call_at(settings.near_best, (public, own, trial.chairs[chair.seat], moves))
    rivals = moves & ~(1 << usual)
    if not rivals:
        return hand_back(usual)

    gains, worlds, rounds = _scratch_gains(), 0, highest(2 * size(rivals) - 1) + 1
    clear(gains)
    for _ in range(rounds):
        for _ in range(max(settings.playouts // (rounds * (size(rivals) + 1)), _FEWEST_WORLDS)):
            if guess_world(world, public, own, settings.guess, chair.rng.word()):
                worlds += 1
                chair.memory[PLAYOUTS] += size(rivals) + 1
                usual_outlook = _playout(trial, world, usual, settings)
                for move in BitSet(rivals):
                    gain = _playout(trial, world, move, settings) - usual_outlook
                    gains.sums[move] += gain
                    gains.squares[move] += gain * gain
        if several(rivals):
            rivals = _better_half(rivals, gains)
    best = highest(rivals)
    spread = math.sqrt(max(gains.squares[best] - gains.sums[best] * gains.sums[best] / max(worlds, 1), 0.0))
    return hand_back(best if gains.sums[best] > max(settings.caution * spread, 1e-9) else usual)


def search_bot(game: Game, policy: Bot, playouts: int, caution: float) -> Bot:
    parts = parts_of(game)
    state, (public, own, chair) = parts.blank_state(), (layout() for layout in parts.view.layouts)
    address = address_of(search, public, own, chair, 0, announce=f"search for {game.title}")
    settings = _Settings(
        playouts=playouts,
        caution=caution,
        policy=policy.address,
        policy_parameters=policy.parameters_address,
        guess=address_of(parts.guess, state, 0),
        lead_spread=address_of(parts.lead_spread, state),
        near_best=policy.near_best() if policy.near_best else 0,
    )
    if parts.is_open:
        settings.is_open, settings.solver = address_of(parts.is_open, public), solver_for(game)
    return Bot(address, settings, needs=[policy])
