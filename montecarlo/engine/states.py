"""A game's state, set up for a table."""

from collections.abc import Mapping

from ..games.base.counters import NONE
from ..games.base.parts import parts_of
from ..games.base.state import GameState
from .setup import Setup


def new_state(setup: Setup) -> GameState:
    game = setup.game
    state: GameState = parts_of(game).blank_state()
    deck, sides = game.deck(setup.rules), len(setup.sides)
    state.players, state.sides, state.side_mask = setup.players, sides, 1 if sides == 2 else 15
    state.is_match, state.lowest_wins, state.detailed = setup.unit == "match", game.lowest_wins, setup.detailed
    state.deck_size, state.fresh[: len(deck)] = len(deck), deck
    for rule in game.rules:
        setattr(state.rules, rule.name, getattr(setup.rules, rule.name))
    for seat in range(setup.players):
        state.chairs[seat].seat, state.chairs[seat].answer = seat, NONE
    state.first_scores[: len(setup.scores)] = setup.scores
    if setup.pinned:
        pin_cards(state, setup.pinned)
    return state


def pin_cards(state: GameState, pinned: Mapping[int, int]) -> None:
    """Fixes some or all places of the coming deal's deck."""
    rest = state.fresh[: state.deck_size]
    for card in pinned.values():
        rest.remove(card)
    free = [place for place in range(state.deck_size) if place not in pinned]
    cards = dict(zip(free, rest, strict=True)) | dict(pinned)
    state.arranged[: state.deck_size] = [cards[place] for place in range(state.deck_size)]
    state.free[: len(free)], state.free_count, state.arranged_deals = free, len(free), state.deal_number + 1
