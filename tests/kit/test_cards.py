"""Cards mean the same in compiled code as in Python, for every width of pack."""

import random

import pytest

from montecarlo.jit.kernel import OPTIONS, Kernel, like
from montecarlo.kit import FRENCH, Pack

PACK = FRENCH
PACKS = {
    "one word": FRENCH,
    "copies": Pack("A 2 3 4 5 6 7 J Q K", copies=4),
    "two words": Pack("9 10 J Q K A", FRENCH.suits, copies=2),
    "four words": Pack(FRENCH.ranks, FRENCH.suits, copies=2),
}


def digest(first, second, card):
    """Of many operations on two piles, each given as up to ten cards of six bits."""
    a = b = PACK._from_word(0)
    for place in range(10):
        one, other = first >> 6 * place & 63, second >> 6 * place & 63
        if one:
            a += one - 1
        if other:
            b += other - 1
    total = len(a) + 3 * a.lowest + 5 * a.highest + 7 * a.count(card) + 11 * (card in b) + 13 * a.most_alike
    total += 17 * (a <= b) + 19 * (a >= b) + 23 * (a == b) + (a.kinds.bits ^ a.with_copies(2).bits) % 1009
    total += (a[len(a) // 2] if a else 0) + 29 * len(a | card) + 31 * len(a & b.kinds) + 37 * len(a - b.kinds)
    for cards in (a - b, a & b, a | b, a - card, a.at_least(card), a.run_from(card), a & PACK.same_suit(card)):
        for each in cards:
            total = (total * 67 + each + 1) % 1_000_003
    for each in b - PACK.same_rank(card):
        total = (total * 67 + PACK.rank_of(each) + 13 * PACK.suit_of(each)) % 1_000_003
    return total


@pytest.mark.parametrize("name", PACKS)
def test_compiled_cards_are_pythons(name):
    pack, dice = PACKS[name], random.Random(1)
    as_python = like(digest, name.replace(" ", "_"), {}, PACK=pack)
    compiled, deck = Kernel(as_python, dict(OPTIONS), None), [*pack.names] * pack.copies
    for _ in range(300):
        near = deck if dice.random() < 0.5 else sorted(deck)[(start := dice.randrange(len(deck) - 12)) : start + 12]
        piles = [dice.sample(near, dice.randint(0, 10)) for _ in range(2)]
        arguments = [sum(card + 1 << 6 * place for place, card in enumerate(pile)) for pile in piles]
        arguments.append(dice.choice(near))
        assert compiled(*arguments) == as_python(*arguments), piles
