"""Taking turns: each seat is asked for its move until the deal is over. The loop and search both play this way."""

from ...jit.bits import has, lowest, several
from ...jit.calls import move_from
from ...jit.kernel import kernel, routine
from ...jit.memory import clear, copy_into, scratch_whole
from ...jit.structs import Struct
from .state import MATCH_OVER, PLAYING, CommonPublic, GameState


@kernel
def seed_streams(state: GameState, key: int) -> None:
    """A stream for the cards, one for chance rules, and one for each seat."""
    state.luck.position = key
    state.cards.position = state.luck.word()
    for seat in range(state.players):
        state.chairs[seat].rng.position = state.luck.word()


@kernel
def mark_who_trails(state: GameState) -> None:
    if state.detailed and state.over != MATCH_OVER:
        state.trailed |= ~state.leaders()


@kernel
def advance(state: GameState, move: int) -> None:
    state.play(move)
    state.moves += 1
    mark_who_trails(state)


@kernel
def ask(state: GameState, moves: int) -> int:
    """The move that the strategy of the seat to play gives, which may be illegal."""
    chair = state.chairs[state.turn]
    return move_from(chair.strategy, (state, state.seats[state.turn], chair, moves))


@kernel
def _play_moves(state: GameState) -> bool:
    while not state.over:
        moves = state.legal()
        move = lowest(moves)
        if several(moves):
            move = ask(state, moves)
            if not has(moves, move):
                return False
        advance(state, move)
    return True


@routine
def play_deal(state: GameState) -> bool:
    """False if it stopped for want of a legal move."""
    if state.detailed:  # two copies of the loop, so that the compiler can drop the details from the second
        return _play_moves(state)
    return _play_moves(state)


@routine
def step(state: GameState, move: int) -> int:
    """Plays a move, if one is given, and returns the legal moves that follow."""
    if has(-1, move):
        advance(state, move)
    return 0 if state.over else state.legal()


@routine
def wins_at_once(public: CommonPublic, own: Struct, move: int) -> bool:
    """Whether the move ends the game in its side's favour, before any card is drawn. Other hands count as empty."""
    world = scratch_whole(public)
    clear(world)
    copy_into(world, public)
    copy_into(world.seats[public.turn], own)
    step(world, move)  # not inlined, or the switches could be read before they are cleared
    is_decided = world.over == MATCH_OVER or (world.over != PLAYING and not world.is_match)
    return bool(is_decided and world.dealt == 0 and world.winners == 1 << public.side_of(public.turn))
