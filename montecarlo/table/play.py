"""A game played one move at a time, by the same compiled rules as a simulation."""

import math
import numbers
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from ..core.errors import GameError, InputError, StrategyError
from ..core.files import PathLike, as_path
from ..core.messages import all_of, as_sentence, joined, msg
from ..core.text import listed, shown
from ..jit.bitset import BitSet
from ..kit.counters import COLUMNS, MAX_DEALS, cell
from ..kit.state import MATCH_OVER, MAX_CHANCES, Agent, State
from ..kit.states import keep_log, pin_cards
from ..kit.story import Line, Narrator
from ..kit.turns import another_deal, open_deal, reset, step
from ..kit.view import CommonView
from ..learning.table_players import player_for
from ..simulation.positions import Position
from ..simulation.setup import Setup
from ..simulation.simulator import Simulator, prepare
from ..simulation.threads import interruptibly
from .record_files import RecordKeeper


def _indented(line: Line, text: str) -> str:
    return str(text) if line.is_heading else f"  {text}"


class Play:
    """A deal or match in progress. `montecarlo.start` makes one."""

    def __init__(
        self,
        setup: Setup,
        index: int = 0,
        *,
        decks: Sequence[Sequence[int]] = (),
        chances: Sequence[bool] | None = None,
        state: State | None = None,
        narrate: bool = True,
        names: Sequence[str] = (),
    ) -> None:
        """With `chances`, the game follows a record: nothing is left to the seed, and it waits when decks run out.

        A deck goes on with any cards that went back into the stock.
        """
        self._setup, self._given_decks, self._given_chances = setup, decks, chances
        self._narrator, self._narrate = Narrator(setup.game, setup.sides, names), narrate
        self._state = state or setup.new_state()
        self._log, self._state.scripted = keep_log(self._state), chances is not None
        self._decks: list[list[int]] = []
        self._moves: list[str] = []
        self._seats: list[int] = []
        self._advisers: dict[object, Simulator] = {}
        self._after_choice: dict[int, Agent] = {}  # the seat's agent, if it plays the move last chosen for it
        self._choices: list[int] = []
        self._chances: list[bool] = []
        self._names, self._keepers = list(names), dict[Path, RecordKeeper]()
        self._story: list[Line] = []
        self._legal, self._over, self._earlier_chances = 0, False, 0
        reset(self._state, setup.seed, index)
        self._open_deal()
        self._settle()

    @property
    def over(self) -> bool:
        return self._over

    @property
    def turn(self) -> int | None:
        """The seat to play."""
        return self._state.turn if self._legal else None

    @property
    def scores(self) -> list[int]:
        """Per seat where money is played for, else per side."""
        return self._state.scores[: self._state.scorers]

    @property
    def winners(self) -> list[int]:
        """The sides that share the win; none until the game is over."""
        return [side for side in range(self._state.sides) if self._over and self._state.winners >> side & 1]

    @property
    def events(self) -> dict[str, int]:
        """Totals over all seats, zeros left out."""
        cells, events = self._state.cells, self._setup.game.counters.events
        totals = {
            name: sum(cells[cell(event.counter, 0) :][:COLUMNS]) for name, event in events.items() if event.recorded
        }
        return {name: count for name, count in totals.items() if count}

    @property
    def story(self) -> list[str]:
        """All that has happened, in words, hidden cards included."""
        players = listed(f"{name} (seat {seat})" for seat, name in enumerate(self._names))
        return [f"Players: {players}."] * bool(players) + [_indented(line, line.text) for line in self._story]

    @property
    def choices(self) -> list[int]:
        """The number of legal moves before each move."""
        return list(self._choices)

    def story_for(self, seat: int) -> list[str]:
        """All that has happened, as far as a seat may know it."""
        return [_indented(line, told) for line in self._story if (told := line.for_seat(seat))]

    def to_dict(self) -> dict[str, Any]:
        """As `replay --format json` prints it."""
        result = {"scores": self.scores, "winners": self.winners, "events": self.events, "choices": self.choices}
        return (
            result | {"over": self.over} | ({} if self.over else {"turn": self.turn, "legal_moves": self.legal_moves()})
        )

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Adds the record to a file of records, as a line of JSON. Saving again brings that line up to date."""
        if (file := as_path(path).resolve()) not in self._keepers:
            self._keepers[file] = RecordKeeper(path, force)
        self._keepers[file].keep(self.record())

    def legal_moves(self) -> list[str]:
        return list(self._named_moves().values())

    @property
    def moves(self) -> BitSet:
        """The legal moves, as a strategy is given them."""
        return BitSet(self._legal, self.view().__move_name__)

    @property
    def history(self) -> list[tuple[int, str]]:
        """The moves so far, each with its seat."""
        return list(zip(self._seats, self._moves, strict=True))

    def move_number(self, move: str | int) -> int:
        """Of a legal move, as a strategy would return it."""
        return self._find(move, self._named_moves())

    def move_name(self, move: str | int) -> str:
        """Of a legal move, in the game's notation."""
        return self._named_moves()[self.move_number(move)]

    def choice(self, strategy: object = None) -> str:
        """What a strategy would play here. If that is then played, the seat keeps what it noted in `view.memory`."""
        if not self._legal:
            raise InputError("There is no move to make.")
        key = strategy if isinstance(strategy, Hashable) else id(strategy)
        if key not in self._advisers:
            setup = replace(self._setup, lineup=(player_for(self._setup, strategy),) * self._setup.players)
            self._advisers[key] = Simulator(setup, interruptibly(lambda: prepare(setup)))
        adviser = self._advisers[key]
        adviser.take_up(self._state)
        move = interruptibly(adviser.choose)
        self._after_choice = {move: adviser.state.agents[self._state.turn]}
        return self.move_name(move)

    def view(self, seat: int | None = None) -> CommonView:
        """What a seat knows now, as a strategy would see it; by default the seat to play."""
        seat = self._state.turn if seat is None else seat
        if not (isinstance(seat, numbers.Integral) and 0 <= int(seat) < self._state.players):
            raise InputError(f"Seats go from 0 to {self._state.players - 1}, not {shown(seat)}.")
        return self._setup.game.view_of(self._state, int(seat))

    def play(self, move: str | int) -> None:
        """Plays a move, given in the game's notation or as the number that a strategy would return."""
        named = self._named_moves()
        number = self._find(move, named)
        if number in self._after_choice:
            self._state.agents[self._state.turn] = self._after_choice[number]
        self._after_choice = {}
        self._seats.append(self._state.turn)
        self._moves.append(named[number])
        self._choices.append(len(named))
        mover, line = self._state.turn, self._narrator.move(self._state.turn, self._state.phase(), number)
        self._tell([line] if line.text else [])
        self._take_note(lambda: step(self._state, number), mover)
        self._settle()

    def copy(self) -> Self:
        """An independent game at the same position, with the same cards to come."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _keepers={})
        twin._state = State.copy_of(self._state)
        twin._log = keep_log(twin._state)
        for name in ("_decks", "_moves", "_seats", "_choices", "_chances", "_story"):
            setattr(twin, name, getattr(self, name).copy())
        return twin

    def __copy__(self) -> "Play":
        return self.copy()

    def __deepcopy__(self, _: object) -> "Play":
        return self.copy()

    def record(self) -> dict[str, Any]:
        """The game so far, as `replay` reads it."""
        setup = self._setup
        decks = [*self._decks, self._whole_deck()] if self._legal else self._decks
        size = self._state.deck_size
        restocks = [setup.game.pack.write(deck[size:]) for deck in decks]
        record: dict[str, Any] = {"game": setup.game.name, "players": setup.players, "rules": setup.rules.changed()}
        record |= {
            **({"names": list(self._names)} if self._names else {}),
            "unit": setup.unit,
            **({"first_scores": list(setup.scores)} if setup.scores else {}),
            "decks": [setup.game.pack.write(deck[:size]) for deck in decks],
            **({"restocks": restocks} if any(restocks) else {}),
            "moves": list(self._moves),
        }
        return record | ({"chances": list(self._chances)} if self._chances else {})

    def __repr__(self) -> str:
        if self._over:
            return f"{self._setup.game.title}: {self._outcome()}"
        return f"{self.view()!r}\n  legal moves: {', '.join(self.legal_moves()) or 'none until the next deal'}"

    def _named_moves(self) -> dict[int, str]:
        moves: dict[int, str] = self.view().__named_moves__(self._legal)
        return moves

    def _find(self, move: object, named: dict[int, str]) -> int:
        if not named:
            raise InputError(
                "The game is already over." if self._over else "The deal is over, and there is no next deck."
            )
        if isinstance(move, str):
            same = self._setup.game.pack.same_move
            found = [n for n, name in named.items() if name == move] or [
                n for n, name in named.items() if same(move, name)
            ]
            if found:
                return found[0]
        elif isinstance(move, numbers.Integral) and not isinstance(move, bool) and move in named:
            return int(move)
        raise InputError(f"{shown(move)} is not legal for seat {self.turn}. Legal moves: {', '.join(named.values())}.")

    def _open_deal(self) -> None:
        state = self._state
        if state.deal_number < len(self._given_decks):
            deck = self._given_decks[state.deal_number]
            pin_cards(state, dict(enumerate(deck[: state.deck_size])), deck[state.deck_size :])
        self._earlier_chances = used = len(self._chances)
        upcoming = (self._given_chances or ())[used : used + MAX_CHANCES]
        state.chances[: len(upcoming)] = upcoming
        dealer = self._narrator.seat(state.dealer)
        self._tell([Line(msg("Deal {n}: {seat} deals.", n=state.deal_number + 1, seat=dealer), is_heading=True)])
        self._take_note(lambda: open_deal(state), state.dealer)

    def _tell(self, lines: Sequence[Line]) -> None:
        self._story += (replace(line, move=len(self._moves)) for line in lines if self._narrate or line.is_heading)

    def _take_note(self, take_step: Callable[[], int], mover: int) -> None:
        state = self._state
        state.logged = self._legal = 0
        try:
            self._legal = take_step()
        finally:  # a game's mistake is easier to find from what led up to it
            self._tell(self._narrator.lines(self._log[: state.logged], mover) if self._narrate else [])
        self._chances[self._earlier_chances :] = map(bool, state.chances[: state.chances_met])
        if self._given_chances is None:
            return
        if len(self._chances) > len(self._given_chances):
            raise InputError('Chance decides something here, but the record\'s "chances" do not say what.')
        given = self._given_decks[state.deal_number][state.deck_size : state.deck_end]
        if state.deck[state.deck_size : state.deck_end] != list(given):
            raise InputError('Cards go back into the stock here, but the record\'s "restocks" do not give their order.')

    def _settle(self) -> None:
        """Goes on to the next deal for as long as the present one is over."""
        state = self._state
        while state.over and not self._over:
            self._decks.append(self._whole_deck())
            if not another_deal(state):
                self._over = True
                self._tell([Line(self._outcome(), is_heading=True)])
                return
            self._tell([Line(self._narrator.scores(self.scores))])
            if self._given_chances is not None and state.deal_number >= len(self._given_decks):
                return
            self._open_deal()

    def _whole_deck(self) -> list[int]:
        """The deck is shuffled only as it is drawn, so finish that on a copy."""
        state = State.copy_of(self._state)
        state.settle_deck()
        return state.deck[: state.deck_end]

    def _outcome(self) -> str:
        state, names = self._state, [self._narrator.side(side) for side in self.winners]
        if state.is_match and state.over != MATCH_OVER:
            verdict = msg("the match is still open after {n} deals, and is drawn", n=MAX_DEALS)
        elif len(names) == state.sides:
            verdict = msg("the match is drawn") if state.is_match else msg("the deal is drawn")
        elif names[1:]:
            who = all_of(names)
            verdict = msg("{who} share the match", who=who) if state.is_match else msg("{who} share the deal", who=who)
        else:
            who = all_of(names)
            verdict = msg("{who} wins the match", who=who) if state.is_match else msg("{who} wins the deal", who=who)
        return joined([as_sentence(verdict), self._narrator.scores(self.scores)])


def move_meant(game: Play, typed: str) -> str:
    """At the table a card alone will do, where just one legal move plays it."""
    pack = game._setup.game.pack
    with suppress(InputError):
        return game.move_name(typed)
    parts = pack.move_parts(typed)
    cards = {
        move: [part for part in pack.move_parts(move) if part in pack.names.values()] for move in game.legal_moves()
    }
    if len(found := [move for move, its in cards.items() if parts and its[:1] == parts]) > 1:
        raise InputError(f"{shown(typed)} could be {listed(found, 'or')}.")
    return game.move_name(found[0] if found else typed)


def position_of(game: Play) -> Position:
    """A copy, for the seat to play."""
    return Position(game._setup, State.copy_of(game._state))


def lines_of(game: Play) -> Sequence[Line]:
    """Its story, hidden cards included."""
    return game._story


def watch(setup: Setup, index: int, moves: float = math.inf) -> Play:
    """Game number `index` of a run, played again for so many moves. A strategy's error carries the story so far."""
    simulator = Simulator(setup, interruptibly(lambda: prepare(setup)))
    game, state = interruptibly(lambda: Play(setup, index, state=simulator.state)), simulator.state
    try:
        while not game.over and state.moves < moves:
            game.play(interruptibly(lambda: simulator.choose(index)))
    except (GameError, StrategyError) as error:
        error.story = game.story
        raise
    return game
