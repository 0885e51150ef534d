"""Cuajo, the Philippine rummy played with 112 Spanish cards. Source: pagat.com, rummy/cuajo."""

from ..base.card_names import ENGLISH, FILIPINO, SPANISH
from ..base.counters import Counters, Sequel
from ..base.description import Aim, Game, Option, Starter
from ..base.notation import Pack
from . import CARDS, RANKS
from .house_rules import CuajoRules

HAND = 15
MAX_DISCARDS = 400
WAIT_BAND, WAIT_BANDS = 3, 7  # purros are counted by their live cards: 0-2, 3-5, ... 18 or more
PACK = Pack(
    ("A", "3", "4", "5", "J", "H", "K"),
    {"o": "coins", "c": "cups", "e": "swords", "b": "batons"},
    RANKS,
    [ENGLISH, SPANISH, FILIPINO, {"J": "10", "H": "q 11 horse knight caballo", "K": "12"}],
    [
        {
            "o": "coins coin oros oro",
            "c": "cups cup copas copa kopas kopa",
            "e": "swords sword espadas espada ispada",
            "b": "batons baton bastos basto",
        }
    ],
)

COUNTERS = Counters()
PURRO = COUNTERS.event(
    "purro",
    "a player becomes purro: one card from winning",
    most=MAX_DISCARDS // 8,
    timed=True,
    sequels=(Sequel("then_wins", "goes on to win", "purro_won"), Sequel("then_lost", "is lost", "purro_lost")),
)
PURRO_LOST = COUNTERS.event("purro_lost", "a purro player is no longer ready", most=MAX_DISCARDS // 8)
DEALT_READY = COUNTERS.event("dealt_ready", "a non-dealer's 15 dealt cards are ready", holding="dealt_ready")
DEALT_COMPLETE = COUNTERS.event("dealt_complete", "the dealer's 16 cards are complete", holding="dealt_complete")
SECRET_LAID = COUNTERS.event("secret", "a secret is laid", most=4)
SOWEE_SECRET = COUNTERS.event("sowee_secret", "the three copies of the sowee are laid")
WIN_DRAWN = COUNTERS.event("win_drawn", "a player draws the winning card")
WIN_CLAIMED = COUNTERS.event("win_claimed", "a purro player claims another's draw")
WIN_TAKEN = COUNTERS.event("win_taken", "a player wins with the previous discard")
PORBIS = COUNTERS.event("porbis", "the winner has no king, or only one, in a run")
STOCK_OUT = COUNTERS.event("stock_out", "the deal is drawn with the stock empty", of_table=True)
STALLED = COUNTERS.event("stalled", "the deal is drawn: no discard is possible, or 400 were made", of_table=True)
READY_HAND = COUNTERS.holding("dealt_ready", "a non-dealer's 15 dealt cards are ready", whose="others")
COMPLETE_HAND = COUNTERS.holding("dealt_complete", "the dealer's 16 cards are complete", whose="dealer")
DEALT_SECRET = COUNTERS.holding("dealt_secret", "a non-dealer's 15 dealt cards hold a secret", whose="others")
DEALT_KINGS = COUNTERS.holding("dealt_kings", "a non-dealer's 15 dealt cards hold kings", most=HAND, whose="others")
DEALT_DISTANCE = COUNTERS.first_hand("dealt_distance", "a first hand's distance, in cards from complete", 0, HAND + 1)
DEALT_LIVE = COUNTERS.first_hand(
    "dealt_live",
    "the live cards that would help a first hand; the dealer's after its best discard",
    0,
    4 * CARDS - HAND - 1,
)
PURRO_WON = COUNTERS.detail("purro_won")
WAITS = COUNTERS.detail("waits", WAIT_BANDS)
WAITS_WON = COUNTERS.detail("waits_won", WAIT_BANDS)
FOR_KINGS = COUNTERS.source("kings", "kings")
FOR_DRAWN = COUNTERS.source("drawn", "the bonus for drawing")
FOR_BOTH = COUNTERS.source("both", "the bonus for both conditions")
FOR_SOWEE = COUNTERS.source("sowee", "the bonus for the sowee")
FOR_COMPANIONS = COUNTERS.source("companions", "the bonus for the winning card")
FOR_NEITHER = COUNTERS.source("neither", "the lowest bonus")
FOR_PORBIS = COUNTERS.source("porbis", "porbis")
FOR_SECRETS = COUNTERS.source("secrets", "secrets")


_STARTER = '''(view, moves, rng, lay_secrets=True):
    """Take what helps, and discard so as to keep the most live cards that would help."""
    if view.drawing:
        return TAKE if view.helps(view.offer) else DRAW
    if view.locking:
        return min(moves, key=lambda card: view.distance_after(card))
    for secret in view.secrets:
        if lay_secrets and view.distance_after(secret) <= view.distance:
            return secret
    return max(view.best_discards, key=lambda card: view.outs_after(card))
'''


def _most_cents(rules: CuajoRules, deals: int) -> int:
    bonus = max(rules.bonus_drawn, rules.bonus_both, rules.bonus_card, rules.bonus_sowee, rules.bonus_neither)
    return deals * 2 * (4 * rules.secret + max(rules.porbis, 4 * rules.king_of_coins + 12 * rules.king + bonus))


GAME = Game(
    name="cuajo",
    about="Partnership rummy for money: complete 16 cards, calling purro when one card short.",
    players=(4,),
    default_players=4,
    pack=PACK,
    house_rules=CuajoRules,
    deck=lambda rules: [card for card in range(CARDS) for _ in range(4)],
    hand_size=HAND,
    moves=[*(f"{verb} {name}" for verb in ("discard", "secret") for name in PACK.names.values()), "draw", "take"],
    moves_while={"locking": [f"lock {name}" for name in PACK.names.values()]},
    counters=COUNTERS,
    score_unit="cents",
    score_swing=500,
    most_score=_most_cents,
    most_moves=lambda players: 2 * MAX_DISCARDS + 5 * players,
    turns=50,
    default_deals=200_000,
    deals_per_match=10,
    match_length=lambda rules: rules.length,
    search_playouts=120,
    training_moves=35_000_000,
    starter=Starter(_STARTER, "from montecarlo.games.cuajo import DRAW, TAKE\n"),
    search_caution=2.0,
    partnership=lambda players, rules: True,
    for_money=True,
    aim=lambda rules, unit: Aim.MONEY,
    seat_wins=("win_drawn", "win_claimed", "win_taken"),
    dealer_extra=1,
    turned_card="sowee",
    advice_options={
        "sowee": Option("the card turned up"),
        "offer": Option("with 15 cards, the discard on offer"),
        "seen": Option("cards discarded and not taken, other than those in --discarded"),
        "discarded": Option("who discarded what, taken or not, as 1:4c 5e, 2:Ao (0 is you, 1 the next player)"),
        "took": Option("who took which discards, likewise"),
        "laid": Option("who else has laid secrets, once for each, as 1:secret,3:sowee"),
        "stock": Option("how many cards are in the stock", lists=False),
        "secrets": Option("the secrets that you have laid, one card for each"),
        "locked": Option("the card that you locked"),
        "purro": Option("who is purro, as 0,2 (0 is you, 1 the next player)"),
        "penalty": Option("how many penalised turns you have left, this one included", lists=False),
    },
)
