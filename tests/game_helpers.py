"""Shared by the tests of the games: rigged and random games, and a referee's knowledge of each game."""

import inspect
import json
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

import montecarlo as mc
from montecarlo.engine.setup import Setup
from montecarlo.engine.simulator import Simulator, prepare
from montecarlo.games.base.feature_sheet import MOVE_SLOTS, Sheet, sheet_writer
from montecarlo.games.base.features import features_of
from montecarlo.games.base.guessing import guess_world
from montecarlo.games.base.parts import parts_of
from montecarlo.games.base.state import DEALT, MATCH_OVER
from montecarlo.games.cangkul import rules as cangkul
from montecarlo.games.catalog import find_game
from montecarlo.games.cuajo import rules as cuajo
from montecarlo.games.cuarenta import rules as cuarenta
from montecarlo.games.kurko import rules as kurko
from montecarlo.jit.bitset import BitSet
from montecarlo.jit.kernel import Kernel, address_of
from montecarlo.jit.streams import Rng, Stream
from montecarlo.jit.views import members
from montecarlo.players.specs import find_player
from montecarlo.table.play import Play

DATA = Path(__file__).parent / "data"


def read_lines(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def make_setup(name, players=None, rules=None, unit="deal", **options):
    game = find_game(name)
    players = game.read_players(players)
    return Setup(game, players, game.read_rules(rules, players), unit, **options)


class LoggedPlay(Play):
    """Keeps the log as (what, seat, first, second), with the cards in place of a DEALT entry's position."""

    def __init__(self, setup, *arguments, **options):
        self.log = []
        super().__init__(setup, *arguments, **options)
        self.setup, self.state = setup, self._state

    def _in_words(self, entry):
        dealt = sorted(self._state.deck[entry.first :][: entry.second]) if entry.what == DEALT else None
        self.log.append((entry.what, entry.seat, dealt or entry.first, entry.second))
        return ""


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


def guessed(game, state, key):
    world, public = type(state)(), parts_of(game).view.layouts[0].copy_of(state)
    guess = address_of(parts_of(game).guess, world, 0)
    assert guess_world(world, public, state.seats[state.turn], guess, key)
    return world


def everything_in(view):
    """Every member of a view, and every helper's answer to every argument."""
    game = view._game
    domains = dict.fromkeys(["move", "reply", "discard"], range(len(game.moves)))
    domains |= {"seat": range(view.players), "card": list(game.pack.names), "rank": range(len(game.pack.ranks))}
    domains |= {"suit": range(len(game.pack.suits)), "trick": range(1, game.hand_size + 1)}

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


def sheet_of(view, legal):
    """The compiled features of a decision: the moves, the situation's inputs, and each move's."""
    game, sheet = view._game, Sheet()
    sheet_writer(game)(view._public, view._own, view._chair, legal, sheet)
    situation, each = (len(features_of(game).inputs(of_move=kind)) for kind in (False, True))
    of_moves = [sheet.of_moves[place * MOVE_SLOTS :][:each] for place in range(sheet.count)]
    return sheet.moves[: sheet.count], sheet.situation[:situation], of_moves


def ranks_of(counts):
    return [rank for rank in range(13) for _ in range(counts >> 4 * rank & 15)]


def undealt(state):
    return state.deck[state.dealt : state.deck_end]


def _packed_hand(state, seat):
    return ranks_of(state.seats[seat].hand)


def _cuajo_hand(state, seat):
    hand = state.seats[seat]
    laid = [card for card in BitSet(hand.laid) for _ in range(4 - (card == state.sowee))]
    held = [card for card in range(28) for _ in range(hand.counts[card])]
    return sorted(held + laid + [hand.locked] * (hand.locked >= 0))


def _cuajo_elsewhere(state):
    discards = [state.exposed[card] - sum(known.shown[card] for known in state.known) for card in range(28)]
    stock = state.deck[state.deck_end - state.stock : state.deck_end]
    assert min(discards) >= 0
    assert state.over or stock == undealt(state)  # a winner may look at the extra cards
    return [state.sowee, *stock, *(card for card in range(28) for _ in range(discards[card]))]


def _cangkul_elsewhere(state):
    assert state.stock() == len(undealt(state))
    return [*BitSet(state.seen), *undealt(state)]


def _fishing_elsewhere(state):
    seen, table = ranks_of(state.seen), ranks_of(state.table)
    held = state.held.cards if hasattr(state, "held") and state.held.rank >= 0 else 0
    assert Counter(table) <= Counter(seen)
    assert state.over == MATCH_OVER or sum(state.piles) + len(table) + held == len(seen)
    return seen + undealt(state)


def _cuajo_overheard(what, seat, first, second):
    if what == cuajo.DISCARDED:
        return what, seat, first
    if what in (cuajo.LAID, cuajo.LOCKED, cuajo.CALLED) or (what == cuajo.DREW and not second):
        return what, seat, second
    return what, seat, first, second


def _cangkul_overheard(what, seat, first, second):
    return what, seat, first.bit_count() if what == cangkul.DUG else first, second


def _cuarenta_overheard(what, seat, first, second):
    return None if what == cuarenta.RONDA_HELD and not first else (what, seat, first, second)


def _kurko_overheard(what, seat, first, second):
    return what, seat, first, None if what == kurko.PLAYED else second


@dataclass(frozen=True)
class Referee:
    """What the contract needs to know of a game."""

    hand: Callable  # (state, seat) -> its cards
    elsewhere: Callable  # state -> the cards in no hand
    overheard: Callable = lambda *entry: entry  # a log entry -> what the other seats learn of it
    told_to_nobody: tuple = ()  # kinds of entry that only the narrator knows

    def hands(self, state):
        return [self.hand(state, seat) for seat in range(state.players)]

    def all_cards(self, state):
        return sorted([card for hand in self.hands(state) for card in hand] + self.elsewhere(state))

    def witnessed(self, log, seat):
        """All that a seat has seen or heard at the table."""
        known = (
            entry if entry[1] == seat else entry[:2] if entry[0] == DEALT else self.overheard(*entry)
            for entry in log
            if entry[0] not in self.told_to_nobody
        )
        return [entry for entry in known if entry]


REFEREES = {
    "cangkul": Referee(
        lambda state, seat: list(BitSet(state.seats[seat].hand)), _cangkul_elsewhere, _cangkul_overheard
    ),
    "cuajo": Referee(_cuajo_hand, _cuajo_elsewhere, _cuajo_overheard),
    "cuarenta": Referee(_packed_hand, _fishing_elsewhere, _cuarenta_overheard, (cuarenta.FELL_ON_RONDA,)),
    "kurko": Referee(_packed_hand, lambda state: ranks_of(state.seen) + undealt(state), _kurko_overheard),
    "porrazo": Referee(_packed_hand, _fishing_elsewhere),
}


def outcome(strategy, game="kurko", **options):
    result = mc.simulate(game, strategies=strategy, seed=3, **({"deals": 150} | options)).to_dict()
    return result["sides"], result["events"]
