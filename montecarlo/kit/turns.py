"""Deals and turns. The step is compiled for each game, and all other code calls it through a state's `code`."""

from typing import Any, cast

from ..jit.bits import has, lowest, several
from ..jit.calls import RAISED, call_at, move_from
from ..jit.kernel import kernel, routine
from ..jit.memory import address_in, clear, copy_bytes, copy_into
from ..jit.streams import subkey
from .counters import MAX_DEALS, NONE
from .state import MATCH_OVER, PLAYING, SHUFFLING, State

DEALING = -2  # as a move, it starts a deal


@routine
def compiled_step(game: Any, move: int) -> int:
    """Plays a move, if one is given, and returns the legal moves that follow."""
    if move >= 0:
        game._advance(move)
    elif move == DEALING:
        game._start()
    return 0 if game._state.over else int(game._legal())


take_step = cast(Any, compiled_step).py_func  # as Python


@routine
def lead_spread_of(game: Any) -> int:
    return int(game.lead_spread())


@routine
def turn_number_of(game: Any) -> int:
    return int(game.turn_number())


@routine
def is_open_of(game: Any) -> int:
    return int(game.is_open())


@kernel
def step(state: State, move: int) -> int:
    return int(call_at(state.code.step, (state, move)))


@kernel
def play_deal(state: State) -> bool:
    """Asks each seat for its move until the deal is over. False if it stopped for want of a legal move."""
    return bool(call_at(state.code.play_deal, (state,)) > 0)


@kernel
def ask(state: State, moves: int) -> int:
    """The move that the strategy of the seat to play gives, which may be illegal."""
    agent = state.agents[state.turn]
    return move_from(agent.strategy, (state, state.own(state.turn), agent, moves))


@kernel
def play_moves(state: State, stepper: int) -> int:
    """By the step at an address. Returns 1 at the deal's end, 0 for want of a legal move, and RAISED if a step did."""
    moves: int = call_at(stepper, (state, NONE))
    while moves and moves != RAISED:
        move = ask(state, moves) if several(moves) else lowest(moves)
        if not has(moves, move):
            return 0
        moves = call_at(stepper, (state, move))
    return moves or 1


@routine
def bare_loop(state: State) -> int:
    return play_moves(state, state.code.bare_step)


@kernel
def seed_streams(state: State, key: int) -> None:
    """A stream for the cards, one for chance rules, and one for each seat."""
    state.luck.position = key
    state.cards.position = state.luck.word()
    for seat in range(state.players):
        state.agents[seat].rng.position = state.luck.word()


@kernel
def reset(state: State, seed: int, index: int) -> None:
    """Readies the state for game number `index` of a run."""
    state.key, state.index = subkey(subkey(0, seed), index), index
    if state.code.remembers:
        copy_bytes(address_in(state), address_in(state.first_public), state.code.public_size)
    state.deal_number, state.dealer, state.moves, state.trailed = 0, state.players - 1, 0, 0
    state.leader, state.led_since, state.lead_changes, state.choices = NONE, 0, 0, 0
    copy_into(state.scores, state.first_scores)
    for seat in range(state.players):
        clear(state.agents[seat].memory)


@routine
def _arrange_deck(state: State) -> None:
    copy_bytes(address_in(state.deck), address_in(state.arranged), state.deck_size)
    for i in range(state.free_count):
        here, there = state.free[i], state.free[i + state.cards.below(state.free_count - i)]
        state.deck[here], state.deck[there] = state.deck[there], state.deck[here]
    state.shuffling = 0


@routine
def open_deal(state: State) -> int:
    """Returns the first legal moves."""
    seed_streams(state, subkey(state.key, state.deal_number))
    copy_into(state.deck, state.fresh)
    state.over, state.dealt, state.deck_end, state.shuffling = PLAYING, 0, state.deck_size, SHUFFLING
    state.made, state.chances_met, state.hands_noted, state.stock = 0, 0, False, state.deck_size
    state.turn = state.next_dealer = state.after(state.dealer)
    if state.deal_number < state.arranged_deals:
        _arrange_deck(state)
    else:
        state.arranged_end = 0
    if state.code.remembers:
        copy_bytes(address_in(state.opening), address_in(state), state.code.public_size)
    return step(state, DEALING)


@kernel
def another_deal(state: State) -> bool:
    """After a deal: passes the deal on, unless the game is over."""
    if state.over == MATCH_OVER or not state.is_match:
        return False
    if state.deal_number + 1 == MAX_DEALS:
        state.winners = state.all_sides()
        return False
    state.deal_number += 1
    state.dealer = state.next_dealer
    return True
