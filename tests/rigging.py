"""Games with a chosen deck, for tests of the rules."""

from collections import Counter

from game_helpers import make_setup

from montecarlo.kit.counters import NONE
from montecarlo.kit.state import Public
from montecarlo.kit.turns import step
from montecarlo.table.play import Play


def dealt(name, *top, players=None, unit="deal", **rules):
    """A game whose deck starts with these cards, and goes on in card order."""
    setup = make_setup(name, players, rules, unit)
    cards = setup.game.pack.read(" ".join(top))
    rest = Counter(setup.deck)
    rest.subtract(cards)
    assert min(rest.values()) >= 0
    return Play(setup, decks=[cards + list(rest.elements())])


def in_play(play):
    return play._setup.game.playing(play._state)


def put(play, zone, cards):
    """Makes a zone hold just these cards."""
    zone._hold(play._setup.game.pack.cards(cards))


def adjusted(play, **fields):
    """Jumps to a position that would take many moves to reach. A zone is given as its cards."""
    game = in_play(play)
    for name, value in fields.items():
        owner = play._state if name in Public.declared else game
        if isinstance(value, tuple):
            for place, item in enumerate(value):
                getattr(owner, name)[place] = item
        elif isinstance(value, str):
            put(play, getattr(game, name), value)
        else:
            setattr(owner, name, value)
    play._legal = step(play._state, NONE)
    return play


def after(play, moves):
    for move in moves.split(", ") if ", " in moves else moves.split():
        play.play(move)
    return play


def table(play):
    return play._setup.game.pack.write(in_play(play).table)


def hand(play, seat):
    return play._setup.game.pack.write(in_play(play).hand[seat])
