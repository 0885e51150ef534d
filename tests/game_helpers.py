"""Shared by the tests of the games: rigged and random games, and what a referee sees of them."""

import ctypes
import inspect
import json
import random
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

import montecarlo as mc
from montecarlo.games.catalog import find_game
from montecarlo.jit.bitset import BitSet
from montecarlo.jit.cards import Cards
from montecarlo.jit.kernel import Kernel
from montecarlo.jit.layouts import Seen
from montecarlo.jit.streams import Rng, Stream
from montecarlo.jit.views import members
from montecarlo.kit.guessing import guess_world, guesser_for, study
from montecarlo.kit.network_inputs import MOVE_SLOTS, Inputs, inputs_writer
from montecarlo.kit.state import COUNTED, MOVED, SAID, State
from montecarlo.players.specs import find_player
from montecarlo.simulation.setup import Setup
from montecarlo.simulation.simulator import Simulator, prepare
from montecarlo.table.play import Play

EXAMPLES = Path(__file__).parents[1] / "examples"
DATA = Path(__file__).parent / "data"


def read_lines(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def make_setup(name, players=None, rules=None, unit="deal", **options):
    game = find_game(name)
    players = game.read_players(players)
    return Setup(game, players, game.read_rules(rules, players), unit, **options)


class Happening(NamedTuple):
    what: str  # the zone that cards reached, an event's name, or a line's text
    seat: int | None
    cards: tuple = ()
    source: str = ""


class LoggedPlay(Play):
    """Keeps what happened, apart from the state. `game` is the state, as the game's own code sees it."""

    def __init__(self, setup, *arguments, **options):
        self.log = []
        super().__init__(setup, *arguments, narrate=options.pop("narrate", False), **options)
        self.setup, self.state, self.game = setup, self._state, setup.game.playing(self._state)

    def _take_note(self, take_step, mover):
        super()._take_note(take_step, mover)
        self.log = [*self.log, *filter(None, map(self._happening, self._log[: self._state.logged]))]

    def _happening(self, entry):
        info = self._setup.game
        if entry.what == MOVED:
            places = {
                field.place(seat): (field.name, seat if field.stride else None) for field, seat in info.layout.places
            }
            (source, giver), (target, taker) = places.get(entry.first, ("stock", None)), places[entry.second]
            cards = Cards(int.from_bytes(bytes(entry.values)[:32], "little"), info.pack)
            return Happening(target, giver if taker is None else taker, tuple(cards), source)
        if entry.what == COUNTED:
            return Happening(
                next(e.name for e in info.counters.events.values() if e.counter == entry.second), entry.first
            )
        return Happening(ctypes.string_at(entry.first).decode(), entry.values[0]) if entry.what == SAID else None


@cache
def _greedy(game):
    return find_player(game, "greedy").function


def positions(play, seed, noise=0.2):
    """Plays greedily, with a share of random moves, and pauses before each move."""
    dice, rng = random.Random(seed), Rng(Stream(position=seed))
    while not play.over:
        yield play
        moves = BitSet(play._legal)
        wild = dice.random() < noise
        play.play(dice.choice(list(moves)) if wild else _greedy(play._setup.game)(play.view(), moves, rng))


def simulated_cells(name, strategy, cells, games, players=None, **options):
    """[cell, game], from the compiled loop."""
    game = find_game(name)
    lineup = (find_player(game, strategy),) * game.read_players(players)
    setup = make_setup(name, players, lineup=lineup, **options)
    table, rows = Simulator(setup, prepare(setup)), np.zeros((len(cells), games), np.int32)
    table.write_rows_to(rows, cells)
    table.play(0, games)
    return rows


_guesser = cache(guesser_for)


def guessed(game, state, key):
    world = State()
    world.code = state.code
    assert study(_guesser(game), state) and guess_world(world, state, _guesser(game), key)
    return world


def everything_in(view):
    """Every member of a view, and every helper's answer to every argument."""
    game = view._info
    domains = dict.fromkeys(["move", "reply", "discard"], range(len(game.moves)))
    domains |= {"seat": range(view.players), "card": list(game.pack.names), "rank": range(len(game.pack.ranks))}
    domains |= {"suit": range(len(game.pack.suits)), "trick": range(1, 7)}

    def answer(helper, arguments):
        try:
            return helper(view, *arguments)
        except IndexError:
            return None

    found = {"printed": repr(view), "rules": dict(view.rules), "memory": list(view.memory)}
    for name, member in members(type(view)).items():
        if isinstance(member, Kernel):
            parameters = list(inspect.signature(member.py_func).parameters)[1:]
            found[name] = [answer(member, arguments) for arguments in product(*map(domains.get, parameters))]
        else:
            found[name] = getattr(view, name)
    return found


def inputs_of(view, legal):
    """The compiled features of a decision: the moves, the situation's inputs, and each move's."""
    game, inputs = view._info, Inputs()
    inputs_writer(game)(view._public, view._own, view._agent, legal, inputs)
    situation, each = (len(game.features.inputs(of_move=kind)) for kind in (False, True))
    of_moves = [inputs.of_moves[place * MOVE_SLOTS :][:each] for place in range(inputs.count)]
    return inputs.moves[: inputs.count], inputs.situation[:situation], of_moves


def undealt(state):
    return state.deck[state.dealt : state.deck_end]


def hands_in(info, state):
    """All that each seat owns."""
    game, zones = info.playing(state), list(enumerate(info.layout.places))
    owned = [(seat, game._zone(place)) for place, (field, seat) in zones if field.seen == Seen.BY_OWNER]
    return [sorted(card for owner, zone in owned if owner == seat for card in zone) for seat in game.seats]


def all_cards(info, state):
    game = info.playing(state)
    assert state.stock == len(undealt(state))
    return sorted([*undealt(state), *(card for place in range(len(info.layout.places)) for card in game._zone(place))])


def outcome(strategy, game="kurko", **options):
    result = mc.simulate(game, strategies=strategy, seed=3, **({"deals": 150} | options)).to_dict()
    return result["sides"], result["events"]
