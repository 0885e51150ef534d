"""Kurko, the Finnish game of avoiding the last trick. Source: pagat.com, last/cucumber."""

from ..base.counters import Counters
from ..base.description import Aim, Game, Option, Rule, Rules
from ..base.notation import Pack
from . import ACE, RANKS, TRICKS

PACK = Pack(("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"), aliases={"joker": "A"})

COUNTERS = Counters()
LAST_TRICK = COUNTERS.event("last_trick", "a player is penalised for the sixth trick")
FORCED_LOW = COUNTERS.event("forced_low", "in tricks 1 to 5, a follower holds nothing high enough")
ACE_LAST = COUNTERS.event("ace_last", "an ace is played to the sixth trick")
DEALT_ACES = COUNTERS.holding("dealt_aces", "a hand is dealt aces or jokers", most=TRICKS)
LOWEST_DEALT = COUNTERS.detail("lowest_dealt", RANKS)
FOR_LAST_TRICK = COUNTERS.source("the last trick")


def _deck(rules: Rules) -> list[int]:
    return [rank for rank in range(RANKS) for _ in range(4)] + [ACE] * rules["jokers"]


def _conflict(players: int, rules: Rules) -> str:
    return "nine players need jokers=2 or more" if TRICKS * players > len(_deck(rules)) else ""


GAME = Game(
    name="kurko",
    about="Six tricks without suits; whoever wins the last one is penalised.",
    players=range(2, 10),
    default_players=4,
    pack=PACK,
    deck=_deck,
    hand_size=TRICKS,
    moves=PACK.ranks,
    rules=(
        Rule("jokers", 2, "jokers in the pack, each an ace in every way", span=(0, 3)),
        Rule("limit", 30, "the match ends when at most one player is under this"),
        Rule("follow", "beat", "free: the lowest card is always legal too", ("beat", "free")),
        Rule("ties", "last", "all: everyone whose last card equals the highest is penalised", ("last", "all")),
        Rule("last_ace", "low", "high: aces stay highest in the sixth trick, and cost 14", ("low", "high")),
    ),
    counters=COUNTERS,
    score_unit="penalty points",
    score_swing=8,
    turns=TRICKS,
    default_deals=1_000_000,
    deals_per_match=15,
    search_playouts=2000,
    lowest_wins=True,
    conflict=_conflict,
    aim=lambda rules, unit: Aim.WIN if unit == "match" else Aim.LOW_PENALTY,
    one_loser=lambda rules: rules["ties"] == "last",
    advice_options={
        "trick": Option("the cards already in this trick, in order"),
        "seen": Option("cards played to earlier tricks"),
    },
)
