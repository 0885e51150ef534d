"""A Cuajo position as a player types it, and what a move would do there."""

from ...core.errors import InputError
from ...core.text import listed, plural
from ...jit.bitset import BitSet
from ..base.counters import NONE
from ..base.typed_position import AlreadyWonError, TypedPosition
from . import DRAW, INFINITE, SECRET
from .about import HAND, PACK
from .cards import ALL_CARDS, KINGS
from .distance.hand import Hand
from .history import History
from .payouts import payouts_of
from .rules import DISCARDING, DRAWING, LOCKING, SEATS, STOCK, Public, State
from .view import View


def _read_hand(typed: TypedPosition, hand: Hand, sowee: int, elsewhere: list[int]) -> None:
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


def _read_offer(typed: TypedPosition, hand: Hand, offer: list[int], state: State) -> int:
    if offer and (hand.size > HAND or KINGS >> offer[0] & 1):
        raise InputError("--offer is the previous discard, so it is no king, and goes with a hand of 15.")
    if offer or hand.size > HAND:
        return offer[0] if offer else NONE
    live = [card for card in PACK.names if (ALL_CARDS & ~KINGS) >> card & 1 and state.live(state.turn, hand, card)]
    card = min(live, key=lambda card: (hand.helpful() >> card & 1, hand.counts[card]))
    state.exposed[card] += 1
    typed.assumed.append(f"the discard on offer is the {PACK.in_words([card])} (see --offer)")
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


def read(typed: TypedPosition, state: State) -> None:
    sowee, offer, seen = typed.cards("sowee", 1), typed.cards("offer", 1), typed.cards("seen", STOCK)
    if not sowee:
        raise InputError("Advice in Cuajo needs --sowee, the card turned up.")
    if any(KINGS >> card & 1 for card in seen):
        raise InputError("--seen lists discards, and a king is never discarded.")
    hand, history = Hand(), History.read(typed)
    if len(seen := seen + history.dead) > STOCK:
        raise InputError(f"At most {STOCK} discards can have gone untaken, not {len(seen)}.")
    _read_hand(typed, hand, sowee[0], offer + seen + history.with_others)
    state.sowee, (state.stock, state.discards) = sowee[0], _read_progress(typed, hand, len(seen))
    me = state.turn = (state.dealer + state.discards) % SEATS
    state.seats[me] = hand
    history.write(state)
    untold = ["shown no cards"] * (not typed.given("took")) + ["laid no secrets"] * (not typed.given("laid"))
    typed.assumed += [f"the others have {listed(untold)}"] * bool(untold)
    for card in offer + seen:
        state.exposed[card] += 1
    state.offer = _read_offer(typed, hand, offer, state)
    lock_due = hand.laid >> sowee[0] & 1 and hand.locked == NONE
    state.phase = DRAWING if hand.size == HAND else LOCKING if lock_due else DISCARDING

    state.purro = sum({1 << (me + later) % SEATS for later, _ in typed.by_player("purro", "2")})
    if not typed.given("purro"):
        typed.assumed.append("nobody is purro")
    state.known[me].penalised = typed.number("penalty", 0, state.rules.penalty) or 0
    if state.purro >> me & 1 and (state.known[me].penalised or not _could_be_purro(hand)):
        raise InputError("You cannot be purro while penalised, or unless 15 of your cards are ready.")
    if hand.laid and (hand.discardable_count() < 1 or (lock_due and not hand.locks())) and hand.size > HAND:
        raise InputError("A secret may be laid only if a discard remains possible after it, and after any lock.")
    if hand.distance == 0 and not state.known[me].penalised:
        raise AlreadyWonError(payouts_of(state, hand), View(Public.copy_of(state), hand, state.chairs[me]), typed.echo)
    if hand.size > HAND and not hand.discards():
        raise InputError("That hand has no card that may be discarded: the deal is drawn.")
    for seat in range(SEATS):
        state.known[seat].draws = (STOCK - state.stock) // SEATS
        state.known[seat].would_have_called = state.discards > (seat + 1) % SEATS
    typed.set_scores(state)
    if state.is_match:
        typed.assumed.append(f"this is the first of {plural(state.rules.length, 'deal')} left (see the length rule)")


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
        else f"distance {distance}; {plural(len(helpful), 'kind')} help{'s' * (len(helpful) == 1)}"
    )
    return f"{wants} ({view.outs_after(move)} live)"
