"""Plays a deal as the loop would, and writes down its decisions. It may also play two moves out on the same cards."""

import ctypes

from ..jit.bits import has, lowest, only, several, size
from ..jit.bitset import BitSet
from ..jit.calls import call_at, move_from
from ..jit.kernel import RowType, kernel, routine
from ..jit.memory import clear, copy_into, like_at, pointer_maker, scratch_maker
from ..jit.structs import Row, Struct, row, struct, struct_type
from ..kit.counters import COLUMNS, NONE, WHOLE_WIN
from ..kit.feature_readers import Reader, read_feature, scratch_note_cache
from ..kit.network_inputs import MOST_MOVES, scratch_inputs
from ..kit.state import Agent, Own, Public, State, copy_position
from ..kit.turns import another_deal, ask, open_deal, play_deal, step
from ..players.following import narrowed
from ..players.inference import layers_at, score_moves
from .loop import GameRange

UNJUDGED = -(2**40)  # the merit of a move that the network does not look at


@struct
class Decision(Struct):
    index: int  # of its game
    number: int  # how many moves of the game came before
    seat: int
    phase: int
    chosen: int
    options: int  # how many legal moves
    events: int  # the set of the counters of those that the move brought about
    # Where two moves were played out, each one, and what the game came to for the seat's side:
    moves: Row[int] = row(2)
    wins: Row[int] = row(2)  # in parts of WHOLE_WIN
    scores: Row[int] = row(2)
    totals: Row[int] = row(2)  # of all sides' scores


@struct
class LegalMove(Struct):
    move: int
    merit: int  # a network's score


@struct
class Log(Struct):
    """What to write down, and where. A field is a count or an address unless it says otherwise."""

    situation_readers: int
    situation_width: int
    move_readers: int
    move_width: int
    forced_too: bool
    events: int  # the set of the counters to watch
    judge: int  # a network's layers
    focus: int  # a playbook's instructions: the moves that they keep are played out against the others
    shadows: (
        int  # an agent for each seat: where one is filled, its strategy's move is played out against the seat's own
    )
    shadowed_game: int  # the index of the last
    spare_state: int
    room: int  # for options, and so for decisions
    decisions: int
    situations: int
    decision_count: int
    options: int
    move_features: int
    option_count: int

    def is_full(self) -> bool:
        return self.option_count + MOST_MOVES > self.room


@struct
class _Counts(Struct):
    times: Row[int] = row(64)


_scratch_counts = scratch_maker(_Counts)
_log_at, _values = pointer_maker(struct_type(Log)), pointer_maker(RowType("values", "int32", 4))
_decisions, _options, _readers, _agents = (
    pointer_maker(RowType(kind.__name__, kind, ctypes.sizeof(kind))) for kind in (Decision, LegalMove, Reader, Agent)
)


@routine
def write_features(public: Public, own: Own, agent: Agent, moves: int, log: Log) -> None:
    book = scratch_note_cache()
    book.reset()
    for column in range(log.situation_width):
        value = read_feature(_readers(log.situation_readers)[column], public, own, agent, book, 0)
        _values(log.situations)[log.decision_count * log.situation_width + column] = value
    for move in BitSet(moves):
        for column in range(log.move_width):
            value = read_feature(_readers(log.move_readers)[column], public, own, agent, book, move)
            _values(log.move_features)[log.option_count * log.move_width + column] = value
        option = _options(log.options)[log.option_count]
        option.move, option.merit = move, UNJUDGED
        log.option_count += 1


@routine
def _write_merits(state: State, moves: int, log: Log) -> None:
    layers, inputs, first = layers_at(log.judge), scratch_inputs(), log.option_count - size(moves)
    call_at(layers.write_inputs, (state.public(), state.own(state.turn), state.agents[state.turn], moves, inputs))
    inputs.scores[0] = 0
    score_moves(layers, inputs)
    for place in range(inputs.count):
        _options(log.options)[first + size(moves & only(inputs.moves[place]) - 1)].merit = inputs.scores[place]


@routine
def _play_out(state: State, moves: int, decision: Decision, slot: int, log: Log) -> None:
    """On a copy, the seat's own choice among these moves, to the end of the game."""
    other, side = like_at(state, log.spare_state), state.side_of(state.turn)
    copy_position(other, state)
    other.index = NONE
    for seat in range(state.players):
        copy_into(other.agents[seat], state.agents[seat])
    decision.moves[slot] = ask(other, moves) if several(moves) else lowest(moves)
    step(other, decision.moves[slot])
    while play_deal(other) and another_deal(other):
        open_deal(other)
    decision.wins[slot] = has(other.winners, side) * WHOLE_WIN // max(size(other.winners), 1)
    decision.scores[slot], decision.totals[slot] = other.side_score(side), 0
    for each in range(other.sides):
        decision.totals[slot] += other.side_score(each)


@kernel
def _times(state: State, counter: int) -> int:
    total = 0
    for column in range(COLUMNS):
        total += state.cells[counter * COLUMNS + column]
    return total


@routine
def _ask_shadow(state: State, moves: int, move: int, luck: int, decision: Decision, log: Log) -> None:
    """It has the same luck as the seat had, so that strategies which break a tie alike agree."""
    shadow = _agents(log.shadows)[state.turn]
    shadow.rng.position = luck
    other = move_from(shadow.strategy, (state, state.own(state.turn), shadow, moves))
    decision.moves[0], decision.moves[1] = move, other
    if other != move and has(moves, other):
        _play_out(state, only(move), decision, 0, log)
        _play_out(state, only(other), decision, 1, log)


@kernel
def _start_shadows(state: State, index: int, log: Log) -> None:
    if log.shadows and log.shadowed_game != index:
        log.shadowed_game = index
        for seat in range(state.players):
            clear(_agents(log.shadows)[seat].memory)


@kernel
def _is_wanted(state: State, moves: int, move: int, luck: int, decision: Decision, log: Log) -> bool:
    if log.shadows:
        is_shadowed = several(moves) and _agents(log.shadows)[state.turn].strategy != 0
        if is_shadowed:
            _ask_shadow(state, moves, move, luck, decision, log)
        return is_shadowed
    if not log.focus:
        return log.forced_too or several(moves)
    kept = narrowed(log.focus, state.public(), state.own(state.turn), state.agents[state.turn], moves)
    if kept != moves:
        _play_out(state, kept, decision, 0, log)
        _play_out(state, moves - kept, decision, 1, log)
    return kept != moves


@routine
def observe_deal(state: State, games: GameRange) -> int:
    """0 if it stopped, for want of a legal move or of room."""
    log, moves, before = _log_at(games.log), step(state, NONE), _scratch_counts().times
    _start_shadows(state, games.first + games.done, log)
    while moves:
        if log.is_full():
            return 0
        luck = state.agents[state.turn].rng.position
        move = ask(state, moves) if several(moves) else lowest(moves)
        if not has(moves, move):
            return 0
        decision = _decisions(log.decisions)[log.decision_count]
        if _is_wanted(state, moves, move, luck, decision, log):
            decision.index, decision.number, decision.seat = games.first + games.done, state.moves, state.turn
            decision.phase, decision.chosen, decision.options = state.phase(), move, size(moves)
            write_features(state.public(), state.own(state.turn), state.agents[state.turn], moves, log)
            if log.judge:
                _write_merits(state, moves, log)
            log.decision_count += 1
        for counter in BitSet(log.events):
            before[counter] = _times(state, counter)
        moves, decision.events = step(state, move), 0
        for counter in BitSet(log.events):
            decision.events |= only(counter) * (_times(state, counter) > before[counter])
    return 1
