"""What sets one Cuajo move apart from another, and a hand sorted into its combinations."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations

from ...core.text import listed, plural
from ...jit.bitset import BitSet
from ...kit.reasons import Amount, Reasons, Trait
from . import CARDS, DRAW, RANKS, TAKE
from .cards import ALL_ACES, KINGS, PACK
from .distance.hand import Hand
from .features import discards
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


def _sorted_hand(view: View) -> Iterator[str]:
    cards = Counter(dict(enumerate(view.hand))) + Counter([view.locked] if view.locked >= 0 else [])
    found = _arranged(tuple(sorted(cards.elements())), view)
    loose = sorted((cards - Counter(card for combination in found for card in combination)).elements())
    parts = [*(f"a laid secret of {PACK.names[card]}" for card in view.laid), *map(PACK.write, found)]
    yield f"Combinations: {' | '.join(parts) or 'none yet'}." + (f" Loose: {PACK.write(loose)}." if loose else "")


def _named(view: View, cards: BitSet) -> str:
    kings = cards & BitSet(KINGS) if len(cards & BitSet(KINGS)) == len(PACK.suits) else BitSet(0)
    names = [f"the {PACK.in_words([card])} ({view.unseen[card]} live)" for card in cards - kings]
    return listed(names + ([f"any king ({sum(view.unseen[king] for king in kings)} live)"] if kings else []), "or")


def _after_taking(view: View) -> Iterator[str]:
    taken, helpful = Hand.copy_of(view._table.sorted[view.seat]), {}
    taken.add(view.offer)
    taken.appraise()
    for card in BitSet(taken.spare if taken.distance else 0):
        trial = Hand.copy_of(taken)
        trial.discard(card)
        helpful[card] = BitSet(trial.helpful())
    if helpful:
        discard = max(
            helpful, key=lambda card: (sum(view.unseen[wanted] for wanted in helpful[card]), card != view.offer)
        )
        yield f"Then discard the {PACK.in_words([discard])}, which leaves the most live cards to help you."
        if taken.distance == 1:
            yield f"You then wait for {_named(view, helpful[discard])}."


def _remarks(view: View, move: int) -> Iterator[str]:
    if move == TAKE:
        yield from _after_taking(view)
    elif (move == DRAW or discards(view, move)) and view.distance_after(move) == 1:
        yield f"You wait for {_named(view, view.helpful_after(move))}."


def _leaves_ready(view: View, move: int) -> bool:
    return discards(view, move) and view.distance_after(move) == 1


def _is_last_copy(view: View, move: int) -> bool:
    return discards(view, move) and view.hand[move] == 1


REASONS = Reasons(
    [
        Amount("distance_left", "It leaves you {} from complete", merit=-1),
        Trait("lays_secret", "It lays a secret, which is paid at once", merit=1),
        Amount("outs", "It keeps {} that would help", partial(plural, noun="live card"), merit=1, applies_to=discards),
        Trait(
            "refused_by_next",
            "The next player has refused that card",
            "The next player has not refused that card",
            merit=1,
            applies_to=discards,
        ),
        Trait("is_last_sowee", "It gives up your last copy of the sowee", "It keeps your copy of the sowee", merit=-1),
        Trait("breaks_secret", "It breaks up a possible secret", "It keeps a possible secret", merit=-1),
        Trait(
            "survives_king",
            "A king would leave you ready",
            "A king would spoil your wait",
            merit=1,
            applies_to=_leaves_ready,
        ),
        Amount("links", "The card combines with {} in your hand", merit=-1, applies_to=_is_last_copy),
    ],
    _remarks,
    _sorted_hand,
)
