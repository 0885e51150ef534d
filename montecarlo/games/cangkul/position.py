"""A Cangkul position as a player types it, and what a move would do there."""

from collections.abc import Sequence

from ...core.errors import InputError
from ...core.text import listed, plural
from ..base.typed_position import TypedPosition
from . import ENDING_LAST, RANKS, SUITS
from .about import PACK, STRIDE
from .card_count import CardCount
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


def _read_sizes(typed: TypedPosition, count: CardCount) -> tuple[Sequence[int], int]:
    """Of the other hands and of the stock."""
    held = typed.numbers("hands", len(count.others), int(not count.may_be_out), CARDS)
    left = typed.number("stock", 0, count.full_stock)
    if held and not any(held):
        raise InputError("If all the others are out, the deal is over.")
    dug = bool(count.voids.keys() - {count.me})
    if dug and left == count.full_stock:
        raise InputError("While the stock is whole nobody has dug, so nobody else is known to lack a suit.")
    faults = []
    for sizes, stock in count.layouts(held, left):
        if not (dug and stock == count.full_stock):
            faults.append(count.fault(sizes, stock))
            if not faults[-1]:
                break
    else:
        reason = faults[0] if faults else count.shortage
        raise InputError(f"Those hands and that stock are impossible: {reason}.")
    typed.assumed += [f"the others hold {listed(sizes)} cards"] * (held is None)
    typed.assumed += [f"the stock has {plural(stock, 'card')}"] * (left is None)
    if aside := count.hidden - sum(sizes) - stock:
        typed.assumed.append(f"{plural(aside, 'card')} already played could have been any")
    return sizes, stock


def read(typed: TypedPosition, state: State) -> None:
    hand, trick, seen = typed.hand(CARDS), typed.cards("trick", typed.players - 1), typed.cards("seen")
    typed.check_copies(hand, trick, seen)
    if len({card // STRIDE for card in trick}) > 1:
        raise InputError("The cards of a trick are all of one suit.")
    if trick and all(card // STRIDE != trick[0] // STRIDE for card in hand):
        raise InputError("You cannot follow suit, so there is nothing to choose: dig, or pass if the stock is empty.")
    voids: dict[int, set[int]] = {}
    for later, suit in typed.by_player("voids", "1:H"):
        if not later and any(card // STRIDE == _suit(suit) for card in hand):
            raise InputError(f"You hold a card of the suit {suit}, so you are not void in it.")
        voids.setdefault((len(trick) + later) % typed.players, set()).add(_suit(suit))
    unseen = [RANKS - sum(card // STRIDE == suit for card in hand + trick + seen) for suit in range(SUITS)]
    count = CardCount(typed.players, len(trick), len(hand), seen, unseen, voids, state.rules.ending == ENDING_LAST)
    me, others, (sizes, stock) = count.me, count.others, _read_sizes(typed, count)

    state.start_trick(0)
    for seat, card in enumerate(trick):
        state.add_to_trick(seat, card)
    state.turn, state.holders = me, 1 + sum(map(bool, sizes))
    state.next_place, state.seen = CARDS - stock, _as_set(seen + trick)
    state.seats[me].hand = _as_set(hand)
    for seat, size in zip([me, *others], [len(hand), *sizes], strict=True):
        state.known[seat].hold(size)
        for lacked in voids.get(seat, ()):
            state.known[seat].lack(lacked, state.next_place)
    typed.assumed.append("nobody has passed in this trick" if trick else "you lead")
    if typed.given("score"):
        typed.set_scores(state)  # which refuses it


def describe(view: View, move: int) -> str:
    if view.leading:
        return f"leads, with {plural(view.higher_out(move), 'higher card')} not seen"
    return "heads the trick" if move > view.top else "stays under"
