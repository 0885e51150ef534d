"""Rollouts from one seat's position: the `search` strategy, and the openings that advice plays out."""

import ctypes
import math
import sys
from typing import Any

from numba.extending import intrinsic

from ..core.errors import RunError
from ..engine.loop import Batch, advance, play_deal, seed_streams
from ..engine.setup import Setup
from ..engine.simulator import Player
from ..games.base.counters import NONE
from ..games.base.description import Game
from ..games.base.state import MATCH_OVER, PLAYING, SHUFFLING
from ..jit.bits import has, highest, several, size
from ..jit.bitset import BitSet
from ..jit.calls import call_at, hand_back, move_from
from ..jit.compiler.compiling import compile_strategy, parameter_block
from ..jit.kernel import address_of, kernel, routine
from ..jit.memory import clear, copy_into, copy_until, like_at, on_stack, pointer_maker, scratch_like, scratch_maker
from ..jit.streams import subkey
from ..jit.structs import Row, Struct, row, struct, struct_type
from .function import Strategy
from .specs import built_in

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
    doubt: int
    worth_trying: int


@struct
class _Gains(Struct):
    """By move, over the policy's own move in the same guessed worlds."""

    sums: Row[float] = row(64, "float64")
    squares: Row[float] = row(64, "float64")


_settings_at, _scratch_gains = pointer_maker(struct_type(_Settings)), scratch_maker(_Gains)


@intrinsic
def _scratch_state(_: Any, public: Any) -> Any:
    kind = struct_type(sys.modules[public.layout.__module__].State)
    return kind(public), lambda context, builder, called, values: on_stack(kind, builder)


@intrinsic
def _public_part(_: Any, state: Any) -> Any:
    kind = struct_type(sys.modules[state.layout.__module__].Public)
    return kind(state), lambda context, builder, called, values: values[0]


@routine
def guess_world(state: Any, public: Any, own: Any, guess: int, key: int) -> bool:
    """Makes `state` a whole game that the seat to play could be in."""
    copy_into(state, public)
    copy_into(state.seats[public.turn], own)
    seed_streams(state, key)
    state.over, state.dealt, state.deck_end, state.shuffling = PLAYING, 0, 0, SHUFFLING
    return bool(call_at(guess, (state, public.turn)) == 0)


@kernel
def _odds(gap: float) -> float:
    """Close to exp(gap), from operations that every processor rounds alike."""
    root = 1 + abs(gap) / 8
    square = root * root
    odds = square * square * square * square
    return odds if gap >= 0 else 1 / odds


@routine
def _outlook(state: Any, side: int, doubt_address: int) -> float:
    """A side's share of the win after a deal; in a match that goes on, an estimate from the scores."""
    if state.over == MATCH_OVER or not state.is_match:
        return has(state.winners, side) / size(state.winners)
    doubt, against = max(call_at(doubt_address, (state,)), 1), 0.0
    for other in range(state.sides):
        against += _odds(1.7 * (state.standing(other) - state.standing(side)) / doubt)
    return 1 / against


@routine
def _playout(trial: Any, world: Any, move: int, settings: _Settings) -> float:
    copy_until(trial, world, "moves")
    for seat in range(trial.players):
        trial.chairs[seat].rng.position = world.chairs[seat].rng.position
    advance(trial, move)
    play_deal(trial)
    return _outlook(trial, world.side_of(world.turn), settings.doubt)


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
def search(public: Any, own: Any, chair: Any, moves: int) -> int:
    """Paired rollouts with successive halving. The policy's own move stands unless another is clearly better."""
    settings: _Settings = _settings_at(chair.parameters)
    chair.memory[DECISIONS] += 1
    world = _scratch_state(public)
    trial = scratch_like(world)
    clear(world)
    clear(trial)
    for seat in range(public.players):
        sitter = trial.chairs[seat]
        sitter.seat, sitter.strategy, sitter.parameters = seat, settings.policy, settings.policy_parameters
    trial.chairs[chair.seat].rng.position = chair.rng.word()
    usual = move_from(settings.policy, (public, own, trial.chairs[chair.seat], moves))
    rivals = (call_at(settings.worth_trying, (public, own, moves)) if settings.worth_trying else moves) & ~(1 << usual)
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


def search_player(game: Game, strategy: Strategy) -> Player:
    expert, guessing, state = built_in(game)["expert"], game.module("guess"), game.module("rules").State()
    public, own, chair = (layout() for layout in game.module("view").View.layouts)
    settings: Any = _Settings(playouts=strategy.parameters["playouts"], caution=strategy.parameters["caution"])
    address = address_of(search, public, own, chair, 0, announce=f"search for {game.title}")
    settings.block = parameter_block(expert)  # kept alive with the settings
    settings.policy, settings.policy_parameters = (
        compile_strategy(game, expert).address,
        ctypes.addressof(settings.block),
    )
    if not settings.policy:
        raise RunError(f"search plays its guesses out with {expert.name}, which must compile, but runs as Python.")
    settings.guess, settings.doubt = address_of(guessing.guess, state, 0), address_of(guessing.doubt, state)
    if hasattr(guessing, "worth_trying"):
        settings.worth_trying = address_of(guessing.worth_trying, public, own, 0)
    return Player(strategy, address, settings)


@routine
def _open(state: Any, batch: Batch) -> int:
    """Stands in for a shuffle: a guess at the hidden cards, then the move under study."""
    position = like_at(state, batch.position)
    public, own, attempt = _public_part(position), position.seats[position.turn], -1
    while not guess_world(state, public, own, batch.guess, subkey(state.key, attempt)):
        attempt -= 1  # `can_guess` has shown that a guess can succeed
    advance(state, batch.first_move)
    return 0


def can_guess(game: Game, position: Any) -> bool:
    """Whether the hidden cards can be dealt so as to agree with a position."""
    state, public = type(position)(), game.module("rules").Public.copy_of(position)
    guess = address_of(game.module("guess").guess, state, 0, announce=f"advice for {game.title}")
    return any(guess_world(state, public, position.seats[position.turn], guess, key) for key in range(5))


def open_at_position(batch: Batch, setup: Setup, state: Any) -> Any:
    """Makes a batch's games start at the set-up's opening. Returns the position, which must be kept alive."""
    assert setup.opening
    position = type(state).from_buffer_copy(setup.opening.state)
    batch.position, batch.first_move = ctypes.addressof(position), setup.opening.move
    batch.guess = address_of(setup.game.module("guess").guess, state, 0)
    batch.opener = address_of(_open, state, batch)
    return position
