"""Cuarenta, Ecuador's fishing game to forty points. Source: pagat.com, fishing/cuarenta."""

from ..base.card_names import ENGLISH, ENGLISH_SUITS, SPANISH, SPANISH_SUITS
from ..base.counters import Counters
from ..base.description import Game, Starter
from ..base.notation import Pack
from ..fishing import ADVICE_OPTIONS
from . import RANKS, TARGET
from .house_rules import CuarentaRules
from .moves import MOVES, RANK_NAMES

HAND = 5
_LARGEST_COUNT = 26  # points, for all the cards
PACK = Pack(RANK_NAMES, rank_names=[ENGLISH, SPANISH], suit_names=[ENGLISH_SUITS, SPANISH_SUITS])

COUNTERS = Counters()
FOUR_OF_A_KIND = COUNTERS.event("four_of_a_kind", "four of a kind wins the match", holding="dealt_four")
RONDA = COUNTERS.event("ronda", "a player is dealt three of a kind", most=4, holding="dealt_ronda")
LIMPIA = COUNTERS.event("limpia", "a capture empties the table", most=4 * HAND)
RONDA_CAIDA = COUNTERS.event("ronda_caida", "a caída falls on a card of a ronda", most=4 * 3, label="ronda caída")
CAIDA = COUNTERS.event("caida", "the card just left on the table is matched", most=4 * HAND, label="caída")
CAIDA_LIMPIA = COUNTERS.event(
    "caida_limpia", "one play is both caída and limpia", most=4 * HAND, label="caída y limpia"
)
DEALT_RONDA = COUNTERS.holding("dealt_ronda", "a deal's first hand holds exactly three of a kind")
DEALT_FOUR = COUNTERS.holding("dealt_four", "a deal's first hand holds four of a kind")
DEALT_PAIRS = COUNTERS.first_hand("dealt_pairs", "the ranks of which a first hand has two or more", 0, 2)
DEALT_FACES = COUNTERS.first_hand("dealt_faces", "a first hand's jacks, queens and kings", 0, HAND)
EXPOSED = COUNTERS.detail("exposed", RANKS)  # left on the table for the next player
FELL = COUNTERS.detail("fell", RANKS)
TAKEN = COUNTERS.detail("taken")
FOR_CAIDA = COUNTERS.source("caida", "caída")
FOR_LIMPIA = COUNTERS.source("limpia", "limpia")
FOR_RONDA = COUNTERS.source("ronda", "ronda")
FOR_RONDA_CAIDA = COUNTERS.source("ronda_caida", "ronda caída")
FOR_COUNT = COUNTERS.source("count", "the count")

_STARTER = '''(view, moves, rng, caution=1.0):
    """Score and capture; otherwise leave the rank that the next player is least likely to hold."""

    def worth(move):
        if view.is_capture(move):
            return 3 * view.points(move) + view.captures(move)
        return -caution * view.unseen[view.rank_of(move)]

    return max(moves, key=worth)
'''

GAME = Game(
    name="cuarenta",
    about="Capture by matches, sums and runs; the first side to 40 wins.",
    players=(2, 4),
    default_players=4,
    pack=PACK,
    house_rules=CuarentaRules,
    deck=lambda rules: [rank for rank in range(RANKS) for _ in range(4)],
    hand_size=HAND,
    moves=[str(move) for move in MOVES],
    counters=COUNTERS,
    score_unit="points",
    score_swing=8,
    scores_in_twos=True,
    most_score=lambda rules, deals: max(TARGET + 2, rules.count_below - 2 + _LARGEST_COUNT),
    most_moves=lambda players: 4 * RANKS,
    turns=20,
    default_deals=1_000_000,
    deals_per_match=4,
    search_playouts=300,
    training_moves=50_000_000,
    critic_trust=0.15,
    target=lambda rules: TARGET,
    starter=Starter(_STARTER),
    partnership=lambda players, rules: True,
    advice_options=ADVICE_OPTIONS,
)
