"""Cangkul, the Indonesian game of following suit or digging for it. Source: pagat.com, inflation/cangkul."""

from ..base.card_names import ENGLISH, ENGLISH_SUITS, INDONESIAN, INDONESIAN_SUITS, NUMBERED
from ..base.counters import Counters
from ..base.description import Aim, Game, Option, Starter
from ..base.notation import FRENCH_SUITS, Pack
from . import ENDING_LAST, RANKS, SUITS
from .house_rules import CangkulRules

STRIDE = 16
HAND = 7
MAX_TRICKS = 1000
DEEPEST_DIG = 12  # digs this deep or deeper are counted together
PACK = Pack(
    ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"),
    FRENCH_SUITS,
    STRIDE,
    [ENGLISH, INDONESIAN, NUMBERED],
    [ENGLISH_SUITS, INDONESIAN_SUITS],
)

COUNTERS = Counters()
DIG = COUNTERS.event("dig", "a player draws at least one card in a turn", most=RANKS * SUITS)
PASS = COUNTERS.event("pass", "a player cannot follow suit, and the stock is empty", most=MAX_TRICKS)
STOCK_OUT = COUNTERS.event("stock_out", "the stock's last card is drawn", of_table=True)
STALLED = COUNTERS.event("stalled", "the deal is drawn after 1,000 tricks", of_table=True)
DEALT_VOID = COUNTERS.holding("dealt_void", "a hand is dealt no card of some suit", most=SUITS - 1)
DEALT_LONGEST = COUNTERS.first_hand("dealt_longest", "the cards in a first hand's longest suit", 2, HAND)
DEALT_HIGH = COUNTERS.first_hand("dealt_high", "a first hand's jacks, queens, kings and aces", 0, HAND)
DIG_DEPTH = COUNTERS.detail("dig_depth", DEEPEST_DIG + 1)
TRICKS_WON = COUNTERS.detail("tricks_won")
WENT_OUT = COUNTERS.detail("went_out")
FOR_CARDS_LEFT = COUNTERS.source("cards_left", "cards left in hand")

_STARTER = '''(view, moves, rng, length=1.0):
    """Follow high. Lead a high card of a long suit."""
    if not view.leading:
        return max(moves)
    return max(moves, key=lambda card: view.rank_of(card) + length * view.length[view.suit_of(card)])
'''

GAME = Game(
    name="cangkul",
    about="Follow suit or dig for it; the first player out of cards wins.",
    players=range(2, 6),
    default_players=4,
    pack=PACK,
    house_rules=CangkulRules,
    deck=lambda rules: list(PACK.names),
    hand_size=HAND,
    moves=[PACK.names.get(card, "") for card in range(SUITS * STRIDE)],
    counters=COUNTERS,
    score_unit="cards left",
    score_swing=4,
    most_score=lambda rules, deals: RANKS * SUITS - 1,
    most_moves=lambda players: MAX_TRICKS * players,
    match_length=lambda rules: 1,
    turns=60,
    default_deals=1_000_000,
    deals_per_match=1,
    search_playouts=300,
    training_moves=50_000_000,
    critic_trust=0.1,
    starter=Starter(_STARTER),
    lowest_wins=True,
    aim=lambda rules, unit: Aim.NOT_LOSING if rules.ending == ENDING_LAST else Aim.WIN,
    advice_options={
        "trick": Option('the cards already in this trick, in order, with "pass" for a pass'),
        "seen": Option("cards set aside from earlier tricks"),
        "hands": Option("how many cards each other player holds, from the next player on"),
        "stock": Option("how many cards are in the stock", lists=False),
        "picked_up": Option("cards picked up and still held, as 1:5S 7S, 2:KH (0 is you, 1 the next player)"),
        "voids": Option("suits that others are known to lack, as 1:H,3:S (1 is the next player)"),
    },
)
