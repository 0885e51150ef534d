import itertools

import pytest

import montecarlo as mc
from montecarlo.games.catalog import find_game


def deck_starting(name, top, **rules):
    game = find_game(name)
    rest, cards = game.deck(game.default_players, game.house_rules(rules)), game.pack.read(top)
    for card in cards:
        rest.remove(card)
    return game.pack.write(cards + rest)


@pytest.mark.parametrize(("follow", "legal", "forced"), [("beat", ["2"], 1), ("led", ["6", "9"], 0)])
def test_kurko_follow_led_asks_only_for_the_card_led(follow, legal, forced):
    deck = deck_starting("kurko", "6 7 7 8 8 8  K 3 3 4 4 4  2 2 5 5 6 9")
    game = mc.start("kurko", players=3, rules={"follow": follow}, deck=deck)
    game.play("6")
    game.play("K")
    assert game.legal_moves() == legal
    game.play(legal[0])
    assert (game.turn, game.events.get("forced_low", 0)) == (1, forced)
    assert game.view().may_hold(2, 12) == (follow == "led")


def test_two_play_cangkul():
    game = mc.start(
        "cangkul", players=2, deck=deck_starting("cangkul", "2C 3C 4C 5C 6C 7C 8C  2D 3D 4D 5D 6D 7D 8D  2H 9C")
    )
    game.play("2C")
    assert (game.turn, game.view().hand_sizes, game.view().stock) == (1, (6, 8), 36)
    assert mc.compare("cangkul", "champion", "expert", players=2, matches=6000, seed=1).pairs.win_rate_low[0] > 0.5


def test_each_cuajo_bonus_has_its_own_stake():
    stakes = {"bonus_drawn": 1, "bonus_both": 2, "bonus_card": 3, "bonus_sowee": 4, "bonus_neither": 5}
    rules, paid = stakes | {"king": 0, "king_of_coins": 0, "secret": 0, "porbis": 0}, {}
    for index in range(120):
        game = mc.replay("cuajo", rules=rules, seed=1, index=index)
        paid[max(game.scores) // 2] = next((line for line in reversed(game.story) if "pays" in line), "")
    words = ["for drawing", "for both", "for the winning card", "for the sowee", "lowest"]
    assert all(word in paid[cents] for cents, word in enumerate(words, 1))


def test_cuajo_draws_may_always_be_shown():
    game = mc.start("cuajo", rules={"show_draws": "always"}, seed=2)
    for _ in range(21):
        game.play("draw" if "draw" in game.legal_moves() else game.choice("greedy"))
    draws = [after for line, after in itertools.pairwise(game.story_for(0)) if " draws" in line]
    assert len(draws) >= 9 and all("shown to all" in line for line in draws)
    assert game.advice(deals=20).best in game.legal_moves()


def test_a_cuajo_story_lists_every_extra_card():
    stories = (mc.replay("cuajo", seed=1, index=index).story for index in range(12))
    lines = [line for story in stories for line in story if "extra cards" in line]
    assert lines and all(len(line.partition(":")[2].split()) == 15 for line in lines)
