"""A Cangkul position as a player types it, and what a move would do there."""

import re
from collections.abc import Sequence

from ...core.errors import InputError
from ...core.text import listed, plain, plural
from ..base.typed_position import TypedPosition
from . import ENDING_LAST, NONE, RANKS, SUITS
from .about import PACK, STRIDE
from .card_count import CardCount
from .rules import CARDS, State
from .view import View

_PASS = re.compile(r"\b(?:pass|passes|passed|lewat)\b", re.IGNORECASE)


def _as_set(cards: list[int]) -> int:
    return sum(1 << card for card in cards)


def _suit(word: str) -> int:
    if (first_card := PACK.reader.suits.get(plain(word))) is None:
        raise InputError(f"--voids: {word!r} is not a suit. Suits are {listed(PACK.suits)}.")
    return first_card // STRIDE


def _read_trick(typed: TypedPosition) -> list[int]:
    """A card for each player so far, or NONE for a pass."""
    plays: list[int] = []
    for place, text in enumerate(_PASS.split(" ".join(typed.words("trick")))):
        plays += [NONE] * bool(place) + typed.read("trick", text)
    if len(plays) >= typed.players:
        raise InputError(f"--trick has {plural(len(plays), 'card')}, but can have at most {typed.players - 1} here.")
    if plays[:1] == [NONE]:
        raise InputError("--trick starts with the card led: the leader never passes.")
    if plays:
        typed.echo["trick"] = ", ".join("a pass" if card == NONE else PACK.in_words([card]) for card in plays)
    return plays


def _read_voids(typed: TypedPosition, hand: list[int], plays: list[int]) -> dict[int, set[int]]:
    voids = {seat: {plays[0] // STRIDE} for seat, card in enumerate(plays) if card == NONE}
    for later, suit in typed.by_player("voids", "1:H"):
        if not later and any(card // STRIDE == _suit(suit) for card in hand):
            raise InputError(f"You hold a card of the suit {suit}, so you are not void in it.")
        voids.setdefault((len(plays) + later) % typed.players, set()).add(_suit(suit))
    return voids


def _read_sizes(typed: TypedPosition, count: CardCount, has_passed: bool) -> tuple[Sequence[int], int]:
    """Of the other hands and of the stock."""
    held = typed.numbers("hands", len(count.others), int(not count.may_be_out), CARDS)
    left = typed.number("stock", 0, count.full_stock)
    if has_passed and left:
        raise InputError("Nobody passes or picks up cards until the stock is empty.")
    left = 0 if has_passed else left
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
    hand, plays, seen = typed.hand(CARDS), _read_trick(typed), typed.cards("seen")
    trick, me, picked_up = [card for card in plays if card != NONE], len(plays), typed.cards_by_player("picked_up")
    typed.check_copies(hand, trick, seen, *picked_up[1:])
    if len({card // STRIDE for card in trick}) > 1:
        raise InputError("The cards of a trick are all of one suit.")
    if trick and all(card // STRIDE != trick[0] // STRIDE for card in hand):
        raise InputError("You cannot follow suit, so there is nothing to choose: dig, or pass if the stock is empty.")
    if not set(picked_up[0]) <= set(hand):
        raise InputError("--picked-up lists the cards still held, so your own must be in --hand too.")
    voids, shown = _read_voids(typed, hand, plays), {(me + k) % typed.players: set(c) for k, c in enumerate(picked_up)}
    if any(
        card // STRIDE == plays[0] // STRIDE for seat, play in enumerate(plays) if play == NONE for card in shown[seat]
    ):
        raise InputError("A player who holds a card of the suit led cannot pass.")
    unseen = [RANKS - sum(card // STRIDE == suit for card in hand + trick + seen) for suit in range(SUITS)]
    fewest = {seat: max(len(cards), NONE in plays[seat : seat + 1]) for seat, cards in shown.items()}
    count = CardCount(typed.players, me, len(hand), seen, unseen, voids, state.rules.ending == ENDING_LAST, fewest)
    sizes, stock = _read_sizes(typed, count, NONE in plays or any(picked_up))

    state.start_trick(0)
    state.turn, state.holders = me, 1 + sum(map(bool, sizes))
    state.next_place, state.seen = CARDS - stock, _as_set(seen)
    state.seats[me].hand = _as_set(hand)
    for seat, size in zip([me, *count.others], [len(hand), *sizes], strict=True):
        state.known[seat].hold(size - len(shown[seat]))
        state.known[seat].shown = _as_set(list(shown[seat]))
        for lacked in voids.get(seat, ()):
            state.known[seat].lack(lacked, state.next_place)
    for seat, card in enumerate(plays):
        if card == NONE:
            state.let_pass(seat, plays[0] // STRIDE)
        else:
            state.add_to_trick(seat, card)
    typed.assumed += ["nobody has passed in this trick" if trick else "you lead"] * (NONE not in plays)
    if typed.given("score"):
        typed.set_scores(state)  # which refuses it


def describe(view: View, move: int) -> str:
    if view.leading:
        return f"leads, with {plural(view.higher_out(move), 'higher card')} not seen"
    return "heads the trick" if move > view.top else "stays under"
