"""A Cuajo position as a player types it, and what a move would do there."""

import ctypes

from ...core.errors import InputError
from ...core.text import listed, plural
from ...jit.bitset import BitSet
from ...kit.counters import NONE
from ...kit.typed_position import AlreadyWonError, Piles, PositionOption, Takes, TypedPosition
from . import DRAW, INFINITE, SECRET, TAKE
from .cards import ALL_CARDS, HAND, KINGS, PACK
from .distance.hand import Hand
from .history import History
from .outs import live
from .payouts import payouts_of
from .rules import SEATS, STOCK, Cuajo
from .view import View

OPTIONS = {
    "sowee": PositionOption("the card turned up", "the sowee", main=True),
    "offer": PositionOption("with 15 cards, the discard on offer", "on offer", main=True),
    "seen": PositionOption("cards discarded and not taken, other than those in --discarded", "discarded", main=True),
    "discarded": PositionOption(
        "who discarded what, taken or not, as 1:4c 5e, 2:Ao (0 is you, 1 the next player)",
        "discards that you can put a name to",
        by_player="all",
    ),
    "took": PositionOption("who took which discards, likewise", "discards taken", by_player="all"),
    "laid": PositionOption(
        "who else has laid secrets, once for each, as 1:secret,3:sowee",
        "has laid",
        Takes.WORDS,
        {"secret": "a secret", "sowee": "the sowee secret"},
        "others",
    ),
    "stock": PositionOption("how many cards are in the stock", "cards in the stock", Takes.NUMBER),
    "secrets": PositionOption("the secrets that you have laid, one card for each", "your secrets, one card for each"),
    "locked": PositionOption("the card that you locked", "the card that you locked"),
    "purro": PositionOption(
        "who is purro, as 0,2 (0 is you, 1 the next player)", "has called", Takes.WORDS, {"": "purro"}, "all"
    ),
    "penalty": PositionOption(
        "how many penalised turns you have left, this one included", "your penalised turns left", Takes.NUMBER
    ),
}


def _read_hand(typed: TypedPosition, hand: Hand, sowee: int, elsewhere: list[int]) -> list[list[int]]:
    """Returns the cards in hand, those laid, and the one locked."""
    cards, secrets, locked = typed.hand(HAND + 1), typed.cards("secrets", 4), typed.cards("locked", 1)
    laid = [card for card in secrets for _ in range(4 - (card == sowee))]
    typed.check_copies(cards, laid, locked, elsewhere, [sowee])
    owned = cards + laid + locked
    if len(owned) not in (HAND, HAND + 1):
        raise InputError(f"A Cuajo hand has 15 or 16 cards, with any --secrets and --locked card, not {len(owned)}.")
    if bool(locked) != (sowee in secrets) and (locked or len(owned) == HAND):
        raise InputError("A sowee secret in --secrets goes with one --locked card.")
    hand.empty(sowee)
    for card in owned:
        hand.add(card)
    for card in secrets:
        hand.lay(card)
    for card in locked:
        hand.lock(card)
    hand.appraise()
    return [cards, laid, locked]


def _read_offer(typed: TypedPosition, hand: Hand, offer: list[int], game: Cuajo) -> int:
    if offer and (hand.size > HAND or KINGS >> offer[0] & 1):
        raise InputError("--offer is the previous discard, so it is no king, and goes with a hand of 15.")
    if offer or hand.size > HAND:
        return offer[0] if offer else NONE
    possible = [card for card in BitSet(ALL_CARDS & ~KINGS) if live(game, game.turn, card)]
    card = min(possible, key=lambda card: (hand.helpful() >> card & 1, hand.counts[card]))
    game.exposed += card
    game.discards._put(card)
    typed.assumed.append(f"the discard on offer is the {PACK.in_words([card])}")
    return card


def _read_progress(typed: TypedPosition, hand: Hand, seen: int) -> tuple[int, int]:
    """The stock, and the fewest discards that fit: one for each draw, and one for each turn that is known of."""
    drawing = hand.size == HAND
    if drawing and seen == STOCK:
        raise InputError(f"After {STOCK} discards that were not taken the stock is empty, and the deal is drawn.")
    callers = {later for later, _ in typed.by_player("purro", "2")}
    had_a_turn = callers | ({0} if typed.number("penalty", 0, 9) or (hand.size == HAND and hand.laid) else set())
    turns = max((SEATS - later for later in had_a_turn), default=0)
    stock = typed.number("stock", int(drawing), STOCK - seen)
    if stock is None:
        stock = STOCK - max(seen, turns - drawing)
        typed.assumed.append(f"the stock has {stock} cards")
    return stock, max(STOCK - stock + drawing, turns)


def _could_be_purro(hand: Hand) -> bool:
    """Whether it was ready after the last discard, before any card was picked up or laid."""
    if hand.size == HAND:
        return hand.distance == 1
    before = Hand()
    for picked_up in BitSet(hand.owned_cards()):
        before.empty(hand.sowee)
        for card in BitSet(hand.owned_cards()):
            for _ in range(hand.owned(card) - (card == picked_up)):
                before.add(card)
        before.appraise()
        if before.distance == 1:
            return True
    return False


def read(typed: TypedPosition, game: Cuajo) -> None:
    sowee, offer, seen = typed.cards("sowee", 1), typed.cards("offer", 1), typed.cards("seen", STOCK)
    if not sowee:
        raise InputError("Advice in Cuajo needs --sowee, the card turned up.")
    if any(KINGS >> card & 1 for card in seen):
        raise InputError("--seen lists discards, and a king is never discarded.")
    hand, history = Hand(), History.read(typed)
    if len(seen := seen + history.dead) > STOCK:
        raise InputError(f"At most {STOCK} discards can have gone untaken, not {len(seen)}.")
    zones = _read_hand(typed, hand, sowee[0], offer + seen + history.with_others)
    game.sowee, (game._public.stock, game.discards_made) = sowee[0], _read_progress(typed, hand, len(seen))
    me = game.turn = (game.dealer + game.discards_made) % SEATS
    ctypes.pointer(game.sorted[me])[0] = hand
    for zone, cards in zip(
        (game.hand[me], game.laid[me], game.locked[me], game.turned, game.discards),
        [*zones, sowee, offer + seen],
        strict=True,
    ):
        zone._put(PACK.of(cards))
    history.write(game)
    untold = [
        words for name, words in (("took", "shown no cards"), ("laid", "laid no secrets")) if not typed.given(name)
    ]
    if untold:
        typed.assumed.append(f"the others have {listed(untold)}")
    game.exposed += PACK.of(offer + seen)
    game.offer = _read_offer(typed, hand, offer, game)
    lock_due = hand.laid >> sowee[0] & 1 and hand.locked == NONE
    game.phase = "drawing" if hand.size == HAND else "locking" if lock_due else "discarding"

    game.purro = BitSet({game.after(me, later) for later, _ in typed.by_player("purro", "2")})
    if not typed.given("purro"):
        typed.assumed.append("nobody is purro")
    game.penalised[me] = typed.number("penalty", 0, game.rules.penalty) or 0
    if me in game.purro and (game.penalised[me] or not _could_be_purro(hand)):
        raise InputError("You cannot be purro while penalised, or unless 15 of your cards are ready.")
    if hand.laid and (hand.discardable_count() < 1 or (lock_due and not hand.locks())) and hand.size > HAND:
        raise InputError("A secret may be laid only if a discard remains possible after it, and after any lock.")
    if hand.distance == 0 and not game.penalised[me]:
        raise AlreadyWonError(payouts_of(game), typed.game.view_of(game._state, me), typed.echo)
    if hand.size > HAND and not hand.discards():
        raise InputError("That hand has no card that may be discarded: the deal is drawn.")
    for seat in range(SEATS):
        game.draws[seat] = (STOCK - game.stock) // SEATS
        game.would_have_called[seat] = game.discards_made > (seat + 1) % SEATS
    typed.set_scores(game)
    if game.is_match:
        typed.assumed.append(f"this is the first of {plural(game.rules.length, 'deal')} left (see the length rule)")


def carry_over(piles: Piles, view: View, move: int) -> None:
    if move in (DRAW, TAKE):
        piles.move(piles["offer"], "offer", "seen" if move == DRAW else "hand")
    elif move >= SECRET:
        piles["hand"] = [card for card in piles["hand"] if card != move - SECRET]
        piles["secrets"].append(move - SECRET)
    else:
        piles.move([move], "hand", "locked" if view.locking else "seen")


def describe(view: View, move: int) -> str:
    distance = view.distance_after(move)
    if distance in (0, INFINITE):
        return "completes the hand" if distance == 0 else "can never be completed"
    if move != DRAW and (move >= SECRET or view.locking):
        return f"distance {distance}"
    helpful = view.helpful_after(move)
    wants = (
        f"ready: waits for {PACK.write(helpful)}"
        if distance == 1
        else f"distance {distance}; {plural(len(helpful), 'kind')} help{'s' if len(helpful) == 1 else ''}"
    )
    return f"{wants} ({view.outs_after(move)} live)"
