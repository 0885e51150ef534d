"""The tests of a game's soundness. Each tries one table, and raises an error that says what is wrong."""

import itertools
import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from ..analysis.outcomes import Outcomes
from ..core.errors import GameError
from ..jit.bitset import BitSet
from ..jit.layouts import Holds, Seen
from ..kit.counters import NONE
from ..kit.pilot import play_on_at_random
from ..kit.state import State, keep_known, make_quiet
from ..kit.turns import step
from ..simulation.feature_rows import every_feature, read_features
from ..simulation.job import Job
from ..simulation.positions import Position
from ..simulation.setup import Setup
from ..simulation.tally import Plan
from ..simulation.threads import interruptibly
from .play import Play, position_of, watch
from .records import play_record

_QUICK_GAMES, _STEPPED_GAMES, _PYTHON_GAMES = 4000, 8, 3  # at each table
_POSITIONS, _GUESSES = 6, 4
_MOST_MOVES = 400  # of a game that is stepped


def _count(usual: int, effort: float) -> int:
    return max(round(usual * effort), 1)


def _failure(setup: Setup, index: int, what: str, game: Play | None = None) -> GameError:
    when = f"Before move {len(game.history) + 1}, {what}" if game else what[0].upper() + what[1:]
    return GameError(f"{when}.\nReplay: {setup.replay_command(index)}")


def _positions(setup: Setup, effort: float) -> Iterator[tuple[int, Play]]:
    """Before each move of some games, with the game's index."""
    for index in range(_count(_STEPPED_GAMES, effort)):
        game = watch(setup, index, 0)
        while not game.over and len(game.history) < _MOST_MOVES:
            yield index, game
            game.play(game.choice("random"))


def _simulated(setup: Setup, count: int) -> list[list[int]]:
    """For each game: whether it stalled, its moves, and its scores."""
    games = Outcomes(setup)
    scorers = games.seats if setup.game.for_money else range(len(setup.sides))
    job = Job([setup], Plan([], rows=[games.stalled, games.moves, *map(games.seat_score, scorers)]))
    interruptibly(job.prepare)
    rows: list[list[int]] = interruptibly(lambda: job.play(0, count)).rows.T.tolist()
    return rows


def deals_end(setup: Setup, effort: float) -> None:
    """Without an error, and so do matches."""
    deals = setup.game.sizes.deals_per_match if setup.unit == "match" else 1
    rows = _simulated(replace(setup, detailed=True), _count(_QUICK_GAMES // deals, effort))
    if setup.unit == "match" and all(stalled for stalled, *_ in rows):
        raise _failure(setup, 0, "no match has ended after 1,000 deals")


def _all_cards(setup: Setup, state: State) -> Counter[int]:
    game = setup.game.playing(state)
    in_zones = (game._zone(place) for place in range(game._places))
    return Counter(itertools.chain(*in_zones, state.deck[state.dealt : state.deck_end]))


def cards_are_conserved(setup: Setup, effort: float) -> None:
    for index, game in _positions(setup, effort):
        found, whole = _all_cards(setup, position_of(game).state), Counter(setup.deck)
        if found != whole:
            extra, lost = (
                setup.game.pack.write(cards.elements()) or "none" for cards in (found - whole, whole - found)
            )
            raise _failure(setup, index, f"the zones and the stock lack {lost}, and have too many of {extra}", game)


def records_replay(setup: Setup, effort: float) -> None:
    for index in range(_count(_STEPPED_GAMES, effort)):
        game = watch(setup, index, _MOST_MOVES)
        again = play_record(game.record(), f"The record of game {index}", setup.game)
        if (again.to_dict(), again.story) != (game.to_dict(), game.story):
            raise _failure(setup, index, "its record replays as another game")


def compiled_equals_python(setup: Setup, effort: float) -> None:
    """Also where it is played at speed, with no story."""
    for index, (_, moves, *scores) in enumerate(_simulated(setup, _count(_PYTHON_GAMES, effort))):
        compiled, as_python = watch(setup, index, _MOST_MOVES), Play(setup, index, state=_as_python(setup))
        for _, move in compiled.history:
            if move in as_python.legal_moves():
                as_python.play(move)
        pairs = itertools.zip_longest(compiled.story, as_python.story, fillvalue="nothing")
        if lines := next(([a.strip(), b.strip()] for a, b in pairs if a != b), None):
            raise _failure(setup, index, f'compiled, it tells "{lines[0]}", and as Python "{lines[1]}"')
        if compiled.over and (scores, moves) != (compiled.scores, len(compiled.history)):
            raise _failure(setup, index, "it goes otherwise in a simulation than when it is watched")


def _as_python(setup: Setup) -> State:
    state = setup.new_state()
    state.code = setup.game.code(interpret=True)
    return state


def _scrambled(position: Position, dice: random.Random) -> Position:
    """With nothing left of what the seat to play cannot see."""
    info, real, layout = position.setup.game, position.state, position.setup.game.layout
    make_quiet(state := State.copy_of(real))
    keep_known(state, real)
    game = info.playing(state)
    unseen = list(game._unplaced())
    dice.shuffle(unseen)
    for place, (field, seat) in enumerate(layout.places):
        if seat < state.players and not field.seen_by(seat) >> state.turn & 1:
            size = len(info.playing(real)._zone(place))
            game._zone(place)._hold(info.pack.of(unseen[:size]))
            del unseen[:size]
    state.deck[: len(unseen)], state.deck_end = unseen, len(unseen)
    return replace(position, state=state)


def legal_moves_are_blind(setup: Setup, effort: float) -> None:
    dice = random.Random(setup.seed)
    for index, game in _positions(setup, effort):
        if _scrambled(position := position_of(game), dice).moves() != position.moves():
            raise _failure(setup, index, f"seat {game.turn}'s legal moves depend on what it cannot see", game)


def features_are_blind(setup: Setup, effort: float) -> None:
    dice, query = random.Random(setup.seed), every_feature(setup.game)
    for index, game in _positions(setup, effort / 2):
        views = game.view(), _scrambled(position_of(game), dice).view()
        real, other = (read_features(view, game.moves, query) for view in views)
        if not np.array_equal(real, other):
            raise _failure(setup, index, f"seat {game.turn}'s features depend on what it cannot see", game)


def _known(position: Position, state: State) -> bytes:
    """But for a struct of a seat's own, which only holds workings."""
    layout, whole = position.setup.game.layout, bytearray(state)
    for field in (each for each in layout.fields.values() if (each.holds, each.seen) == (Holds.STRUCT, Seen.BY_OWNER)):
        start = field.offset + state.turn * field.stride
        whole[start : start + field.item_size] = bytes(field.item_size)
    start = layout.public_size + state.turn * layout.own_size
    return bytes(whole[: layout.public_size] + whole[start : start + layout.own_size])


def _fault_of_guesses(position: Position) -> str:
    setup, real = position.setup, position.state
    if not (worlds := list(position.guessed_worlds(_GUESSES))):
        return "no guess at the hidden cards agrees with what it has seen, as where a public field gives them away"
    for world in worlds:
        if _known(position, world) != _known(position, real) or step(world, NONE) != step(real, NONE):
            return "a guess at the hidden cards looks otherwise to it than the real game"
        if _all_cards(setup, world) != Counter(setup.deck):
            return "a guess at the hidden cards loses some, or adds some"
        play_on_at_random(world)
    game = setup.game.playing(real)
    for seat in (seat for seat in game.seats if seat != real.turn and setup.game.trusts("possible_cards")):
        possible = [game.possible_cards(seat, place) for place in range(len(game._hand[seat]))]
        if missed := [card for card in game._hand[seat] if not any(card in BitSet(each) for each in possible)]:
            return f"possible_cards rules out the {setup.game.pack.names[missed[0]]}, which seat {seat} holds"
    return ""


def guesses_look_the_same(setup: Setup, effort: float) -> None:
    seen = [(index, game.copy()) for index, game in _positions(setup, effort / 2)]
    for index, game in random.Random(setup.seed).sample(seen, min(_count(_POSITIONS, effort), len(seen))):
        if fault := _fault_of_guesses(position_of(game)):
            raise _failure(setup, index, f"for seat {game.turn}, {fault}", game)


TESTS: dict[str, Callable[[Setup, float], None]] = {
    "deals end": deals_end,
    "cards are conserved": cards_are_conserved,
    "records replay": records_replay,
    "compiled play equals Python": compiled_equals_python,
    "legal moves do not depend on hidden cards": legal_moves_are_blind,
    "features do not depend on hidden cards": features_are_blind,
    "guesses look the same to their seat": guesses_look_the_same,
}
