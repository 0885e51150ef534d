"""What must hold in every game."""

import random
from collections import Counter
from itertools import islice

import numpy as np
import pytest
from game_helpers import (
    LoggedPlay,
    all_cards,
    everything_in,
    hands_in,
    inputs_of,
    make_setup,
    positions,
    simulated_cells,
)
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scipy.stats import chi2

from montecarlo.games.catalog import find_game, game_names
from montecarlo.kit.counters import DEALS, MAX_DEALS, SCORE, TABLE, WHOLE_WIN, WIN, cell
from montecarlo.kit.turns import open_deal, reset

every_game = pytest.mark.parametrize("name", game_names())
SEEDS, NOISE = st.integers(0, 2**32), st.sampled_from([0.0, 0.2, 1.0])


def examples(count):
    return settings(
        max_examples=count, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )


def other_values(rule):
    if isinstance(rule.default, bool):
        return [not rule.default]
    if isinstance(rule.default, float):
        values = (0.0, 0.5, 1.0)
    else:
        values = rule.choices or (rule.span[0], min(rule.default + 1, rule.span[1]))
    return [value for value in values if value != rule.default]


def allowed_players(game, rules):
    return [players for players in game.players if not game.conflict(players, game.house_rules(rules))]


@st.composite
def setups(draw, name, units=("deal", "match")):
    game = find_game(name)
    rules = {rule.name: draw(st.sampled_from([rule.default, *other_values(rule)])) for rule in game.rules.values()}
    players = draw(st.sampled_from(allowed_players(game, rules)))
    return make_setup(name, players, rules, draw(st.sampled_from(units)), seed=draw(SEEDS))


@every_game
def test_cards_and_money_are_conserved(name):
    def check(play):
        game, state = play.setup.game, play.state
        assert all_cards(game, state) == sorted(play.setup.deck)
        assert not game.for_money or sum(play.scores) == 0
        for column, score in enumerate(play.scores):
            assert score == sum(state.cells[cell(source, column)] for source in game.counters.sources)

    @examples(12)
    @given(setups(name), SEEDS, NOISE)
    def conserved(setup, seed, noise):
        play = LoggedPlay(setup)
        for _ in islice(positions(play, seed, noise), 300):
            check(play)
        check(play)

    conserved()


@every_game
def test_every_game_ends_and_hands_out_one_win(name):
    @examples(25)
    @given(setups(name), st.sampled_from(["random", "greedy", "champion"]))
    def ends(setup, strategy):
        cells = [cell(DEALS, TABLE), *(cell(WIN, side) for side in range(len(setup.sides)))]
        options = {"rules": setup.rules, "unit": setup.unit, "seed": setup.seed}
        deals, *wins = simulated_cells(name, strategy, cells, 40, setup.players, **options)
        assert (sum(wins) == WHOLE_WIN).all()
        assert 1 <= deals.min() <= deals.max() <= (MAX_DEALS if setup.unit == "match" else 1)

    ends()


def replayed(setup, deck, moves, chances):
    """The game after the same moves from another deck, or None if they cannot all be made."""
    play = LoggedPlay(setup, decks=[deck], chances=[*chances, *[False] * 20], narrate=True)
    for move in moves:
        if move not in play.legal_moves():
            return None
        play.play(move)
    return None if play.over else play


def assert_same_view(one, other):
    assert everything_in(one) == everything_in(other)
    assert (bytes(one._public), bytes(one._own)) == (bytes(other._public), bytes(other._own))


@every_game
def test_views_and_features_are_blind_to_exchanges_of_hidden_cards(name):
    hands_changed, choices = [], []

    @examples(18)
    @given(setups(name, ["deal"]), SEEDS, NOISE)
    def blind(setup, seed, noise):
        dice, game = random.Random(seed), LoggedPlay(setup)
        length = sum(1 for _ in islice(positions(game, seed, noise), 80))
        record, seat = game.record(), dice.randrange(setup.players)
        deck, moves = setup.game.pack.read(record["decks"][0]), record["moves"][: int(dice.random() * length)]
        real = twin = replayed(setup, deck, moves, record.get("chances", []))
        if not real:  # won as dealt
            return
        seat = real.turn if dice.random() < 0.7 else seat
        for _ in range(25):
            swapped, a, b = list(deck), dice.randrange(max(real.state.dealt, 1)), dice.randrange(len(deck))
            swapped[a], swapped[b] = deck[b], deck[a]
            trial = replayed(setup, swapped, moves, record.get("chances", []))
            if trial and trial.story_for(seat) == real.story_for(seat):
                deck, twin = swapped, trial
        hands_changed.append(hands_in(setup.game, real.state) != hands_in(setup.game, twin.state))
        assert_same_view(real.view(seat), twin.view(seat))
        if seat == real.turn:
            assert inputs_of(real.view(), real._legal) == inputs_of(twin.view(), twin._legal)
            choices.append(hands_changed[-1] and len(real.legal_moves()) > 1)

    blind()
    assert sum(hands_changed) >= 4 and any(choices)


@pytest.mark.parametrize("players", find_game("porrazo").players)
def test_porrazo_dealer_chooses_the_tendido_blind(players):
    setup = make_setup("porrazo", players, seed=3)
    play, choices = LoggedPlay(setup), 0
    for _ in positions(play, 1, noise=0):  # greedy always waits
        if play.legal_moves() == ["tendido", "wait"]:
            record, used = play.record(), 3 * players * choices
            deck = setup.game.pack.read(record["decks"][0])
            twin = replayed(setup, deck[:used] + deck[used:][::-1], record["moves"], [])
            assert play.turn == players - 1
            assert not any(play.view().hand)
            assert_same_view(play.view(), twin.view())
            choices += 1
    assert choices == 48 // (3 * players) - 1


@pytest.mark.parametrize(
    ("name", "rule", "value"),
    [
        (name, rule.name, value)
        for name in game_names()
        for rule in find_game(name).rules.values()
        for value in other_values(rule)
    ],
)
def test_each_house_rule_changes_some_result(name, rule, value):
    players = min(allowed_players(find_game(name), {rule: value}), key=lambda count: abs(count - 4))
    cells = [cell(SCORE, seat) for seat in range(players)]

    def scores(strategy, rules):
        return simulated_cells(name, strategy, cells, 300, players, rules=rules, unit="match", seed=5)

    assert any((scores(s, {rule: value}) != scores(s, {})).any() for s in ("greedy", "random", "expert"))


def shuffled_decks(setup, count):
    state, decks = setup.new_state(), []
    for index in range(count):
        reset(state, setup.seed, index)
        open_deal(state)
        state.settle_deck()
        decks.append(state.deck[: state.deck_size])
    return np.array(decks)


def assert_uniform(decks, cards):
    """Chi-square over (place, card). Each deck holds every card, which inflates it by places / (places - 1)."""
    count, places = decks.shape
    assert (np.sort(decks) == sorted(cards)).all()
    copies = Counter(cards)
    found = np.array([(decks == card).sum(axis=0) for card in copies])
    expected = np.array([[count * number / places] for number in copies.values()])
    terms = (found - expected) ** 2 / expected
    assert 1e-4 < chi2.sf(terms.sum() * (places - 1) / places, (places - 1) * (len(copies) - 1)) < 1 - 1e-4
    assert chi2.sf(terms.sum(axis=0).max(), len(copies) - 1) > 1e-4 / places


@every_game
def test_every_card_is_equally_likely_in_every_place(name):
    setup = make_setup(name, seed=11)
    assert_uniform(shuffled_decks(setup, 1500), setup.deck)


@every_game
def test_pinned_cards_stay_and_the_others_are_uniform(name):
    @examples(3)
    @given(SEEDS)
    def uniform(seed):
        dice, usual = random.Random(seed), make_setup(name)
        cards = usual.deck
        dice.shuffle(cards)
        pinned = {place: cards.pop() for place in dice.sample(range(len(cards)), dice.randint(1, 16))}
        decks = shuffled_decks(make_setup(name, seed=seed, pinned=pinned), 1500)
        assert (decks[:, list(pinned)] == list(pinned.values())).all()
        assert_uniform(np.delete(decks, list(pinned), axis=1), cards)

    uniform()
