"""Cuajo's names. A card is 7 * suit + rank. A move is `DRAW`, `TAKE`, `SECRET + card`, or a card to discard or lock."""

from ...kit.counters import NONE as NONE

ACE, THREE, FOUR, FIVE, JACK, HORSE, KING = range(7)
COINS, CUPS, SWORDS, BATONS = range(4)
RANKS = 7
SUITS = 4
CARDS = 28
SECRET = 28
DRAW, TAKE = 56, 57
INFINITE = 99  # the distance of cards that can never be completed

# Values of view.rules.show_draws
SHOW_DRAWS_PURRO, SHOW_DRAWS_ALWAYS = range(2)
