"""A game's state, set up for a table."""

import ctypes
import random
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from ..core.errors import InputError
from ..jit.bitset import BitSet
from ..jit.callbacks import numbered
from ..jit.compiler.syntax import UncompilableError
from ..jit.kernel import address_of
from .counters import NONE
from .guards import guarded_loop, guarded_step, python_step, step_as_python
from .house_rules import HouseRules
from .state import LOG_LENGTH, Code, Entry, State
from .turns import bare_loop, compiled_step, open_deal, reset, step

if TYPE_CHECKING:
    from .info import GameInfo

_DEALS_TRIED = 20
_latest: dict[str, "GameInfo"] = {}  # by key: an edit to a comment keeps the key, but moves the lines


def _callback(info: "GameInfo", *, debugging: bool) -> int:
    _latest[key := info.key] = info

    def as_python(state: int, _: int, __: int, move: int) -> int:
        return step_as_python(_latest[key], State.from_address(state), move, debugging=debugging)

    return numbered(f"{key} {debugging}", as_python)


def address_for(info: "GameInfo", routine: Any) -> int:
    """Of one of the routines in `turns.py` that take the game."""
    try:
        return address_of(
            routine, info.playing(State()), *([0] if routine is compiled_step else []), announce=info.title
        )
    except UncompilableError as error:
        _look_for_errors(info)
        raise InputError(f"{error}.") from None


def _look_for_errors(info: "GameInfo") -> None:
    """Python tells a mistake better than the compiler does."""
    state, dice = new_state(info, info.default_players, info.house_rules(), interpret=True), random.Random(0)
    state.code.as_python = _callback(info, debugging=False)
    for index in range(_DEALS_TRIED):
        reset(state, 0, index)
        state.index, moves = NONE, open_deal(state)
        while moves and state.made < 200:
            moves = step(state, dice.choice(BitSet(moves)))


def _sizes(info: "GameInfo") -> Code:
    layout = info.layout
    phase_at = layout.fields["_phase"].offset // 8 if "_phase" in layout.fields else 0
    return Code(layout.public_size, layout.own_size, layout.size, info.counters.end, phase_at, not info.is_shipped)


def code_of(info: "GameInfo", *, interpret: bool = False) -> Code:
    code = _sizes(info)
    code.as_python = _callback(info, debugging=interpret)
    code.step = code.bare_step = (
        address_of(python_step, _example(), 0) if interpret else address_for(info, compiled_step)
    )
    code.play_deal = code.bare_play_deal = address_of(bare_loop, _example())
    if not (interpret or info.is_shipped):
        code.step, code.play_deal = address_of(guarded_step, _example(), 0), address_of(guarded_loop, _example())
    return code


_example = cache(State)


def blank_state(info: "GameInfo", players: int, rules: HouseRules, *, is_match: bool = False) -> State:
    """With no code, so that nothing is compiled."""
    state, layout = State.on_own_pages(), info.layout
    deck, sides = info.deck(players, rules), len(info.sides(players, rules))
    state.players, state.sides, state.side_mask = players, sides, 1 if sides == 2 else 15
    state.scorers, state.dealer, state.index = players if info.for_money else sides, players - 1, NONE
    state.is_match, state.lowest_wins, state.for_penalty = (
        is_match,
        info.lowest_wins,
        info.plays_for_penalty(players, rules),
    )
    state.deck_size, state.fresh[: len(deck)] = len(deck), deck
    state.code = _sizes(info)
    stored = layout.fields["rules"].struct.from_buffer(state, layout.fields["rules"].offset)
    for name in rules:
        setattr(stored, name, getattr(rules, name))
    game = info.playing(state)
    game._all_cards = info.pack.of(deck)
    game._memory.reset(kept_too=True)
    words = layout.public_size // 8
    state.first_public[:words] = (ctypes.c_int64 * words).from_buffer(state)
    for seat in range(players):
        state.agents[seat].seat, state.agents[seat].answer = seat, NONE
    return state


def new_state(
    info: "GameInfo", players: int, rules: HouseRules, *, is_match: bool = False, interpret: bool = False
) -> State:
    state = blank_state(info, players, rules, is_match=is_match)
    state.code = code_of(info, interpret=interpret)
    return state


def keep_log(state: State) -> "ctypes.Array[Entry]":
    """Makes the state write its log to the entries that are returned, which must be kept alive."""
    entries = (Entry * LOG_LENGTH)()
    state.detailed, state.watched, state.log, state.logged = True, True, ctypes.addressof(entries), 0
    return entries


def pin_cards(state: State, pinned: Mapping[int, int], restocked: Sequence[int] = ()) -> None:
    """Fixes some or all places of the coming deal's deck, and the order of any cards that go back into the stock."""
    rest = state.fresh[: state.deck_size]
    for card in pinned.values():
        rest.remove(card)
    free = [place for place in range(state.deck_size) if place not in pinned]
    cards = dict(zip(free, rest, strict=True)) | dict(pinned)
    order = [*(cards[place] for place in range(state.deck_size)), *restocked]
    state.arranged[: len(order)], state.arranged_end = order, len(order)
    state.free[: len(free)], state.free_count, state.arranged_deals = free, len(free), state.deal_number + 1
