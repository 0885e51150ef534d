"""Games with a chosen deck, for tests of the rules."""

from collections import Counter

from game_helpers import REFEREES, make_setup, ranks_of

from montecarlo.table.play import Play


def dealt(name, *top, players=None, unit="deal", **rules):
    """A game whose deck starts with these cards, and goes on in card order."""
    setup = make_setup(name, players, rules, unit)
    cards = setup.game.pack.read(" ".join(top))
    rest = Counter(setup.game.deck(setup.rules))
    rest.subtract(cards)
    assert min(rest.values()) >= 0
    return Play(setup, decks=[cards + list(rest.elements())])


def packed(play, cards):
    return sum(16**rank for rank in play._setup.game.pack.read(cards))


def adjusted(play, **fields):
    """Jumps to a position that would take many moves to reach."""
    for name, value in fields.items():
        if isinstance(value, tuple):
            getattr(play._state, name)[: len(value)] = value
        else:
            setattr(play._state, name, value)
    play._run(-1)
    return play


def after(play, moves):
    for move in moves.split(", ") if ", " in moves else moves.split():
        play.play(move)
    return play


def table(play):
    return play._setup.game.pack.write(ranks_of(play._state.table))


def hand(play, seat):
    game = play._setup.game
    return game.pack.write(REFEREES[game.name].hand(play._state, seat))
