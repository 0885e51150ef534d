"""Derived guesses, against plain rejection: deal anything, and keep it if it looks the same."""

import itertools
import random
from collections import Counter

import pytest
from game_helpers import EXAMPLES, hands_in
from scipy.stats import chi2, chi2_contingency
from small_games import Drawing, Passing

import montecarlo as mc
from montecarlo.games.catalog import find_game
from montecarlo.table.play import Play, position_of

GUESSES = 1500


def at_random(game, moves, index, **options):
    play, dice = mc.start(game, seed=4, index=index, **options), random.Random(index)
    while len(play.history) < moves and not play.over:
        play.play(dice.choice(play.legal_moves()))
    return play


def hands(play, state):
    return str(hands_in(play._setup.game, state))


def twins(real, deck, free_moves):
    """The games from this deck in which the seat to play is told the same story."""
    seat, story, found = real.turn, real.story_for(real.turn), [Play(real._setup, decks=[deck])]
    for number, (mover, move) in enumerate(real.history):
        before, found = found, []
        for game in before:
            for tried in (
                game.legal_moves() if number < free_moves and mover != seat else {move} & {*game.legal_moves()}
            ):
                (after := game.copy()).play(tried)
                told = after.story_for(seat)
                found += [after] if told == story[: len(told)] else []
    return [game for game in found if game.story_for(seat) == story]


def assert_alike(expected, real):
    guessed = Counter(hands(real, world) for world in position_of(real).guessed_worlds(GUESSES))
    assert guessed.total() == GUESSES and set(guessed) <= set(expected)
    means = {key: GUESSES * count / expected.total() for key, count in expected.items()}
    statistic = sum((guessed[key] - mean) ** 2 / mean for key, mean in means.items())
    assert len(means) == 1 or chi2.sf(statistic, len(means) - 1) > 1e-4, (guessed, means)


@pytest.mark.parametrize(("moves", "index"), [(2, 0), (3, 1), (4, 2), (5, 3), (7, 4), (7, 5)])
def test_with_cards_passed_unseen(moves, index):
    real, expected = at_random(Passing, moves, index), Counter()
    deck, start = real._setup.game.pack.read(real.record()["decks"][0]), 3 * real.turn
    own, others = deck[start : start + 3], deck[:start] + deck[start + 3 :]
    for first in itertools.combinations(others, 3):
        rest = [*first, *(card for card in others if card not in first)]
        expected.update(hands(real, twin._state) for twin in twins(real, rest[:start] + own + rest[start:], 3))
    assert_alike(expected, real)


@pytest.mark.parametrize(("moves", "index"), [(0, 0), (1, 1), (2, 2), (2, 3), (3, 4), (3, 6), (4, 7)])
def test_with_draws_and_announcements(moves, index):
    real, expected = at_random(Drawing, moves, index), Counter()
    deck = real._setup.game.pack.read(real.record()["decks"][0])
    places = [*range(3 - 3 * real.turn, 6 - 3 * real.turn), 7, 8]
    for order in itertools.permutations([deck[place] for place in places]):
        other = [dict(zip(places, order, strict=True)).get(place, card) for place, card in enumerate(deck)]
        expected.update(hands(real, twin._state) for twin in twins(real, other, 0))
    assert_alike(expected, real)


def test_in_hearts_each_card_is_where_rejection_puts_it():
    hearts, dice = find_game(EXAMPLES / "games/hearts.py"), random.Random(1)
    games = (at_random(hearts, 33, index, rules={"passing": "none"}) for index in itertools.count())
    real = next(game for game in games if sum(map(bool, game.view().lacks)) == 2 and not game.view().lacks[game.turn])
    held, seats = hands_in(hearts, real._state), [seat for seat in range(4) if seat != real.turn]
    played = [[hearts.pack.card(move) for mover, move in real.history if mover == seat] for seat in range(4)]
    unseen, kept = [card for seat in seats for card in held[seat]], []

    def is_legal(dealt):
        game = Play(
            real._setup, decks=[[card for seat in range(4) for card in played[seat] + dealt[seat]]], narrate=False
        )
        return all(hearts.pack.card(move) in game.moves and not game.play(move) for _, move in real.history)

    while len(kept) < 300:
        cards = iter(dice.sample(unseen, len(unseen)))
        dealt = [[next(cards) for _ in held[seat]] if seat in seats else held[seat] for seat in range(4)]
        is_possible = not any(card in real.view().lacks[seat] for seat in seats for card in dealt[seat])  # for speed
        kept += [dealt] if is_possible and is_legal(dealt) else []
    guessed = [hands_in(hearts, world) for world in position_of(real).guessed_worlds(600)]
    assert all(map(is_legal, guessed[:50]))
    for card in unseen:
        counts = [[sum(card in dealt[seat] for dealt in sample) for sample in (kept, guessed)] for seat in seats]
        assert chi2_contingency([row for row in counts if any(row)]).pvalue > 1e-4, card


def test_guesses_are_the_same_wherever_the_hidden_cards_really_are():
    real = at_random(Passing, 3, 1)
    deck, start = real._setup.game.pack.read(real.record()["decks"][0]), 3 * real.turn
    own, others = deck[start : start + 3], deck[:start] + deck[start + 3 :]
    alike = [twin for rest in itertools.islice(itertools.permutations(others), 0, 720, 19)
             for twin in twins(real, [*rest[:start], *own, *rest[start:]], 3)]  # fmt: skip
    assert len({hands(real, twin._state) for twin in alike}) > 1
    guesses = {str([hands(real, world) for world in position_of(twin).guessed_worlds(5)]) for twin in alike}
    assert len(guesses) == 1
