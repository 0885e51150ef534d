"""A Cuajo position and its moves, as a player would lay them out and say them."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations

from ...core.messages import counted, msg
from ...kit import amounts
from ...kit.scenes import CardRow, MoveWords, Scene, others_of, spelled_out, who
from . import CARDS, DRAW, INFINITE, NONE, RANKS, SECRET, TAKE
from .cards import ALL_ACES, KINGS, PACK
from .view import View

Cards = tuple[int, ...]


def _combinations_with(card: int, view: View) -> Iterator[Cards]:
    """Those in which it comes first in card order."""
    later_suits = range(card + RANKS, CARDS, RANKS)
    yield from ((card, *others) for count in (3, 2) for others in combinations(later_suits, count))
    if not ALL_ACES >> card & 1 and card < min(run := view.goes_with(card)):
        yield card, *run
    yield (card,) * (4 - (card == view.sowee))
    if KINGS >> card & 1:
        yield (card,)


def _arranged(cards: Cards, view: View) -> tuple[Cards, ...]:
    """The fewest combinations that hold the most cards."""

    @cache
    def best(rest: Cards) -> tuple[Cards, ...]:
        ways: list[tuple[Cards, ...]] = [best(rest[1:])] if rest else [()]
        for combination in _combinations_with(rest[0], view) if rest else ():
            if Counter(combination) <= Counter(rest):
                ways.append((combination, *best(tuple((Counter(rest) - Counter(combination)).elements()))))
        return max(ways, key=lambda way: (sum(map(len, way)), -len(way)))

    return best(cards)


def sorted_hand(view: View, cards: list[int]) -> tuple[list[Cards], list[int]]:
    """Its combinations, and its loose cards by rank."""
    found = _arranged(tuple(sorted(cards)), view)
    loose = Counter(cards) - Counter(card for combination in found for card in combination)
    return list(found), sorted(loose.elements(), key=lambda card: (card % RANKS, card))


def _standing(view: View, seat: int) -> Iterator[str]:
    if view.purro[seat]:
        yield msg("purro")
    if view.penalised[seat]:
        yield counted("penalised for {n} turn", "penalised for {n} turns", view.penalised[seat])
    if view.secrets_laid[seat]:
        yield counted("{n} secret laid", "{n} secrets laid", view.secrets_laid[seat])


def scene(view: View) -> Scene:
    found, loose = sorted_hand(view, spelled_out(view.hand))
    kings = [king for king, *others in found if not others]
    game, after = view._table, view.next_seat
    offer = [] if view.offer == NONE else [view.offer]
    facts = [msg("the stock has {amount}", amount=amounts.cards(view.stock))]
    if view.locking and game.turn == view.seat:
        facts.append(msg("choose a card to lock with the sowee secret"))
    if 0 < view.distance < INFINITE:
        facts.append(msg("your hand is {amount} from complete", amount=amounts.cards(view.distance)))
    shown = [CardRow(msg("held by {who}", who=who(view, seat)), list(game.shown[seat])) for seat in others_of(view)]
    return Scene(
        hand=list(filter(None, [*(cards for cards in found if cards[1:]), kings, loose])),
        table=[
            CardRow(msg("the sowee"), [view.sowee]),
            CardRow(msg("on offer"), offer, view.offer),
            CardRow(msg("laid by you"), [*game.laid[view.seat], *game.locked[view.seat]]),
        ],
        facts=facts,
        of_seats={seat: list(_standing(view, seat)) for seat in range(view.players)},
        remembered=[
            CardRow(msg("discarded"), list(game.discards - PACK.of(offer))),
            CardRow(
                msg("thrown or passed over by the next player"), list(view.discarded(after) | view.declined(after))
            ),
            *shown,
        ],
    )


def move_words(view: View, move: int) -> MoveWords:
    if move == DRAW:
        return MoveWords(msg("draw from the stock"), msg("drawing"))
    if move == TAKE:
        return MoveWords(msg("take {card}", card=PACK.the(view.offer)), msg("taking the discard"), None, [view.offer])
    card = PACK.the(move % SECRET)
    if move >= SECRET:
        return MoveWords(msg("lay a secret of {card}", card=card), msg("laying the secret"), move - SECRET)
    if view.locking:
        return MoveWords(msg("lock {card}", card=card), msg("locking {card}", card=card), move)
    return MoveWords(msg("discard {card}", card=card), msg("discarding {card}", card=card), move)
