"""A Cangkul position as a player types it, and what a move would do there."""

import re
from collections.abc import Sequence

from ...core.errors import InputError
from ...core.messages import all_of, msg
from ...core.text import listed, plain, plural
from ...kit import Moves, amounts
from ...kit.packs import suit_name
from ...kit.typed_position import Piles, PositionOption, Takes, TypedPosition
from . import ENDING_LAST, NONE, RANKS, SUITS
from .card_count import CardCount
from .rules import CARDS, PACK, STRIDE, Cangkul
from .view import View

OPTIONS = {
    "trick": PositionOption(
        'the cards already in this trick, in order, with "pass" for a pass',
        msg("the trick, in order"),
        words={"pass": msg("passed")},
        main=True,
    ),
    "seen": PositionOption("cards set aside from earlier tricks", msg("set aside"), main=True),
    "hands": PositionOption(
        "how many cards each other player holds, from the next player on",
        msg("how many cards the others hold, in turn"),
        Takes.NUMBERS,
    ),
    "stock": PositionOption("how many cards are in the stock", msg("cards in the stock"), Takes.NUMBER),
    "picked_up": PositionOption(
        "cards picked up and still held, as 1:5S 7S, 2:KH (0 is you, 1 the next player)",
        msg("picked up and still held"),
        by_player="others",
    ),
    "voids": PositionOption(
        "suits that others are known to lack, as 1:H,3:S (1 is the next player)",
        msg("known to lack"),
        Takes.WORDS,
        {letter: suit_name(name) for letter, name in PACK.suits.items()},
        "others",
    ),
}
_PASS = re.compile(r"\b(?:pass|passes|passed|lewat)\b", re.IGNORECASE)


def _suit(word: str) -> int:
    if (first_card := PACK.reader.suits.get(plain(word))) is None:
        raise InputError(f"--voids: {word!r} is not a suit. Suits are {listed(PACK.suits)}.")
    return first_card // STRIDE


def _read_trick(typed: TypedPosition) -> list[int]:
    """A card for each player so far, or NONE for a pass."""
    plays: list[int] = []
    for place, text in enumerate(_PASS.split(" ".join(typed.words("trick")))):
        plays += ([NONE] if place else []) + typed.read("trick", text)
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
    if held is None:
        typed.assumed.append(msg("the others hold {numbers} cards", numbers=all_of(sizes)))
    if left is None:
        typed.assumed.append(msg("the stock has {amount}", amount=amounts.cards(stock)))
    if aside := count.hidden - sum(sizes) - stock:
        typed.assumed.append(msg("{amount} played earlier could have been any", amount=amounts.cards(aside)))
    return sizes, stock


def read(typed: TypedPosition, game: Cangkul) -> None:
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
    may_be_out = game.rules.ending == ENDING_LAST
    count = CardCount(typed.players, game.HAND, me, len(hand), seen, unseen, voids, may_be_out, fewest)
    sizes, stock = _read_sizes(typed, count, NONE in plays or any(picked_up))

    game.start_trick(0)
    for seat, card in enumerate(plays):
        if card == NONE:
            game.let_pass(seat)
        else:
            game.hand[seat]._put(card)
            game.add_to_trick(seat, card)
    game.turn, game.holders, game._public.stock = me, 1 + sum(map(bool, sizes)), stock
    game.seen._put(PACK.of(seen))
    game.hand[me]._put(PACK.of(hand))
    for seat, size in zip([me, *count.others], [len(hand), *sizes], strict=True):
        game.hand[seat]._resize(size)
        game.shown[seat], game.unshown[seat] = PACK.of(shown[seat]), Moves(range(size - len(shown[seat])))
        for lacked in voids.get(seat, ()):
            game.lacked_at[seat][lacked] = CARDS - stock
    if NONE not in plays:
        typed.assumed.append(msg("nobody has passed in this trick") if trick else msg("you lead"))
    if typed.given("score"):
        typed.set_scores(game)  # which refuses it


def carry_over(piles: Piles, view: View, move: int) -> None:
    piles.move([move], "hand", "trick")
    piles.move(piles["trick"], "trick", "seen")


def describe(view: View, move: int) -> str:
    if view.leading:
        return f"leads, with {plural(view.higher_out(move), 'higher card')} not seen"
    return "heads the trick" if move > view.top else "stays under"
