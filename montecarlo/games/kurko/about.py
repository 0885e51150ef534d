"""Kurko, the Finnish game of avoiding the last trick. Source: pagat.com, last/cucumber."""

from ..base.card_names import ENGLISH, ENGLISH_SUITS, FINNISH, FINNISH_SUITS, NUMBERED
from ..base.counters import Counters
from ..base.description import Aim, Game, Option, Starter
from ..base.notation import Pack
from . import ACE, LAST_ACE_HIGH, RANKS, TIES_LAST, TRICKS
from .house_rules import KurkoRules

PACK = Pack(
    ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"),
    rank_names=[ENGLISH, FINNISH, NUMBERED, {"A": "joker jokeri"}],
    suit_names=[ENGLISH_SUITS, FINNISH_SUITS],
)

COUNTERS = Counters()
LAST_TRICK = COUNTERS.event("last_trick", "a player is penalised for the sixth trick")
FORCED_LOW = COUNTERS.event("forced_low", "in tricks 1 to 5, a follower holds nothing high enough", most=TRICKS - 1)
ACE_LAST = COUNTERS.event("ace_last", "an ace is played to the sixth trick")
DEALT_ACES = COUNTERS.holding("dealt_aces", "a hand is dealt aces, as which any jokers count", most=TRICKS)
DEALT_LOWEST = COUNTERS.first_hand("dealt_lowest", "a first hand's lowest card: J is 11, and the ace 14", 2, RANKS + 1)
DEALT_HIGHEST = COUNTERS.first_hand("dealt_highest", "a first hand's highest card, likewise", 2, RANKS + 1)
FOR_LAST_TRICK = COUNTERS.source("last_trick", "the last trick")


def _deck(rules: KurkoRules) -> list[int]:
    return [rank for rank in range(RANKS) for _ in range(4)] + [ACE] * rules.jokers


def _conflict(players: int, rules: KurkoRules) -> str:
    return "nine players need jokers=2 or more" if TRICKS * players > len(_deck(rules)) else ""


_STARTER = '''(view, moves, rng, keep_ace=True):
    """Play high, but keep one ace for the last trick, where it is lowest."""

    def worth(rank):
        if keep_ace and rank == ACE and view.hand[ACE] == 1:
            return -1
        return rank

    return max(moves, key=worth)
'''

GAME = Game(
    name="kurko",
    about="Six tricks without suits; whoever wins the last one is penalised.",
    players=range(2, 10),
    default_players=4,
    pack=PACK,
    house_rules=KurkoRules,
    deck=_deck,
    hand_size=TRICKS,
    moves=PACK.ranks,
    counters=COUNTERS,
    score_unit="penalty points",
    score_swing=8,
    most_score=lambda rules, deals: deals * (14 if rules.last_ace == LAST_ACE_HIGH else 13),
    most_moves=lambda players: TRICKS * players,
    turns=TRICKS,
    default_deals=1_000_000,
    deals_per_match=15,
    search_playouts=400,
    training_moves=80_000_000,
    target=lambda rules: rules.limit,
    starter=Starter(_STARTER, "from montecarlo.games.kurko import ACE\n"),
    lowest_wins=True,
    conflict=_conflict,
    aim=lambda rules, unit: Aim.WIN if unit == "match" else Aim.LOW_PENALTY,
    one_loser=lambda rules: rules.ties == TIES_LAST,
    advice_options={
        "trick": Option("the cards already in this trick, in order"),
        "tricks": Option("earlier tricks, up to the last one, each in the order played"),
        "seen": Option("any other cards played to earlier tricks"),
    },
)
