"""Plays matches, and tries other moves on the way: each is played out on the true cards, with the same chances.

The true hidden cards are a fair sample of what the seat could be facing, so no guess is needed, and the shared cards
cancel much of the luck between one move and another.
"""

import ctypes
import math

from ..jit.bits import has, lowest, only, several
from ..jit.calls import call_at
from ..jit.kernel import RowType, kernel, routine
from ..jit.memory import copy_into, pointer_maker
from ..jit.streams import Stream
from ..jit.structs import Row, Struct, row, struct
from ..kit.counters import MAX_SEATS, NONE
from ..kit.network_inputs import MOVE_SLOTS, SITUATION_SLOTS, Inputs, scratch_inputs
from ..kit.state import DEAL_OVER, MATCH_OVER, Agent, State, copy_position
from ..kit.turns import another_deal, ask, open_deal, reset, step
from ..players.inference import layers_at, score_move, score_moves
from ..players.weights import SCORE_PLACES

TRIED = 3  # the move played, the runner-up, and one at random
_LONGEST_DEAL, _LAST_TRIED = 500, 150  # in moves; a network that has yet to learn may go round in circles
_RAREST_TRIAL = 0.1
_LEAST_SHARE = 0.3  # once no more than this is left to know, the critic settles it all


@struct
class Standing(Struct):
    """How a match stands between deals."""

    winners: int  # a set of sides; empty if the match goes on
    spread: int
    dealer: int  # of the coming deal
    scores: Row[int] = row(MAX_SEATS)


@struct
class Trial(Struct):
    side: int
    start: int  # the number of the standing before the deal. The next one is after it, as it was really played.
    # For each move:
    endings: Row[int] = row(TRIED)  # the number of the standing that it led to; NONE if it was not tried
    ending_shares: Row[float] = row(TRIED, "float64")  # how much that counts for
    forecasts: Row[float] = row(TRIED, "float64")  # the rest: the critic's chances on the way, weighted
    gap: int  # in score, from the move played to the runner-up
    situation: Row[int] = row(SITUATION_SLOTS, "int16")
    of_moves: Row[int] = row(TRIED * MOVE_SLOTS, "int16")


@struct
class Lane(Struct):
    """One unbroken series of matches, and where to write what it finds."""

    seed: int
    match: int  # its number
    in_match: bool
    against_rival: bool  # then the network takes each side in turn; otherwise every seat
    moves_left: int
    close_gap: float  # a move that scores this much under the best is tried half the time
    luck: Stream
    network: Agent
    rival: Agent
    critic: int  # the address of its layers
    trust: float  # how much of what is left to know the critic's word settles, at each of the side's later decisions
    lead_spread: int  # an address
    trials: int  # an address, how many are written, and the most that a deal may start with
    trial_count: int
    trial_room: int
    standings: int
    standing_count: int
    standing_room: int


_trials = pointer_maker(RowType("trials", Trial, ctypes.sizeof(Trial)))
_standings = pointer_maker(RowType("standings", Standing, ctypes.sizeof(Standing)))
MOST_TRIALS_IN_A_DEAL = _LAST_TRIED


@routine
def _record(state: State, lane: Lane, number: int, dealer: int) -> None:
    standing = _standings(lane.standings)[number]
    standing.winners = state.winners if state.over == MATCH_OVER else 0 if state.over else state.all_sides()
    standing.spread, standing.dealer = call_at(lane.lead_spread, (state,)), dealer
    for side in range(state.sides):
        standing.scores[side] = state.side_score(side)


@kernel
def _look(state: State, moves: int, inputs: Inputs, lane: Lane) -> int:
    """Returns the place of the network's choice among the inputs."""
    layers, seat = layers_at(lane.network.parameters), state.turn
    call_at(layers.write_inputs, (state.public(), state.own(seat), state.agents[seat], moves, inputs))
    return score_moves(layers, inputs)


@routine
def _play_out(other: State, state: State, move: int, lane: Lane, slot: int) -> None:
    """To the end of the deal, or until the critic has said nearly all."""
    trial, inputs, share, forecast = _trials(lane.trials)[lane.trial_count], scratch_inputs(), 1.0, 0.0
    copy_position(other, state)
    for seat in range(state.players):
        copy_into(other.agents[seat], state.agents[seat])
    for _ in range(_LONGEST_DEAL):
        moves = step(other, move)
        lane.moves_left -= 1
        if not moves:
            break
        if several(moves) and other.side_of(other.turn) == state.side_of(state.turn):
            best = _look(other, moves, inputs, lane)
            move = inputs.moves[best]
            if lane.trust and inputs.count > 1:
                chance = 1 / (1 + math.exp(-score_move(layers_at(lane.critic), inputs, best) / 2**SCORE_PLACES))
                settled = share * lane.trust if share > _LEAST_SHARE else share
                share, forecast = share - settled, forecast + settled * chance
                if not share:
                    break
        else:
            move = ask(other, moves) if several(moves) else lowest(moves)
        if not has(moves, move):
            trial.endings[slot] = NONE
            return
    trial.endings[slot], trial.ending_shares[slot], trial.forecasts[slot] = 0, share, forecast
    if share:
        trial.endings[slot] = lane.standing_count
        _record(other, lane, lane.standing_count, other.next_dealer)
        lane.standing_count += 1


@kernel
def _runner_up(inputs: Inputs, best: int) -> int:
    second = int(best == 0)
    for place in range(inputs.count):
        second = place if place != best and inputs.scores[place] > inputs.scores[second] else second
    return second


@routine
def _try_others(other: State, state: State, inputs: Inputs, best: int, start: int, lane: Lane) -> None:
    """Moves that the network already thinks far worse are seldom tried, since little would be learned."""
    trial, second = _trials(lane.trials)[lane.trial_count], _runner_up(inputs, best)
    rest = (1 << inputs.count) - 1 - only(best) - only(second)
    places, tried = (best, second, lane.luck.member(rest) if rest else best), False
    trial.endings[0], trial.ending_shares[0], trial.forecasts[0] = start + 1, 1, 0
    for slot in range(1, TRIED):
        gap = (inputs.scores[best] - inputs.scores[places[slot]]) / lane.close_gap
        wanted = places[slot] != best and lane.luck.fraction() < max(1 / (1 + gap * gap), _RAREST_TRIAL)
        trial.endings[slot] = NONE
        if wanted:
            _play_out(other, state, inputs.moves[places[slot]], lane, slot)
        tried |= wanted
    if tried:
        if lane.trust:  # else the deal itself will show what comes of the move played
            _play_out(other, state, inputs.moves[best], lane, 0)
        trial.side, trial.start, trial.gap = (
            state.side_of(state.turn),
            start,
            inputs.scores[best] - inputs.scores[second],
        )
        copy_into(trial.situation, inputs.situation)
        for slot in range(TRIED):
            for feature in range(MOVE_SLOTS):
                trial.of_moves[slot * MOVE_SLOTS + feature] = inputs.of_moves[places[slot] * MOVE_SLOTS + feature]
        lane.trial_count += 1


@routine
def _play_deal(other: State, state: State, start: int, lane: Lane) -> bool:
    """False if the rival gave no legal move."""
    inputs, moves = scratch_inputs(), step(state, NONE)
    for number in range(_LONGEST_DEAL):
        if not moves:
            break
        move, agent = lowest(moves), state.agents[state.turn]
        if several(moves) and agent.parameters == lane.network.parameters:
            best = _look(state, moves, inputs, lane)
            move = inputs.moves[best]
            if inputs.count > 1 and number < _LAST_TRIED:
                _try_others(other, state, inputs, best, start, lane)
        elif several(moves):
            move = ask(state, moves)
        if not has(moves, move):
            return False
        moves = step(state, move)
        lane.moves_left -= 1
    return True


@kernel
def _seat_players(state: State, lane: Lane) -> None:
    for seat in range(state.players):
        is_rival = lane.against_rival and state.side_of(seat) != lane.match % state.sides
        sitter = lane.rival if is_rival else lane.network
        state.agents[seat].strategy, state.agents[seat].parameters = sitter.strategy, sitter.parameters


@routine
def play_trials(state: State, other: State, lane: Lane) -> bool:
    """Plays whole deals until the moves or the room run out. False if the rival gave no legal move."""
    while lane.moves_left > 0 and lane.trial_count < lane.trial_room and lane.standing_count < lane.standing_room:
        if not lane.in_match:
            lane.match += 1
            reset(state, lane.seed, lane.match)
            state.index = NONE
        _seat_players(state, lane)
        start, state.over = lane.standing_count, DEAL_OVER
        lane.standing_count += 2
        state.deal_number -= 1  # as if the deal before had just ended
        _record(state, lane, start, state.dealer)
        state.deal_number += 1
        open_deal(state)
        if not _play_deal(other, state, start, lane):
            return False
        _record(state, lane, start + 1, state.next_dealer)
        lane.in_match = state.over == DEAL_OVER and another_deal(state)
    return True
