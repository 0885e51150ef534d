"""The one play loop. The state's type picks the game's methods when it is compiled."""

from typing import Any

from ..games.base.counters import (
    COLUMNS,
    COMEBACK,
    DEALS,
    MAX_DEALS,
    MAX_SEATS,
    MOVES,
    NONE,
    SCORE,
    TABLE,
    UNFINISHED,
    WHOLE_WIN,
    WIN,
)
from ..games.base.state import MATCH_OVER, PLAYING, SHUFFLING
from ..jit.bits import has, lowest, several, size
from ..jit.calls import call_at, hand_back, move_from
from ..jit.kernel import kernel, routine
from ..jit.memory import clear, copy_into, lookup, pointer_maker, prefetch
from ..jit.streams import subkey
from ..jit.structs import CACHE_LINE, Row, RowType, Struct, row, struct

_share = lookup(WHOLE_WIN // max(winners, 1) for winners in range(MAX_SEATS + 1))
_cell_numbers = pointer_maker(RowType("cell_numbers", "int32", 4))
_rows = pointer_maker(RowType("rows", "int32", 4))
_GAMES_IN_A_LINE = CACHE_LINE // 4
_line = pointer_maker(RowType("line", "int32", 4, _GAMES_IN_A_LINE))


@struct
class Batch(Struct):
    """Consecutive games to play, and where their rows go. Rows are stored column by column."""

    seed: int
    first: int
    count: int
    done: int
    paused: bool  # in mid-game, at a seat whose strategy gave no legal move
    columns: int
    cell_numbers: int  # an address: which cell each column holds
    rows: int  # an address
    stride: int
    # Games that start from a position instead of a shuffle:
    opener: int  # an address
    position: int  # an address
    guess: int  # an address
    first_move: int
    padding: Row[int] = row(8)  # keeps other threads' data off these cache lines


@kernel
def seed_streams(state: Any, key: int) -> None:
    """A stream for the cards, one for chance rules, and one for each seat."""
    state.luck.position = key
    state.cards.position = state.luck.word()
    for seat in range(state.players):
        state.chairs[seat].rng.position = state.luck.word()


@routine
def _arrange_deck(state: Any) -> None:
    copy_into(state.deck, state.arranged)
    for i in range(state.free_count):
        here, there = state.free[i], state.free[i + state.cards.below(state.free_count - i)]
        state.deck[here], state.deck[there] = state.deck[there], state.deck[here]
    state.shuffling = 0


@routine
def open_deal(state: Any) -> None:
    seed_streams(state, subkey(state.key, state.deal_number))
    copy_into(state.deck, state.fresh)
    state.over, state.dealt, state.deck_end, state.shuffling = PLAYING, 0, state.deck_size, SHUFFLING
    if state.deal_number < state.arranged_deals:
        _arrange_deck(state)
    state.deal()
    note_who_trails(state)


@kernel
def reset(state: Any, seed: int, index: int) -> None:
    """Readies the state for game number `index` of a run."""
    state.key = subkey(subkey(0, seed), index)
    state.deal_number, state.dealer, state.moves, state.trailed = 0, state.players - 1, 0, 0
    clear(state.scores)
    for seat in range(state.players):
        clear(state.chairs[seat].memory)


@kernel
def note_who_trails(state: Any) -> None:
    if state.detailed and state.over != MATCH_OVER:
        state.trailed |= ~state.leaders()


@kernel
def advance(state: Any, move: int) -> None:
    state.play(move)
    state.moves += 1
    note_who_trails(state)


@kernel
def ask(state: Any, moves: int) -> int:
    """The move that the strategy of the seat to play gives, which may be illegal."""
    chair = state.chairs[state.turn]
    return move_from(chair.strategy, (state, state.seats[state.turn], chair, moves))


@kernel
def relay(public: Any, own: Any, chair: Any, moves: int) -> int:
    """Sits in for a strategy that runs as Python: its first answer pauses the loop, and its second is Python's."""
    move, chair.answer = chair.answer, NONE
    return hand_back(move)


@kernel
def _play_moves(state: Any) -> bool:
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
def play_deal(state: Any) -> bool:
    """False if it stopped for want of a legal move."""
    if state.detailed:  # two copies of the loop, so that the compiler can drop the details from the second
        return _play_moves(state)
    return _play_moves(state)


@kernel
def another_deal(state: Any) -> bool:
    """After a deal: passes the deal on, unless the game is over."""
    if state.over == MATCH_OVER or not state.is_match:
        return False
    if state.deal_number + 1 == MAX_DEALS:
        state.winners = state.all_sides()
        return False
    state.deal_number += 1
    state.dealer = state.next_dealer()
    return True


@kernel
def _write_row(state: Any, batch: Batch) -> None:
    cells, winners = state.cells, state.winners
    for seat in range(state.players):
        cells[SCORE * COLUMNS + seat] = state.scores[seat]
        cells[WIN * COLUMNS + seat] = _share(size(winners)) * (winners >> seat & 1)
    cells[MOVES * COLUMNS + TABLE] = state.moves
    cells[DEALS * COLUMNS + TABLE] = state.deal_number + 1
    cells[UNFINISHED * COLUMNS + TABLE] = state.is_match & (state.over != MATCH_OVER)
    cells[COMEBACK * COLUMNS + TABLE] = (winners & state.trailed != 0) & (winners != state.all_sides())
    numbers, rows, place = _cell_numbers(batch.cell_numbers), _rows(batch.rows), batch.done
    for column in range(batch.columns):
        rows[place] = cells[numbers[column]]
        cells[numbers[column]] = 0  # cells that no column reads are never cleared
        place += batch.stride


@kernel
def _fetch_coming_rows(batch: Batch) -> None:
    """The processor does not foresee writes to so many columns, and each would wait for its cache line."""
    if batch.done % _GAMES_IN_A_LINE == 0:
        for column in range(batch.columns):
            prefetch(_line(batch.rows + 4 * (column * batch.stride + batch.done) + CACHE_LINE))


@routine
def play_games(state: Any, batch: Batch) -> None:
    """Returns when the batch is done or paused. Called again, it goes on from there."""
    while batch.done < batch.count:
        under_way, batch.paused = batch.paused, False
        if not under_way:
            reset(state, batch.seed, batch.first + batch.done)
            if batch.opener:
                call_at(batch.opener, (state, batch))
                under_way = True
        while True:
            if not under_way:
                open_deal(state)
            if not play_deal(state):
                batch.paused = True
                return
            if not another_deal(state):
                break
            under_way = False
        _write_row(state, batch)
        _fetch_coming_rows(batch)
        batch.done += 1
