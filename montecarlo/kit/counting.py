"""Exact chances for a dealt hand, by counting the ways to hold so many of each kind of card."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import comb

Chances = dict[int, Fraction]


def hand_chances(copies: Sequence[int], size: int, tally: Callable[[int, int, int], int]) -> Chances:
    """The chance of each value. A hand's value starts at 0 and becomes `tally(value, kind, held)` for each kind."""
    ways = Counter({(0, 0): 1})
    for kind, available in enumerate(copies):
        before, ways = ways, Counter()
        for (cards, value), count in before.items():
            for held in range(min(available, size - cards) + 1):
                ways[cards + held, tally(value, kind, held)] += count * comb(available, held)
    hands = comb(sum(copies), size)
    return {value: Fraction(count, hands) for (cards, value), count in ways.items() if cards == size}


def count_chances(wanted: int, others: int, size: int) -> Chances:
    """Of holding so many of `wanted` cards."""
    return hand_chances([wanted, others], size, lambda value, kind, held: value if kind else held)


def alike_chances(ranks: int, size: int, alike: int) -> Chances:
    """Of the largest group of one rank being exactly `alike` (1) or not (0), with four of each rank."""
    chance = hand_chances([4] * ranks, size, lambda value, kind, held: max(value, held))[alike]
    return {0: 1 - chance, 1: chance}
