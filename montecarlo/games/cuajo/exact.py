"""Cuajo's exact odds.

A hand and the sowee are a uniformly random part of the deck: choose the sowee, then the hand from the other 111 cards.
A hand is complete when each group (aces; 3-4-5; J-H-K) splits into combinations. It is ready when one group is a card
short of splitting, that card still exists, and the other two split.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb, prod

import numpy as np

from ...kit.counting import Chances, count_chances, hand_chances
from . import ACE, CARDS, FIVE, FOUR, HORSE, JACK, KING, RANKS, SUITS, THREE
from .cards import HAND

_GROUPS = ((ACE,), (THREE, FOUR, FIVE), (JACK, HORSE, KING))
_ALIKE = {ACE: 1, THREE: 3, JACK: 2, KING: 1}  # a rank of sowee, and how many ranks count the same way
_IN_PLAY = 4 * CARDS - 1
_NO_SOWEE = -1


def _combinations(group: tuple[int, ...], copies: list[int]) -> Iterator[Counter[int]]:
    """A card here is 4 times its rank's place in the group, plus its suit."""
    for place, rank in enumerate(group):
        cards = range(SUITS * place, SUITS * (place + 1))
        yield from (Counter(chosen) for size in (3, 4) for chosen in combinations(cards, size))
        yield from (Counter({card: 1 if rank == KING else copies[card]}) for card in cards)
    if len(group) > 1:
        yield from (Counter(range(suit, len(copies), SUITS)) for suit in range(SUITS))


def _distinct(parts: list[np.ndarray]) -> np.ndarray:
    ordered = np.sort(np.concatenate([np.zeros(0, np.int64), *parts]))
    return ordered[np.diff(ordered, prepend=-1) > 0]


@cache
def _census(group: tuple[int, ...], sowee: int) -> dict[tuple[int, bool, bool], int]:
    """(size, splits, is one short) -> the ways to hold such a part of the group. A part has four bits a card."""
    copies = [4 - (rank == sowee and suit == 0) for rank in group for suit in range(SUITS)]
    headroom, too_many = sum(7 - n << 4 * card for card, n in enumerate(copies)), int("8" * len(copies), 16)
    additions = [(c.total(), sum(n << 4 * card for card, n in c.items())) for c in _combinations(group, copies)]
    splits = [np.zeros(1, np.int64)]
    for size in range(1, HAND + 2):
        grown = _distinct([splits[size - count] + cards for count, cards in additions if count <= size])
        splits.append(grown[(grown + headroom) & too_many == 0])

    # The ways to hold four cards' counts at a time.
    choices = [np.array([comb(available, n) for n in range(16)]) for available in copies]
    tables = [np.einsum("d,c,b,a->dcba", *choices[i : i + 4][::-1]).ravel() for i in range(0, len(copies), 4)]

    def ways(parts: np.ndarray) -> int:
        return int(np.prod([table[parts >> 16 * i & 0xFFFF] for i, table in enumerate(tables)], axis=0).sum())

    found = {(HAND + 1, True, False): ways(splits[HAND + 1])}
    for size, bigger in enumerate(splits[1:]):
        short = _distinct([bigger[bigger >> 4 * card & 15 > 0] - (1 << 4 * card) for card in range(len(copies))])
        both = found[size, True, True] = ways(np.intersect1d(splits[size], short, assume_unique=True))
        found[size, True, False], found[size, False, True] = ways(splits[size]) - both, ways(short) - both
    return found


@cache
def _complete_and_ready() -> tuple[Fraction, Fraction]:
    complete = ready = 0
    for sowee, ranks in _ALIKE.items():
        tables = [_census(group, sowee if sowee in group else _NO_SOWEE) for group in _GROUPS]
        for parts in product(*tables):
            sizes, splits, short = zip(*parts, strict=True)
            if sum(sizes) in (HAND, HAND + 1):
                hands = ranks * prod(table[part] for table, part in zip(tables, parts, strict=True))
                complete += hands * (sum(sizes) > HAND and all(splits))
                ready += hands * (
                    sum(sizes) == HAND and any(short[i] and splits[i - 1] and splits[i - 2] for i in range(3))
                )
    return Fraction(complete, RANKS * comb(_IN_PLAY, HAND + 1)), Fraction(ready, RANKS * comb(_IN_PLAY, HAND))


def chances(holding: str) -> Chances:
    if holding == "dealt_kings":
        return count_chances(4 * SUITS, 4 * (CARDS - SUITS), HAND)
    if holding == "dealt_secret":
        copies = [3] + [4] * (CARDS - 1)
        return hand_chances(copies, HAND, lambda found, card, held: found | (held == copies[card]))
    chance = _complete_and_ready()[holding == "dealt_ready"]
    return {0: 1 - chance, 1: chance}
