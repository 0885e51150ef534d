"""A Cangkul position as a player types it, and what a move would do there."""

from ...core.errors import InputError
from ...core.text import listed, plural
from ..situation import Situation
from . import ENDING_LAST
from .about import HAND, PACK, STRIDE
from .rules import CARDS, State
from .view import View


def _as_set(cards: list[int]) -> int:
    return sum(1 << card for card in cards)


def _suit(word: str) -> int:
    by_name = [suit for suit, name in enumerate(PACK.suits.values()) if word.lower() in (name, name[:-1])]
    card = PACK.find("2" + word)
    if card is None and not by_name:
        raise InputError(f"--voids: {word!r} is not a suit. Suits are {listed(PACK.suits)}.")
    return by_name[0] if card is None else card // STRIDE


def read(typed: Situation, state: State) -> None:
    hand, trick, seen = typed.hand(CARDS), typed.cards("trick", typed.players - 1), typed.cards("seen")
    typed.check_copies(hand, trick, seen)
    if len({card // STRIDE for card in trick}) > 1:
        raise InputError("The cards of a trick are all of one suit.")
    if trick and all(card // STRIDE != trick[0] // STRIDE for card in hand):
        raise InputError("You cannot follow suit, so there is nothing to choose: dig, or pass if the stock is empty.")
    me = len(trick)
    others = [(me + later) % typed.players for later in range(1, typed.players)]
    hidden = CARDS - len(hand) - len(trick) - len(seen)
    sizes = typed.numbers("hands", len(others), int(state.rules.ending != ENDING_LAST), CARDS)
    if sizes is None:
        sizes = [max(1, min(min(len(hand), HAND) - (seat < me), hidden // len(others))) for seat in others]
        typed.assumed.append(f"the others hold {listed(sizes)} cards")
    if not any(sizes):
        raise InputError("If all the others are out, the deal is over.")
    if sum(sizes) > hidden:
        raise InputError(f"The others cannot hold {sum(sizes)} cards: only {hidden} are unaccounted for.")
    most_in_stock = min(CARDS - HAND * typed.players, hidden - sum(sizes))
    stock = typed.number("stock", 0, most_in_stock)
    if stock is None:
        stock = most_in_stock
        typed.assumed.append(f"the stock has {plural(stock, 'card')}")

    if aside := hidden - sum(sizes) - stock:
        typed.assumed.append(f"{plural(aside, 'card')} already played could have been any")

    state.start_trick(0)
    for seat, card in enumerate(trick):
        state.add_to_trick(seat, card)
    state.turn, state.holders = me, 1 + sum(map(bool, sizes))
    state.next_place, state.seen = CARDS - stock, _as_set(seen + trick)
    state.seats[me].hand = _as_set(hand)
    for seat, size in zip([me, *others], [len(hand), *sizes], strict=True):
        state.known[seat].hold(size)
    for later, suit in typed.by_player("voids", "1:H"):
        if not later and any(card // STRIDE == _suit(suit) for card in hand):
            raise InputError(f"You hold a card of the suit {suit}, so you are not void in it.")
        state.known[(me + later) % typed.players].lack(_suit(suit), state.next_place)
    typed.assumed.append("nobody has passed in this trick" if trick else "you lead")
    if typed.given("score"):
        raise InputError("A Cangkul match is one deal, so there is no --score.")


def describe(view: View, move: int) -> str:
    if view.leading:
        return f"leads, with {plural(view.higher_out(move), 'higher card')} not seen"
    return "heads the trick" if move > view.top else "stays under"
