"""What a few seeded games at random show of a game: its sizes, and where its first cards go. No clock is read."""

import statistics
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import cache
from typing import TYPE_CHECKING, Any

from ..core.errors import GameError, InputError
from ..core.text import pick
from ..jit.bitset import BitSet
from ..jit.kernel import routine
from .counters import NONE
from .house_rules import HouseRules
from .state import MOVED, STOCK, State
from .states import keep_log, new_state
from .turns import another_deal, open_deal, reset, step

if TYPE_CHECKING:
    from .info import GameInfo

_DEALS, _MATCHES, _DEALINGS = 200, 10, 30


@dataclass(frozen=True, kw_only=True)
class Sizes:
    """A game's inner class `Sizes` may give any of these."""

    deals: int  # in a run, by default
    deals_per_match: int  # roughly
    score_swing: int  # roughly how far a score moves when a deal goes another way
    turns: int  # how far odds by turn go
    search_playouts: int
    training_moves: int  # how many `train` plays by default, to take about a minute
    search_caution: float = 1.5  # more where the playouts are few for their noise
    critic_trust: float = 0  # in training, how far a critic's forecast stands in for the rest of a long deal


@routine
def play_on_at_random(state: State) -> None:
    """To the end of the deal."""
    moves = step(state, NONE)
    while moves:
        moves = step(state, state.agents[state.turn].rng.member(moves))


def _rounded(number: float) -> int:
    return max(int(float(f"{number:.1g}")), 1)


def _measured(info: "GameInfo") -> dict[str, Any]:
    try:
        state = new_state(info, info.default_players, info.house_rules(), is_match=True)
    except InputError:  # it cannot be compiled, but may be played as Python
        state = new_state(info, info.default_players, info.house_rules(), is_match=True, interpret=True)
    lengths, scores, deals = [], [], 0
    with suppress(GameError):  # the run itself will meet it, and can say how to watch that game
        for index in range(_DEALS):
            reset(state, 0, index)
            open_deal(state)
            play_on_at_random(state)
            lengths.append(state.made)
            scores += [state.side_score(side) for side in range(state.sides)]
            while index < _MATCHES and another_deal(state):
                open_deal(state)
                play_on_at_random(state)
            deals += state.deal_number + 1 if index < _MATCHES else 0
    lengths, scores = lengths or [0], scores or [0]
    moves = max(statistics.fmean(lengths), 10)
    is_one_deal = info.match_length(info.default_players, info.house_rules()) == 1
    return {
        "deals": _rounded(10_000_000 / moves),
        "deals_per_match": 1 if is_one_deal else max(round(deals / _MATCHES), 2),
        "score_swing": max(round(statistics.pstdev(scores)), 1),
        "turns": min(max(-(-sorted(lengths)[len(lengths) * 19 // 20] // state.players), 1), 60),
        "search_playouts": min(_rounded(12_000 / moves), 400),
        "training_moves": 45_000_000,
        "critic_trust": 0.1 if moves > 80 else 0,
    }


@cache
def sizes_of(info: "GameInfo") -> Sizes:
    names = [each.name for each in fields(Sizes)]
    declared = vars(info.declared.Sizes).items()
    given = {pick(name, names, "size"): value for name, value in declared if not name.startswith("__")}
    is_whole = given.keys() >= set(names[:-2])
    return Sizes(**(given if is_whole else _measured(info) | given))


def first_places(info: "GameInfo", players: int, rules: HouseRules, place: int) -> list[int]:
    """The positions in the deck of the cards that a zone is first dealt."""
    state, found = new_state(info, players, rules), set()
    entries = keep_log(state)
    for index in range(_DEALINGS):
        reset(state, 0, index)
        state.logged, positions = 0, defaultdict[int, list[int]](list)
        moves = open_deal(state)
        while moves and not state.hands_noted:
            moves = step(state, BitSet(moves).lowest)
        for entry in entries[: state.logged]:
            if entry.what == MOVED and entry.first == STOCK:
                positions[entry.second] += range(entry.position, entry.position + entry.count)
        found.add(tuple(positions[place]))
    if len(found) > 1:
        raise InputError(f"In {info.title} the cards do not always go to the same places, so none can be fixed.")
    return list(*found)
