"""Porrazo, the Mexican fishing game of blows and counter-blows. Source: pagat.com, fishing/porrazo."""

from ..base.card_names import ENGLISH, ENGLISH_SUITS, SPANISH, SPANISH_SUITS
from ..base.counters import Counters
from ..base.description import Game, Option, Starter
from ..base.notation import Pack
from ..fishing import ADVICE_OPTIONS
from . import COUNT_OVER26, RANKS
from .house_rules import PorrazoRules

HAND = 3
TENDIDO_CARDS = 4


def batches_for(players: int) -> int:
    return (4 * RANKS - TENDIDO_CARDS) // (HAND * players)


MOST_BATCHES = batches_for(2)
PACK = Pack(
    ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"),
    rank_names=[ENGLISH, SPANISH],
    suit_names=[ENGLISH_SUITS, SPANISH_SUITS],
)

COUNTERS = Counters()
RONDA = COUNTERS.event("ronda", "a player announces a pair", most=MOST_BATCHES, holding="dealt_ronda")
RONDINE = COUNTERS.event("rondine", "a player announces three of a kind", most=MOST_BATCHES, holding="dealt_rondine")
PORRAZO = COUNTERS.event("porrazo", "the card just left on the table is captured", most=HAND * MOST_BATCHES)
COUNTER_PORRAZO = COUNTERS.event("counter_porrazo", "a porrazo is answered with the third card", most=RANKS)
SAN_BENITO = COUNTERS.event("san_benito", "the fourth card follows a counter, and wins the match", label="San Benito")
LIMPIA = COUNTERS.event("limpia", "emptying the table is scored", most=HAND * MOST_BATCHES)
PLAYED_IN_PLACE = COUNTERS.event("in_place", "an A, 2, 3 or 4 makes the table that many cards", most=16)
TENDIDO_SCORED = COUNTERS.event("tendido_scored", "the dealer's tendido scores")
DEALT_RONDA = COUNTERS.holding("dealt_ronda", "a deal's first hand holds exactly a pair")
DEALT_RONDINE = COUNTERS.holding("dealt_rondine", "a deal's first hand holds three of a kind")
DEALT_PAIRS = COUNTERS.first_hand("dealt_pairs", "the ranks of which a first hand has two or more", 0, 1)
DEALT_FACES = COUNTERS.first_hand("dealt_faces", "a first hand's jacks, queens and kings", 0, HAND)
TENDIDO_LAID = COUNTERS.detail("tendido_laid", MOST_BATCHES)
TENDIDO_POINTS = COUNTERS.detail("tendido_points", MOST_BATCHES)
TAKEN = COUNTERS.detail("taken")
FOR_TENDIDO = COUNTERS.source("tendido", "the tendido")
FOR_RONDA = COUNTERS.source("ronda", "the best announcement")
FOR_IN_PLACE = COUNTERS.source("in_place", "a card in place")
FOR_LIMPIA = COUNTERS.source("limpia", "limpia")
FOR_PORRAZO = COUNTERS.source("porrazo", "porrazo")
FOR_COUNTER = COUNTERS.source("counter", "counter porrazo")
FOR_COUNT = COUNTERS.source("count", "the count")


def _conflict(players: int, rules: PorrazoRules) -> str:
    if rules.teams and players != 4:
        return "teams=true needs four players"
    if rules.count == COUNT_OVER26 and players != 2 and not rules.teams:
        return "count=over26 needs two sides: two players, or teams=true"
    return ""


_STARTER = '''(view, moves, rng, full_table=6):
    """Lay the tendido on a full table. Score and capture; otherwise leave the rank most often seen."""
    if view.choosing_tendido:
        return TENDIDO if view.table_size >= full_table else WAIT

    def worth(move):
        gain = 100 * view.is_san_benito(move) + view.points(move) + view.captures(move)
        return gain - 0.1 * view.unseen[view.rank_of(move)]

    return max(moves, key=worth)
'''

GAME = Game(
    name="porrazo",
    about="Capture by rank and run, with porrazos, counters and the dealer's tendido; first to 61.",
    players=range(2, 6),
    default_players=2,
    pack=PACK,
    house_rules=PorrazoRules,
    deck=lambda rules: [rank for rank in range(RANKS) for _ in range(4)],
    hand_size=HAND,
    moves=[*PACK.ranks, *(f"{rank} in place" for rank in PACK.ranks[:4]), "tendido", "wait"],
    counters=COUNTERS,
    score_unit="points",
    score_swing=10,
    most_score=lambda rules, deals: rules.target - 1 + 2 * 4 * RANKS,  # no one award comes to two points a card
    most_moves=lambda players: (HAND * players + 1) * batches_for(players),
    turns=HAND * MOST_BATCHES,
    default_deals=1_000_000,
    deals_per_match=4,
    search_playouts=250,
    training_moves=50_000_000,
    critic_trust=0.2,
    target=lambda rules: rules.target,
    starter=Starter(_STARTER, "from montecarlo.games.porrazo import TENDIDO, WAIT\n"),
    partnership=lambda players, rules: rules.teams,
    conflict=_conflict,
    advice_options={
        **ADVICE_OPTIONS,
        "porrazo": Option("the rank of a porrazo just made; twice if it was countered"),
        "tendido": Option("laid or due", lists=False),
    },
)
