"""Cuajo's distance, against recorded values and against a search through every complete hand."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import combinations

import numpy as np
import pytest
from game_helpers import read_lines

from montecarlo.games.cuajo import ACE, CARDS, FIVE, FOUR, HORSE, INFINITE, JACK, KING, RANKS, SUITS, THREE
from montecarlo.games.cuajo.cards import PACK
from montecarlo.games.cuajo.distance.hand import Hand
from montecarlo.games.cuajo.distance.sorting import Sorting
from montecarlo.jit.bitset import BitSet

GROUPS = [
    tuple(RANKS * suit + rank for rank in ranks for suit in range(SUITS))
    for ranks in ((ACE,), (THREE, FOUR, FIVE), (JACK, HORSE, KING))
]
KINGS = GROUPS[2][-SUITS:]
IMPOSSIBLE = -1000


@dataclass(frozen=True)
class Cards:
    sowee: int
    held: tuple = ()
    laid: tuple = ()
    locked: tuple = ()

    def copies(self, card):
        return 4 - (card == self.sowee)

    def available(self, card):
        return 0 if card in self.laid else self.copies(card) - (self.held + self.locked).count(card)

    @property
    def size(self):
        return len(self.held + self.locked) + sum(map(self.copies, self.laid))

    def plus(self, card):
        return replace(self, held=(*self.held, card))

    def minus(self, card):
        place = self.held.index(card)
        return replace(self, held=self.held[:place] + self.held[place + 1 :])

    def as_hand(self):
        hand = Hand()
        hand.empty(self.sowee)
        for card in self.laid:
            for _ in range(self.copies(card)):
                hand.add(card)
            hand.lay(card)
        for card in self.held + self.locked:
            hand.add(card)
        for card in self.locked:
            hand.lock(card)
        hand.appraise()
        return hand

    def __repr__(self):
        parts = {"hand": sorted(self.held), "sowee": [self.sowee], "laid": self.laid, "locked": self.locked}
        return "; ".join(f"{name} {PACK.write(cards)}" for name, cards in parts.items())


def combinations_in(group):
    """All but the sowee secret."""
    for first in range(0, len(group), SUITS):
        yield from (chosen for size in (3, 4) for chosen in combinations(group[first : first + SUITS], size))
    yield from ((card,) if card in KINGS else (card,) * 4 for card in group)
    if len(group) > SUITS:
        yield from (group[suit::SUITS] for suit in range(SUITS))


@cache
def splitting_parts(group):
    """For 0 to 16 cards, every way to hold that many of a group so that they split, as counts[card, way]."""
    shifts = 4 * np.arange(len(group))[:, None]
    packed = [np.zeros(1, np.int64)]
    for size in range(1, 17):
        fitting = [cards for cards in combinations_in(group) if len(cards) <= size]
        grown = [packed[size - len(cards)] + sum(16 ** group.index(card) for card in cards) for cards in fitting]
        ways = np.unique(np.concatenate([np.zeros(0, np.int64), *grown]))
        packed.append(ways[(ways >> shifts & 15).max(axis=0) <= 4])
    return [(ways >> shifts & 15).astype(np.int8) for ways in packed]


@lru_cache(maxsize=4096)
def most_shared(group, held, needed, copies):
    """By size, the most of the held cards in a part that splits, has the needed cards, and exists."""
    sowee_secret = np.array([3 * (count == 3) for count in copies], np.int8)[:, None]
    held, needed, copies = (np.array(counts, np.int8)[:, None] for counts in (held, needed, copies))
    parts, best = splitting_parts(group), []
    for size, ways in enumerate(parts):
        if size >= 3 and sowee_secret.any():
            ways = np.hstack([ways, parts[size - 3] + sowee_secret])
        fits = ((needed <= ways) & (ways <= copies)).all(axis=0)
        shared = np.minimum(ways, held).sum(axis=0, dtype=np.int8)[fits]
        best.append(int(shared.max()) if len(shared) else IMPOSSIBLE)
    return best


def true_distance(cards):
    """The definition. No combination crosses the groups, so a complete hand is a splitting part of each."""
    held, places = Counter(cards.held + cards.locked), 16 - sum(map(cards.copies, cards.laid))
    aces, low, court = (
        most_shared(
            group,
            tuple(held[card] for card in group),
            tuple(held[card] if card in KINGS else int(card in cards.locked) for card in group),
            tuple(0 if card in cards.laid else cards.copies(card) for card in group),
        )
        for group in GROUPS
    )
    shared = max(aces[a] + low[b] + court[places - a - b] for a in range(places + 1) for b in range(places + 1 - a))
    return places - shared if shared >= 0 else INFINITE


def random_cards(dice, kind):
    """Fifteen cards, of one of the KINDS."""
    group = dice.choice(GROUPS)
    cards = Cards(dice.choice(KINGS if kind == "kings" and dice.random() < 0.5 else group))

    def give(card, count=1):
        nonlocal cards
        for _ in range(min(count, cards.available(card), 15 - cards.size)):
            cards = cards.plus(card)

    if kind == "locked" or (kind == "kings" and dice.random() < 0.4):
        cards = replace(
            cards, laid=(cards.sowee,), locked=(dice.choice([c for c in range(CARDS) if c != cards.sowee]),)
        )
    if kind in ("secrets", "locked", "kings"):
        for card in dice.sample(dice.choice([range(CARDS), group]), dice.randint(kind == "secrets", 3)):
            if cards.available(card) == 4 and cards.size <= 11:
                cards = replace(cards, laid=(*cards.laid, card))
    if kind == "kings":
        for _ in range(dice.randint(5, 40)):
            give(dice.choice(KINGS))
    if kind == "sowee":
        give(cards.sowee, dice.randint(0, 3))
    if kind == "absent sowee":
        for card in dice.sample([card for card in group if card != cards.sowee], dice.randint(1, 3)):
            give(card, dice.randint(2, 4))
    if kind == "nearly complete":
        for _ in range(dice.randint(3, 6)):
            for card in dice.choice(list(combinations_in(dice.choice([*GROUPS, group])))):
                give(card, int(dice.random() < 0.93))
    while cards.size < 15:
        card = dice.choice(group if kind != "shuffled" and dice.random() < 0.7 else range(CARDS))
        if card != cards.sowee or "sowee" not in kind:
            give(card, dice.randint(1, 4) if kind == "clumps" else 1)
    return cards


KINDS = ["shuffled", "clumps", "kings", "secrets", "locked", "sowee", "absent sowee", "nearly complete"]


def check_turn(cards, dice, distance_of):
    """Fifteen cards, what each draw would do, and every discard after one of them."""
    hand, distance = cards.as_hand(), distance_of(cards)
    draws = {card: distance_of(cards.plus(card)) for card in range(CARDS) if cards.available(card)}
    helpful = [card for card, after in draws.items() if after < distance]
    assert hand.distance == distance, cards
    assert list(BitSet(hand.helpful())) == list(BitSet(hand.helpful_by_trial())) == helpful, cards

    drawn = dice.choice(helpful if helpful and dice.random() < 0.5 else list(draws))
    cards = cards.plus(drawn)
    hand.pick_up(drawn, Sorting())
    hand.appraise()
    left = {card: distance_of(cards.minus(card)) for card in sorted(set(cards.held) - set(KINGS))}
    assert hand.distance == draws[drawn], cards
    assert list(BitSet(hand.spare)) == [card for card in left if left[card] == max(draws[drawn], 1)], cards
    for card, distance in left.items():
        after = Hand.copy_of(hand)
        after.discard(card)
        assert after.distance == distance, (cards, card)
        afresh = cards.minus(card).as_hand()
        helps = [other for other in range(CARDS) if Hand.copy_of(after).helps(other)]
        assert helps == list(BitSet(afresh.helpful())), (cards, card)
        if afresh.owned(other := dice.randrange(CARDS)) < afresh.copies(other):
            unappraised = Hand.copy_of(after)
            unappraised.pick_up(other, Sorting())
            unappraised.appraise()
            assert unappraised.distance == cards.minus(card).plus(other).as_hand().distance, (cards, card, other)
        assert after.helpful() == afresh.helpful(), (cards, card)


def test_recorded_distances():
    records = read_lines("cuajo-distance")
    assert len(records) == 300
    for record in records:
        parts = (PACK.read(record[key] or []) for key in ("hand", "secrets", "locked"))
        cards = Cards(*PACK.read(record["sowee"]), *map(tuple, parts))
        assert cards.size in (15, 16)
        expected = INFINITE if record["distance"] is None else record["distance"]
        assert cards.as_hand().distance == true_distance(cards) == expected, record


def test_a_king_cannot_help_when_its_last_copy_is_locked():
    parts = map(PACK.read, ("Ko Ko Ko Ke Ke Kb Kb", "Ho 3o", "Ko"))
    assert PACK.write(BitSet(Cards(*PACK.read("Ho"), *map(tuple, parts)).as_hand().helpful())) == "Kc Ke Kb"


@pytest.mark.parametrize("kind", KINDS)
def test_a_turn_agrees_with_the_definition(kind):
    dice = random.Random(kind)
    for _ in range(10):
        check_turn(random_cards(dice, kind), dice, true_distance)


@pytest.mark.parametrize("kind", KINDS)
def test_the_shortcuts_agree_with_appraising_afresh(kind):
    dice = random.Random(f"afresh {kind}")
    for _ in range(40):
        check_turn(random_cards(dice, kind), dice, lambda cards: cards.as_hand().distance)
