"""The example games against OpenSpiel's, move by move."""

import itertools
import random

import pytest
from game_helpers import EXAMPLES

import montecarlo as mc
from montecarlo.games.catalog import find_game

pyspiel = pytest.importorskip("pyspiel")
DEALS = 150
COSTS = {"8": 50, "J": 10, "Q": 10, "K": 10, "A": 1}
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def ours(text):
    """One of OpenSpiel's actions in our notation."""
    *verb, last = text.split()
    if verb[:1] == ["Nominate"]:
        return SUITS[last]
    if len(last) != 2 or last.isdecimal():
        return last.lower()
    rank, suit = last if last[1] in SUITS else last[::-1]
    return rank.replace("T", "10") + suit


def actions(state):
    return {ours(state.action_to_string(action)): action for action in state.legal_actions()}


def play_both(game, state, size, dice, prefer=None):
    """Their dealer deals a card at a time, and ours a hand at a time."""
    deck, players = game.record()["decks"][0].split(), game.view().players
    hands = [deck[seat * size : (seat + 1) * size] for seat in range(players)]
    coming = [card for cards in zip(*hands, strict=True) for card in cards] + deck[players * size :]
    coming += "".join(game.record().get("restocks", [])).split()
    while not game.over:
        while state.is_chance_node():
            state.apply_action(actions(state)[coming.pop(0)])
        theirs, legal = actions(state), {move.removeprefix("bid "): move for move in game.legal_moves()}
        assert (state.current_player(), set(theirs)) == (game.turn, set(legal)), game
        move = dice.choice([move for move in sorted(legal) if not prefer or prefer(move)] or sorted(legal))
        game.play(legal[move])
        state.apply_action(theirs[move])
    assert state.is_terminal(), game.story[-9:]
    return state.returns()


@pytest.mark.parametrize(("passing", "direction"), [("left", "left"), ("none", "pass")])
def test_hearts(passing, direction):
    hearts, dice, moons = find_game(EXAMPLES / "games/hearts.py"), random.Random(1), 0
    for index in range(2 * DEALS):
        game = mc.start(hearts, rules={"passing": passing}, seed=1, index=index)
        state = pyspiel.load_game("hearts").new_initial_state()
        state.apply_action(actions(state)[direction])
        assert [26 - value for value in play_both(game, state, 13, dice)] == game.scores
        moons += "moon" in game.events
    assert moons


@pytest.mark.parametrize("players", range(3, 8))
def test_oh_hell(players):
    oh_hell, dice = find_game(EXAMPLES / "games/oh_hell.py"), random.Random(1)
    for index in range(DEALS // 3):
        cards = dice.randint(1, 51 // players)
        game = mc.start(oh_hell, players=players, rules={"cards": cards}, seed=1, index=index)
        state = pyspiel.load_game("oh_hell", {"players": players}).new_initial_state()
        state.apply_action(cards)
        state.apply_action(players - 1)
        assert play_both(game, state, cards, dice) == game.scores


@pytest.mark.parametrize(("players", "draws"), [(2, 5), (3, 1), (4, 5), (5, 3)])
def test_crazy_eights(players, draws):
    eights, dice, endings = find_game(EXAMPLES / "games/crazy_eights.py"), random.Random(1), set()
    for index in range(DEALS // 2):
        game = mc.start(eights, players=players, rules={"draws": draws}, seed=1, index=index)
        options = {"players": players, "max_draw_cards": draws, "max_turns": 1000}
        state = pyspiel.load_game("crazy_eights", options).new_initial_state()
        state.apply_action(state.legal_actions()[-1])
        prefer = (lambda move: move not in ("draw", "pass")) if index % 2 else None
        returns = play_both(game, state, 7 if players == 2 else 5, dice, prefer)
        # OpenSpiel charges a number card by its place in the pack, so only who is out can be compared.
        assert [value == 0 for value in returns] == [score == 0 for score in game.scores]
        left = [[name[:-1] for name in eights.pack.write(game.view(seat).hand).split()] for seat in range(players)]
        assert game.scores == [sum(int(COSTS.get(rank, rank)) for rank in ranks) for ranks in left]
        endings.add("blocked" in game.events)
    assert endings == {True, False}


@pytest.mark.parametrize("name", ["hearts", "oh_hell", "crazy_eights"])
def test_each_is_short(name):
    lines = (EXAMPLES / f"games/{name}.py").read_text(encoding="utf-8").splitlines()
    assert sum(bool(line.strip()) for line in lines) <= 100


def captures_by_the_rules(card, table):
    values = {name: "A234567JHK".index(name[0]) + 1 for name in [card, *table]}
    sets = (cards for size in range(1, len(table) + 1) for cards in itertools.combinations(table, size))
    fitting = [frozenset(cards) for cards in sets if sum(map(values.get, cards)) == values[card]]
    return {cards for cards in fitting if len(cards) == 1} or set(fitting)


def captures_offered(game, taken=()):
    if not game.legal_moves() or not game.legal_moves()[0].startswith("take"):
        return [frozenset(taken)] if taken else []
    twins = {move: game.copy() for move in game.legal_moves()}
    for move, twin in twins.items():
        twin.play(move)
    return [cards for move, twin in twins.items() for cards in captures_offered(twin, (*taken, move.split()[1]))]


def test_scopa_offers_each_capture_once():
    scopa, sums = find_game(EXAMPLES / "games/scopa.py"), 0
    for index in range(10):
        game = mc.start(scopa, seed=1, index=index)
        while not game.over:
            table = scopa.pack.write(game.view().table).split()
            game.play(move := game.choice("random"))
            if not move.startswith("take"):
                offered = captures_offered(game)
                assert sorted(map(sorted, offered)) == sorted(map(sorted, captures_by_the_rules(move, table)))
                sums += any(len(cards) > 1 for cards in offered)
    assert sums


def test_greedy_sees_a_scopa_sweep_through_the_decisions_of_a_capture():
    (pair,) = mc.compare(EXAMPLES / "games/scopa.py", "greedy", "random", deals=2000, seed=1).to_dict()["pairs"]
    assert pair["events"]["sweep"]["difference"]["low"] > 0.1
