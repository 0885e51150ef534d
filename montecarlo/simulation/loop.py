"""The one play loop: a range of games, deal after deal. It is compiled once for every game."""

from ..jit.bits import lowest, several, size
from ..jit.calls import call_at, hand_back
from ..jit.kernel import RowType, kernel, routine
from ..jit.memory import lookup, pointer_maker, prefetch
from ..jit.structs import CACHE_LINE, Row, Struct, row, struct
from ..kit import counters
from ..kit.counters import COLUMNS, MAX_SEATS, NONE, TABLE, WHOLE_WIN
from ..kit.state import MATCH_OVER, Agent, Own, Public, State
from ..kit.turns import another_deal, open_deal, play_deal, reset

_share = lookup(WHOLE_WIN // max(winners, 1) for winners in range(MAX_SEATS + 1))
_cell_numbers = pointer_maker(RowType("cell_numbers", "int32", 4))
_rows = pointer_maker(RowType("rows", "int32", 4))
_GAMES_IN_A_LINE = CACHE_LINE // 4
_line = pointer_maker(RowType("line", "int32", 4, _GAMES_IN_A_LINE))


@struct
class GameRange(Struct):
    """Consecutive games to play, and where their rows go. Rows are stored column by column."""

    seed: int
    first: int
    count: int
    done: int
    written: int  # rows
    room: int  # no game is started once more rows than this are written
    by_deal: bool  # each deal has a row, in which scores and moves are those of the game so far
    paused: bool  # in mid-game, at a seat whose strategy gave no legal move
    columns: int
    cell_numbers: int  # an address: which cell each column holds
    rows: int  # an address
    stride: int
    # Games that start from a position instead of a shuffle:
    opener: int  # an address
    position: int  # an address
    guesser: int  # an address
    turn_number: int  # an address
    first_move: int
    until_reply: bool  # see `Horizon`
    until_next_turn: bool
    # Games that are traced:
    observer: int  # the address of what plays a deal in place of `play_deal`
    log: int  # an address
    padding: Row[int] = row(8)  # keeps other threads' data off these cache lines


@kernel
def relay(public: Public, own: Own, agent: Agent, moves: int) -> int:
    """Sits in for a strategy that runs as Python: its first answer pauses the loop, and its second is Python's."""
    move, agent.answer, agent.asked = agent.answer, NONE, moves
    return hand_back(move)


@kernel
def _note_course(state: State) -> None:
    """Of a game that is over. One whose win is shared was open to the end."""
    cells, winners = state.cells, state.winners
    if not several(winners):
        state.note_leader(lowest(winners))
    cells[counters.COMEBACK * COLUMNS + TABLE] = (winners & state.trailed != 0) & (winners != state.all_sides())
    cells[counters.CHOICES * COLUMNS + TABLE] = state.choices
    cells[counters.LEAD_CHANGES * COLUMNS + TABLE] = state.lead_changes
    cells[counters.SETTLED * COLUMNS + TABLE] = state.moves if several(winners) else state.led_since


@kernel
def _write_row(state: State, games: GameRange) -> None:
    cells, winners = state.cells, state.winners
    for seat in range(state.players):
        cells[counters.SCORE * COLUMNS + seat] = state.scores[seat]
        cells[counters.WIN * COLUMNS + seat] = _share(size(winners)) * (winners >> seat & 1)
    cells[counters.MOVES * COLUMNS + TABLE] = state.moves
    cells[counters.DEALS * COLUMNS + TABLE] = state.deal_number + 1
    cells[counters.UNFINISHED * COLUMNS + TABLE] = state.is_match & (state.over != MATCH_OVER)
    cells[counters.DEALER * COLUMNS + TABLE] = state.dealer
    numbers, rows, place = _cell_numbers(games.cell_numbers), _rows(games.rows), games.written
    for column in range(games.columns):
        rows[place] = cells[numbers[column]]
        cells[numbers[column]] = 0  # cells that no column reads are never cleared
        place += games.stride
    games.written += 1


@kernel
def _fetch_coming_rows(games: GameRange) -> None:
    """The processor does not foresee writes to so many columns, and each would wait for its cache line."""
    if games.done % _GAMES_IN_A_LINE == 0:
        for column in range(games.columns):
            prefetch(_line(games.rows + 4 * (column * games.stride + games.done) + CACHE_LINE))


@routine
def play_games(state: State, games: GameRange) -> None:
    """Returns when the range is done or paused. Called again, it goes on from there."""
    while games.done < games.count and (games.paused or games.written <= games.room):
        under_way, games.paused = games.paused, False
        if not under_way:
            reset(state, games.seed, games.first + games.done)
            if games.opener:
                call_at(games.opener, (state, games))
                under_way = True
        while True:
            if not under_way:
                open_deal(state)
            if not (call_at(games.observer, (state, games)) > 0 if games.observer else play_deal(state)):
                games.paused = True
                return
            if games.by_deal:
                _write_row(state, games)
            if not another_deal(state):
                break
            under_way = False
        if state.detailed:
            _note_course(state)
        if not games.by_deal:
            _write_row(state, games)
        _fetch_coming_rows(games)
        games.done += 1
