"""Cuajo's cards, and the three groups that they fall into."""

from ...jit.bitset import BitSet
from ...jit.kernel import kernel
from ...jit.memory import lookup
from ...kit import Pack
from ...kit.card_names import ENGLISH, FILIPINO, SPANISH
from . import ACE, CARDS, JACK, KING, RANKS, SUITS, THREE

HAND = 15
PACK = Pack(
    "A 3 4 5 J H K",
    {"o": "coins", "c": "cups", "e": "swords", "b": "batons"},
    copies=4,
    rank_names=[ENGLISH, SPANISH, FILIPINO, {"J": "10", "H": "q 11 horse knight caballo", "K": "12"}],
    suit_names=[
        {
            "o": "coin oros oro",
            "c": "cup copas copa kopas kopa",
            "e": "sword espadas espada ispada",
            "b": "baton bastos basto",
        }
    ],
)
ACES, LOW, COURT = range(3)
ALL_CARDS = (1 << CARDS) - 1
ALL_ACES = sum(1 << RANKS * suit for suit in range(SUITS))
KINGS = ALL_ACES << KING
_GROUPS = [ACES, LOW, LOW, LOW, COURT, COURT, COURT] * SUITS
_FIRST_RANKS = (ACE, THREE, JACK)
group_of, first_rank = lookup(_GROUPS), lookup(_FIRST_RANKS)
one_copy = lookup(
    16 << 16 * (card // RANKS) + 4 * (card % RANKS - _FIRST_RANKS[_GROUPS[card]]) for card in range(CARDS)
)
# The cards that go with a card: the other aces, or the rest of its run.
companions = lookup(
    (ALL_ACES if _GROUPS[card] == ACES else 7 << card - card % RANKS + _FIRST_RANKS[_GROUPS[card]]) & ~(1 << card)
    for card in range(CARDS)
)


@kernel
def is_king(card: int) -> bool:
    return KINGS >> card & 1 != 0


@kernel
def goes_with(card: int) -> BitSet:
    return BitSet(companions(card))
