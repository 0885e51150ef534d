"""Cuarenta, Ecuador's fishing game to forty points. Source: pagat.com, fishing/cuarenta."""

from ..base.counters import Counters
from ..base.description import Game, Rule
from ..base.notation import Pack
from ..fishing import ADVICE_OPTIONS
from . import RANKS
from .moves import MOVES, RANK_NAMES

HAND = 5
PACK = Pack(RANK_NAMES)

COUNTERS = Counters()
FOUR_OF_A_KIND = COUNTERS.event("four_of_a_kind", "four of a kind wins the match", holding="dealt_four")
RONDA = COUNTERS.event("ronda", "a player is dealt three of a kind", holding="dealt_ronda")
LIMPIA = COUNTERS.event("limpia", "a capture empties the table")
RONDA_CAIDA = COUNTERS.event("ronda_caida", "a caída falls on a card of a ronda", label="ronda caída")
CAIDA = COUNTERS.event("caida", "the card just left on the table is matched", label="caída")
CAIDA_LIMPIA = COUNTERS.event("caida_limpia", "one play is both caída and limpia", label="caída y limpia")
DEALT_RONDA = COUNTERS.holding("dealt_ronda", "a deal's first hand holds exactly three of a kind")
DEALT_FOUR = COUNTERS.holding("dealt_four", "a deal's first hand holds four of a kind")
EXPOSED = COUNTERS.detail("exposed", RANKS)  # left on the table for the next player
FELL = COUNTERS.detail("fell", RANKS)
FOR_CAIDA = COUNTERS.source("caída")
FOR_LIMPIA = COUNTERS.source("limpia")
FOR_RONDA = COUNTERS.source("ronda")
FOR_RONDA_CAIDA = COUNTERS.source("ronda caída")
FOR_COUNT = COUNTERS.source("the count")

GAME = Game(
    name="cuarenta",
    about="Capture by matches, sums and runs; the first side to 40 wins.",
    players=(2, 4),
    default_players=4,
    pack=PACK,
    deck=lambda rules: [rank for rank in range(RANKS) for _ in range(4)],
    hand_size=HAND,
    moves=[str(move) for move in MOVES],
    rules=(
        Rule("ronda", 4, "points for a ronda", (4, 2)),
        Rule("caida_limpia", 4, "points for caída and limpia in one play", (4, 2)),
        Rule("count_below", 40, "only a side below this scores in the count", span=(0, 40)),
        Rule("sums", "any", "two: a sum is exactly two cards", ("any", "two")),
        Rule("capture", "must", "may: any card may be left on the table", ("must", "may")),
        Rule("overlook", 0.0, "the chance that a player forgets a run, which the opponents take", span=(0, 1)),
        Rule("recall", 1.0, "the chance that a ronda caída is remembered and claimed", span=(0, 1)),
    ),
    counters=COUNTERS,
    score_unit="points",
    score_swing=8,
    turns=20,
    default_deals=1_000_000,
    deals_per_match=4,
    search_playouts=700,
    partnership=lambda players, rules: True,
    advice_options=ADVICE_OPTIONS,
)
